//! One player's own fight: its enemies where they are, their health, shots in flight and dropped gems.

use footfall_editor::Camera;
use footfall_level::{FighterKind, Gather};
use footfall_sim::{FightPicture, FoePicture};
use glam::{DVec3, Vec2, Vec3};

use super::HALO;
use crate::{Color, Overlay, Picture, Standing};

const INK: Color = [30, 34, 48, 235];
const HEALTH: Color = [232, 60, 48, 255];
const HATCHING: Color = [190, 120, 240, 255];
const ALERT: Color = [232, 60, 48, 230];
const OWN_SHOT: Color = [20, 100, 240, 255];
const ENEMY_SHOT: Color = [235, 45, 30, 255];
const GEM: [Color; 2] = [[0, 190, 200, 255], [0, 135, 160, 255]];
/// Metres of a shot's streak.
const STREAK: f64 = 0.7;
/// Pixels from the middle of a bar to its ends.
const BAR: f64 = 15.0;

fn body_color(kind: FighterKind) -> Color {
    match kind {
        FighterKind::Grunt => [214, 58, 48, 255],
        FighterKind::Dodger => [226, 80, 170, 255],
        FighterKind::Shy => [150, 96, 220, 255],
        FighterKind::Brute => [125, 36, 36, 255],
        FighterKind::Turret => [84, 92, 110, 255],
    }
}

impl Picture {
    /// Shows a player's own fight in place of the level's entities, until [`Self::follow_patrols`] is called. Sizes
    /// hold for `camera`.
    pub fn show_fight(&mut self, fight: &FightPicture, camera: &Camera) {
        let mut cast: std::collections::BTreeMap<u32, Standing> = self.cast_now().gather();
        fight.gone.iter().for_each(|entity| drop(cast.remove(entity)));
        let (mut foes, mut marks) = (Vec::new(), Overlay::default());
        for foe in &fight.foes {
            let own = foe.entity.and_then(|entity| cast.remove(&entity));
            foes.push(Standing {
                foot: foe.at.into(),
                height: FoePicture::drawn_height(foe.kind.is_some(), foe.size[1].into(), self.player_height),
                yaw: libm::atan2f(foe.facing[0], foe.facing[1]).to_degrees().into(),
                // One that is after the player sees all round.
                vision: own.as_ref().and_then(|own| own.vision).filter(|_| !foe.is_alert),
                body: foe.kind.map(body_color),
                icon: own.map_or("enemy".to_owned(), |own| own.icon),
            });
            draw_foe(&mut marks, foe, self.player_height, camera);
        }
        for shot in &fight.shots {
            let (tail, way) = (DVec3::from(shot.at), Vec3::from(shot.way).as_dvec3());
            marks.line(tail, tail + way * STREAK, HALO, 6.0);
            marks.line(tail, tail + way * STREAK, if shot.is_players { OWN_SHOT } else { ENEMY_SHOT }, 3.5);
        }
        fight.gems.iter().for_each(|&at| draw_gem(&mut marks, at.into(), camera));
        self.set_cast(&cast.into_values().chain(foes).collect::<Vec<_>>());
        self.rules.fight = marks;
    }
}

/// A ring as wide as it is, which is red once it is after the player, and bars over its head.
fn draw_foe(marks: &mut Overlay, foe: &FoePicture, pawn_height: f64, camera: &Camera) {
    let foot = DVec3::from(foe.at) + DVec3::Y * 0.06;
    let (radius, color) = (foe.size[0].max(foe.size[2]) / 2.0 + 0.1, if foe.is_alert { ALERT } else { INK });
    let around = |step: u8, radius: f32| {
        let turn = Vec2::from(libm::sincosf(std::f32::consts::TAU * f32::from(step) / 16.0));
        let way = Vec2::new(turn.y, turn.x).rotate(foe.facing.into()) * radius;
        foot + DVec3::new(way.x.into(), 0.0, way.y.into())
    };
    (0..16).for_each(|step| marks.line(around(step, radius), around(step + 1, radius), color, 2.0));
    if foe.kind.is_some() {
        marks.triangle([around(15, radius), around(0, radius + 0.35), around(1, radius)], color);
    }
    let top = foot + DVec3::Y * (if foe.kind.is_some() { pawn_height } else { foe.size[1].into() } + 0.1);
    let pixel = camera.metres_per_pixel(top);
    let bars = [
        (foe.is_alert || foe.health < 1.0).then_some((foe.health, HEALTH)),
        foe.hatching.zip(Some(HATCHING)),
    ];
    for (row, (share, color)) in (0..).zip(bars.into_iter().flatten()) {
        let at = |across: f64| top + (camera.right() * across - camera.up() * f64::from(7 * row)) * pixel;
        marks.line(at(-BAR - 1.0), at(BAR + 1.0), INK, 6.0);
        marks.line(at(-BAR), at(BAR * (2.0 * f64::from(share) - 1.0)), color, 4.0);
    }
}

fn draw_gem(marks: &mut Overlay, foot: DVec3, camera: &Camera) {
    let size = (7.0 * camera.metres_per_pixel(foot)).max(0.18);
    let (middle, up) = (foot + DVec3::Y * (0.2 + 1.4 * size), camera.up() * 1.4 * size);
    for (side, color) in [-size, size].into_iter().zip(GEM) {
        marks.triangle([middle + up, middle + camera.right() * side, middle - up], color);
    }
}
