//! Which player is under the pointer.

use footfall_editor::Camera;
use footfall_level::Sort;
use glam::{DVec2, DVec3};

use crate::{Look, Picture};

/// Pixels: the least height that `player.vert` gives a pawn.
const LEAST_PIXELS: f64 = 13.0;
/// A pawn's radius, as a share of its height.
const GIRTH: f64 = 0.15;

/// The nearest pawn within `reach` pixels of `pixel`, or else the nearest path, at a point that `is_open`.
pub fn player_at(
    picture: &Picture,
    look: Look,
    camera: &Camera,
    (pixel, reach): (DVec2, f64),
    is_open: impl Fn(DVec3) -> bool,
) -> Option<u32> {
    let near = |agent: u32, [from, to]: [DVec3; 2], reach: f64| {
        let (start, end) = (camera.project(from)?, camera.project(to)?);
        let share =
            ((pixel - start).dot(end - start) / start.distance_squared(end).max(1e-9)).clamp(0.0, 1.0);
        let miss = start.lerp(end, share).distance(pixel);
        (miss <= reach && look.slice.is_none_or(|slice| from.y <= slice))
            .then(|| (miss, agent, from.lerp(to, share)))
    };
    let nearest = |mut found: Vec<(f64, u32, DVec3)>| {
        found.order_by(|a, b| a.0.total_cmp(&b.0));
        found.into_iter().find(|&(.., point)| is_open(point)).map(|(_, agent, _)| agent)
    };
    let pawns =
        picture.replay.standing(look).filter(|_| look.players && !look.stale).filter_map(|(agent, feet)| {
            let height = picture.player_height.max(LEAST_PIXELS * camera.metres_per_pixel(feet));
            near(
                agent,
                [feet, feet + DVec3::Y * height],
                reach + GIRTH * height / camera.metres_per_pixel(feet),
            )
        });
    let paths = picture.replay.traced.iter().filter(|_| look.paths && !look.stale);
    nearest(pawns.collect())
        .or_else(|| nearest(paths.filter_map(|&(agent, ends)| near(agent, ends, reach)).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Replay, Trail};

    #[test]
    fn a_pawn_wins_over_a_path_and_what_is_not_drawn_is_not_picked() {
        let mut picture = Picture { player_height: 1.8, ..Picture::default() };
        picture.replay = Replay::new([(7, Trail { interval: 1.0, millimetres: vec![[0; 3]; 2] })], 0.0);
        picture.replay.traced.push((3, [DVec3::X * -5.0, DVec3::X * 5.0]));
        let (camera, look) = (Camera::default(), Look { paths: true, ..Look::default() });
        let at = |x: f64, z: f64, look, is_open: bool| {
            player_at(&picture, look, &camera, (camera.project(DVec3::new(x, 0.0, z)).unwrap(), 3.0), |_| {
                is_open
            })
        };
        assert_eq!(
            [(0.0, 0.0), (3.0, 0.0), (3.0, 1.0)].map(|(x, z)| at(x, z, look, true)),
            [Some(7), Some(3), None]
        );
        assert_eq!(at(0.0, 0.0, Look { players: false, ..look }, true), Some(3));
        assert_eq!(at(3.0, 0.0, Look { paths: false, ..look }, true), None);
        assert_eq!(at(0.0, 0.0, Look { slice: Some(-1.0), ..look }, true), None);
        assert_eq!(at(0.0, 0.0, look, false), None);
    }
}
