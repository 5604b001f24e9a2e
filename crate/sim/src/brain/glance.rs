//! Stopping to look around.

use footfall_level::{Motive, Player};
use rand::RngExt;

use super::Faculties;
use crate::navigate::Navigator;
use crate::{MODEL, Persona, Rng, TICK, mix, ticks};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Glance {
    /// To one side, then the other, then ahead again. The sign says which side comes first.
    Around(f32),
    FullCircle,
}

pub(super) struct Glances {
    /// Degrees out of view. With none, there is no reason to look around.
    blind_angle: f32,
    /// With the tick on which it began.
    current: Option<(Glance, u32)>,
    last_ended: u32,
    /// From 0 to 1: how much of the usual wait the next one takes, so that a crowd does not stop as one.
    wait: f32,
}

impl Glances {
    pub fn new(player: &Player) -> Self {
        let blind_angle = if player.view.sees_all_round() { 0.0 } else { 360.0 - player.fov as f32 };
        Self { blind_angle, current: None, last_ended: 0, wait: 1.0 }
    }

    pub fn reset(&mut self, rng: &mut Rng) {
        (self.current, self.last_ended, self.wait) = (None, 0, rng.random());
    }

    pub fn current(&self) -> Option<Glance> {
        self.current.map(|(glance, _)| glance)
    }

    /// Begins a look around if one is due: sooner for the curious, and for the cautious among hazards.
    pub fn consider(&mut self, persona: &Persona, own: &mut Faculties<'_>) {
        if self.current.is_some() || self.blind_angle <= 0.0 {
            return;
        }
        let near = |at: glam::Vec3| at.distance(own.navigator.feet()) <= MODEL.wary_within;
        let hazards =
            own.memory.items().iter().filter(|item| item.impression.is_hazard && near(item.at())).count();
        let wariness = persona.motive(Motive::Caution) * (hazards as f32 / MODEL.wary_hazards).min(1.0);
        let interval = mix(
            [mix(MODEL.look_interval, persona.motive(Motive::Curiosity)), MODEL.wary_look_interval],
            wariness,
        );
        if own.tick - self.last_ended >= ticks(interval * self.wait) {
            self.current = Some((Glance::Around(if own.rng.random() { 1.0 } else { -1.0 }), own.tick));
            self.wait = 1.0;
        }
    }

    /// Ends any look around, as if it had just finished one.
    pub fn put_off(&mut self, tick: u32) {
        (self.current, self.last_ended) = (None, tick);
    }

    /// Begins a full turn, unless everything is in view already.
    pub fn sweep(&mut self, tick: u32) -> bool {
        self.current = (self.blind_angle > 0.0).then_some((Glance::FullCircle, tick));
        self.current.is_some()
    }

    /// Turns for one tick, if it is looking around.
    pub fn turn(&mut self, navigator: &mut Navigator<'_>, tick: u32) -> bool {
        let Some((glance, began)) = self.current else { return false };
        let (length, degrees) = match glance {
            Glance::FullCircle => (ticks(self.blind_angle / MODEL.turn_speed), MODEL.turn_speed * TICK),
            Glance::Around(side) => {
                let length = ticks(MODEL.look_seconds);
                let angle_after = |ticks: u32| side * MODEL.look_angle * zigzag(ticks as f32 / length as f32);
                (length, angle_after(tick - began + 1) - angle_after(tick - began))
            }
        };
        if tick - began >= length {
            (self.current, self.last_ended) = (None, tick);
            return false;
        }
        navigator.turn(degrees);
        true
    }
}

/// Goes from 0 to 1, to −1 and back to 0, as `share` goes from 0 to 1.
fn zigzag(share: f32) -> f32 {
    match 4.0 * share {
        quarters @ ..1.0 => quarters,
        quarters @ ..3.0 => 2.0 - quarters,
        quarters => quarters - 4.0,
    }
}
