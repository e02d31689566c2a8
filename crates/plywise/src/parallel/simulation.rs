//! Many threads on a machine that has few cores. They take turns, by a clock that counts nodes.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// The cores of an imagined machine, for one search. Each visits a node in one tick, and memory is
/// never a bottleneck. The thread whose clock is furthest behind runs, so every run is the same.
#[derive(Clone, Debug)]
pub struct Simulation(Arc<Cores>);

#[derive(Debug)]
struct Cores {
    state: Mutex<State>,
    turns: Vec<Condvar>,
}

#[derive(Debug)]
struct State {
    clocks: Vec<Clock>,
    running: usize,
    is_over: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Clock {
    nodes: u64,
    idle: u64,
}

impl Simulation {
    /// The nodes of one turn: about as many as a real thread visits between looks at the others.
    pub(crate) const TURN: u64 = 256;
    /// What it costs to find no work.
    pub(crate) const WAIT: u64 = 128;
    /// What it costs to offer work, or to take it up.
    pub(crate) const HAND_OVER: u64 = 32;

    /// For an engine with this many threads.
    pub fn new(threads: usize) -> Self {
        let state = State { clocks: vec![Clock::default(); threads], running: 0, is_over: false };
        let turns = (0..threads).map(|_| Condvar::new()).collect();
        Self(Arc::new(Cores { state: Mutex::new(state), turns }))
    }

    /// How long the search took.
    pub fn ticks(&self) -> u64 {
        self.state().clocks.first().map_or(0, |it| it.nodes + it.idle)
    }

    /// The ticks that all threads spent on no node.
    pub fn idle(&self) -> u64 {
        self.state().clocks.iter().map(|it| it.idle).sum()
    }

    pub(crate) fn threads(&self) -> usize {
        self.0.turns.len()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn spend(&self, thread: usize, idle: u64) {
        self.state().clocks[thread].idle += idle;
    }

    /// Returns when no other thread is behind this one, which has visited `nodes` in all.
    pub(crate) fn take_turns(&self, thread: usize, nodes: u64) {
        let mut state = self.state();
        state.clocks[thread].nodes = nodes;
        if state.running == thread {
            let time = |&at: &usize| state.clocks[at].nodes + state.clocks[at].idle;
            state.running = (0..self.threads()).min_by_key(time).unwrap_or(thread);
            self.0.turns[state.running].notify_one();
        }
        drop(self.0.turns[thread].wait_while(state, |it| it.running != thread && !it.is_over));
    }

    pub(crate) fn end(&self) {
        self.state().is_over = true;
        self.0.turns.iter().for_each(Condvar::notify_one);
    }
}
