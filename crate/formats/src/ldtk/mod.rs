//! LDtk projects and level files. A tile is a cell of the project's default grid.

mod layers;
mod model;
mod value;

use footfall_level::{Level, MapView, Problem};
use glam::DVec2;

use crate::flat::{Budget, Flat, Rect};
use crate::import::{Import, Input};
use crate::json::{self, List};
use crate::text;
use layers::Builder;
use model::{Project, Stage, World};

/// The choice of every level of a world at once.
const ALL: &str = "all";

pub(crate) fn is_one(input: &Input) -> bool {
    input.is_json()
        && ["\"layerInstances\"", "\"LDtk Project JSON\""].iter().any(|key| input.text().contains(key))
}

/// Whether it is one level of a project that keeps each in a file of its own.
pub(crate) fn is_part(input: &Input) -> bool {
    is_one(input) && !input.text().contains("\"defs\"")
}

pub(crate) fn read(input: &Input, import: &mut Import) -> Result<Level, Problem> {
    let mut project: Project = json::parse(input.text())?;
    let levels = if is_part(input) { List(vec![json::parse(input.text())?]) } else { project.levels };
    let own = World { identifier: String::new(), world_layout: project.world_layout, levels };
    project.worlds.0.insert(0, own);
    project.worlds.0.retain(|world| !world.levels.is_empty());
    let (mut world, chosen) = choose(project.worlds.0, import)?;

    let mut flat = Flat::new(import, 1.0, MapView::Top);
    let mut stages = Vec::new();
    for (origin, stage) in arrange(&mut world, chosen, flat.import) {
        stages.push(with_layers(stage, flat.import).map(|stage| (origin, stage)));
    }
    let stages: Vec<(DVec2, Stage)> = stages.into_iter().collect::<Result<_, _>>()?;

    let layers = stages.iter().flat_map(|(_, stage)| stage.layer_instances.as_deref().unwrap_or_default());
    let tile = project.default_grid_size.or(layers.clone().map(|layer| layer.grid_size).reduce(f64::max));
    let tile = tile
        .filter(|&tile| tile >= 1.0)
        .ok_or_else(|| Problem::new("defaultGridSize", "must be 1 or more"))?;
    let has_values = layers.clone().any(|layer| layer.int_grid_csv.iter().any(|&value| value != 0));
    let mut builder =
        Builder { flat, definitions: &project.defs, tile, has_values, budget: Budget::for_tiles() };
    for (origin, stage) in &stages {
        let within = |problem: Problem| problem.within(&format!("level {}", text::quoted(&stage.identifier)));
        let size = DVec2::new(stage.px_wid, stage.px_hei);
        builder.flat.cover(Rect { min: origin / tile, size: size / tile }).map_err(within)?;
        for layer in stage.layer_instances.as_deref().unwrap_or_default() {
            let added = builder.add(layer, *origin);
            added
                .map_err(|problem| within(problem.within(&format!("layer {}", text::quoted(&layer.name)))))?;
        }
    }
    flat = builder.flat;
    flat.finish()
}

fn is_linear(world: &World) -> bool {
    world.world_layout.as_deref().is_some_and(|layout| layout.starts_with("Linear"))
}

/// A world, and one of its levels or all. Levels that lie together on a map come together unless one is asked for.
fn choose(mut worlds: Vec<World>, import: &mut Import) -> Result<(World, Option<usize>), Problem> {
    let first = worlds.first().ok_or_else(|| Problem::new("", "the project has no levels"))?;
    let singles = worlds
        .iter()
        .enumerate()
        .flat_map(|(index, world)| (0..world.levels.len()).map(move |level| (index, Some(level))));
    let wholes = (0..worlds.len()).filter(|&index| worlds[index].levels.len() > 1).map(|index| (index, None));
    let options: Vec<(usize, Option<usize>)> = singles.chain(wholes).collect();
    let name = |&(index, level): &(usize, Option<usize>)| {
        let own = level.map_or(ALL, |level| &worlds[index].levels[level].identifier);
        if worlds.len() > 1 { format!("{}/{own}", worlds[index].identifier) } else { own.to_owned() }
    };
    let guess = options.iter().position(|&option| option == (0, None) && !is_linear(first)).unwrap_or(0);
    let (index, level) = options[import.level(options.iter().map(name).collect(), guess)?];
    Ok((worlds.swap_remove(index), level))
}

/// The chosen levels, each with its corner in pixels. A level by itself begins at the origin.
fn arrange(world: &mut World, chosen: Option<usize>, import: &mut Import) -> Vec<(DVec2, Stage)> {
    let mut stages = std::mem::take(&mut world.levels.0);
    if let Some(index) = chosen {
        return vec![(DVec2::ZERO, stages.swap_remove(index))];
    }
    if is_linear(world) {
        let way = if world.world_layout.as_deref() == Some("LinearVertical") { DVec2::Y } else { DVec2::X };
        let mut next = DVec2::ZERO;
        let in_line = |stage: Stage| {
            let corner = next;
            next += way * DVec2::new(stage.px_wid, stage.px_hei);
            (corner, stage)
        };
        return stages.into_iter().map(in_line).collect();
    }
    let (count, depth) = (stages.len(), stages[0].world_depth);
    stages.retain(|stage| stage.world_depth == depth);
    import.leave_out("levels at another depth", count - stages.len());
    stages.into_iter().map(|stage| (DVec2::new(stage.world_x, stage.world_y), stage)).collect()
}

fn with_layers(stage: Stage, import: &mut Import) -> Result<Stage, Problem> {
    let (None, Some(path)) = (&stage.layer_instances, &stage.external_rel_path) else { return Ok(stage) };
    json::parse(&text::decode(&import.side_file(path)?)).map_err(|problem| problem.within(path))
}
