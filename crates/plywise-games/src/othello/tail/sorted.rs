//! Ten empty squares down to four. The move that leaves the fewest replies is tried first.
//!
//! That costs little: where no move cuts, each child needs its replies anyway.

use plywise::cpu::Cpu;

use super::{Empties, NO_SCORE, Solver};
use crate::bits::Bits;
use crate::othello::board::{Board, CORNERS};
use crate::othello::{ordering, stability};

/// With fewer empty squares than these, the technique costs more than it saves.
const CACHE_FROM: usize = 7;
const STABILITY_FROM: usize = 5;
const CORNERS_FROM: usize = 7;

const ODD_BONUS: i32 = 12;
/// Keeps every priority above zero.
const BASE_PRIORITY: i32 = 1024;

impl<C: Cpu> Solver<'_, C> {
    /// For `N` empty squares, of which the mover can play on `moves`.
    #[inline(always)]
    pub(super) fn sorted<const N: usize>(
        &mut self,
        board: Board,
        moves: u64,
        odd: u64,
        alpha: i32,
    ) -> i32 {
        self.cpu.tail(
            (self, board, (moves, odd), alpha),
            #[inline(always)]
            |solver, board, (moves, odd), alpha| {
                solver.nodes += 1;
                let empties = Empties { squares: board.empty(), odd };
                if moves == 0 {
                    return solver.pass(board, empties, alpha);
                }
                if N >= STABILITY_FROM {
                    let ceiling = stability::ceiling(board, alpha);
                    if ceiling <= alpha {
                        return ceiling;
                    }
                }
                if N < CACHE_FROM {
                    return solver.best_of::<N>(board, moves, empties, alpha);
                }
                let slot = solver.cache.slot(board);
                if let Some(score) = solver.cache.answer(slot, board, alpha) {
                    return score;
                }
                let score = solver.best_of::<N>(board, moves, empties, alpha);
                solver.cache.store(slot, board, alpha, score);
                score
            },
        )
    }

    #[inline(always)]
    fn best_of<const N: usize>(
        &mut self,
        board: Board,
        moves: u64,
        empties: Empties,
        alpha: i32,
    ) -> i32 {
        // A rank holds the priority, the square and the index, so one maximum finds all three.
        let (mut ranks, mut children, mut next) = ([0; N], [(0, 0); N], 0);
        for (index, square) in Bits(moves).enumerate().take(N) {
            let (flips, replies) = board.flips_and_replies(self.cpu, square);
            let corners = if N >= CORNERS_FROM { replies & CORNERS } else { 0 };
            let priority = BASE_PRIORITY
                + ordering::of_square(square)
                + ODD_BONUS * (empties.odd >> square & 1) as i32
                - ordering::PER_REPLY * (replies.count_ones() + corners.count_ones()) as i32;
            ranks[index] = (priority as u32) << 16 | u32::from(square) << 8 | index as u32;
            children[index] = (flips, replies);
            next = next.max(ranks[index]);
        }
        let mut best = NO_SCORE;
        while next != 0 {
            let (square, index) = ((next >> 8) as u8, usize::from(next as u8).min(N - 1));
            let (flips, replies) = children[index];
            let (child, rest) = (board.with_flips(square, flips), empties.without(square));
            best = best.max(-match N {
                10 => self.sorted::<9>(child, replies, rest.odd, !alpha),
                9 => self.sorted::<8>(child, replies, rest.odd, !alpha),
                8 => self.sorted::<7>(child, replies, rest.odd, !alpha),
                7 => self.sorted::<6>(child, replies, rest.odd, !alpha),
                6 => self.sorted::<5>(child, replies, rest.odd, !alpha),
                5 => self.sorted::<4>(child, replies, rest.odd, !alpha),
                _ => self.three(child, replies, rest, !alpha),
            });
            if best > alpha {
                break;
            }
            // The subtraction wraps the ranks that are still to be tried round to the top.
            let shifted = ranks.map(|rank| rank.wrapping_sub(next));
            next = shifted.into_iter().fold(next.wrapping_neg(), u32::max).wrapping_add(next);
        }
        best
    }
}
