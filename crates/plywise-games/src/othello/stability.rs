//! Discs that can never be flipped, and the bound that they give.

use super::board::{Board, INNER_FILES};

const BORDER: u64 = 0xFF81_8181_8181_81FF;
const TOP_AND_BOTTOM: u64 = 0xFF00_0000_0000_00FF;

/// The most that the mover can score. The count is skipped unless it may well show that the
/// mover cannot beat `alpha`.
#[inline(always)]
pub(super) fn ceiling(board: Board, alpha: i32) -> i32 {
    let (empties, theirs) = (board.empty().count_ones() as i32, board.opponent.count_ones() as i32);
    if 64 - 2 * theirs + 2 * empties + 10 > alpha {
        return 64;
    }
    64 - 2 * stable(board.opponent, board.empty()).count_ones() as i32
}

/// A disc is safe along a line that is full, or next to the border or a stable disc of its own.
#[inline(always)]
fn stable(discs: u64, empty: u64) -> u64 {
    const NOT_A: u64 = 0xFEFE_FEFE_FEFE_FEFE;
    const NOT_H: u64 = NOT_A >> 1;
    let row = !open_lines(empty, 1, NOT_A, NOT_H) | !INNER_FILES;
    let column = !open_lines(empty, 8, !0, !0) | TOP_AND_BOTTOM;
    let falling = !open_lines(empty, 9, NOT_A, NOT_H) | BORDER;
    let rising = !open_lines(empty, 7, NOT_H, NOT_A) | BORDER;

    let mut stable = discs & row & column & falling & rising;
    loop {
        // A shift that wraps round the board lands on the border, which is safe already.
        let beside = |step: u32| stable << step | stable >> step;
        // Opaque, or the four lines would go into a vector, which is slow to get out of.
        let straight = std::hint::black_box(discs & (row | beside(1)) & (column | beside(8)));
        let grown = straight & (falling | beside(9)) & (rising | beside(7));
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// The squares whose line along `step` has an empty square. The masks hold the squares that a
/// step up, and a step down, can land on.
#[inline(always)]
fn open_lines(empty: u64, step: u32, mut lands_up: u64, mut lands_down: u64) -> u64 {
    let (mut up, mut down) = (empty, empty);
    for distance in [step, 2 * step, 4 * step] {
        up |= lands_up & up << distance;
        down |= lands_down & down >> distance;
        lands_up &= lands_up << distance;
        lands_down &= lands_down >> distance;
    }
    up | down
}
