//! Watching a search as it goes.

use crate::{Bounds, Game, Window};

/// Receives every step of a search. Any `FnMut(Event<G>)` is one; `()` sees and costs nothing.
pub trait Observer<G: Game> {
    #[doc(hidden)]
    const SEES: bool = true;

    /// Called at each step, in order.
    fn observe(&mut self, event: Event<'_, G>);
}

impl<G: Game> Observer<G> for () {
    const SEES: bool = false;

    #[inline(always)]
    fn observe(&mut self, _event: Event<'_, G>) {}
}

impl<G: Game, F: FnMut(Event<'_, G>)> Observer<G> for F {
    #[inline(always)]
    fn observe(&mut self, event: Event<'_, G>) {
        self(event);
    }
}

/// A step of a search. Values and windows are for the player to move at the node concerned.
///
/// `Enter` and `Exit` nest like brackets, except that a search that is stopped closes none.
#[non_exhaustive]
pub enum Event<'a, G: Game> {
    /// An iteration begins.
    #[non_exhaustive]
    Iteration {
        /// Its depth, or `None` for a search to the end of the game.
        depth: Option<u32>,
    },
    /// A driver begins a pass over the root.
    #[non_exhaustive]
    Pass {
        /// What the pass asks.
        window: Window<G::Score>,
        /// What the earlier passes found.
        bounds: Bounds<G::Score>,
    },
    /// The search reaches a node.
    #[non_exhaustive]
    Enter {
        /// The move that led here, or `None` at the root.
        mv: Option<G::Move>,
        /// The position after it.
        position: &'a G,
        /// What is asked of this node.
        window: Window<G::Score>,
    },
    /// The node is scored without looking at moves: by its outcome or by the evaluation.
    #[non_exhaustive]
    Leaf {
        /// The score.
        value: G::Score,
    },
    /// The table knows something of this node.
    #[non_exhaustive]
    TableHit {
        /// What it knows.
        bounds: Bounds<G::Score>,
    },
    /// The node's remaining moves need no search.
    #[non_exhaustive]
    Cutoff {
        /// Why not.
        reason: Cutoff,
    },
    /// The child just left beat its null window, and is searched again for its value.
    ReSearch,
    /// Until `AsideEnd`, nodes belong to a shallow search that only guides the real one.
    AsideStart,
    /// The real search resumes.
    AsideEnd,
    /// The search leaves the node.
    #[non_exhaustive]
    Exit {
        /// What it returns.
        value: G::Score,
        /// What that says of the true value.
        bounds: Bounds<G::Score>,
    },
}

/// Why a node's remaining moves need no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cutoff {
    /// A move reached beta.
    Beta,
    /// The table answers the window.
    Table,
    /// The table's entry for a child answers the window.
    ChildInTable,
    /// The game's own bounds, or the distance to a win, answer the window.
    Bounds,
    /// A shallow search is so far from the window that a selective pass trusts it.
    Estimate,
    /// The evaluation is so far above the window that a shallow search would not change that.
    Futility,
    /// The player reaches beta even after skipping a turn.
    NullMove,
    /// The game's tail solver answered the window.
    Tail,
}
