//! The triangles of one primitive, in its mesh's own coordinates.

use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, MeshDecoder};
use footfall_level::{Problem, limits};
use glam::DVec3;

use super::accessor::{Accessor, Component};
use super::buffers::Buffers;
use super::document::{Draco, Primitive, item};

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
        if let Some(draco) = &self.extensions.draco {
            return unpack(draco, position, buffers, most);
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

fn unpack(draco: &Draco, position: usize, buffers: &Buffers, most: usize) -> Result<Vec<Triangle>, Problem> {
    let accessor = item(&buffers.document.accessors, "accessors", position)?;
    let component = Component::new(accessor.component_type, accessor.normalized)
        .map_err(|cause| Problem::new("", cause))?;
    let damaged = || Problem::new("", "its Draco data is damaged");

    let limits =
        DecodeLimits::default().with_max_faces(most as u64).with_max_decoded_bytes(limits::FILE_BYTES);
    let mut source = DecoderBuffer::new(buffers.view(draco.buffer_view)?).with_limits(limits);
    let mut mesh = draco_core::Mesh::new();
    MeshDecoder::new().decode(&mut source, &mut mesh).map_err(|error| {
        if error.kind() == ErrorKind::LimitExceeded { too_many_triangles() } else { damaged() }
    })?;
    let attribute = draco.attributes.position.and_then(|id| mesh.attribute_by_unique_id(id as u32));
    let attribute = attribute.filter(|_| mesh.num_points() <= 3 * limits::TRIANGLES).ok_or_else(damaged)?;

    let numbers = attribute.read_f32s(mesh.num_points(), 3);
    let corner = |point: u32| {
        let stored = numbers.as_chunks::<3>().0.get(point as usize).ok_or_else(damaged)?;
        Ok::<_, Problem>(DVec3::from(stored.map(|number| component.meaning(number.into()))))
    };
    mesh.faces().iter().map(|[a, b, c]| Ok([corner(a.0)?, corner(b.0)?, corner(c.0)?])).collect()
}
