//! Textbook searches of one position under the orders of moves that the experiments compare.

mod iteration;
mod notes;
mod reading;
mod recorder;

use plywise::textbook::{Method, Textbook};
use plywise::{Cancel, Evaluation, Game, Planner, Schedule, Score, Window, catch_abort};

pub(super) use iteration::{Iteration, total_leaves};
pub use reading::{Reading, Ties};

use super::Error;
use super::chance::dice;
use notes::Notes;
use recorder::Recorder;

/// The order of moves that no earlier iteration has seen.
pub(super) enum Fallback<'a, G: Game> {
    Random,
    /// By the game's own priorities.
    Static,
    /// By this worth, greatest first.
    Ranked(&'a dyn Fn(&G, G::Move) -> f64),
}

impl<G: Game> Copy for Fallback<'_, G> {}

impl<G: Game> Clone for Fallback<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

pub(super) struct Probe<'a, G: Game, E> {
    pub(super) root: &'a G,
    pub(super) evaluation: &'a E,
    pub(super) cancel: &'a Cancel,
    pub(super) reading: Reading,
    /// Decides the random orders.
    pub(super) seed: u64,
    pub(super) textbook: Textbook<G::Score>,
    /// How far the first window reaches to each side of the previous iteration's value.
    pub(super) aspiration: Option<f64>,
    /// A search that goes over this throws `cancel`.
    pub(super) most_nodes: u64,
}

type Searched<G> = (Iteration, Option<Notes<<G as Game>::Move>>);

impl<'a, G: Game, E: Evaluation<G>> Probe<'a, G, E> {
    /// Alpha-beta, in the usual reading.
    pub(super) fn new(root: &'a G, evaluation: &'a E, cancel: &'a Cancel) -> Self {
        Self {
            root,
            evaluation,
            cancel,
            reading: Reading::default(),
            seed: 0,
            textbook: Textbook::new(Method::AlphaBeta),
            aspiration: None,
            most_nodes: u64::MAX,
        }
    }

    /// One search to `depth`, or to the end of the game.
    pub(super) fn once(
        &self,
        depth: impl Into<Option<u32>>,
        fallback: Fallback<'_, G>,
    ) -> Result<Iteration, Error> {
        Ok(self.search(depth.into(), fallback, &Searched::<G>::default(), false)?.0)
    }

    /// Ever deeper searches, each ordered by the one before. Without a `depth`, a game of unknown
    /// length gets just the one to its end.
    pub(super) fn deepen(
        &self,
        schedule: Schedule,
        depth: impl Into<Option<u32>>,
        fallback: Fallback<'_, G>,
    ) -> Result<Vec<Iteration>, Error> {
        let depth = depth.into();
        let last = catch_abort(|| Ok(depth.or(self.root.moves_left()).unwrap_or(1).max(1)))?;
        let (mut planner, mut iterations) = (Planner::new(schedule, last), Vec::new());
        let mut searched = Searched::<G>::default();
        while let Some(next) = planner.next_depth() {
            let limit = if next < last { Some(next) } else { depth };
            searched = self.search(limit, fallback, &searched, next < last)?;
            let Iteration { nodes, guided_cutoffs: guided, .. } = searched.0;
            planner.record(next, nodes, guided.all, guided.by_first_move);
            iterations.push(Iteration { depth: next, ..searched.0 });
        }
        Ok(iterations)
    }

    /// For each shallower depth, the search to `depth` that follows deepening up to there.
    pub(super) fn jumps(&self, depth: u32) -> Result<Vec<Iteration>, Error> {
        let mut searched = Searched::<G>::default();
        let jump = |shallow| {
            searched = self.search(Some(shallow), Fallback::Random, &searched, true)?;
            Ok(self.search(Some(depth), Fallback::Random, &searched, false)?.0)
        };
        (1..depth).map(jump).collect()
    }

    /// The exact worth of `mv` to the player at `node`, when `depth` is left there.
    pub(super) fn worth(&self, node: &G, mv: G::Move, depth: u32) -> Result<f64, Error> {
        let mut child = node.clone();
        let (depth, moves_again) = catch_abort(|| {
            child.play(mv);
            Ok((depth - u32::from(!node.is_free(mv)), child.player() == node.player()))
        })?;
        let probe = Probe::new(&child, self.evaluation, self.cancel);
        let value = probe.once(depth, Fallback::Static)?.value;
        Ok(if moves_again { value } else { value.negated() })
    }

    fn search(
        &self,
        depth: Option<u32>,
        fallback: Fallback<'_, G>,
        (before, previous): &Searched<G>,
        takes_notes: bool,
    ) -> Result<Searched<G>, Error> {
        let mut recorder = Recorder {
            fallback,
            ties: self.reading.ties,
            dice: dice(self.seed, depth.unwrap_or(0).into()),
            previous: previous.as_ref(),
            notes: takes_notes.then(Notes::new),
            counts: Iteration::default(),
            cancel: self.cancel,
            most_nodes: self.most_nodes,
            line: Vec::new(),
        };
        let guess = G::Score::from_f64(before.value);
        let window = self.aspiration.map(|reach| Window::around(guess, reach));
        let textbook = self.textbook.depth(depth).fail(self.reading.fail).guess(guess);
        let answer = textbook.window(window).run_with(self.root, self.evaluation, &mut recorder)?;
        let iteration = Iteration {
            depth: depth.unwrap_or(0),
            value: answer.value.to_f64(),
            leaves: answer.counts.evaluations,
            passes: answer.counts.passes,
            ..recorder.counts
        };
        Ok((iteration, recorder.notes))
    }
}
