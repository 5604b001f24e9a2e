use footfall_editor::*;
use footfall_level::{Door, Entity, Level, Mesh, Motive, Player, Profile, RunOptions};

use crate::support::*;

fn yard() -> Desk {
    Desk::with_boxes(&[
        ([3.0, 0.0, 3.0], [2.0; 3]),
        ([9.0, 0.0, 3.0], [2.0; 3]),
        ([10.0, -0.5, 7.0], [20.0, 0.5, 14.0]),
    ])
}

#[test]
fn a_brushed_entity_takes_its_blocks_bounds_and_follows_it() {
    let mut desk = yard();
    desk.tool(Tool::Brush).send(Command::ChooseType { name: "poi".into() });
    desk.drag([3.0, 2.0, 3.0], [9.0, 2.0, 3.0]);
    assert_eq!(desk.level().entities.len(), 2);
    desk.select(&["b2"]);
    desk.set(Property::Height, Value::Number(8.0));
    desk.set(Property::Salience, Value::Number(3.0));
    desk.act(Action::NudgeRight);
    desk.send(Command::Tag { name: "enemy".into(), also: true });
    let tower = &desk.level().entities[1];
    assert_eq!((tower.at, tower.size, tower.salience), ([9.5, 0.0, 3.0], [2.0, 8.0, 2.0], 3.0));
    assert!(tower.is("poi") && tower.is("enemy"));
    assert!(desk.editor.overlay().labels.iter().any(|label| label.text == "Salience 3"));
    assert_eq!([desk.editor.list("ENEMY", 9).total, desk.editor.list("interest", 1).total], [1, 2]);
    desk.act(Action::Delete);
    desk.select(&["b1"]);
    desk.act(Action::Untag);
    assert_eq!(desk.level().entities, []);
}

#[test]
fn markers_are_placed_turned_and_dragged_over_floors() {
    let mut desk = yard();
    desk.tool(Tool::Start).drag([5.0, 0.0, 9.0], [9.0, 0.0, 9.0]);
    assert_eq!(desk.level().start.map(|start| (start.at, start.yaw)), Some(([5.0, 0.0, 9.0], 90.0)));
    desk.tool(Tool::Entity).click([14.1, 0.0, 9.1]);
    desk.tool(Tool::Select).drag([14.0, 0.01, 9.0], [9.0, 2.0, 3.0]);
    assert_eq!(desk.level().entities[0].at, [9.0, 2.0, 3.0]);
    let reply = desk.tool(Tool::Note).click([12.0, 0.0, 12.0]);
    assert_eq!(reply.request, Some(Request::Focus { property: Property::Text }));
    desk.set(Property::Text, Value::Text("<b>Dark?".into()));
    desk.tool(Tool::Ruler).drag([1.0, 0.0, 8.0], [8.0, 0.0, 8.0]);
    desk.tool(Tool::Figure).click([16.0, 0.0, 4.0]);
    let labels: Vec<String> = desk.editor.overlay().labels.into_iter().map(|label| label.text).collect();
    assert_eq!(labels, ["<b>Dark?", "7 m · 2.0 s on foot", "1.8 m"]);
}

#[test]
fn deleting_a_key_frees_what_needed_it() {
    let mut level = yard().level().clone();
    level.entities = vec![Entity::new("key", "poi", [0.0; 3]), Entity::new("exit", "final_goal", [1.0; 3])];
    level.entities[1].requires.push("key".into());
    level.blocks[0].door = Some(Door { key: Some("key".into()) });
    let mut desk = Desk::new(level);
    desk.send(Command::Select { things: vec![Thing::Entity("key".into())], toggle: false });
    desk.act(Action::Delete);
    assert_eq!(
        (&desk.level().blocks[0].door, desk.level().entities[0].requires.len()),
        (&Some(Door::default()), 0)
    );
}

#[test]
fn a_slider_is_one_step_and_a_sketch_keeps_its_shape() {
    let mut desk = yard();
    desk.send(Command::Sketch { image: "data:image/png;base64,AAAA".into(), pixels: [400.0, 200.0] });
    for (opacity, sliding) in [(0.5, true), (0.3, true), (0.2, false)] {
        desk.send(Command::Set { property: Property::Opacity, value: Value::Number(opacity), sliding });
    }
    assert_eq!(desk.level().sketch.as_ref().unwrap().opacity, 0.2);
    desk.act(Action::Undo);
    desk.drag_handle(HandleKind::Corner, [18.0, 0.0, 11.0], [14.0, 0.0, 11.0]);
    let sketch = desk.level().sketch.clone().unwrap();
    assert_eq!((sketch.opacity, sketch.size[0] / sketch.size[1]), (0.6, 2.0));
    desk.refused(Command::Sketch { image: "plan.png".into(), pixels: [400.0, 200.0] });
}

#[test]
fn types_are_added_renamed_and_deleted_with_their_entities() {
    let mut desk = yard();
    desk.configure(Setting::AddType { name: "lore".into(), like: Some("poi".into()) });
    desk.configure(Setting::Weight { name: "lore".into(), motive: Motive::Caution, weight: -0.5 });
    desk.select(&["b1", "b2"]);
    desk.send(Command::Tag { name: "lore".into(), also: false });
    desk.configure(Setting::RenameType { name: "lore".into(), to: "story".into() });
    let story = desk.editor.setup().types.pop().unwrap();
    assert_eq!(
        (story.label.as_str(), story.count, story.weights[0], story.weights[5]),
        ("Story", 2, 0.9, -0.5)
    );
    desk.refused(Command::Configure {
        setting: Setting::AddType { name: "poi".into(), like: None },
        sliding: false,
    });
    desk.configure(Setting::DeleteType { name: "story".into() });
    assert_eq!(desk.level().entities[0].kind, "none");
}

#[test]
fn players_profiles_and_mixes_change_and_stay_consistent() {
    let mut desk = yard();
    for preset in desk.editor.setup().presets {
        desk.configure(Setting::Player { player: preset.player });
        assert_eq!(desk.level().player, preset.player);
    }
    let setting = Setting::Player { player: Player { radius: 0.0, ..Player::default() } };
    assert_eq!(desk.refused(Command::Configure { setting, sliding: false }).place, "player.radius");
    desk.configure(Setting::Profile { name: "shy".into(), profile: Profile::default() });
    desk.configure(Setting::Mix { name: "class".into(), shares: [("shy".into(), 1.0)].into() });
    desk.configure(Setting::Run {
        run: RunOptions { profile: Some("class".into()), ..RunOptions::default() },
    });
    desk.configure(Setting::RenameProfile { name: "shy".into(), to: "timid".into() });
    assert_eq!(desk.level().population("class").unwrap()[0].name, "timid");
    desk.configure(Setting::DeleteProfile { name: "timid".into() });
    assert!(desk.level().mixes.is_empty() && desk.level().run.profile.is_none());
}

#[test]
fn a_mesh_part_is_brushed_and_carries_its_entity() {
    let slope = Mesh::new("Bank".into(), vec![0.0, 2.0, 0.0, 0.0, 0.0, 4.0, 6.0, 0.0, 4.0], vec![0, 1, 2]);
    let mut desk = Desk::new(Level { meshes: vec![slope], ..Level::default() });
    desk.tool(Tool::Brush).click([1.0, 0.5, 3.0]);
    desk.tool(Tool::Select).click([1.0, 0.5, 3.0]);
    desk.editor.take_changes();
    desk.drag([1.0, 0.5, 3.0], [3.0, 0.5, 3.0]);
    desk.set(Property::Height, Value::Number(4.0));
    let entity = &desk.level().entities[0];
    assert_eq!((entity.at, entity.size), ([5.0, 0.0, 2.0], [6.0, 4.0, 4.0]));
    assert_eq!(desk.editor.take_changes().meshes, ["m1"]);
}

#[test]
fn a_new_entity_is_named_after_its_type_until_it_has_a_name_of_its_own() {
    let mut desk = Desk::empty();
    let names = |desk: &Desk| desk.level().entities.iter().map(|own| own.name.clone()).collect::<Vec<_>>();
    desk.send(Command::ChooseType { name: "enemy".into() });
    desk.click([2.0, 0.0, 2.0]);
    desk.drag([4.0, 0.0, 2.0], [9.0, 0.0, 2.0]);
    assert_eq!(names(&desk), ["Enemy", "Enemy 2"]);
    desk.set(Property::Type, Value::Text("mandatory_goal".into()));
    assert_eq!(names(&desk), ["Enemy", "Key item"]);
    desk.set(Property::Name, Value::Text("Key item of doom".into()));
    desk.set(Property::Type, Value::Text("poi".into()));
    assert_eq!(names(&desk), ["Enemy", "Key item of doom"]);
}

#[test]
fn a_click_on_an_icon_selects_its_entity_even_through_a_roof() {
    let mut desk = Desk::with_boxes(&[([5.0, 4.0, 5.0], [20.0, 0.5, 20.0])]);
    let mut level = desk.level().clone();
    level.entities.push(footfall_level::Entity::new("exit", "final_goal", [5.0, 0.0, 5.0]));
    desk = Desk::new(level);
    desk.click([5.0, 1.0 + footfall_editor::ICON_CLEARANCE, 5.0]);
    assert!(desk.editor.selection().eq([&footfall_editor::Thing::Entity("exit".into())]));
}
