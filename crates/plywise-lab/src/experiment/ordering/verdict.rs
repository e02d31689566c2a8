//! A diagnosis in plain words.

use super::{Diagnosis, Order};
use crate::experiment::Estimate;

/// Whether deepening reads fewer leaves than a single search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payoff {
    /// Fewer, over the whole 95% interval.
    Pays,
    /// More, over the whole interval.
    Costs,
    /// The sample cannot tell.
    Unclear,
}

impl Payoff {
    fn of(ratio: Option<Estimate>) -> Self {
        match ratio.and_then(|ratio| ratio.interval) {
            Some((_, high)) if high < 1.0 => Self::Pays,
            Some((low, _)) if low > 1.0 => Self::Costs,
            _ => Self::Unclear,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Pays => "pays",
            Self::Costs => "costs",
            Self::Unclear => "unclear",
        }
    }
}

impl Diagnosis {
    /// Deepening through every depth, against one search in random order.
    pub fn payoff(&self) -> Payoff {
        Payoff::of(self.ratio(Order::Deepening, Order::Random))
    }

    /// Odd and even depths often disagree, so it goes by the depth that is two plies less.
    fn predictiveness(&self) -> String {
        let depth = self.ordering.depth.saturating_sub(2).max(1);
        let correlation =
            self.predictions().find(|it| it.depth == depth).and_then(|it| it.rank_correlation);
        let Some(Estimate { value, interval }) = correlation else {
            return "No shallow search tells the moves apart.".into();
        };
        let words = match interval {
            Some((low, _)) if low > 0.0 && value >= 0.6 => "predicts depth {} well",
            Some((low, _)) if low > 0.0 => "predicts depth {} only weakly",
            _ => "is not shown to predict depth {}",
        };
        let words = words.replace("{}", &self.ordering.depth.to_string());
        format!("Depth {depth} {words} (rank correlation {value:.2}).")
    }

    /// What the figures mean, in a few sentences.
    pub fn verdict(&self) -> String {
        let kind = self.predictiveness();
        let judge = |over, under| {
            let ratio = self.ratio(over, under);
            let words = match Payoff::of(ratio) {
                Payoff::Pays => "pays",
                Payoff::Costs => "does not pay",
                Payoff::Unclear => "is not shown to pay or to cost",
            };
            format!("{words} ({:.2} times the leaves)", ratio.map_or(1.0, |ratio| ratio.value))
        };
        format!(
            "{kind} Against a random order, deepening {}. Against the game's own order it {}, \
             and on the schedule \"{}\" it {}.",
            judge(Order::Deepening, Order::Random),
            judge(Order::StaticDeepening, Order::Static),
            self.ordering.schedule,
            judge(Order::Scheduled, Order::Static),
        )
    }
}
