//! What an experiment will cost, from short pilot searches.

use plywise::{Cancel, Evaluation, Game, catch_abort, legal_moves};
use web_time::Instant;

use super::Error;
use super::probe::{Fallback, Probe};

/// A rough guess at the cost of an experiment. On synthetic trees it is right to within a few
/// times. On the bundled games it gives the order of magnitude, except that the cost of solving a
/// position far from the end can be much greater.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The time on one thread.
    pub seconds: f64,
    /// The memory that each thread needs.
    pub bytes: f64,
    /// The number of trials, which is the most threads that can share the work.
    pub trials: usize,
}

/// What the rungs of a pilot are.
#[derive(Clone, Copy)]
pub(super) enum Ladder {
    /// One position, at ever greater depth.
    Depths,
    /// The positions of one game, from its end backwards.
    Endgames,
}

/// The cost of one search, extrapolated from easier ones.
pub(super) struct Pilot {
    pub(super) nodes: f64,
    pub(super) seconds_per_node: f64,
    /// The nodes of one rung over those of the rung below.
    growth: f64,
}

impl Pilot {
    /// No pilot search goes far beyond this.
    pub(super) const MOST_NODES: u64 = 300_000;

    /// Climbs a ladder of ever harder searches, from 1, until their work can be measured, and
    /// extrapolates to the `top`.
    pub(super) fn climb(
        ladder: Ladder,
        top: u32,
        mut nodes_at: impl FnMut(u32) -> Result<u64, Error>,
    ) -> Result<Self, Error> {
        const ENOUGH: f64 = 20_000.0;
        let (mut counts, mut nodes, mut seconds_per_node) = (vec![1.0], 1.0, 0.0);
        while counts.len() <= top as usize && nodes < ENOUGH {
            let started = Instant::now();
            let count = nodes_at(counts.len() as u32)? as f64;
            if count >= nodes {
                (nodes, seconds_per_node) = (count, started.elapsed().as_secs_f64() / count);
            }
            counts.push(nodes);
        }
        let reached = counts.len() - 1;
        let span = match ladder {
            // Odd and even depths grow differently, so the rate is taken over an even span.
            Ladder::Depths => reached.div_ceil(2).next_multiple_of(2).min(reached),
            // Positions differ by luck, which only a long span evens out.
            Ladder::Endgames => reached,
        };
        let growth = (nodes / counts[reached - span]).powf(1.0 / span.max(1) as f64);
        let nodes = nodes * growth.powf(f64::from(top) - reached as f64);
        Ok(Self { nodes, seconds_per_node, growth })
    }

    /// Alpha-beta in random order.
    pub(super) fn in_random_order<G: Game>(
        position: &G,
        evaluation: &impl Evaluation<G>,
        depth: u32,
    ) -> Result<Self, Error> {
        let cancel = Cancel::new();
        let probe = Probe::new(position, evaluation, &cancel);
        Self::climb(Ladder::Depths, reach(position, depth)?, |depth| {
            Ok(probe.once(depth, Fallback::Random)?.nodes)
        })
    }

    pub(super) fn seconds(&self) -> f64 {
        self.nodes * self.seconds_per_node
    }

    /// What deepening remembers: every child of the inner nodes of the last iteration but one.
    pub(super) fn bytes_of_notes<G: Game>(&self, position: &G) -> Result<f64, Error> {
        let branching = catch_abort(|| Ok(legal_moves(position).len()))? as f64;
        Ok(40.0 * branching * self.nodes / self.growth.powi(2))
    }
}

/// The part of `depth` that the game can last.
pub(super) fn reach(position: &impl Game, depth: u32) -> Result<u32, Error> {
    Ok(catch_abort(|| Ok(depth.min(position.moves_left().unwrap_or(depth))))?)
}

/// The positions that pilots try. Files often go from easy to hard.
pub(super) fn both_ends<G>(positions: &[G]) -> impl Iterator<Item = &G> {
    positions.first().into_iter().chain(positions.last())
}
