//! The weights table: a row for each motive, and a column for each entity type.

use std::fmt::Write;

use footfall_level::{Level, Motive, Problem};

use crate::Exported;
use crate::table::{Table, key};
use crate::text::quoted;

/// Each type of PathOS, in the order of its columns, and its name here.
const TYPES: [(&str, &str); 10] = [
    ("ET_NONE", "none"),
    ("ET_GOAL_OPTIONAL", "optional_goal"),
    ("ET_GOAL_MANDATORY", "mandatory_goal"),
    ("ET_GOAL_COMPLETION", "final_goal"),
    ("ET_RESOURCE_ACHIEVEMENT", "collectible"),
    ("ET_RESOURCE_PRESERVATION", "self_preservation"),
    ("ET_HAZARD_ENEMY", "enemy"),
    ("ET_HAZARD_ENVIRONMENT", "environment_hazard"),
    ("ET_POI", "poi"),
    ("ET_POI_NPC", "npc"),
];
/// PathOS+ parts two types into grades. Each becomes a type of the level's own, such as `enemy_boss`.
const GRADES: [(&str, &[&str]); 2] =
    [("self_preservation", &["low", "med", "high"]), ("enemy", &["low", "med", "high", "boss"])];
/// Columns of one table.
const MOST_TYPES: usize = 200;

/// A column for each type, in the order of [`Motive::ALL`]. A motive that the file leaves out stays as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub Vec<(String, [Option<f64>; 7])>);

/// The columns of PathOS, or those of PathOS+, each with its type here.
fn columns(is_graded: bool) -> Vec<(String, String)> {
    let graded =
        |(theirs, ours): (&str, &str)| match GRADES.iter().find(|(name, _)| is_graded && *name == ours) {
            Some((_, grades)) => grades
                .iter()
                .map(|grade| (format!("{theirs}_{}", grade.to_uppercase()), format!("{ours}_{grade}")))
                .collect(),
            None => vec![(theirs.to_owned(), ours.to_owned())],
        };
    TYPES.into_iter().flat_map(graded).collect()
}

fn motive(cell: &str) -> Option<Motive> {
    Motive::ALL.into_iter().find(|motive| motive.name() == key(cell))
}

/// The table, if a row of types has a motive's row below it.
pub(crate) fn table(text: &str) -> Option<Table<'_>> {
    let names: Vec<String> = [columns(false), columns(true)]
        .concat()
        .iter()
        .flat_map(|(theirs, ours)| [key(theirs), key(ours)])
        .collect();
    let table = Table::find(text, |row| row.cells.iter().any(|cell| names.contains(&key(cell))))?;
    label_column(&table).map(|_| table)
}

/// Where the motives are named. One of them may be misspelt.
fn label_column(table: &Table) -> Option<usize> {
    table.records().take(7).flatten().find_map(|row| row.cells.iter().position(|cell| motive(cell).is_some()))
}

impl Weights {
    pub(crate) fn from_table(table: &Table, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        let header = &table.header;
        let labels = label_column(table).unwrap_or(0);
        let known = [columns(false), columns(true)].concat();
        let mut types = Vec::new();
        for column in
            (0..header.cells.len()).filter(|&column| column != labels && !header.cell(column).is_empty())
        {
            let typed = header.text(column);
            let name = known.iter().find(|(theirs, ours)| [key(theirs), key(ours)].contains(&key(typed)));
            let holds_numbers =
                || table.records().take(7).flatten().any(|row| table.is_number(row.cell(column)));
            if types.len() == MOST_TYPES {
                return Err(Problem::on_line(
                    header.line,
                    footfall_level::limits::too_many("types", MOST_TYPES),
                ));
            } else if name.is_some() || holds_numbers() {
                types.push((column, name.map_or(typed, |(_, ours)| ours).to_owned(), [None; 7]));
            }
        }

        for row in table.records() {
            let row = row?;
            let Some(motive) = motive(row.cell(labels)) else {
                let names = Motive::ALL.map(Motive::name).join(", ");
                let cause = format!("{} is not one of the motives: {names}", quoted(row.cell(labels)));
                return Err(row.problem(labels, "", cause));
            };
            for (column, _, weights) in &mut types {
                if weights[motive as usize]
                    .replace(table.number_within(&row, *column, [-1.0, 1.0])?)
                    .is_some()
                {
                    return Err(row.problem(labels, "", format!("{} has a row already", motive.name())));
                }
            }
        }
        let is_missing =
            |motive: &Motive| types.iter().all(|(.., weights)| weights[*motive as usize].is_none());
        let missing: Vec<&str> = Motive::ALL.into_iter().filter(is_missing).map(Motive::name).collect();
        if !missing.is_empty() {
            warnings.push(Problem::new(
                "",
                format!("no row for {}: those weights stay as they were", missing.join(", ")),
            ));
        }
        Ok(Self(types.into_iter().map(|(_, name, weights)| (name, weights)).collect()))
    }

    /// Gives the level these weights, and says what changed.
    pub fn apply(&self, level: &mut Level) -> Vec<String> {
        // Where a type comes only in grades, the middle one speaks for it.
        let middling =
            self.0.iter().filter_map(|(name, weights)| Some((name.strip_suffix("_med")?, weights)));
        let middling = middling.filter(|(name, _)| GRADES.iter().any(|(graded, _)| graded == name));
        let middling = middling.filter(|(name, _)| self.0.iter().all(|(own, _)| own != name));
        let (mut changes, mut added) = (Vec::new(), Vec::new());
        for (typed, weights) in self.0.iter().map(|(name, weights)| (&**name, weights)).chain(middling) {
            let own = level
                .type_names()
                .find(|name| name.to_lowercase() == typed.to_lowercase())
                .map(str::to_owned);
            let (is_new, name) = (own.is_none(), own.unwrap_or_else(|| typed.to_owned()));
            let mut changed = Vec::new();
            for ((motive, old), new) in Motive::ALL.into_iter().zip(level.weights(&name)).zip(weights) {
                if let Some(new) = new.filter(|new| *new != old) {
                    level.types.entry(name.clone()).or_default().weights.insert(motive, new);
                    changed.push(format!("{} from {old} to {new}", motive.name()));
                }
            }
            if is_new {
                level.types.entry(name.clone()).or_default();
                added.push(name);
            } else if !changed.is_empty() {
                changes.push(format!("{name}: {}", changed.join(", ")));
            }
        }
        changes.extend((!added.is_empty()).then(|| format!("new entity types: {}", added.join(", "))));
        changes
    }
}

/// The table that PathOS reads, or that of PathOS+ if the level has its grades. Neither has room for other types.
pub(crate) fn write(level: &Level) -> Exported {
    let columns = columns(columns(true).iter().all(|(_, ours)| level.has_type(ours)));
    let mut text: String = columns.iter().flat_map(|(theirs, _)| [",", theirs]).collect();
    for motive in Motive::ALL {
        write!(text, "\n{}", motive.name().to_uppercase()).ok();
        for (_, ours) in &columns {
            write!(text, ",{}", level.weights(ours)[motive as usize]).ok();
        }
    }
    let is_written = |name: &str| {
        columns.iter().any(|(_, ours)| ours == name) || TYPES.iter().any(|(_, ours)| *ours == name)
    };
    let left_out: Vec<&str> = level.type_names().filter(|name| !is_written(name)).collect();
    Exported::whole(text + "\n").without(
        !left_out.is_empty(),
        format!("types that PathOS has no column for: {}", left_out.join(", ")),
    )
}
