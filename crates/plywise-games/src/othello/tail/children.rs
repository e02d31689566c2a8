//! Up to eight moves of a position, with what it takes to sort and play them.
#![allow(unsafe_code)]

use plywise::cpu::Cpu;

use crate::bits::Bits;
use crate::othello::board::Board;
use crate::othello::ordering;

pub(super) const WIDTH: usize = 8;
/// The rank of a place that holds no move.
pub(super) const NONE: u16 = u16::MAX;
/// What a move in an even quadrant adds to its cost.
pub(super) const EVEN: u16 = 12;
/// Keeps every cost above zero.
pub(super) const BASE: u16 = 32;

pub(in crate::othello) struct Children {
    pub(super) flips: [u64; WIDTH],
    pub(super) replies: [u64; WIDTH],
    /// The cost times `WIDTH`, plus the place, so that one minimum finds both.
    pub(super) ranks: [u16; WIDTH],
    pub(super) squares: [u8; WIDTH],
}

impl Children {
    /// The lowest of `moves`. Replies on the squares of `doubled` count twice.
    #[inline(always)]
    pub(super) fn of<C: Cpu>(cpu: C, board: Board, moves: u64, odd: u64, doubled: u64) -> Self {
        #[cfg(target_arch = "x86_64")]
        if C::AVX512 {
            // SAFETY: the token proves that the processor has the instructions.
            return unsafe { super::avx512::eight::children(board, moves, odd, doubled) };
        }
        let mut children = Self {
            flips: [0; WIDTH],
            replies: [0; WIDTH],
            ranks: [NONE; WIDTH],
            squares: [0; WIDTH],
        };
        for (place, square) in Bits(moves).enumerate().take(WIDTH) {
            let (flips, replies) = board.flips_and_replies(cpu, square);
            let count = (replies.count_ones() + (replies & doubled).count_ones()) as u16;
            let cost =
                ordering::PER_REPLY as u16 * count + EVEN * (!odd >> square & 1) as u16 + BASE
                    - ordering::of_square(square) as u16;
            (children.flips[place], children.replies[place]) = (flips, replies);
            children.ranks[place] = cost * WIDTH as u16 + place as u16;
            children.squares[place] = square;
        }
        children
    }

    /// The place of the cheapest move that is left.
    #[inline(always)]
    pub(super) fn cheapest(&self) -> usize {
        usize::from(self.ranks.into_iter().fold(NONE, u16::min)) % WIDTH
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, place: usize) {
        // Not a store to one place, which a load of all would have to wait for.
        for rank in &mut self.ranks {
            *rank |= NONE * u16::from(*rank % WIDTH as u16 == place as u16);
        }
    }
}
