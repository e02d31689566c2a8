//! The last four empty squares: all 24 orders of them at once, with no branch.
//!
//! Each half of a vector has a lane for each square. Moves go down the tree through those lanes,
//! and verdicts come back up as sign bits. A position is the mover's discs alone. Its complement is
//! the other player's, and so the empty squares are set just when the turn is not the root's.
//!
//! Four squares can be paired in three ways, and each pairing has a vector. The first two moves are
//! one pair, in either order, and the last two are the other.

use std::arch::x86_64::*;

use super::rays::{Flips, Squares};
use super::{A, B, C, Vector, lanes, logic, splat};
use crate::othello::board::Board;

/// For each pairing, the lane of the other square of the pair.
const PARTNER: [[u64; 8]; 3] =
    [[1, 0, 3, 2, 5, 4, 7, 6], [2, 3, 0, 1, 6, 7, 4, 5], [3, 2, 1, 0, 7, 6, 5, 4]];
/// From the lane of the second move to that of the first. Here half a vector holds a pairing.
const FIRST: [[u64; 8]; 2] = [[1, 0, 3, 2, 2, 3, 0, 1], [3, 2, 1, 0, 3, 2, 1, 0]];
/// The way back.
const BY_FIRST: [[u64; 8]; 3] =
    [[1, 0, 3, 2, 1, 0, 3, 2], [6, 7, 4, 5, 6, 7, 4, 5], [3, 2, 1, 0, 3, 2, 1, 0]];
/// From the lane of the third move to that of the second.
const SECOND: [[u64; 8]; 3] =
    [[2, 2, 0, 0, 3, 3, 1, 1], [5, 4, 5, 4, 7, 6, 7, 6], [1, 0, 0, 1, 2, 3, 3, 2]];
/// From the lane of the first move to one of the third.
const THIRD: [[u64; 8]; 3] =
    [[6, 2, 4, 0, 6, 2, 4, 0], [5, 4, 1, 0, 5, 4, 1, 0], [5, 4, 0, 1, 5, 4, 0, 1]];

/// The three pairings go step by step together, so that each fills the others' waits.
#[rustfmt::skip]
macro_rules! each {
    ($at:ident => $step:expr) => { each!($at in 0, 1, 2 => $step) };
    ($at:ident in $($index:literal),+ => $step:expr) => { [$({ let $at = $index; $step }),+] };
}

/// Whether the score is more than `alpha`, and whether that can be relied on: not if the game can
/// end before the last square. An `Option` would put a branch in the middle.
#[inline(always)]
pub(in crate::othello) unsafe fn beats(board: Board, alpha: i32) -> (bool, bool) {
    let (or, xor, without) = (_mm512_or_si512, _mm512_xor_si512, _mm512_andnot_si512);
    let any = |[a, b, c]: [Vector; 3]| logic::<{ A | B | C }>(a, b, c);
    let pick = |places, words| _mm512_permutexvar_epi64(lanes(places), words);
    let across = |at: usize, words| pick(PARTNER[at], words);
    let nonzero = |words| _mm512_test_epi64_mask(words, words);

    let squares = &Squares::four(board.empty());
    let (root, empty) = (splat(board.mover), squares.on_rays(squares.view(splat(board.empty()))));
    let first = squares.flips(squares.view(root), empty);
    let own_first = or(first.own, across(0, first.own));
    let own_first = nonzero(or(own_first, across(1, own_first)));
    let threes = play(squares, root, first, own_first);
    let near = squares.on_rays(squares.view(pick(FIRST[0], squares.bit)));
    let (low, high) = (pick([0, 1, 2, 3, 0, 1, 2, 3], near), pick([4, 5, 6, 7, 4, 5, 6, 7], near));
    let partners = [low, high, logic::<{ A ^ B ^ C }>(empty, low, high)];

    let movers = each!(at in 0, 1 => pick(FIRST[at], threes.0));
    let views = each!(at in 0, 1 => squares.view(movers[at]));
    let second = each!(at in 0, 1 => squares.flips(views[at], xor(empty, [near, partners[2]][at])));
    let own_second = any(each!(at => pick(BY_FIRST[at], second[at / 2].own)));
    let twos = each!(at in 0, 1 => play(squares, movers[at], second[at], nonzero(pick(FIRST[at], own_second))));

    let movers = each!(at => pick(SECOND[at], twos[at / 2].0));
    let views = each!(at => squares.view(movers[at]));
    let third = each!(at => squares.flips(views[at], partners[at]));
    let own_third = each!(at => nonzero(or(third[at].own, across(at, third[at].own))));
    let ones = each!(at => play(squares, movers[at], third[at], own_third[at]));

    let enough = splat(((alpha + 64) >> 1) as u64 + 1);
    let movers = each!(at => across(at, ones[at].0));
    let views = each!(at => squares.view(movers[at]));
    let last = each!(at => squares.flips(views[at], splat(0)));
    let wins = each!(at => without(last_move(squares, movers[at], last[at], enough), across(at, ones[at].1)));

    let wins = each!(at => or(wins[at], across(at, wins[at])));
    let wins = each!(at => _mm512_mask_xor_epi64(wins[at], !own_third[at], wins[at], splat(!0)));
    let are_legal = each!(at => pick(BY_FIRST[at], twos[at / 2].1));
    let wins = any(each!(at => without(pick(THIRD[at], wins[at]), are_legal[at])));
    let losses = _mm512_movepi64_mask(wins) ^ nonzero(own_second);

    let [a, b, c] = each!(at => or(ones[at].1, across(at, ones[at].1)));
    let go_on = _mm512_and_si512(logic::<{ A & B & C }>(a, b, c), any(are_legal));
    let are_legal = _mm512_movepi64_mask(threes.1);
    let is_whole = (are_legal != 0) & (_mm512_movepi64_mask(go_on) == !0);
    ((losses & are_legal != 0) == (own_first != 0), is_whole)
}

/// The positions after a move on each lane's square, and negative numbers where it is legal. Moves
/// that are not the mover's own are the other player's, after a pass.
#[inline(always)]
unsafe fn play(
    squares: &Squares,
    movers: Vector,
    flips: Flips,
    are_own: __mmask8,
) -> (Vector, Vector) {
    let next = _mm512_mask_sub_epi64(movers, are_own, splat(!0), movers);
    let made = _mm512_mask_mov_epi64(flips.theirs, are_own, flips.own);
    let discs = squares.board(_mm512_or_si512(flips.own, flips.theirs));
    (logic::<{ A & !B & !C }>(next, discs, squares.bit), _mm512_sub_epi64(splat(0), made))
}

/// Negative where the mover wins. The root's mover needs `enough` discs.
#[inline(always)]
unsafe fn last_move(
    squares: &Squares,
    movers: Vector,
    Flips { own, theirs }: Flips,
    enough: Vector,
) -> Vector {
    let (count, sub) = (_mm512_popcnt_epi64, _mm512_sub_epi64);
    let are_others = _mm512_test_epi64_mask(movers, squares.bit);
    let enough = _mm512_mask_sub_epi64(enough, are_others, splat(65), enough);
    let discs = count(_mm512_or_si512(movers, squares.bit));
    let short = sub(enough, discs);
    // The square goes to the one who plays there, or else to the winner.
    let unplayed =
        _mm512_mask_sub_epi64(short, _mm512_cmpgt_epi64_mask(discs, splat(32)), short, splat(1));
    let passed = _mm512_mask_add_epi64(
        unplayed,
        _mm512_test_epi64_mask(theirs, theirs),
        short,
        count(theirs),
    );
    _mm512_mask_sub_epi64(
        passed,
        _mm512_test_epi64_mask(own, own),
        sub(short, splat(1)),
        count(own),
    )
}
