//! A player of less than full strength.

use crate::hash::{Dice, spread};
use crate::{Bounds, Line, Report, Score};

/// For each level but the last: its nodes, and its error in judging a move, as a share of how much
/// the moves of the position differ.
const LADDER: [(u64, f64); 9] = [
    (60, 3.8),
    (100, 2.4),
    (200, 1.7),
    (550, 1.2),
    (1_600, 0.85),
    (5_500, 0.57),
    (25_000, 0.35),
    (140_000, 0.19),
    (600_000, 0.1),
];

/// How well [`choose`](crate::Query::choose) plays. A low level sees little, and misjudges what it
/// sees, so it takes the second-best move far more often than the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Level {
    number: u32,
    pub(crate) seed: u64,
}

impl Level {
    /// The number of the level that plays its best.
    pub const HIGHEST: u32 = LADDER.len() as u32 + 1;

    /// The level nearest to `number`, from 1 to [`HIGHEST`](Level::HIGHEST).
    pub fn new(number: u32) -> Self {
        Self { number: number.clamp(1, Self::HIGHEST), seed: 0 }
    }

    /// Decides its mistakes, so that games differ.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// `None` at full strength.
    pub(crate) fn nodes(self) -> Option<u64> {
        LADDER.get(self.number as usize - 1).map(|it| it.0)
    }

    /// Makes one of the report's lines its only one.
    pub(crate) fn pick<M: Copy + std::hash::Hash, S: Score>(self, report: &mut Report<M, S>) {
        let Some(&(_, error)) = LADDER.get(self.number as usize - 1) else { return };
        let scores =
            report.lines.iter().filter(|it| it.score.is_ordinary()).map(|it| it.score.to_f64());
        let count = scores.clone().count().max(1) as f64;
        let mean = scores.clone().sum::<f64>() / count;
        let deviation = (scores.map(|it| (it - mean).powi(2)).sum::<f64>() / count).sqrt();
        let situation: Vec<_> =
            report.lines.iter().map(|it| (it.mv, it.score.to_f64().to_bits())).collect();
        let mut dice = Dice(spread(&(self.seed, situation)));
        let mut judged = |line: &Line<M, S>| {
            let worth = match line.score.plies() {
                // A nearer end is harder to overlook.
                Some(plies) => (2.0 + 4.0 / f64::from(plies.max(1))).copysign(line.score.to_f64()),
                None => ((line.score.to_f64() - mean) / deviation.max(f64::MIN_POSITIVE))
                    .clamp(-2.0, 2.0),
            };
            // The sum of three is near enough to a normal deviate.
            worth + error * (0..3).map(|_| dice.roll(2001) as f64 / 1000.0 - 1.0).sum::<f64>()
        };
        let chosen =
            report.lines.drain(..).map(|it| (judged(&it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, line)) = chosen {
            report.bounds = Bounds { lower: line.bounds.lower, ..report.bounds };
            // Another move may avoid the loss.
            report.score = Some(line.score).filter(|it| !it.is_loss()).or(report.score);
            report.pv = line.pv;
        }
    }
}
