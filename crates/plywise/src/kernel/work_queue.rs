//! Where threads offer work and look for it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Split;
use crate::Game;

/// A node that has cost this many nodes is offered even if no thread is idle yet, so that the next
/// one to run dry finds a large task.
const LARGE_WORK: u64 = 20_000;
/// Below this, handing work over takes longer than doing it.
const SMALL_WORK: u64 = 200;

pub(crate) struct WorkQueue<G: Game> {
    offered: Mutex<Vec<Arc<Split<G>>>>,
    offers: AtomicUsize,
    idle: AtomicUsize,
    /// In Lazy SMP, the position that every helper searches.
    lazy_root: Mutex<Option<G>>,
}

/// How long one thread has been without work.
#[derive(Default)]
pub(super) struct Backoff {
    rounds: u32,
    offers_seen: usize,
}

impl<G: Game> WorkQueue<G> {
    pub(crate) fn new(lazy_root: Option<G>) -> Self {
        Self {
            offered: Mutex::default(),
            offers: AtomicUsize::new(0),
            idle: AtomicUsize::new(0),
            lazy_root: Mutex::new(lazy_root),
        }
    }

    pub(crate) fn lazy_root(&self) -> Option<G> {
        self.lazy_root.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Whether a node that has cost `work` so far should be offered.
    #[inline(always)]
    pub(crate) fn wants(&self, work: u64) -> bool {
        work >= SMALL_WORK && (work >= LARGE_WORK || self.idle.load(Relaxed) > 0)
    }

    fn offered(&self) -> MutexGuard<'_, Vec<Arc<Split<G>>>> {
        self.offered.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn offer(&self, split: &Arc<Split<G>>) {
        let mut offered = self.offered();
        offered.push(split.clone());
        self.offers.fetch_add(1, Relaxed);
    }

    pub(super) fn withdraw(&self, split: &Arc<Split<G>>) {
        self.offered().retain(|other| !Arc::ptr_eq(other, split));
    }

    /// The split with work that is nearest the root, of those `below` a given one.
    pub(super) fn find_work(
        &self,
        below: Option<&Split<G>>,
        backoff: &mut Backoff,
    ) -> Option<Arc<Split<G>>> {
        let offers = self.offers.load(Relaxed);
        // A waiting thread keeps off the lock until there is something new.
        if std::mem::replace(&mut backoff.offers_seen, offers) == offers && backoff.rounds > 0 {
            return None;
        }
        let offered = self.offered();
        let is_open = |split: &&Arc<Split<G>>| {
            split.has_work() && below.is_none_or(|ancestor| split.is_below(ancestor))
        };
        let split = offered.iter().filter(is_open).min_by_key(|split| split.frame.ply)?.clone();
        self.stop_waiting(backoff);
        Some(split)
    }

    /// Spins at first, since work usually comes within microseconds, and then gives way.
    pub(super) fn wait(&self, backoff: &mut Backoff) {
        if backoff.rounds == 0 {
            self.idle.fetch_add(1, Relaxed);
        }
        backoff.rounds = backoff.rounds.saturating_add(1);
        match backoff.rounds {
            ..200 => std::hint::spin_loop(),
            200..2_000 => std::thread::yield_now(),
            _ => std::thread::sleep(Duration::from_micros(50)),
        }
    }

    pub(super) fn stop_waiting(&self, backoff: &mut Backoff) {
        if std::mem::take(&mut backoff.rounds) > 0 {
            self.idle.fetch_sub(1, Relaxed);
        }
    }
}
