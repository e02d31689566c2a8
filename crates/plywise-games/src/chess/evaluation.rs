//! A tapered evaluation: each feature has a weight for the opening and one for the endgame.
//!
//! A feature also feeds a few units that respond to the square of their input. They learn what no
//! sum can, such as that two attackers of a king are worth more than twice one. All of a feature's
//! weights fill one cache line, so the units cost next to nothing.
//!
//! This is public for the trainer only, and may change in any release.

use cozy_chess::{Board, Color, Piece, Square};
use plywise::Evaluation;
use plywise::cpu::{Cpu, Portable};

use super::features::{self, distance};
pub use super::features::{AMOUNTS, FEATURES};
use super::{CLOCK_MATTERS, Chess, FIFTY_MOVES};

/// The [`phase`] of the start position.
pub const OPENING: i32 = 24;
/// The sums of one side. The first two are its score in the opening and in the endgame, and the
/// others are the inputs of its units.
pub const SUMS: usize = 16;
/// The input at which a unit gives its weight. Inputs count from 0 to twice this.
pub const UNIT: i32 = 256;

/// For each feature, what it adds to the sums of its own side, and then to those of the other.
/// The last row has the weights of the units, in the opening and then in the endgame.
#[derive(Clone)]
#[repr(align(64))]
pub struct Weights(pub [[i16; 2 * SUMS]; FEATURES + 1]);

pub(super) static TRAINED: Weights = Weights(rows(include_bytes!("weights.bin")));

/// Rows of little-endian 16-bit numbers.
const fn rows<const WIDTH: usize, const N: usize>(bytes: &[u8]) -> [[i16; WIDTH]; N] {
    assert!(bytes.len() == 2 * WIDTH * N, "the file does not fit the features");
    let (mut rows, mut index) = ([[0; WIDTH]; N], 0);
    while index < WIDTH * N {
        let weight = i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
        rows[index / WIDTH][index % WIDTH] = weight;
        index += 1;
    }
    rows
}

/// The features of the player to move, and those of the other.
pub fn list_features(position: &Chess) -> [Vec<u16>; 2] {
    features::fold(&position.now.board, Vec::new(), |list, feature| list.push(feature as u16))
}

/// From [`OPENING`] down to 0 when only pawns are left.
#[inline(always)]
pub fn phase(position: &Chess) -> i32 {
    (force(&position.now.board, Color::White) + force(&position.now.board, Color::Black))
        .min(OPENING)
}

#[inline(always)]
fn force(board: &Board, side: Color) -> i32 {
    let count = |piece| board.colored_pieces(side, piece).len() as i32;
    count(Piece::Knight) + count(Piece::Bishop) + 2 * count(Piece::Rook) + 4 * count(Piece::Queen)
}

impl Evaluation<Chess> for Weights {
    fn evaluate(&self, position: &Chess) -> i16 {
        self.evaluate_on(Portable, position)
    }

    #[inline(always)]
    fn evaluate_on<C: Cpu>(&self, cpu: C, position: &Chess) -> i16 {
        cpu.evaluation(
            ((), (), (), ()),
            #[inline(always)]
            |(), (), (), ()| {
                let (board, phase) = (&position.now.board, phase(position));
                let [own, theirs] = features::fold(
                    board,
                    [0_i16; 2 * SUMS],
                    #[inline(always)]
                    |sums, feature| {
                        for (sum, weight) in sums.iter_mut().zip(&self.0[feature]) {
                            *sum = sum.wrapping_add(*weight);
                        }
                    },
                );
                let lead = self.worth(&own, &theirs, phase) - self.worth(&theirs, &own, phase);
                convertible(board, lead / OPENING).clamp(-15_000, 15_000) as i16
            },
        )
    }
}

impl Weights {
    /// One side's score, times `OPENING`.
    #[inline(always)]
    fn worth(&self, own: &[i16; 2 * SUMS], theirs: &[i16; 2 * SUMS], phase: i32) -> i32 {
        let sum = |index: usize| i32::from(own[index].wrapping_add(theirs[SUMS + index]));
        let tapered = |opening: i32, endgame: i32| opening * phase + endgame * (OPENING - phase);
        let (outputs, mut units) = (&self.0[FEATURES], 0);
        for index in 0..SUMS {
            let input = sum(index).clamp(0, 2 * UNIT);
            let weight = tapered(outputs[index].into(), outputs[SUMS + index].into());
            units += input * input / UNIT * weight;
        }
        tapered(sum(0), sum(1)) + units / UNIT
    }
}

/// What a lead is worth, given how hard it is to mate with it.
#[inline(always)]
fn convertible(board: &Board, mut lead: i32) -> i32 {
    let leader = if lead > 0 { board.side_to_move() } else { !board.side_to_move() };
    let own = board.colors(leader);
    let has_two_knights_alone = own.len() == 3 && (own & board.pieces(Piece::Knight)).len() == 2;
    let is_slight = force(board, leader) - force(board, !leader) <= 1 || has_two_knights_alone;
    if own.is_disjoint(board.pieces(Piece::Pawn)) && is_slight {
        lead /= 8;
    } else if board.colors(!leader).len() == 1 {
        // A bare king is mated at the edge, with the other king near.
        let king = board.king(!leader);
        let off_centre = distance(king, Square::D4) + distance(king, Square::E5);
        let nearness = 7 - distance(king, board.king(leader));
        lead += lead.signum() * (30 * off_centre + 20 * nearness) as i32;
    }
    let stale = i32::from(board.halfmove_clock().saturating_sub(CLOCK_MATTERS));
    lead - lead * stale / i32::from(FIFTY_MOVES)
}
