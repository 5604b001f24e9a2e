//! A mental map as a flat picture.

use footfall_sim::watch::{Familiarity, FloorPlan, Patch};
use glam::{DVec2, DVec3};

use crate::{Bitmap, Color};

/// They differ in lightness, so they can be told apart without their hues. The page's legend has the same.
const CHARTED: Color = [58, 64, 84, 255];
const SEEN: Color = [74, 104, 158, 255];
const EXPLORED: Color = [152, 190, 236, 255];
const WALKED: Color = [255, 255, 255, 255];
const OBSTACLE: Color = [226, 140, 48, 255];
/// Metres along the picture's longer side, at most. Of a larger level it shows the part around the player.
const WIDEST: f64 = 96.0;
/// Metres. A floor further above or below the player is another storey, and is drawn faint.
const SAME_STOREY: f32 = 2.0;

/// Seen from above with +x to the right and +z down, or from the side with +y up. What is unknown is clear.
pub struct MapPicture {
    pub bitmap: Bitmap,
    /// Its top left corner, in metres right and down from the level's zero.
    pub corner: DVec2,
    /// Metres along a pixel's side.
    pub side: f64,
}

impl MapPicture {
    pub fn new(plan: &FloorPlan, map: &[Familiarity], feet: DVec3) -> Self {
        let (side, origin, across) = (f64::from(plan.side), DVec3::from(plan.corner), plan.columns[0].max(1));
        let flat = |point: DVec3| DVec2::new(point.x, if plan.is_upright { -point.y } else { point.z });
        let pixel = |patch: &Patch| {
            let down = if plan.is_upright {
                (-patch.y / plan.side).round().into()
            } else {
                f64::from(patch.column / across)
            };
            DVec2::new(f64::from(patch.column % across), down)
        };
        let ends = plan.patches.iter().map(|patch| (pixel(patch), pixel(patch) + 1.0));
        let (mut least, mut most) =
            ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((DVec2::ZERO, DVec2::ONE));
        if plan.is_upright {
            // Room for whoever stands on the top floor.
            least.y -= (4.0 / side).round();
        }
        let size = (most - least).min(DVec2::splat((WIDEST / side).round()));
        least = (flat(feet - origin) / side - size / 2.0).round().clamp(least, most - size);
        most = least + size;

        let height = (feet.y - origin.y) as f32;
        let mut pixels = vec![(f32::INFINITY, [0; 4]); (size.x * size.y) as usize];
        for patch in
            plan.patches.iter().filter(|patch| (pixel(patch).cmpge(least) & pixel(patch).cmplt(most)).all())
        {
            let mut color = match map.get(patch.place as usize) {
                Some(Familiarity::Unknown) if plan.is_charted && !patch.is_obstacle => CHARTED,
                None | Some(Familiarity::Unknown) => continue,
                _ if patch.is_obstacle => OBSTACLE,
                Some(Familiarity::Seen) => SEEN,
                Some(Familiarity::Explored) => EXPLORED,
                Some(Familiarity::Walked) => WALKED,
            };
            let gap = if plan.is_upright { 0.0 } else { (patch.y - height).abs() };
            color[3] = if gap > SAME_STOREY { 90 } else { 255 };
            let (rank, at) = (gap + f32::from(u8::from(patch.is_obstacle)) / 2.0, pixel(patch) - least);
            let shown = &mut pixels[(at.y * size.x + at.x) as usize];
            if rank < shown.0 {
                *shown = (rank, color);
            }
        }
        let bitmap =
            Bitmap { width: size.x as usize, pixels: pixels.iter().map(|&(_, color)| color).collect() };
        Self { bitmap, corner: flat(origin) + least * side, side }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_players_own_storey_covers_the_others() {
        let patch = |column, y, place| Patch { column, y, place, is_obstacle: column == 2 };
        let patches =
            vec![patch(0, 0.0, 0), patch(0, 3.0, 1), patch(1, 0.0, 0), patch(2, 3.0, 1), patch(3, 3.0, 2)];
        let plan = FloorPlan {
            corner: [4.0, 0.0, 6.0],
            side: 0.5,
            columns: [4, 1],
            patches,
            ..FloorPlan::default()
        };
        let map = [Familiarity::Walked, Familiarity::Seen, Familiarity::Unknown];
        let picture = MapPicture::new(&plan, &map, DVec3::new(4.0, 3.0, 6.0));
        assert_eq!(picture.bitmap.pixels, [SEEN, [255, 255, 255, 90], OBSTACLE, [0; 4]]);
        assert_eq!(picture.corner, DVec2::new(4.0, 6.0));
        let charted =
            MapPicture::new(&FloorPlan { is_charted: true, ..plan }, &map, DVec3::new(4.0, 3.0, 6.0));
        assert_eq!(charted.bitmap.pixels[2..], [OBSTACLE, CHARTED]);
    }
}
