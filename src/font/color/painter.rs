//! Draws a [COLR](https://learn.microsoft.com/typography/opentype/spec/colr) paint graph.

use lyon::path::Event;
use tiny_skia::{
    BlendMode, Color, FillRule, Mask, Path, PathBuilder, Pixmap, PixmapPaint, Rect, Transform,
};
use ttf_parser::RgbaColor;
use ttf_parser::colr::{self, ClipBox, CompositeMode};

use crate::font::{Font, FontError, GlyphId};

/// Returns whether the glyph used `foreground`.
pub(super) fn draw(
    font: &Font,
    glyph: GlyphId,
    canvas: &mut Pixmap,
    origin: lyon::math::Point,
    px_per_em: f32,
    foreground: [u8; 3],
) -> Result<bool, FontError> {
    let scale = px_per_em * font.em_per_unit();
    let mut painter = Painter {
        font,
        foreground,
        uses_foreground: false,
        outline: None,
        transforms: vec![Transform::from_row(scale, 0.0, 0.0, -scale, origin.x, origin.y)],
        clips: Vec::new(),
        layers: Vec::new(),
        canvas,
    };
    let [r, g, b] = foreground;
    let painted = font.face().paint_color_glyph(
        ttf_parser::GlyphId(glyph.0),
        0,
        RgbaColor::new(r, g, b, 255),
        &mut painter,
    );
    painted.map(|()| painter.uses_foreground).ok_or(FontError::DamagedGlyph(glyph.0))
}

struct Clip {
    /// In pixels. `None` hides everything.
    path: Option<Path>,
    /// Its intersection with the clips around it, made once something inside needs that.
    mask: Option<Mask>,
}

struct Painter<'a> {
    font: &'a Font,
    foreground: [u8; 3],
    /// Also set by a palette colour that equals the foreground, which costs only a spare tile.
    uses_foreground: bool,
    /// The outline that the next clip or COLRv0 paint takes, in pixels.
    outline: Option<Option<Path>>,
    transforms: Vec<Transform>,
    clips: Vec<Clip>,
    /// What the canvas held before each open layer, and how the layer joins it.
    layers: Vec<(Pixmap, BlendMode)>,
    canvas: &'a mut Pixmap,
}

impl Painter<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    /// Makes the masks of the outermost `count` clips.
    fn realize_masks(&mut self, count: usize) -> Option<()> {
        for index in 0..count {
            if self.clips[index].mask.is_none() {
                let path = self.clips[index].path.as_ref()?;
                let outer = index.checked_sub(1).and_then(|outer| self.clips[outer].mask.clone());
                let mut mask = outer.or_else(|| {
                    let mut open = Mask::new(self.canvas.width(), self.canvas.height())?;
                    open.invert();
                    Some(open)
                })?;
                mask.intersect_path(path, FillRule::Winding, true, Transform::identity());
                self.clips[index].mask = Some(mask);
            }
        }
        Some(())
    }

    /// Fills the innermost clip, masked by the others.
    fn fill(&mut self, shader: tiny_skia::Shader) -> Option<()> {
        let innermost = self.clips.len().checked_sub(1)?;
        self.realize_masks(innermost)?;
        let mask = innermost.checked_sub(1).and_then(|outer| self.clips[outer].mask.as_ref());
        let paint = tiny_skia::Paint { shader, ..Default::default() };
        self.canvas.fill_path(
            self.clips[innermost].path.as_ref()?,
            &paint,
            FillRule::Winding,
            Transform::identity(),
            mask,
        );
        Some(())
    }
}

impl<'a> colr::Painter<'a> for Painter<'a> {
    fn outline_glyph(&mut self, glyph: ttf_parser::GlyphId) {
        let units = 1.0 / self.font.em_per_unit();
        let outline =
            self.font.outline(GlyphId(glyph.0)).ok().and_then(|outline| skia_path(&outline));
        self.outline = Some(
            outline.and_then(|path| path.transform(self.transform().pre_scale(units, -units))),
        );
    }

    fn paint(&mut self, paint: colr::Paint<'a>) {
        let (coords, transform) = (self.font.face().variation_coordinates(), self.transform());
        let shader = super::gradient::shader(
            paint,
            coords,
            transform,
            |RgbaColor { red, green, blue, alpha }| {
                self.uses_foreground |= [red, green, blue] == self.foreground;
                Color::from_rgba8(red, green, blue, alpha)
            },
        );
        let is_version_0 = self.outline.is_some();
        if is_version_0 {
            self.push_clip();
        }
        shader.and_then(|shader| self.fill(shader));
        if is_version_0 {
            self.pop_clip();
        }
    }

    fn push_clip(&mut self) {
        self.clips.push(Clip { path: self.outline.take().flatten(), mask: None });
    }

    fn push_clip_box(&mut self, clip: ClipBox) {
        let rect = Rect::from_ltrb(clip.x_min, clip.y_min, clip.x_max, clip.y_max);
        self.outline =
            Some(rect.and_then(|rect| PathBuilder::from_rect(rect).transform(self.transform())));
        self.push_clip();
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.layers.push((self.canvas.clone(), blend_mode(mode)));
        self.canvas.fill(Color::TRANSPARENT);
    }

    fn pop_layer(&mut self) {
        if let Some((backdrop, blend_mode)) = self.layers.pop() {
            let layer = std::mem::replace(self.canvas, backdrop);
            let paint = PixmapPaint { blend_mode, ..Default::default() };
            self.canvas.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
        }
    }

    fn push_transform(
        &mut self,
        ttf_parser::Transform { a, b, c, d, e, f }: ttf_parser::Transform,
    ) {
        self.transforms.push(self.transform().pre_concat(Transform::from_row(a, b, c, d, e, f)));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }
}

fn skia_path(outline: &lyon::path::Path) -> Option<Path> {
    let mut path = PathBuilder::new();
    for event in outline {
        match event {
            Event::Begin { at } => path.move_to(at.x, at.y),
            Event::Line { to, .. } => path.line_to(to.x, to.y),
            Event::Quadratic { ctrl, to, .. } => path.quad_to(ctrl.x, ctrl.y, to.x, to.y),
            Event::Cubic { ctrl1: a, ctrl2: b, to, .. } => {
                path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y)
            }
            Event::End { .. } => path.close(),
        }
    }
    path.finish()
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    macro_rules! same_names {
        ($($name:ident)*) => {
            match mode { $(CompositeMode::$name => BlendMode::$name,)* }
        };
    }
    same_names!(
        Clear Source Destination SourceOver DestinationOver SourceIn DestinationIn SourceOut
        DestinationOut SourceAtop DestinationAtop Xor Plus Screen Overlay Darken Lighten ColorDodge
        ColorBurn HardLight SoftLight Difference Exclusion Multiply Hue Saturation Color Luminosity
    )
}
