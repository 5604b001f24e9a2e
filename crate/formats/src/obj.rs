//! Wavefront OBJ: each object or group becomes a mesh, in the file's own coordinates.
//!
//! Read here and not by a library, because an error must name its line.

use footfall_level::{Level, Mesh, Problem, UpAxis, limits};
use glam::DVec3;

use crate::import::{Import, Input};
use crate::model::{self, Object};
use crate::text::{self, quoted};

/// Statements that say nothing about where a player can walk.
const COSMETIC: [&str; 12] =
    ["vt", "vn", "vp", "s", "mg", "l", "p", "usemtl", "mtllib", "usemap", "maplib", "lod"];
/// Dividing a polygon takes time that grows with the square of its corners.
const MOST_CORNERS: usize = 10_000;

pub(crate) fn is_one(input: &Input) -> bool {
    let statements = text::lines(input.text()).filter(|(_, line)| !line.starts_with('#'));
    (input.has_extension("obj") && !input.is_json())
        || statements.take(50).any(|(_, line)| {
            let (keyword, rest) = split_keyword(line);
            keyword.eq_ignore_ascii_case("v") && vertex(rest).is_ok()
        })
}

struct Face {
    line: usize,
    part: usize,
    /// Where its corners end in [`Reader::corners`].
    end: usize,
}

#[derive(Default)]
struct Reader {
    vertices: Vec<DVec3>,
    /// Vertex numbers from 0. A face may name a vertex that comes after it.
    corners: Vec<u32>,
    faces: Vec<Face>,
    /// The name of each part that has faces.
    parts: Vec<String>,
    /// The name of a part that has been announced and has no face yet.
    next_part: Option<String>,
    /// The first line that was not understood, and how many were not.
    skipped: Option<(Problem, usize)>,
}

pub(crate) fn read(input: &Input, import: &mut Import) -> Result<Level, Problem> {
    import.units(1.0, Some(UpAxis::Y));
    let mut reader = Reader { next_part: Some(String::new()), ..Reader::default() };
    let mut continued = String::new();
    for (number, line) in text::lines(input.text()) {
        let line = line.split('#').next().unwrap_or(line).trim_end();
        if let Some(start) = line.strip_suffix('\\') {
            continued.extend([start, " "]);
            continue;
        }
        let whole = if continued.is_empty() { line } else { &(std::mem::take(&mut continued) + line) };
        reader.statement(number, whole).map_err(|cause| Problem::on_line(number, cause))?;
    }
    if reader.faces.is_empty() {
        return Err(Problem::new(
            "",
            format!(
                "there are {} vertices but no faces (\"f\" lines), so nothing to walk on",
                reader.vertices.len()
            ),
        ));
    }
    if let Some((first, count)) = reader.skipped.take() {
        import.warn(match count {
            1 => first,
            _ => Problem::new(first.place, format!("{}, as are {} more lines", first.cause, count - 1)),
        });
    }
    let objects = reader.meshes()?.into_iter().map(|mesh| Object::new(&mesh.name.clone(), vec![mesh]));
    let mut level = Level::default();
    model::furnish(&mut level, objects.collect(), import)?;
    Ok(level)
}

impl Reader {
    fn statement(&mut self, line: usize, text: &str) -> Result<(), String> {
        let (keyword, rest) = split_keyword(text);
        let is = |wanted: &str| keyword.eq_ignore_ascii_case(wanted);
        if is("v") {
            if self.vertices.len() == 3 * limits::TRIANGLES {
                return Err(limits::too_many("vertices", 3 * limits::TRIANGLES));
            }
            self.vertices.push(vertex(rest)?);
        } else if is("f") {
            self.face(line, rest)?;
        } else if is("o") || is("g") {
            self.next_part = Some(rest.to_owned());
        } else if !keyword.is_empty() && !COSMETIC.into_iter().any(is) {
            let first = || {
                (Problem::on_line(line, format!("{} is not understood and is left out", quoted(keyword))), 0)
            };
            self.skipped.get_or_insert_with(first).1 += 1;
        }
        Ok(())
    }

    fn face(&mut self, line: usize, corners: &str) -> Result<(), String> {
        let first = self.corners.len();
        for corner in corners.split_whitespace().take(MOST_CORNERS + 1) {
            let number = corner.split('/').next().and_then(|number| number.parse::<i32>().ok());
            let index = match number.ok_or_else(|| format!("{} is not a vertex number", quoted(corner)))? {
                0 => return Err("vertices are numbered from 1, so there is no vertex 0".to_owned()),
                number @ 1.. => number as u32 - 1,
                back => (self.vertices.len() as u32)
                    .checked_add_signed(back)
                    .ok_or_else(|| missing(back.into(), self.vertices.len()))?,
            };
            self.corners.push(index);
        }
        match self.corners.len() - first {
            count @ ..3 => return Err(format!("a face needs at least 3 corners, but this one has {count}")),
            count if count > MOST_CORNERS => {
                return Err(limits::too_many("corners in one face", MOST_CORNERS));
            }
            _ => {}
        }
        self.parts.extend(self.next_part.take());
        self.faces.push(Face { line, part: self.parts.len() - 1, end: self.corners.len() });
        if self.corners.len() - 2 * self.faces.len() > limits::TRIANGLES {
            return Err(limits::too_many("triangles", limits::TRIANGLES));
        }
        Ok(())
    }

    fn meshes(self) -> Result<Vec<Mesh>, Problem> {
        let mut meshes: Vec<Mesh> =
            self.parts.into_iter().map(|name| Mesh::new(name, Vec::new(), Vec::new())).collect();
        // For each vertex, the last part that used it and its number there.
        let mut used = vec![(usize::MAX, 0); self.vertices.len()];
        let (mut start, mut points) = (0, Vec::new());
        for face in &self.faces {
            let (corners, mesh) = (&self.corners[start..face.end], &mut meshes[face.part]);
            points.clear();
            for &corner in corners {
                let point = self.vertices.get(corner as usize);
                let point = point.ok_or_else(|| {
                    Problem::on_line(face.line, missing(i64::from(corner) + 1, self.vertices.len()))
                })?;
                if used[corner as usize].0 != face.part {
                    used[corner as usize] = (face.part, mesh.positions.len() as u32 / 3);
                    mesh.positions.extend(point.to_array());
                }
                points.push(*point);
            }
            mesh.indices
                .extend(triangulate(&points).into_iter().map(|corner| used[corners[corner] as usize].1));
            start = face.end;
        }
        Ok(meshes)
    }
}

fn missing(number: i64, vertices: usize) -> String {
    format!("the face uses vertex {number}, but there are only {vertices}")
}

fn split_keyword(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(keyword, rest)| (keyword, rest.trim()))
}

/// Any numbers after the third are a weight or a colour.
fn vertex(text: &str) -> Result<DVec3, String> {
    let mut words = text.split_whitespace();
    let mut point = DVec3::ZERO;
    for axis in 0..3 {
        let word =
            words.next().ok_or_else(|| format!("a vertex needs 3 numbers, but this one has {axis}"))?;
        // Some exporters write the decimal comma of their machine's language.
        let number = word
            .parse::<f64>()
            .or_else(|_| word.trim_end_matches(',').replace(',', ".").replace('−', "-").parse());
        point[axis] = number.map_err(|_| format!("{} is not a number", quoted(word)))?;
        if !point[axis].is_finite() {
            return Err(format!("{} is not a finite number", quoted(word)));
        }
        if point[axis].abs() > limits::COORDINATE {
            return Err(format!("{} is past the limit of 1,000 km from the origin", quoted(word)));
        }
    }
    Ok(point)
}

/// A polygon's triangles, as corner numbers in threes, facing the way that the polygon does.
fn triangulate(points: &[DVec3]) -> Vec<usize> {
    let facing = |[a, b, c]: [usize; 3]| (points[b] - points[a]).cross(points[c] - points[a]);
    let fan = || (2..points.len()).map(|corner| [0, corner - 1, corner]);
    let normal = fan().map(facing).sum::<DVec3>().normalize_or_zero();
    if fan().all(|triangle| facing(triangle).dot(normal) >= -1e-9) {
        return fan().flatten().collect();
    }
    let (right, up) = normal.any_orthonormal_pair();
    let flat = points.iter().map(|point| [(point - points[0]).dot(right), (point - points[0]).dot(up)]);
    let mut corners: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut corners);
    for triangle in corners.as_chunks_mut::<3>().0 {
        if facing(*triangle).dot(normal) < 0.0 {
            triangle.swap(1, 2);
        }
    }
    corners
}
