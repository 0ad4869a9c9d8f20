//! What a property can hold, and the channels of one.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::error::Outcome;
use super::files::{Files, beside, is_image, name_from};
use crate::image::Image;
use crate::text::Color;

/// The value of a property. A colour is four numbers from 0 to 1, in sRGB with straight alpha.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// One number. An integer uniform gets its whole part.
    Float(f32),
    /// Two numbers.
    Vec2([f32; 2]),
    /// Three numbers.
    Vec3([f32; 3]),
    /// Four numbers.
    Vec4([f32; 4]),
    /// An image.
    Texture(Texture),
}

impl Value {
    /// `None` unless there are one to four.
    pub fn from_numbers(numbers: &[f32]) -> Option<Self> {
        Some(match *numbers {
            [x] => Self::Float(x),
            [x, y] => Self::Vec2([x, y]),
            [x, y, z] => Self::Vec3([x, y, z]),
            [x, y, z, w] => Self::Vec4([x, y, z, w]),
            _ => return None,
        })
    }

    /// None, for a texture.
    pub fn numbers(&self) -> &[f32] {
        match self {
            Self::Float(number) => std::slice::from_ref(number),
            Self::Vec2(numbers) => numbers,
            Self::Vec3(numbers) => numbers,
            Self::Vec4(numbers) => numbers,
            Self::Texture(_) => &[],
        }
    }

    /// Numbers with commas between them, a boolean, or a CSS colour.
    pub(super) fn parse_numbers(text: &str) -> Option<Self> {
        let list = text.trim().trim_start_matches('[').trim_end_matches(']');
        let numbers: Option<Vec<_>> = list.split(',').map(finite).collect();
        let flag = || text.trim().to_ascii_lowercase().parse::<bool>().ok().map(Self::from);
        numbers
            .and_then(|numbers| Self::from_numbers(&numbers))
            .or_else(flag)
            .or_else(|| text.parse::<Color>().ok().map(Self::from))
    }
}

pub(super) fn finite(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite())
}

macro_rules! values_from {
    ($($kind:ty => $convert:expr),*) => {
        $(impl From<$kind> for Value {
            fn from(value: $kind) -> Self {
                $convert(value)
            }
        })*
    };
}

values_from!(
    f32 => Value::Float,
    [f32; 2] => Value::Vec2,
    [f32; 3] => Value::Vec3,
    [f32; 4] => Value::Vec4,
    Texture => Value::Texture,
    bool => |flag| Value::Float(f32::from(flag)),
    Color => |color: Color| Value::Vec4(color.to_array().map(|byte| f32::from(byte) / 255.0)),
    Image => |image| Value::Texture(Texture { image, origin: Origin::Memory })
);

/// An image, and where it came from. A material can be saved only with textures that have a name or a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    image: Image,
    origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
enum Origin {
    Default(&'static str),
    File(PathBuf),
    Memory,
}

static DEFAULTS: LazyLock<[Texture; 4]> = LazyLock::new(|| {
    let pixels =
        [("white", [255; 3]), ("black", [0; 3]), ("grey", [128; 3]), ("normal", [128, 128, 255])];
    pixels.map(|(name, [r, g, b])| Texture {
        image: Image::from_rgba(1, 1, [r, g, b, 255]).expect("a pixel is an image"),
        origin: Origin::Default(name),
    })
});

impl Texture {
    /// `white`, `black`, `grey` or `normal`, or else the path of a PNG file.
    pub fn open(name: &str) -> Outcome<Self> {
        Self::named(name, Path::new(""), &Files::DISK)
    }

    /// Its pixels.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The name that [`open`](Self::open) takes, unless it was made from an [`Image`].
    pub fn name(&self) -> Option<String> {
        match &self.origin {
            Origin::Default(name) => Some((*name).to_owned()),
            Origin::File(path) => Some(path.display().to_string()),
            Origin::Memory => None,
        }
    }

    pub(super) fn name_from(&self, file: &Path) -> Option<String> {
        if let Origin::File(path) = &self.origin {
            Some(name_from(file, path))
        } else {
            self.name()
        }
    }

    pub(super) fn black() -> Self {
        DEFAULTS[1].clone()
    }

    fn default_named(name: &str) -> Option<&'static Self> {
        let name = name.trim().to_lowercase().replace("gray", "grey");
        DEFAULTS
            .iter()
            .find(|texture| matches!(texture.origin, Origin::Default(own) if own == name))
    }

    pub(super) fn is_name(name: &str) -> bool {
        Self::default_named(name).is_some() || is_image(Path::new(name))
    }

    /// The texture that the file at `from` calls `name`.
    pub(super) fn named(name: &str, from: &Path, files: &Files) -> Outcome<Self> {
        let path = beside(from, name);
        Self::default_named(name)
            .cloned()
            .map_or_else(|| Ok(Self { image: files.image(&path)?, origin: Origin::File(path) }), Ok)
    }
}

/// One to four of `xyzw` or `rgba`, as indices.
pub(super) fn swizzle(letters: &str) -> Option<Vec<usize>> {
    let channels: Option<Vec<_>> = letters
        .chars()
        .map(|letter| Some("xyzwrgba".find(letter.to_ascii_lowercase())? % 4))
        .collect();
    channels.filter(|channels| (1..=4).contains(&channels.len()))
}
