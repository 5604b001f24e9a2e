//! Generates seeded dungeons as Footfall levels.
