use std::path::{Path, PathBuf};

use footfall_analysis::{People, PersonWalk};
use footfall_formats::companion::{Kind, add_walks, is_zip_of_walks, read_walks, settled};
use footfall_formats::pathos::log;
use footfall_level::{Level, Problem};

use crate::support::{corpus, corpus_bytes, house, level, retyped, simulate, survives_mutation};

const LOG: &str = "HEADER,SAMPLE,4
HEADER,HEURISTICS,EXPERIENCE,0.5,CURIOSITY,1,ACHIEVEMENT,0,COMPLETION,0,AGGRESSION,0,ADRENALINE,0,CAUTION,0.25,EFFICIENCY,0,
POSITION,0.02,-32,0.5,1.25,0,0.38,0
INTERACTION,0.2,Cat (1),1.88,0.5,-7.22
POSITION,0.27,-31.5,0.5,2,0,0.38,0
";

fn read(bytes: &[u8]) -> Result<Vec<PersonWalk>, Problem> {
    read_walks(&Level::default(), "batch/agent-0.csv", bytes, &mut Vec::new())
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn the_logs_of_pathos_have_their_known_rows_and_fit_its_demo() {
    let Some(folder) = corpus("pathos") else { return };
    let demo = level(&std::fs::read_to_string(folder.join("demo.footfall.json")).unwrap());
    let (mut people, mut warnings) = (People::default(), Vec::new());
    for path in files_in(&folder.join("logs")) {
        let bytes = std::fs::read(&path).unwrap();
        assert_eq!(Kind::of(&bytes), Some(Kind::Log));
        people.add(read_walks(&demo, path.to_str().unwrap(), &bytes, &mut warnings).unwrap()).unwrap();
    }
    let people = settled(people, &demo, &mut warnings).unwrap();
    let walks = people.walks();
    assert_eq!(walks.len(), 35);
    assert_eq!(walks.iter().map(|walk| walk.positions.len()).sum::<usize>(), 16_069);
    let visits: Vec<_> = walks.iter().flat_map(|walk| walk.visits.as_ref().unwrap()).collect();
    assert_eq!(visits.len(), 526);
    assert!(visits.iter().all(|visit| demo.entities.iter().any(|entity| entity.id == visit.entity)));
    assert!(walks.iter().all(|walk| walk.traits.is_some() && walk.positions[0] == [-32.0, 0.0, -32.0]));
    let causes: Vec<&str> = warnings.iter().map(|warning| &*warning.cause).collect();
    assert_eq!(
        causes,
        ["the positions of 35 walks hovered about 0.5 m above the floor, and now stand on it"]
    );
}

#[test]
fn the_log_of_pathos_plus_has_its_twelve_positions() {
    let Some(bytes) = corpus_bytes("pathos/plus/agent-0.csv") else { return };
    let walk = &read(&bytes).unwrap()[0];
    assert_eq!((walk.positions.len(), walk.positions[11]), (12, [-39.959, 0.02, -23.928]));
    assert_eq!(walk.traits, Some([0.038, 0.491, 0.239, 1.0, 0.751, 0.138, 0.008, 0.069]));
}

#[test]
fn a_log_reads_alike_however_it_was_saved() {
    let clean = read(LOG.as_bytes()).unwrap();
    assert_eq!((&*clean[0].name, &clean[0].seconds[..]), ("agent-0, batch", &[0.0, 0.25][..]));
    let small = LOG.to_lowercase().replace("cat", "Cat");
    for (how, bytes) in retyped(LOG).into_iter().chain([("small letters", small.into())]) {
        assert_eq!(read(&bytes).as_ref(), Ok(&clean), "{how}");
    }
    assert_eq!(read(LOG.repeat(2).as_bytes()).unwrap().len(), 2);
    assert_eq!(
        read(LOG.replace("Cat", "Cat, black").as_bytes()).unwrap()[0].visits.as_ref().unwrap()[0].entity,
        "Cat, black (1)"
    );
    assert!(read(LOG.replace('.', ",").as_bytes()).unwrap_err().cause.contains("decimal commas"));
}

#[test]
fn written_logs_read_back_alike() {
    let mut house = house();
    // Names that PathOS cannot hold, and all the same, so that only their places tell them apart.
    house.entities.iter_mut().for_each(|entity| entity.name = "=a, \"b\"".to_owned());
    for walk in simulate(&house, 4) {
        let mut bytes = Vec::new();
        log::write(&walk, &house, &mut bytes);
        for row in str::from_utf8(&bytes).unwrap().lines().skip(2) {
            assert_eq!(row.split(',').count(), if row.starts_with("POSITION,") { 8 } else { 6 });
        }
        let mut people = People::default();
        people.add(read(&bytes).unwrap()).unwrap();
        let back = settled(people, &house, &mut Vec::new()).unwrap().into_walks().remove(0);
        let own = PersonWalk::from_walk("", &walk, &house);
        assert_eq!(
            (&back.seconds, &back.positions, &back.visits),
            (&own.seconds, &own.positions, &own.visits)
        );
        assert_eq!(back.traits.unwrap().map(|value| value as f32)[..7], walk.persona.motives);
    }
}

#[test]
fn a_zip_of_logs_gives_its_walks_in_order() {
    let (house, mut archive, mut people) = (house(), log::Archive::default(), People::default());
    simulate(&house, 11).iter().for_each(|walk| archive.add(walk, &house).unwrap());
    let bytes = archive.finish().unwrap();
    assert!(is_zip_of_walks(&bytes) && !is_zip_of_walks(&bytes[..bytes.len() / 2]));
    add_walks(&mut people, &house, "logs.zip", &bytes, &mut Vec::new()).unwrap();
    assert!(
        people.walks().iter().map(|walk| walk.name.clone()).eq((0..11).map(|agent| format!("agent-{agent}")))
    );
}

#[test]
fn damaged_logs_never_panic() {
    survives_mutation(LOG, |bytes| read(bytes).is_ok());
}
