//! What one thread keeps from one search to the next.

use super::evaluations::Evaluations;
use super::history::History;
use crate::Statistics;

/// Aligned, so that no two threads share a cache line.
#[repr(align(128))]
pub(crate) struct Workspace {
    /// From 0, for the calling thread.
    pub(super) thread: usize,
    pub(super) history: History,
    pub(super) evaluations: Evaluations,
    pub(super) tail_memory: Vec<u64>,
    tail_memory_is_dirty: bool,
    /// Whether anything in the table may rest on a hashed key.
    pub(crate) saw_hashed_key: bool,
    /// The work that this thread did in the last search.
    pub(crate) statistics: Statistics,
}

impl Workspace {
    /// More than this would not stay in a core's own cache.
    const MOST_TAIL_BYTES: usize = 32 << 10;

    /// The part of a thread's `share` of the memory that its tail solver gets.
    pub(crate) fn tail_bytes(share: usize) -> usize {
        let bytes = (share / 8).min(Self::MOST_TAIL_BYTES);
        if bytes < size_of::<u64>() { 0 } else { 1 << bytes.ilog2() }
    }

    pub(crate) fn new(thread: usize, tail_bytes: usize) -> Self {
        Self {
            thread,
            history: History::new(),
            evaluations: Evaluations::default(),
            tail_memory: vec![0; tail_bytes / size_of::<u64>()],
            tail_memory_is_dirty: false,
            saw_hashed_key: false,
            statistics: Statistics::default(),
        }
    }

    /// The tail solver may have written to its memory.
    #[inline(always)]
    pub(super) fn note_tail(&mut self) {
        self.tail_memory_is_dirty = true;
    }

    pub(crate) fn clear(&mut self) {
        self.history = History::new();
        self.evaluations = Evaluations::default();
        self.saw_hashed_key = false;
        if std::mem::take(&mut self.tail_memory_is_dirty) {
            self.tail_memory.fill(0);
        }
    }
}
