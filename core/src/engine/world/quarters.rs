//! Deals the cells of a workspace's row out to its four quarters: column `c` goes to quarter `c % 4`. A
//! cell's neighbours are then at its own place in the quarters on either side, which spares most of a
//! sweep's shifts.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::sweep::{QUARTER, STRIDE};

/// The bit of a dealt row that holds the cell in `column`.
pub(super) fn place_of(column: usize) -> usize {
    column % 4 * 32 * QUARTER + column / 4
}

pub(super) fn deal(level: Level, rows: &mut [u32]) {
    dispatch!(level, simd => {
        for row in rows.as_chunks_mut().0 {
            deal_row(simd, row);
        }
    });
}

/// The inverse of `deal`.
pub(super) fn gather(level: Level, rows: &mut [u32]) {
    dispatch!(level, simd => {
        for row in rows.as_chunks_mut().0 {
            gather_row(simd, row);
        }
    });
}

/// Deals whole bytes first, and then trades bits between them.
#[inline(always)]
fn deal_row<S: Simd>(simd: S, row: &mut [u32; STRIDE]) {
    let (old, width) = (*row, S::u32s::LEN);
    for at in (0..QUARTER).step_by(width) {
        let [a, b, c, d] = load(simd, &old[4 * at..], width);
        let [a, b] = unzip_bytes::<S>(a, b);
        let [c, d] = unzip_bytes::<S>(c, d);
        let [a, c] = unzip_bytes::<S>(a, c);
        let [b, d] = unzip_bytes::<S>(b, d);
        let [a, c] = trade::<S, 4>(a, c);
        let [b, d] = trade::<S, 4>(b, d);
        let [a, b] = trade::<S, 2>(a, b);
        let [c, d] = trade::<S, 2>(c, d);
        let [a, c] = trade::<S, 1>(a, c);
        let [b, d] = trade::<S, 1>(b, d);
        store::<S>([a, c, b, d], &mut row[at..], QUARTER);
    }
}

#[inline(always)]
fn gather_row<S: Simd>(simd: S, row: &mut [u32; STRIDE]) {
    let (old, width) = (*row, S::u32s::LEN);
    for at in (0..QUARTER).step_by(width) {
        let [a, c, b, d] = load(simd, &old[at..], QUARTER);
        let [b, d] = trade::<S, 1>(b, d);
        let [a, c] = trade::<S, 1>(a, c);
        let [c, d] = trade::<S, 2>(c, d);
        let [a, b] = trade::<S, 2>(a, b);
        let [b, d] = trade::<S, 4>(b, d);
        let [a, c] = trade::<S, 4>(a, c);
        let [b, d] = zip_bytes::<S>(b, d);
        let [a, c] = zip_bytes::<S>(a, c);
        let [c, d] = zip_bytes::<S>(c, d);
        let [a, b] = zip_bytes::<S>(a, b);
        store::<S>([a, b, c, d], &mut row[4 * at..], width);
    }
}

/// Four vectors that start `apart` lanes from each other.
#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &[u32], apart: usize) -> [S::u32s; 4] {
    let mut vectors = [S::u32s::splat(simd, 0); 4];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = S::u32s::from_slice(simd, &lanes[index * apart..][..S::u32s::LEN]);
    }
    vectors
}

#[inline(always)]
fn store<S: Simd>(vectors: [S::u32s; 4], lanes: &mut [u32], apart: usize) {
    for (index, vector) in vectors.into_iter().enumerate() {
        vector.store_slice(&mut lanes[index * apart..][..S::u32s::LEN]);
    }
}

/// The even bytes of both, and the odd ones.
#[inline(always)]
fn unzip_bytes<S: Simd>(a: S::u32s, b: S::u32s) -> [S::u32s; 2] {
    let (even, odd) = a.to_bytes().deinterleave(b.to_bytes());
    [S::u32s::from_bytes(even), S::u32s::from_bytes(odd)]
}

#[inline(always)]
fn zip_bytes<S: Simd>(even: S::u32s, odd: S::u32s) -> [S::u32s; 2] {
    let (a, b) = even.to_bytes().interleave(odd.to_bytes());
    [S::u32s::from_bytes(a), S::u32s::from_bytes(b)]
}

/// In each pair of groups of `BITS` bits, swaps the second group of `a` with the first of `b`.
#[inline(always)]
fn trade<S: Simd, const BITS: u32>(a: S::u32s, b: S::u32s) -> [S::u32s; 2] {
    let firsts = u32::MAX / ((1 << BITS) + 1);
    let differing = ((a >> BITS) ^ b) & firsts;
    [a ^ (differing << BITS), b ^ differing]
}
