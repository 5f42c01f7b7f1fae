//! Logic on many cells at once.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{ExtractToken, Simd, SimdInt};

/// Many cells, one in each bit.
pub(in crate::engine) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// Any function of three bits, where the processor has that as one instruction. Bit
    /// `4a + 2b + c` of `TABLE` is its value. The compiler finds only the simplest by itself.
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self>;
}

impl<S: Simd, V: ExtractToken<S = S> + SimdInt<S, Element = u32>> Bits for V {
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self> {
        use fearless_simd::{SimdBase, u32x16};

        let avx512 = a.token().level().as_avx512().filter(|_| V::LEN == 16)?;
        let result = avx512::gate::<TABLE>(
            avx512,
            u32x16::from_slice(avx512, a.as_slice()),
            u32x16::from_slice(avx512, b.as_slice()),
            u32x16::from_slice(avx512, c.as_slice()),
        );
        Some(V::from_slice(a.token(), result.as_slice()))
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    fn gate<const TABLE: i32>(_: Self, _: Self, _: Self) -> Option<Self> {
        None
    }
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::_mm512_ternarylogic_epi32;

    use fearless_simd::{Avx512, SimdInto, u32x16};

    type Vector = u32x16<Avx512>;

    fearless_simd::kernel!(
        #[inline(always)]
        pub(super) fn gate<const TABLE: i32>(
            token: Avx512,
            a: Vector,
            b: Vector,
            c: Vector,
        ) -> Vector {
            _mm512_ternarylogic_epi32::<TABLE>(a.into(), b.into(), c.into()).simd_into(token)
        }
    );
}

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub(super) ones: V,
    pub(super) twos: V,
}

impl<V: Bits> Sum<V> {
    #[inline(always)]
    pub(super) fn of(a: V, b: V) -> Self {
        Self {
            ones: a ^ b,
            twos: a & b,
        }
    }

    #[inline(always)]
    pub(super) fn of_three(a: V, b: V, c: V) -> Self {
        Self {
            ones: V::gate::<0x96>(a, b, c).unwrap_or(a ^ b ^ c),
            twos: V::gate::<0xe8>(a, b, c).unwrap_or(a & b | (a ^ b) & c),
        }
    }
}

/// `a ^ (b & c)`: a step of Horner's scheme.
#[inline(always)]
pub(super) fn plus_product<V: Bits>(a: V, b: V, c: V) -> V {
    V::gate::<0x78>(a, b, c).unwrap_or(a ^ (b & c))
}
