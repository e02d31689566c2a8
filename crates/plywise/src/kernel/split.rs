//! A node whose remaining moves any thread may take.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Found, Frame, Scan};
use crate::cpu::CacheLine;
use crate::{Game, Window};

pub(crate) struct Split<G: Game> {
    pub(super) depth: u32,
    pub(super) frame: Frame<G>,
    /// The marks of the threads that own it and the splits above it.
    pub(super) owners: u64,
    /// The number of the node's moves, shared or not.
    width: usize,
    /// Every thread below reads this often.
    is_cut: CacheLine<AtomicBool>,
    untaken: AtomicUsize,
    unfinished: AtomicUsize,
    state: Mutex<State<G>>,
}

struct State<G: Game> {
    position: G,
    moves: std::vec::IntoIter<G::Move>,
    scan: Scan<G::Move, G::Score>,
}

impl<G: Game> Split<G> {
    pub(super) fn new(
        position: G,
        moves: Vec<G::Move>,
        tried: usize,
        scan: Scan<G::Move, G::Score>,
        depth: u32,
        frame: &Frame<G>,
        thread: usize,
    ) -> Self {
        Self {
            owners: frame.split.as_ref().map_or(0, |above| above.owners) | Self::mark_of(thread),
            depth,
            frame: frame.clone(),
            width: tried + moves.len(),
            is_cut: CacheLine::default(),
            untaken: AtomicUsize::new(moves.len()),
            unfinished: AtomicUsize::new(moves.len()),
            state: Mutex::new(State { position, moves: moves.into_iter(), scan }),
        }
    }

    pub(super) fn mark_of(thread: usize) -> u64 {
        1 << (thread % 64)
    }

    fn state(&self) -> MutexGuard<'_, State<G>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.frame.split.as_deref())
    }

    pub(super) fn position(&self) -> G {
        self.state().position.clone()
    }

    pub(super) fn scan(&self) -> Scan<G::Move, G::Score> {
        self.state().scan
    }

    /// The next move, the window as it now stands, and the number of moves before it.
    pub(super) fn take_move(&self) -> Option<(G::Move, Window<G::Score>, usize)> {
        let mut state = self.state();
        let mv = state.moves.next().filter(|_| !self.is_abandoned())?;
        self.untaken.store(state.moves.len(), Ordering::Relaxed);
        Some((mv, state.scan.window, self.width - state.moves.len() - 1))
    }

    pub(super) fn record(&self, mv: G::Move, found: Found<G::Score>) {
        let mut state = self.state();
        if !self.is_cut.load(Ordering::Relaxed) {
            state.scan.record(mv, found);
            self.is_cut.store(state.scan.is_cut(), Ordering::Release);
            self.unfinished.fetch_sub(1, Ordering::Release);
        }
    }

    /// Calls off the helpers, when the owner has no more use for the result.
    pub(super) fn abandon(&self) {
        let _state = self.state();
        self.is_cut.store(true, Ordering::Release);
    }

    /// Whether the scan holds the node's result.
    pub(super) fn is_finished(&self) -> bool {
        self.is_cut.load(Ordering::Acquire) || self.unfinished.load(Ordering::Acquire) == 0
    }

    /// Whether a cutoff here or above has made further work useless.
    pub(crate) fn is_abandoned(&self) -> bool {
        self.lineage().any(|split| split.is_cut.load(Ordering::Relaxed))
    }

    pub(super) fn has_work(&self) -> bool {
        self.untaken.load(Ordering::Relaxed) > 0 && !self.is_abandoned()
    }

    pub(super) fn is_below(&self, ancestor: &Self) -> bool {
        self.lineage().any(|split| std::ptr::eq(split, ancestor))
    }
}
