//! Looking inside one player shows what a straight run has, and changes nothing.

mod support;

use std::collections::BTreeSet;
use std::sync::Arc;

use footfall_level::{Block, Level, Motive, RunOptions};
use footfall_sim::watch::{Changes, Familiarity, FloorPlan, Snapshot, Source, Standing, TERMS, Watcher};
use footfall_sim::{Batch, Outcome, Scene};
use glam::{DVec3, Vec3};
use rand::RngExt;
use support::{add, drawn, field, metres, run};

const SECONDS: f64 = 90.0;

fn abbey() -> Level {
    footfall_level::parse(include_str!("../../../levels/abbey.footfall.json")).unwrap().level
}

fn batch(level: &Level) -> Batch {
    Batch::new(level, &level.settings(&RunOptions { time: Some(SECONDS), ..RunOptions::default() }).unwrap())
        .unwrap()
}

fn watcher(level: &Level) -> Watcher {
    Watcher::new(level.clone(), Arc::new(Scene::new(level).unwrap()), batch(level))
}

fn turn_to(watcher: &mut Watcher, agent: u32, changes: Changes) {
    watcher.turn_to(batch(watcher.level()), agent, changes).unwrap();
}

/// A player's state on each tick, reached in order.
fn straight(watcher: &mut Watcher, agent: u32, changes: Changes) -> Vec<(Snapshot, Vec<Familiarity>)> {
    turn_to(watcher, agent, changes);
    let mut states = vec![(watcher.snapshot(), watcher.map())];
    while states[states.len() - 1].0.ending.is_none() {
        watcher.seek(states.len() as u32);
        states.push((watcher.snapshot(), watcher.map()));
    }
    states
}

fn snapshots(watcher: &mut Watcher, agent: u32, changes: Changes) -> Vec<Snapshot> {
    straight(watcher, agent, changes).into_iter().map(|(snapshot, _)| snapshot).collect()
}

#[test]
fn any_tick_reached_in_any_order_is_the_straight_runs() {
    let level = abbey();
    let (mut in_order, mut scrubbed) = (watcher(&level), watcher(&level));
    let mut rng = rand_pcg::Pcg32::new(4, 0);
    for walk in run(&level, "typical", 5, SECONDS) {
        let states = straight(&mut in_order, walk.agent, Changes::default());
        assert_eq!(in_order.walk(), &walk);
        assert!(states.iter().map(|(snapshot, _)| snapshot.feet).eq(metres(&walk)));
        assert!(states.iter().map(|(snapshot, _)| &snapshot.yaw).eq(&walk.yaws));

        turn_to(&mut scrubbed, walk.agent, Changes::default());
        let story = scrubbed.story();
        assert_eq!((story.outcome, story.seconds), (walk.outcome, walk.seconds()));
        let ticks = (0..40).map(|_| rng.random_range(0..walk.ticks() + 20));
        for tick in ticks.chain([0, u32::MAX, 1, 0]) {
            scrubbed.seek(tick);
            assert_eq!((scrubbed.snapshot(), scrubbed.map()), states[tick.min(walk.ticks()) as usize]);
        }
    }
}

#[test]
fn terms_add_up_to_the_score_that_the_draw_used() {
    let mut watcher = watcher(&abbey());
    let (mut terms_met, mut sources_met) = (BTreeSet::new(), BTreeSet::new());
    for snapshot in (0..12).flat_map(|agent| snapshots(&mut watcher, agent, Changes::default())) {
        let Some(decision) = snapshot.decision.filter(|decision| decision.tick == snapshot.tick) else {
            continue;
        };
        let Some(best) = decision.candidates.first() else { continue };
        assert_eq!(decision.from, snapshot.feet);
        for candidate in &decision.candidates {
            assert_eq!(candidate.terms.iter().sum::<f32>(), candidate.score);
            // Away from the window's edge, where rounding decides.
            let behind = best.score - candidate.score;
            assert!((behind - 0.4).abs() < 1e-4 || (candidate.chance > 0.0) == (behind < 0.4));
            terms_met.extend(
                TERMS.iter().zip(&candidate.terms).filter(|term| *term.1 != 0.0).map(|term| term.0.name),
            );
            sources_met.insert(candidate.source as u8);
        }
        assert!(
            (decision.candidates.iter().map(|candidate| candidate.chance).sum::<f32>() - 1.0).abs() < 1e-4
        );
        let chosen: Vec<_> = decision.candidates.iter().filter(|candidate| candidate.is_chosen).collect();
        assert!(chosen.len() == 1 && chosen[0].chance > 0.0);
        if let Some(target) = snapshot.known.iter().find(|known| known.standing == Standing::Targeted) {
            assert_eq!((chosen[0].source, &chosen[0].label), (Source::Entity, &target.name));
        }
    }
    // Only a level with combat has these.
    terms_met.extend(["fight", "risk", "healing", "supplies"]);
    // And only a view from above has these.
    terms_met.extend(["distance", "straight_on", "running_on", "wariness"]);
    assert_eq!((terms_met.len(), sources_met.len()), (TERMS.len(), 5));
}

#[test]
fn each_standing_agrees_with_the_walk_and_fading_ends_when_it_says() {
    let mut watcher = watcher(&abbey());
    let (mut met, mut faded) = (BTreeSet::new(), 0);
    for agent in 0..6 {
        let states =
            snapshots(&mut watcher, agent, Changes { forget_seconds: Some(8.0), ..Changes::default() });
        for (before, now) in states.iter().zip(&states[1..]) {
            for known in &now.known {
                let is_visit =
                    |visit: &footfall_sim::Encounter| visit.entity == known.entity && visit.tick <= now.tick;
                assert_eq!(known.standing == Standing::Visited, watcher.walk().visited.iter().any(is_visit));
                assert!(known.ghost.is_none_or(|ghost| DVec3::from(ghost).distance(known.at.into()) < 2.5));
                assert!(known.standing != Standing::Visible || known.ghost.is_none());
                met.insert(known.standing as u8);
                let was = before.known.iter().find(|was| was.entity == known.entity);
                if let Some(was) = was
                    .filter(|was| was.standing == Standing::LongTerm && known.standing == Standing::Forgotten)
                {
                    assert!(was.fades_in.is_some_and(|seconds| seconds <= 0.1), "{was:?}");
                    faded += 1;
                }
            }
        }
    }
    assert_eq!(met.len(), 6);
    assert!(faded > 0);
}

#[test]
fn it_says_left_when_it_turns_left() {
    // Facing +z, the left hand is toward +x.
    for (rows, side) in [
        (["#########", "#S......#", "#########"], "left"),
        (["#########", "#......S#", "#########"], "right"),
    ] {
        let mut level = drawn(&rows, 3.0);
        level.player.fov = 200.0;
        let first = watcher(&level).snapshot();
        assert_eq!(first.thought.headline, format!("Let's see what's to the {side}."));
        assert!(first.decision.unwrap().candidates[0].label.ends_with(side));
    }
}

#[test]
fn a_changed_player_walks_as_one_made_that_way() {
    let mut level = abbey();
    let mut watcher = watcher(&level);
    let own = watcher.story();
    let changes = Changes {
        fov: Some(40.0),
        sight: Some(9.0),
        motives: [(Motive::Caution, 1.0)].into(),
        ..Changes::default()
    };
    turn_to(&mut watcher, 0, changes);
    assert_ne!(watcher.story().metres, own.metres);

    let persona = watcher.walk().persona;
    let value = |index| f64::from(persona.motives.get(index).copied().unwrap_or(persona.experience));
    let profile = footfall_level::Profile::from_ranges(std::array::from_fn(|index| [value(index); 2]));
    level.profiles.insert("made".to_owned(), profile);
    (level.player.fov, level.player.sight) = (40.0, 9.0);
    assert_eq!(persona.motive(Motive::Caution), 1.0);
    assert_eq!(run(&level, "made", 1, SECONDS)[0].positions, watcher.walk().positions);

    turn_to(&mut watcher, 0, Changes::default());
    assert_eq!(watcher.story(), own);
}

#[test]
fn short_term_memory_holds_what_it_is_given_and_names_the_next_to_go() {
    let mut watcher = watcher(&abbey());
    for capacity in [0, 1, 2] {
        let changes = Changes { capacity: Some(capacity), ..Changes::default() };
        let states: Vec<_> =
            (0..4).flat_map(|agent| snapshots(&mut watcher, agent, changes.clone())).collect();
        let held = |state: &Snapshot| {
            state.known.iter().filter(|known| known.standing == Standing::ShortTerm).count()
        };
        assert_eq!(states.iter().map(held).max(), Some(capacity as usize));
        for state in &states {
            let is_full = capacity > 0 && held(state) == capacity as usize;
            assert_eq!(state.known.iter().filter(|known| known.is_next_out).count(), usize::from(is_full));
        }
    }
}

#[test]
fn a_bad_change_is_refused_by_name() {
    let level = field(6.0, 6.0, [3.0, 3.0], 0.0);
    let changes = Changes { sight: Some(f64::NAN), ..Changes::default() };
    assert_eq!(watcher(&level).turn_to(batch(&level), 0, changes).unwrap_err().place, "sight");
}

#[test]
fn the_cone_stops_at_walls_and_at_the_range_of_sight_but_not_at_glass() {
    let mut level = field(40.0, 40.0, [20.0, 20.0], 0.0);
    level.player.sight = 12.0;
    level.blocks.push(Block::new([30.1, 0.0, 25.5], [20.0, 3.0, 1.0]));
    level.blocks.push(Block { blocks_sight: false, ..Block::new([10.0, 0.0, 25.5], [20.0, 3.0, 1.0]) });
    let sight = watcher(&level).sight(0.0);
    let rays: Vec<Vec3> = sight.reach.iter().map(|&ray| ray.into()).collect();
    assert!((rays[0].angle_between(rays[rays.len() - 1]).to_degrees() - 90.0).abs() < 0.01);
    for ray in rays.iter().filter(|ray| ray.x.abs() > 0.6) {
        let miss = if ray.x > 0.0 { sight.eye[2] as f32 + ray.z - 25.0 } else { ray.length() - 12.0 };
        assert!(miss.abs() < 0.01, "{ray}");
    }
}

#[test]
fn the_floor_plan_puts_each_step_on_a_walked_place() {
    let mut watcher = watcher(&abbey());
    watcher.story();
    let (plan, map) = (FloorPlan::new(watcher.scene().world()), watcher.map());
    let is_on_walked = |feet: &[f64; 3]| {
        let [x, y, z] = (DVec3::from(*feet) - DVec3::from(plan.corner)).as_vec3().to_array();
        let column = (z / plan.side) as u32 * plan.columns[0] + (x / plan.side) as u32;
        let mut patches =
            plan.patches.iter().filter(|patch| patch.column == column && (patch.y - y).abs() < 1.0);
        patches.any(|patch| !patch.is_obstacle && map[patch.place as usize] == Familiarity::Walked)
    };
    // A column may hold cells of two places, and names one.
    let hits = metres(watcher.walk()).filter(is_on_walked).count();
    assert!(hits * 100 >= watcher.walk().positions.len() * 95, "{hits}");
}

#[test]
fn a_player_who_starts_over_nothing_can_be_watched() {
    let mut level = field(6.0, 6.0, [30.0, 30.0], 0.0);
    add(&mut level, "final_goal", [3.0, 0.0, 3.0]);
    let mut watcher = watcher(&level);
    watcher.seek(50);
    let snapshot = watcher.snapshot();
    assert_eq!((snapshot.tick, snapshot.ending, snapshot.decision), (0, Some(Outcome::Died), None));
    assert!(watcher.sight(0.5).reach.as_flattened().iter().all(|metres| metres.is_finite()));
}
