//! Text with styled spans. A span's effect parameters are opaque here.

mod color;
mod length;
mod spans;
mod style;

pub use color::{Color, ParseColorError};
pub use length::{Length, ParseLengthError};
pub use spans::Text;
pub use style::Style;
