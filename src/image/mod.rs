//! Bitmaps: inline icons, and the pictures of bitmap emoji.

#[cfg(feature = "engine")]
mod resample;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::limits::MAX_IMAGE_SIDE;

/// Why an [`Image`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// A side is 0 or above [`MAX_IMAGE_SIDE`].
    #[error("an image needs 1 to {MAX_IMAGE_SIDE} pixels a side, not {0}x{1}")]
    InvalidSize(u32, u32),
    /// There are not four bytes for each pixel.
    #[error("the image needs {expected} bytes of RGBA, not {actual}")]
    WrongLength {
        /// Four times its pixels.
        expected: usize,
        /// The bytes given.
        actual: usize,
    },
    /// The bytes are not a whole PNG file.
    #[error("not a readable PNG file: {0}")]
    InvalidPng(String),
}

/// sRGB pixels with straight alpha, to show inside text. Clones are cheap and equal each other.
#[derive(Clone)]
pub struct Image {
    id: u64,
    size: [u32; 2],
    is_opaque: bool,
    rgba: Arc<[u8]>,
}

impl Image {
    /// Takes rows of red, green, blue and alpha bytes, from the top left.
    pub fn from_rgba(
        width: u32,
        height: u32,
        rgba: impl Into<Arc<[u8]>>,
    ) -> Result<Self, ImageError> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let (expected, rgba) = (4 * pixel_count(width, height)?, rgba.into());
        if rgba.len() != expected {
            return Err(ImageError::WrongLength { expected, actual: rgba.len() });
        }
        let is_opaque = rgba.iter().skip(3).step_by(4).all(|&alpha| alpha == 255);
        Ok(Self {
            is_opaque,
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            size: [width, height],
            rgba,
        })
    }

    /// Decodes a PNG file.
    pub fn from_png(file: &[u8]) -> Result<Self, ImageError> {
        let invalid = |error: png::DecodingError| ImageError::InvalidPng(error.to_string());
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(
            png::Transformations::ALPHA | png::Transformations::normalize_to_color8(),
        );
        let mut reader = decoder.read_info().map_err(invalid)?;
        let ((width, height), channels) =
            (reader.info().size(), reader.output_color_type().0.samples());
        let mut bytes = vec![0; channels * pixel_count(width, height)?];
        reader.next_frame(&mut bytes).map_err(invalid)?;
        if channels == 2 {
            bytes = bytes
                .as_chunks()
                .0
                .iter()
                .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
                .collect();
        }
        Self::from_rgba(width, height, bytes)
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Its pixels, as [`from_rgba`](Self::from_rgba) takes them.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    pub(crate) fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    /// Its width over its height.
    pub(crate) fn aspect(&self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
    }
}

#[cfg(feature = "solid")]
impl Image {
    /// The pixel nearest to a point of the unit square.
    pub(crate) fn pixel_at(&self, point: [f32; 2]) -> [u8; 4] {
        let [x, y] = [0, 1]
            .map(|axis| ((point[axis] * self.size[axis] as f32) as u32).min(self.size[axis] - 1));
        self.rgba.as_chunks().0[(y * self.size[0] + x) as usize]
    }

    pub(crate) fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        write_png(self.size, &self.rgba, &mut file)
            .expect("the size is checked, and a vector takes any bytes");
        file
    }
}

#[cfg(feature = "wgpu")]
impl Image {
    /// Tells when the last clone has been dropped.
    pub(crate) fn watch(&self) -> std::sync::Weak<[u8]> {
        Arc::downgrade(&self.rgba)
    }
}

#[cfg(feature = "solid")]
pub(crate) fn write_png(
    [width, height]: [u32; 2],
    rgba: &[u8],
    writer: impl std::io::Write,
) -> std::io::Result<()> {
    let mut encoder = png::Encoder::new(writer, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    Ok(writer.finish()?)
}

#[cfg(feature = "engine")]
impl Image {
    pub(crate) fn id(&self) -> u64 {
        self.id
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Image({}x{})", self.size[0], self.size[1])
    }
}

fn pixel_count(width: u32, height: u32) -> Result<usize, ImageError> {
    let is_valid = [width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side));
    if is_valid {
        Ok(width as usize * height as usize)
    } else {
        Err(ImageError::InvalidSize(width, height))
    }
}
