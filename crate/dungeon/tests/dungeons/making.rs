use std::collections::BTreeSet;

use footfall_dungeon::{Difficulty, DungeonCensus, generate};
use footfall_level::{Loaded, parse};

#[test]
fn a_seed_gives_one_level_which_reads_back_as_it_is() {
    let texts: BTreeSet<String> =
        (0..20).map(|seed| generate(seed % 10, Difficulty::NORMAL).to_text()).collect();
    assert_eq!(texts.len(), 10);
    let level = generate(u64::MAX, Difficulty::new(2.5));
    assert_eq!(parse(&level.to_text()), Ok(Loaded { level, warnings: Vec::new() }));
}

#[test]
fn every_dungeon_is_thirty_metres_square_and_has_some_of_everything() {
    for seed in 0..200 {
        let level = generate(seed, Difficulty::new((seed % 7) as f64));
        for axis in [0, 2] {
            let ends = level
                .blocks
                .iter()
                .flat_map(|block| [-0.5, 0.5].map(|side| block.at[axis] + side * block.size[axis]));
            assert_eq!(ends.fold((99.0, 0.0), |(low, high), end| (end.min(low), end.max(high))), (0.0, 30.0));
        }
        let DungeonCensus { rooms, doors, obstacles, enemies, nests, items } = DungeonCensus::of(&level);
        assert!(
            [rooms, doors, obstacles, enemies, nests, items].iter().all(|&count| count > 0),
            "seed {seed}"
        );
    }
}

#[test]
fn difficulty_adds_enemies_to_the_same_rooms() {
    for seed in 0..10 {
        let levels: Vec<_> = (0..=20).map(|step| generate(seed, Difficulty::new(step.into()))).collect();
        for pair in levels.windows(2) {
            assert_eq!(pair[0].blocks, pair[1].blocks);
            let [easier, harder] = [0, 1].map(|at| DungeonCensus::of(&pair[at]));
            assert!(easier.enemies < harder.enemies && easier.nests <= harder.nests, "{}", pair[1].name);
        }
    }
}

#[test]
fn difficulties_are_read_as_people_type_them() {
    let typed = [
        ("easy", 1.0),
        (" Hard ", 6.0),
        ("medium", 3.0),
        ("very-hard", 10.0),
        ("0", 0.0),
        ("2,5", 2.5),
        ("20", 20.0),
    ];
    for (text, number) in typed {
        assert_eq!(text.parse(), Ok(Difficulty::new(number)));
    }
    for text in ["", "-1", "21", "nan", "inf", "spicy"] {
        assert!(text.parse::<Difficulty>().unwrap_err().contains("easy (1)"), "{text}");
    }
}
