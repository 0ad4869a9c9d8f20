//! Text with styled spans. A span's effect parameters are opaque here.

mod color;
mod inline;
mod length;
mod motion;
mod paint;
mod spans;
mod style;

pub use color::{Color, ParseColorError};
pub use inline::Inline;
pub use length::{Length, ParseLengthError};
pub use motion::{Cluster, Motion, Pose};
pub use paint::{Blend, GradientProvider, Mapping, Paint, Pattern, Stops};
pub(crate) use spans::Span;
pub use spans::{Direction, Text};
pub use style::{Decoration, Effect, Style};
