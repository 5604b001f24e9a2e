use footfall_level::{Chest, FighterKind, Gift, Harm, Power};
use footfall_sim::{DeedKind, Faculties, Kit, Mark, Outcome};
use glam::Vec2;

use crate::{Script, enemy, put, ready, standing, ticks_of, wall_at, yard};

#[test]
fn a_hazard_takes_its_damage_each_second_within_its_radius_and_not_through_a_wall() {
    let mut level = yard();
    put(&mut level, "environment_hazard", [20.0, 12.0]).hurts = Some(Harm { damage: 12.5, radius: 2.01 });
    let walk = standing(&level, 30.0);
    assert_eq!((walk.outcome, walk.seconds(), walk.counts().hits_taken), (Outcome::Died, 8.0, 0));
    assert_eq!(walk.fight.moments().nth(20).unwrap().health, 75_000);

    let mut further = level.clone();
    further.entities[0].at[2] += 0.02;
    level.blocks.push(wall_at(11.0));
    assert_eq!([further, level].map(|level| standing(&level, 5.0).counts().damage), [0.0; 2]);
}

#[test]
fn healing_waits_for_a_wound_and_a_chest_for_its_price() {
    let mut level = yard();
    put(&mut level, "self_preservation", [20.0, 10.0]).gives = Some(Gift { health: 30.0, ..Gift::default() });
    put(&mut level, "collectible", [20.0, 10.0]).chest = Some(Chest { price: 3, power: Power::Speed });
    put(&mut level, "collectible", [20.0, 10.0]).gives = Some(Gift { ammo: 5, gems: 2, ..Gift::default() });
    let (mut runner, batch) = ready(&level, 1.0);
    let mut end = |kit| {
        runner.carry(kit);
        let walk = runner.with_brain(&mut Script(|_: &mut Faculties<'_>| {})).walk(&batch, 0).clone();
        (walk.fight.end, walk.visited.len())
    };
    assert_eq!(end(None), (Kit { health: 100.0, ammo: 45, gems: 2, powers: [0; 3] }, 1));
    let carried = Kit { health: 80.5, ammo: 1, gems: 2, powers: [0, 0, 1] };
    assert_eq!(end(Some(carried)), (Kit { health: 100.0, ammo: 6, gems: 1, powers: [1, 0, 1] }, 3));
}

#[test]
fn power_ups_quicken_the_legs_and_the_gun_and_soften_blows() {
    let mut level = yard();
    enemy(&mut level, FighterKind::Brute, [20.0, 11.0]).fighter.as_mut().unwrap().health = Some(1e3);
    let (mut runner, batch) = ready(&level, 2.0);
    runner.carry(Some(Kit { health: 100.0, ammo: 9, gems: 0, powers: [1; 3] }));
    let mut script = Script(|own: &mut Faculties<'_>| {
        own.shoot(Mark::Entity(0));
        let _ = own.tick >= 10 && own.step(Vec2::NEG_Y);
    });
    let walk = runner.with_brain(&mut script).walk(&batch, 0);
    assert_eq!(ticks_of(walk, DeedKind::Shot)[..4], [0, 3, 6, 9]);
    assert_eq!(walk.counts().damage, 15.0 * 0.75);
    let step = walk.positions[15][2] - walk.positions[16][2];
    assert!(step.abs_diff(402) <= 3, "{step} mm, where 1.15 times 3.5 m/s is 402");
}
