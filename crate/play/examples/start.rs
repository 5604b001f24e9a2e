//! Times the start of play among 5,000 blocks, and a frame of it.
//!
//! `cargo run --release -p footfall-play --example start`

use std::time::Instant;

use footfall_level::{Block, Level, Problem, Start};
use footfall_play::{Play, PlayInput};

const FRAMES: u32 = 1_200;

fn main() -> Result<(), Problem> {
    let pillar =
        |index: u32| Block::new([f64::from(index % 70) * 3.0, 0.0, f64::from(index / 70) * 3.0], [2.0; 3]);
    let mut level = Level { blocks: (1..5_000).map(pillar).collect(), ..Level::default() };
    level.blocks.push(Block::new([105.0, -1.0, 105.0], [220.0, 1.0, 220.0]));
    level.start = Some(Start { at: [100.5, 0.0, 100.5], yaw: 0.0 });

    let started = Instant::now();
    let mut play = Play::new(&level)?;
    println!("start {:.1?}", started.elapsed());
    play.switch_view();
    let started = Instant::now();
    for _ in 0..FRAMES {
        play.advance(PlayInput { forward: 1.0, turn: 0.2, ..PlayInput::default() }, 1.0 / 60.0);
    }
    println!("frame {:.1?}, over {:.0} m", started.elapsed() / FRAMES, play.state().hud.distance);
    Ok(())
}
