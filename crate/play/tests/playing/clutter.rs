use footfall_world::{Geometry, Rays, Surface};
use glam::Vec3;
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::*;

#[test]
fn running_and_jumping_through_clutter_never_passes_through_a_solid() {
    let mut walked = 0.0;
    for seed in 0..40 {
        let mut rng = Pcg32::new(seed, 0);
        let mut blocks = vec![
            slab([0.0; 3], [15.0, 12.0, 15.0]),
            with(slab([0.0; 3], [14.0, 11.0, 14.0]), json!({"cut": true})),
        ];
        for index in 0..24 {
            let [x, z] = [(); 2].map(|()| rng.random_range(-7.0..7.0));
            let y = if index % 5 == 0 { rng.random_range(0.0..3.0) } else { 0.0 };
            let (shape, yaw) = (["box", "ramp", "stairs"][index % 3], rng.random_range(0..360));
            let size = [(); 3].map(|()| rng.random_range(0.05..2.5));
            blocks.push(with(slab([x, y, z], size), json!({"shape": shape, "yaw": yaw})));
        }
        let level = level(&blocks, json!({"player": {"jump_height": 1}, "start": {"at": [0, 7, 0]}}));
        let geometry = Geometry::new(&level).unwrap();
        let (rays, mut play) = (Rays::new(&geometry.triangles), Play::new(&level).unwrap());
        let chest = |play: &Play| geometry.from_level(play.state().feet) + Vec3::Y * 1.2;
        for _ in 0..30 {
            let (turn, jump) = (rng.random_range(-1.0..1.0), rng.random_bool(0.3));
            for _ in 0..40 {
                let from = chest(&play);
                let state = play.advance(PlayInput { turn, jump, ..forward() }, FRAME);
                let is_clear = rays.is_clear(from, chest(&play), Surface::STOPS_WALK);
                assert!(is_clear && state.hud.outcome.is_none(), "seed {seed}: from {from} to {state:?}");
            }
        }
        walked += play.state().hud.distance;
    }
    assert!(walked > 40.0 * 20.0, "only {walked} m were walked");
}
