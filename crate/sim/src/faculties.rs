//! What every brain is given, and what it must do.

use crate::{Memory, Navigator, Persona, Rng};

/// All that a brain has to go on. There is no way from here to the level itself.
pub struct Faculties<'a> {
    /// The legs, and routes over the mental map.
    pub navigator: Navigator<'a>,
    /// The entities that are in view or remembered.
    pub memory: &'a mut Memory,
    /// The player's own stream of chance. Any other would make runs differ.
    pub rng: &'a mut Rng,
    pub tick: u32,
    /// It is felt and fought through the methods, which tell only what the player knows.
    pub(crate) fight: &'a mut crate::Fight,
    /// It steadies the aim.
    pub(crate) experience: f32,
}

/// Decides what a player does. All brains have the same senses, memory and legs.
///
/// [`Runner::with_brain`](crate::Runner::with_brain) runs one of your own. `examples/nearest_first.rs` is a whole
/// one, and `docs/brains.md` says what it can use.
pub trait Brain {
    /// Forgets the last player, and becomes this one.
    fn reset(&mut self, persona: Persona, rng: &mut Rng);

    /// Acts for one tick, after the senses have. Returns false to give up.
    fn act(&mut self, own: &mut Faculties<'_>) -> bool;
}
