use footfall_analysis::{People, PersonWalk, path_corners};
use footfall_formats::companion::{Kind, read_walks, settled};
use footfall_formats::traces;
use footfall_level::{Level, Problem};
use footfall_sim::Outcome;

use crate::support::{corpus_bytes, house, level, retyped, simulate, survives_mutation};

const TRACES: &str =
    "agent,time,x,y,z\nAnn,10,1,0,2\nBo,0,1.5,0,1\nAnn,10.5,4,0,6\nBo,3,1.5,0,-2.125\nAnn,12,4,0,9\n";

fn yard() -> Level {
    level(
        r#"{"footfall": 1, "start": {"at": [1, 0, 2]}, "blocks": [{"at": [0, -1, 0], "size": [20, 1, 20]}],
        "entities": [{"id": "exit", "type": "final_goal", "at": [4, 0, 9]}, {"id": "far", "at": [-9, 0, -9]}]}"#,
    )
}

fn load(level: &Level, bytes: &[u8]) -> Result<(People, Vec<Problem>), Problem> {
    let (mut people, mut warnings) = (People::default(), Vec::new());
    people.add(read_walks(level, "test.csv", bytes, &mut warnings)?)?;
    Ok((settled(people, level, &mut warnings)?, warnings))
}

fn walks(text: &str) -> Vec<PersonWalk> {
    load(&yard(), text.as_bytes()).unwrap().0.into_walks()
}

#[test]
fn figures_and_heat_follow_from_the_rows() {
    let (people, warnings) = load(&yard(), TRACES.as_bytes()).unwrap();
    assert_eq!(warnings, []);
    let figures = people.figures(&yard());
    let rows: Vec<_> =
        figures.walks.iter().map(|walk| (&*walk.name, walk.seconds, walk.metres, walk.visits)).collect();
    assert_eq!(rows, [("Ann", 2.0, 8.0, 1), ("Bo", 3.0, 3.125, 0)]);
    assert_eq!(
        (figures.finished, figures.mean_finish_seconds, figures.mean_seconds),
        (1, Some(2.0), Some(2.5))
    );
    assert_eq!(people.walks()[0].position_at(1.25).to_array(), [4.0, 0.0, 7.5]);
    assert!((people.heat().tiles.iter().map(|tile| tile.value).sum::<f64>() - 2.5).abs() < 1e-9);
}

#[test]
fn traces_read_alike_however_they_were_saved_or_named() {
    let clean = load(&yard(), TRACES.as_bytes()).unwrap();
    let body = TRACES.split_once('\n').unwrap().1;
    let reversed: Vec<_> =
        TRACES.lines().map(|line| line.rsplit(',').collect::<Vec<_>>().join(",")).collect();
    let more = [
        ("other names", format!("Player ID,Elapsed (s),Pos.X,pos_y,POS Z\n{body}")),
        ("units row", format!("agent,time,x,y,z\n,s,m,m,m\n{body}")),
        ("reversed", reversed.join("\n")),
        ("other units", "user,time_ms,x (cm),z [mm]\nAnn,0,100,2000\nAnn,500,400,6000\nAnn,2000,400,9000\nBo,0,150,1000\nBo,3000,150,-2125".to_owned()),
        ("flat and shuffled", "name,t,x,y\nAnn,2,4,9\nAnn,0,1,2\nBo,3,1.5,−2.125\nANN,0.5,4,6\nBo,0,1.5,1".to_owned()),
        ("dates", "agent,timestamp,x,z\nAnn,2024-02-29T23:59:59Z,1,2\nAnn,2024-02-29T23:59:59.5Z,4,6\nAnn,2024-03-01T00:00:01Z,4,9\nBo,0:59,1.5,1\nBo,1:02,1.5,-2.125".to_owned()),
    ];
    for (how, bytes) in retyped(TRACES).into_iter().chain(more.map(|(how, text)| (how, text.into()))) {
        assert_eq!(Kind::of(&bytes), Some(Kind::Traces), "{how}");
        assert_eq!(load(&yard(), &bytes).as_ref(), Ok(&clean), "{how}");
    }
}

#[test]
fn a_clock_that_starts_again_begins_another_walk() {
    let names: Vec<_> =
        walks("t,x,z\n0,0,0\n1,1,0\n2,2,0\n0,0,0\n1,0,1").into_iter().map(|walk| walk.name).collect();
    assert_eq!(names, ["test", "test (2)"]);
}

#[test]
fn walks_without_times_go_at_the_players_speed() {
    assert_eq!(walks("x,z\n0,0\n7,0")[0].seconds, [0.0, 2.0]);
}

#[test]
fn walks_outside_the_level_get_a_warning() {
    let (_, warnings) = load(&yard(), b"t,x,y,z\n0,0,0,0\n1,500,0,3").unwrap();
    assert!(
        warnings[0].cause.starts_with("the positions of 1 walk lie outside the level: they span x 0 to 500,")
    );
}

/// The simulator knows each walk's heights, visits and ending, so it is an independent answer.
#[test]
fn heights_visits_and_endings_are_recovered_from_flat_traces() {
    let house = house();
    let simulated = simulate(&house, 12);
    let mut bytes = traces::HEADER.replace(",y,", ",unused,").into_bytes();
    simulated.iter().for_each(|walk| traces::write_rows(walk, &mut bytes));
    let (people, _) = load(&house, &bytes).unwrap();
    assert!(
        simulated.iter().flat_map(|walk| &walk.positions).any(|at| at[1] > 2000),
        "someone goes upstairs"
    );
    for (back, walk) in people.walks().iter().zip(&simulated) {
        let own = PersonWalk::from_walk("", walk, &house);
        let astray =
            back.positions.iter().zip(&own.positions).filter(|(a, b)| (a[1] - b[1]).abs() > 0.45).count();
        assert!(astray * 100 <= own.positions.len(), "{astray} of {}", own.positions.len());
        let visited = |walk: &PersonWalk| {
            walk.visits.iter().flatten().map(|visit| visit.entity.clone()).collect::<Vec<_>>()
        };
        assert_eq!(visited(back), visited(&own));
        assert_eq!(back.outcome.is_some(), walk.outcome == Outcome::Finished);
    }
}

#[test]
fn the_studies_of_people_have_their_known_walks() {
    let Some(bytes) = corpus_bytes("human/maze-search/paths.csv") else { return };
    let walks = load(&yard(), &bytes).unwrap().0.into_walks();
    assert_eq!((walks.len(), &*walks[1].name), (600, "p01, maze 2"));
    assert_eq!(walks.iter().map(PersonWalk::distance).sum::<f64>(), 23_232.0);
    assert!(
        walks
            .iter()
            .all(|walk| walk.positions[0] == [1.5, 0.0, 1.5] && walk.outcome == Some(Outcome::Finished))
    );
    assert_eq!(
        load(&yard(), &corpus_bytes("human/flower-hunter/paths.csv").unwrap()).unwrap().0.walks().len(),
        138
    );
}

#[test]
fn written_and_stored_walks_come_back_alike() {
    let (mut people, _) = load(&yard(), TRACES.replace("Bo", "\"=Bo, 2\"").as_bytes()).unwrap();
    let mut bytes = Vec::new();
    traces::write_people(&people, &mut bytes).unwrap();
    assert_eq!(load(&yard(), &bytes).unwrap().0, people);
    assert_eq!(People::from_text(&people.to_text()).as_ref(), Ok(&people));
    assert_eq!(people.add(people.walks().to_vec()), Ok(0));
}

#[test]
fn walks_of_format_1_still_open() {
    let stored = r#"{"footfall_people":1,"walks":[{"name":"Ann","seconds":[0,2],"positions":[[0,0,0],[3,0,4]],
        "outcome":"gave_up","visits":[{"entity":"far","seconds":1}],"traits":[0,0,0,0,0,0,0,1],"hidden":true}]}"#;
    let walk = People::from_text(stored).unwrap().figures(&yard()).walks.remove(0);
    assert_eq!((walk.metres, walk.visits, walk.hidden, walk.outcome), (5.0, 1, true, Some(Outcome::GaveUp)));
    assert!(People::from_text(&stored.replace(":1,", ":2,")).unwrap_err().cause.contains("newer version"));
    survives_mutation(stored, |bytes| {
        People::from_text(&String::from_utf8_lossy(bytes)).map(|people| people.figures(&yard())).is_ok()
    });
}

#[test]
fn a_person_is_never_between_the_ends_of_a_teleporter() {
    let walk = |seconds: &[f64], xs: &[f64]| PersonWalk {
        seconds: seconds.into(),
        positions: xs.iter().map(|&x| [x, 0.0, 0.0]).collect(),
        ..PersonWalk::default()
    };
    let sent = walk(&[0.0, 1.0, 2.0, 3.0], &[0.0, 3.0, 60.0, 63.0]);
    assert_eq!(sent.distance(), 6.0);
    assert!(sent.at_ticks().all(|at| at.x <= 3.0 || at.x >= 60.0));
    // A gap in the record, and a dash between two rests, are walked.
    assert_eq!(walk(&[0.0, 1.0, 20.0, 21.0], &[0.0, 3.0, 60.0, 63.0]).distance(), 63.0);
    assert_eq!(walk(&[0.0, 1.0, 2.0, 3.0], &[0.0, 0.0, 8.0, 8.0]).position_at(1.5).x, 4.0);
}

#[test]
fn a_drawn_path_keeps_only_its_turns() {
    let path = [0.0, 1.0, 2.0, 3.0, 2.0, 1.0].map(|x| [x, 0.0, 0.0]);
    assert_eq!(path_corners(&path, 0.04).iter().map(|at| at.x).collect::<Vec<_>>(), [0.0, 3.0, 1.0]);
}

#[test]
fn walks_past_the_limits_are_refused() {
    let error = |text: &str| load(&yard(), text.as_bytes()).unwrap_err().to_string();
    assert_eq!(error("t,x,z\n0,1,1\n1,NaN,1"), "line 3, column 2 (x): \"NaN\" is not a finite number");
    assert!(error("t,x,z\n0,1,1\n120000,1,1").contains("time (ms)"));
    let crowd: String = (0..10_001).map(|agent| format!("{agent},0,0\n")).collect();
    assert_eq!(error(&format!("agent,x,z\n{crowd}")), "line 10002: too many walks: the limit is 10,000");
}

#[test]
fn levels_are_not_taken_for_tables() {
    for text in [
        &*house().to_text(),
        "# x, y, z\nv 1 2 3\n",
        "type octile\nheight 1\nwidth 1\nmap\n.\n",
        "id,type,x,y,z\na,poi,1,2,3",
        "0,1,1\n1,0,1",
    ] {
        assert_eq!(Kind::of(text.as_bytes()), None, "{text}");
    }
}

#[test]
fn damaged_traces_never_panic() {
    let yard = yard();
    survives_mutation(TRACES, |bytes| load(&yard, bytes).is_ok());
    survives_mutation("person,t,path\na,2024-01-02 1:02,1:1 1:2 2:2\n", |bytes| load(&yard, bytes).is_ok());
    survives_mutation("t,x,z\n2024-01-02 1:02,1,1\n2024-01-02 1:03,2,1\n", |bytes| {
        load(&yard, bytes).is_ok()
    });
}
