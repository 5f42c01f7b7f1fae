//! Opaque colours.

/// Red, green and blue, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub [u8; 3]);

impl Colour {
    /// For what the user is working on; it stands out on every palette, light or dark.
    pub(crate) const ACCENT: Self = Self::hex(0x4c8dff);
    pub(crate) const BLACK: Self = Self::hex(0x000000);
    pub(crate) const WHITE: Self = Self::hex(0xffffff);

    pub(crate) const fn hex(code: u32) -> Self {
        Self([(code >> 16) as u8, (code >> 8) as u8, code as u8])
    }

    /// The colour `share` of the way from this one to `other`.
    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let channel = |index: usize| {
            f32::from(self.0[index]) * (1.0 - share) + f32::from(other.0[index]) * share
        };
        Self(std::array::from_fn(|index| (channel(index) + 0.5) as u8))
    }

    pub(crate) fn rgba(self) -> [u8; 4] {
        let [red, green, blue] = self.0;
        [red, green, blue, u8::MAX]
    }
}
