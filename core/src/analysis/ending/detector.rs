//! Finds a loop in a sequence of 64-bit values, in constant memory.

/// Notices when a sequence in which each value decides the next starts to repeat.
///
/// Slot n is overwritten every 2^n values, and each new value is first compared with all slots.
/// Sixteen slots would catch periods up to 32,768; these 64 catch any, before the loop's third lap
/// ends. Nothing is allocated.
///
/// ```
/// let mut detector = gameolife_core::LoopDetector::new();
/// let values = [7, 1, 2, 3, 1, 2, 3, 1, 2, 3];
/// assert_eq!(values.into_iter().find_map(|value| detector.observe(value)), Some(3));
/// ```
#[derive(Clone, Debug)]
pub struct LoopDetector {
    slots: [u64; 64],
    observed: u64,
}

impl LoopDetector {
    /// A detector that has seen nothing.
    pub const fn new() -> Self {
        Self {
            slots: [0; 64],
            observed: 0,
        }
    }

    /// Takes the next value. If a slot holds the same, returns how many values ago that was; the
    /// first such answer is the loop's exact period.
    pub fn observe(&mut self, value: u64) -> Option<u64> {
        let now = self.observed;
        self.observed += 1;
        let period = now.checked_sub(1).and_then(|last| {
            // The slots from `distinct` on all still hold the very first value.
            let distinct = (65 - last.leading_zeros() as usize).min(64);
            let slot = self.slots[..distinct]
                .iter()
                .position(|&held| held == value)?;
            Some(now - (last >> slot << slot))
        });
        self.slots[..=now.trailing_zeros().min(63) as usize].fill(value);
        period
    }
}

impl Default for LoopDetector {
    fn default() -> Self {
        Self::new()
    }
}
