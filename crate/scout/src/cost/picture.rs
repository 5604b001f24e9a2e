//! A picture of a player's view, drawn in software with a ray for each pixel.

use std::ops::ControlFlow;

use footfall_world::{Surface, World};
use glam::{Vec3, Vec3Swizzles};

use super::{Estimator, Moment, Stance};

const WIDTH: usize = 480;
const HEIGHT: usize = 270;
/// Degrees. A flat picture of a wider view would be all edges.
const WIDEST: f32 = 110.0;
/// Degrees that the eye may tilt toward the entity behind a drop.
const MOST_PITCH: f32 = 50.0;
const SKY: Vec3 = Vec3::new(206.0, 222.0, 240.0);
const ENTITY: Vec3 = Vec3::new(96.0, 130.0, 190.0);
const CULPRIT: Vec3 = Vec3::new(226.0, 60.0, 50.0);
const SUN: Vec3 = Vec3::new(0.37, 0.8, 0.47);

/// What a pixel's ray meets first.
#[derive(Clone, Copy)]
struct Hit {
    share: f32,
    normal: Vec3,
    color: Vec3,
    /// Tells one object from the next.
    object: usize,
}

struct Painter<'a> {
    estimator: &'a Estimator,
    moment: &'a Moment,
    eye: Vec3,
    /// The entities in view, each with its box as offsets from the eye.
    boxes: Vec<(usize, Vec3, Vec3)>,
    culprit: Option<usize>,
}

impl Estimator {
    /// A PNG file. `culprit` is an entity to pick out in red.
    pub fn picture(&self, world: &World, stance: Stance, moment: &Moment, culprit: Option<usize>) -> Vec<u8> {
        let wedges = self.wedges(stance.yaw);
        let look = self.look(world, stance.feet, &wedges, moment);
        let boxes = self.figures.iter().enumerate().filter_map(|(entity, figure)| {
            let foot =
                moment.entities[entity].filter(|_| self.showing(&look, entity, moment) != 0)? - look.eye;
            // A little larger, for one whose body is a block.
            let half = figure.size / 2.0 + 0.01;
            let centre = foot + Vec3::Y * figure.size.y / 2.0;
            Some((entity, centre - half, centre + half))
        });
        let painter = Painter { estimator: self, moment, eye: look.eye, boxes: boxes.collect(), culprit };

        let aim = painter.boxes.iter().find(|&&(entity, ..)| Some(entity) == culprit);
        let pitch = aim.map_or(0.0, |&(_, min, max)| libm::atan2f((min + max).y, (min + max).xz().length()));
        let most = MOST_PITCH.to_radians();
        let ((sin, cos), (rise, run)) =
            (libm::sincosf(stance.yaw.to_radians()), libm::sincosf((0.7 * pitch).clamp(-most, most)));
        let (ahead, right) = (Vec3::new(sin * run, rise, cos * run), Vec3::new(-cos, 0.0, sin));
        let per_pixel = 2.0 * libm::tanf(self.fov.min(WIDEST).to_radians() / 2.0) / WIDTH as f32;
        let ray = |pixel: usize| {
            let across = (pixel % WIDTH) as f32 + 0.5 - WIDTH as f32 / 2.0;
            let down = (pixel / WIDTH) as f32 + 0.5 - HEIGHT as f32 / 2.0;
            (ahead + (right * across + ahead.cross(right) * down) * per_pixel).normalize()
                * self.range.min(4000.0)
        };
        let hits: Vec<Option<Hit>> = (0..WIDTH * HEIGHT).map(|pixel| painter.first_hit(ray(pixel))).collect();
        let colors =
            (0..hits.len()).flat_map(|pixel| shade(&hits, pixel).to_array().map(|value| value as u8));
        encode(&colors.collect::<Vec<_>>()).expect("the size is fixed, and memory takes any write")
    }
}

fn encode(colors: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(colors)?;
    writer.finish()?;
    Ok(file)
}

impl Painter<'_> {
    fn first_hit(&self, along: Vec3) -> Option<Hit> {
        let scenery = &self.estimator.scenery;
        let mut first: Option<(f32, usize)> = None;
        scenery.rays.each_hit::<()>(self.eye, self.eye + along, Surface::ANY, |triangle, share| {
            let is_opaque = scenery.colors[scenery.parts[triangle] as usize][3] > 128;
            // Of two faces that lie on each other, the later block's shows, whatever the rounding.
            let is_nearer = first.is_none_or(|(least, other)| {
                if (share - least).abs() > 1e-4 * least {
                    share < least
                } else {
                    scenery.parts[triangle] > scenery.parts[other]
                }
            });
            if is_nearer && is_opaque && scenery.is_there(triangle, &self.moment.open) {
                first = Some((share, triangle));
            }
            ControlFlow::Continue(())
        });
        let on_scenery = first.map(|(share, triangle)| {
            let object = scenery.parts[triangle] as usize;
            let [red, green, blue, _] = scenery.colors[object].map(f32::from);
            let normal = scenery.triangles[triangle].area_vector().normalize_or_zero();
            Hit { share, normal, color: Vec3::new(red, green, blue), object }
        });
        let on_entities = self.boxes.iter().filter_map(|&(entity, min, max)| {
            let (enter, leave) = ((min / along).min(max / along), (min / along).max(max / along));
            let share = enter.max_element();
            let axis = Vec3::AXES[enter.max_position()];
            (0.0 < share && share <= leave.min_element()).then(|| Hit {
                share,
                normal: -axis * along.signum(),
                color: if Some(entity) == self.culprit { CULPRIT } else { ENTITY },
                object: scenery.colors.len() + entity,
            })
        });
        on_scenery.into_iter().chain(on_entities).min_by(|a, b| a.share.total_cmp(&b.share))
    }
}

/// Flat light, and a dark line where one face ends.
fn shade(hits: &[Option<Hit>], pixel: usize) -> Vec3 {
    let Some(hit) = hits[pixel] else { return SKY };
    let beside = [(!pixel.is_multiple_of(WIDTH)).then(|| pixel - 1), pixel.checked_sub(WIDTH)];
    let is_edge = beside.into_iter().flatten().any(|other| {
        hits[other].is_none_or(|other| {
            let is_apart = (other.share - hit.share).abs() > 0.2 * hit.share;
            other.object != hit.object || other.normal.dot(hit.normal) < 0.9 || is_apart
        })
    });
    hit.color * (0.78 + 0.24 * hit.normal.dot(SUN)) * if is_edge { 0.72 } else { 1.0 }
}
