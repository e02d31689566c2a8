//! Choosing a move in a game: when to stop thinking, and when to turn to the solver.

use super::passes::Ranked;
use super::query::Goal;
use super::session::Session;
use crate::control::Halt;
use crate::{Game, MAX_DEPTH, Score, Stop};

impl<G: Game> Session<'_, '_, G> {
    /// Ends the search after an iteration, if a deeper one is not the best use of the time.
    pub(super) fn conclude(
        &mut self,
        best: &Ranked<G>,
        has_changed_its_mind: bool,
    ) -> Option<Result<Stop, Halt>> {
        if best.score.plies().is_some_and(|plies| plies <= self.report.depth) {
            return Some(Ok(Stop::Solved));
        }
        if self.can_solve() {
            self.request.goal = Goal::Value;
            self.request.takes_turns = false;
            return Some(self.solve(Some(best)));
        }
        let aim = self.request.aim?.saturating_mul(1 + u32::from(has_changed_its_mind));
        (self.control.elapsed() >= aim).then_some(Ok(Stop::Time))
    }

    fn can_solve(&self) -> bool {
        let Some((cost, left)) = self.request.position.tuning().solve_cost.zip(self.nodes_left())
        else {
            return false;
        };
        // A solve may take far longer than usual, so a sound move must be in hand first.
        let (used, left) = (self.kernel.statistics().nodes as f64, left as f64);
        self.request.depth == MAX_DEPTH && cost <= left && 30.0 * used >= left.min(3.0 * cost)
    }

    /// Takes up a root move that is finished and better, though its iteration is not.
    pub(super) fn prefer(&mut self, mv: G::Move, score: G::Score) {
        let bounds = self.report.bounds;
        let keeps_the_proof = score.is_win() || bounds.lower == G::Score::INFINITY.negated();
        if self.report.best_move() != Some(mv) && bounds.contains(score) && keeps_the_proof {
            self.report.pv = vec![mv];
            // Another move may yet avoid a loss.
            self.report.score = Some(score).filter(|it| !it.is_loss()).or(self.report.score);
        }
    }
}
