use footfall_formats::import::update;
use footfall_level::{Block, Entity, Host, Level, Note, parse};

use crate::grids::CAVE;
use crate::support::*;
use crate::tiled::{WALLS, tmx};

fn things(objects: &[(u32, &str, u32)]) -> Level {
    let object =
        |(id, class, x): &(u32, &str, u32)| format!(r#"<object id="{id}" type="{class}" x="{x}" y="24"/>"#);
    let objects: String = objects.iter().map(object).collect();
    level(tmx(&format!(r#"{WALLS}<objectgroup name="o">{objects}</objectgroup>"#)), "{}")
}

/// As it is after a save and a reload.
fn stored(level: &Level) -> Level {
    parse(&level.to_text()).unwrap().level
}

#[test]
fn a_level_that_nobody_touched_becomes_the_new_import() {
    let changed = CAVE.replace("#S..#.$#", "#..S..m#");
    for chosen in ["{}", r#"{"view": "side", "scale": 0.3}"#] {
        let updated = update(&stored(&level(CAVE, chosen)), level(&changed, chosen)).unwrap();
        assert_eq!((updated.level, updated.warnings), (level(&changed, chosen), vec![]));
    }
}

#[test]
fn what_the_user_added_changed_or_deleted_stays_so() {
    let mut own =
        things(&[(1, "bat", 8), (2, "coin", 16), (3, "coin", 24), (4, "coin", 32), (5, "coin", 40)]);
    own.entities[0].kind = "npc".to_owned();
    own.entities[1].at[2] = 2.0;
    own.entities[3].hidden = true;
    own.entities[4].salience = 3.0;
    own.entities.remove(2);
    own.entities.push(Entity {
        requires: vec!["coin-4".to_owned(), "bat-1".to_owned()],
        ..Entity::new("mine", "poi", [1.0; 3])
    });
    own.blocks.push(Block { id: "hole".to_owned(), cut: true, ..Block::new([1.0, 0.0, 0.5], [1.0; 3]) });
    own.notes.push(Note { id: "n".to_owned(), at: [0.0; 3], text: "Too dark".to_owned() });
    own.start.as_mut().unwrap().yaw = 45.0;
    (own.player.speed, own.run.agents, own.name) = (9.0, Some(7), "Mine".to_owned());

    let fresh = || things(&[(1, "bat", 12), (2, "coin", 20), (3, "coin", 28), (6, "exit", 48)]);
    let updated = update(&stored(&own), fresh()).unwrap();
    let level = &updated.level;
    let entities: Vec<_> = level.entities.iter().map(|own| (&*own.id, &*own.kind, own.at[0])).collect();
    let expected = [
        ("bat-1", "npc", 0.75),
        ("coin-2", "collectible", 1.0),
        ("exit-6", "final_goal", 3.0),
        ("coin-5", "collectible", 2.5),
        ("mine", "poi", 1.0),
    ];
    assert_eq!(entities, expected);
    assert_eq!(level.entities[4].requires, ["bat-1"]);
    assert!(updated.warnings[0].cause.ends_with("no longer has them: coin-5"));
    assert_eq!((&level.blocks, &level.notes), (&own.blocks, &own.notes));
    assert_eq!(
        (level.start, level.player, &level.run, &level.name),
        (own.start, own.player, &own.run, &own.name)
    );
    assert_eq!(update(&stored(level), fresh()).unwrap().level, *level);
}

#[test]
fn a_brush_follows_its_part_when_the_parts_are_numbered_anew() {
    let part = |name: &str, x: u32| format!("o {name}\nv {x} 0 0\nv {x} 0 2\nv {} 0 0\nf -3 -2 -1\n", x + 2);
    let mut own = level(part("rock", 0) + &part("rock", 10) + &part("slab", 20), "{}");
    for id in ["rock-2", "slab"] {
        own.entities.push(Entity { on: Some(Host::Mesh(id.to_owned())), ..Entity::new(id, "poi", [0.0; 3]) });
    }
    let fresh = level(part("rock", 5) + &part("rock", 0) + &part("rock", 10) + &part("slab", 30), "{}");
    let entities = update(&own, fresh).unwrap().level.entities;
    assert_eq!((&entities[0].on, entities[0].at), (&Some(Host::Mesh("rock-3".to_owned())), [11.0, 0.0, 1.0]));
    assert_eq!(entities[1].at, [31.0, 0.0, 1.0]);
}

#[test]
fn a_level_stored_by_the_first_version_still_updates() {
    let own = parse(include_str!("imported-1.footfall.json")).unwrap().level;
    let fresh = level(CAVE.replace("#...#.G#", "#....G.#"), "{}");
    let updated = update(&own, fresh.clone()).unwrap().level;
    assert_eq!(updated.blocks, fresh.blocks);
    assert_eq!(types(&updated), [("collectible", 1), ("final_goal", 1), ("npc", 1)]);
}
