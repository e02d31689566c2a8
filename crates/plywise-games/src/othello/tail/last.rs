//! The last four empty squares, with no table and no sorting.

use plywise::cpu::Cpu;

use super::Empties;
use crate::othello::board::{Board, RAYS};

/// For `N` empty squares, which is three or four.
#[inline(always)]
pub(super) fn few<const N: usize>(
    cpu: impl Cpu,
    mut board: Board,
    mut moves: u64,
    empties: Empties,
    mut alpha: i32,
) -> bool {
    let is_own_turn = moves != 0;
    if !is_own_turn {
        moves = board.passed().moves(cpu);
        if moves == 0 {
            return board.final_score() > alpha;
        }
        (board, alpha) = (board.passed(), !alpha);
    }
    while moves != 0 {
        let square = empties.likeliest(moves);
        let rest = empties.without(square);
        let is_refuted = if N == 4 {
            let (flips, replies) = board.flips_and_replies(cpu, square);
            few::<3>(cpu, board.with_flips(square, flips), replies, rest, !alpha)
        } else {
            two(cpu, board.after(cpu, square), rest.squares, !alpha)
        };
        if !is_refuted {
            return is_own_turn;
        }
        moves ^= 1 << (square % 64);
    }
    !is_own_turn
}

#[inline(always)]
pub(super) fn two(cpu: impl Cpu, board: Board, squares: u64, alpha: i32) -> bool {
    let (a, b) = (squares.trailing_zeros() as u8, (squares | 1).ilog2() as u8);
    match either(cpu, board, a, b, alpha) {
        Some(verdict) => verdict,
        None => !either(cpu, board.passed(), a, b, !alpha)
            .unwrap_or_else(|| board.final_score() <= alpha),
    }
}

/// `None` if the mover can play on neither square.
#[inline(always)]
fn either(cpu: impl Cpu, board: Board, a: u8, b: u8, alpha: i32) -> Option<bool> {
    let first = board.flips(cpu, a);
    if first != 0 && !one(board.opponent ^ first, b, !alpha) {
        return Some(true);
    }
    match board.flips(cpu, b) {
        0 => (first != 0).then_some(false),
        second => Some(!one(board.opponent ^ second, a, !alpha)),
    }
}

const A_FILE: u64 = 0x0101_0101_0101_0101;

/// The discs flipped in a full line of eight, by the place of the move and the mover's discs.
static LINE_FLIPS: [[u8; 256]; 8] = {
    let mut flips = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, discs) = (index / 256, index as u32 % 256);
        let (above, below) = (discs >> (place + 1), discs % (1 << place));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        flips[place][discs as usize] = (up + down) as u8;
        index += 1;
    }
    flips
};

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut square = 0;
    while square < 64 {
        let rays = &RAYS[square];
        diagonals[square] = [rays.up[2] | rays.down[2], rays.up[3] | rays.down[3]];
        square += 1;
    }
    diagonals
};

/// For the player who has `mover`, when only `square` is empty. Only the number of flips matters.
#[inline(always)]
pub(super) fn one(mover: u64, square: u8, alpha: i32) -> bool {
    let (file, rank) = (usize::from(square % 8), usize::from(square / 8 % 8));
    let row = (mover >> (8 * rank)) as u8;
    let column = ((mover >> file & A_FILE).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    let count = |discs: u64, row: u8, column: u8| {
        let by_file = |line: u8| LINE_FLIPS[file][usize::from(line)];
        let [falling, rising] =
            DIAGONALS[usize::from(square % 64)].map(|it| (discs & it).wrapping_mul(A_FILE) >> 56);
        let diagonals = by_file(falling as u8) + by_file(rising as u8);
        i32::from(by_file(row) + LINE_FLIPS[rank][usize::from(column)] + diagonals)
    };
    let (standing, own) = (2 * mover.count_ones() as i32 - 64, count(mover, row, column));
    // Without a move, the mover has no hope but that the square goes to the winner.
    if (own != 0) | (standing + 2 <= alpha) {
        return standing + 2 + 2 * own > alpha;
    }
    match count(!mover, !row, !column) {
        0 => standing + 2 * i32::from(standing >= 0) > alpha,
        theirs => standing - 2 * theirs > alpha,
    }
}
