//! Pixels to draw on, and the PNG that they become.

use std::{convert::Infallible, path::Path};

use anyhow::{Context, Result};
use embedded_graphics::{
    mono_font::{MonoFont, MonoTextStyle},
    pixelcolor::Rgb888,
    prelude::*,
    primitives::{PrimitiveStyle, StyledDrawable},
    text::{Alignment, Baseline, Text, TextStyleBuilder},
};

pub struct Canvas {
    size: Size,
    pixels: Vec<[u8; 3]>,
}

impl Canvas {
    pub fn new(size: Size, colour: Rgb888) -> Self {
        Self { size, pixels: vec![[colour.r(), colour.g(), colour.b()]; (size.width * size.height) as usize] }
    }

    pub fn fill(&mut self, shape: impl StyledDrawable<PrimitiveStyle<Rgb888>, Color = Rgb888>, colour: Rgb888) {
        let Ok(_) = shape.draw_styled(&PrimitiveStyle::with_fill(colour), self);
    }

    pub fn stroke(
        &mut self,
        shape: impl StyledDrawable<PrimitiveStyle<Rgb888>, Color = Rgb888>,
        colour: Rgb888,
        width: u32,
    ) {
        let Ok(_) = shape.draw_styled(&PrimitiveStyle::with_stroke(colour, width), self);
    }

    /// `at` is level with the middle of the first line.
    pub fn write(&mut self, text: &str, at: Point, font: &MonoFont, colour: Rgb888, alignment: Alignment) {
        let layout = TextStyleBuilder::new().alignment(alignment).baseline(Baseline::Middle).build();
        let Ok(_) = Text::with_text_style(text, at, MonoTextStyle::new(font, colour), layout).draw(self);
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(self.pixels.as_flattened())?;
        std::fs::write(path, file).with_context(|| format!("cannot write {}", path.display()))
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let bounds = self.bounding_box();
        for Pixel(point, colour) in pixels.into_iter().filter(|pixel| bounds.contains(pixel.0)) {
            self.pixels[(point.y * self.size.width as i32 + point.x) as usize] = [colour.r(), colour.g(), colour.b()];
        }
        Ok(())
    }
}
