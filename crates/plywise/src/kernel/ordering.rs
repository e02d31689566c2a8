//! The order of moves: the table's move, the game's priorities, shallow searches, and then
//! killers, history, countermoves and evaluations between equals.

use std::ops::Range;

use super::Kernel;
use super::history::History;
use super::mode::{Mode, Playing};
use super::pruning::NodeInfo;
use crate::control::Halt;
use crate::cpu::Cpu;
use crate::table::{Grade, MoveTag};
use crate::{Evaluation, Event, Game, Heuristic, MAX_DEPTH, Observer, Score, Window};

/// The child that evaluates best gains this much on the worst: as much as history can give.
const EVALUATION_BONUS: f32 = 2.0 * History::MAX_HISTORY as f32;
/// After so many rankings in a row that the evaluation was no help to, only one in so many is made.
const FLAT_PATIENCE: u64 = 32;

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Kernel<'_, G, E, O, C> {
    /// Applies history and the table's move, and says whether that move is among `moves`.
    #[inline(always)]
    pub(super) fn rank_cheaply<M: Mode<G, E, O, C>>(
        &mut self,
        game: &G,
        moves: Range<usize>,
        NodeInfo { first, last_moves, .. }: NodeInfo<G::Score>,
    ) -> bool {
        let counters = M::has(self, Heuristic::Countermoves);
        let (candidates, history) = (&mut self.stack.0[moves], &self.workspace.history);
        if game.tuning().history {
            for candidate in candidates.iter_mut() {
                let tag = MoveTag::of(&candidate.mv);
                candidate.break_ties(history.rank(self.frame.ply, game.player(), tag).into());
            }
        }
        if counters {
            for candidate in candidates.iter_mut() {
                candidate.break_ties(history.rank_as_reply(last_moves, MoveTag::of(&candidate.mv)));
            }
        }
        if first == MoveTag::NONE {
            return false;
        }
        let stored = candidates.iter_mut().find(|candidate| MoveTag::of(&candidate.mv) == first);
        stored.map(|candidate| candidate.put_first()).is_some()
    }

    /// The move after those that `failed` has cut. One that is not quiet teaches nothing, since
    /// the game's priorities know of it already.
    #[inline(always)]
    pub(super) fn learn_from_cutoff<M: Mode<G, E, O, C>>(
        &mut self,
        game: &G,
        failed: Range<usize>,
        NodeInfo { last_moves, .. }: NodeInfo<G::Score>,
        nodes_before: u64,
    ) {
        let counters = M::has(self, Heuristic::Countermoves);
        if !(game.tuning().history || counters) || !game.is_quiet(self.stack.0[failed.end].mv) {
            return;
        }
        let work = ((self.statistics.nodes - nodes_before) | 1).ilog2() as i32 + 1;
        // Reductions go by the size of a score, and not only by the order, so it must grow fast.
        let pace = if M::is_selective(self) { 12 } else { 2 };
        let (history, bonus) = (&mut self.workspace.history, (pace * work * work).min(8192));
        history.add_killer(self.frame.ply, MoveTag::of(&self.stack.0[failed.end].mv));
        for index in [failed.end].into_iter().chain(failed.clone()) {
            let tag = MoveTag::of(&self.stack.0[index].mv);
            let bonus = if index == failed.end { bonus } else { -bonus };
            history.add_bonus(game.player(), tag, bonus);
            if counters {
                history.add_reply(last_moves, tag, bonus);
            }
        }
    }

    /// Adds the results of shallow searches to the priorities, where the game says that it pays.
    #[inline(always)]
    pub(super) fn rank_by_search(
        &mut self,
        game: &mut G,
        moves: Range<usize>,
        window: Window<G::Score>,
    ) -> Result<(), Halt> {
        let Some(shallow) = game.tuning().shallow_search.filter(|_| moves.len() > 1) else {
            return Ok(());
        };
        let window =
            Window::new(window.widened(shallow.below).alpha, window.widened(shallow.above).beta);
        self.aside(
            #[inline(always)]
            |kernel| {
                for index in moves {
                    let mv = kernel.stack.0[index].mv;
                    let found =
                        kernel.child::<Playing>(game, mv, window, shallow.depth.min(MAX_DEPTH))?;
                    let value = found.value.at_least(window.alpha).at_most(window.beta);
                    let priority = value.to_f64() * f64::from(shallow.priority_per_point);
                    kernel.stack.0[index].add_priority(priority as i64);
                }
                Ok(())
            },
        )
    }

    /// Where the game has no priorities, adds the children's evaluations to history, scaled so
    /// that their units do not matter.
    #[inline(always)]
    pub(super) fn rank_by_evaluation(&mut self, game: &mut G, moves: Range<usize>, depth: u32) {
        if moves.len() < 2 || !game.tuning().history || !self.stack.are_tied(moves.clone()) {
            return;
        }
        self.flat_rankings += 1;
        if self.flat_rankings > FLAT_PATIENCE && !self.flat_rankings.is_multiple_of(FLAT_PATIENCE) {
            return;
        }
        let (mover, are_stored) = (game.player(), depth > game.tuning().table_depth);
        self.statistics.leaves += moves.len() as u64;
        let (mut least, mut most, mut has_ending) = (f32::MAX, f32::MIN, false);
        self.values.clear();
        for index in moves.clone() {
            let value = game.visit_on(
                self.cpu,
                self.stack.0[index].mv,
                #[inline(always)]
                |child| {
                    if are_stored {
                        self.prefetch(child);
                    }
                    let outcome = child.outcome();
                    has_ending |= outcome.is_some();
                    let value = match outcome {
                        Some(outcome) => outcome.value().unwrap_or(G::Score::ZERO),
                        None => self.setup.evaluation.evaluate_on(self.cpu, child),
                    };
                    value.to_f64() as f32 * if child.player() == mover { 1.0 } else { -1.0 }
                },
            );
            (least, most) = (least.min(value), most.max(value));
            self.values.push(value);
        }
        if least < most && !has_ending {
            self.flat_rankings = 0;
        }
        let scale = EVALUATION_BONUS / (most - least);
        for (candidate, value) in self.stack.0[moves].iter_mut().zip(&self.values) {
            candidate.break_ties(((value - least) * scale) as u32);
        }
    }

    /// Runs searches that only guide the real one, and so may use any entry of the table.
    #[inline(always)]
    pub(super) fn aside<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.observe(Event::AsideStart);
        let tolerance = std::mem::replace(&mut self.frame.tolerance, Grade::SELECTIVE[0]);
        let found = self.cpu.run(
            #[inline(always)]
            || search(self),
        );
        self.frame.tolerance = tolerance;
        self.observe(Event::AsideEnd);
        found
    }
}
