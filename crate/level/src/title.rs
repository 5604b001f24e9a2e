//! What people read in place of a name from the file.

/// `optional_goal` as `Optional goal`. Some types have a plainer name.
pub fn title(name: &str) -> String {
    match name {
        "poi" => "Point of interest".to_owned(),
        "npc" => "Character".to_owned(),
        "final_goal" => "Exit".to_owned(),
        "mandatory_goal" => "Key item".to_owned(),
        "self_preservation" => "Health or cover".to_owned(),
        "environment_hazard" => "Hazard".to_owned(),
        _ => {
            let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        }
    }
}
