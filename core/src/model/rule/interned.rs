//! Large values behind a handle that can be copied, as `Rule` must be.
//!
//! A handle cannot tell when its last copy is gone, so a value usually stays until the program ends.
//! A program that goes through many rules reads them within `with_temporary_rules` instead, and
//! keeps a `RuleOwner` beside each rule that it still needs.

use std::any::Any;
use std::borrow::Borrow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::{Mutex, RwLock};

type AnyValue = dyn Any + Send + Sync;

/// Every value that is alive, by the number in its handle.
static VALUES: RwLock<WeakMap<u64, AnyValue, ()>> = RwLock::new(WeakMap::new());
/// The values that stay until the program ends.
static PERMANENT: Mutex<BTreeMap<u64, Arc<AnyValue>>> = Mutex::new(BTreeMap::new());

thread_local! {
    /// The values that were read within this thread's `with_temporary_rules`, while that runs.
    static TEMPORARY: RefCell<Option<Vec<Arc<AnyValue>>>> = const { RefCell::new(None) };
}

/// Keeps a rule usable that was read within `with_temporary_rules`.
#[derive(Clone, Default)]
pub struct RuleOwner {
    _value: Option<Arc<AnyValue>>,
}

/// Runs `work`, and then frees the long-range rules and rule files that it has read, except those
/// that have a `RuleOwner` or were also read elsewhere. Using a rule that has been freed panics.
pub fn with_temporary_rules<T>(work: impl FnOnce() -> T) -> T {
    /// Restores the outer list, even if `work` panics.
    struct Outer(Option<Vec<Arc<AnyValue>>>);

    impl Drop for Outer {
        fn drop(&mut self) {
            TEMPORARY.set(self.0.take());
        }
    }

    let _outer = Outer(TEMPORARY.replace(Some(Vec::new())));
    work()
}

/// A map that forgets the entries whose values have been freed. Each entry also has an `Extra`.
struct WeakMap<K, V: ?Sized, Extra> {
    entries: BTreeMap<K, (Weak<V>, Extra)>,
    /// The number of entries at which those of freed values are next removed.
    sweep_at: usize,
}

impl<K: Ord, V: ?Sized, Extra: Copy> WeakMap<K, V, Extra> {
    const fn new() -> Self {
        Self {
            entries: BTreeMap::new(),
            sweep_at: 0,
        }
    }

    fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<(Arc<V>, Extra)>
    where
        K: Borrow<Q>,
    {
        let (value, extra) = self.entries.get(key)?;
        Some((value.upgrade()?, *extra))
    }

    fn insert(&mut self, key: K, value: Weak<V>, extra: Extra) {
        if self.entries.len() >= self.sweep_at {
            self.entries.retain(|_, (old, _)| old.strong_count() > 0);
            self.sweep_at = 2 * self.entries.len() + 2;
        }
        self.entries.insert(key, (value, extra));
    }
}

/// A handle to a value. There is only one value for each text that describes one.
pub struct Interned<T> {
    number: u64,
    value: PhantomData<T>,
}

pub(super) struct Interner<T>(Mutex<WeakMap<String, T, u64>>);

impl<T: Any + Send + Sync> Interner<T> {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(WeakMap::new()))
    }

    /// The value that `text` describes. `make` is called only if the value is not known yet.
    pub(super) fn get<E>(
        &self,
        text: String,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Interned<T>, E> {
        let known = self.0.lock().get(&text);
        // Make the value outside the lock, since that may take long.
        let (value, number) = match known {
            Some(known) => known,
            None => self.add(text, make()?),
        };
        let handle = Interned {
            number,
            value: PhantomData,
        };
        TEMPORARY.with_borrow_mut(|temporary| match temporary {
            Some(values) => values.push(value.clone()),
            None => handle.make_permanent(),
        });
        Ok(handle)
    }

    /// Adds `value`, unless another thread has added one for `text` meanwhile.
    fn add(&self, text: String, value: T) -> (Arc<T>, u64) {
        static NEXT_NUMBER: AtomicU64 = AtomicU64::new(0);
        let mut known = self.0.lock();
        known.get(&text).unwrap_or_else(|| {
            let (value, number) = (Arc::new(value), NEXT_NUMBER.fetch_add(1, Ordering::Relaxed));
            let weak = Arc::downgrade(&value);
            VALUES.write().insert(number, weak.clone(), ());
            known.insert(text, weak, number);
            (value, number)
        })
    }
}

impl<T: Any + Send + Sync> Interned<T> {
    pub(crate) fn get(self) -> Arc<T> {
        let known = VALUES.read().get(&self.number);
        known
            .and_then(|(value, ())| value.downcast().ok())
            .expect("a temporary rule is used only while it has an owner")
    }

    pub(super) fn owner(self) -> RuleOwner {
        RuleOwner {
            _value: Some(self.get()),
        }
    }

    pub(super) fn make_permanent(self) {
        let value = self.get();
        PERMANENT.lock().insert(self.number, value);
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
        self.number == other.number
    }
}

impl<T> Eq for Interned<T> {}

impl<T: fmt::Debug + Any + Send + Sync> fmt::Debug for Interned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn intern(interner: &Interner<String>, text: &str) -> Interned<String> {
        let made = interner.get(text.to_owned(), || Ok::<_, ()>(text.to_owned()));
        made.unwrap()
    }

    #[test]
    fn a_temporary_value_lasts_as_long_as_its_owner_and_any_other_for_good() {
        let interner = Interner::new();
        let read_temporarily = |text| {
            with_temporary_rules(|| {
                let handle = intern(&interner, text);
                (handle, handle.owner(), Arc::downgrade(&handle.get()))
            })
        };
        let (handle, owner, value) = read_temporarily("a");
        assert_eq!(read_temporarily("a").0, handle);
        drop(owner);
        assert_eq!(value.strong_count(), 0);

        let (handle, owner, _) = read_temporarily("b");
        assert_eq!(intern(&interner, "b"), handle);
        drop(owner);
        assert_eq!(*handle.get(), "b");

        for number in 0..1000 {
            with_temporary_rules(|| intern(&interner, &number.to_string()));
        }
        assert!(interner.0.lock().entries.len() < 10);
    }
}
