//! States as layers of bits.
//!
//! Layer 0 has the cells that are in any state but 0, so whatever asks only where the cells are
//! reads that one. The layers above hold the binary digits of the state less one. Two states are the
//! case of one layer.

/// The number of layers that 256 states need.
pub(crate) const MOST_LAYERS: usize = 9;

pub(crate) fn layers_for(state_count: usize) -> usize {
    1 + (usize::BITS - state_count.saturating_sub(2).leading_zeros()) as usize
}

pub(crate) fn is_in_layer(state: u8, layer: usize) -> bool {
    state != 0 && (layer == 0 || (state - 1) >> (layer - 1) & 1 == 1)
}

/// What a bit in `layer` adds to a state.
pub(crate) fn worth_of(layer: usize) -> u8 {
    1 << layer.saturating_sub(1)
}

/// Bit n of `byte` as byte n of the result.
#[inline]
pub(crate) const fn spread(byte: u8) -> u64 {
    let isolated = (byte as u64 * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    (isolated + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
}

/// Adds to `states` what the `bits` of `layer` are worth.
#[inline]
pub(crate) fn add_layer(states: &mut [u8], layer: usize, bits: impl IntoIterator<Item = u8>) {
    static SPREAD: [u64; 256] = {
        let mut table = [0; 256];
        let mut byte = 0;
        while byte < 256 {
            table[byte] = spread(byte as u8);
            byte += 1;
        }
        table
    };
    let worth = u64::from(worth_of(layer));
    for (eight, bits) in states.as_chunks_mut().0.iter_mut().zip(bits) {
        *eight = (u64::from_le_bytes(*eight) + SPREAD[usize::from(bits)] * worth).to_le_bytes();
    }
}

/// The bits that eight `states` have in `layer`.
#[inline]
pub(crate) fn bits_in_layer(states: [u8; 8], layer: usize) -> u8 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let states = u64::from_le_bytes(states);
    let occupied = (states | ((states & (0x7f * ONES)) + 0x7f * ONES)) >> 7 & ONES;
    let bits = match layer {
        0 => occupied,
        _ => (states - occupied) >> (layer - 1) & ONES,
    };
    (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
