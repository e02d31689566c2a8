//! A careful evaluation of Breakthrough: material, advancement, the home row, support and safety.

use breakthrough::Breakthrough;

const LEFT: u64 = 0x0101_0101_0101_0101;
/// A pawn's worth by its row. Those at home guard the goal.
const WORTH: [i16; 8] = [112, 100, 102, 106, 114, 128, 150, 150];
/// What is added if it cannot be taken with profit.
const SAFE: [i16; 8] = [0, 0, 2, 5, 12, 30, 90, 0];

fn attacks(pawns: u64) -> u64 {
    (pawns & !LEFT) << 7 | pawns << 9 & !LEFT
}

/// Both sets are as the owner of `ours` sees the board.
fn worth(ours: u64, theirs: u64) -> i16 {
    let count = |pawns: u64| pawns.count_ones() as i16;
    let attacked = attacks(theirs.swap_bytes()).swap_bytes();
    let (guarded, safe) = (ours & attacks(ours), ours & (!attacked | attacks(ours)));
    let in_row = |row: usize| {
        WORTH[row] * count(ours & 0xFF << (8 * row)) + SAFE[row] * count(safe & 0xFF << (8 * row))
    };
    let holes = count(!attacks(ours & 0xFF) & 0xFF00);
    (0..8).map(in_row).sum::<i16>() + 3 * count(guarded) + 2 * count(ours & ours << 1 & !LEFT)
        - 12 * holes
        - 3 * count(ours & (LEFT | LEFT << 7))
}

pub fn evaluate(position: &Breakthrough) -> i16 {
    let [ours, theirs] = position.pawns;
    let can_win = ours & 0xFF << 48 != 0;
    let can_take = attacks(ours) & theirs & !attacks(theirs.swap_bytes()).swap_bytes() != 0;
    worth(ours, theirs) - worth(theirs.swap_bytes(), ours.swap_bytes())
        + 5000 * i16::from(can_win)
        + 70 * i16::from(can_take)
}
