//! Recorded frame times.

use footfall_formats::frame_times::{FrameTime, read};
use footfall_level::Prices;
use footfall_scout::cost::Load;
use footfall_scout::cost::fit::{Observation, PriceFit, settle};
use footfall_scout::cost::heat::CostMap;
use rand::RngExt;
use serde_json::json;

use crate::support::{rooms, site};

#[test]
fn a_table_reads_alike_however_it_is_written() {
    let expected = [FrameTime { at: [1.5, 0.0, 2.0], yaw: 90.0, ms: 20.0 }];
    for text in [
        "x,y,z,yaw,ms\n1.5,0,2,90,20\n",
        "\u{feff}Frame;FPS;Heading;Pos Z;Pos X\r\n7;50;90;2;1,5\r\n",
        "time\tx (cm)\ty (cm)\tz (cm)\tdirection\tframe time (s)\n3\t150\t0\t200\t90\t0.02",
    ] {
        assert_eq!(read(text.as_bytes()).unwrap(), expected, "{text}");
    }
    let fault = |text: &str| read(text.as_bytes()).unwrap_err().to_string();
    assert!(fault("x,y,z,ms\n1,2,3,4").contains("direction"));
    assert!(fault("x,y,z,yaw,ms\n1,2,3,4,5\n1,2,3,4,-5").starts_with("line 3, column 5"));
}

#[test]
fn a_damaged_table_is_refused_or_finite() {
    let mut rng = footfall_sim::Rng::new(3, 3);
    for _ in 0..2_000 {
        let mut bytes = b"x,y,z,yaw,fps\n1.5,0,2,90,20\n3,0,4,1e2,60\n".to_vec();
        for _ in 0..3 {
            let at = rng.random_range(0..bytes.len() as u32) as usize;
            bytes[at] = b"0e9,;\n\"-.\xff"[rng.random_range(0..10_u32) as usize];
        }
        assert!(
            read(&bytes).unwrap_or_default().iter().all(|own| (own.ms + own.yaw + own.at[0]).is_finite())
        );
    }
}

#[test]
fn the_fit_finds_the_prices_despite_noise_and_hitches() {
    let (truth, mut rng) =
        (Prices { base_ms: 4.0, thousand_triangles_ms: 1.5, object_ms: 0.08 }, footfall_sim::Rng::new(1, 1));
    let observe = |count: u32| {
        let load = Load { triangles: rng.random_range(0..8_000), objects: rng.random_range(0..120) };
        Observation {
            load,
            ms: load.ms(&truth)
                + rng.random_range(-0.5..0.5)
                + if count.is_multiple_of(25) { 80.0 } else { 0.0 },
        }
    };
    let mut observations: Vec<_> = (0..1_000).map(observe).collect();
    let fit = PriceFit::new(&observations, &Prices::default());
    let ratios =
        [fit.prices.base_ms / 4.0, fit.prices.thousand_triangles_ms / 1.5, fit.prices.object_ms / 0.08];
    assert!(
        ratios.iter().all(|ratio| (ratio - 1.0).abs() < 0.03) && fit.error_after_ms < fit.error_before_ms,
        "{fit:?}"
    );

    observations.iter_mut().for_each(|own| own.ms = 20.0 - f64::from(own.load.objects) / 10.0);
    assert_eq!(PriceFit::new(&observations, &truth).prices.object_ms, 0.0, "no price is below 0");
}

#[test]
fn recorded_frames_stand_on_the_floor_and_show_their_worst_direction() {
    let site = site(&rooms(1, json!([{"at": [5, 0, 5], "cost": {"ms": 7}}])));
    let table = "x,y,z,yaw,ms\n5,1.6,5,0,9\n5,1.6,5,0,99\n5,1.6,5,0,9\n5,1.6,5,-90,30\n500,0,5,0,9";
    let (world, mut warnings) = (site.scene.world(), Vec::new());
    let recorded = settle(&read(table.as_bytes()).unwrap(), world, &mut warnings).unwrap();
    let frames = CostMap::recorded(&recorded, &site.level, world).frames;
    assert_eq!(
        (frames.len(), frames[0].at, frames[0].yaw, frames[0].ms, warnings.len()),
        (1, [5.0, 0.0, 5.0], 270.0, 30.0, 1)
    );
    assert_eq!(site.estimator.observe(world, &recorded[0]).ms, 2.0, "less the entity's own cost");
}
