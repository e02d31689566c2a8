//! Reports of progress: when more is known, and again while a long iteration runs.

use std::cell::RefCell;

use crate::control::Control;
use crate::{Game, Report, Statistics};

type GameReport<G> = Report<<G as Game>::Move, <G as Game>::Score>;
pub(super) type Listener<'a, G> = Box<dyn FnMut(&GameReport<G>) + 'a>;

pub(super) struct Progress<'a, 'r, G: Game> {
    control: &'a Control,
    listener: Option<RefCell<Listener<'r, G>>>,
    latest: RefCell<Option<GameReport<G>>>,
}

impl<'a, 'r, G: Game> Progress<'a, 'r, G> {
    pub(super) fn new(listener: Option<Listener<'r, G>>, control: &'a Control) -> Self {
        Self { control, listener: listener.map(RefCell::new), latest: RefCell::new(None) }
    }

    /// Keeps `report` for the next [`repeat`](Progress::repeat).
    pub(super) fn note(&self, report: &GameReport<G>) {
        self.latest.replace(self.listener.as_ref().map(|_| report.clone()));
    }

    /// Gives the listener the latest report, with the work done since.
    pub(super) fn repeat(&self, statistics: Statistics) {
        if let Some((listener, report)) =
            self.listener.as_ref().zip(self.latest.borrow_mut().as_mut())
        {
            (report.statistics, report.elapsed) = (statistics, self.control.elapsed());
            listener.borrow_mut()(report);
        }
    }
}
