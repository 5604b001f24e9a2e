//! Who plays, when that is not a profile of the level's: a table of players, or motives given as a flag.

use std::path::PathBuf;

use footfall_formats::pathos::batch;
use footfall_level::{Character, Level, Motive, Problem, Profile, Roster, limits, nearest};

use crate::files;

#[derive(Clone, Default, PartialEq, clap::Args)]
pub struct Casting {
    /// A table with a row of motives for each player; the rows repeat until there are enough
    #[arg(long, value_name = "F.csv", conflicts_with_all = ["profile", "motives"])]
    players: Option<PathBuf>,
    /// Fixed motives or ranges, as in curiosity=1,caution=0.2..0.6; the rest range from 0 to 1
    #[arg(long, value_name = "LIST", value_parser = motives, conflicts_with = "profile")]
    motives: Option<Profile>,
}

impl Casting {
    /// Adds these players to the level, and gives the name to run them by.
    pub fn apply(&self, level: &mut Level, warnings: &mut Vec<Problem>) -> Result<Option<String>, Problem> {
        if let Some(profile) = self.motives.clone() {
            let name = unused_name(level, "custom");
            level.profiles.insert(name.clone(), profile);
            return Ok(Some(name));
        }
        let Some(path) = &self.players else { return Ok(None) };
        let within = files::within(path);
        let file = batch::read(&files::read(path)?).map_err(&within)?;
        if file.players.len() > limits::ROSTER_ROWS {
            return Err(within(Problem::new("", limits::too_many("players in a list", limits::ROSTER_ROWS))));
        }
        warnings.extend(file.warnings.into_iter().map(within));
        // Not the file's name, so that shards agree wherever each one found its copy.
        let name = unused_name(level, "listed");
        let rows = file.players.iter().map(|player| Character::new(player.motives, player.experience));
        level.rosters.insert(name.clone(), Roster(rows.collect()));
        Ok(Some(name))
    }
}

fn unused_name(level: &Level, stem: &str) -> String {
    let mut name = stem.to_owned();
    while level.profile_names().contains(&name.as_str()) {
        name.push('+');
    }
    name
}

/// `NAME=VALUE` or `NAME=LOW..HIGH`, with commas between.
fn motives(text: &str) -> Result<Profile, String> {
    let names: Vec<&str> = Motive::ALL.map(Motive::name).into_iter().chain(["experience"]).collect();
    let mut ranges = [[0.0, 1.0]; 8];
    for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
        let (name, value) = part
            .split_once('=')
            .ok_or_else(|| format!("\"{part}\" needs a name and a value, as in curiosity=0.8"))?;
        let name = name.trim().to_lowercase();
        let at = names.iter().position(|known| *known == name).ok_or_else(|| {
            let guess =
                nearest(&name, names.iter().copied()).map(|name| format!(" did you mean \"{name}\"?"));
            format!(
                "no motive is called \"{name}\";{} there are: {}",
                guess.unwrap_or_default(),
                names.join(", ")
            )
        })?;
        let ends: [&str; 2] = value.split_once("..").unwrap_or((value, value)).into();
        ranges[at] = match ends.map(|end| end.trim().parse::<f64>()) {
            [Ok(low), Ok(high)] if 0.0 <= low && low <= high && high <= 1.0 => [low, high],
            _ => return Err(format!("{name} needs a number from 0 to 1, or a range such as 0.2..0.6")),
        };
    }
    Ok(Profile::from_ranges(ranges))
}
