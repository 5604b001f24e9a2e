//! A patrol, drawn a point at a click.

use std::mem::replace;

use footfall_level::{Entity, Patrol, Problem};
use glam::{DVec2, DVec3};

use super::Gesture;
use crate::document::Selection;
use crate::items::Items;
use crate::rules::USUAL_VISION;
use crate::thing::Listed;
use crate::{Editor, Tool};

/// Pixels from the first or the last point within which a click ends the route.
const CLOSING: f64 = 10.0;
/// Metres a second.
const USUAL_SPEED: f64 = 1.5;

pub(crate) struct Route {
    /// As it was before.
    walker: Entity,
    /// Never empty. The first is where the walker stands.
    pub points: Vec<DVec3>,
    /// Where a click would put the next.
    pub next: DVec3,
}

impl Route {
    pub fn new(walker: Entity) -> Self {
        Self { points: vec![walker.at.into()], next: walker.at.into(), walker }
    }

    fn is_at_an_end(&self) -> bool {
        [self.points.first(), self.points.last()].contains(&Some(&self.next))
    }

    fn items(&self, with_next: bool) -> Items {
        let next = Some(&self.next).filter(|_| with_next && !self.is_at_an_end());
        let points: Vec<_> = self.points.iter().chain(next).map(|point| point.to_array()).collect();
        let (speed, wait) =
            self.walker.patrol.as_ref().map_or((USUAL_SPEED, 0.0), |old| (old.speed, old.wait));
        let patrol = (points.len() > 1).then_some(Patrol { points, speed, wait });
        // What walks about cannot keep to a block.
        let on = self.walker.on.clone().filter(|_| patrol.is_none());
        Items { entities: vec![Entity { patrol, on, ..self.walker.clone() }], ..Items::default() }
    }
}

impl Editor {
    /// From the entity at a pixel, or else from a new guard there.
    pub(super) fn start_route(&mut self, pixel: DVec2) -> Gesture {
        let mut ids = self.ids.fork();
        let guard = || {
            let guard = self.new_entity(("guard", "enemy"), &mut ids, self.standing_point(pixel)?.into());
            Some(Entity { vision: Some(USUAL_VISION), ..guard })
        };
        let walker = self.entity_at(pixel).cloned().or_else(guard);
        walker.map_or(Gesture::Idle, |walker| Gesture::Route(Box::new(Route::new(walker))))
    }

    pub(super) fn follow_route(&mut self, route: &mut Route, pixel: DVec2) -> Result<(), Problem> {
        let is_near =
            |point: &DVec3| self.camera.project(*point).is_some_and(|at| at.distance(pixel) <= CLOSING);
        let end = [route.points[0], route.points[route.points.len() - 1]].into_iter().find(is_near);
        let on_walker = self.is_on_icon(&route.walker, pixel).then_some(route.points[0]);
        route.next = end.or(on_walker).or_else(|| self.standing_point(pixel)).unwrap_or(route.next);
        self.document.preview(self.document.putting(route.items(true)))
    }

    pub(super) fn click_route(&mut self, mut route: Box<Route>) -> Result<(), Problem> {
        let ends = route.is_at_an_end() && route.points.len() > 1;
        route.points.extend((!route.is_at_an_end()).then_some(route.next));
        self.gesture = Gesture::Route(route);
        if ends { self.finish_route() } else { Ok(()) }
    }

    pub(crate) fn finish_route(&mut self) -> Result<(), Problem> {
        let Gesture::Route(route) = &self.gesture else { return Ok(()) };
        self.document.preview(self.document.putting(route.items(false)))?;
        self.document.commit(&self.selection);
        self.selection = Selection::from([route.walker.thing()]);
        self.ended_route = true;
        // With this tool its points can be dragged.
        (self.gesture, self.tool) = (Gesture::Idle, Tool::Select);
        Ok(())
    }

    pub(crate) fn remove_last_point(&mut self) -> Result<(), Problem> {
        if let Gesture::Route(mut route) = replace(&mut self.gesture, Gesture::Idle) {
            self.document.roll_back();
            route.points.pop();
            if !route.points.is_empty() {
                self.gesture = Gesture::Route(route);
            }
        }
        self.follow_pointer()
    }
}
