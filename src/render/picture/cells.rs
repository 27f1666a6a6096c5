//! Rows of coloured cells, stretched over a rectangle.

use base64::prelude::{BASE64_STANDARD, Engine};
use svg::node::element::Image;

use super::canvas::{Rect, place};
use super::colour::Colour;

#[derive(Clone, Debug)]
pub struct Cells {
    pub rect: Rect,
    pub across: usize,
    /// Places in `palette`, row by row from the top.
    pub places: Vec<u8>,
    /// The first colour is that of the paper, and is transparent in SVG.
    pub palette: Vec<Colour>,
}

impl Cells {
    pub(super) fn down(&self) -> usize {
        self.places.len() / self.across
    }

    /// As a PNG with a pixel for each cell.
    pub(super) fn encode(&self, compression: png::Compression) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.across as u32, self.down() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.iter().flat_map(|colour| colour.0).collect::<Vec<u8>>());
        encoder.set_trns(vec![0]);
        encoder.set_compression(compression);
        // The fast method shortens only runs of zeros, which this filter makes of equal cells.
        encoder.set_filter(if matches!(compression, png::Compression::Fast) {
            png::Filter::Sub
        } else {
            png::Filter::NoFilter
        });
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.places));
        written.expect("whole rows of pixels can be written to memory");
        bytes
    }

    /// The SVG element that shows what [`Cells::encode`] gave.
    pub(super) fn element(&self, encoded: &[u8]) -> Image {
        let mut image = Image::new()
            .set("href", format!("data:image/png;base64,{}", BASE64_STANDARD.encode(encoded)))
            .set("preserveAspectRatio", "none")
            .set("image-rendering", "optimizeSpeed")
            .set("style", "image-rendering:pixelated");
        place(&mut image, self.rect);
        image
    }
}
