//! The trained evaluation: a sum of one weight for each pattern of squares, and for three counts.
//!
//! This is public for the trainer only, and may change in any release.

use plywise::Evaluation;
use plywise::cpu::{Cpu, Portable};

use super::Othello;
use super::board::{Board, odd_quadrants};
use super::ordering::neighbours;

/// The squares of each shape. Each is read in all four rotations, which share their weights.
#[rustfmt::skip]
pub const SHAPES: [&[u8]; 12] = [
    &[4, 13, 22, 31, 5, 14, 23, 7],       // short diagonals, with the squares near them
    &[3, 12, 21, 30, 39, 6, 15],
    &[2, 11, 20, 29, 38, 47],             // long diagonals
    &[1, 10, 19, 28, 37, 46, 55],
    &[0, 9, 18, 27, 36, 45, 54, 63],
    &[24, 25, 26, 27, 28, 29, 30, 31],    // rows
    &[16, 17, 18, 19, 20, 21, 22, 23],
    &[8, 9, 10, 11, 12, 13, 14, 15],
    &[0, 1, 2, 8, 9, 10, 16, 17, 18],     // a corner, three by three
    &[0, 1, 2, 3, 4, 8, 16, 24, 32, 9],   // a corner's two arms
    &[0, 2, 3, 4, 5, 7, 10, 11, 12, 13],  // an edge's corners, and its middle two deep
    &[0, 1, 2, 3, 4, 5, 6, 7, 9, 14],     // an edge and its X-squares
];
const PATTERNS: usize = 4 * SHAPES.len();
const COUNTS: usize = 3;
/// The number of weights that one position uses.
pub const FEATURES: usize = PATTERNS + COUNTS;

/// Where each shape's weights begin. A disc of the mover is a 1 in base three, and the other's a 2.
pub const OFFSETS: [usize; SHAPES.len() + 1] = {
    let mut offsets = [0; SHAPES.len() + 1];
    let mut shape = 0;
    while shape < SHAPES.len() {
        offsets[shape + 1] = offsets[shape] + 3_usize.pow(SHAPES[shape].len() as u32);
        shape += 1;
    }
    offsets
};
/// The weights of one stage, padded so that no 16-bit index of a shape needs a check.
pub const STAGE_LEN: usize = OFFSETS[SHAPES.len() - 1] + (1 << 16);
const _: () = assert!(OFFSETS[SHAPES.len()] + COUNTS * 32 * 32 <= STAGE_LEN);
/// The most empty squares of each phase. A phase has one stage for each parity.
const PHASES: [u32; 7] = [10, 14, 18, 24, 32, 44, 64];
/// The number of sets of weights.
pub const STAGES: usize = 2 * PHASES.len();
/// A weight of this much is one disc.
pub const DISC: i32 = 8;

/// The set of weights for this many empty squares: twice the phase, plus the parity.
#[inline(always)]
pub fn stage(empties: u32) -> usize {
    2 * PHASES.iter().filter(|&&most| most < empties).count() + empties as usize % 2
}

/// A quarter turn of the board.
pub const fn rotated(square: u8) -> u8 {
    8 * (square % 8) + 7 - square / 8
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Indices([u16; PATTERNS]);

/// What each row's discs add to the index of every pattern. Sixteen vector sums give all the
/// indices, so a position needs to carry none from move to move.
#[allow(long_running_const_eval)]
static BY_ROW: [[Indices; 256]; 8] = {
    let mut by_row = [[Indices([0; PATTERNS]); 256]; 8];
    let mut pattern = 0;
    while pattern < PATTERNS {
        let (shape, mut digit) = (SHAPES[pattern / 4], 0);
        while digit < shape.len() {
            let (mut square, mut turns) = (shape[digit], 0);
            while turns < pattern % 4 {
                (square, turns) = (rotated(square), turns + 1);
            }
            let (bit, worth) = (1 << (square % 8), 3_u16.pow(digit as u32));
            let mut discs = bit;
            while discs < 256 {
                by_row[square as usize / 8][discs].0[pattern] += worth;
                discs = (discs + 1) | bit;
            }
            digit += 1;
        }
        pattern += 1;
    }
    by_row
};

#[inline(always)]
fn pattern_indices(board: Board) -> [u16; PATTERNS] {
    let mut indices = [0_u16; PATTERNS];
    for discs in [board.opponent, board.mover] {
        // The opponent's discs, which came first, count double.
        for index in &mut indices {
            *index = index.wrapping_mul(2);
        }
        for (row, discs) in BY_ROW.iter().zip(discs.to_le_bytes()) {
            for (index, part) in indices.iter_mut().zip(&row[usize::from(discs)].0) {
                *index = index.wrapping_add(*part);
            }
        }
    }
    indices
}

/// Both players' moves, their moves into odd regions, and the squares where they may move later.
#[inline(always)]
fn count_indices(cpu: impl Cpu, board: Board) -> [usize; COUNTS] {
    let (empty, odd) = (board.empty(), odd_quadrants(board.empty()));
    let (own, theirs) = (board.moves(cpu), board.passed().moves(cpu));
    let count = |squares: u64| squares.count_ones().min(31) as usize;
    let index = |table: usize, own, theirs| {
        OFFSETS[SHAPES.len()] + (table * 32 + count(own)) * 32 + count(theirs)
    };
    [
        index(0, own, theirs),
        index(1, own & odd, theirs & odd),
        index(2, neighbours(board.opponent) & empty, neighbours(board.mover) & empty),
    ]
}

/// The places, within its stage, of the weights that `position` uses.
#[inline(always)]
pub fn features(cpu: impl Cpu, position: &Othello) -> [u32; FEATURES] {
    let (patterns, counts) = (pattern_indices(position.board), count_indices(cpu, position.board));
    std::array::from_fn(|feature| match patterns.get(feature) {
        Some(&index) => OFFSETS[feature / 4] as u32 + u32::from(index),
        None => counts[feature - PATTERNS] as u32,
    })
}

/// Signed bytes, stage after stage.
#[derive(Clone, Copy)]
pub struct Weights<'a>(pub &'a [u8; STAGES * STAGE_LEN]);

static TRAINED: [u8; STAGES * STAGE_LEN] = *include_bytes!("weights.bin");

impl Weights<'_> {
    /// The weights that come with the crate.
    pub const TRAINED: Weights<'static> = Weights(&TRAINED);

    /// The evaluation in parts of a [`DISC`].
    #[inline(always)]
    pub(super) fn sum(self, cpu: impl Cpu, board: Board) -> i32 {
        let weights =
            &self.0.as_chunks::<STAGE_LEN>().0[stage(board.empty().count_ones()).min(STAGES - 1)];
        let weight = |place: usize| i32::from(weights[place] as i8);
        // Opaque, so that the indices are read from memory and not picked out of vectors.
        let indices = std::hint::black_box(pattern_indices(board));
        let mut sum = count_indices(cpu, board).into_iter().map(weight).sum();
        for (shape, rotations) in indices.as_chunks::<4>().0.iter().enumerate() {
            let table = &weights[OFFSETS[shape]..][..1 << 16];
            for &index in rotations {
                sum += i32::from(table[usize::from(index)] as i8);
            }
        }
        sum
    }
}

impl Evaluation<Othello> for Weights<'_> {
    fn evaluate(&self, position: &Othello) -> i16 {
        self.evaluate_on(Portable, position)
    }

    #[inline(always)]
    fn evaluate_on<C: Cpu>(&self, cpu: C, position: &Othello) -> i16 {
        let sum = cpu.evaluation(
            (self, position.board, (), ()),
            #[inline(always)]
            |weights, board, (), ()| weights.sum(cpu, board),
        );
        (sum + DISC / 2).div_euclid(DISC).clamp(-64, 64) as i16
    }
}
