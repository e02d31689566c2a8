//! Means, ratios and correlations, with 95% intervals.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// A measured figure.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure itself.
    pub value: f64,
    /// Its 95% interval, low and high. A sample of one has none.
    pub interval: Option<(f64, f64)>,
}

impl From<f64> for Estimate {
    /// A figure with no interval.
    fn from(value: f64) -> Self {
        Self { value, interval: None }
    }
}

impl Estimate {
    /// The mean of `sample`, with Student's interval. `None` if it is empty.
    pub fn mean(sample: &[f64]) -> Option<Self> {
        Self::ratio(sample.iter().map(|&value| (value, 1.0)))
    }

    /// The ratio of two means that were measured in pairs, with its interval by the delta method.
    /// `None` if the second mean is not positive.
    pub fn ratio(pairs: impl IntoIterator<Item = (f64, f64)>) -> Option<Self> {
        let pairs: Vec<_> = pairs.into_iter().collect();
        let (over, under) = pairs.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let value = (under > 0.0).then(|| over / under)?;
        let count = pairs.len() as f64;
        let squares: f64 = pairs.iter().map(|(over, under)| (over - value * under).powi(2)).sum();
        let interval = StudentsT::new(0.0, 1.0, count - 1.0).ok().map(|students| {
            let error = (squares * count / (count - 1.0)).sqrt() / under;
            let reach = students.inverse_cdf(0.975) * error;
            (value - reach, value + reach)
        });
        Some(Self { value, interval })
    }

    /// Keeps the interval to the values that the figure can take.
    pub(super) fn within(self, least: f64, most: f64) -> Self {
        Self { interval: self.interval.map(|(low, high)| (low.max(least), high.min(most))), ..self }
    }

    /// The ratio of two means that cannot be negative.
    pub(super) fn of_amounts(pairs: impl IntoIterator<Item = (f64, f64)>) -> Option<Self> {
        Self::ratio(pairs).map(|ratio| ratio.within(0.0, f64::INFINITY))
    }

    /// The ratio of two mean counts.
    pub(super) fn of_counts(pairs: impl IntoIterator<Item = (u64, u64)>) -> Option<Self> {
        Self::of_amounts(pairs.into_iter().map(|(over, under)| (over as f64, under as f64)))
    }

    /// The mean count.
    pub(super) fn of_count(counts: impl IntoIterator<Item = u64>) -> Option<Self> {
        Self::of_counts(counts.into_iter().map(|count| (count, 1)))
    }
}

/// Spearman's correlation of two lists, in which equals share their ranks. `None` if either list
/// has no order at all.
pub fn rank_correlation(first: &[f64], second: &[f64]) -> Option<f64> {
    let (first, second) = (centred_ranks(first), centred_ranks(second));
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let spread = (product(&first, &first) * product(&second, &second)).sqrt();
    (spread > 0.0).then(|| product(&first, &second) / spread)
}

fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let rank = |value: &f64| {
        values
            .iter()
            .map(|other| f64::from(i8::from(other < value) - i8::from(other > value)))
            .sum()
    };
    values.iter().map(rank).collect()
}
