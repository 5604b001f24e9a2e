//! Every number of a fight that the level does not give. `docs/combat.md` says how they are used.

/// A pair is the value for a motive or experience of 0, then of 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CombatModel {
    // The player's gun.
    /// Health that a shot takes.
    pub damage: f32,
    /// Seconds between shots.
    pub reload: f32,
    /// Metres a second.
    pub shot_speed: f32,
    /// Metres that any shot flies, unless a turret sees further.
    pub shot_range: f32,
    /// The most degrees by which a shot strays; by experience.
    pub spread: [f32; 2],
    /// How many times further it strays on the move.
    pub spread_moving: f32,
    /// Degrees a second that a player turns to aim.
    pub aim_speed: f32,

    // Enemies.
    /// Metres a second.
    pub enemy_shot_speed: f32,
    /// The most degrees by which an enemy's shot strays.
    pub enemy_spread: f32,
    /// Seconds from noticing the player to the first attack.
    pub reaction: f32,
    /// How many times further an enemy sees, all round, once it has noticed the player.
    pub alert_sight: f32,
    /// Seconds without a sight of the player after which an enemy goes back.
    pub gives_up_after: f32,
    /// Seconds that a shy enemy runs when it is hit, and that a dodger steps aside.
    pub flight: f32,
    pub sidestep: f32,
    /// Seconds that a player is still in combat after the last sight or shot.
    pub lull: f32,

    // Things to take.
    /// Metres within which dropped gems are picked up.
    pub loot_within: f32,
    /// What each power-up multiplies: speed, seconds between shots, and damage taken.
    pub powers: [f32; 3],
    /// More power-ups of one kind than this add nothing.
    pub most_powers: u32,

    // Motive players.
    /// Score of fighting an enemy that has noticed the player, and one that has not; by aggression and adrenaline.
    pub defence: [f32; 2],
    pub attack: [f32; 2],
    /// Score lost by a way that is expected to cost all the health left; by caution.
    pub fear: [f32; 2],
    /// Score of healing nearby, for a player with no health left.
    pub healing: f32,
    /// Score of ammunition nearby for a player with none, and the shots from which it has none.
    pub ammunition: f32,
    pub enough_ammo: f32,
    /// Score of gems nearby, or of a chest that the player can pay for; by achievement and completion.
    pub treasure: [f32; 2],
    /// Metres that a player closes to before it stands and shoots.
    pub fights_within: f32,
    /// The chance of strafing at each change of step; by experience.
    pub strafing: [f32; 2],
}

pub const COMBAT: CombatModel = CombatModel {
    damage: 10.0,
    reload: 0.4,
    shot_speed: 20.0,
    shot_range: 25.0,
    spread: [14.0, 7.0],
    spread_moving: 1.3,
    aim_speed: 300.0,

    enemy_shot_speed: 11.0,
    enemy_spread: 5.0,
    reaction: 0.5,
    alert_sight: 1.5,
    gives_up_after: 6.0,
    flight: 2.0,
    sidestep: 0.4,
    lull: 2.0,

    loot_within: 1.0,
    powers: [1.15, 0.75, 0.75],
    most_powers: 3,

    defence: [0.5, 6.5],
    attack: [0.0, 1.0],
    fear: [2.0, 10.0],
    healing: 9.0,
    ammunition: 5.0,
    enough_ammo: 20.0,
    treasure: [1.0, 3.5],
    fights_within: 8.0,
    strafing: [0.3, 1.0],
};
