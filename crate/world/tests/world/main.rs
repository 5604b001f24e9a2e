mod shortcuts;
mod solids;
mod support;
mod walking;
