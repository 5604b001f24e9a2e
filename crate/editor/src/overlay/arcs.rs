//! Jump arcs on a side level: the way of the feet, by the physics that the solver and play mode use.

use footfall_level::{Block, View};
use footfall_platform::{Controls, FRAMES_PER_SECOND, Gait, Jumper, Stage, Step, TOEHOLD};
use footfall_world::solid::Bounds;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Ink, Pen, metres};
use crate::frame::grown;
use crate::tool::Gesture;
use crate::{Editor, Thing, Tool};

/// The most jumps in one arc.
const MOST_JUMPS: u32 = 4;
const LONGEST_ARC: u32 = 10 * FRAMES_PER_SECOND;
/// Metres below its take-off, besides a jump's height, at which an arc ends.
const DEEPEST: f64 = 3.0;
const BOTH_WAYS: &[f64] = &[-1.0, 1.0];

impl Editor {
    pub(super) fn draw_arcs(&self, pen: &mut Pen<'_>) {
        let player = &self.level().player;
        if !self.shows_arcs || player.view != View::Side || player.jump_height == 0.0 {
            return;
        }
        let gait = Gait::new(player);
        let mut take_offs = self.selected_take_offs(&gait);
        if take_offs.is_empty() {
            take_offs.extend(self.pointed_take_off().map(|point| (point, BOTH_WAYS)));
        }
        for (point, ways) in take_offs {
            let stage = self.stage_around(point, &gait);
            let Some(jumper) = stage.stand(point, 0).filter(|jumper| jumper.footing.is_some()) else {
                continue;
            };
            for &way in ways {
                draw_jumps(pen, &stage, jumper, way);
            }
        }
    }

    /// The two ends of a selected block, or the foot of the start or an entity, each with the ways to jump.
    fn selected_take_offs(&self, gait: &Gait) -> Vec<(DVec2, &'static [f64])> {
        let thing = self.selection.first().filter(|_| self.selection.len() == 1);
        let Some((thing, frame)) = thing.and_then(|thing| Some((thing, self.document.frame(thing)?))) else {
            return Vec::new();
        };
        match self.document.as_block(thing) {
            Some(block) if block.stops_walk() && !block.cut && !block.deadly => {
                let ((left, right), over) = (frame.span(DVec3::X), gait.radius - TOEHOLD);
                let end = |x: f64| DVec2::new(x, frame.top());
                vec![(end(left - over), &BOTH_WAYS[..1]), (end(right + over), &BOTH_WAYS[1..])]
            }
            _ if matches!(thing, Thing::Start | Thing::Entity(_)) => vec![(frame.at.xy(), BOTH_WAYS)],
            _ => Vec::new(),
        }
    }

    /// The floor under the pointer, or the top of the block that it is on.
    fn pointed_take_off(&self) -> Option<DVec2> {
        let is_idle = matches!(self.gesture, Gesture::Idle) && self.navigation.drag.is_none();
        let pixel = self.pointer.filter(|_| is_idle && self.is_side() && self.tool != Tool::Hand)?;
        let point = self.out_of_blocks(self.surface(pixel)?.point);
        Some(DVec2::new(point.x, self.floor_below(point)?))
    }

    /// The blocks that jumps from a point may meet, with the moving ones at rest.
    fn stage_around(&self, point: DVec2, gait: &Gait) -> Stage {
        let jumps = gait.air_jumps.saturating_add(1).min(MOST_JUMPS);
        let reach = DVec3::new(gait.reach(jumps + 1), 2.0 * gait.jump_height + gait.height, 0.0) + DEEPEST;
        let near = self.document.blocks_near(grown(Bounds::around([point.extend(0.0)]), reach.with_z(0.0)));
        let near = near.filter(|block| !block.cut);
        let still: Vec<Block> = near.map(|block| Block { moves: None, ..block.clone() }).collect();
        Stage::of(
            self.level(),
            still.iter().map(|block| (block, &self.document.scene.blocks[&block.id].solid)),
        )
    }
}

/// The longest jump one way, and where it branches, the jumps in the air that carry it furthest.
fn draw_jumps(pen: &mut Pen<'_>, stage: &Stage, take_off: Jumper, way: f64) {
    let (gait, ground) = (stage.gait, take_off.feet);
    let (mut next, mut first_top) = (Some(take_off), None);
    for jumps in 1..=MOST_JUMPS {
        let Some(mut jumper) = next.take().filter(|jumper| jumper.can_jump(&gait)) else { break };
        let (ink, mut top) = (if jumps == 1 { Ink::Arc } else { Ink::AirArc }, jumper.feet);
        for frame in 0..LONGEST_ARC {
            let before = jumper;
            let step =
                stage.around(&jumper, 1, |_| false).step(&mut jumper, Controls { way, jump: frame == 0 });
            pen.line(before.feet.extend(0.0), jumper.feet.extend(0.0), ink);
            top = if jumper.feet.y > top.y { jumper.feet } else { top };
            if step == Step::Died
                || jumper.footing.is_some()
                || jumper.feet.y < ground.y - DEEPEST - gait.jump_height
            {
                break;
            }
            if next.is_none() && jumper.feet.y < ground.y {
                next = Some(before);
            }
        }
        if way > 0.0 {
            let (across, up) = (gait.reach(jumps), f64::from(jumps) * gait.jump_height);
            let [across, up] = [across, up].map(|length| metres((length * 10.0 + 1e-6).floor() / 10.0));
            // One over another, since the tops of the arcs may be only a few pixels apart.
            let (at, above) = (first_top.get_or_insert(top).extend(0.0), 22.0 * f64::from(jumps) - 6.0);
            pen.label(at, above, format!("{across} gap or {up} up"), Ink::Measure);
        }
    }
}
