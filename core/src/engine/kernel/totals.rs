//! A running sum for each of 32 cells, in 16 bits where that is enough and otherwise in 32. They
//! wrap round, which does no harm to a difference of them that fits.

use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};

pub(super) trait Totals<S: Simd>: Copy {
    type Sum: Pod;

    fn zero(simd: S) -> Self;
    /// `before` plus each of `counts`.
    fn after(before: u32, counts: u16x32<S>) -> Self;
    fn load(simd: S, sums: &[Self::Sum]) -> Self;
    fn store(self, sums: &mut [Self::Sum]);
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// A bit for each total that is from `first` to `first + more`.
    fn within(self, first: u32, more: u32) -> u32;
}

impl<S: Simd> Totals<S> for u16x32<S> {
    type Sum = u16;

    #[inline(always)]
    fn zero(simd: S) -> Self {
        Self::splat(simd, 0)
    }

    #[inline(always)]
    fn after(before: u32, counts: Self) -> Self {
        counts + before as u16
    }

    #[inline(always)]
    fn load(simd: S, sums: &[u16]) -> Self {
        Self::from_slice(simd, &sums[..32])
    }

    #[inline(always)]
    fn store(self, sums: &mut [u16]) {
        self.store_slice(&mut sums[..32]);
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn within(self, first: u32, more: u32) -> u32 {
        (self - first as u16).simd_le(more as u16).to_bitmask() as u32
    }
}

impl<S: Simd> Totals<S> for (u32x16<S>, u32x16<S>) {
    type Sum = u32;

    #[inline(always)]
    fn zero(simd: S) -> Self {
        (u32x16::splat(simd, 0), u32x16::splat(simd, 0))
    }

    #[inline(always)]
    fn after(before: u32, counts: u16x32<S>) -> Self {
        let (left, right) = counts.widen();
        (left + before, right + before)
    }

    #[inline(always)]
    fn load(simd: S, sums: &[u32]) -> Self {
        let (left, right) = sums[..32].split_at(16);
        (
            u32x16::from_slice(simd, left),
            u32x16::from_slice(simd, right),
        )
    }

    #[inline(always)]
    fn store(self, sums: &mut [u32]) {
        self.0.store_slice(&mut sums[..16]);
        self.1.store_slice(&mut sums[16..32]);
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        (self.0 + other.0, self.1 + other.1)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        (self.0 - other.0, self.1 - other.1)
    }

    #[inline(always)]
    fn within(self, first: u32, more: u32) -> u32 {
        let left = (self.0 - first).simd_le(more).to_bitmask();
        let right = (self.1 - first).simd_le(more).to_bitmask();
        (left | right << 16) as u32
    }
}
