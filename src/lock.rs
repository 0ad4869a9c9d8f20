use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a value that is whole even if another thread panicked while holding it.
pub(crate) fn lock<T>(value: &Mutex<T>) -> MutexGuard<'_, T> {
    value.lock().unwrap_or_else(PoisonError::into_inner)
}
