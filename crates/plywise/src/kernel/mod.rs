//! The one production search: fail-soft negamax alpha-beta and PVS.
//!
//! It is compiled for each game, evaluation, observer and processor, and each of those once for
//! each [`mode`].

mod evaluations;
mod history;
mod horizon;
mod listing;
mod mode;
mod moves;
mod node;
mod ordering;
mod prob_cut;
mod pruning;
mod reductions;
mod root;
mod scan;
mod sharing;
mod slice;
mod split;
mod work_queue;
mod workspace;

use history::LastMoves;
pub(crate) use root::{Iteration, Pass, Root, RootSearch};
pub(crate) use scan::{Basis, Found, Scan};
pub(crate) use slice::{Effort, Slice};
use split::Split;
pub(crate) use work_queue::WorkQueue;
pub(crate) use workspace::Workspace;

use std::sync::Arc;

use crate::control::{Control, Halt, Watch};
use crate::cpu::Cpu;
use crate::stack::MoveStack;
use crate::table::{Access, Epoch, Grade};
use crate::{Error, Evaluation, Event, Game, Heuristics, Observer, Statistics};

/// What stays the same throughout a search.
pub(crate) struct Setup<'a, G: Game, E> {
    pub(crate) evaluation: &'a E,
    pub(crate) control: &'a Control,
    pub(crate) queue: Option<&'a WorkQueue<G>>,
    /// Whether moves after the first get a null window.
    pub(crate) scouts: bool,
    /// Called now and then, with the statistics so far.
    pub(crate) heartbeat: Option<&'a dyn Fn(Statistics)>,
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
    slice: Slice,
    /// The overlong lines that all threads had met when this one's pass began.
    long_lines: Option<u64>,
    pub(crate) frame: Frame<G>,
}

/// Where in the tree a thread is, and how it searches there.
#[derive(Clone)]
pub(crate) struct Frame<G: Game> {
    pub(crate) ply: usize,
    /// The ply beyond which no line is extended.
    pub(crate) reach: usize,
    /// The moves that led here, as a search of limited depth enters a node.
    pub(crate) last_moves: LastMoves,
    /// The least firm entries whose bounds may be used here.
    pub(crate) tolerance: Grade,
    pub(crate) heuristics: Heuristics,
    epoch: Epoch,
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
        let epoch = table.as_ref().map_or(Epoch::FIRST, |access| access.table().epoch());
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
            slice: Slice::UNLIMITED,
            long_lines: None,
            frame: Frame {
                ply: 0,
                reach: 0,
                last_moves: LastMoves::NONE,
                tolerance: Grade::MINIMAX,
                heuristics: Heuristics::NONE,
                epoch,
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
        let (control, nodes) = (self.setup.control, self.statistics.nodes);
        control.simulation().inspect(|it| it.take_turns(self.workspace.thread, nodes));
        self.watch.look(control, nodes)?;
        if let Some(heartbeat) = self.setup.heartbeat.filter(|_| self.watch.is_heartbeat_due()) {
            heartbeat(RootSearch::statistics(self));
        }
        let is_over = self.slice.is_spent(nodes)
            || self.long_lines.is_some_and(|before| before != control.long_lines())
            || self.frame.split.as_ref().is_some_and(|split| split.is_abandoned());
        self.watch.due = self.watch.due.min(self.slice.due);
        if is_over { Err(Halt) } else { Ok(()) }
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
