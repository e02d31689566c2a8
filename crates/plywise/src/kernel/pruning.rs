//! The selective heuristics: which lines are not searched at all.
//!
//! None of them yields a win or a loss, so those rest on the rules alone. Their results are graded
//! as guesses, which no solve trusts.

use super::history::LastMoves;
use super::mode::Playing;
use super::node::Probe;
use super::{Basis, Found, Kernel, Scan};
use crate::control::Halt;
use crate::cpu::Cpu;
use crate::table::MoveTag;
use crate::{Cutoff, Evaluation, Event, Game, Heuristic, Observer, Score, Window};

/// Deeper than this, no evaluation is trusted in place of a search.
const FUTILITY_DEPTH: u32 = 8;
/// The share of the game's margin that each further ply is expected to bring.
const DRIFT: f64 = 0.8;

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
    /// Only where moves may be futile.
    evaluation: Option<f32>,
}

/// Where a move comes among those of its node.
#[derive(Clone, Copy)]
pub(super) struct MoveSlot {
    /// The moves before it.
    pub(super) tried: usize,
    pub(super) last_moves: LastMoves,
    pub(super) is_improving: bool,
    evaluation: Option<f32>,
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
            evaluation: None,
        }
    }

    #[inline(always)]
    pub(super) fn slot(&self, tried: usize) -> MoveSlot {
        let Self { last_moves, is_improving, evaluation, .. } = *self;
        MoveSlot { tried, last_moves, is_improving, evaluation }
    }

    /// Accounts for the futile moves, which are not searched.
    #[inline(always)]
    pub(super) fn write_off<M>(&self, scan: &mut Scan<M, S>) {
        scan.best.value = scan.best.value.at_least(self.ceiling);
        scan.best.basis = scan.best.basis.and(Basis::GUESS);
    }
}

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Kernel<'_, G, E, O, C> {
    /// Answers `window` without the node's moves, or else says in `info` which are futile.
    #[inline(always)]
    pub(super) fn prune(
        &mut self,
        game: &mut G,
        window: Window<G::Score>,
        depth: u32,
        probe: &Probe<G::Score>,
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
        let standing = probe.refine(evaluation);
        if let Some(margin) = margin
            && heuristics.has(Heuristic::Futility)
            && depth <= FUTILITY_DEPTH
        {
            let plies = f64::from(depth) - if info.is_improving { 0.4 } else { 0.0 };
            if standing >= window.widened(0.85 * margin * plies).beta {
                return Ok(Some((Cutoff::Futility, standing)));
            }
            let enough = 4 + 4 * depth * depth / 3;
            info.enough = if info.is_improving { enough } else { enough / 2 } as usize;
            info.evaluation = Some(evaluation.to_f64() as f32);
            let hope = margin * (1.0 + DRIFT * f64::from(depth));
            let ceiling = G::Score::from_f64(evaluation.to_f64() + hope);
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

    /// Whether a quiet `mv` is unlikely to make up the way from the evaluation to `alpha`. A late move that
    /// has done badly before is given fewer plies to do that in.
    #[inline(always)]
    pub(super) fn is_futile(
        &self,
        game: &G,
        mv: G::Move,
        alpha: G::Score,
        depth: u32,
        slot: MoveSlot,
    ) -> bool {
        let Some((evaluation, margin)) = slot.evaluation.zip(game.tuning().futility) else {
            return false;
        };
        let shortfall = alpha.to_f64() - f64::from(evaluation);
        shortfall > margin && game.is_quiet(mv) && {
            let plies = (depth - 1) as f32 - slot.lateness(depth) + self.history_of(game, mv, slot);
            margin * (1.5 + DRIFT * f64::from(plies.max(0.0))) <= shortfall
        }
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
}
