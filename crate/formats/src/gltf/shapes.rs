//! The meshes of nodes, in the level's coordinates.

use footfall_level::{Mesh, Problem, limits};
use glam::DAffine3;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Material, Node, item};
use super::primitive::{Triangle, too_many_triangles};
use super::scene::{Placed, transform};
use crate::import::Import;
use crate::model::weld;

/// The opaque or the clear primitives of a mesh. They stay together, so that a solid of several materials is closed.
#[derive(Default)]
struct Shape {
    triangles: Vec<Triangle>,
    /// That of the primitive with the most triangles.
    color: (usize, Option<String>),
}

/// For each node: nothing, one mesh, or an opaque one and a clear one.
pub(super) fn of_nodes(
    nodes: &[Placed],
    buffers: &Buffers,
    import: &mut Import,
) -> Result<Vec<Vec<Mesh>>, Problem> {
    let meshes = &buffers.document.meshes;
    let mut users = vec![Vec::new(); meshes.len()];
    for (place, placed) in nodes.iter().enumerate() {
        if let Some(mesh) = placed.node.mesh {
            item(meshes, "meshes", mesh)?;
            users[mesh].push((place, instance_count(placed.node, buffers)?));
        }
    }
    let copies = |mesh: usize| users[mesh].iter().fold(0_usize, |sum, (_, count)| sum.saturating_add(*count));
    let used = || (0..meshes.len()).filter(|&mesh| copies(mesh) > 0);

    let mut claimed = 0_usize;
    for mesh in used() {
        for primitive in &meshes[mesh].primitives {
            claimed = claimed.saturating_add(primitive.claimed(buffers)?.saturating_mul(copies(mesh)));
            import.leave_out("points and lines", usize::from(!primitive.is_surface()));
        }
    }
    if claimed > limits::TRIANGLES {
        return Err(too_many_triangles());
    }

    let (mut placed, mut room) = (vec![Vec::new(); nodes.len()], limits::TRIANGLES);
    for mesh in used() {
        let shapes = shapes(mesh, buffers, room / copies(mesh))?;
        for (shape, is_clear) in
            shapes.iter().zip([false, true]).filter(|(shape, _)| !shape.triangles.is_empty())
        {
            room = room
                .checked_sub(shape.triangles.len().saturating_mul(copies(mesh)))
                .ok_or_else(too_many_triangles)?;
            for &(place, count) in users[mesh].iter().filter(|(_, count)| *count > 0) {
                let Placed { index, node, to_world, .. } = nodes[place];
                let instances =
                    instances(node, count, buffers)?.into_iter().map(|instance| to_world * instance);
                let welded = weld(instances.flat_map(|instance| moved(&shape.triangles, instance)))
                    .map_err(|cause| Problem::new(format!("nodes[{index}]"), cause))?;
                let name = if node.name.is_empty() { &meshes[mesh].name } else { &node.name };
                let color = shape.color.1.clone();
                placed[place].push(Mesh { name: name.clone(), color, blocks_sight: !is_clear, ..welded });
            }
        }
    }
    Ok(placed)
}

/// A mirror would turn the faces inward.
fn moved(triangles: &[Triangle], by: DAffine3) -> impl Iterator<Item = Triangle> {
    let is_mirrored = by.matrix3.determinant() < 0.0;
    triangles.iter().map(move |&[a, b, c]| {
        if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| by.transform_point3(corner))
    })
}

fn shapes(mesh: usize, buffers: &Buffers, mut room: usize) -> Result<[Shape; 2], Problem> {
    let mut shapes: [Shape; 2] = Default::default();
    for (number, primitive) in buffers.document.meshes[mesh].primitives.iter().enumerate() {
        let triangles = primitive
            .triangles(buffers, room)
            .map_err(|problem| problem.within(&format!("meshes[{mesh}].primitives[{number}]")))?;
        room = room.checked_sub(triangles.len()).ok_or_else(too_many_triangles)?;
        let material = primitive.material.and_then(|material| buffers.document.materials.get(material));
        let shape = &mut shapes[usize::from(material.is_some_and(Material::is_clear))];
        if triangles.len() > shape.color.0 {
            shape.color = (triangles.len(), material.and_then(Material::color));
        }
        shape.triangles.extend(triangles);
    }
    Ok(shapes)
}

fn instance_count(node: &Node, buffers: &Buffers) -> Result<usize, Problem> {
    let list =
        node.extensions.instancing.as_ref().and_then(|instancing| instancing.attributes.values().next());
    list.map_or(Ok(1), |&list| Ok(item(&buffers.document.accessors, "accessors", list)?.count))
}

fn instances(node: &Node, count: usize, buffers: &Buffers) -> Result<Vec<DAffine3>, Problem> {
    fn list<'a, 'b, const WIDTH: usize>(
        node: &Node,
        name: &str,
        buffers: &'a Buffers<'b>,
    ) -> Result<impl Fn(usize) -> Option<[f64; WIDTH]> + use<'a, 'b, WIDTH>, Problem> {
        let index =
            node.extensions.instancing.as_ref().and_then(|instancing| instancing.attributes.get(name));
        let list = index.map(|&index| Accessor::<WIDTH>::new(buffers, index)).transpose()?;
        Ok(move |instance| list.as_ref()?.get(instance))
    }
    let (moves, turns, scales) = (
        list(node, "TRANSLATION", buffers)?,
        list(node, "ROTATION", buffers)?,
        list(node, "SCALE", buffers)?,
    );
    Ok((0..count).map(|at| transform(moves(at).unwrap_or_default(), turns(at), scales(at))).collect())
}

impl Material {
    fn is_clear(&self) -> bool {
        self.alpha_mode == "BLEND"
            && self.pbr_metallic_roughness.base_color_factor.is_some_and(|[.., alpha]| alpha <= 0.5)
    }

    /// `#rrggbb`, unless a texture decides it.
    fn color(&self) -> Option<String> {
        let surface = &self.pbr_metallic_roughness;
        let linear = surface.base_color_factor.filter(|_| surface.base_color_texture.is_none())?;
        let [red, green, blue, _] = linear.map(|share| {
            let shown = if share <= 0.003_130_8 {
                12.92 * share
            } else {
                1.055 * libm::pow(share, 1.0 / 2.4) - 0.055
            };
            (shown * 255.0).round() as u8
        });
        Some(format!("#{red:02x}{green:02x}{blue:02x}"))
    }
}
