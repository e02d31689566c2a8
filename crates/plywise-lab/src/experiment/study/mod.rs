//! Iterative deepening against one search in random order, on synthetic trees.

mod findings;
mod published;
mod row;
mod trial;
mod truth;

use plywise::{OwnEvaluation, Schedule};

pub use findings::{BreakEven, Findings};
pub use row::{Figure, Row};

use super::error::{Error, require};
use super::forecast::{Forecast, Pilot};
use super::runner::{Runner, require_sample};
use super::{Reading, Relatedness, Size, SyntheticTree};
use trial::Trial;
use truth::Truth;

/// Yamagishi's experiment (2026), at any size and relatedness. The default is the
/// paper's own six rows, with 30 trees in each.
///
/// ```
/// use plywise_lab::experiment::{Figure, Runner, Study};
///
/// let mut study = Study::default();
/// study.sizes = vec!["4x6".parse()?];
/// let findings = study.run(&Runner::new())?;
/// assert_eq!(findings.rows()[0].mean(Figure::BestOrder).unwrap().value, 127.0);
/// # Ok::<(), plywise_lab::experiment::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Study {
    /// There is a row for each size and relatedness.
    pub sizes: Vec<Size>,
    /// The kinds of tree. All share their random numbers, so that rows differ by ρ alone.
    pub dial: Vec<Relatedness>,
    /// The trees in each row.
    pub trees: usize,
    /// Decides the trees and the random orders.
    pub seed: u64,
    /// The details that the paper leaves open.
    pub reading: Reading,
    /// The schedule of [`Figure::Scheduled`].
    pub schedule: Schedule,
    /// Whether to measure [`Figure::WorstOrder`], which costs more than all the rest.
    pub worst_order: bool,
}

impl Default for Study {
    fn default() -> Self {
        Self {
            sizes: published::SIZES.to_vec(),
            dial: vec![Relatedness::RELATED, Relatedness::UNRELATED],
            trees: 30,
            seed: 1,
            reading: Reading::default(),
            schedule: Schedule::Adaptive,
            worst_order: true,
        }
    }
}

impl Study {
    /// The study across the dial in tenths, to find the [`BreakEven`].
    pub fn sweep() -> Self {
        let dial = (0..=10).flat_map(|tenths| Relatedness::new(f64::from(tenths) / 10.0)).collect();
        Self { dial, trees: 100, worst_order: false, ..Self::default() }
    }

    /// What [`run`](Study::run) will cost.
    ///
    /// # Errors
    /// A setting is out of range.
    pub fn forecast(&self) -> Result<Forecast, Error> {
        let mut forecast = Forecast { trials: self.cases()?.len() * self.trees, ..<_>::default() };
        for &size in &self.sizes {
            let tree = SyntheticTree::new(size, Relatedness::UNRELATED, self.seed);
            let pilot = Pilot::in_random_order(&tree, &OwnEvaluation, size.depth)?;
            let for_true_values = match Truth::is_in_reach(size) {
                true => size.leaves() as f64 * if self.worst_order { 1.2 } else { 0.2 },
                false => f64::from(size.depth) * pilot.nodes,
            };
            let nodes = (4.0 * pilot.nodes + for_true_values) * self.trees as f64;
            forecast.seconds += nodes * pilot.seconds_per_node * self.dial.len() as f64;
            forecast.bytes = forecast.bytes.max(pilot.bytes_of_notes(&tree)?);
        }
        Ok(forecast)
    }

    /// Runs every method on every tree.
    ///
    /// # Errors
    /// A setting is out of range, or the runner is cancelled.
    pub fn run(&self, runner: &Runner<'_>) -> Result<Findings, Error> {
        let cases = self.cases()?;
        let trial = |n| Trial::run(self, cases[n / self.trees], n % self.trees, &runner.cancel);
        let mut trials = runner.trials(cases.len() * self.trees, &trial)?.into_iter();
        let row = |&(size, relatedness): &_| Row {
            size,
            relatedness,
            trials: trials.by_ref().take(self.trees).collect(),
        };
        Ok(Findings { study: self.clone(), rows: cases.iter().map(row).collect() })
    }

    fn cases(&self) -> Result<Vec<(Size, Relatedness)>, Error> {
        const MOST_TREES: usize = 2_000_000;
        require_sample(self.trees, "trees")?;
        let trees = self.sizes.len().saturating_mul(self.dial.len()).saturating_mul(self.trees);
        require(trees > 0, "a study needs a size and a kind of tree")?;
        require(trees <= MOST_TREES, format!("all rows together may have {MOST_TREES} trees"))?;
        let across = |&size| self.dial.iter().map(move |&relatedness| (size, relatedness));
        Ok(self.sizes.iter().flat_map(across).collect())
    }
}
