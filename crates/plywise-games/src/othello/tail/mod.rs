//! The last ten empty squares, in tiers that get cheaper towards the end.
//!
//! Every tier answers "is the score more than `alpha`?", fail-soft. For the opponent that
//! question is `!alpha`, which is `-alpha - 1`.

mod cache;
mod last;
mod sorted;

use plywise::Tail;
use plywise::cpu::Cpu;

use super::board::{Board, odd_quadrants, quadrant};
use cache::Cache;

/// Less than any score.
const NO_SCORE: i32 = -65;

/// Answers the window from `alpha` to `beta` for a board with 1 to 10 empty squares.
#[inline(always)]
pub(super) fn solve<C: Cpu>(board: Board, alpha: i32, beta: i32, tail: &mut Tail<'_, C>) -> i32 {
    let mut solver = Solver { cpu: tail.cpu, nodes: 0, cache: Cache::new(tail.memory) };
    let empties = Empties { squares: board.empty(), odd: odd_quadrants(board.empty()) };
    let mut score = solver.test(board, empties, alpha.clamp(NO_SCORE, 64));
    // Wide windows are rare this deep, so they climb by null windows.
    while alpha < score && score < beta {
        let next = solver.test(board, empties, score);
        if next <= score {
            break;
        }
        score = next;
    }
    tail.nodes += solver.nodes;
    score
}

struct Solver<'a, C> {
    cpu: C,
    nodes: u64,
    cache: Cache<'a>,
}

/// The empty squares, apart from the board because they are known before the flips are.
#[derive(Clone, Copy)]
struct Empties {
    squares: u64,
    /// The quadrants that hold an odd number of them.
    odd: u64,
}

impl Empties {
    #[inline(always)]
    fn without(self, square: u8) -> Self {
        Self { squares: self.squares ^ 1 << (square % 64), odd: self.odd ^ quadrant(square) }
    }
}

impl<C: Cpu> Solver<'_, C> {
    #[inline(always)]
    fn test(&mut self, board: Board, empties: Empties, alpha: i32) -> i32 {
        self.cpu.tail(
            (self, board, empties, alpha),
            #[inline(always)]
            |solver, board, empties, alpha| {
                let (moves, odd) = (board.moves(solver.cpu), empties.odd);
                match empties.squares.count_ones() {
                    1 => last::one(board.mover, empties.squares.trailing_zeros() as u8),
                    2 => solver.two(board, empties, alpha),
                    3 => solver.three(board, moves, empties, alpha),
                    4 => solver.sorted::<4>(board, moves, odd, alpha),
                    5 => solver.sorted::<5>(board, moves, odd, alpha),
                    6 => solver.sorted::<6>(board, moves, odd, alpha),
                    7 => solver.sorted::<7>(board, moves, odd, alpha),
                    8 => solver.sorted::<8>(board, moves, odd, alpha),
                    9 => solver.sorted::<9>(board, moves, odd, alpha),
                    _ => solver.sorted::<10>(board, moves, odd, alpha),
                }
            },
        )
    }

    /// For a mover who has no move.
    #[inline(always)]
    fn pass(&mut self, board: Board, empties: Empties, alpha: i32) -> i32 {
        self.cpu.tail(
            (self, board, empties, alpha),
            #[inline(always)]
            |solver, board, empties, alpha| match board.passed().moves(solver.cpu) {
                0 => board.final_score(),
                _ => -solver.test(board.passed(), empties, !alpha),
            },
        )
    }
}
