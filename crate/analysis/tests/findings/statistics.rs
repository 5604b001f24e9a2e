//! The intervals, against tables, arithmetic and seeded trials.

use footfall_analysis::stats::{PairedCounts, PairedMeans, Share, normal_quantile, student_quantile};
use rand::RngExt;
use rand_pcg::Pcg32;

#[track_caller]
fn near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 6e-4, "{found} is not {expected}");
}

#[test]
fn quantiles_agree_with_the_tables() {
    near(normal_quantile(0.05), 1.960);
    near(normal_quantile(0.001), 3.291);
    near(student_quantile(0.05, 2), 4.303);
    near(student_quantile(0.05, 10), 2.228);
    near(student_quantile(0.001, 30), 3.646);
}

#[test]
fn the_ends_of_a_share_lie_just_so_many_standard_errors_away() {
    for (count, of) in [(1, 29), (81, 263), (999, 1000)] {
        let share = Share::new(count, of);
        for end in [share.low, share.high] {
            near((share.value() - end).abs() / (end * (1.0 - end) / f64::from(of)).sqrt(), 1.96);
        }
    }
    assert_eq!((Share::new(0, 20).low, Share::new(20, 20).high, Share::new(0, 0).high), (0.0, 1.0, 1.0));
}

#[test]
fn whole_pairs_get_the_paired_t_interval() {
    let changes = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5];
    let mut means = PairedMeans::default();
    (100..)
        .step_by(37)
        .zip(changes)
        .for_each(|(before, change)| means.add([Some(before), Some(before + change)]));
    // Their mean is 4, and their squares about it add up to 56.
    let spread = 2.228_14 * (56.0_f64 / 10.0 / 11.0).sqrt();
    let [low, high] = means.interval(0.05).unwrap();
    near(low, 4.0 - spread);
    near(high, 4.0 + spread);
}

#[test]
fn paired_intervals_hold_the_truth_nineteen_times_in_twenty() {
    let (mut rng, mut held) = (Pcg32::new(7, 7), [0; 2]);
    for _ in 0..2000 {
        let (mut counts, mut means) = (PairedCounts::default(), PairedMeans::default());
        for _ in 0..150 {
            let (luck, own): (f64, f64) = (rng.random(), rng.random());
            let again = if rng.random::<f64>() < 0.6 { luck } else { own };
            let finished = [luck < 0.5, again < 0.6];
            counts.add(finished[0], finished[1]);
            means.add([
                finished[0].then_some((luck * 1000.0) as u64),
                finished[1].then_some((again * 1000.0) as u64),
            ]);
        }
        let [low, high] = counts.interval(150, 1.96);
        assert_eq!(counts.differs(1.96), low > 0.0 || high < 0.0);
        held[0] += u32::from((low..high).contains(&0.1));
        held[1] += u32::from(means.interval(0.05).is_some_and(|[low, high]| (low..high).contains(&50.0)));
    }
    assert!(held.iter().all(|times| (1870..=1935).contains(times)), "{held:?} of 2000");
}
