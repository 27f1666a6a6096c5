//! Pictures as plain shapes, which SVG and TikZ both draw. Lengths are in CSS pixels, and `y` runs downwards.

mod map;
mod states;

pub use map::map;
pub use states::states;

use crate::render::picture::colour::Colour;
use crate::render::picture::{Align, Rect};

pub type Point = (f64, f64);

/// The room on a page.
const MAX_WIDTH: f64 = 640.0;
const MAX_HEIGHT: f64 = 700.0;
/// The height of its letters.
pub const TEXT: f64 = 11.0;

pub struct Figure {
    pub size: Point,
    pub shapes: Vec<Shape>,
}

pub enum Shape {
    Patch(Rect, Colour),
    /// Around a centre, with a radius. It hides what is under it.
    Ring(Point, f64),
    /// From a point along cubic curves, each given by two controls and its end, to a head.
    Arrow(Point, Vec<[Point; 3]>),
    /// Centred in height on the point.
    Text(Point, Align, Colour, String),
}

impl Figure {
    /// What makes it fit on a page.
    pub fn scale(&self) -> f64 {
        (MAX_WIDTH / self.size.0).min(MAX_HEIGHT / self.size.1).min(1.0)
    }
}
