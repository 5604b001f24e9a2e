//! A study's results as maps and tracks.

use footfall_analysis::crowd::{HeatKey, HeatKind, HeatLayer, LayerTile};
use footfall_analysis::exhibit::{Actor, Shading};
use footfall_level::Point;

use super::Study;

impl Study {
    /// A solution's track, by [`StealthWay::number`](super::StealthWay::number). It is found again from its seed.
    pub fn track(&self, number: Option<u32>) -> Option<Actor> {
        match number.filter(|_| self.plan.method != crate::SearchMethod::Astar) {
            Some(number) => {
                Some(self.game.actor(self.plan.solve(&self.game, number).solution()?, &self.scene))
            }
            None => Some(self.game.actor(self.fastest.as_ref()?, &self.scene)),
        }
    }

    /// Where the solutions spend their time.
    pub fn heat(&self) -> HeatLayer {
        HeatLayer::time_spent(&self.heat, self.report.found)
    }

    /// Each spot in reach, with the share of the time for which it is watched.
    pub fn watched(&self) -> impl Iterator<Item = (Point, f32)> {
        let (stage, origin) = (&self.game.stage, self.scene.world().geometry.origin);
        (0..stage.floor.start())
            .map(move |spot| ((stage.floor.feet(spot) + origin).to_array(), stage.watched[spot as usize]))
    }

    /// The same as tiles, without those that are never watched.
    pub fn watched_layer(&self) -> HeatLayer {
        let tile = self.report.resolution;
        let tiles = self.watched().filter(|&(_, share)| share > 0.0).map(|([x, y, z], share)| {
            let [x, z] = [x, z].map(|metres| (metres / tile).floor() as i32);
            LayerTile { x, z, y: y as f32, value: share.into(), share }
        });
        let key = HeatKey { kind: HeatKind::Seen, tile, middle: 0.5, top: 1.0, is_capped: false };
        HeatLayer { key, tiles: tiles.collect() }
    }
}

/// A heatmap for an exhibit.
pub fn shading(layer: &HeatLayer) -> Shading {
    let tiles = layer.tiles.iter().map(|tile| (tile.x, tile.z, tile.y, tile.share)).collect();
    Shading { tile: layer.key.tile, tiles, is_crisp: layer.key.kind == HeatKind::Seen }
}
