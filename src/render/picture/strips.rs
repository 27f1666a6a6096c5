//! Paints and encodes a PNG a strip at a time, so that the whole picture is never in memory.

use std::cell::RefCell;
use std::io::{self, Write};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use super::colour::{Colour, PAPER};
use super::{Cells, compression};
use crate::base::diagnostic::Diagnostic;
use crate::base::halt::{Halt, Run};
use crate::base::limits::Budget;

const STRIP_PIXELS: u32 = 1 << 20;

pub struct StripPainter<'a> {
    /// The shapes, which are drawn at `zoom` times their size.
    pub tree: &'a Tree,
    pub zoom: f32,
    pub map: Option<&'a Cells>,
    /// The pixels in one unit of the map's rectangle.
    pub scale: f64,
}

pub fn failed(why: impl std::fmt::Display) -> Halt {
    Diagnostic::error(format!("cannot draw the PNG: {why}")).help("write an .svg file").into()
}

/// Bytes whose length can be read while an encoder is writing to them.
struct Shared<'a>(&'a RefCell<Vec<u8>>);

impl Write for Shared<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl StripPainter<'_> {
    /// Encodes the picture. If a limit is reached it starts again with the fast compression, and finishes that
    /// if there is memory for it.
    pub fn png(&self, budget: &Budget) -> Run<Vec<u8>> {
        match self.encode(budget) {
            Err(Halt::Limit(_)) => self.encode(budget),
            result => result,
        }
    }

    fn encode(&self, budget: &Budget) -> Run<Vec<u8>> {
        let is_last_try = budget.poll().is_err();
        let [width, height] =
            [self.tree.size().width(), self.tree.size().height()].map(|side| (side * self.zoom) as u32);
        let rows = (STRIP_PIXELS / width).clamp(1, height);
        let held = 4 * (width * rows) as usize + self.map.map_or(0, |map| map.places.len());
        let mut memory = budget.claim();
        memory.set(held)?;
        let mut strip =
            Pixmap::new(width, rows).ok_or_else(|| failed(format!("{width} pixels in a row are too many")))?;

        let bytes = RefCell::new(Vec::new());
        let mut encoder = png::Encoder::new(Shared(&bytes), width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(compression(budget));
        if is_last_try {
            encoder.set_filter(png::Filter::Up);
        }
        let mut writer = encoder.write_header().map_err(failed)?;
        let mut stream = writer.stream_writer_with_size(1 << 16).map_err(failed)?;
        for top in (0..height).step_by(rows as usize) {
            if !is_last_try {
                budget.poll()?;
            }
            self.paint_ground(&mut strip, top);
            let place = Transform::from_scale(self.zoom, self.zoom).post_translate(0.0, -(top as f32));
            resvg::render(self.tree, place, &mut strip.as_mut());
            // Every pixel is opaque, so its premultiplied colour is its plain colour.
            stream.write_all(&strip.data()[..4 * (width * rows.min(height - top)) as usize]).map_err(failed)?;
            memory.set(held + bytes.borrow().capacity())?;
        }
        stream.finish().map_err(failed)?;
        writer.finish().map_err(failed)?;
        Ok(bytes.into_inner())
    }

    /// The paper, and the part of the map that lies in the strip whose first row is `top`.
    fn paint_ground(&self, strip: &mut Pixmap, top: u32) {
        let opaque = |Colour([red, green, blue]): Colour| [red, green, blue, u8::MAX];
        let width = strip.width() as usize;
        let (pixels, _) = strip.data_mut().as_chunks_mut::<4>();
        pixels.fill(opaque(PAPER));
        let Some(map) = self.map else { return };
        // Which of `count` cells along one side holds the middle of a pixel.
        let cell = |pixel: usize, start: f64, length: f64, count: usize| {
            let part = ((pixel as f64 + 0.5) / self.scale - start) / length;
            (0.0..1.0).contains(&part).then(|| ((part * count as f64) as usize).min(count - 1))
        };
        let column = |x: usize| cell(x, map.rect.x, map.rect.width, map.across);
        let left = (0..width).position(|x| column(x).is_some()).unwrap_or(width);
        let columns: Vec<usize> = (left..width).map_while(column).collect();
        let palette: Vec<[u8; 4]> = map.palette.iter().copied().map(opaque).collect();
        for (y, line) in (top as usize..).zip(pixels.chunks_exact_mut(width)) {
            let Some(row) = cell(y, map.rect.y, map.rect.height, map.down()) else { continue };
            let places = &map.places[row * map.across..][..map.across];
            for (pixel, column) in line[left..].iter_mut().zip(&columns) {
                *pixel = palette[usize::from(places[*column])];
            }
        }
    }
}
