//! Every search on the documented example, whose answers arithmetic gives.

#[path = "../../examples/jugs.rs"]
mod jugs;

use footfall_search::{Game, Outcome, Plan, Search, SearchMethod, Searches, Verdict};
use jugs::Jugs;

fn plan(method: SearchMethod) -> Plan {
    Plan { method, seed: 7, budget: 1_000_000 }
}

fn states(outcome: &Outcome<Jugs>) -> Vec<[u32; 2]> {
    outcome.solution().map(|solution| solution.states.clone()).unwrap_or_default()
}

/// The fewest moves, by flooding.
fn fewest(game: &Jugs) -> Option<f64> {
    let mut reached = std::collections::BTreeSet::from([game.start()]);
    let mut moves = Vec::new();
    game.actions(&game.start(), &mut moves);
    for count in 0..60 {
        if reached.iter().any(|state| game.is_goal(state)) {
            return Some(count.into());
        }
        let next =
            reached.iter().flat_map(|state| moves.iter().filter_map(|action| game.step(state, action)));
        reached = next.map(|(state, _)| state).collect();
    }
    None
}

#[test]
fn the_example_runs() {
    jugs::main();
    let outcome = plan(SearchMethod::Astar).solve(&Jugs { sizes: [3, 5], wanted: 4 }, 0);
    assert_eq!(outcome.solution().unwrap().cost, 6.0);
}

#[test]
fn every_search_solves_what_can_be_solved_and_proves_the_rest_impossible() {
    for (sizes, divisor) in [([3, 5], 1), ([4, 6], 2), ([9, 12], 3), ([7, 11], 1)] {
        for (wanted, method) in (0..=13).flat_map(|wanted| SearchMethod::ALL.map(|method| (wanted, method))) {
            let game = Jugs { sizes, wanted };
            let outcome = plan(method).solve(&game, wanted);
            let is_possible = wanted % divisor == 0 && wanted <= sizes[1];
            let expected = if is_possible { Verdict::Solved } else { Verdict::NoneExists };
            assert_eq!(outcome.verdict(), expected, "{method} for {wanted} from {sizes:?}");
            let Some(solution) = outcome.solution() else { continue };
            let end =
                solution.actions.iter().zip(&solution.states).fold(game.start(), |state, (action, kept)| {
                    assert_eq!(state, *kept);
                    game.step(&state, action).unwrap().0
                });
            assert!(game.is_goal(&end));
            assert!(method != SearchMethod::Astar || Some(solution.cost) == fewest(&game));
        }
    }
}

#[test]
fn a_spent_budget_proves_nothing() {
    for method in SearchMethod::ALL {
        let outcome = Plan { budget: 50, ..plan(method) }.solve(&Jugs { sizes: [202, 346], wanted: 1 }, 0);
        assert_eq!(outcome.verdict(), Verdict::NoneFound);
    }
}

#[test]
fn slices_change_nothing_and_numbers_do() {
    let game = Jugs { sizes: [17, 31], wanted: 8 };
    for method in SearchMethod::ALL {
        let whole: Vec<_> = (0..12).map(|number| states(&plan(method).solve(&game, number))).collect();
        let (mut searches, mut sliced) = (Searches::new(plan(method), 0..12), Vec::new());
        while !searches.advance(&game, 5, |_, outcome| sliced.push(states(outcome))) {}
        assert_eq!(whole, sliced);
        assert_eq!(whole.iter().all(|states| *states == whole[0]), method == SearchMethod::Astar);

        let mut search = Search::new(&game, plan(method), 0);
        assert!(search.advance(&game, 5).is_none());
        assert!(search.work() >= 5 && search.explored().len() > 1);
    }
}
