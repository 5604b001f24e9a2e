//! Every number of the player model. `docs/model.md` says how they are used.

/// A pair is the value for a motive or experience of 0, then of 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    // Senses.
    /// Degrees. A smaller thing goes unnoticed, unless it is seen from above or the side.
    pub smallest_seen: f32,
    /// Metres within which things are noticed on every side, in first and in third person.
    pub aware_within: [f32; 2],
    /// Metres. Floor further off is not mapped, however far the player sees.
    pub mapped_within: f32,
    /// Metres within which floor in view counts as explored.
    pub explored_within: f32,

    // Memory.
    /// Entities out of view that short-term memory holds, and directions remembered; by experience.
    pub short_term_capacity: [f32; 2],
    /// Seconds in view that move an entity to long-term memory.
    pub long_term_seconds: f32,
    /// Sightings that move an entity to long-term memory.
    pub long_term_sightings: u32,
    /// Sightings after which an entity is never forgotten.
    pub lasting_sightings: u32,
    /// Seconds unseen after which an entity is forgotten; by experience.
    pub forget_seconds: [f32; 2],
    /// Metres by which a position out of view may be wrong.
    pub recall_error: f32,

    // Moving and looking.
    /// Degrees a second.
    pub turn_speed: f32,
    /// Degrees. A player turns on the spot until its way is this near to straight ahead.
    pub walk_within: f32,
    /// Degrees that a look around turns each way.
    pub look_angle: f32,
    /// Seconds that a look around takes.
    pub look_seconds: f32,
    /// Seconds between looks around; by curiosity.
    pub look_interval: [f32; 2],
    /// Seconds between looks for a wholly cautious player among hazards.
    pub wary_look_interval: f32,
    /// This many hazards within `wary_within` metres make a player as wary as it gets.
    pub wary_hazards: f32,
    pub wary_within: f32,

    // Deciding.
    /// Seconds between thoughts, and more for each remembered entity.
    pub think_seconds: f32,
    pub think_seconds_per_entity: f32,
    /// What each change of mind before arriving adds to the chance of skipping a thought, and the most that chance gets.
    pub resolve_per_change: f32,
    pub most_resolve: f32,
    /// Seconds, at least and at most, for which a player keeps to its choice; and the same from above with a map.
    pub absorbed_seconds: [[f32; 2]; 2],
    /// By how much the known map must grow to end that sooner, at eye level.
    pub news_growth: f32,
    /// Degrees between the directions considered in view, and behind.
    pub direction_step: f32,
    pub direction_step_behind: f32,
    /// Metres. No direction is followed further, however far the player sees.
    pub longest_direction: f32,
    /// Metres of unexplored floor that the unknown at the end of a direction is taken to hold.
    pub unknown_worth: f32,
    /// Metres of unexplored floor below which a direction is not worth going.
    pub least_worth: f32,
    /// Metres within which an entity has its whole appeal. Beyond, appeal falls with distance².
    pub appeal_within: f32,
    /// How many entities, the most appealing or feared, count as lying on the way.
    pub most_on_the_way: usize,
    /// Metres at which interest in a liked entity, or a remembered direction, has halved.
    pub interest_halves_at: f32,
    /// Score added to the current target.
    pub commitment: f32,
    /// Score lost by a direction straight behind.
    pub turning_back: f32,
    /// Score lost by a direction straight against the player's hunch of where the way on lies; at eye level, and from above.
    pub hunch: [f32; 2],
    /// Seconds that a hunch lasts, at least and at most.
    pub hunch_seconds: [f32; 2],
    /// Score of a liked entity nearby, for each unit of liking.
    pub interest: f32,
    /// Score added to every direction, so that a faint liking is not enough for a detour; at eye level, and from above.
    pub wanderlust: [f32; 2],
    /// Score added to every direction while no goal is known; by efficiency.
    pub search: [f32; 2],
    /// Score added to a mandatory goal; by efficiency.
    pub mandatory_goal: [f32; 2],
    /// Score added to the final goal; by efficiency.
    pub final_goal: [f32; 2],
    /// Score that the final goal loses for each unit of liking left behind, times completion².
    pub regret: f32,
    /// Completion from which a player turns full circle before leaving.
    pub thorough_from: f32,
    /// Candidates this near to the best score may be drawn.
    pub draw_window: f32,

    // Exploring from above. These were fitted to recordings of people.
    /// Metres from a spot at which a player without a map has arrived.
    pub arrived_within: f32,
    /// Score lost by a way straight toward a hazard nearby, for each unit that the liking for it is below 1.
    pub wariness: f32,
    /// Spots are weighed up to this many times as far as the nearest unexplored floor, and this many metres more.
    pub spots_within: [f32; 2],
    /// Score lost for each e-fold of the walk to a spot, with `effort_from` metres added to it.
    pub effort: f32,
    pub effort_from: f32,
    /// Score of a spot that can be walked to in a straight line.
    pub in_line: f32,
    /// Score lost by going on past a lookout, to where the way ends.
    pub running_on: f32,
    /// The most that walking beside a wall adds to the cost of a metre.
    pub wall_cost: f32,

    // Routing.
    /// The most that hazards add to the cost of a metre.
    pub hazard_penalty: f32,
    /// Metres. A careful player takes no short cut that comes nearer than this to a hazard.
    pub hazard_berth: f32,
    /// What a metre through the unknown is expected to cost, on a bold and on a careful route.
    pub unknown_cost: [f32; 2],
    /// Metres that a one-way drop adds to a route's cost.
    pub drop_cost: f32,
    /// Metres that a jump, a climb, a ride or a teleporter adds to a route's cost, besides the time that it takes.
    pub crossing_cost: f32,
    /// Health a second that a player takes by hand from an obstacle in its way.
    pub blows: f32,
    /// Metres further that a player walks for unseen floor than for a corner, or for floor seen from afar.
    pub unseen_preference: f32,
    /// Seconds spent seeking a way to an optional target before giving it up; by completion.
    pub patience: [f32; 2],
    /// By how much the known map must grow before a target that was given up is tried again.
    pub retry_growth: f32,
}

impl Model {
    /// The share of an entity's appeal, or of the fear of it, that is felt at a distance.
    #[inline]
    pub(crate) fn nearness(&self, distance_squared: f32) -> f32 {
        let within = self.appeal_within * self.appeal_within;
        if distance_squared > within { within / distance_squared } else { 1.0 }
    }
}

pub const MODEL: Model = Model {
    smallest_seen: 1.5,
    aware_within: [1.5, 4.0],
    mapped_within: 100.0,
    explored_within: 6.0,

    short_term_capacity: [3.0, 5.0],
    long_term_seconds: 5.0,
    long_term_sightings: 4,
    lasting_sightings: 8,
    forget_seconds: [30.0, 60.0],
    recall_error: 2.0,

    turn_speed: 120.0,
    walk_within: 90.0,
    look_angle: 60.0,
    look_seconds: 2.5,
    look_interval: [30.0, 10.0],
    wary_look_interval: 5.0,
    wary_hazards: 4.0,
    wary_within: 8.0,

    think_seconds: 0.5,
    think_seconds_per_entity: 0.03,
    resolve_per_change: 0.2,
    most_resolve: 0.8,
    absorbed_seconds: [[3.0, 4.0], [3.0, 9.0]],
    news_growth: 0.2,
    direction_step: 5.0,
    direction_step_behind: 30.0,
    longest_direction: 50.0,
    unknown_worth: 4.0,
    least_worth: 3.5,
    appeal_within: 2.0,
    most_on_the_way: 32,
    interest_halves_at: 15.0,
    commitment: 0.5,
    turning_back: 0.3,
    hunch: [1.4, 0.75],
    hunch_seconds: [20.0, 60.0],
    interest: 2.0,
    wanderlust: [0.35, 0.75],
    search: [0.0, 0.4],
    mandatory_goal: [0.3, 1.3],
    final_goal: [1.0, 5.0],
    regret: 6.0,
    thorough_from: 0.75,
    draw_window: 0.4,

    arrived_within: 1.5,
    wariness: 4.6,
    spots_within: [1.5, 28.0],
    effort: 0.35,
    effort_from: 10.0,
    in_line: 0.5,
    running_on: 0.1,
    wall_cost: 8.0,

    hazard_penalty: 8.0,
    hazard_berth: 4.0,
    unknown_cost: [1.3, 2.0],
    drop_cost: 8.0,
    crossing_cost: 2.0,
    blows: 10.0,
    unseen_preference: 20.0,
    patience: [10.0, 40.0],
    retry_growth: 0.25,
};
