//! The top of the tree, where a move is needed as well as a value. Nothing is cut there.

use super::history::Trail;
use super::pruning::Guide;
use super::{Found, Kernel, Scan};
use crate::control::Halt;
use crate::cpu::Cpu;
use crate::game::Breadth;
use crate::table::{Grade, MoveTag, TO_THE_END};
use crate::{
    Bounds, Candidates, Evaluation, Event, Game, MAX_DEPTH, Observer, Statistics, Window,
    legal_moves,
};

/// An unfinished position to find a move in.
pub(crate) struct Root<'a, G: Game> {
    pub(crate) position: &'a G,
    /// The moves to choose from, or `None` for all.
    pub(crate) among: Option<&'a [G::Move]>,
    /// The move to try first, in place of the table's.
    pub(crate) first: Option<G::Move>,
    pub(crate) depth: u32,
    pub(crate) tolerance: Grade,
}

/// The result of one search of the root.
pub(crate) struct Pass<G: Game> {
    /// If the pass was halted, this covers only the moves that were finished.
    pub(crate) found: Found<G::Score>,
    /// A move that is proven to reach `found`, if one beat alpha.
    pub(crate) best_move: Option<G::Move>,
    pub(crate) is_complete: bool,
}

/// The kernel as the engine sees it, whatever it was compiled for.
pub(crate) trait RootSearch<G: Game> {
    fn pass(&mut self, root: &Root<'_, G>, window: Window<G::Score>) -> Pass<G>;
    /// The move that looks best without a search.
    fn likeliest_move(&mut self, position: &G) -> Option<G::Move>;
    /// The move that the table holds for `position`.
    fn stored_move(&mut self, position: &G) -> Option<G::Move>;
    fn announce(&mut self, event: Event<'_, G>);
    /// This thread's statistics, with the nodes of all threads.
    fn statistics(&self) -> Statistics;
    fn saw_hashed_key(&self) -> bool;
}

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> RootSearch<G> for Kernel<'_, G, E, O, C> {
    fn pass(&mut self, root: &Root<'_, G>, window: Window<G::Score>) -> Pass<G> {
        let mut scan = Scan::new(window);
        self.stack.0.clear();
        self.place.tolerance = root.tolerance;
        self.place.reach = MAX_DEPTH.min(2 * root.depth) as usize;
        self.observe(Event::Enter { mv: None, position: root.position, window });
        let searched = self.cpu.run(
            #[inline(always)]
            || match root.depth {
                TO_THE_END => self.search_root::<true>(root, &mut scan),
                _ => self.search_root::<false>(root, &mut scan),
            },
        );
        if searched.is_ok() {
            let value = scan.best.value;
            self.observe(Event::Exit { value, bounds: window.bounds_from(value) });
        }
        Pass { found: scan.best, best_move: scan.best_move, is_complete: searched.is_ok() }
    }

    fn likeliest_move(&mut self, position: &G) -> Option<G::Move> {
        self.stack.0.clear();
        self.cpu.run(
            #[inline(always)]
            || position.candidates(self.cpu, &mut Candidates::all(&mut self.stack, None)),
        );
        let moves = 0..self.stack.0.len();
        (!moves.is_empty()).then(|| self.stack.take_best(moves))
    }

    fn stored_move(&mut self, position: &G) -> Option<G::Move> {
        let stored = self.stored_tag(position);
        legal_moves(position).into_iter().find(|mv| MoveTag::of(mv) == stored)
    }

    fn announce(&mut self, event: Event<'_, G>) {
        self.statistics.passes += u64::from(matches!(event, Event::Pass { .. }));
        self.observe(event);
    }

    fn statistics(&self) -> Statistics {
        let nodes = self.setup.control.nodes() + self.watch.unreported(self.statistics.nodes);
        Statistics { nodes, ..self.statistics }
    }

    fn saw_hashed_key(&self) -> bool {
        self.workspace.saw_hashed_key
    }
}

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Kernel<'_, G, E, O, C> {
    #[inline(always)]
    fn search_root<const SOLVING: bool>(
        &mut self,
        root: &Root<'_, G>,
        scan: &mut Scan<G::Move, G::Score>,
    ) -> Result<(), Halt> {
        self.count_node()?;
        let game = &mut root.position.clone();
        let first = root.first.map_or_else(|| self.stored_tag(game), |mv| MoveTag::of(&mv));
        let is_open = !SOLVING && root.among.is_none();
        let mut breadth = if is_open { self.breadth::<SOLVING>() } else { Breadth::All };
        let (asked, guide) = (scan.window, Guide::new(first, Trail::NONE));
        loop {
            let listing = self.list::<SOLVING>(game, asked, root.depth, breadth);
            if let Some((mv, value)) = listing.sure {
                scan.record(mv, Found::proven(value));
                return Ok(());
            }
            if let Some(among) = root.among {
                self.stack.0.retain(|candidate| among.contains(&candidate.mv));
            }
            self.search_moves::<SOLVING>(game, 0..self.stack.0.len(), scan, guide, root.depth)?;
            if !listing.is_short || !listing.moves.is_empty() && scan.settle_for_shortlist(asked) {
                return Ok(());
            }
            self.stack.0.clear();
            breadth = Breadth::Needed;
        }
    }

    fn stored_tag(&mut self, position: &G) -> MoveTag {
        let key = self.key(position);
        self.look_up(key.as_ref(), Bounds::unknown(), 0).best
    }
}
