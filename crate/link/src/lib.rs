//! Links: a level with its results, or a person's walk, in a URL's fragment.
//!
//! A link must open in every later version, so the arithmetic and the contexts in `packing` are frozen. A change
//! to either is a new format. New keys in the level file need none.

mod envelope;
mod heat;
mod packing;
mod received;
mod results;
mod shared;
mod view;
mod walk;

pub use envelope::{Envelope, Kind, LONGEST, MESSAGE, check_base, find, find_one, is_link_file};
pub use heat::{CoarseHeat, Patch};
pub use received::{Received, SentLevel};
pub use results::Results;
pub use shared::{Link, Opened, Purpose, Share};
pub use view::{Pose, View};
pub use walk::{SentWalk, fingerprint};
