//! The selective heuristics that change how deep a line is searched.

use super::Kernel;
use super::pruning::{MoveSlot, NodeInfo};
use crate::cpu::Cpu;
use crate::table::MoveTag;
use crate::{Evaluation, Game, Heuristic, Observer, Window};

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Kernel<'_, G, E, O, C> {
    /// The depth of a node, given that which its parent left.
    #[inline(always)]
    pub(super) fn extended(&self, game: &G, depth: u32) -> u32 {
        if !game.is_threatened() {
            return depth;
        }
        let is_in_reach = self.frame.ply + (depth as usize) < self.frame.reach;
        let extends = self.frame.heuristics.has(Heuristic::Extensions) && is_in_reach;
        let must_answer = self.frame.heuristics.has(Heuristic::Quiescence);
        (depth + u32::from(extends)).max(u32::from(must_answer))
    }

    /// A deep node that the table knows no move for is unlikely to matter, and costly to order.
    #[inline(always)]
    pub(super) fn reduced(&self, depth: u32, info: NodeInfo<G::Score>) -> u32 {
        let reduces = self.frame.heuristics.has(Heuristic::Reductions) && self.table.is_some();
        depth - u32::from(reduces && depth >= 4 && info.first == MoveTag::NONE)
    }

    /// How much less than `depth` the child is searched at first.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        game: &G,
        mv: G::Move,
        window: Window<G::Score>,
        depth: u32,
        slot: MoveSlot,
    ) -> u32 {
        let applies =
            self.frame.heuristics.has(Heuristic::Reductions) && slot.tried >= 2 && depth >= 2;
        if !applies || game.is_threatened() || !game.is_quiet(mv) {
            return 0;
        }
        let interest = self.history_of(game, mv, slot)
            + f32::from(!window.is_null())
            + 0.5 * f32::from(slot.is_improving);
        // A move that is overlooked at the root is never played.
        let care = if self.frame.ply == 0 { 2.0 } else { 0.0 };
        ((1.2 + slot.lateness(depth + 1) - interest - care) as u32).min(depth - 1)
    }

    #[inline(always)]
    pub(super) fn history_of(&self, game: &G, mv: G::Move, slot: MoveSlot) -> f32 {
        self.workspace.history.history_score(game.player(), slot.last_moves, MoveTag::of(&mv))
    }
}

impl MoveSlot {
    /// The plies that a move loses by its place, at a node of this `depth`.
    #[inline(always)]
    pub(super) fn lateness(self, depth: u32) -> f32 {
        rough_log2(depth) * rough_log2(self.tried as u32 + 1) / 3.4
    }
}

/// Exact at powers of two and straight between them, and the same on every processor.
#[inline(always)]
fn rough_log2(number: u32) -> f32 {
    let whole = number.ilog2();
    whole as f32 + number as f32 / (1_u32 << whole) as f32 - 1.0
}
