use std::str::FromStr;

/// An sRGB colour with straight (not premultiplied) alpha. Parses from any CSS colour.
///
/// ```
/// use glyphfx::Color;
///
/// assert_eq!("#f80".parse(), Ok(Color::rgb(255, 136, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(4))]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is clear and 255 opaque.
    pub a: u8,
}

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Fully clear.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with opacity `a`.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Red, green, blue and alpha.
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// Red, green and blue in linear light, and alpha, from 0 to 1.
    pub fn to_linear(self) -> [f32; 4] {
        let [r, g, b, a] = self.to_array().map(|byte| f32::from(byte) / 255.0);
        let decode = |srgb: f32| {
            if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4).min(1.0) }
        };
        [decode(r), decode(g), decode(b), a]
    }

    /// Each channel times that of `other`, as when tinting.
    #[must_use]
    pub fn multiply(self, other: Self) -> Self {
        let product =
            |own: u8, others: u8| ((u16::from(own) * u16::from(others) + 127) / 255) as u8;
        Self::rgba(
            product(self.r, other.r),
            product(self.g, other.g),
            product(self.b, other.b),
            product(self.a, other.a),
        )
    }

    /// The colour `share` of the way from this one (0) to `other` (1).
    ///
    /// As in CSS gradients, a clear end lends no hue to the mix.
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let between = |from: u8, to: u8, share: f32| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * share + 0.5) as u8
        };
        let (own, others) = (f32::from(self.a) * (1.0 - share), f32::from(other.a) * share);
        let hue_share = if own + others > 0.0 { others / (own + others) } else { share };
        Self {
            r: between(self.r, other.r, hue_share),
            g: between(self.g, other.g, hue_share),
            b: between(self.b, other.b, hue_share),
            a: between(self.a, other.a, share),
        }
    }
}

/// The text is not a CSS colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a CSS colour")]
pub struct ParseColorError(String);

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // The parser takes hex digits without '#', which would turn the typo "bed" into a colour.
        let is_bare_hex = text.trim().bytes().all(|byte| byte.is_ascii_hexdigit());
        let parsed = csscolorparser::parse(text).ok().filter(|_| !is_bare_hex);
        let [r, g, b, a] = parsed.ok_or_else(|| ParseColorError(text.to_owned()))?.to_rgba8();
        Ok(Self { r, g, b, a })
    }
}
