//! The keys and values that a link names by number. Any other is spelt out the first time that it comes.

/// Frozen: a word's place is part of the format. The most common come first, since they are cheapest.
pub(super) const WORDS: &str = "at size id type name yaw blocks entities start footfall level color group shape cut \
    results digest outcomes seen visited unreachable settings agents seed time profile typical seconds mean ticks \
    view camera target distance pitch aspect top slice player moment run \
    final_goal mandatory_goal optional_goal collectible self_preservation enemy environment_hazard poi npc none \
    walker title outcome stride points finished timed_out gave_up died stuck \
    ramp stairs cylinder prism outline steps open door key moves by period deadly blocks_walk blocks_sight \
    hidden locked Wall Floor Door Doorway Window Ceiling Stairs Ramp Room Exit exit \
    also always_known salience sound requires patrol speed wait vision angle range visit_radius on block mesh \
    cost ms when radius near visible interact shoot budget_ms \
    height eye step slope drop fov sight see_over_walls has_map jump_height air_jumps gravity map_tile \
    first_person third_person top_down side meshes positions indices notes text types weights profiles mixes \
    achievement adrenaline aggression caution completion curiosity efficiency experience \
    explorer completionist aggressor novice speedrunner random lesson answer watch show select change observe span source \
    health damage ammunition spawner zones sketch image opacity $schema";
