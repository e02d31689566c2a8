//! The one production search: fail-soft negamax alpha-beta and PVS.
//!
//! It is compiled for each game, evaluation, observer and processor, and each of those twice:
//! `SOLVING` to the end of the game, or to a depth.

mod evaluations;
mod history;
mod horizon;
mod listing;
mod moves;
mod node;
mod ordering;
mod pruning;
mod root;
mod scan;
mod selective;
mod sharing;
mod split;
mod team;
mod workspace;

use history::Trail;
pub(crate) use root::{Pass, Root, RootSearch};
pub(crate) use scan::{Basis, Found, Scan};
use split::Split;
pub(crate) use team::Team;
pub(crate) use workspace::Workspace;

use std::sync::Arc;

use crate::control::{Control, Halt, Watch};
use crate::cpu::Cpu;
use crate::stack::MoveStack;
use crate::table::{Access, Grade};
use crate::{Error, Evaluation, Event, Game, Heuristics, Observer, Statistics};

/// What is the same for every thread of one search.
pub(crate) struct Setup<'a, G: Game, E> {
    pub(crate) evaluation: &'a E,
    pub(crate) control: &'a Control,
    pub(crate) team: Option<&'a Team<G>>,
    /// Whether moves after the first get a null window.
    pub(crate) scouts: bool,
    pub(crate) heuristics: Heuristics,
}

/// One thread's search.
pub(crate) struct Kernel<'a, G: Game, E, O, C> {
    cpu: C,
    pub(crate) setup: Setup<'a, G, E>,
    table: Option<Access<'a, G::Key, G::Score>>,
    workspace: &'a mut Workspace,
    observer: O,
    stack: MoveStack<G::Move>,
    /// Room for the evaluations of one node's children.
    values: Vec<f32>,
    /// The nodes that could be ranked by evaluations, since those last differed.
    flat_rankings: u64,
    statistics: Statistics,
    watch: Watch,
    pub(crate) place: Place<G>,
}

/// Where in the tree a thread is.
pub(crate) struct Place<G: Game> {
    pub(crate) ply: usize,
    /// The ply beyond which no line is extended.
    pub(crate) reach: usize,
    /// The moves that led here, as a search of limited depth enters a node.
    pub(crate) trail: Trail,
    /// The least firm entries whose bounds may be used here.
    pub(crate) tolerance: Grade,
    /// The nearest node above whose moves are shared between threads.
    split: Option<Arc<Split<G>>>,
}

impl<'a, G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Kernel<'a, G, E, O, C> {
    pub(crate) fn new(
        cpu: C,
        setup: Setup<'a, G, E>,
        table: Option<Access<'a, G::Key, G::Score>>,
        workspace: &'a mut Workspace,
        observer: O,
    ) -> Self {
        Self {
            cpu,
            setup,
            table,
            workspace,
            observer,
            stack: MoveStack::default(),
            values: Vec::new(),
            flat_rankings: 0,
            statistics: Statistics::default(),
            watch: Watch::default(),
            place: Place {
                ply: 0,
                reach: 0,
                trail: Trail::NONE,
                tolerance: Grade::MINIMAX,
                split: None,
            },
        }
    }

    /// Leaves this thread's statistics in its workspace.
    pub(crate) fn finish(self) {
        self.workspace.statistics = self.statistics;
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Halt> {
        if self.statistics.nodes >= self.watch.due {
            self.check_limits()?;
        }
        self.statistics.nodes += 1;
        Ok(())
    }

    #[cold]
    pub(crate) fn check_limits(&mut self) -> Result<(), Halt> {
        self.table = self.table.take().map(Access::tended);
        self.watch.look(self.setup.control, self.statistics.nodes)?;
        match &self.place.split {
            Some(split) if split.is_abandoned() => Err(Halt),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn or_fail<T>(&self, result: Result<T, Error>) -> Result<T, Halt> {
        result.map_err(|error| self.setup.control.fail(error))
    }

    #[inline(always)]
    fn observe(&mut self, event: Event<'_, G>) {
        self.observer.observe(event);
    }
}
