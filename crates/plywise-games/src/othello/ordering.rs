//! Which moves to try first: those that leave the fewest replies, and so the smallest tree.

use super::board::{Board, CORNERS, INNER_FILES};

pub(super) const PER_REPLY: i32 = 32;
const PER_CORNER: i32 = 24;
const PER_LATER_REPLY: i32 = 10;
/// What one disc of a shallow search's result is worth.
pub(super) const PER_DISC: i32 = 8;

#[rustfmt::skip]
const SQUARE_WORTH: [i8; 16] = [
    18,  4, 16, 12,
     4,  2,  6,  8,
    16,  6, 14, 10,
    12,  8, 10,  0,
];

pub(super) static WORTH: [i8; 64] = {
    let mut worth = [0; 64];
    let mut square = 0;
    while square < 64 {
        let fold = [0, 1, 2, 3, 3, 2, 1, 0];
        worth[square] = SQUARE_WORTH[4 * fold[square / 8] + fold[square % 8]];
        square += 1;
    }
    worth
};

#[inline(always)]
pub(super) fn of_square(square: u8) -> i32 {
    WORTH[usize::from(square % 64)].into()
}

/// The priority of the move on `square`, which leads to `child` and its `replies`.
#[inline(always)]
pub(super) fn of_move(square: u8, child: Board, replies: u64) -> i32 {
    let count = |squares: u64| squares.count_ones() as i32;
    of_square(square)
        - PER_REPLY * count(replies)
        - PER_CORNER * count(replies & CORNERS)
        - PER_LATER_REPLY * count(neighbours(child.opponent) & child.empty())
}

/// The squares from which one of `discs` could be flipped.
#[inline(always)]
pub(super) fn neighbours(discs: u64) -> u64 {
    let inner = discs & INNER_FILES;
    let sideways = inner << 1 | inner >> 1;
    let band = (sideways | discs) & 0x00FF_FFFF_FFFF_FF00;
    sideways | band << 8 | band >> 8
}
