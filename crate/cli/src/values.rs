//! Flag values that clap cannot read by itself.

use std::ops::Range;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use footfall_level::{Point, limits};

/// `X,Y,Z`.
pub fn point(text: &str) -> Result<Point, String> {
    let numbers =
        text.trim().trim_matches(['(', ')', '[', ']']).split(',').map(|number| number.trim().parse::<f64>());
    let point = numbers.collect::<Result<Vec<_>, _>>().ok().and_then(|numbers| Point::try_from(numbers).ok());
    match point {
        None => Err("a point is three numbers, as in 2,0,-5.5".to_owned()),
        Some(point) if !point.iter().all(|number| number.is_finite()) => {
            Err("a number is not finite".to_owned())
        }
        Some(point) if point.iter().any(|number| number.abs() > limits::COORDINATE) => {
            Err("it is past the limit of 1,000 km from the origin".to_owned())
        }
        Some(point) => Ok(point),
    }
}

/// A file to write in one of the formats `own`. Its name may end in anything but another format.
pub fn written_as(own: &'static [&'static str]) -> impl TypedValueParser<Value = PathBuf> {
    const FORMATS: &str = "csv gif glb gltf html jpeg jpg json map obj pdf png svg tmj tmx webp xlsx zip";
    PathBufValueParser::new().try_map(move |path| {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if FORMATS.split(' ').any(|format| format == ending) && !own.contains(&ending.as_str()) {
            return Err(format!("this is written as .{}, not .{ending}", own.join(" or .")));
        }
        Ok(path)
    })
}

/// One of several equal parts of a run.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 1.
    number: u32,
    count: u32,
}

impl Shard {
    /// `I/N`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(number, count)| Some((number.trim().parse().ok()?, count.trim().parse().ok()?)));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("a shard is I/N with I from 1 to N, as in 2/4".to_owned()),
        }
    }

    /// The numbers of its players.
    pub fn players(self, agents: u32) -> Range<u32> {
        let boundary = |shards: u32| (u64::from(agents) * u64::from(shards) / u64::from(self.count)) as u32;
        boundary(self.number - 1)..boundary(self.number)
    }
}
