//! Lists of numbers in the binary data. They are read where they lie, so a list that only claims to be long is free.

use footfall_level::Problem;

use super::buffers::Buffers;
use super::document::item;
use crate::text::quoted;

/// How one number is stored.
#[derive(Clone, Copy)]
pub(super) struct Component {
    bytes: usize,
    read: fn(&[u8]) -> f64,
    /// What stands for 1, where the numbers are normalised.
    one: Option<f64>,
}

impl Component {
    pub fn new(code: u32, normalized: bool) -> Result<Self, String> {
        macro_rules! stored_as {
            ($type:ty, $one:expr) => {{
                let read = |bytes: &[u8]| {
                    bytes.first_chunk().map_or(0.0, |bytes| <$type>::from_le_bytes(*bytes).into())
                };
                Self { bytes: size_of::<$type>(), read, one: $one.filter(|_| normalized) }
            }};
        }
        Ok(match code {
            5120 => stored_as!(i8, Some(127.0)),
            5121 => stored_as!(u8, Some(255.0)),
            5122 => stored_as!(i16, Some(32767.0)),
            5123 => stored_as!(u16, Some(65535.0)),
            5125 => stored_as!(u32, None),
            5126 => stored_as!(f32, None),
            _ => return Err(format!("{code} is not a componentType of glTF")),
        })
    }

    pub fn meaning(self, stored: f64) -> f64 {
        self.one.map_or(stored, |one| (stored / one).max(-1.0))
    }
}

/// Elements of `WIDTH` numbers, all of them within `bytes`.
struct Run<'a, const WIDTH: usize> {
    bytes: &'a [u8],
    component: Component,
    stride: usize,
    count: usize,
}

impl<'a, const WIDTH: usize> Run<'a, WIDTH> {
    fn new(
        buffers: &'a Buffers,
        (view, offset): (usize, usize),
        component: Component,
        count: usize,
    ) -> Result<Self, Problem> {
        let bytes = buffers.view(view)?;
        let size = WIDTH * component.bytes;
        let stride = buffers.document.buffer_views[view].byte_stride.max(size);
        let length = count.checked_sub(1).map_or(0, |gaps| gaps.saturating_mul(stride).saturating_add(size));
        let bytes = bytes.get(offset..offset.saturating_add(length)).ok_or_else(|| {
            Problem::new("", format!("its {count} elements reach past the end of bufferViews[{view}]"))
        })?;
        Ok(Self { bytes, component, stride, count })
    }

    fn get(&self, index: usize) -> [f64; WIDTH] {
        let Component { bytes, read, .. } = self.component;
        std::array::from_fn(|part| {
            self.component.meaning(read(&self.bytes[index * self.stride + part * bytes..]))
        })
    }
}

pub(super) struct Accessor<'a, const WIDTH: usize> {
    pub count: usize,
    /// Without it, elements are zero.
    dense: Option<Run<'a, WIDTH>>,
    /// Some elements' places, in rising order, and what they are instead.
    sparse: Option<(Run<'a, 1>, Run<'a, WIDTH>)>,
}

impl<'a, const WIDTH: usize> Accessor<'a, WIDTH> {
    pub fn new(buffers: &'a Buffers, index: usize) -> Result<Self, Problem> {
        let own = item(&buffers.document.accessors, "accessors", index)?;
        let read = || {
            let wanted = if WIDTH == 1 { "SCALAR".to_owned() } else { format!("VEC{WIDTH}") };
            if !own.shape.eq_ignore_ascii_case(&wanted) {
                return Err(Problem::new(
                    "",
                    format!("its type must be {wanted}, not {}", quoted(&own.shape)),
                ));
            }
            let stored_as =
                |code, normalized| Component::new(code, normalized).map_err(|cause| Problem::new("", cause));
            let component = stored_as(own.component_type, own.normalized)?;
            let dense =
                own.buffer_view.map(|view| Run::new(buffers, (view, own.byte_offset), component, own.count));
            let sparse = own.sparse.as_ref().map(|sparse| {
                let [places, values] =
                    [&sparse.indices, &sparse.values].map(|part| (part.buffer_view, part.byte_offset));
                let places = Run::new(
                    buffers,
                    places,
                    stored_as(sparse.indices.component_type, false)?,
                    sparse.count,
                )?;
                Ok::<_, Problem>((places, Run::new(buffers, values, component, sparse.count)?))
            });
            Ok(Self { count: own.count, dense: dense.transpose()?, sparse: sparse.transpose()? })
        };
        read().map_err(|problem: Problem| problem.within(&format!("accessors[{index}]")))
    }

    pub fn get(&self, index: usize) -> Option<[f64; WIDTH]> {
        let dense = || self.dense.as_ref().map_or([0.0; WIDTH], |run| run.get(index));
        (index < self.count).then(|| self.replacement(index).unwrap_or_else(dense))
    }

    fn replacement(&self, index: usize) -> Option<[f64; WIDTH]> {
        let (places, values) = self.sparse.as_ref()?;
        let (mut low, mut high) = (0, places.count);
        while low < high {
            let middle = low.midpoint(high);
            match (places.get(middle)[0] as usize).cmp(&index) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(values.get(middle)),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}
