//! Hands the fog to the level's shader.

use glam::DVec3;
use three_d::{Interpolation, Program, Texture2D, Vec2, Vec3};

use super::Uploaded;
use super::frame::{Frame, texture};
use crate::watch::FogList;

/// Texels across a list, which every WebGL 2 device allows.
const WIDTH: usize = 2048;

#[derive(Default)]
pub(super) struct FogTextures([Uploaded<FogList, Texture2D>; 3]);

impl FogTextures {
    pub fn bind(&mut self, frame: &Frame<'_>, program: &Program) {
        let (fog, shows) = (&frame.picture.watch.fog, frame.picture.watch.shows_fog);
        let upload = |list: &FogList| {
            // A shader needs textures even where there is no fog.
            let (mut texels, width) = (list.clone(), list.len().clamp(1, WIDTH));
            texels.resize(list.len().max(1).next_multiple_of(width), [0.0; 2]);
            texture(frame.context, &texels, width, Interpolation::Nearest, None)
        };
        // An upload takes the place of the texture bound last, so all of them come first.
        let lists = self.0.iter_mut().zip([&fog.columns, &fog.patches, &fog.places]);
        let textures: Vec<_> =
            lists.map(|(held, list)| held.get(list, DVec3::ZERO, || upload(list))).collect();
        for (name, texture) in ["fogColumns", "fogPatches", "fogPlaces"].into_iter().zip(textures) {
            program.use_texture(name, texture);
        }
        let side = if shows { fog.side } else { 0.0 };
        program.use_uniform("fogGrid", Vec3::from(frame.local(fog.corner)).extend(side));
        program.use_uniform("fogSize", Vec2::from(fog.size));
    }
}
