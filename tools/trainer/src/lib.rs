//! Fits the chess evaluation to self-play.
//!
//! The result does not depend on the number of threads.

mod fit;
mod self_play;

use std::path::Path;

use plywise::{Engine, Evaluation, Game};
use rayon::prelude::*;

/// How much to train.
#[derive(clap::Args)]
pub struct Effort {
    /// Rounds of self-play and fitting
    #[arg(long, default_value_t = 8)]
    generations: u64,
    /// Games in the first round. Each later round has this many more
    #[arg(long, default_value_t = 300)]
    games: u64,
    /// Nodes for each move
    #[arg(long, default_value_t = 800)]
    nodes: u64,
}

/// A game whose evaluation has weights.
pub trait Trainee: Sync {
    /// The game.
    type Game: Game<Score = i16>;
    /// What the evaluation sees of a position.
    type Features: Send + Sync;
    /// A game begins with this many random moves, give or take one.
    const RANDOM_MOVES: usize;
    /// They are drawn from this many of the game's first choices.
    const RANDOM_AMONG: usize;

    /// The weights to start from, and to stay near where the games say nothing.
    fn prior(&self) -> Vec<i16>;
    /// The start position and the evaluation that play with these weights.
    fn player(&self, weights: &[i16]) -> (Self::Game, impl Evaluation<Self::Game>);
    /// What the evaluation sees of `position`.
    fn features(&self, position: &Self::Game) -> Self::Features;
    /// Evaluates, and adds to `slopes` the gradient of the score times its `error`.
    fn add_slopes(
        &self,
        features: &Self::Features,
        weights: &[f32],
        slopes: &mut [f32],
        error: impl FnOnce(f32) -> f32,
    );
}

/// Trains, and writes the weights after each round.
///
/// # Errors
/// A search fails, or the file cannot be written.
pub fn train<T: Trainee>(trainee: &T, effort: &Effort, output: &Path) -> anyhow::Result<()> {
    let (prior, mut rounds) = (trainee.prior(), Vec::new());
    let mut weights = prior.clone();
    for generation in 1..=effort.generations {
        let prepare = || {
            let (start, evaluation) = trainee.player(&weights);
            (start, Engine::with_evaluation(evaluation).table_bytes(4 << 20))
        };
        let games = (0..generation * effort.games).into_par_iter().map_init(prepare, |it, game| {
            self_play::samples(trainee, &it.0, &mut it.1, generation << 32 | game, effort.nodes)
        });
        rounds.push(games.collect::<Result<Vec<_>, _>>()?);
        let unseen = fit::error(trainee, rounds.last().into_iter().flatten().flatten(), &weights);
        // The games of a much weaker player would hold the fit back.
        let recent = rounds.iter().rev().take(rounds.len().div_ceil(2));
        let samples: Vec<_> = recent.flatten().flatten().collect();
        weights = fit::fit(trainee, samples.clone(), &weights, &prior);
        let (count, fitted) = (samples.len(), fit::error(trainee, samples, &weights));
        println!(
            "round {generation}: error {unseen:.5} on new games, {fitted:.5} on {count} positions"
        );
        let bytes: Vec<_> = weights.iter().flat_map(|it| it.to_le_bytes()).collect();
        std::fs::write(output, bytes)?;
    }
    Ok(())
}
