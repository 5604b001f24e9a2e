//! Bakes a level into what players meet: solids, a walk grid, sight and routes.

pub mod solid;
