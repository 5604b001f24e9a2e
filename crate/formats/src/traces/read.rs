//! A playtest's table as walks.

use std::collections::BTreeMap;

use footfall_analysis::{MOST_SAMPLES, MOST_WALKS, PersonWalk};
use footfall_level::{Player, Point, Problem, View, limits, to_millimetres};
use footfall_sim::Outcome;
use glam::DVec3;

use super::columns::{Columns, Place, cells, seconds};
use crate::table::Table;

/// The rows of one name.
struct Gathered {
    name: String,
    samples: Vec<(f64, Point)>,
    outcome: Option<Outcome>,
}

/// `stem` names the walk if no column does. Without times, walks go at the player's speed.
pub(crate) fn read(
    table: &Table,
    stem: &str,
    player: &Player,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<PersonWalk>, Problem> {
    let columns = Columns::new(table);
    let is_side = player.view == View::Side;
    let (time, lacks_height) = match columns.place {
        Place::Axes([_, y, z]) => (columns.time, y.is_none() || (z.is_none() && !is_side)),
        Place::Path(_) => (None, true),
    };
    let (mut gathered, mut places, mut count) = (Vec::<Gathered>::new(), BTreeMap::new(), 0);
    let mut first_bare = None;
    for row in table.records() {
        let row = row?;
        let too_many = |things, limit| Problem::on_line(row.line, limits::too_many(things, limit));
        let points = match columns.place {
            Place::Axes(axes) if axes.iter().flatten().all(|&(column, _)| row.cell(column).is_empty()) => {
                first_bare = first_bare.or(Some(row.line));
                continue;
            }
            Place::Axes(axes) => {
                let metres = |axis: Option<(usize, f64)>| {
                    axis.map_or(Ok(0.0), |(column, unit)| {
                        Ok::<_, Problem>(table.number(&row, column)? * unit)
                    })
                };
                let [x, y, z] = [metres(axes[0])?, metres(axes[1])?, metres(axes[2])?].map(to_millimetres);
                // A flat game calls the ground's axes x and y.
                vec![if axes[2].is_none() && !is_side { [x, 0.0, y] } else { [x, y, z] }]
            }
            Place::Path(column) => cells(&row, column).take(MOST_SAMPLES + 1).collect::<Result<_, _>>()?,
        };
        let seconds = time.map_or(Ok(0.0), |time| seconds(table, &row, time))?;
        let name = Some(columns.name(table, &row))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| stem.to_owned());
        let place = match columns.place {
            Place::Axes(_) => *places.entry(name.to_lowercase()).or_insert(gathered.len()),
            Place::Path(_) => gathered.len(),
        };
        count += points.len();
        if count > MOST_SAMPLES {
            return Err(too_many("positions", MOST_SAMPLES));
        } else if place == MOST_WALKS {
            return Err(too_many("walks", MOST_WALKS));
        } else if place == gathered.len() {
            gathered.push(Gathered { name, samples: Vec::new(), outcome: None });
        }
        let own = &mut gathered[place];
        own.samples.extend(points.into_iter().map(|point| (seconds, point)));
        own.outcome = columns.outcome(table, &row).or(own.outcome);
    }
    if count == 0 {
        return Err(Problem::on_line(table.header.line, "there are no positions below this header"));
    }
    warnings.extend(
        first_bare.map(|line| Problem::on_line(line, "rows without a position, such as this, are left out")),
    );
    let mut depths = gathered.iter().flat_map(|walk| &walk.samples).map(|(_, at)| at[2]);
    let first_depth = depths.next();
    if matches!(columns.place, Place::Axes([_, Some(_), None]))
        && !is_side
        && depths.all(|depth| Some(depth) == first_depth)
    {
        let cause =
            "with no column z, y is read as the ground's second axis, but it never changes; is z missing?";
        warnings.push(Problem::on_line(table.header.line, cause));
    }
    if time.is_none() {
        let cause = format!(
            "no column gives the time, so these walks go at the player's speed of {} m/s",
            player.speed
        );
        warnings.push(Problem::new("", cause));
    }

    let mut walks = Vec::new();
    for Gathered { name, mut samples, outcome } in gathered {
        if time.is_none() {
            pace(&mut samples, player.speed);
        }
        for (attempt, count) in attempts(&mut samples).zip(1..) {
            if walks.len() == MOST_WALKS {
                return Err(Problem::new("", limits::too_many("walks", MOST_WALKS)));
            }
            let name = if count == 1 { name.clone() } else { format!("{name} ({count})") };
            let (seconds, positions) = attempt.iter().copied().unzip();
            let mut walk =
                PersonWalk { name, seconds, positions, lacks_height, outcome, ..PersonWalk::default() };
            begin_at_zero(&mut walk);
            walks.push(walk);
        }
    }
    Ok(walks)
}

fn pace(samples: &mut [(f64, Point)], speed: f64) {
    for next in 1..samples.len() {
        let (seconds, from) = samples[next - 1];
        samples[next].0 = seconds + DVec3::from(from).distance(samples[next].1.into()) / speed;
    }
}

/// A clock that starts again means another attempt. Any other disorder is only that of the rows.
fn attempts(samples: &mut [(f64, Point)]) -> impl Iterator<Item = &[(f64, Point)]> {
    let goes_on = |a: &(f64, Point), b: &(f64, Point)| a.0 <= b.0;
    let earliest = samples.iter().map(|sample| sample.0).fold(f64::INFINITY, f64::min);
    let starts_afresh = |run: &[(f64, Point)]| {
        run.len() > 1 && run[0].0 - earliest <= (run[run.len() - 1].0 - run[0].0) / 10.0
    };
    if !samples.chunk_by(goes_on).all(starts_afresh) {
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    samples.chunk_by(goes_on)
}

/// Counts a walk's times from its first position, in whole milliseconds.
pub(crate) fn begin_at_zero(walk: &mut PersonWalk) {
    let first = walk.seconds.first().copied().unwrap_or(0.0);
    let visits = walk.visits.iter_mut().flatten().map(|visit| &mut visit.seconds);
    walk.seconds
        .iter_mut()
        .chain(visits)
        .for_each(|seconds| *seconds = (((*seconds - first) * 1000.0).round() / 1000.0).clamp(0.0, f64::MAX));
}
