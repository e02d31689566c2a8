//! The loop over a node's moves.

use std::ops::Range;

use super::history::LastMoves;
use super::mode::{Mode, Playing, Proving};
use super::pruning::{MoveSlot, NodeInfo};
use super::{Basis, Found, Kernel, Scan};
use crate::control::Halt;
use crate::cpu::Cpu;
use crate::game::Breadth;
use crate::table::{MoveTag, TO_THE_END};
use crate::{Bounds, Cutoff, Evaluation, Event, Game, Observer, Score, Window};

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Kernel<'_, G, E, O, C> {
    /// Generates the moves and searches them.
    #[inline(always)]
    pub(super) fn expand<M: Mode<G, E, O, C>>(
        &mut self,
        game: &mut G,
        scan: &mut Scan<G::Move, G::Score>,
        info: NodeInfo<G::Score>,
        depth: u32,
    ) -> Result<(), Halt> {
        let (asked, mut breadth) = (scan.window, M::breadth(self));
        loop {
            let listing = self.list::<M>(game, asked, depth, breadth);
            let moves = listing.moves;
            if let Some((mv, value)) = listing.sure {
                scan.record(mv, Found::proven(value));
                self.observe(Event::Cutoff { reason: Cutoff::Bounds });
            } else if moves.is_empty() && !listing.is_short {
                scan.best = self.finished(game.stalemate(), Basis::PROOF)?;
            } else if M::probes_children(game)
                && self.cut_by_a_child(game, moves.clone(), listing.has_prefetched, scan)
            {
                self.observe(Event::Cutoff { reason: Cutoff::ChildInTable });
            } else {
                self.search_moves::<M>(game, moves.clone(), scan, info, depth)?;
            }
            self.stack.0.truncate(moves.start);
            if !listing.is_short || !moves.is_empty() && scan.settle_for_shortlist(asked) {
                return Ok(());
            }
            breadth = Breadth::Needed;
        }
    }

    /// Enhanced transposition cutoffs: a child that is already known may settle this node.
    #[inline(always)]
    fn cut_by_a_child(
        &mut self,
        game: &mut G,
        moves: Range<usize>,
        are_loading: bool,
        scan: &mut Scan<G::Move, G::Score>,
    ) -> bool {
        // All the loads start before the first is needed.
        for index in moves.clone().filter(|_| !are_loading) {
            game.visit_on(
                self.cpu,
                self.stack.0[index].mv,
                #[inline(always)]
                |child| self.prefetch(child),
            );
        }
        for index in moves {
            let mv = self.stack.0[index].mv;
            if let Some(found) = self.known_floor(game, mv)
                && found.value >= scan.window.beta
            {
                scan.record(mv, found);
                return true;
            }
        }
        false
    }

    /// The least that `mv` is worth, by the table.
    #[inline(always)]
    fn known_floor(&mut self, game: &mut G, mv: G::Move) -> Option<Found<G::Score>> {
        let mover = game.player();
        game.visit_on(
            self.cpu,
            mv,
            #[inline(always)]
            |child| {
                if child.outcome().is_some() || child.repetition().is_draw_at(self.frame.ply + 1) {
                    return None;
                }
                let same_player = child.player() == mover;
                let key = self.key(child);
                let known = self.look_up(key.as_ref(), Bounds::unknown(), TO_THE_END);
                let value = if same_player { known.bounds.lower } else { known.bounds.upper };
                Some(Found { value, basis: known.basis }.for_parent(same_player))
            },
        )
    }

    #[inline(always)]
    pub(super) fn search_moves<M: Mode<G, E, O, C>>(
        &mut self,
        game: &mut G,
        moves: Range<usize>,
        scan: &mut Scan<G::Move, G::Score>,
        info: NodeInfo<G::Score>,
        depth: u32,
    ) -> Result<(), Halt> {
        let nodes_before = self.statistics.nodes;
        let has_first = self.rank_cheaply::<M>(game, moves.clone(), info);
        // The table's move often cuts, so the costly ordering waits until it has failed.
        let unordered = moves.start + usize::from(has_first);
        let (mut end, mut enough) = (moves.end, info.enough);
        for next in moves.clone() {
            if M::is_selective(self) && next == end {
                break;
            }
            let (tried, is_first) = (next - moves.start, next == moves.start);
            if next == unordered {
                M::order(self, game, next..end, scan.window, depth)?;
            }
            // While every move so far loses, a quiet one may be the only defence.
            let may_skip = M::is_selective(self) && !is_first && !scan.best.value.is_loss();
            if may_skip && tried >= enough {
                (end, enough) = (self.stack.keep(next..end, |mv| !game.is_quiet(mv)), usize::MAX);
                info.write_off(scan);
            }
            if M::is_selective(self) && next == end {
                break;
            }
            if !is_first && self.should_split(end - next, nodes_before) {
                let rest = self.stack.sorted(next..end);
                return self.share(game, rest, tried, scan, depth);
            }
            let mv = self.stack.take_best(next..end);
            let slot = info.slot(tried);
            if may_skip && self.is_futile(game, mv, scan.window.alpha, depth, slot) {
                info.write_off(scan);
                continue;
            }
            scan.record(mv, self.search_move::<M>(game, mv, scan.window, depth, slot)?);
            if scan.is_cut() {
                self.statistics.cutoffs += 1;
                self.statistics.first_move_cutoffs += u64::from(is_first);
                if has_first {
                    M::count_guided_cutoff(self, is_first);
                }
                self.learn_from_cutoff::<M>(game, moves.start..next, info, nodes_before);
                self.observe(Event::Cutoff { reason: Cutoff::Beta });
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn should_split(&self, moves: usize, nodes_before: u64) -> bool {
        let work = self.statistics.nodes - nodes_before;
        self.setup.queue.is_some_and(|queue| moves > 1 && queue.wants(work))
    }

    /// Searches one move of a node of the given `depth`. It must beat alpha before it gets the
    /// full depth, and in PVS a null window before it gets the whole one.
    #[inline(always)]
    fn search_move<M: Mode<G, E, O, C>>(
        &mut self,
        game: &mut G,
        mv: G::Move,
        window: Window<G::Score>,
        depth: u32,
        slot: MoveSlot,
    ) -> Result<Found<G::Score>, Halt> {
        let (depth, mut reduction) = M::child_depth(self, game, mv, window, depth, slot);
        let mut is_scout = slot.tried > 0 && !window.is_null() && self.setup.scouts;
        loop {
            M::note_move(self, mv, slot);
            let asked = if is_scout { Window::above(window.alpha) } else { window };
            let found = self.child::<M>(game, mv, asked, depth - reduction)?;
            if reduction > 0 && found.value > window.alpha {
                reduction = 0;
            } else if is_scout && window.contains(found.value) {
                is_scout = false;
            } else {
                return Ok(found);
            }
            self.statistics.re_searches += 1;
            self.observe(Event::ReSearch);
        }
    }

    /// Searches one move of a node that threads share.
    pub(crate) fn search_shared_move(
        &mut self,
        game: &mut G,
        mv: G::Move,
        window: Window<G::Score>,
        depth: u32,
        tried: usize,
    ) -> Result<Found<G::Score>, Halt> {
        let height = self.stack.0.len();
        let slot = NodeInfo::<G::Score>::new(MoveTag::NONE, LastMoves::NONE).slot(tried);
        let found = self.cpu.run(
            #[inline(always)]
            || match depth {
                TO_THE_END => self.search_move::<Proving>(game, mv, window, depth, slot),
                _ => self.search_move::<Playing>(game, mv, window, depth, slot),
            },
        );
        // A halted search leaves its moves behind, and this thread goes on to other work.
        self.stack.0.truncate(height);
        found
    }

    /// Searches the position after `mv` to `depth`. The window and the result are the parent's.
    #[inline(always)]
    pub(super) fn child<M: Mode<G, E, O, C>>(
        &mut self,
        game: &mut G,
        mv: G::Move,
        window: Window<G::Score>,
        depth: u32,
    ) -> Result<Found<G::Score>, Halt> {
        let mover = game.player();
        game.visit_on(
            self.cpu,
            mv,
            #[inline(always)]
            |child| {
                let same_player = child.player() == mover;
                let window = for_child(window, same_player);
                self.observe(Event::Enter { mv: Some(mv), position: child, window });
                self.frame.ply += 1;
                let found = self.search::<M>(child, window, depth);
                self.frame.ply -= 1;
                let found = found?;
                let Found { value, .. } = found;
                self.observe(Event::Exit { value, bounds: window.bounds_from(value) });
                Ok(found.for_parent(same_player))
            },
        )
    }
}

#[inline(always)]
fn for_child<S: Score>(window: Window<S>, same_player: bool) -> Window<S> {
    if same_player { window } else { window.negated() }.one_ply_later()
}
