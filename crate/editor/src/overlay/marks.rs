//! Drawing what has no solid of its own: cuts, notes, entities' ranges, the ruler and the figure.

use footfall_level::{Entity, Volume};
use glam::DVec3;

use super::{Ink, Pen, circle, metres};
use crate::frame::Frame;
use crate::thing::Listed;
use crate::{Editor, Thing, Tool};

/// Of more cuts than this, only those under the pointer are outlined.
const MOST_CUTS: usize = 100;
/// Characters of a note that the view shows.
const NOTE_LENGTH: usize = 80;
/// Metres above a floor, so that a flat mark does not flicker in it.
const FLOAT: f64 = 0.03;

impl Editor {
    pub(super) fn draw_marks(&self, pen: &mut Pen<'_>) {
        let level = self.level();
        if self.tool == Tool::Select || self.is_cutting() {
            let scene = &self.document.scene;
            let ids: Vec<&str> = if scene.cuts.len() <= MOST_CUTS {
                scene.cuts.iter().map(String::as_str).collect()
            } else {
                self.pointer.into_iter().flat_map(|pixel| scene.along(self.camera.ray(pixel))).collect()
            };
            let cuts = ids.into_iter().filter_map(|id| self.document.block(id)).filter(|block| block.cut);
            for cut in cuts.filter(|cut| !cut.hidden && self.is_shown(cut.at[1])) {
                pen.frame(Frame::of_block(cut), Ink::Cut);
            }
        }
        for note in level.notes.iter().filter(|note| self.is_shown(note.at[1])) {
            let (foot, head) = (DVec3::from(note.at), DVec3::from(note.at) + DVec3::Y);
            let mut text: String = note.text.chars().take(NOTE_LENGTH).collect();
            text += if note.text.is_empty() {
                "Note"
            } else if text.len() < note.text.len() {
                "…"
            } else {
                ""
            };
            pen.line(foot, head, Ink::Note);
            pen.label(head, 10.0, text, Ink::Note);
        }
        let zones = level.blocks.iter().filter(|block| block.volume == Some(Volume::Zone) && !block.cut);
        for zone in zones.filter(|zone| !zone.hidden && !zone.name.is_empty() && self.is_shown(zone.at[1])) {
            let name = zone.name.chars().take(NOTE_LENGTH).collect();
            pen.label(Frame::of_block(zone).point(DVec3::Y), 0.0, name, Ink::Zone);
        }
        for entity in level.entities.iter().filter(|entity| !entity.hidden && self.is_shown(entity.at[1])) {
            self.draw_entity(pen, entity);
        }
        if let Some([from, to]) = self.ruler {
            let rise = (to.y - from.y).abs();
            let climb = if rise > 0.005 { format!(", {} up", metres(rise)) } else { String::new() };
            let seconds = from.distance(to) / level.player.speed;
            pen.line(from, to, Ink::Measure);
            [from, to].into_iter().for_each(|end| pen.cross(end, Ink::Measure));
            let text = format!(
                "{}{climb} · {seconds:.1} s on foot",
                metres((from.distance(to) * 100.0).round() / 100.0)
            );
            pen.label(from.midpoint(to), 14.0, text, Ink::Measure);
        }
        if let Some(at) = self.figure {
            self.draw_figure(pen, at, Ink::Figure);
            pen.label(at + DVec3::Y * level.player.height, 14.0, metres(level.player.height), Ink::Figure);
        }
    }

    fn draw_entity(&self, pen: &mut Pen<'_>, entity: &Entity) {
        let frame = Frame::of_entity(entity);
        let top = frame.point(DVec3::Y);
        if entity.always_known {
            let (right, up) = (self.camera.right(), self.camera.up());
            let pixel = self.camera.metres_per_pixel(top);
            let needle = [up * 9.0, right * 5.0, up * -9.0, right * -5.0]
                .map(|corner| top + (corner + up * 30.0) * pixel);
            pen.polygon(&needle, Ink::Mark);
            pen.fill(&needle, Ink::Mark);
        }
        let is_selected = || {
            let host = entity.on.as_ref().map(Thing::from);
            !self.selection.is_empty()
                && [Some(entity.thing()), host].iter().flatten().any(|thing| self.selection.contains(thing))
        };
        let in_full = self.shows_marks || is_selected();
        if in_full || entity.on.is_some() {
            pen.frame(Frame { size: frame.size + 2.0 * FLOAT, ..frame }, Ink::Mark);
        }
        if !in_full {
            return;
        }
        let reach = circle(frame.at + DVec3::Y * FLOAT, entity.visit_radius);
        pen.polygon(&reach, Ink::Mark);
        pen.fill(&reach, Ink::Mark);
        let sight = entity.fighter.filter(|_| entity.vision.is_none()).map(|fighter| fighter.stats().sight);
        for (name, radius) in [("Sees", sight), ("Heard", Some(entity.sound).filter(|&sound| sound > 0.0))] {
            let Some(radius) = radius else { continue };
            let ring = circle(frame.at + DVec3::Y * FLOAT, radius);
            pen.polygon(&ring, Ink::Mark);
            pen.label(ring[0], 0.0, format!("{name} within {}", metres(radius)), Ink::Mark);
        }
        if entity.salience != 1.0 {
            // Rays, as around a lamp.
            let (inner, outer) = (circle(top, 0.3), circle(top, 0.3 + entity.salience.sqrt() * 0.5));
            inner.into_iter().zip(outer).step_by(4).for_each(|(from, to)| pen.line(from, to, Ink::Mark));
            // Above the handle that lifts it.
            pen.label(top, 84.0, format!("Salience {}", entity.salience), Ink::Mark);
        }
    }

    /// A person as tall and as wide as the player, facing the eye.
    pub(super) fn draw_figure(&self, pen: &mut Pen<'_>, at: DVec3, ink: Ink) {
        let player = &self.level().player;
        let place =
            |(x, y): (f64, f64)| at + self.camera.right() * x * player.radius + DVec3::Y * y * player.height;
        let head =
            [(0.0, 1.0), (0.3, 0.98), (0.4, 0.92), (0.25, 0.86), (-0.25, 0.86), (-0.4, 0.92), (-0.3, 0.98)];
        let body = [(0.7, 0.84), (1.0, 0.76), (0.85, 0.45), (-0.85, 0.45), (-1.0, 0.76), (-0.7, 0.84)];
        let leg =
            |side: f64| [(0.05, 0.45), (0.65, 0.45), (0.55, 0.0), (0.15, 0.0)].map(|(x, y)| (x * side, y));
        for part in [&head[..], &body, &leg(1.0), &leg(-1.0)] {
            let corners: Vec<DVec3> = part.iter().copied().map(place).collect();
            pen.polygon(&corners, ink);
            pen.fill(&corners, ink);
        }
        pen.polygon(&circle(at + DVec3::Y * FLOAT, player.radius), ink);
    }
}
