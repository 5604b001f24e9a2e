//! Whatever was pasted or dropped: a level, the walks of a whole class, or neither.

use footfall_level::{Problem, limits};
use schemars::JsonSchema;
use serde::Serialize;

use crate::envelope::not_a_link;
use crate::{Envelope, Kind, Opened, Purpose, SentWalk, View, find};

/// More links than this in one text are not read.
const MOST_LINKS: usize = 500;

/// What the links in some text hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Received {
    /// The first, if there are several.
    pub level: Option<SentLevel>,
    pub walks: Vec<SentWalk>,
    /// One for each link that cannot be read.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct SentLevel {
    /// The level file.
    pub text: String,
    pub warnings: Vec<Problem>,
    pub purpose: Purpose,
    pub view: View,
    /// The link without its address, and without whatever happened to it on its way.
    pub fragment: String,
    /// The fragment that opens the same in the editor.
    pub editable: String,
}

impl Received {
    pub fn new(text: &[u8]) -> Self {
        let mut received = Self::default();
        let mut links: Vec<_> = find(text).take(MOST_LINKS + 1).collect();
        if links.is_empty() {
            received.problems.push(not_a_link());
        } else if links.drain(links.len().min(MOST_LINKS)..).count() > 0 {
            received.problems.push(Problem::new("", limits::too_many("links at once", MOST_LINKS)));
        }
        let is_alone = links.len() == 1;
        for (number, link) in (1..).zip(links) {
            if let Err(problem) = link.and_then(|link| received.add(link)) {
                received.problems.push(if is_alone {
                    problem
                } else {
                    problem.within(&format!("link {number}"))
                });
            }
        }
        received
    }

    fn add(&mut self, link: Envelope) -> Result<(), Problem> {
        if link.kind == Kind::Walk {
            self.walks.push(link.open_walk()?);
        } else if self.level.is_none() {
            let Opened { level, warnings, purpose, view, .. } = link.open()?;
            let fragment = link.url("").unwrap_or_default();
            let editable = Envelope { kind: Kind::Level, ..link }.url("").unwrap_or_default();
            self.level =
                Some(SentLevel { text: level.to_text(), warnings, purpose, view, fragment, editable });
        }
        Ok(())
    }
}
