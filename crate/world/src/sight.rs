//! Lines that blockers stop for some players and not for others.

use std::ops::ControlFlow;

use glam::Vec3;

use crate::{Geometry, Rays, Surface, World};

impl Rays {
    /// Whether nothing with a flag of `stops` lies between two points, but for blockers that are open.
    /// `geometry` is what the rays were made from.
    pub fn is_clear_past(
        &self,
        geometry: &Geometry,
        [from, to]: [Vec3; 2],
        stops: Surface,
        is_open: impl FnMut(usize) -> bool,
    ) -> bool {
        self.any_hit_past(geometry, [from, to], stops, is_open).is_none()
    }

    /// As [`Self::first_hit`], but for blockers that are open.
    pub fn first_hit_past(
        &self,
        geometry: &Geometry,
        [from, to]: [Vec3; 2],
        stops: Surface,
        is_open: impl Fn(usize) -> bool,
    ) -> Option<(f32, usize)> {
        let mut first: Option<(f32, usize)> = None;
        self.each_hit::<()>(from, to, stops, |triangle, share| {
            let stops = || stop_unless_open(geometry, triangle, &is_open).is_break();
            if first.is_none_or(|first| (share, triangle) < first) && stops() {
                first = Some((share, triangle));
            }
            ControlFlow::Continue(())
        });
        first
    }

    /// The number of some triangle between two points, other than an open blocker's.
    pub(crate) fn any_hit_past(
        &self,
        geometry: &Geometry,
        [from, to]: [Vec3; 2],
        stops: Surface,
        mut is_open: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        self.each_hit(from, to, stops, |triangle, _| stop_unless_open(geometry, triangle, &mut is_open))
    }
}

#[inline]
fn stop_unless_open(
    geometry: &Geometry,
    triangle: usize,
    is_open: impl FnMut(usize) -> bool,
) -> ControlFlow<usize> {
    let fixtures = &geometry.fixtures;
    let is_passed = !fixtures.blockers.is_empty() && fixtures.blocker_of(triangle).is_some_and(is_open);
    if is_passed { ControlFlow::Continue(()) } else { ControlFlow::Break(triangle) }
}

impl World {
    /// As [`Self::shows`], for a player who has opened some blockers.
    #[inline]
    pub fn shows_past(&self, feet: f32, eye: Vec3, target: Vec3, is_open: impl FnMut(usize) -> bool) -> bool {
        if self.geometry.fixtures.blockers.is_empty() {
            return self.shows(feet, eye, target);
        }
        self.occluders(feet, target)
            .is_none_or(|stops| self.rays.is_clear_past(&self.geometry, [eye, target], stops, is_open))
    }

    /// As [`Self::shows_past`], but it first tries the `suspect`: the triangle that hid a target like this one.
    #[inline]
    pub fn shows_again(
        &self,
        suspect: &mut Option<usize>,
        feet: f32,
        [eye, target]: [Vec3; 2],
        is_open: impl Fn(usize) -> bool,
    ) -> bool {
        let Some(stops) = self.occluders(feet, target) else { return true };
        let stop = |triangle, _| stop_unless_open(&self.geometry, triangle, &is_open);
        let hider = suspect
            .and_then(|triangle| self.rays.each_hit_beside(triangle, [eye, target], stops, stop))
            .or_else(|| self.rays.each_hit(eye, target, stops, stop));
        *suspect = hider.or(*suspect);
        hider.is_none()
    }

    /// As [`Self::shows`] for many targets at once, with every blocker open.
    pub(crate) fn shows_each(&self, feet: f32, eye: Vec3, targets: &[Vec3]) -> Vec<bool> {
        let fixtures = &self.geometry.fixtures;
        let is_fixed = |triangle| fixtures.blockers.is_empty() || fixtures.blocker_of(triangle).is_none();
        let Some(stops) = targets.iter().find_map(|&target| self.occluders(feet, target)) else {
            return vec![true; targets.len()];
        };
        // Only some faces of a shell hide a storey.
        let is_outside =
            stops == Surface::STOPS_SIGHT && !self.rays.is_inside(eye, &self.geometry.triangles, stops);
        let mut shows = self.rays.in_sight((eye, is_outside), targets, stops, is_fixed);
        if self.player.see_over_walls {
            shows
                .iter_mut()
                .zip(targets)
                .for_each(|(shows, &target)| *shows |= self.occluders(feet, target).is_none());
        }
        shows
    }

    /// The blockers that must be open for a target to show, in order.
    #[inline]
    pub(crate) fn veils(&self, feet: f32, eye: Vec3, target: Vec3) -> Vec<usize> {
        let mut veils = Vec::new();
        if !self.geometry.fixtures.blockers.is_empty() {
            self.shows_past(feet, eye, target, |blocker| {
                veils.push(blocker);
                true
            });
            veils.sort_unstable();
            veils.dedup();
        }
        veils
    }

    /// Whether a moving block hides `target` at this moment. One that the target is in is its body.
    #[inline]
    pub fn is_eclipsed(&self, eye: Vec3, target: Vec3, seconds: f64) -> bool {
        let movers = &self.geometry.fixtures.movers;
        !movers.is_empty()
            && !self.player.see_over_walls
            && movers.within(eye.min(target), eye.max(target)).any(|(_, mover)| {
                let offset = mover.offset(seconds);
                mover.stops_sight
                    && mover.hull.is_crossed(eye - offset, target - offset)
                    && !mover.hull.contains(target - offset)
            })
    }
}
