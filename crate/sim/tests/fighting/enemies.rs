use footfall_level::{Block, Breakable, Door, FighterKind, Nest, Vision};
use footfall_sim::watch::Watcher;
use footfall_sim::{DeedKind, Faculties, Mark, Outcome, Trigger};
use glam::DVec3;

use crate::{enemy, outpost, put, ready, scripted, standing, support, ticks_of, wall_at, yard};

fn shoot_first(own: &mut Faculties<'_>) {
    let foe = own.foes().find(|foe| foe.in_view);
    foe.map(|foe| own.shoot(Mark::Foe(foe.id)));
}

#[test]
fn an_entity_with_only_a_type_harms_nobody() {
    let mut level = yard();
    put(&mut level, "enemy", [20.0, 11.0]).vision = Some(Vision { angle: 360.0, range: 20.0 });
    put(&mut level, "environment_hazard", [20.0, 10.0]);
    let walk = standing(&level, 30.0);
    assert_eq!((walk.fight.end.health, walk.fight.deeds.len(), walk.fight.has_combat), (100.0, 0, false));
}

#[test]
fn every_kind_kills_a_player_who_stands_still() {
    for kind in FighterKind::ALL {
        let mut level = yard();
        enemy(&mut level, kind, [20.0, 17.0]);
        let walk = standing(&level, 120.0);
        assert_eq!((walk.outcome, walk.counts().damage), (Outcome::Died, 100.0), "{kind:?}");
        assert_eq!(walk.counts().hits_taken, (100.0 / kind.stats().damage).ceil() as u32, "{kind:?}");
        assert_eq!((walk.died_at(), walk.fight.killer()), (Some([20_000, 0, 10_000]), Some(0)));
        assert!(walk.ticks() - walk.counts().combat_ticks <= 1);
    }
}

#[test]
fn an_enemy_notices_only_within_its_cone_and_range() {
    // It faces +z, and the player is 8 m away at each bearing.
    for (bearing, range, notices) in
        [(0, 9.0, true), (28, 9.0, true), (-32, 9.0, false), (180, 9.0, false), (0, 7.9, false)]
    {
        let (sin, cos) = libm::sincos(f64::from(bearing).to_radians());
        let mut level = yard();
        enemy(&mut level, FighterKind::Grunt, [20.0 - 8.0 * sin, 10.0 - 8.0 * cos]).vision =
            Some(Vision { angle: 60.0, range });
        assert_eq!(standing(&level, 15.0).counts().damage > 0.0, notices, "{bearing}°, {range} m");
    }
}

#[test]
fn nothing_harms_through_a_wall_a_closed_door_or_glass() {
    let door = Block { door: Some(Door::default()), ..wall_at(14.0) };
    let glass = Block { blocks_sight: false, ..wall_at(10.4) };
    for kind in FighterKind::ALL {
        for barrier in [wall_at(10.4), door.clone(), glass.clone()] {
            let mut level = yard();
            enemy(&mut level, kind, [20.0, 15.0]);
            level.blocks.push(barrier);
            let walk = scripted(&level, 20.0, shoot_first);
            assert_eq!(walk.fight.deeds.iter().find(|deed| deed.is_damage()), None, "{kind:?}");
            assert_eq!(walk.counts().shots, 0);
        }
    }
}

#[test]
fn a_brute_gives_chase_at_its_speed_but_not_over_a_gap() {
    let mut level = yard();
    enemy(&mut level, FighterKind::Brute, [20.0, 17.3]);
    // 6 m at 3 m/s bring it within its reach of 1.3 m.
    assert!(ticks_of(&standing(&level, 10.0), DeedKind::Struck)[0].abs_diff(20) <= 1);
    level.blocks.push(Block { cut: true, ..Block::new([20.0, -1.0, 13.0], [41.0, 2.0, 2.0]) });
    assert_eq!(standing(&level, 10.0).counts().damage, 0.0);
}

#[test]
fn strafing_dodges_shots() {
    let mut level = yard();
    level.player.health = Some(1e5);
    enemy(&mut level, FighterKind::Turret, [20.0, 18.0]);
    let still = standing(&level, 140.0).counts().hits_taken;
    let strafe = |own: &mut Faculties<'_>| {
        assert!(own.strafe(if (own.tick / 8).is_multiple_of(2) { 1.0 } else { -1.0 }))
    };
    let strafing = scripted(&level, 140.0, strafe);
    // Of 200 shots.
    assert!((140..200).contains(&still), "{still}");
    assert!(2 * strafing.counts().hits_taken < still, "{:?}", strafing.counts());
    // Facing +z, its left is +x.
    assert!((strafing.positions[8][0] - 22_800).abs() < 100, "{:?}", strafing.positions[8]);
}

#[test]
fn shots_miss_more_from_afar_and_at_a_dodger() {
    let accuracy = |kind, z, speed| {
        let mut level = yard();
        level.player.ammo = Some(300);
        let fighter = enemy(&mut level, kind, [20.0, z]).fighter.as_mut().unwrap();
        (fighter.health, fighter.damage, fighter.speed) = (Some(1e5), Some(0.0), speed);
        let walk = scripted(&level, 200.0, shoot_first);
        assert_eq!((walk.counts().shots, walk.fight.end.ammo), (300, 0));
        walk.counts().accuracy().unwrap()
    };
    let [near, middle, far] = [12.0, 15.0, 25.0].map(|z| accuracy(FighterKind::Turret, z, None));
    assert!(near == 1.0 && middle > far + 0.2 && far > 0.15, "{near} {middle} {far}");
    assert!(accuracy(FighterKind::Dodger, 15.0, None) < middle - 0.2);
}

#[test]
fn a_kill_is_a_visit_and_drops_gems() {
    let mut level = yard();
    enemy(&mut level, FighterKind::Turret, [20.0, 12.0]).fighter.as_mut().unwrap().gems = Some(7);
    let walk = scripted(&level, 10.0, |own| {
        shoot_first(own);
        let loot = own.loot().next();
        loot.map(|_| own.step(glam::Vec2::Y));
    });
    // Four shots of 10, one every 0.4 s, each arriving on the next tick.
    assert_eq!((ticks_of(&walk, DeedKind::Kill), walk.visited[0].tick), (vec![13], 13));
    assert_eq!((walk.fight.end.gems, walk.counts().interactions), (7, 1));
}

#[test]
fn a_nest_keeps_to_its_pace_and_its_most_until_it_is_destroyed() {
    let mut level = yard();
    put(&mut level, "enemy", [20.0, 34.0]).spawns = Some(Nest { every: 2.0, most: 3, ..Nest::default() });
    let mut counts = Vec::new();
    scripted(&level, 20.0, |own| counts.push(own.foes().filter(|foe| foe.entity.is_none()).count()));
    assert_eq!([19, 21, 39, 41, 61, 200].map(|tick| counts[tick]), [0, 1, 1, 2, 3, 3]);

    level.entities[0].at = [20.0, 0.0, 12.0];
    level.entities[0].spawns = Some(Nest { every: 5.0, ..Nest::default() });
    let walk = scripted(&level, 30.0, shoot_first);
    assert_eq!((walk.counts().shots, walk.counts().kills, walk.counts().damage), (6, 1, 0.0));
}

#[test]
fn a_nest_that_is_a_block_can_be_shot_and_lets_its_enemies_out() {
    let mut level = yard();
    level.blocks.push(Block::new([20.0, 0.0, 14.0], [2.0; 3]));
    let nest = put(&mut level, "enemy", [20.0, 14.0]);
    (nest.size, nest.spawns) = ([2.0; 3], Some(Nest { every: 4.0, most: 8, ..Nest::default() }));
    assert!(standing(&level, 40.0).counts().damage > 0.0);
    assert_eq!(scripted(&level, 4.0, shoot_first).visited.len(), 1);
}

#[test]
fn any_entity_can_be_shot_used_and_waited_at() {
    let mut level = yard();
    put(&mut level, "poi", [20.0, 10.8]);
    put(&mut level, "poi", [20.0, 20.0]);
    level.blocks.push(wall_at(15.0));
    let walk = scripted(&level, 2.0, |own| match own.tick {
        0 => assert_eq!(
            (own.shoot(Mark::Entity(1)), own.shoot(Mark::Entity(0))),
            (Trigger::NoLine, Trigger::Fired)
        ),
        5 => assert!(own.interact(0) && !own.interact(1)),
        6.. => assert!(own.wait_at(0) && !own.wait_at(1)),
        _ => {}
    });
    let deeds: Vec<_> =
        walk.fight.deeds.iter().map(|deed| (deed.tick, deed.kind, deed.entity.unwrap())).collect();
    use DeedKind::*;
    assert_eq!(deeds, [(0, Shot, 0), (1, Hit, 0), (5, Interacted, 0), (6, Waited, 0)]);
}

#[test]
fn each_player_has_its_own_fight_and_the_digest_covers_it() {
    let level = outpost();
    let walks = support::run(&level, "typical", 12, 120.0);
    let (mut runner, batch) = ready(&level, 120.0);
    for walk in walks.iter().rev() {
        assert_eq!(runner.walk(&batch, walk.agent), walk);
        let mut other = walk.clone();
        other.fight.deeds[0].amount += 1;
        assert_ne!(other.digest(), walk.digest());
        let last = walk.fight.moments().nth(walk.ticks() as usize).unwrap();
        assert_eq!(
            (f64::from(last.health) / 1000.0, last.ammo),
            (walk.fight.end.health, walk.fight.end.ammo)
        );
    }
}

#[test]
fn enemies_stay_out_of_walls_and_a_watcher_sees_the_same_fight() {
    let level = outpost();
    let (mut runner, batch) = ready(&level, 120.0);
    let mut watcher = Watcher::new(level, runner.scene().clone(), batch.clone());
    let mut chases = 0;
    for agent in 0..10 {
        let walk = runner.walk(&batch, agent).clone();
        watcher.turn_to(batch.clone(), agent, Default::default()).unwrap();
        for tick in 0..=walk.ticks() {
            watcher.seek(tick);
            let world = watcher.scene().world();
            for foe in watcher.fight(0.0).foes {
                let waist = world.geometry.from_level((DVec3::from(foe.at) + DVec3::Y).into());
                assert!(!world.rays.is_inside(
                    waist,
                    &world.geometry.triangles,
                    footfall_world::Surface::STOPS_WALK
                ));
                assert!(foe.at[0].abs() < 15.5 && foe.at[1].abs() < 0.1, "{foe:?}");
                chases += u32::from(foe.is_alert);
            }
        }
        assert_eq!(watcher.walk(), &walk);
    }
    assert!(chases > 500, "{chases}");
}

#[test]
fn shots_break_an_obstacle_and_only_then_do_enemies_see_through_it() {
    let mut level = yard();
    level.blocks.push(Block { breakable: Some(Breakable { health: 30.0 }), ..wall_at(12.0) });
    enemy(&mut level, FighterKind::Turret, [20.0, 16.0]);
    let walk = scripted(&level, 10.0, |own| {
        let ahead = own.navigator.feet() + glam::Vec3::new(0.0, 1.0, 2.0);
        let _ = (20..30).contains(&own.tick) && own.shoot(Mark::Point(ahead)).is_engaged();
    });
    assert_eq!((walk.counts().shots, walk.counts().hits), (3, 3));
    // The third leaves on tick 28 and flies for two. The turret looks on every other tick.
    assert_eq!(ticks_of(&walk, DeedKind::Engaged), [32]);
    assert!(walk.counts().damage > 0.0);
}

#[test]
fn what_has_yet_to_appear_harms_nobody() {
    let mut level = yard();
    put(&mut level, "poi", [20.0, 8.0]);
    let ambush = enemy(&mut level, FighterKind::Brute, [20.0, 11.0]);
    (ambush.requires, ambush.hurts) = (vec!["e0".to_owned()], Some(Default::default()));
    let walk =
        scripted(&level, 10.0, |own| assert!(!(50..54).contains(&own.tick) || own.step(glam::Vec2::NEG_Y)));
    assert!(walk.fight.deeds[0].tick > walk.visited[0].tick && walk.counts().damage > 0.0);
}
