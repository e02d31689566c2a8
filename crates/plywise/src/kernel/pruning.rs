//! The selective heuristics: which lines are searched less, more, or not at all.
//!
//! None of them yields a win or a loss, so those rest on the rules alone. Their results are graded
//! as guesses, which no solve trusts.

use super::history::LastMoves;
use super::mode::Playing;
use super::{Basis, Found, Kernel, Scan};
use crate::control::Halt;
use crate::cpu::Cpu;
use crate::table::MoveTag;
use crate::{Bounds, Cutoff, Evaluation, Event, Game, Heuristic, Observer, Score, Window};

/// Deeper than this, no evaluation is trusted in place of a search.
const FUTILITY_DEPTH: u32 = 6;

/// What a node knows that bears on its moves.
#[derive(Clone, Copy)]
pub(super) struct NodeInfo<S> {
    /// The move to try first.
    pub(super) first: MoveTag,
    pub(super) last_moves: LastMoves,
    /// After this many moves, quiet ones are futile.
    pub(super) enough: usize,
    /// The most that a futile move is taken to be worth.
    ceiling: S,
    /// The player stands better than at their last turn.
    is_improving: bool,
}

/// Where a move comes among those of its node.
#[derive(Clone, Copy)]
pub(super) struct MoveSlot {
    /// The moves before it.
    pub(super) tried: usize,
    pub(super) last_moves: LastMoves,
    is_improving: bool,
}

impl<S: Score> NodeInfo<S> {
    #[inline(always)]
    pub(super) fn new(first: MoveTag, last_moves: LastMoves) -> Self {
        Self {
            first,
            last_moves,
            enough: usize::MAX,
            ceiling: S::LIMIT.negated(),
            is_improving: true,
        }
    }

    #[inline(always)]
    pub(super) fn slot(&self, tried: usize) -> MoveSlot {
        MoveSlot { tried, last_moves: self.last_moves, is_improving: self.is_improving }
    }

    /// Accounts for the futile moves, which are not searched.
    #[inline(always)]
    pub(super) fn write_off<M>(&self, scan: &mut Scan<M, S>) {
        scan.best.value = scan.best.value.at_least(self.ceiling);
        scan.best.basis = scan.best.basis.and(Basis::GUESS);
    }
}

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

    /// Answers `window` without the node's moves, or else says in `info` which are futile.
    /// `stored` is what the table says, from however shallow a search.
    #[inline(always)]
    pub(super) fn prune(
        &mut self,
        game: &mut G,
        window: Window<G::Score>,
        depth: u32,
        stored: Bounds<G::Score>,
        info: &mut NodeInfo<G::Score>,
    ) -> Result<Option<(Cutoff, G::Score)>, Halt> {
        let (ply, player) = (self.frame.ply, game.player());
        if game.is_threatened() {
            self.workspace.history.note_static_eval(ply, player, f32::MIN);
            return Ok(None);
        }
        let evaluation = self.evaluate(game)?;
        info.is_improving =
            self.workspace.history.note_static_eval(ply, player, evaluation.to_f64() as f32);
        let is_undecided =
            G::Score::LIMIT.negated() < window.alpha && window.beta < G::Score::LIMIT;
        if !(window.is_null() && is_undecided) {
            return Ok(None);
        }
        let (heuristics, margin) = (self.frame.heuristics, game.tuning().futility);
        let standing = Some(stored.clamp(evaluation)).filter(|it| it.is_ordinary());
        let standing = standing.unwrap_or(evaluation);
        if let Some(margin) = margin
            && heuristics.has(Heuristic::Futility)
            && depth <= FUTILITY_DEPTH
        {
            let plies = f64::from(depth) - if info.is_improving { 0.5 } else { 0.0 };
            if standing >= window.widened(margin * plies).beta {
                return Ok(Some((Cutoff::Futility, standing)));
            }
            info.enough = (4 + depth * depth) as usize / if info.is_improving { 1 } else { 2 };
            let ceiling = G::Score::from_f64(evaluation.to_f64() + margin * f64::from(depth + 1));
            if ceiling <= window.alpha {
                (info.enough, info.ceiling) = (1, ceiling.at_least(info.ceiling));
            }
        }
        let may_skip = heuristics.has(Heuristic::NullMove) && info.last_moves.ends_in_a_move();
        // A turn is worth something, so without a lead the search would seldom succeed.
        let needed = window.widened(margin.unwrap_or(0.0) / 2.0).beta;
        if may_skip && depth >= 2 && standing >= needed {
            let lead = standing.to_f64() - window.beta.to_f64();
            let ease = margin.map_or(0, |margin| (lead / (2.5 * margin)) as u32).min(3);
            self.frame.last_moves = info.last_moves.then(MoveTag::NONE);
            let value = self.null_move(game, window, depth.saturating_sub(3 + depth / 4 + ease))?;
            return Ok(value.filter(|&it| it >= window.beta).map(|it| (Cutoff::NullMove, it)));
        }
        Ok(None)
    }

    /// What the player gets by skipping a turn, if the game allows that.
    #[inline(always)]
    fn null_move(
        &mut self,
        game: &mut G,
        window: Window<G::Score>,
        depth: u32,
    ) -> Result<Option<G::Score>, Halt> {
        self.check_ply()?;
        let found = game.visit_skipped(
            #[inline(always)]
            |skipped| {
                self.observe(Event::AsideStart);
                self.frame.ply += 1;
                let found = self.search::<Playing>(skipped, window.negated(), depth);
                self.frame.ply -= 1;
                self.observe(Event::AsideEnd);
                found
            },
        );
        let value = found.transpose()?.map(|Found { value, .. }| value.negated());
        Ok(value.map(|value| if value.is_win() { window.beta } else { value }))
    }

    /// A deep node that the table knows no move for is unlikely to matter, and costly to order.
    #[inline(always)]
    pub(super) fn reduced(&self, depth: u32, info: NodeInfo<G::Score>) -> u32 {
        let reduces = self.frame.heuristics.has(Heuristic::Reductions) && self.table.is_some();
        depth - u32::from(reduces && depth >= 4 && info.first == MoveTag::NONE)
    }

    /// The most that a noisy move is taken to be worth, if that is too little to search it.
    #[inline(always)]
    pub(super) fn futile_gain(
        &self,
        game: &G,
        mv: G::Move,
        standing: G::Score,
        alpha: G::Score,
    ) -> Option<G::Score> {
        let margin =
            game.tuning().futility.filter(|_| self.frame.heuristics.has(Heuristic::Futility))?;
        let hope = standing.to_f64() + game.gain(mv)?.to_f64() + margin;
        Some(G::Score::from_f64(hope)).filter(|&hope| hope <= alpha && hope.is_ordinary())
    }

    /// How much less than `depth` the child is searched at first.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        game: &G,
        mv: G::Move,
        window: Window<G::Score>,
        depth: u32,
        MoveSlot { tried, last_moves, is_improving }: MoveSlot,
    ) -> u32 {
        let applies = self.frame.heuristics.has(Heuristic::Reductions) && tried >= 2 && depth >= 2;
        if !applies || game.is_threatened() || !game.is_quiet(mv) {
            return 0;
        }
        let lateness = rough_log2(depth + 1) * rough_log2(tried as u32 + 1);
        let history_score =
            self.workspace.history.history_score(game.player(), last_moves, MoveTag::of(&mv));
        let interest = history_score + f32::from(!window.is_null()) + 0.5 * f32::from(is_improving);
        // A move that is overlooked at the root is never played.
        let care = if self.frame.ply == 0 { 2.0 } else { 0.0 };
        let plies = 1.2 + lateness / 3.4 - interest - care;
        (plies as u32).min(depth - 1)
    }
}

/// Exact at powers of two and straight between them, and the same on every processor.
#[inline(always)]
fn rough_log2(number: u32) -> f32 {
    let whole = number.ilog2();
    whole as f32 + number as f32 / (1_u32 << whole) as f32 - 1.0
}
