//! The triangles of one primitive, in its mesh's own coordinates.

use footfall_level::{Problem, limits};
use glam::DVec3;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Primitive, item};

const LIST: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

pub(super) type Triangle = [DVec3; 3];

impl Primitive {
    /// The others are points and lines.
    pub fn is_surface(&self) -> bool {
        matches!(self.mode, None | Some(LIST | STRIP | FAN)) && self.attributes.position.is_some()
    }

    /// How many triangles it claims, before any is read.
    pub fn claimed(&self, buffers: &Buffers) -> Result<usize, Problem> {
        let Some(list) = self.indices.or(self.attributes.position).filter(|_| self.is_surface()) else {
            return Ok(0);
        };
        let corners = item(&buffers.document.accessors, "accessors", list)?.count;
        Ok(if self.mode.unwrap_or(LIST) == LIST { corners / 3 } else { corners.saturating_sub(2) })
    }

    /// No more than it claims, unless it is compressed, and then no more than `most`.
    pub fn triangles(&self, buffers: &Buffers, most: usize) -> Result<Vec<Triangle>, Problem> {
        let Some(position) = self.attributes.position.filter(|_| self.is_surface()) else {
            return Ok(Vec::new());
        };
        if self.claimed(buffers)? > most {
            return Err(too_many_triangles());
        }
        let positions = Accessor::<3>::new(buffers, position)?;
        let indices = self.indices.map(|indices| Accessor::<1>::new(buffers, indices)).transpose()?;
        let corner = |place: usize| {
            let vertex = indices
                .as_ref()
                .and_then(|indices| indices.get(place))
                .map_or(place, |[index]| index as usize);
            positions.get(vertex).map(DVec3::from).ok_or_else(|| {
                Problem::new("", format!("it uses vertex {vertex}, but there are only {}", positions.count))
            })
        };
        let triangle = |at: usize| {
            let [a, b, c] = match self.mode {
                Some(STRIP) => [at, at + 1 + at % 2, at + 2 - at % 2],
                Some(FAN) => [at + 1, at + 2, 0],
                _ => [3 * at, 3 * at + 1, 3 * at + 2],
            };
            Ok([corner(a)?, corner(b)?, corner(c)?])
        };
        (0..self.claimed(buffers)?).map(triangle).collect()
    }
}

pub(super) fn too_many_triangles() -> Problem {
    Problem::new("", limits::too_many("triangles", limits::TRIANGLES))
}
