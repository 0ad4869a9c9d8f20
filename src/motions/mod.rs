//! The built-in motions. Each uses only what a user's could use.

mod along_path;
mod shake;
mod typewriter;
mod wave;

pub use along_path::{AlongPath, InvalidPath};
pub use shake::Shake;
pub use typewriter::Typewriter;
pub use wave::Wave;
