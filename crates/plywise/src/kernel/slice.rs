//! A slice of a search's nodes, so that several searches of one root can take turns.

/// How many nodes the next passes may take, and how they have gone.
#[derive(Clone, Copy)]
pub(crate) struct Slice {
    least: u64,
    most: u64,
    patience: f64,
    start: u64,
    /// The node count at which to take stock.
    pub(super) due: u64,
    /// The nearest to the root that the search has come in the latter half of its work.
    shallowest: usize,
    deepest: usize,
    pub(super) has_met_mate: bool,
}

impl Slice {
    pub(crate) const UNLIMITED: Self = Self::of(u64::MAX);

    pub(crate) const fn of(nodes: u64) -> Self {
        Self {
            least: nodes,
            most: nodes,
            patience: 0.0,
            start: 0,
            due: nodes / 2,
            shallowest: 0,
            deepest: 0,
            has_met_mate: false,
        }
    }

    /// Up to `most` nodes, for as long as the search expects to end within `patience` doublings
    /// of its work. What no table holds is lost when a slice ends.
    pub(crate) fn stretching_to(self, most: u64, patience: f64) -> Self {
        Self { most, patience, ..self }
    }

    pub(super) fn starting_at(self, start: u64) -> Self {
        Self { start, due: start.saturating_add(self.due), ..self }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, ply: usize) {
        (self.shallowest, self.deepest) = (self.shallowest.min(ply), self.deepest.max(ply));
    }

    pub(super) fn is_spent(&mut self, now: u64) -> bool {
        if now < self.due {
            return false;
        }
        let Effort { nodes, doublings_left, .. } = self.effort(now);
        if nodes >= self.most || nodes >= self.least && doublings_left >= self.patience {
            return true;
        }
        self.shallowest = self.deepest;
        self.due = self.start.saturating_add(nodes.saturating_mul(2).clamp(1, self.most));
        false
    }

    /// A depth-first search finishes its tree from the bottom up. If `nodes` have finished so many
    /// plies, the plies above them will multiply the work at the same rate.
    pub(super) fn effort(&self, now: u64) -> Effort {
        let (nodes, finished) = (now - self.start, self.deepest - self.shallowest + 1);
        let doublings = f64::from((nodes | 1).ilog2());
        let doublings_left = doublings * self.shallowest as f64 / finished as f64;
        Effort { nodes, doublings_left, has_met_mate: self.has_met_mate }
    }
}

/// The work done in a slice.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) nodes: u64,
    /// How often that work must double, at a guess, before the pass ends.
    pub(crate) doublings_left: f64,
    /// Whether any line ended in a win or a loss.
    pub(crate) has_met_mate: bool,
}
