//! Gathers the solutions of many searches.

use std::collections::BTreeMap;
use std::sync::Arc;

use footfall_analysis::HeatScale;
use footfall_analysis::exhibit::{Actor, Caption, Exhibit, Rgba, Shading, Stroke};
use footfall_level::to_millimetres;
use footfall_platform::seconds_at;
use glam::DVec3;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Charted, Course, Finish, Move, Platform, Platformer};
use crate::{SearchMethod, Verdict};

/// Metres: the side of a tile of heat.
const HEAT_TILE: f64 = 0.25;
/// The page's legend has the same two.
const WAY: Rgba = [20, 92, 230, 255];
const UNREACHED: Rgba = [0, 170, 160, 255];
const MOST_CAPTIONS: usize = 12;

/// One solution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "JumpWay")]
pub struct Way {
    /// Of the search that found it, from 0.
    pub number: u32,
    pub seconds: f64,
    pub jumps: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct JumpReport {
    pub verdict: Verdict,
    /// How many searches were asked for, and how many of them succeeded.
    pub paths: u32,
    pub found: u32,
    pub best_seconds: Option<f64>,
    pub median_seconds: Option<f64>,
    pub best_jumps: Option<u32>,
    pub finish: Finish,
    /// The survey found a way, whether or not the searches did.
    pub is_solvable: bool,
    /// Seconds and metres between two decisions.
    pub resolution_seconds: f64,
    pub resolution_metres: f64,
    /// Metres: the widest level gap and the highest ledge, with one jump and with every jump.
    pub gap: [f64; 2],
    pub ledge: [f64; 2],
    pub platforms: u32,
    pub unreachable: Vec<Platform>,
    /// False if the survey ran out of budget, so that some of those may yet be reachable.
    pub is_survey_complete: bool,
}

pub struct Ways {
    game: Platformer,
    charted: Charted,
    paths: u32,
    failure: Verdict,
    found: BTreeMap<u32, (Way, Vec<Move>)>,
    /// Frames that feet spent in each tile, by column and row.
    frames: BTreeMap<[i32; 2], u64>,
}

impl Ways {
    /// For so many searches.
    pub fn new(course: Arc<Course>, charted: Charted, paths: u32) -> Self {
        let game = Platformer::new(course, charted.resolution, SearchMethod::Astar);
        Self {
            game,
            charted,
            paths,
            failure: Verdict::NoneFound,
            found: BTreeMap::new(),
            frames: BTreeMap::new(),
        }
    }

    /// Takes the end of a search, in any order, and gives the track of its solution.
    pub fn add(&mut self, number: u32, ended: Result<Vec<Move>, Verdict>) -> Option<Actor> {
        let moves = ended.inspect_err(|&verdict| self.failure = self.failure.max(verdict)).ok()?;
        let (way, actor) = self.game.replay(number, &moves)?;
        // A floor on the line between two rows belongs to the upper.
        let tile = |&(_, [x, y, _]): &(f64, [f64; 3])| {
            [x, y + 0.01].map(|metres| (metres / HEAT_TILE).floor() as i32)
        };
        for stay in actor.track.chunk_by(|a, b| tile(a) == tile(b)) {
            *self.frames.entry(tile(&stay[0])).or_default() += stay.len() as u64;
        }
        self.found.insert(number, (way, moves));
        Some(actor)
    }

    /// From the fastest to the slowest.
    pub fn ranked(&self) -> Vec<Way> {
        let mut ways: Vec<Way> = self.found.values().map(|(way, _)| *way).collect();
        ways.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        ways
    }

    pub fn report(&self) -> JumpReport {
        let (ways, charted, gait) = (self.ranked(), &self.charted, self.game.course.stage.gait);
        let verdict = match charted.verdict {
            _ if !ways.is_empty() => Verdict::Solved,
            Verdict::Solved => Verdict::NoneFound,
            surveyed => surveyed.max(self.failure),
        };
        let (seconds, jumps) = (seconds_at(charted.resolution.flight), [1, gait.air_jumps.saturating_add(1)]);
        JumpReport {
            verdict,
            paths: self.paths,
            found: ways.len() as u32,
            best_seconds: ways.first().map(|way| way.seconds),
            median_seconds: ways.get(ways.len() / 2).map(|way| way.seconds),
            best_jumps: ways.first().map(|way| way.jumps),
            finish: self.game.course.finish(),
            is_solvable: charted.verdict == Verdict::Solved || !ways.is_empty(),
            resolution_seconds: seconds,
            resolution_metres: to_millimetres(seconds * gait.speed),
            gap: jumps.map(|jumps| to_millimetres(gait.reach(jumps))),
            ledge: jumps.map(|jumps| to_millimetres(gait.step.max(f64::from(jumps) * gait.jump_height))),
            platforms: charted.platforms,
            unreachable: charted.unreached.clone(),
            is_survey_complete: charted.is_complete,
        }
    }

    /// Tiles in the plane of play, each standing on its height. Heat spreads from the feet over the body's width.
    fn shading(&self) -> Shading {
        let spread = (self.game.course.stage.gait.radius / HEAT_TILE).clamp(1.0, 4.0) as i32;
        let mut sums: BTreeMap<[i32; 2], u64> = BTreeMap::new();
        for (&[x, y], &frames) in &self.frames {
            for (across, up) in (-spread..=spread).flat_map(|across| (0..=spread).map(move |up| (across, up)))
            {
                *sums.entry([x + across, y + up]).or_default() += frames * (spread + 1 - across.abs()) as u64;
            }
        }
        let scale = HeatScale::new(sums.values().copied());
        let tile =
            |(&[x, y], &sum): (&[i32; 2], &u64)| (x, 0, (f64::from(y) * HEAT_TILE) as f32, scale.heat(sum));
        Shading { tile: HEAT_TILE, tiles: sums.iter().map(tile).collect(), is_crisp: false }
    }

    /// The heat and the unreached platforms, with the solutions of these searches. The first is drawn as a line.
    pub fn exhibit(&self, shown: &[u32]) -> Exhibit {
        let replay = |number: &u32| self.game.replay(*number, &self.found.get(number)?.1);
        let actors: Vec<Actor> = shown.iter().filter_map(replay).map(|(_, actor)| actor).collect();
        let stroke = |points, color, width| Stroke { points, color, width, is_on_top: true };
        let unreached = &self.charted.unreached;
        let parts = unreached.iter().flat_map(|platform| &platform.parts);
        let mut strokes: Vec<Stroke> = parts.map(|part| stroke(part.to_vec(), UNREACHED, 5.0)).collect();
        let way = actors.first().map(|actor| actor.track.iter().map(|&(_, feet)| feet).collect());
        strokes.extend(way.map(|points| stroke(points, WAY, 2.0)));
        let caption = |platform: &Platform| Caption {
            at: (DVec3::from(platform.from).midpoint(platform.to.into()) - DVec3::Y * 1.3).into(),
            text: if self.charted.is_complete { "Out of reach" } else { "Not reached" }.to_owned(),
        };
        let captions = unreached.iter().filter(|_| unreached.len() <= MOST_CAPTIONS).map(caption).collect();
        Exhibit { shading: Some(self.shading()), strokes, fills: Vec::new(), captions, actors }
    }
}
