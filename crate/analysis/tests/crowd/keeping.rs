//! What is kept, and what is run again.

use footfall_analysis::crowd::{Budget, Crowd, Flows, Query, Record};
use footfall_analysis::{Summary, Tally};
use footfall_sim::Walk;

use crate::support::{AGENTS, FEW, Study, query};

const ASKED: &str =
    r#"{"filter": {"motives": {"caution": [0, 0.7]}, "time": [2, 30]}, "heat": "seen", "flows": true}"#;

#[test]
fn a_record_gives_the_walk_back_in_a_fraction_of_the_room() {
    let walks = Study::house().walks();
    let bytes: usize = walks.iter().map(|walk| Record::new(walk, Vec::new()).bytes()).sum();
    let ticks: usize = walks.iter().map(|walk| walk.positions.len()).sum();
    assert!(bytes < 5 * ticks, "{bytes} bytes for {ticks} ticks");

    let leaps = Walk {
        positions: vec![[i32::MIN, 0, i32::MAX], [i32::MAX, -1, i32::MIN], [63, 64, -65]],
        ..Walk::default()
    };
    for walk in walks.into_iter().chain([leaps]) {
        assert_eq!(Record::new(&walk, Vec::new()).walk(), Walk { yaws: Vec::new(), ..walk });
    }
}

#[test]
fn the_answer_depends_neither_on_the_budget_nor_on_when_it_was_asked() {
    let mut study = Study::house();
    for asked in [query(ASKED), Query { heat: Default::default(), ..query(ASKED) }] {
        let whole = study.crowd(asked.clone(), Budget::default());
        let bare = study.crowd(asked.clone(), Budget { players: 0, bytes: 0 });
        // Here the query changes while a worker is still busy with the old one.
        let mut late = Crowd::new(Query::default(), FEW);
        late.add(study.portion(&late, 0..20));
        let overtaken = study.portion(&late, 20..40);
        late.ask(asked);
        late.add(study.portion(&late, 40..AGENTS));
        late.add(overtaken);
        study.catch_up(&mut late);

        for other in [&bare, &late] {
            assert_eq!(study.report(other).summary, study.report(&whole).summary);
            assert_eq!(study.report(other).funnel, study.report(&whole).funnel);
            assert_eq!((other.heat(None), other.flows()), (whole.heat(None), whole.flows()));
        }
        late.ask(Query::default());
        study.catch_up(&mut late);
        assert_eq!(late.heat(None), study.crowd(Query::default(), FEW).heat(None));
    }
}

#[test]
fn records_stop_at_the_budget_and_only_the_rest_run_again() {
    let mut study = Study::house();
    let mut crowd = study.crowd(Query::default(), Budget { players: 2_000, bytes: 1 });
    assert_eq!(crowd.records().count(), 20, "only the chunk that was under way");
    crowd.ask(query(r#"{"tile": 4}"#));
    assert_eq!(crowd.to_recount(), []);
    crowd.ask(query(r#"{"filter": {"outcomes": ["finished"]}}"#));
    assert_eq!(crowd.to_recount(), [0..10, 30..AGENTS]);
    crowd.ask(Query::default());
    assert_eq!((crowd.to_recount(), study.report(&crowd).summary.agents), (vec![], AGENTS));
}

#[test]
fn time_to_first_sight_merges_and_is_absent_from_older_results() {
    let mut study = Study::house();
    let [mut even, mut odd, mut all] = [(); 3].map(|()| Tally::default());
    for walk in study.walks() {
        [&mut even, &mut odd][walk.agent as usize % 2].add(&walk);
        all.add(&walk);
    }
    even.merge(&odd);
    assert_eq!(even, all);

    let older = r#"{"outcomes":[1,0,0,0,0],"ticks":9,"finish_ticks":9,"digest":1,"entities":[{"seen":1,"visited":1}],"heat":[]}"#;
    let summary =
        Summary::new(study.runner.scene().facts(), &study.settings, &serde_json::from_str(older).unwrap());
    assert_eq!((summary.entities[0].seen, summary.entities[0].mean_sight_seconds), (1, None));
}

#[test]
fn parallel_walks_merge_into_one_line_between_them() {
    let mut flows = Flows::default();
    for z in [500, 1_500] {
        let there: Vec<_> = (0..100).map(|step| [100 * step, 0, z]).collect();
        flows.add(&there);
    }
    let lines: Vec<_> = flows.lines().map(|flow| (flow.from, flow.to, flow.players)).collect();
    assert_eq!(lines, [([2.7, 0.0, 1.0], [5.7, 0.0, 1.0], 2), ([5.7, 0.0, 1.0], [8.7, 0.0, 1.0], 2)]);
}
