//! Walks that people sent back, as links or as files that hold links.

use footfall_analysis::{PersonVisit, PersonWalk};
use footfall_level::{Level, Problem};
use footfall_link::{Received, SentWalk, find, fingerprint};

use crate::text::quoted;

/// Whether some text holds a link, whole or damaged, that is not a level's.
pub(crate) fn are_in(text: &[u8]) -> bool {
    find(text).any(|link| link.map_or(true, |link| link.kind == footfall_link::Kind::Walk))
}

/// A link that is damaged or of another level is left out with a warning, unless none is left.
pub(crate) fn read(
    level: &Level,
    text: &[u8],
    warnings: &mut Vec<Problem>,
) -> Result<Vec<PersonWalk>, Problem> {
    let Received { walks: sent, mut problems, .. } = Received::new(text);
    let (version, mut walks) = (fingerprint(level), Vec::new());
    for walk in sent {
        let name = if walk.walker.is_empty() { "Someone" } else { &walk.walker }.to_owned();
        let remark = |cause: &str| Problem::new(format!("the walk of {}", quoted(&name)), cause);
        if walk.level == version {
            walks.push(PersonWalk { visits: Some(visits(&walk, level)), ..path(name, &walk) });
        } else if walk.title == level.name {
            // That version numbers its entities differently, so the visits are worked out from the path.
            warnings.push(remark("it was made on another version of the level, and may pass through walls"));
            walks.push(path(format!("{name} (other version)"), &walk));
        } else {
            problems.push(remark(&format!("it was made on another level, {}", quoted(&walk.title))));
        }
    }
    if walks.is_empty() {
        let no_walk = || Problem::new("", "this link holds a level, not a person's walk");
        return Err(problems.into_iter().next().unwrap_or_else(no_walk));
    }
    warnings.extend(problems);
    Ok(walks)
}

fn path(name: String, walk: &SentWalk) -> PersonWalk {
    let (seconds, positions) = walk.points.iter().copied().unzip();
    PersonWalk { name, seconds, positions, outcome: Some(walk.outcome), ..PersonWalk::default() }
}

fn visits(walk: &SentWalk, level: &Level) -> Vec<PersonVisit> {
    let visit = |&(seconds, place): &(f64, u32)| {
        Some(PersonVisit { entity: level.entities.get(place as usize)?.id.clone(), seconds })
    };
    walk.visits.iter().filter_map(visit).collect()
}
