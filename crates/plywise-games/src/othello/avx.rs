//! Moves and flips in four directions at once.
//!
//! Every function here needs AVX2, and more where it tests the token.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use std::arch::x86_64::*;

use plywise::cpu::Cpu;

use super::board::{Board, INNER_FILES, RAYS, Rays, STEPS};

#[inline(always)]
unsafe fn lanes(words: [u64; 4]) -> __m256i {
    std::mem::transmute(words)
}

#[inline(always)]
unsafe fn splat(word: u64) -> __m256i {
    _mm256_set1_epi64x(word as i64)
}

#[inline(always)]
unsafe fn union(words: __m256i) -> u64 {
    let half = _mm_or_si128(_mm256_castsi256_si128(words), _mm256_extracti128_si256::<1>(words));
    _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64
}

#[inline(always)]
unsafe fn steps(times: u64) -> __m256i {
    lanes(STEPS.map(|step| u64::from(step) * times))
}

#[inline(always)]
pub(super) unsafe fn moves(board: Board) -> u64 {
    union(run_ends(splat(board.mover), splat(board.opponent))) & board.empty()
}

#[inline(always)]
pub(super) unsafe fn flips<C: Cpu>(board: Board, rays: &Rays) -> u64 {
    union(flips_by_line::<C>(board, rays))
}

/// The child stays in vector registers, which spares a slow round trip.
#[inline(always)]
pub(super) unsafe fn flips_and_replies<C: Cpu>(board: Board, square: u8) -> (u64, u64) {
    let (or, xor) = (_mm256_or_si256, _mm256_xor_si256);
    let square = usize::from(square % 64);
    let flips = flips_by_line::<C>(board, &RAYS[square]);
    let flips = or(flips, _mm256_shuffle_epi32::<0x4E>(flips));
    let flips = or(flips, _mm256_permute2x128_si256::<1>(flips, flips));
    let played = or(splat(board.mover | 1 << square), flips);
    let ends = union(run_ends(xor(splat(board.opponent), flips), played));
    (_mm_cvtsi128_si64(_mm256_castsi256_si128(flips)) as u64, ends & (board.empty() ^ 1 << square))
}

/// The squares just past each run of the opponent's discs that begins beside one of the mover's.
#[inline(always)]
unsafe fn run_ends(mover: __m256i, opponent: __m256i) -> __m256i {
    let (and, or) = (_mm256_and_si256, _mm256_or_si256);
    let (left, right) = (_mm256_sllv_epi64, _mm256_srlv_epi64);
    let flippable = and(opponent, lanes([INNER_FILES, !0, INNER_FILES, INNER_FILES]));
    let up_pairs = and(flippable, left(flippable, steps(1)));
    let down_pairs = right(up_pairs, steps(1));

    let mut up = and(flippable, left(mover, steps(1)));
    let mut down = and(flippable, right(mover, steps(1)));
    up = or(up, and(flippable, left(up, steps(1))));
    down = or(down, and(flippable, right(down, steps(1))));
    for _ in 0..2 {
        up = or(up, and(up_pairs, left(up, steps(2))));
        down = or(down, and(down_pairs, right(down, steps(2))));
    }
    or(left(up, steps(1)), right(down, steps(1)))
}

#[inline(always)]
unsafe fn flips_by_line<C: Cpu>(board: Board, rays: &Rays) -> __m256i {
    let (and, or, without) = (_mm256_and_si256, _mm256_or_si256, _mm256_andnot_si256);
    let right = _mm256_srlv_epi64;
    let (mover, opponent) = (splat(board.mover), splat(board.opponent));
    let (up, down) = (lanes(rays.up), lanes(rays.down));

    // Subtracting one borrows through the opponent's run, up to the square that ends it.
    let stops = without(opponent, up);
    let borrowed = _mm256_add_epi64(stops, splat(!0));
    let is_open = _mm256_cmpeq_epi64(without(borrowed, and(up, mover)), splat(0));
    let up_flips = without(is_open, and(borrowed, and(up, opponent)));

    let stops = without(opponent, down);
    let down_flips = if C::AVX512 {
        let end = and(right(splat(1 << 63), _mm256_lzcnt_epi64(stops)), mover);
        and(down, _mm256_sub_epi64(splat(0), _mm256_add_epi64(end, end)))
    } else {
        let mut behind = or(stops, right(stops, steps(1)));
        behind = or(behind, right(behind, steps(2)));
        behind = or(behind, right(behind, steps(4)));
        // The highest stop is the mover's if, as numbers, the mover's stops exceed the empty ones.
        let own = and(down, mover);
        and(_mm256_cmpgt_epi64(own, _mm256_xor_si256(stops, own)), without(behind, down))
    };
    or(up_flips, down_flips)
}
