//! Lists of players.

use footfall_level::{Character, Roster};

use crate::support::Study;

#[test]
fn player_n_walks_as_a_profile_fixed_to_row_n_would() {
    let rows = [Character::new([1.0; 7], 1.0), Character::new([0.2; 7], 0.43), Character::default()];
    let mut level = Study::house().level;
    level.rosters.insert("class".to_owned(), Roster(rows.into()));
    (level.run.profile, level.run.agents) = (Some("class".to_owned()), Some(7));
    let listed = Study::new(footfall_level::parse(&level.to_text()).unwrap().level).walks();

    level.run.profile = Some("fixed".to_owned());
    for (at, row) in rows.into_iter().enumerate() {
        level.profiles.insert("fixed".to_owned(), row.profile());
        let fixed = Study::new(level.clone()).walks();
        (0..7).for_each(|agent| assert_eq!(listed[agent] == fixed[agent], agent % 3 == at));
    }
}

#[test]
fn a_bad_list_is_refused_by_its_place() {
    let read = |rosters: &str| footfall_level::parse(&format!(r#"{{"footfall": 1, "rosters": {rosters}}}"#));
    let long = format!(r#"{{"a": [{}{{}}]}}"#, "{},".repeat(10_000));
    for (rosters, expected) in [
        (r#"{"a": [{}, {"caution": 2}]}"#, "rosters.a[1].caution: must be from 0 to 1"),
        (r#"{"a": []}"#, "rosters.a: needs at least one player"),
        (r#"{"novice": [{}]}"#, "already has this name"),
        (&long, "the limit is 10,000"),
    ] {
        let message = read(rosters).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert!(read(r#"{"a": [{"curiosty": 1}]}"#).unwrap().warnings[0].cause.contains("\"curiosity\""));
}
