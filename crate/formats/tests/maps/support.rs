use std::collections::BTreeMap;

use footfall_formats::import::{Bundle, Folder, Found, Imported, Refusal, Survey};
use footfall_formats::open;
use footfall_level::{Choices, Level, Point};
use footfall_sim::{Batch, Runner, Scene};
use footfall_world::World;
use footfall_world::solid::solids;

use crate::texts;

pub fn choices(json: &str) -> Choices {
    serde_json::from_str(json).unwrap()
}

pub fn import(text: impl AsRef<[u8]>, chosen: &str) -> Result<Imported, Refusal> {
    open("map", text.as_ref(), &Bundle::default(), &choices(chosen))
}

pub fn level(text: impl AsRef<[u8]>, chosen: &str) -> Level {
    import(text, chosen).unwrap().level
}

pub fn refusal(text: impl AsRef<[u8]>) -> String {
    import(text, "{}").unwrap_err().problem.to_string()
}

pub fn from_corpus(file: &str, chosen: &str) -> Option<(Level, Survey)> {
    let path = texts::corpus(file)?;
    let folder = Folder(path.parent().unwrap().to_owned());
    let imported = open(file, &std::fs::read(&path).unwrap(), &folder, &choices(chosen)).unwrap();
    Some((imported.level, imported.survey.unwrap()))
}

/// The count of a row, with the rows under it: `Item` and `Item/Key`.
pub fn count(rows: &[Found], name: &str) -> usize {
    let is_under = |row: &&Found| row.name == name || row.name.starts_with(&format!("{name}/"));
    rows.iter().filter(is_under).map(|row| row.count).sum()
}

pub fn total(rows: &[Found]) -> usize {
    rows.iter().map(|row| row.count).sum()
}

pub fn types(level: &Level) -> Vec<(&str, usize)> {
    let mut counts = BTreeMap::new();
    level.entities.iter().for_each(|entity| *counts.entry(entity.kind.as_str()).or_default() += 1);
    counts.into_iter().collect()
}

/// Square metres under the boxes that stand on the floor and stop a player.
pub fn wall_area(level: &Level) -> f64 {
    let walls = level.blocks.iter().filter(|block| block.at[1] == 0.0 && block.door.is_none());
    walls.map(|block| block.size[0] * block.size[2]).sum()
}

pub fn is_solid_at(level: &Level, at: Point) -> bool {
    let World { geometry, rays, .. } = World::bake(level).unwrap();
    rays.is_inside(geometry.from_level(at), &geometry.triangles, footfall_world::Surface::STOPS_WALK)
}

/// Checks that a player walks some way from the start, and gives the ids of the entities that nobody can reach.
pub fn unreachable_after_walking(level: &Level) -> Vec<String> {
    let scene = Scene::new(level).unwrap();
    assert!(scene.facts().warnings.iter().all(|warning| warning.place != "start"), "{}", level.name);
    let world = scene.world();
    let area: f32 =
        world.places.ids().filter(|&id| scene.is_reachable(id)).map(|id| world.places[id].area).sum();
    assert!(area >= 0.5, "{}: {area}", level.name);
    let facts = scene.facts().entities.iter();
    let unreachable = facts.filter(|entity| !entity.reachable).map(|entity| entity.id.clone()).collect();
    let options = footfall_level::RunOptions { time: Some(10.0), ..Default::default() };
    let batch = Batch::new(level, &level.settings(&options).unwrap()).unwrap();
    // A floor of a few tiles is seen whole from the start.
    assert!(area < 10.0 || Runner::new(scene.into()).walk(&batch, 0).ticks() > 3, "{}", level.name);
    unreachable
}

/// However the text was saved it gives the same level, and damage to it never panics.
pub fn is_sturdy(text: &str) {
    for (how, bytes) in texts::resaved(text) {
        assert_eq!(level(bytes, "{}"), level(text, "{}"), "{how}");
    }
    for chosen in ["{}", r#"{"view": "side", "scale": 0.5}"#] {
        texts::survives_mutation(text, |bytes| {
            import(bytes, chosen).is_ok_and(|own| solids(&own.level.blocks).is_ok())
        });
    }
}
