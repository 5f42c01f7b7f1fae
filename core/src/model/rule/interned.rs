//! Large values behind a handle that can be copied, as `Rule` must be.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;

use parking_lot::Mutex;

/// A value that stays until the program ends. There is only one for each text that describes one.
pub struct Interned<T: 'static>(&'static T);

pub(super) struct Interner<T: 'static>(Mutex<BTreeMap<String, &'static T>>);

impl<T> Interner<T> {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// The value that `text` describes. `make` is called only if the value is not known yet.
    pub(super) fn get<E>(
        &self,
        text: String,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Interned<T>, E> {
        if let Some(&known) = self.0.lock().get(&text) {
            return Ok(Interned(known));
        }
        // Make the value outside the lock, since that may take long.
        let value = make()?;
        let mut known = self.0.lock();
        let kept = known
            .entry(text)
            .or_insert_with(|| Box::leak(Box::new(value)));
        Ok(Interned(kept))
    }
}

impl<T> Interned<T> {
    pub(crate) fn get(self) -> &'static T {
        self.0
    }
}

impl<T> Deref for Interned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Interned<T> {}

impl<T: fmt::Debug> fmt::Debug for Interned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
