//! Where players begin.

use footfall_level::{Level, Point, Problem, Start, to_millimetres};
use footfall_world::{CellId, NoFloor, PlaceId, World};
use glam::{DVec3, Vec3, Vec3Swizzles};

/// Metres. A start that moves further than this to get clear is worth a warning.
const NOTABLE_MOVE: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    /// `None` where the start kills.
    pub cell: Option<CellId>,
    pub at: Vec3,
    /// Degrees.
    pub yaw: f32,
}

impl Arrival {
    #[inline(never)]
    pub(super) fn new(level: &Level, world: &World, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        let start = level.start.ok_or_else(|| {
            Problem::new("start", "a run needs a start, as in \"start\": {\"at\": [2, 0, 2]}")
        })?;
        let (given, yaw) = (world.geometry.from_level(start.at), start.yaw.rem_euclid(360.0) as f32);
        let cell = match world.snap(given) {
            Ok(cell) => cell,
            Err(why @ (NoFloor::Void | NoFloor::Deadly)) => {
                warnings.push(Problem::new(
                    "start",
                    format!("{} {why}, so every player dies at once", shown(start.at)),
                ));
                return Ok(Self { cell: None, at: given, yaw });
            }
            Err(why) => return Err(Problem::new("start", format!("{} {why}", shown(start.at)))),
        };
        let middle = world.grid.middle(cell);
        let mut at = if world.grid.column(cell) == world.grid.column_at(given) {
            given.with_y(middle.y)
        } else {
            middle
        };
        if world.body.planar {
            at.z = middle.z;
        } else if at.xz().distance(given.xz()) > NOTABLE_MOVE {
            let cause = format!(
                "{} has no room for the player, who begins at {} instead",
                shown(start.at),
                shown(world.geometry.to_level(at))
            );
            warnings.push(Problem::new("start", cause));
        }
        Ok(Self { cell: Some(cell), at, yaw })
    }
}

/// Gives a level without a start one on its largest connected floor, and returns the notice that says so.
pub fn choose_start(level: &mut Level) -> Result<Option<Problem>, Problem> {
    match level.start {
        Some(_) => Ok(None),
        None => choose_start_in(level, &World::bake(level)?),
    }
}

/// The same as [`choose_start`], for a level that is already baked.
pub(super) fn choose_start_in(level: &mut Level, world: &World) -> Result<Option<Problem>, Problem> {
    if level.start.is_some() {
        return Ok(None);
    }
    world.require_floor()?;
    let (places, floor) = (&world.places, world.places.largest_floor());
    let centre = floor.iter().map(|&place| places[place].at.as_dvec3()).sum::<DVec3>() / floor.len() as f64;
    // The roomiest place, and of those the most central.
    let rank = |place: PlaceId| (-places[place].area, places[place].at.as_dvec3().distance(centre));
    let best = floor.into_iter().reduce(|best, place| if rank(place) < rank(best) { place } else { best });
    let at = world.geometry.to_level(places[best.unwrap_or_default()].at).map(to_millimetres);
    level.start = Some(Start { at, yaw: 0.0 });
    Ok(Some(start_notice(at)))
}

/// Tells the user that a start was chosen for them.
pub fn start_notice(at: Point) -> Problem {
    Problem::new(
        "",
        format!("there is no start, so players begin at {}, on the largest connected floor", shown(at)),
    )
}

fn shown(point: Point) -> String {
    let [x, y, z] = point.map(to_millimetres);
    format!("{x},{y},{z}")
}
