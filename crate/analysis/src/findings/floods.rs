//! Keeps a list of findings short enough to read.

use super::{Finding, FindingKind};

/// More findings than this, of one kind and severity, become one.
const MOST_ALIKE: usize = 3;

/// Takes findings worst first. A merged one has the place, advice and player of its worst member.
pub fn merge_floods(findings: &[Finding]) -> Vec<Finding> {
    let alike = findings.chunk_by(|a, b| (a.severity, a.kind) == (b.severity, b.kind));
    alike
        .flat_map(|flood| if flood.len() > MOST_ALIKE { vec![merged(flood)] } else { flood.to_vec() })
        .collect()
}

fn merged(flood: &[Finding]) -> Finding {
    let worst = &flood[0];
    let what = match worst.kind {
        FindingKind::Unreachable => "things cannot be reached",
        FindingKind::KeyBehindDoor => "keys are behind their own doors",
        FindingKind::RequirementCircle => "circles of requirements",
        FindingKind::Trap => "ways have no way back",
        FindingKind::WrongOrder => "ways leave a key behind",
        FindingKind::HighStep => "steps are just too high",
        FindingKind::NarrowGap => "gaps are just too narrow",
        FindingKind::FloorGap => "gaps in the floor are just too wide",
        FindingKind::LowCeiling => "passages are just too low",
        FindingKind::SteepSlope => "slopes are just too steep",
        FindingKind::RarelySeen => "things are rarely seen",
        FindingKind::RarelyVisited => "things are seen but rarely visited",
        _ => "findings are alike",
    };
    Finding {
        title: format!("{} {what}", flood.len()),
        message: format!("{} There are {} more like it.", worst.message, flood.len() - 1),
        members: flood.to_vec(),
        ..worst.clone()
    }
}
