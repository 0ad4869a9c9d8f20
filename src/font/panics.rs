use std::panic::{AssertUnwindSafe, catch_unwind};

use super::FontError;

/// In debug builds, ttf-parser and rustybuzz panic on many overflows that are harmless in release builds. Where panics
/// unwind, this makes them errors.
pub(crate) fn contained<T>(read: impl FnOnce() -> Result<T, FontError>) -> Result<T, FontError> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| {
        Err(FontError::Damaged("its tables made their reader panic".to_owned()))
    })
}
