//! The painters look colours up in a table: by a cell's flags, or by its flags and state.

use super::{CellAppearance, CellFlags};

pub(super) trait ColourIndex: Copy + Default + Into<CellAppearance> {
    /// One more than the largest index.
    const COUNT: usize;

    fn index(self) -> usize;

    /// A table of `entry` by index, filled in for at least the default and each of `cells`.
    fn table<T: Copy + Default>(cells: &[Self], entry: impl Fn(CellAppearance) -> T) -> Vec<T>;

    fn is_on_board(self) -> bool {
        self.into().shade.contains(CellFlags::ON_BOARD)
    }
}

impl ColourIndex for CellFlags {
    const COUNT: usize = 1 << 8;

    fn index(self) -> usize {
        self.bits().into()
    }

    fn table<T>(_: &[Self], entry: impl Fn(CellAppearance) -> T) -> Vec<T> {
        (0..=u8::MAX)
            .map(|bits| entry(Self::from_bits_retain(bits).into()))
            .collect()
    }
}

impl ColourIndex for CellAppearance {
    const COUNT: usize = 1 << 16;

    fn index(self) -> usize {
        u16::from_le_bytes([self.shade.bits(), self.state]).into()
    }

    fn table<T: Copy + Default>(cells: &[Self], entry: impl Fn(CellAppearance) -> T) -> Vec<T> {
        let mut table = vec![T::default(); Self::COUNT];
        let mut is_known = vec![false; Self::COUNT];
        for &tint in cells.iter().chain([&Self::default()]) {
            if !is_known[tint.index()] {
                is_known[tint.index()] = true;
                table[tint.index()] = entry(tint);
            }
        }
        table
    }
}
