//! Indices: triangles that mostly reuse a recent edge and vertex, or a plain sequence of differences.

use super::{Stream, plus_zigzag};

/// The last sixteen of something, the newest first.
#[derive(Default)]
struct Recent<T>([T; 16]);

impl<T> Recent<T> {
    fn push(&mut self, item: T) {
        self.0.rotate_right(1);
        self.0[0] = item;
    }
}

/// Where a corner comes from.
#[derive(Clone, Copy)]
enum Corner {
    /// The lowest vertex that has not been used.
    New,
    Recent(usize),
    /// This far from the last that was spelt out.
    Step(i32),
    Spelt,
}

struct Corners<'a> {
    data: Stream<'a>,
    recent: Recent<u32>,
    unused: u32,
    spelt: u32,
}

impl Corners<'_> {
    /// All are read before any counts as recent.
    fn read<const COUNT: usize>(&mut self, corners: [Corner; COUNT]) -> Option<[u32; COUNT]> {
        let mut vertices = [0; COUNT];
        for (vertex, corner) in vertices.iter_mut().zip(corners) {
            *vertex = match corner {
                Corner::New => self.unused,
                Corner::Recent(age) => self.recent.0[age],
                Corner::Step(by) => self.spelt.wrapping_add_signed(by),
                Corner::Spelt => plus_zigzag(self.spelt, self.data.number()?),
            };
            match corner {
                Corner::New => self.unused += 1,
                Corner::Step(_) | Corner::Spelt => self.spelt = *vertex,
                Corner::Recent(_) => {}
            }
        }
        let fresh =
            vertices.into_iter().zip(corners).filter(|(_, corner)| !matches!(corner, Corner::Recent(_)));
        fresh.for_each(|(vertex, _)| self.recent.push(vertex));
        Some(vertices)
    }
}

pub(super) fn triangles(mut stream: Stream, count: usize) -> Option<Vec<u32>> {
    let has_steps = stream.version(0xe0)? == 1;
    let (codes, common_pairs) = (stream.take(count / 3)?, stream.take_last(16)?);
    let mut corners = Corners { data: stream, recent: Recent::default(), unused: 0, spelt: 0 };
    let mut edges: Recent<[u32; 2]> = Recent::default();
    let mut indices = Vec::with_capacity(count);
    for &code in codes {
        let (edge, rest) = (usize::from(code >> 4), usize::from(code & 15));
        let [a, b, c] = if edge < 15 {
            let [third] = corners.read([match rest {
                0 => Corner::New,
                13 if has_steps => Corner::Step(-1),
                14 if has_steps => Corner::Step(1),
                15 => Corner::Spelt,
                age => Corner::Recent(age),
            }])?;
            [edges.0[edge][0], edges.0[edge][1], third]
        } else {
            let pair = if rest < 14 { common_pairs[rest] } else { corners.data.byte()? };
            if rest >= 14 && pair == 0 {
                corners.unused = 0;
            }
            let other = |code: u8| match code {
                0 => Corner::New,
                15 => Corner::Spelt,
                age => Corner::Recent(usize::from(age) - 1),
            };
            let first = if rest == 15 { Corner::Spelt } else { Corner::New };
            let triangle = corners.read([first, other(pair >> 4), other(pair & 15)])?;
            edges.push([triangle[1], triangle[0]]);
            triangle
        };
        edges.push([c, b]);
        edges.push([a, c]);
        indices.extend([a, b, c]);
    }
    (indices.len() == count && corners.data.0.is_empty()).then_some(indices)
}

/// Each index is a difference from one of two earlier ones, chosen by its lowest bit.
pub(super) fn sequence(mut stream: Stream, count: usize) -> Option<Vec<u32>> {
    stream.version(0xd0)?;
    let mut bases = [0; 2];
    let next = |_| {
        let code = stream.number()?;
        let base = &mut bases[code as usize & 1];
        *base = plus_zigzag(*base, code >> 1);
        Some(*base)
    };
    (0..count).map(next).collect()
}
