//! A level's layers: values, tiles and entities.

use std::collections::BTreeMap;

use footfall_level::{LayerRole, MapView, Patrol, Problem};
use glam::{DVec2, Vec2};

use super::model::{Definitions, Field, Instance, Layer};
use crate::flat::{
    Budget, Cell, Flat, KEY_FIELDS, LOCKED_FIELD, Lattice, Links, Outline, Rect, TARGET_FIELDS,
};
use crate::import::{Class, Meaning, guess_class, guess_object, guess_role, suggests_side};

pub(super) struct Builder<'d, 'i, 'a> {
    pub flat: Flat<'i, 'a>,
    pub definitions: &'d Definitions,
    /// Pixels to a tile.
    pub tile: f64,
    /// An IntGrid says where the walls are, so tiles are only art.
    pub has_values: bool,
    pub budget: Budget,
}

impl Builder<'_, '_, '_> {
    /// `corner` is the level's, in pixels.
    pub fn add(&mut self, layer: &Layer, corner: DVec2) -> Result<(), Problem> {
        if layer.grid_size < 1.0 {
            return Err(Problem::new("__gridSize", "must be 1 or more"));
        }
        let origin = (corner + DVec2::new(layer.offset_x, layer.offset_y)) / self.tile;
        let lattice = Lattice { origin, cell: layer.grid_size / self.tile };
        if layer.int_grid_csv.is_empty() {
            self.tiles(layer, lattice)?;
        } else {
            self.values(layer, lattice)?;
        }
        layer.entity_instances.iter().try_for_each(|instance| self.entity(instance, lattice))
    }

    fn values(&mut self, layer: &Layer, lattice: Lattice) -> Result<(), Problem> {
        let (values, columns) = (&layer.int_grid_csv, layer.columns as usize);
        if self.budget.charge(layer.columns.into(), layer.rows.into())? != values.len() {
            let cause = format!("there are {} values for {columns} by {} cells", values.len(), layer.rows);
            return Err(Problem::new("intGridCsv", cause));
        }
        let mut by_value: BTreeMap<u32, Vec<Cell>> = BTreeMap::new();
        for (index, &value) in values.iter().enumerate().filter(|(_, value)| **value != 0) {
            by_value.entry(value).or_default().push([(index % columns) as i32, (index / columns) as i32]);
        }
        let definition = self.definitions.layers.iter().find(|own| own.identifier == layer.name);
        let defined = definition.map_or(&[][..], |definition| &definition.int_grid_values);
        for (value, cells) in by_value {
            let label = defined.iter().find(|own| own.value == value).and_then(|own| own.identifier.clone());
            let label = label.unwrap_or_else(|| value.to_string());
            let name = format!("{}/{label}", layer.name);
            if suggests_side(&label) {
                self.flat.import.suggest_side();
            }
            let role = guess_role(&label);
            let meaning = match guess_class(&label).filter(|_| role.is_none()) {
                Some(class) => self.flat.import.objects(&name, cells.len(), Meaning::Thing(class)),
                None => {
                    let guess = self.seen(role.or(guess_role(&layer.name)).unwrap_or(LayerRole::Solid));
                    Meaning::Tile(self.flat.import.layer(&name, cells.len(), guess))
                }
            };
            self.flat.tiles(&name, meaning, lattice, &cells)?;
        }
        Ok(())
    }

    /// From the side, the ground is what players stand on.
    fn seen(&self, role: LayerRole) -> LayerRole {
        if role == LayerRole::Floor && self.flat.view == MapView::Side { LayerRole::Solid } else { role }
    }

    fn tiles(&mut self, layer: &Layer, lattice: Lattice) -> Result<(), Problem> {
        let tiles = layer.grid_tiles.iter().chain(layer.auto_layer_tiles.iter());
        let cell = |px: [f32; 2]| (Vec2::from(px).as_dvec2() / layer.grid_size).round().as_ivec2().to_array();
        let mut cells: Vec<Cell> = tiles.map(|tile| cell(tile.px)).collect();
        cells.sort_unstable();
        cells.dedup();
        if cells.is_empty() {
            return Ok(());
        }
        self.budget.charge(cells.len() as u64, 1)?;
        let is_full =
            4 * cells.len() as u64 >= u64::from(layer.columns).saturating_mul(3 * u64::from(layer.rows));
        let guess = match guess_role(&layer.name) {
            Some(LayerRole::Floor) if self.flat.view == MapView::Top => LayerRole::Floor,
            _ if self.has_values => LayerRole::LeftOut,
            Some(role) => self.seen(role),
            None if is_full => LayerRole::Floor,
            None => LayerRole::Solid,
        };
        let role = self.flat.import.layer(&layer.name, cells.len(), guess);
        self.flat.tiles(&layer.name, Meaning::Tile(role), lattice, &cells)
    }

    fn entity(&mut self, instance: &Instance, lattice: Lattice) -> Result<(), Problem> {
        let values = |names: &'static [&str]| {
            let is_named =
                move |field: &&Field| names.iter().any(|name| field.name.eq_ignore_ascii_case(name));
            instance.field_instances.iter().filter(is_named).map(|field| &field.value)
        };
        let field = |names| values(names).map(|value| value.text.as_str()).find(|text| !text.is_empty());
        let references = |names| {
            let all = values(names)
                .flat_map(|value| value.parts.iter().map(|part| &part.entity_iid.0).chain([&value.text]));
            all.filter(|name| !["", "true", "false"].contains(&name.as_str())).cloned()
        };
        // An `Item` whose `type` is `Health` is a class of its own.
        let (class, kind) = (&instance.class, field(&["type", "kind", "class"]));
        let row = kind.map_or_else(|| class.clone(), |kind| format!("{class}/{kind}"));
        let guess = (guess_object(&row).or_else(|| instance.tags.iter().find_map(|tag| guess_object(tag))))
            .unwrap_or(Meaning::Thing(Class::Type("poi")));
        let meaning = self.flat.import.objects(&row, 1, guess);

        let size = DVec2::new(instance.width, instance.height);
        let corner = DVec2::from(instance.px) - size * DVec2::from(instance.pivot);
        let rect = Rect { min: lattice.origin + corner / self.tile, size: size / self.tile };
        let id = format!("{class} {}", instance.iid.split('-').next().unwrap_or_default());
        let name = field(&["name", "title"]).or(kind).unwrap_or(class);
        let links = Links {
            names: [&instance.iid, name, kind.unwrap_or_default(), class].map(str::to_owned).into(),
            key: references(&KEY_FIELDS).next(),
            is_locked: field(&[LOCKED_FIELD]) == Some("true"),
            targets: references(&TARGET_FIELDS).collect(),
        };
        let outline = Outline { points: rect.corners(), is_closed: true };
        let Some(number) = self.flat.linked(links, |flat| flat.object(meaning, &id, name, &outline))? else {
            return Ok(());
        };
        let cells = values(&["patrol", "path", "route", "waypoints"]).flat_map(|value| &value.parts);
        let cells = cells.filter_map(|part| Some([part.cx.0.parse().ok()?, part.cy.0.parse().ok()?]));
        let stops = cells.map(|cell| self.flat.foot(lattice.rect(cell, [1, 1])));
        let points: Vec<_> = [self.flat.foot(rect)].into_iter().chain(stops).collect();
        self.flat.level.entities[number].patrol =
            (points.len() > 1).then_some(Patrol { points, speed: 1.0, wait: 0.0 });
        Ok(())
    }
}
