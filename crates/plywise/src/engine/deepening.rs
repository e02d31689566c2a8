//! Iterative deepening: which depths a search visits, and what it reports after each.

use std::cmp::Ordering;

use super::passes::Ranked;
use super::query::Goal;
use super::session::Session;
use crate::control::Halt;
use crate::kernel::Iteration;
use crate::table::TO_THE_END;
use crate::{Bounds, Game, Line, Planner, Score, Stop};

/// The nodes that may always go to showing that a win is the fastest, or to finding its line.
const LEAST_PROOF: u64 = 20_000;

impl<G: Game> Session<'_, '_, G> {
    pub(super) fn search(&mut self) -> Result<Stop, Halt> {
        let mut planner = Planner::new(self.request.schedule(), self.request.depth);
        // The report's lower bound belongs to the move that an earlier search proved it of.
        let proven = self.report.lines.first().filter(|it| it.bounds != Bounds::unknown());
        let mut previous = Vec::from_iter(proven.map(|it| Ranked {
            mv: it.mv,
            score: it.score,
            proven: it.bounds,
        }));
        while let Some(depth) = self.next_depth(&planner) {
            let (before, iteration) = (self.kernel.statistics(), self.iteration_at(depth));
            let mut ranked = self.rank_moves(iteration, &previous)?;
            let after = self.kernel.statistics();
            self.report.depth = depth;
            // A selective search can lose sight of what an earlier iteration proved.
            if let Some(best) =
                previous.first().filter(|it| ranked[0].proven.lower < it.proven.lower)
            {
                put_first(&mut ranked, best.clone());
            }
            ranked[0].score = ranked[0].score.at_most(self.report.bounds.upper);
            ranked[0].proven = self.report.bounds.and_then(ranked[0].proven);
            let allowance = LEAST_PROOF + after.nodes - before.nodes;
            if self.request.goal == Goal::Estimate {
                self.within(allowance, |session| session.find_distance(&mut ranked));
            }
            self.publish_lines(iteration, &ranked, allowance);
            if ranked.iter().all(|line| line.proven.value().is_some()) {
                return Ok(Stop::Solved);
            }
            let has_changed_its_mind = previous.first().is_some_and(|it| it.mv != ranked[0].mv);
            if self.request.goal == Goal::Move
                && let Some(finished) = self.conclude(&ranked[0], has_changed_its_mind)
            {
                return finished;
            }
            let after = self.kernel.statistics();
            planner.record(
                depth,
                after.nodes - before.nodes,
                after.guided_cutoffs - before.guided_cutoffs,
                after.foreseen_cutoffs - before.foreseen_cutoffs,
            );
            previous = ranked;
        }
        Ok(Stop::Depth)
    }

    fn iteration_at(&self, depth: u32) -> Iteration {
        let heuristics = self.request.heuristics;
        match self.request.position.moves_left() {
            Some(left) if left <= depth => Iteration::to(TO_THE_END, heuristics.for_solving()),
            _ => Iteration::to(depth, heuristics),
        }
    }

    fn next_depth(&self, planner: &Planner) -> Option<u32> {
        match self.nodes_left() {
            _ if !self.request.deepens => planner.next_depth().and(Some(self.request.depth)),
            Some(left) => planner.next_depth_within(left),
            None => planner.next_depth(),
        }
    }

    /// The best moves, best first.
    fn rank_moves(
        &mut self,
        iteration: Iteration,
        previous: &[Ranked<G>],
    ) -> Result<Vec<Ranked<G>>, Halt> {
        self.announce(iteration);
        let (mut ranked, mut remaining) = (Vec::<Ranked<G>>::new(), self.moves.clone());
        let wants_all = self.request.lines >= remaining.len();
        while ranked.len() < self.request.lines && !remaining.is_empty() {
            let is_best = ranked.is_empty();
            // When every move needs a value, there is no need to find the next best each time.
            let among = if wants_all && !is_best { &remaining[..1] } else { &remaining[..] };
            let expected = previous.iter().find(|it| among.contains(&it.mv));
            let guess = expected.or(ranked.last()).map_or(G::Score::ZERO, |it| it.score);
            let start = (expected.map(|it| it.mv), guess);
            let target = self.target(iteration, among, self.request.algorithm(), start);
            let best = self.drive(self.as_expected(target, guess), |session, pass, _| {
                if is_best && session.request.goal == Goal::Move {
                    pass.best_move.inspect(|&mv| session.prefer(mv, pass.found.value));
                }
            })?;
            remaining.retain(|&mv| mv != best.mv);
            ranked.push(best);
            crate::sort_by(&mut ranked[1..], |a, b| {
                b.score.partial_cmp(&a.score).unwrap_or(Ordering::Equal)
            });
        }
        Ok(ranked)
    }

    /// Tries to make the best move's win or loss exact.
    fn find_distance(&mut self, ranked: &mut Vec<Ranked<G>>) {
        let (Ranked { mv, proven, .. }, moves) = (ranked[0].clone(), self.moves.clone());
        if let Some(target) = self.distance_target(&moves, mv, proven)
            && let Ok(best) = self.drive(target, |_, _, _| ())
        {
            put_first(ranked, best);
        }
    }

    fn publish_lines(&mut self, iteration: Iteration, ranked: &[Ranked<G>], allowance: u64) {
        let line = |&Ranked { mv, score, proven }: &Ranked<G>| {
            let is_true_line = iteration.is_full_width()
                && (iteration.depth == TO_THE_END || score.plies().is_some());
            let pv = match proven.value() {
                Some(value) if !is_true_line => {
                    self.within(allowance, |session| session.follow_proof(mv, value))
                }
                _ => self.follow(iteration, mv, score),
            };
            Line { mv, score, bounds: proven, pv }
        };
        self.report.lines = ranked.iter().map(line).collect();
        self.report.pv.clone_from(&self.report.lines[0].pv);
        self.report.score = Some(ranked[0].score);
        self.prove(ranked[0].proven);
        self.publish();
    }
}

/// Makes `best` the first of as many lines as there are.
fn put_first<G: Game>(ranked: &mut Vec<Ranked<G>>, best: Ranked<G>) {
    let count = ranked.len();
    ranked.retain(|line| line.mv != best.mv);
    ranked.insert(0, best);
    ranked.truncate(count);
}
