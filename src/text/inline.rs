use super::Length;
use crate::image::Image;

/// A box that flows with the text like one character: an icon, or room for a widget.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inline {
    /// Its height.
    pub height: Length,
    /// Its width. `None` keeps an image's proportions, and makes an empty box square.
    pub width: Option<Length>,
    /// How far its bottom lies below the baseline. Default: `None`, which centres it on capitals.
    pub descent: Option<Length>,
    /// What fills it. With `None`, draw your own content at
    /// [`Layout::inline_boxes`](crate::Layout::inline_boxes).
    pub image: Option<Image>,
}

impl Inline {
    /// The character that stands for it in the text's string.
    pub const CHARACTER: char = '\u{FFFC}';

    pub(crate) const DEFAULT_HEIGHT: Length = Length::Em(1.0);

    /// An empty box.
    pub const fn empty(width: Length, height: Length) -> Self {
        Self { height, width: Some(width), descent: None, image: None }
    }

    /// An image that is 1 em high.
    pub const fn image(image: Image) -> Self {
        Self { height: Self::DEFAULT_HEIGHT, width: None, descent: None, image: Some(image) }
    }

    /// Sets [`height`](Self::height).
    #[must_use]
    pub fn with_height(self, height: Length) -> Self {
        Self { height, ..self }
    }

    /// Sets [`descent`](Self::descent).
    #[must_use]
    pub fn with_descent(self, descent: Length) -> Self {
        Self { descent: Some(descent), ..self }
    }

    /// Its place in pixels from its origin on the baseline, in text of this size.
    pub(crate) fn bounds(&self, size: f32) -> crate::geometry::Rect {
        const CAPITALS_MIDDLE_EM: f32 = 0.36;
        let height = self.height.to_px(size);
        let natural_width = height * self.image.as_ref().map_or(1.0, Image::aspect);
        let bottom = self
            .descent
            .map_or(height / 2.0 - CAPITALS_MIDDLE_EM * size, |descent| descent.to_px(size));
        let width = self.width.map_or(natural_width, |width| width.to_px(size));
        crate::geometry::Rect { min: [0.0, bottom - height], max: [width, bottom] }
    }
}
