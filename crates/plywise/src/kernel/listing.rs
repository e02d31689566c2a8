//! Asking the game for a node's moves.

use std::ops::Range;

use super::mode::Mode;
use super::{Basis, Kernel, Scan};
use crate::cpu::Cpu;
use crate::game::Breadth;
use crate::table::Access;
use crate::{Candidates, Evaluation, Game, Observer, Score, Window};

pub(super) struct Listing<G: Game> {
    /// Their places on the stack.
    pub(super) moves: Range<usize>,
    /// A move that is proven to reach beta.
    pub(super) sure: Option<(G::Move, G::Score)>,
    pub(super) has_prefetched: bool,
    pub(super) is_short: bool,
}

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Kernel<'_, G, E, O, C> {
    #[inline(always)]
    pub(super) fn list<M: Mode<G, E, O, C>>(
        &mut self,
        game: &G,
        window: Window<G::Score>,
        depth: u32,
        breadth: Breadth,
    ) -> Listing<G> {
        let start = self.stack.0.len();
        let all = Candidates::all(&mut self.stack, M::depth_left(depth));
        let table = self.table.as_ref().map(Access::table);
        let mut list = Candidates { breadth, window, table, ..all };
        game.candidates(self.cpu, &mut list);
        let Candidates { surest, has_prefetched, is_short, .. } = list;
        let sure = surest.filter(|&(_, value)| breadth < Breadth::All && value >= window.beta);
        Listing { moves: start..self.stack.0.len(), sure, has_prefetched, is_short }
    }
}

impl<M, S: Score> Scan<M, S> {
    /// Whether this result of a shortlist can stand as the answer to `asked`. A loss must try
    /// every defence, unless the worst of evaluations is answer enough.
    #[inline(always)]
    pub(super) fn settle_for_shortlist(&mut self, asked: Window<S>) -> bool {
        let worst = S::LIMIT.negated();
        if !self.is_cut() {
            if self.best.value < worst && asked.alpha < worst {
                *self = Self::new(asked);
                return false;
            }
            self.best.value = self.best.value.at_least(worst);
            self.best.basis = self.best.basis.and(Basis::GUESS);
        }
        true
    }
}
