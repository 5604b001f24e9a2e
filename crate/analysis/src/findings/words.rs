//! Numbers and lists, as findings say them.

use crate::stats::Share;

/// Names that a list gives before it only counts.
const MOST_NAMED: usize = 3;

/// Never rounds a few to none, or nearly all to all.
pub fn percent(share: f64) -> String {
    let rounded = (100.0 * share).round();
    match rounded as u32 {
        0 if share > 0.0 => "under 1%".to_owned(),
        100 if share < 1.0 => "over 99%".to_owned(),
        _ => format!("{rounded}%"),
    }
}

/// As in `12% (10–14%)`. The interval is rounded outward.
pub fn estimate(share: Share) -> String {
    format!("{} ({}–{}%)", percent(share.value()), (100.0 * share.low).floor(), (100.0 * share.high).ceil())
}

/// To the centimetre.
pub fn metres(length: f32) -> String {
    format!("{} m", (f64::from(length) * 100.0).round() / 100.0)
}

pub fn square_metres(area: f32) -> String {
    format!("{} m²", footfall_level::limits::grouped(area.round().max(1.0) as u64))
}

/// As in `a, b, c and 4 more`.
pub fn list(names: &[&str]) -> String {
    match names {
        [] => String::new(),
        [only] => (*only).to_owned(),
        [most @ .., last] if names.len() <= MOST_NAMED + 1 => format!("{} and {last}", most.join(", ")),
        _ => format!("{} and {} more", names[..MOST_NAMED].join(", "), names.len() - MOST_NAMED),
    }
}
