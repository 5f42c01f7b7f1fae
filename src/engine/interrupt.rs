//! How long work asks whether to go on.

/// Asked between slices of long work: should it stop for now?
pub(crate) type Interrupt<'a> = &'a dyn Fn() -> bool;

/// Told the share of the work that is done; answers whether to go on.
pub(crate) type OnProgress<'a> = &'a dyn Fn(f32) -> bool;
