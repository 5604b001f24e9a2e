//! Puts a picture on the screen.

mod fog;
mod frame;
mod ground;
mod icons;
mod level;
mod players;
mod shapes;
mod upright;
mod watch;

use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;

use footfall_editor::Camera;
use glam::DVec3;
use three_d::{ClearState, Context, CoreError, DepthTest, RenderTarget, Viewport};

use self::frame::Frame;
use self::ground::GroundPass;
use self::icons::IconPass;
use self::level::LevelPass;
use self::players::PlayerPass;
use self::shapes::{ShapePass, Shapes};
use crate::marker::Markers;
use crate::{Gl, Overlay, Picture};

const LIGHT_BACKDROP: [f32; 3] = [0.929, 0.937, 0.949];
const DARK_BACKDROP: [f32; 3] = [0.078, 0.086, 0.106];
const LIGHT_SKY: [f32; 3] = [0.76, 0.86, 0.96];
const DARK_SKY: [f32; 3] = [0.09, 0.13, 0.22];
const PLAYER: [f32; 3] = [0.22, 0.58, 1.0];
const STALE_PLAYER: [f32; 3] = [0.68, 0.72, 0.78];
const PERSON: [f32; 3] = [0.0, 0.76, 0.46];

/// The GPU's copy of a part of the picture, made again when the part is replaced or the origin moves.
struct Uploaded<Part, OnGpu>(Option<(Rc<Part>, DVec3, OnGpu)>);

impl<Part, OnGpu> Default for Uploaded<Part, OnGpu> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Part, OnGpu> Uploaded<Part, OnGpu> {
    fn get(&mut self, part: &Rc<Part>, origin: DVec3, upload: impl FnOnce() -> OnGpu) -> &mut OnGpu {
        self.0.take_if(|(held, held_origin, _)| !Rc::ptr_eq(held, part) || *held_origin != origin);
        &mut self.0.get_or_insert_with(|| (Rc::clone(part), origin, upload())).2
    }
}

/// Shaders, buffers and textures. It holds nothing that a [`Picture`] cannot give again.
pub struct Renderer {
    context: Context,
    level: LevelPass,
    ground: GroundPass,
    shapes: ShapePass,
    icons: IconPass,
    players: PlayerPass,
    upright_heat: upright::UprightHeat,
    pins: Uploaded<Markers, Shapes>,
    paths: Uploaded<Overlay, Shapes>,
    people_paths: [Uploaded<Overlay, Shapes>; 2],
    exhibit: [Uploaded<Overlay, Shapes>; 2],
    circles: Uploaded<Overlay, Shapes>,
    rules: [Uploaded<Overlay, Shapes>; 3],
    walkable: Uploaded<Overlay, Shapes>,
    overlay: Uploaded<Overlay, Shapes>,
    handles: Uploaded<Overlay, Shapes>,
}

impl Renderer {
    pub fn new(gl: Gl) -> Result<Self, CoreError> {
        #[allow(clippy::arc_with_non_send_sync, reason = "three-d asks for an Arc, also in a browser")]
        let context = Context::from_gl_context(Arc::new(gl))?;
        Ok(Self {
            level: LevelPass::new(&context)?,
            ground: GroundPass::new(&context)?,
            people_paths: Default::default(),
            exhibit: Default::default(),
            walkable: Uploaded::default(),
            shapes: ShapePass::new(&context)?,
            icons: IconPass::new(&context)?,
            players: PlayerPass::new(&context)?,
            upright_heat: Default::default(),
            pins: Uploaded::default(),
            paths: Uploaded::default(),
            circles: Uploaded::default(),
            rules: Default::default(),
            overlay: Uploaded::default(),
            handles: Uploaded::default(),
            context,
        })
    }

    /// Draws on the screen, which is `width` by `height` device pixels.
    pub fn draw(&mut self, picture: &Picture, camera: &Camera, width: u32, height: u32) {
        let context = self.context.clone();
        let frame = Frame::new(&context, picture, camera, Viewport::new_at_origo(width, height));
        self.level.prepare(&frame);
        self.fill(&frame, [width, height]);
    }

    /// Draws in the frame's part of the screen.
    fn fill(&mut self, frame: &Frame<'_>, [width, height]: [u32; 2]) {
        let [red, green, blue] = match (frame.picture.look.in_person, frame.picture.look.dark) {
            (false, false) => LIGHT_BACKDROP,
            (false, true) => DARK_BACKDROP,
            (true, false) => LIGHT_SKY,
            (true, true) => DARK_SKY,
        };
        let (screen, part) = (RenderTarget::screen(frame.context, width, height), frame.viewport.into());
        let blank = ClearState::color_and_depth(red, green, blue, 1.0, 1.0);
        let Ok(_) = screen.clear_partially(part, blank).write_partially(part, || {
            self.draw_layers(frame);
            Ok::<(), Infallible>(())
        });
    }

    fn draw_layers(&mut self, frame: &Frame<'_>) {
        let (picture, look) = (frame.picture, frame.picture.look);
        let hidden = DepthTest::LessOrEqual;
        let draw = |held: &mut Uploaded<Overlay, Shapes>, overlay: &Rc<Overlay>, depth| {
            self.shapes.draw(frame, held.get(overlay, frame.origin, || Shapes::new(frame, overlay)), depth);
        };

        self.level.draw_opaque(frame);
        if !look.in_person {
            self.ground.draw_grid(frame);
            self.ground.draw_sketch(frame);
            draw(&mut self.walkable, &picture.walkable, hidden);
        }
        self.upright_heat.draw(frame, &self.shapes);
        let exhibit = picture.exhibit.as_ref().filter(|_| !look.in_person);
        if let Some(exhibit) = exhibit {
            self.players.draw(frame, exhibit.feet(look.seconds), PLAYER);
        } else if look.players {
            let tint = if look.stale { STALE_PLAYER } else { PLAYER };
            self.players.draw(frame, picture.replay.standing(look).map(|(_, feet)| feet), tint);
            self.players.draw(frame, picture.people.feet.iter().copied(), PERSON);
        }
        self.players.draw(frame, picture.body.into_iter(), PERSON);
        for &(foot, [red, green, blue, _]) in &picture.rules.bodies {
            self.players.draw(
                frame,
                [foot].into_iter(),
                [red, green, blue].map(|part| f32::from(part) / 255.0),
            );
        }
        watch::draw_ground(frame, &self.shapes, &mut self.players);
        self.level.draw_edges(frame);
        if let Some(exhibit) = exhibit {
            draw(&mut self.exhibit[0], &exhibit.shapes, hidden);
            draw(&mut self.exhibit[1], &exhibit.on_top, DepthTest::Always);
        } else {
            if !look.in_person && !look.stale {
                draw(&mut self.circles, &picture.circles, hidden);
            }
            if look.paths && !look.stale {
                draw(&mut self.paths, &picture.replay.paths, hidden);
            }
            if !look.in_person {
                draw(&mut self.people_paths[0], &picture.people.paths, hidden);
                draw(&mut self.people_paths[1], &picture.people.bold, hidden);
            }
        }
        if look.rules {
            draw(&mut self.rules[0], &picture.rules.cones, hidden);
        }
        if look.rules && !look.in_person {
            draw(&mut self.rules[1], &picture.rules.diagram[0], hidden);
            draw(&mut self.rules[2], &picture.rules.diagram[1], DepthTest::Greater);
        }
        let pins =
            self.pins.get(&picture.markers, frame.origin, || Shapes::new(frame, &picture.markers.pins));
        self.shapes.draw(frame, pins, hidden);
        self.level.draw_translucent(frame);
        draw(&mut self.overlay, &picture.overlay, hidden);
        self.icons.draw(frame);
        watch::draw_over(frame, &self.shapes);
        draw(&mut self.handles, &picture.handles, DepthTest::Always);
    }
}
