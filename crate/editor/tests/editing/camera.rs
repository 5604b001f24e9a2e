use footfall_editor::{Camera, Projection};
use footfall_world::solid::Bounds;
use glam::{DVec2, DVec3};

/// Small, large and far-away levels, framed in both views.
fn framed() -> Vec<(Camera, Bounds)> {
    let mut cases = Vec::new();
    for (corner, side) in [(0.0, 5.0), (-1000.0, 2000.0), (5000.0, 5.0)] {
        for projection in [Projection::Perspective, Projection::Top] {
            let min = DVec3::splat(corner);
            let bounds = Bounds { min, max: min + DVec3::new(side, 3.0, side) };
            let mut camera = Camera::default();
            camera.set_viewport(DVec2::new(900.0, 700.0));
            camera.set_projection(projection);
            camera.frame(bounds);
            cases.push((camera, bounds));
        }
    }
    cases
}

#[test]
fn framed_bounds_fill_the_view_and_agree_with_the_matrices() {
    for (camera, Bounds { min, max }) in framed() {
        let mut widest: f64 = 0.0;
        for corner in 0..8 {
            let point = DVec3::from([0, 1, 2].map(|axis| [min, max][corner >> axis & 1][axis]));
            let clip = (camera.projection_matrix() * camera.view_matrix()).project_point3(point);
            assert!(clip.abs().max_element() < 1.0, "{clip}");
            let pixel = (DVec2::new(clip.x, -clip.y) + 1.0) / 2.0 * camera.viewport();
            assert!(camera.project(point).unwrap().distance(pixel) < 1e-6);
            let ray = camera.ray(pixel);
            assert!(ray.at(ray.origin.distance(point)).distance(point) < 1e-6);
            widest = widest.max(clip.truncate().abs().max_element());
        }
        assert!(widest > 0.8);
    }
}

#[test]
fn the_ground_follows_a_pan_and_stays_under_a_zoom() {
    for (mut camera, _) in framed() {
        let (from, to) = (DVec2::new(200.0, 500.0), DVec2::new(640.0, 300.0));
        let ground = camera.ray(from).on_plane(camera.target(), DVec3::Y).unwrap();
        camera.pan(from, to);
        assert!(camera.project(ground).unwrap().distance(to) < 1e-6);
        let before = camera.metres_per_pixel(ground);
        camera.zoom(to, 2.0);
        assert!(camera.project(ground).unwrap().distance(to) < 1e-6);
        assert!((before / camera.metres_per_pixel(ground) - 2.0).abs() < 1e-6);
    }
}

#[test]
fn orbiting_keeps_the_target_and_looking_keeps_the_eye() {
    let mut camera = Camera::default();
    let (target, right) = (camera.target(), camera.right());
    camera.orbit(DVec2::new(100.0, 1e4));
    assert_eq!(camera.target(), target);
    assert!((camera.eye() - target).dot(right) < 0.0 && camera.up().y > 0.0);
    let eye = camera.eye();
    camera.look(DVec2::new(50.0, -200.0));
    assert!(camera.eye().distance(eye) < 1e-9);
    camera.fly(DVec3::Z, 1.0);
    assert!((camera.eye() - eye).normalize().distance(camera.forward()) < 1e-9);
}

#[test]
fn numbers_that_are_not_finite_change_nothing() {
    let mut camera = Camera::default();
    camera.set_viewport(DVec2::NAN);
    camera.orbit(DVec2::NAN);
    camera.pan(DVec2::NAN, DVec2::ZERO);
    camera.zoom(DVec2::ZERO, f64::NAN);
    camera.fly(DVec3::INFINITY, 1.0);
    camera.frame(Bounds::EMPTY);
    assert_eq!(camera, Camera::default());
}

#[test]
fn a_players_view_spans_its_angle_across_the_screen() {
    let (eye, ahead) = (DVec3::new(3.0, 1.6, -2.0), DVec3::X);
    let camera = Camera::default().seen_from(eye, eye + ahead, 90.0, 0.05);
    assert!(camera.eye().distance(eye) < 1e-9);
    let edge = camera.project(eye + (ahead + DVec3::Z) * 7.0).unwrap();
    assert!(edge.distance(camera.viewport() * DVec2::new(1.0, 0.5)) < 1e-6, "{edge}");
}
