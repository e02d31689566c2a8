//! How the threads of one search learn that it must stop.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use web_time::Instant;

use crate::cpu::CacheLine;
use crate::limits::Limits;
use crate::{Cancel, Error, Simulation, Stop};

/// The work in hand is no longer wanted. [`Control`] knows why.
#[derive(Debug)]
pub(crate) struct Halt;

/// What all the threads of one search share about its end.
pub(crate) struct Control {
    limits: Limits,
    started: Instant,
    nodes: CacheLine<AtomicU64>,
    long_lines: AtomicU64,
    stop: OnceLock<Stop>,
    error: Mutex<Option<Error>>,
}

impl Control {
    pub(crate) fn start(limits: Limits) -> Self {
        Self {
            limits,
            started: Instant::now(),
            nodes: CacheLine::default(),
            long_lines: AtomicU64::new(0),
            stop: OnceLock::new(),
            error: Mutex::new(None),
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.started.checked_add(self.limits.time?)
    }

    /// The nodes that all threads have reported.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// How often a thread has met a line that is too long to follow.
    pub(crate) fn long_lines(&self) -> u64 {
        self.long_lines.load(Relaxed)
    }

    /// Ends the pass, but not the search: a shallower one may still find an answer.
    #[cold]
    pub(crate) fn give_up_line(&self) -> Halt {
        self.long_lines.fetch_add(1, Relaxed);
        Halt
    }

    pub(crate) fn simulation(&self) -> Option<&Simulation> {
        self.limits.simulation.as_ref()
    }

    pub(crate) fn stopped(&self) -> Option<Stop> {
        self.stop.get().copied()
    }

    pub(crate) fn stop(&self, reason: Stop) -> Halt {
        self.stop.get_or_init(|| reason);
        self.simulation().inspect(|it| it.end());
        Halt
    }

    #[cold]
    pub(crate) fn fail(&self, error: Error) -> Halt {
        self.error.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        self.stop(Stop::Interrupted)
    }

    pub(crate) fn into_error(self) -> Option<Error> {
        self.error.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's schedule for looking at the limits. Nodes may take nanoseconds or milliseconds,
/// so the number between looks adapts.
#[derive(Default)]
pub(crate) struct Watch {
    /// The node count at which to look next.
    pub(crate) due: u64,
    seen: u64,
    reported: u64,
    interval: u64,
    last_look: Duration,
    last_heartbeat: Duration,
}

impl Watch {
    const PERIOD: Duration = Duration::from_micros(20);
    /// Many threads would fight over the common count, so only a limit keeps it more exact.
    const MOST_UNREPORTED: u64 = 1 << 14;
    const HEARTBEAT: Duration = Duration::from_millis(500);

    pub(crate) fn is_heartbeat_due(&mut self) -> bool {
        let is_due = self.last_look >= self.last_heartbeat + Self::HEARTBEAT;
        if is_due {
            self.last_heartbeat = self.last_look;
        }
        is_due
    }

    /// The nodes of this thread that `Control` does not yet know of.
    pub(crate) fn unreported(&self, nodes: u64) -> u64 {
        nodes - self.reported
    }

    pub(crate) fn look(&mut self, control: &Control, nodes: u64) -> Result<(), Halt> {
        let Limits { nodes: budget, time, cancel, simulation } = &control.limits;
        let new = nodes - std::mem::replace(&mut self.seen, nodes);
        let unreported = self.unreported(nodes);
        if unreported > budget.map_or(Self::MOST_UNREPORTED, |_| 0) {
            control.nodes.fetch_add(unreported, Relaxed);
            self.reported = nodes;
        }
        let allowance = budget.map_or(u64::MAX, |budget| budget.saturating_sub(control.nodes()));
        let now = control.elapsed();

        if control.stopped().is_some() {
            return Err(Halt);
        } else if cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(control.stop(Stop::Interrupted));
        } else if allowance == 0 {
            return Err(control.stop(Stop::Nodes));
        } else if time.is_some_and(|time| now >= time) {
            return Err(control.stop(Stop::Time));
        }

        let was_soon = new >= self.interval && now - self.last_look < Self::PERIOD;
        self.interval = if was_soon { self.interval * 2 } else { self.interval / 2 }.clamp(1, 4096);
        self.last_look = now;
        let interval = if simulation.is_some() { Simulation::TURN } else { self.interval };
        self.due = nodes + interval.min(allowance);
        Ok(())
    }
}
