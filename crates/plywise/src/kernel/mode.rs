//! What differs between proving a value and playing to a depth. The node and its move loop are
//! compiled once for each [`Mode`], and never ask which it is.

use std::ops::Range;

use super::node::Probe;
use super::pruning::{MoveSlot, NodeInfo};
use super::{Found, Kernel};
use crate::control::Halt;
use crate::cpu::Cpu;
use crate::game::Breadth;
use crate::table::{MoveTag, TO_THE_END};
use crate::{Bounds, Cutoff, Evaluation, Game, Heuristic, MAX_TAIL, Observer, Tail, Window};

/// To the end of the game.
pub(super) struct Proving;
/// To a depth.
pub(super) struct Playing;

/// A node's answer, if it needs no move searched, and why not.
pub(super) type Pruned<S> = Result<Option<(Cutoff, Found<S>)>, Halt>;

/// The steps of a node, in their order. Each does nothing in the mode that leaves it out.
pub(super) trait Mode<G: Game, E, O, C> {
    /// The depth that is left, or `None` where the search goes to the end.
    fn depth_left(depth: u32) -> Option<u32>;

    /// Whether the depth has run out, and the evaluation serves for a finished game too.
    #[inline(always)]
    fn is_leaf(_game: &G, _depth: u32) -> bool {
        false
    }

    #[inline(always)]
    fn has(_kernel: &Kernel<'_, G, E, O, C>, _heuristic: Heuristic) -> bool {
        false
    }

    #[inline(always)]
    fn is_selective(_kernel: &Kernel<'_, G, E, O, C>) -> bool {
        false
    }

    /// Goes on from a game that is not over: to a node, or to the horizon.
    fn descend(
        kernel: &mut Kernel<'_, G, E, O, C>,
        game: &mut G,
        window: Window<G::Score>,
        depth: u32,
    ) -> Result<Found<G::Score>, Halt>;

    /// The game's bounds. They hold for the true value, and not for that of a limited depth.
    #[inline(always)]
    fn bounds(_game: &G, _window: Window<G::Score>) -> Bounds<G::Score> {
        Bounds::unknown()
    }

    #[inline(always)]
    fn solve_tail(
        _kernel: &mut Kernel<'_, G, E, O, C>,
        _game: &G,
        _window: Window<G::Score>,
    ) -> Option<G::Score> {
        None
    }

    /// Tries to answer without the node's moves, or else notes in `info` which are futile.
    fn prune(
        kernel: &mut Kernel<'_, G, E, O, C>,
        game: &mut G,
        window: Window<G::Score>,
        probe: &Probe<G::Score>,
        depth: u32,
        info: &mut NodeInfo<G::Score>,
    ) -> Pruned<G::Score>;

    /// Which moves the game must list.
    fn breadth(kernel: &Kernel<'_, G, E, O, C>) -> Breadth;

    /// Whether to look up every child in the table before any is searched.
    #[inline(always)]
    fn probes_children(_game: &G) -> bool {
        false
    }

    /// The costly ordering, which waits until the table's move has failed.
    fn order(
        kernel: &mut Kernel<'_, G, E, O, C>,
        game: &mut G,
        moves: Range<usize>,
        window: Window<G::Score>,
        depth: u32,
    ) -> Result<(), Halt>;

    /// The depth of the child after `mv`, and by how much it is reduced at first.
    fn child_depth(
        kernel: &Kernel<'_, G, E, O, C>,
        game: &G,
        mv: G::Move,
        window: Window<G::Score>,
        depth: u32,
        slot: MoveSlot,
    ) -> (u32, u32);

    /// Notes the move that leads to the next node.
    #[inline(always)]
    fn note_move(_kernel: &mut Kernel<'_, G, E, O, C>, _mv: G::Move, _slot: MoveSlot) {}

    /// Counts a cutoff at a node that had a move from the table.
    #[inline(always)]
    fn count_guided_cutoff(_kernel: &mut Kernel<'_, G, E, O, C>, _is_first: bool) {}
}

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Mode<G, E, O, C> for Proving {
    #[inline(always)]
    fn depth_left(_depth: u32) -> Option<u32> {
        None
    }

    #[inline(always)]
    fn descend(
        kernel: &mut Kernel<'_, G, E, O, C>,
        game: &mut G,
        window: Window<G::Score>,
        _depth: u32,
    ) -> Result<Found<G::Score>, Halt> {
        kernel.branch::<Self>(game, window, TO_THE_END)
    }

    #[inline(always)]
    fn bounds(game: &G, window: Window<G::Score>) -> Bounds<G::Score> {
        game.bounds(window)
    }

    #[inline(always)]
    fn solve_tail(
        kernel: &mut Kernel<'_, G, E, O, C>,
        game: &G,
        window: Window<G::Score>,
    ) -> Option<G::Score> {
        game.moves_left().filter(|&left| left <= MAX_TAIL)?;
        let memory = &mut kernel.workspace.tail_memory;
        let mut tail = Tail { cpu: kernel.cpu, nodes: 0, memory };
        let value = game.solve_tail(window, &mut tail)?;
        kernel.statistics.nodes += tail.nodes;
        kernel.statistics.tail_nodes += tail.nodes;
        kernel.workspace.note_tail();
        Some(value)
    }

    #[inline(always)]
    fn prune(
        kernel: &mut Kernel<'_, G, E, O, C>,
        game: &mut G,
        window: Window<G::Score>,
        probe: &Probe<G::Score>,
        _depth: u32,
        _info: &mut NodeInfo<G::Score>,
    ) -> Pruned<G::Score> {
        Ok(kernel.prob_cut(game, probe.bounds.narrow(window))?.map(|it| (Cutoff::Estimate, it)))
    }

    #[inline(always)]
    fn breadth(_kernel: &Kernel<'_, G, E, O, C>) -> Breadth {
        Breadth::Needed
    }

    #[inline(always)]
    fn probes_children(game: &G) -> bool {
        game.tuning().probe_children
    }

    #[inline(always)]
    fn order(
        kernel: &mut Kernel<'_, G, E, O, C>,
        game: &mut G,
        moves: Range<usize>,
        window: Window<G::Score>,
        depth: u32,
    ) -> Result<(), Halt> {
        if kernel.setup.evaluation.is_learnt() && game.tuning().shallow_search.is_none() {
            kernel.cpu.run(
                #[inline(always)]
                || kernel.rank_by_evaluation(game, moves, depth),
            );
            return Ok(());
        }
        kernel.rank_by_search(game, moves, window)
    }

    #[inline(always)]
    fn child_depth(
        _: &Kernel<'_, G, E, O, C>,
        _: &G,
        _: G::Move,
        _: Window<G::Score>,
        _: u32,
        _: MoveSlot,
    ) -> (u32, u32) {
        (TO_THE_END, 0)
    }
}

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Mode<G, E, O, C> for Playing {
    #[inline(always)]
    fn depth_left(depth: u32) -> Option<u32> {
        Some(depth)
    }

    #[inline(always)]
    fn is_leaf(game: &G, depth: u32) -> bool {
        depth == 0 && game.tuning().evaluates_endings
    }

    #[inline(always)]
    fn has(kernel: &Kernel<'_, G, E, O, C>, heuristic: Heuristic) -> bool {
        kernel.frame.heuristics.has(heuristic)
    }

    #[inline(always)]
    fn is_selective(kernel: &Kernel<'_, G, E, O, C>) -> bool {
        kernel.frame.heuristics.is_selective()
    }

    #[inline(always)]
    fn descend(
        kernel: &mut Kernel<'_, G, E, O, C>,
        game: &mut G,
        window: Window<G::Score>,
        depth: u32,
    ) -> Result<Found<G::Score>, Halt> {
        if game.moves_left().is_some_and(|left| left <= depth) {
            return kernel.branch::<Proving>(game, window, TO_THE_END);
        }
        // The evaluation will be needed, and meanwhile the table's entry arrives.
        if game.tuning().remembers_evaluations
            && Self::is_selective(kernel)
            && !game.is_threatened()
        {
            kernel.prefetch(game);
            kernel.evaluate(game)?;
        }
        match kernel.extended(game, depth) {
            0 => kernel.horizon(game, window),
            depth => kernel.branch::<Self>(game, window, depth),
        }
    }

    #[inline(always)]
    fn prune(
        kernel: &mut Kernel<'_, G, E, O, C>,
        game: &mut G,
        window: Window<G::Score>,
        probe: &Probe<G::Score>,
        depth: u32,
        info: &mut NodeInfo<G::Score>,
    ) -> Pruned<G::Score> {
        if !Self::is_selective(kernel) {
            return Ok(None);
        }
        let pruned = kernel.cpu.run(
            #[inline(always)]
            || kernel.prune(game, window, depth, probe, info),
        )?;
        Ok(pruned.map(|(reason, value)| (reason, Found::guessed(value))))
    }

    #[inline(always)]
    fn breadth(kernel: &Kernel<'_, G, E, O, C>) -> Breadth {
        if Self::has(kernel, Heuristic::Shortlist) { Breadth::Promising } else { Breadth::All }
    }

    #[inline(always)]
    fn order(
        kernel: &mut Kernel<'_, G, E, O, C>,
        game: &mut G,
        moves: Range<usize>,
        _window: Window<G::Score>,
        depth: u32,
    ) -> Result<(), Halt> {
        if depth > 1 && !Self::is_selective(kernel) {
            kernel.rank_by_evaluation(game, moves, depth);
        }
        Ok(())
    }

    #[inline(always)]
    fn child_depth(
        kernel: &Kernel<'_, G, E, O, C>,
        game: &G,
        mv: G::Move,
        window: Window<G::Score>,
        depth: u32,
        slot: MoveSlot,
    ) -> (u32, u32) {
        let depth = if game.is_free(mv) { depth } else { depth - 1 };
        (depth, kernel.reduction(game, mv, window, depth, slot))
    }

    #[inline(always)]
    fn note_move(kernel: &mut Kernel<'_, G, E, O, C>, mv: G::Move, slot: MoveSlot) {
        kernel.frame.last_moves = slot.last_moves.then(MoveTag::of(&mv));
    }

    #[inline(always)]
    fn count_guided_cutoff(kernel: &mut Kernel<'_, G, E, O, C>, is_first: bool) {
        kernel.statistics.guided_cutoffs += 1;
        kernel.statistics.foreseen_cutoffs += u64::from(is_first);
    }
}
