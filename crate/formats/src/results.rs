//! A run's results, as pictures, tables and reports take them.

use std::io::{self, Write};

use footfall_analysis::crowd::HeatLayer;
use footfall_analysis::findings::Finding;
use footfall_analysis::stats::Share;
use footfall_analysis::{People, PeopleFigures, Summary, metres_walked, path_corners};
use footfall_level::{Level, Motive, Point};
use footfall_sim::{Batch, FightCounts, Kit, Scene, Walk};
use glam::DVec3;

use crate::table::write::{Number, Text};

/// Metres that a drawn path may stray from the walk.
pub(crate) const STRAY: f64 = 0.05;

/// A baked level, and whatever is to be shown on it.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub level: &'a Level,
    pub scene: &'a Scene,
    pub heat: Option<&'a HeatLayer>,
    /// Of simulated players, from [`path_of`].
    pub paths: &'a [Vec<DVec3>],
    pub people: Option<&'a People>,
    /// They are numbered in this order.
    pub findings: &'a [Finding],
    /// Says which players these are, where they are not all.
    pub caption: &'a str,
}

impl<'a> Showing<'a> {
    pub fn bare(level: &'a Level, scene: &'a Scene) -> Self {
        Self { level, scene, heat: None, paths: &[], people: None, findings: &[], caption: "" }
    }
}

/// The corners of a walk, from tick `first` on.
pub fn path_of(walk: &Walk, first: u32) -> Vec<DVec3> {
    let points = walk
        .positions
        .iter()
        .skip(first as usize)
        .map(|at| at.map(|millimetres| f64::from(millimetres) / 1000.0));
    path_corners(&points.collect::<Vec<Point>>(), STRAY)
}

/// A share and its 95% interval, as three cells.
fn share_cells(share: Option<Share>) -> String {
    let cells =
        [Share::value, |share: Share| share.low, |share: Share| share.high].map(|part| share.map(part));
    cells.map(|cell| cell.map_or(String::new(), |share| ((share * 1e6).round() / 1e6).to_string())).join(",")
}

/// A row for each entity. With `people`, a last column counts the recorded walks that visited it.
pub fn write_entities(
    summary: &Summary,
    people: Option<&PeopleFigures>,
    mut out: impl Write,
) -> io::Result<()> {
    let people = people.filter(|figures| figures.shown > 0);
    writeln!(
        out,
        "id,name,type,reachable,players,seen,seen_share,seen_low,seen_high,visited,visited_share,visited_low,visited_high,\
         mean_sight_seconds{}",
        if people.is_some() { ",people,people_visited" } else { "" }
    )?;
    for (place, entity) in summary.entities.iter().enumerate() {
        let [id, name, kind] = [&entity.id, &entity.name, &entity.kind].map(|text| Text(text));
        let [seen, visited] = [entity.seen, entity.visited].map(|count| {
            format!(
                "{count},{}",
                share_cells((summary.agents > 0).then(|| Share::new(count, summary.agents)))
            )
        });
        let sight = Number(entity.mean_sight_seconds);
        write!(out, "{id},{name},{kind},{},{},{seen},{visited},{sight}", entity.reachable, summary.agents)?;
        if let Some(people) = &people {
            write!(
                out,
                ",{},{}",
                people.shown,
                people.entities.get(place).map_or(0, |entity| entity.visited)
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub fn write_findings(findings: &[Finding], mut out: impl Write) -> io::Result<()> {
    writeln!(out, "severity,type,entity,x,y,z,share,share_low,share_high,title,message,advice")?;
    for finding in findings {
        let kind = serde_json::to_value(finding.kind)?;
        let (kind, entity) =
            (kind.as_str().unwrap_or_default(), Text(finding.entity.as_deref().unwrap_or_default()));
        let ([x, y, z], share) = (finding.at, share_cells(finding.share));
        let [title, message, advice] =
            [&finding.title, &finding.message, &finding.advice].map(|text| Text(text));
        writeln!(
            out,
            "{},{kind},{entity},{x},{y},{z},{share},{title},{message},{advice}",
            finding.severity.name()
        )?;
    }
    Ok(())
}

/// Its columns of experience and motives make the table a PathOS batch too.
pub fn players_header(has_combat: bool) -> String {
    let combat = ",health,ammo,gems,power_ups,damage,hits_taken,shots,hits,kills,interactions,combat_seconds,\
        died_x,died_y,died_z";
    format!(
        "agent,profile,outcome,seconds,metres,seen,visited,experience,\
         curiosity,achievement,completion,aggression,adrenaline,caution,efficiency{}\n",
        if has_combat { combat } else { "" }
    )
}

/// What a player had at its end, its counts, and where it died.
fn combat_cells(walk: &Walk) -> String {
    let (Kit { health, ammo, gems, powers }, counts) = (walk.fight.end, walk.counts());
    let FightCounts { damage, hits_taken, shots, hits, kills, interactions, .. } = counts;
    let [x, y, z] = [0, 1, 2].map(|axis| Number(walk.died_at().map(|at| f64::from(at[axis]) / 1000.0)));
    let (powers, seconds) = (powers.iter().sum::<u32>(), counts.combat_seconds());
    format!(
        ",{health},{ammo},{gems},{powers},{damage},{hits_taken},{shots},{hits},{kills},{interactions},{seconds},{x},{y},{z}"
    )
}

/// Appends one player's row.
pub fn write_player(walk: &Walk, batch: &Batch, out: &mut Vec<u8>) {
    let Walk { agent, persona, outcome, seen, visited, .. } = walk;
    let profile = Text(&batch.population[persona.segment].name);
    let (seconds, metres) = (walk.seconds(), Number(Some(metres_walked(&walk.positions))));
    let motives = Motive::ALL.map(|motive| persona.motive(motive).to_string()).join(",");
    let (outcome, seen, visited, experience) =
        (outcome.name(), seen.len(), visited.len(), persona.experience);
    let combat = if walk.fight.has_combat { combat_cells(walk) } else { String::new() };
    // Writing to memory cannot fail.
    writeln!(
        out,
        "{agent},{profile},{outcome},{seconds},{metres},{seen},{visited},{experience},{motives}{combat}"
    )
    .ok();
}
