//! A small table of one thread's own, which stays in the processor's cache.

use crate::othello::board::Board;

/// Each entry is both players' discs, and the two bounds. Zeros match no board that is searched.
pub(super) struct Cache<'a>(&'a mut [[u64; 3]]);

impl<'a> Cache<'a> {
    #[inline(always)]
    pub(super) fn new(memory: &'a mut [u64]) -> Self {
        Self(memory.as_chunks_mut().0)
    }

    #[inline(always)]
    pub(super) fn slot(&self, board: Board) -> usize {
        let hash = (board.mover.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ board.opponent)
            .wrapping_mul(0xD6E8_FEB8_6659_FD93);
        ((u128::from(hash) * self.0.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(super) fn answer(&self, slot: usize, board: Board, alpha: i32) -> Option<bool> {
        let &[mover, opponent, bounds] = self.0.get(slot)?;
        if (mover ^ board.mover) | (opponent ^ board.opponent) != 0 {
            return None;
        }
        let (lower, upper) = (bounds as i32, (bounds >> 32) as i32);
        (lower > alpha || upper <= alpha).then_some(lower > alpha)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, slot: usize, board: Board, alpha: i32, beats: bool) {
        let (lower, upper) = if beats { (alpha + 1, 64) } else { (-64, alpha) };
        if let Some(entry) = self.0.get_mut(slot) {
            *entry = [board.mover, board.opponent, u64::from(lower as u32) | (upper as u64) << 32];
        }
    }
}
