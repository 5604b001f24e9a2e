//! What is wrong with a level, in plain words.
//!
//! A [`Survey`] holds what the baked level shows by itself. [`Evidence`] sums what its players did. Together they
//! give the [`Finding`]s, and need the baked level no more.

mod attention;
mod evidence;
mod finding;
mod finishing;
mod floods;
mod floors;
mod goals;
mod locks;
mod near_miss;
mod probe;
mod spikes;
mod subject;
mod traffic;
mod traps;
mod words;

use footfall_level::{Level, Sort};
use footfall_sim::{Hindrance, Scene};
use serde::{Deserialize, Serialize};

pub use evidence::Evidence;
pub use finding::{Finding, FindingKind, Severity, Witness};
pub use floods::merge_floods;
pub use words::percent;

use floors::Floors;
use subject::{Purpose, Subject};

/// What is true of a level whoever walks it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    facts: Vec<Finding>,
    traps: Vec<traps::Trap>,
    subjects: Vec<Subject>,
    ground: traffic::Ground,
}

/// What every part of a survey looks at.
struct Site<'a> {
    scene: &'a Scene,
    floors: Floors,
    subjects: &'a [Subject],
    /// For each entity, the floors that it can be visited from.
    stands: Vec<Vec<usize>>,
    /// The floor that players begin on.
    home: usize,
    /// For each entity. It is empty in a level without keys.
    hindrances: Vec<Hindrance>,
}

impl Site<'_> {
    fn has_way_out(&self) -> bool {
        self.subjects.iter().any(|subject| subject.purpose == Purpose::Exit && subject.reachable)
    }
}

impl Survey {
    /// `scene` must have been made from `level`.
    pub fn new(level: &Level, scene: &Scene) -> Self {
        let mut facts = Vec::from_iter(goals::start(level, scene));
        facts.extend(goals::no_exit(level, scene));
        let Some(start) = scene.start_place() else { return Self { facts, ..Self::default() } };

        let (floors, subjects) = (Floors::new(scene), Subject::all(level, scene));
        let stands = (0..subjects.len()).map(|entity| floors.holding(scene.approaches(entity))).collect();
        let site = Site {
            scene,
            home: floors.of(start),
            floors,
            subjects: &subjects,
            stands,
            hindrances: scene.hindrances(),
        };
        let mut traps = traps::find(&site, start);
        facts.extend(locks::circles(&site));
        facts.extend(goals::unreachable(&site));
        facts.extend(near_miss::find(&site, &traps));
        let ground = traffic::Ground::new(&site, &traps);
        if facts
            .iter()
            .chain(traps.iter().map(|trap| &trap.finding))
            .all(|own| own.severity != Severity::Error)
        {
            facts.extend(locks::no_order(&site));
        }
        // A goal that is a key too is told of once.
        let missteps = locks::missteps(&site);
        traps.retain(|trap| {
            trap.finding.severity == Severity::Error
                || missteps.iter().all(|own| own.finding.entity != trap.finding.entity)
        });
        traps.extend(missteps);
        Self { facts, traps, subjects, ground }
    }

    /// Worst first, with one for each entity. [`merge_floods`] shortens the list for people.
    pub fn findings(&self, evidence: &Evidence) -> Vec<Finding> {
        let mut findings = self.facts.clone();
        findings.extend(traps::with_victims(&self.traps, evidence));
        if !findings.iter().any(|finding| finding.severity == Severity::Error) {
            findings.extend(finishing::few_finish(&self.subjects, evidence));
        }
        findings.extend(spikes::find(&self.subjects, evidence));
        findings.extend(attention::find(&self.subjects, evidence));
        findings.extend(traffic::turning_back(evidence));
        findings.extend(self.ground.unused(evidence));
        // Each kind comes in its own order, worst first, which a stable sort keeps.
        findings.order_by_key(|finding| (finding.severity, finding.kind));
        findings
    }
}
