//! Whether shallow searches predict deep ones in a game, and what deepening then saves.

mod diagnosis;
mod examination;
mod verdict;

use plywise::{Evaluation, Game, MAX_DEPTH, Schedule, catch_abort};

pub use diagnosis::{Diagnosis, Prediction};
pub use examination::Order;
pub use verdict::Payoff;

use super::error::{Error, require};
use super::forecast::{Forecast, Pilot, both_ends};
use super::positions::require_moves;
use super::runner::Runner;
use super::{Reading, Stage, seeded_positions};
use examination::Examination;

/// Measures whether deepening to `depth` pays, on 30 seeded positions of the game that begins at
/// `start`. It runs on this thread. [`Ordering`] has the settings.
///
/// # Errors
/// See [`Error`].
pub fn diagnose<G: Game>(
    start: &G,
    evaluation: &impl Evaluation<G>,
    depth: u32,
) -> Result<Diagnosis, Error> {
    let ordering = Ordering::new(depth);
    let stage = catch_abort(|| Ok(Stage::early(start)))?;
    let positions = seeded_positions(start, stage, 30, ordering.seed)?;
    ordering.run_here(&positions, evaluation, &Runner::new())
}

/// The measurement of move ordering on given positions, with the textbook alpha-beta.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ordering {
    /// The depth that shallower searches should predict.
    pub depth: u32,
    /// Decides the random orders.
    pub seed: u64,
    /// How deepening orders its moves.
    pub reading: Reading,
    /// The schedule of [`Order::Scheduled`].
    pub schedule: Schedule,
}

impl Ordering {
    /// The usual settings for this `depth`.
    pub fn new(depth: u32) -> Self {
        Self { depth, seed: 1, reading: Reading::default(), schedule: Schedule::Adaptive }
    }

    /// What a run will cost, judging by the first position and the last.
    ///
    /// # Errors
    /// See [`Error`].
    pub fn forecast<G: Game>(
        &self,
        positions: &[G],
        evaluation: &impl Evaluation<G>,
    ) -> Result<Forecast, Error> {
        self.check(positions)?;
        let searches = (3.0 + f64::from(self.depth) / 2.0) * positions.len() as f64;
        let mut forecast = Forecast { trials: positions.len(), ..<_>::default() };
        for position in both_ends(positions) {
            let pilot = Pilot::in_random_order(position, evaluation, self.depth)?;
            forecast.seconds += searches * pilot.seconds() / 2.0;
            forecast.bytes = forecast.bytes.max(pilot.bytes_of_notes(position)?);
        }
        Ok(forecast)
    }

    /// Examines every position.
    ///
    /// # Errors
    /// The depth is below 2, a game is already over, a search fails, or the runner is cancelled.
    pub fn run<G: Game + Sync>(
        &self,
        positions: &[G],
        evaluation: &(impl Evaluation<G> + Sync),
        runner: &Runner<'_>,
    ) -> Result<Diagnosis, Error> {
        self.check(positions)?;
        let trial = |n| Examination::of(&positions[n], evaluation, self, n, &runner.cancel);
        Ok(Diagnosis { ordering: *self, examinations: runner.trials(positions.len(), &trial)? })
    }

    /// The same on this thread alone, for a game that cannot be shared.
    ///
    /// # Errors
    /// As for [`run`](Ordering::run).
    pub fn run_here<G: Game>(
        &self,
        positions: &[G],
        evaluation: &impl Evaluation<G>,
        runner: &Runner<'_>,
    ) -> Result<Diagnosis, Error> {
        self.check(positions)?;
        let trial = |n| Examination::of(&positions[n], evaluation, self, n, &runner.cancel);
        Ok(Diagnosis {
            ordering: *self,
            examinations: runner.trials_here(positions.len(), &trial)?,
        })
    }

    fn check<G: Game>(&self, positions: &[G]) -> Result<(), Error> {
        let rule = format!("the depth must be from 2 to {MAX_DEPTH}, not {}", self.depth);
        require((2..=MAX_DEPTH).contains(&self.depth), rule)?;
        require_moves(positions)
    }
}
