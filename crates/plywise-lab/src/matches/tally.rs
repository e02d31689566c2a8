//! The score of a match, and what it says about the difference in strength.
//!
//! The unit is the pair of games, since the two games of an opening are not independent.

use plywise::{Game, Verdict};

use super::Played;
use crate::experiment::Estimate;

/// The results so far, for the first side. A forfeit says nothing of strength, so a pair with one
/// counts only in [`forfeits`](Tally::forfeits) and [`void`](Tally::void).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// The pairs in which it scored 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    /// The games that each side forfeited.
    pub forfeits: [u64; 2],
    /// The games of the pairs that had a forfeit.
    pub void: u64,
}

impl Tally {
    pub(super) fn add<G: Game>(&mut self, pair: &[Played<G>; 2]) {
        match pair.iter().any(|game| game.forfeit.is_some()) {
            true => self.void += 2,
            false => self.add_pair(pair.each_ref().map(|game| game.result)),
        }
        for game in pair.iter().filter(|game| game.forfeit.is_some()) {
            self.forfeits[usize::from(game.result == Verdict::Win)] += 1;
        }
    }

    /// Counts the two results from one opening.
    pub fn add_pair(&mut self, results: [Verdict; 2]) {
        for result in results {
            *[&mut self.losses, &mut self.draws, &mut self.wins][result as usize] += 1;
        }
        self.pairs[results[0] as usize + results[1] as usize] += 1;
    }

    /// The number of games, void or not.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses + self.void
    }

    /// The share of the points, with its 95% interval. `None` before any game.
    pub fn score(&self) -> Option<Estimate> {
        let (count, mean, variance) = self.moments()?;
        let reach = 1.96 * (variance / count).sqrt();
        Some(Estimate {
            value: mean,
            interval: Some(((mean - reach).max(0.0), (mean + reach).min(1.0))),
        })
    }

    /// The same as a difference in logistic Elo. It is infinite for a share of 0 or 1.
    pub fn elo(&self) -> Option<Estimate> {
        let elo = |share: f64| 400.0 * (share / (1.0 - share)).log10();
        let Estimate { value, interval } = self.score()?;
        Some(Estimate {
            value: elo(value),
            interval: interval.map(|(low, high)| (elo(low), elo(high))),
        })
    }

    /// The number of pairs, and the mean and the variance of their shares.
    fn moments(&self) -> Option<(f64, f64, f64)> {
        let shares =
            || (0..).zip(self.pairs).map(|(halves, n)| (f64::from(halves) / 4.0, n as f64));
        let count = Some(self.pairs.iter().sum::<u64>() as f64).filter(|&count| count > 0.0)?;
        let mean = shares().map(|(share, n)| share * n).sum::<f64>() / count;
        // Two more pairs, spread over all results, keep a short run from looking certain.
        let squares = shares().map(|(share, n)| (share - mean).powi(2) * (n + 0.4)).sum::<f64>();
        Some((count, mean, squares / (count + 2.0)))
    }
}

/// A sequential probability ratio test between two differences in logistic Elo, not normalised
/// Elo. It errs one time in twenty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    low: f64,
    high: f64,
}

impl Sprt {
    /// The log-likelihood ratio at which the test is decided, either way: ln 19.
    pub const BOUND: f64 = 2.944_438_979_166_440_3;

    /// A test of whether the first side is `high` Elo ahead, or just `low`. `None` unless they
    /// are finite and in that order.
    pub fn new(low: f64, high: f64) -> Option<Self> {
        (low < high && (high - low).is_finite()).then_some(Self { low, high })
    }

    /// How far the results favour the higher difference, by the normal approximation.
    pub fn log_likelihood_ratio(&self, tally: &Tally) -> f64 {
        let [low, high] = [self.low, self.high].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        tally.moments().map_or(0.0, |(count, mean, variance)| {
            count * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
        })
    }

    /// Whether more games are of no use: the test is decided, or forfeits void most of them.
    pub(super) fn has_ended(&self, tally: &Tally) -> bool {
        self.accepts(tally).is_some() || tally.void >= 40.max(tally.games() / 2)
    }

    /// True once the higher difference is accepted, and false once the lower is.
    pub fn accepts(&self, tally: &Tally) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(tally);
        (ratio.abs() >= Self::BOUND).then_some(ratio > 0.0)
    }
}
