//! What each lesson says will happen does, and for the reason that it gives.
//!
//! The margins are wide, so that the model can be tuned. If one fails, a lesson now teaches something false,
//! or the player that a step watches no longer does what the step says, and another must be chosen.

use std::sync::Arc;

use footfall_editor::{Command, Editor, LessonCommand};
use footfall_level::{Block, Entity, LessonFigure, LessonStep, Level, RunOptions, parse};
use footfall_sim::{Batch, Outcome, Runner, Scene, Walk};

const SIGHT: &str = include_str!("../../../../levels/lessons/sight.footfall.json");
const MENTAL_MAP: &str = include_str!("../../../../levels/lessons/mental-map.footfall.json");
const FORGETTING: &str = include_str!("../../../../levels/lessons/forgetting.footfall.json");
const MOTIVES: &str = include_str!("../../../../levels/lessons/motives.footfall.json");
const LANDMARK: &str = include_str!("../../../../levels/lessons/landmark.footfall.json");

const SEEDS: [u64; 3] = [1, 2, 3];
const PLAYERS: u32 = 100;
const FEW: f64 = 0.25;
const MOST: f64 = 0.75;

fn steps(level: &Level) -> &[LessonStep] {
    &level.lesson.as_ref().unwrap().steps
}

fn change_step(level: &Level) -> usize {
    steps(level).iter().position(|step| step.change.is_some()).unwrap()
}

/// The level as it opens, and after "Do it for me".
fn before_and_after(text: &str) -> [Level; 2] {
    let mut editor = Editor::new(parse(text).unwrap().level, 1).unwrap();
    let before = editor.level().clone();
    let command = LessonCommand::MakeChange { step: change_step(&before) };
    editor.apply(Command::Lesson { command }).unwrap();
    [before, editor.level().clone()]
}

fn with(level: &Level, change: impl FnOnce(&mut Level)) -> Level {
    let mut level = level.clone();
    change(&mut level);
    level
}

fn block<'a>(level: &'a mut Level, id: &str) -> &'a mut Block {
    level.blocks.iter_mut().find(|block| block.id == id).unwrap()
}

fn entity<'a>(level: &'a mut Level, id: &str) -> &'a mut Entity {
    level.entities.iter_mut().find(|entity| entity.id == id).unwrap()
}

/// The walks of each seed. The first is the level's own.
struct Runs {
    ids: Vec<String>,
    walks: [Vec<Walk>; SEEDS.len()],
}

impl Runs {
    fn of(level: &Level) -> Self {
        let mut runner = Runner::new(Arc::new(Scene::new(level).unwrap()));
        let walks = SEEDS.map(|seed| {
            let settings = level.settings(&RunOptions { seed: Some(seed), ..RunOptions::default() }).unwrap();
            let batch = Batch::new(level, &settings).unwrap();
            (0..PLAYERS).map(|agent| runner.walk(&batch, agent).clone()).collect()
        });
        Self { ids: level.entities.iter().map(|entity| entity.id.clone()).collect(), walks }
    }

    /// When a player saw or visited an entity, in seconds.
    fn when(&self, walk: &Walk, figure: &LessonFigure) -> Option<f64> {
        let (id, met) = match figure {
            LessonFigure::Seen(id) => (id, &walk.seen),
            LessonFigure::Visited(id) => (id, &walk.visited),
            _ => return (walk.outcome == Outcome::Finished).then(|| walk.seconds()),
        };
        let place = self.ids.iter().position(|own| own == id).unwrap();
        met.iter().find(|met| met.entity as usize == place).map(|met| f64::from(met.tick) / 10.0)
    }

    #[track_caller]
    fn assert_share(&self, figure: &LessonFigure, least: f64, most: f64) -> &Self {
        for walks in &self.walks {
            let share =
                walks.iter().filter_map(|walk| self.when(walk, figure)).count() as f64 / f64::from(PLAYERS);
            assert!((least..=most).contains(&share), "{figure:?}: {share}");
        }
        self
    }

    #[track_caller]
    fn few(&self, figure: &LessonFigure) -> &Self {
        self.assert_share(figure, 0.0, FEW)
    }

    #[track_caller]
    fn most(&self, figure: &LessonFigure) -> &Self {
        self.assert_share(figure, MOST, 1.0)
    }

    /// For each seed, how long its players take, as a share of how long another level's do.
    fn times_over(&self, other: &Self) -> Vec<f64> {
        let total = |walks: &[Walk]| walks.iter().map(Walk::seconds).sum::<f64>();
        self.walks.iter().zip(&other.walks).map(|(own, other)| total(own) / total(other)).collect()
    }

    /// When the player that a step watches meets an entity, in seconds after the moment shown.
    fn watched(&self, step: &LessonStep, figure: &LessonFigure) -> Option<f64> {
        let cue = step.watch.unwrap();
        self.when(&self.walks[0][cue.agent as usize], figure).map(|seconds| seconds - cue.seconds)
    }

    fn has_met(&self, step: &LessonStep, figure: &LessonFigure) -> bool {
        self.watched(step, figure).is_some_and(|seconds| seconds <= 0.0)
    }
}

fn saw(id: &str) -> LessonFigure {
    LessonFigure::Seen(id.to_owned())
}

fn visited(id: &str) -> LessonFigure {
    LessonFigure::Visited(id.to_owned())
}

#[test]
fn players_open_the_chest_once_they_can_see_it() {
    let [level, trimmed] = before_and_after(SIGHT);
    let (before, after, steps) = (Runs::of(&level), Runs::of(&trimmed), steps(&level));
    before.few(&saw("chest")).few(&visited("chest"));
    after.most(&saw("chest")).most(&visited("chest"));
    assert_eq!(before.watched(&steps[1], &saw("chest")), None);
    assert!(after.has_met(&steps[3], &saw("chest")) && after.watched(&steps[3], &visited("chest")).is_some());

    // Tall glass does as well as a low hedge, and a way through the tall hedge does nothing.
    Runs::of(&with(&level, |level| block(level, "hedge").blocks_sight = false)).most(&visited("chest"));
    Runs::of(&with(&level, |level| block(level, "hedge").blocks_walk = false)).few(&visited("chest"));
}

#[test]
fn a_map_saves_couriers_from_the_dead_end() {
    let [level, mapped] = before_and_after(MENTAL_MAP);
    let (before, after, steps) = (Runs::of(&level), Runs::of(&mapped), steps(&level));
    before.most(&saw("dead-end"));
    after.few(&saw("dead-end"));
    assert!(after.times_over(&before).iter().all(|&ratio| ratio < 0.7));
    assert!(before.watched(&steps[1], &saw("dead-end")).is_some());
    assert_eq!(after.watched(&steps[3], &saw("dead-end")), None);

    // Where the street leads through, as a newcomer would guess, a map saves little.
    let passage = Block { cut: true, ..Block::new([2.0, 0.0, -3.5], [4.0, 2.5, 14.0]) };
    let [guessing, knowing] =
        [&level, &mapped].map(|level| Runs::of(&with(level, |level| level.blocks.push(passage.clone()))));
    assert!(knowing.times_over(&guessing).iter().all(|&ratio| ratio > 0.85));
}

#[test]
fn barrels_push_a_glimpsed_chest_out_of_memory() {
    let [level, cleared] = before_and_after(FORGETTING);
    let (before, after, steps) = (Runs::of(&level), Runs::of(&cleared), steps(&level));
    before.most(&saw("chest")).few(&visited("chest"));
    after.most(&saw("chest")).most(&visited("chest"));
    assert!(before.has_met(&steps[1], &saw("chest")));
    assert_eq!(before.watched(&steps[2], &visited("chest")), None);
    let [key, chest] = ["key", "chest"].map(|id| after.watched(&steps[4], &visited(id)).unwrap());
    assert!(0.0 < key && key < chest);

    // The barrels neither lure nor hinder: a few fit in memory, and all are harmless if the chest cannot be forgotten.
    let couple = |entity: &Entity| !entity.id.starts_with("barrel-") || entity.id == "barrel-2";
    Runs::of(&with(&level, |level| level.entities.retain(couple))).most(&visited("chest"));
    Runs::of(&with(&level, |level| entity(level, "chest").always_known = true)).most(&visited("chest"));
}

#[test]
fn motives_decide_between_the_shrine_and_the_ogre() {
    let [level, brawling] = before_and_after(MOTIVES);
    let (before, after, steps) = (Runs::of(&level), Runs::of(&brawling), steps(&level));
    before.most(&saw("ogre")).most(&visited("shrine")).few(&visited("ogre"));
    after.most(&saw("shrine")).most(&visited("ogre")).few(&visited("shrine"));
    assert!(before.watched(&steps[1], &visited("shrine")).is_some());
    assert!(after.watched(&steps[3], &visited("ogre")).is_some());

    // They follow the thing, not the side.
    let swapped = with(&brawling, |level| level.entities.iter_mut().for_each(|entity| entity.at[0] *= -1.0));
    Runs::of(&swapped).most(&visited("ogre")).few(&visited("shrine"));
}

#[test]
fn a_tower_above_the_roofs_leads_visitors_down_its_street() {
    let [level, built] = before_and_after(LANDMARK);
    let (before, after, steps) = (Runs::of(&level), Runs::of(&built), steps(&level));
    before.assert_share(&saw("wrong-turn"), 0.3, 0.7);
    after.assert_share(&saw("wrong-turn"), 0.0, 0.1);
    assert!(after.times_over(&before).iter().all(|&ratio| ratio < 0.7));
    assert!(
        !before.has_met(&steps[1], &saw("landmark"))
            && before.watched(&steps[1], &saw("wrong-turn")).is_some()
    );
    assert!(after.has_met(&steps[3], &saw("landmark")) && !after.has_met(&steps[3], &saw("gate")));

    // A tall block that interests nobody leads nobody, and a tower down the other street leads them there.
    Runs::of(&with(&built, |level| entity(level, "landmark").kind = "none".into())).assert_share(
        &saw("wrong-turn"),
        0.3,
        0.7,
    );
    let moved = with(&built, |level| {
        block(level, "tower").at[0] *= -1.0;
        entity(level, "landmark").at[0] *= -1.0;
    });
    Runs::of(&moved).most(&saw("wrong-turn"));
}

#[test]
fn every_lesson_is_whole_and_can_be_finished() {
    for text in [SIGHT, MENTAL_MAP, FORGETTING, MOTIVES, LANDMARK] {
        assert_eq!(parse(text).unwrap().warnings, []);
        let [before, after] = before_and_after(text);
        assert_eq!(before.to_text(), text);
        assert!(steps(&before).iter().any(|step| !step.answer.is_empty()));
        for level in [&before, &after] {
            let scene = Scene::new(level).unwrap();
            assert!(
                scene.facts().warnings.is_empty()
                    && scene.facts().entities.iter().all(|entity| entity.reachable)
            );
            let runs = Runs::of(level);
            runs.assert_share(&LessonFigure::Finished, 0.9, 1.0);
            for figure in steps(level).iter().flat_map(|step| &step.observe) {
                runs.assert_share(figure, 0.0, 1.0);
            }
        }
        let mut editor = Editor::new(before.clone(), 1).unwrap();
        for (step, LessonStep { select, .. }) in steps(&before).iter().enumerate() {
            editor
                .apply(Command::Lesson { command: LessonCommand::Stage { step, covered: [0.0; 2] } })
                .unwrap();
            assert_eq!(editor.selection().len(), select.len());
        }
    }
}
