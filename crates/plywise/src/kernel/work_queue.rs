//! Where threads offer work and look for it. Each has a list of its own, so no lock is common to all.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Split;
use crate::Game;
use crate::cpu::CacheLine;

/// A node that has cost this many nodes is offered even if no thread is idle yet, so that the next
/// one to run dry finds a large task.
const LARGE_WORK: u64 = 20_000;
/// Below this, handing work over takes longer than doing it.
const SMALL_WORK: u64 = 200;

pub(crate) struct WorkQueue<G: Game> {
    offers: Vec<Offers<G>>,
    idle: CacheLine<AtomicUsize>,
    /// In Lazy SMP, the position that every helper searches.
    lazy_root: Mutex<Option<G>>,
}

/// One thread's splits, from the root down.
struct Offers<G: Game> {
    splits: Mutex<Vec<Arc<Split<G>>>>,
    /// Idle threads read this, and keep off the lock unless it promises work.
    notice: CacheLine<Notice>,
}

/// Of the splits that had work when they were last looked at.
#[derive(Default)]
struct Notice {
    least_ply: AtomicUsize,
    owners: AtomicU64,
}

/// How long one thread has been without work.
#[derive(Default)]
pub(super) struct Backoff(u32);

impl<G: Game> Offers<G> {
    fn change(&self, change: impl FnOnce(&mut Vec<Arc<Split<G>>>)) {
        let mut splits = self.splits.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut splits);
        self.post(&mut splits);
    }

    fn post(&self, splits: &mut MutexGuard<'_, Vec<Arc<Split<G>>>>) {
        splits.retain(|split| split.has_work());
        self.notice.least_ply.store(splits.first().map_or(0, |it| it.frame.ply), Relaxed);
        self.notice.owners.store(splits.iter().fold(0, |all, it| all | it.owners), Relaxed);
    }
}

impl<G: Game> WorkQueue<G> {
    pub(crate) fn new(threads: usize, lazy_root: Option<G>) -> Self {
        let offers = |_| Offers { splits: Mutex::default(), notice: CacheLine::default() };
        Self {
            offers: (0..threads).map(offers).collect(),
            idle: CacheLine::default(),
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

    pub(super) fn offer(&self, thread: usize, split: &Arc<Split<G>>) {
        self.offers[thread].change(|splits| splits.push(split.clone()));
    }

    pub(super) fn withdraw(&self, thread: usize, split: &Arc<Split<G>>) {
        self.offers[thread].change(|splits| splits.retain(|other| !Arc::ptr_eq(other, split)));
    }

    /// The split with work that is nearest the root, of those `below` one that `thread` owns.
    pub(super) fn find_work(
        &self,
        thread: usize,
        below: Option<&Split<G>>,
    ) -> Option<Arc<Split<G>>> {
        let wanted = below.map_or(u64::MAX, |_| Split::<G>::mark_of(thread));
        let (mut best, mut best_ply) = (None, usize::MAX);
        // Each thread begins with its neighbour, so that they do not all go for one lock.
        for offers in self.offers[thread + 1..].iter().chain(&self.offers[..thread]) {
            if offers.notice.owners.load(Relaxed) & wanted != 0
                && offers.notice.least_ply.load(Relaxed) < best_ply
                && let Ok(mut splits) = offers.splits.try_lock()
            {
                offers.post(&mut splits);
                let first = splits.iter().find(|it| below.is_none_or(|above| it.is_below(above)));
                if let Some(split) = first.filter(|it| it.frame.ply < best_ply) {
                    (best, best_ply) = (Some(split.clone()), split.frame.ply);
                }
            }
        }
        best
    }

    pub(super) fn start_waiting(&self, backoff: &mut Backoff) {
        if backoff.0 == 0 {
            self.idle.fetch_add(1, Relaxed);
        }
        backoff.0 = backoff.0.saturating_add(1);
    }

    pub(super) fn stop_waiting(&self, backoff: &mut Backoff) {
        if std::mem::take(&mut backoff.0) > 0 {
            self.idle.fetch_sub(1, Relaxed);
        }
    }
}

impl Backoff {
    /// Spins at first, since work usually comes within microseconds, and then gives way.
    pub(super) fn pause(&self) {
        match self.0 {
            ..200 => std::hint::spin_loop(),
            200..2_000 => std::thread::yield_now(),
            _ => std::thread::sleep(Duration::from_micros(50)),
        }
    }
}
