//! The paper's Sankey diagram: a node for each change of affect, and flows that share moves.

use footfall_analysis::chart::{Anchor, Chart, Ink, shortened, text_width};

use super::atlas::LONGEST_NAME;
use super::{CurveAtlas, MoodStart, ResponseCurve};

/// Pixels: of a flow that one curve takes, between curves that have parted, and of a flow's bend.
const THICKNESS: f64 = 18.0;
const LANE: f64 = 46.0;
const BEND: f64 = 44.0;
const NODE_WIDTH: f64 = 10.0;
/// A curve that flickers shows only its first changes and its last.
const MOST_LEGS: usize = 8;

/// From one change of affect to the next.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Leg<'a> {
    /// Each with the step at which it begins.
    moves: Vec<(u64, String)>,
    step: u64,
    affect: &'a str,
}

impl Leg<'_> {
    fn label(&self) -> String {
        let first = self.moves.first().map_or("", |(_, name)| name);
        let more = if self.moves.len() > 1 { format!(" +{}", self.moves.len() - 1) } else { String::new() };
        shortened(first, 2 * LONGEST_NAME) + &more
    }
}

fn legs(curve: &ResponseCurve) -> Vec<Leg<'_>> {
    let mut changes: Vec<_> = curve.changes().collect();
    if changes.len() > MOST_LEGS {
        changes.drain(MOST_LEGS - 1..changes.len() - 1);
    }
    let mut since = 0;
    let leg = |(step, affect)| {
        let during =
            curve.timed_moves().filter(|(begins, held)| *begins < step && begins + held.updates > since);
        let moves = during.map(|(begins, held)| (begins.max(since), held.name())).collect();
        since = step;
        Leg { moves, step, affect }
    };
    changes.into_iter().map(leg).collect()
}

struct Junction<'a> {
    leg: Leg<'a>,
    parent: usize,
    /// The lanes of the curves that pass through it lie together.
    first_lane: usize,
    curves: usize,
    is_goal: bool,
    x: f64,
}

impl Junction<'_> {
    fn height(&self) -> f64 {
        THICKNESS * self.curves as f64
    }

    fn top(&self) -> f64 {
        20.0 + LANE * self.first_lane as f64 + (LANE - THICKNESS) * (self.curves.max(1) - 1) as f64 / 2.0
    }
}

/// Joins the curves for as long as they are the same. The start is first, and a parent is before its children.
fn junctions<'a>(start: &'a str, curves: &'a [ResponseCurve]) -> Vec<Junction<'a>> {
    let mut paths: Vec<_> = curves.iter().map(legs).filter(|legs| !legs.is_empty()).collect();
    paths.sort();
    let junction =
        |leg, parent, first_lane| Junction { leg, parent, first_lane, curves: 0, is_goal: false, x: 0.0 };
    let mut all = vec![junction(Leg { moves: Vec::new(), step: 0, affect: start }, 0, 0)];
    for (lane, path) in paths.into_iter().enumerate() {
        let mut at = 0;
        all[at].curves += 1;
        for leg in path {
            at = all.iter().position(|own| own.parent == at && own.leg == leg).unwrap_or_else(|| {
                all.push(junction(leg, at, lane));
                all.len() - 1
            });
            all[at].curves += 1;
        }
        all[at].is_goal = true;
    }
    all
}

/// Each moment has a column, far enough from the earlier ones for the names of its moves.
fn space_out(all: &mut [Junction<'_>]) {
    let mut order: Vec<usize> = (1..all.len()).collect();
    order.sort_by_key(|&index| all[index].leg.step);
    let columns: Vec<&[usize]> = order.chunk_by(|&a, &b| all[a].leg.step == all[b].leg.step).collect();
    // The start's name stands before it.
    let mut x = 1.2 * text_width(&shortened(all[0].leg.affect, LONGEST_NAME)) + 30.0;
    all[0].x = x;
    for column in columns {
        let needed = |&index: &usize| {
            all[all[index].parent].x + NODE_WIDTH + BEND + text_width(&all[index].leg.label())
        };
        x = column.iter().map(needed).fold(x + 2.0 * NODE_WIDTH, f64::max);
        column.iter().for_each(|&index| all[index].x = x);
    }
}

impl CurveAtlas {
    /// `curves` are those of `start`.
    pub fn sankey(&self, start: &MoodStart, curves: &[ResponseCurve]) -> Chart {
        let mut all = junctions(self.affects.get(start.mood.prevailing).map_or("", String::as_str), curves);
        space_out(&mut all);
        let mut chart = Chart::default();
        for own in &all[1..] {
            let parent = &all[own.parent];
            let (left, half) = (parent.x + NODE_WIDTH, own.height() / 2.0);
            let from = parent.top() + THICKNESS * (own.first_lane - parent.first_lane) as f64 + half;
            let (to, middle) = (own.top() + half, left + BEND / 2.0);
            let path = format!(
                "M{left:.1} {from}C{middle:.1} {from} {middle:.1} {to} {:.1} {to}H{:.1}",
                left + BEND,
                own.x
            );
            let moves: Vec<_> = own.leg.moves.iter().take(20).map(|(_, name)| name.as_str()).collect();
            chart.ribbon(&path, self.color(own.leg.affect), own.height(), &moves.join("; then "));
            chart.text([own.x - 6.0, to], Anchor::End, Ink::Text, &own.leg.label());
        }
        for (index, own) in all.iter().enumerate() {
            let (Leg { affect, step, .. }, name) = (&own.leg, shortened(own.leg.affect, LONGEST_NAME));
            let tip = format!("{affect} after {step} updates");
            chart.bar(
                [own.x, own.top()],
                [NODE_WIDTH, own.height().max(THICKNESS)],
                self.color(affect),
                &tip,
            );
            let ink = if own.is_goal || index == 0 { Ink::Strong } else { Ink::Quiet };
            let (at, anchor) = match own {
                _ if index == 0 => {
                    ([own.x - 6.0, own.top() + own.height().max(THICKNESS) / 2.0], Anchor::End)
                }
                Junction { is_goal: true, curves: 1, .. } => {
                    ([own.x + NODE_WIDTH + 6.0, own.top() + THICKNESS / 2.0], Anchor::Start)
                }
                _ => ([own.x + NODE_WIDTH, own.top() - 9.0], Anchor::End),
            };
            chart.text(at, anchor, ink, &format!("{name} {}", own.curves));
        }
        let missing: Vec<_> =
            curves.iter().filter(|curve| !curve.found).map(|curve| curve.goal.as_str()).collect();
        if !missing.is_empty() {
            let note = shortened(&format!("No path to {}", missing.join(", ")), 140);
            chart.text([0.0, chart.size[1] + 18.0], Anchor::Start, Ink::Danger, &note);
        }
        chart
    }
}
