//! A start for a map that marks none. The bake would choose badly: the tops of the walls may be its largest floor.

use footfall_level::{MapView, Problem, Start};
use glam::DVec2;

use super::{Budget, Flat, Rect};

impl Flat<'_, '_> {
    pub(super) fn choose_start(&mut self, all: Rect, floors: &[Rect]) -> Result<(), Problem> {
        // From the side, the top of the highest tile may be the only ground.
        let sky = if self.view == MapView::Side { DVec2::Y * 2.0 } else { DVec2::ZERO };
        let corner = all.min.floor() - sky;
        let size = (all.max() - corner).ceil().max(DVec2::ONE);
        let cells = Budget::for_tiles().charge(size.x as u64, size.y as u64)?;
        let mut tiles =
            Tiles { corner, width: size.x as usize, open: vec![self.view == MapView::Side; cells] };
        for (rects, is_open) in [(floors, true), (&self.blocked[..], false)] {
            rects.iter().try_for_each(|&rect| tiles.paint(rect, is_open, &mut self.scanned))?;
        }
        let (found, yaw) = match self.view {
            MapView::Top => (tiles.middle_of_largest_floor(), 0.0),
            MapView::Side => (tiles.leftmost_ground(), 90.0),
        };
        let (x, y) =
            found.ok_or_else(|| Problem::new("", "every tile is blocked, so nothing is walkable"))?;
        let at = self.foot(Rect { min: corner + DVec2::new(x as f64, y as f64), size: DVec2::ONE });
        self.level.start = Some(Start { at, yaw });
        let mut notice = footfall_sim::start_notice(at.map(|value| value * self.scale));
        if self.view == MapView::Side {
            notice.cause = notice.cause.replace("largest connected floor", "leftmost ground");
        }
        self.import.warn(notice);
        Ok(())
    }
}

struct Tiles {
    corner: DVec2,
    width: usize,
    open: Vec<bool>,
}

impl Tiles {
    /// Floor opens the tiles whose middles it holds, and a wall closes all that it touches.
    fn paint(&mut self, rect: Rect, is_open: bool, budget: &mut Budget) -> Result<(), Problem> {
        let (min, max) = (rect.min - self.corner, rect.max() - self.corner);
        let (first, end) = if is_open { (min.round(), max.round()) } else { (min.floor(), max.ceil()) };
        budget.charge((end.x - first.x) as u64, (end.y - first.y) as u64)?;
        let columns = (first.x as usize).min(self.width)..(end.x as usize).min(self.width);
        let rows = self.open.chunks_mut(self.width).take(end.y as usize).skip(first.y as usize);
        rows.for_each(|row| row[columns.clone()].fill(is_open));
        Ok(())
    }

    fn position(&self, index: usize) -> (usize, usize) {
        (index % self.width, index / self.width)
    }

    /// Ground with room to stand and to take a step, and of that the lowest in the first column that has any.
    fn leftmost_ground(&self) -> Option<(usize, usize)> {
        let is_ground = |index: usize| {
            self.open.get(index + self.width) == Some(&false)
                && self.open[index]
                && self.open[index - self.width]
        };
        let ground = || (self.width..self.open.len()).filter(|&index| is_ground(index));
        let rank = |&index: &usize| (!is_ground(index + 1), index % self.width, usize::MAX - index);
        let under_roof = ground().filter(|&index| index >= 2 * self.width).min_by_key(rank);
        under_roof.or_else(|| ground().min_by_key(rank)).map(|index| self.position(index))
    }

    fn open_neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        let x = index % self.width;
        let sides = [
            (x > 0).then(|| index - 1),
            (x + 1 < self.width).then_some(index + 1),
            index.checked_sub(self.width),
            Some(index + self.width),
        ];
        sides.into_iter().flatten().filter(|&next| self.open.get(next) == Some(&true))
    }

    /// The roomiest tile of the largest open region, and of those the most central.
    fn middle_of_largest_floor(&self) -> Option<(usize, usize)> {
        let mut is_new = self.open.clone();
        let mut largest = Vec::new();
        for seed in 0..is_new.len() {
            let mut region = Vec::from_iter(std::mem::take(&mut is_new[seed]).then_some(seed));
            let mut done = 0;
            while let Some(&index) = region.get(done) {
                done += 1;
                region.extend(self.open_neighbours(index).filter(|&next| std::mem::take(&mut is_new[next])));
            }
            if region.len() > largest.len() {
                largest = region;
            }
        }
        let positions = largest.iter().map(|&index| self.position(index));
        let sums = positions.fold((0, 0), |(xs, zs), (x, z)| (xs + x as u64, zs + z as u64));
        let rank = |index: usize| {
            let ((x, z), count) = (self.position(index), largest.len() as u64);
            (
                4 - self.open_neighbours(index).count(),
                (x as u64).abs_diff(sums.0 / count).pow(2) + (z as u64).abs_diff(sums.1 / count).pow(2),
            )
        };
        largest.iter().copied().min_by_key(|&index| rank(index)).map(|index| self.position(index))
    }
}
