//! When a search must stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// The longest line that a search follows. A longer one is [an error](crate::Error::LineTooLong).
pub const MAX_PLY: usize = 512;
/// The greatest depth of a depth-limited search.
pub const MAX_DEPTH: u32 = 200;
/// The most threads that one search can use.
pub const MAX_THREADS: usize = 1024;
/// The stack for a thread that searches: enough for [`MAX_PLY`] copies of a large position, in an
/// unoptimised build.
pub const STACK_BYTES: usize = 64 << 20;

/// Stops a search from another thread. Clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not yet thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that has this switch, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Cancel::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The answer is proven.
    Solved,
    /// It finished the depth asked for.
    Depth,
    /// It used up its nodes.
    Nodes,
    /// It used up its time.
    Time,
    /// There was one move to choose from.
    OnlyMove,
    /// It was cancelled.
    Interrupted,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Limits {
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) simulation: Option<crate::Simulation>,
}
