//! A slice of a search's nodes, so that several searches of one root can take turns.

/// A search goes on past its slice if it expects to end within so many doublings of its work.
const NEARLY_DONE: f64 = 4.0;

/// How many nodes the next passes may take, and how they have gone.
#[derive(Clone, Copy)]
pub(crate) struct Slice {
    least: u64,
    most: u64,
    start: u64,
    /// The node count at which to take stock.
    pub(super) due: u64,
    /// The nearest to the root that the search has come in the latter half of its work.
    shallowest: usize,
    deepest: usize,
}

impl Slice {
    pub(crate) const UNLIMITED: Self = Self::of(u64::MAX);

    pub(crate) const fn of(nodes: u64) -> Self {
        Self { least: nodes, most: nodes, start: 0, due: nodes / 2, shallowest: 0, deepest: 0 }
    }

    /// Up to `most` nodes, for as long as the search seems nearly done. Work that no table holds
    /// is lost when a slice ends.
    pub(crate) fn stretching_to(self, most: u64) -> Self {
        Self { most, ..self }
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
        let Effort { nodes, doublings_left } = self.effort(now);
        if nodes >= self.most || nodes >= self.least && doublings_left >= NEARLY_DONE {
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
        Effort { nodes, doublings_left: doublings * self.shallowest as f64 / finished as f64 }
    }
}

/// The work done in a slice.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) nodes: u64,
    /// How often that work must double, at a guess, before the pass ends.
    pub(crate) doublings_left: f64,
}
