//! The choice of evaluations. All are in discs.

use std::str::FromStr;

use plywise::Evaluation;
use plywise::cpu::{Cpu, Portable};
use plywise::notation::NotationError;

use super::Othello;
use super::board::{Board, CORNERS};
use super::ordering::neighbours;
use super::patterns::Weights;

/// An Othello evaluation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Patterns with weights from self-play: the game's own evaluation.
    #[default]
    Trained,
    /// Mobility, frontier, corners, and the squares that give corners away.
    Plain,
    /// The present difference in discs: the obvious evaluation, and a poor one.
    Discs,
}

impl Evaluation<Othello> for Style {
    fn evaluate(&self, position: &Othello) -> i16 {
        self.evaluate_on(Portable, position)
    }

    #[inline(always)]
    fn evaluate_on<C: Cpu>(&self, cpu: C, position: &Othello) -> i16 {
        let board = position.board;
        match self {
            Self::Trained => Weights::TRAINED.evaluate_on(cpu, position),
            Self::Plain => cpu.evaluation(
                ((), (), (), ()),
                #[inline(always)]
                move |(), (), (), ()| {
                    ((assets(cpu, board) - assets(cpu, board.passed())) / 4).clamp(-63, 63) as i16
                },
            ),
            Self::Discs => board.mover.count_ones() as i16 - board.opponent.count_ones() as i16,
        }
    }
}

impl FromStr for Style {
    type Err = NotationError;

    fn from_str(name: &str) -> Result<Self, NotationError> {
        match name.to_ascii_lowercase().as_str() {
            "trained" => Ok(Self::Trained),
            "plain" => Ok(Self::Plain),
            "discs" => Ok(Self::Discs),
            _ => Err(NotationError::new(format!("{name:?} is not trained, plain or discs"))),
        }
    }
}

#[inline(always)]
fn assets(cpu: impl Cpu, board: Board) -> i32 {
    let count = |squares: u64| squares.count_ones() as i32;
    let open_corners = CORNERS & board.empty();
    let beside = |shift: u32| open_corners << shift | open_corners >> shift;
    let x_squares = (beside(7) | beside(9)) & 0x0042_0000_0000_4200;
    let c_squares = (beside(1) | beside(8)) & 0x4281_0000_0000_8142;
    6 * count(board.moves(cpu))
        + 2 * count(neighbours(board.opponent) & board.empty())
        + 30 * count(board.mover & CORNERS)
        - 14 * count(board.mover & x_squares)
        - 4 * count(board.mover & c_squares)
        + count(board.mover) / 2
}
