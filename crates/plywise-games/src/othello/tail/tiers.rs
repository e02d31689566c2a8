//! Ten empty squares down to five. The move that leaves the fewest replies is tried first.
//!
//! That costs little: where no move cuts, each child needs its replies anyway.

use plywise::cpu::Cpu;

use super::children::{Children, WIDTH};
use super::{Empties, Solver};
use crate::othello::board::{Board, CORNERS};
use crate::othello::stability;

/// With fewer empty squares, a reply in a corner is no worse than another.
const CORNERS_FROM: usize = 7;

impl<C: Cpu> Solver<'_, C> {
    /// For `N` empty squares, of which the mover can play on `moves`.
    #[inline(always)]
    pub(super) fn tier<const N: usize>(
        &mut self,
        board: Board,
        moves: u64,
        odd: u64,
        alpha: i32,
    ) -> bool {
        self.cpu.tail(
            (self, board, (moves, odd), alpha),
            #[inline(always)]
            |solver, board, (moves, odd), alpha| {
                solver.nodes += 1;
                if moves == 0 {
                    return match board.passed().moves(solver.cpu) {
                        0 => board.final_score() > alpha,
                        moves => !solver.tier::<N>(board.passed(), moves, odd, !alpha),
                    };
                }
                // At ten, the search has just asked for the bounds.
                if N < 10 && stability::ceiling(board, alpha) <= alpha {
                    return false;
                }
                let slot = solver.cache.slot(board);
                if let Some(beats) = solver.cache.answer(slot, board, alpha) {
                    return beats;
                }
                let empties = Empties { squares: board.empty(), odd };
                let beats = match N {
                    5 => solver.unsorted(board, moves, empties, alpha),
                    _ => solver.sorted::<N>(board, moves, empties, alpha),
                };
                solver.cache.store(slot, board, alpha, beats);
                beats
            },
        )
    }

    /// With five squares, sorting would save a hundredth of the nodes.
    #[inline(always)]
    fn unsorted(&mut self, board: Board, mut moves: u64, empties: Empties, alpha: i32) -> bool {
        while moves != 0 {
            let square = empties.likeliest(moves);
            if !self.four(board.after(self.cpu, square), empties.without(square).odd, !alpha) {
                return true;
            }
            moves ^= 1 << (square % 64);
        }
        false
    }

    #[inline(always)]
    fn sorted<const N: usize>(
        &mut self,
        board: Board,
        mut moves: u64,
        empties: Empties,
        alpha: i32,
    ) -> bool {
        let doubled = if N >= CORNERS_FROM { CORNERS } else { 0 };
        loop {
            let mut children = Children::of(self.cpu, board, moves, empties.odd, doubled);
            for _ in 0..moves.count_ones().min(WIDTH as u32) {
                let place = children.cheapest();
                let (square, replies) = (children.squares[place], children.replies[place]);
                let child = board.with_flips(square, children.flips[place]);
                let odd = empties.without(square).odd;
                let is_refuted = match N {
                    10 => self.tier::<9>(child, replies, odd, !alpha),
                    9 => self.tier::<8>(child, replies, odd, !alpha),
                    8 => self.tier::<7>(child, replies, odd, !alpha),
                    7 => self.tier::<6>(child, replies, odd, !alpha),
                    _ => self.tier::<5>(child, replies, odd, !alpha),
                };
                if !is_refuted {
                    return true;
                }
                children.remove(place);
            }
            if N <= WIDTH || moves.count_ones() <= WIDTH as u32 {
                return false;
            }
            moves &= !1 << (children.squares[WIDTH - 1] % 64);
        }
    }
}
