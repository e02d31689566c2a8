//! One node, as a list of steps: stop, horizon, bounds, table, pruning, moves, store.

use super::pruning::Guide;
use super::{Basis, Found, Kernel, Scan};
use crate::control::Halt;
use crate::cpu::Cpu;
use crate::table::{Entry, Grade, Hashed, MoveTag, TO_THE_END};
use crate::{
    Bounds, Cutoff, Evaluation, Event, Game, Key, MAX_PLY, MAX_TAIL, Observer, Outcome, Repetition,
    Score, Tail, Tuning, Window,
};

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Known<S> {
    pub(super) bounds: Bounds<S>,
    pub(super) basis: Basis,
    pub(super) best: MoveTag,
    /// The table's bounds, whether or not they are firm enough.
    rumour: Bounds<S>,
    /// A solve is under way, and a search of limited depth found the move.
    is_best_shallow: bool,
    is_too_deep: bool,
}

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Kernel<'_, G, E, O, C> {
    /// Answers `window` for `game`, fail-soft. `depth` is `TO_THE_END` exactly when `SOLVING`.
    #[inline(always)]
    pub(super) fn search<const SOLVING: bool>(
        &mut self,
        game: &mut G,
        window: Window<G::Score>,
        depth: u32,
    ) -> Result<Found<G::Score>, Halt> {
        self.count_node()?;
        if !SOLVING && depth == 0 && game.tuning().evaluates_endings {
            return self.horizon(game, window);
        }
        // History comes before the table, which knows nothing of the path.
        let (outcome, repetition) = (game.outcome(), game.repetition());
        if outcome.is_some() || repetition.is_draw_at(self.place.ply) {
            let outcome = outcome.unwrap_or(Outcome::Draw);
            let is_guess = !SOLVING && self.place.heuristics.is_selective();
            let basis = match repetition {
                Repetition::Impossible | Repetition::New => Basis::PROOF,
                _ if is_guess && outcome == Outcome::Draw => Basis::GUESS,
                _ => Basis::REPETITION,
            };
            return self.finished(outcome, basis);
        }
        if SOLVING || game.moves_left().is_some_and(|left| left <= depth) {
            return self.branch::<true>(game, window, TO_THE_END);
        }
        match self.extended(game, depth) {
            0 => self.horizon(game, window),
            depth => self.branch::<false>(game, window, depth),
        }
    }

    /// The recursion goes through here, so that every level has the processor's instructions.
    #[inline(always)]
    fn branch<const SOLVING: bool>(
        &mut self,
        game: &mut G,
        window: Window<G::Score>,
        depth: u32,
    ) -> Result<Found<G::Score>, Halt> {
        self.cpu.call(
            (self, game, window, depth),
            #[inline(always)]
            |kernel, game, window, depth| {
                kernel.node::<SOLVING>(game, window, if SOLVING { TO_THE_END } else { depth })
            },
        )
    }

    #[inline(always)]
    fn node<const SOLVING: bool>(
        &mut self,
        game: &mut G,
        window: Window<G::Score>,
        depth: u32,
    ) -> Result<Found<G::Score>, Halt> {
        let bounds = provable_bounds::<G, SOLVING>(game, window);
        if let Some(value) = bounds.answer(window) {
            return Ok(self.cut(Cutoff::Bounds, Found::proven(value)));
        }
        if SOLVING && let Some(value) = self.tail(game, bounds.narrow(window)) {
            return Ok(self.cut(Cutoff::Tail, Found::proven(bounds.clamp(value))));
        }

        let mut key =
            if SOLVING || depth >= game.tuning().table_depth { self.key(game) } else { None };
        let is_selective = !SOLVING && self.place.heuristics.is_selective();
        let mut known = self.recall(key.as_mut(), bounds, depth);
        // Guesses disagree, so the best line is searched and not looked up.
        if is_selective && !window.is_null() {
            (known.bounds, known.basis) = (bounds, Basis::PROOF);
        }
        if let Some(value) = known.bounds.answer(window) {
            self.statistics.table_cutoffs += 1;
            return Ok(self.cut(Cutoff::Table, Found { value, basis: known.basis }));
        }

        if SOLVING && let Some(found) = self.likely_answer(game, known.bounds.narrow(window))? {
            return Ok(self.cut(Cutoff::Estimate, found));
        }

        let mut guide = Guide::new(known.first_move(game.tuning()), self.place.trail);
        if is_selective
            && let Some((reason, value)) = self.cpu.run(
                #[inline(always)]
                || self.prune(game, window, depth, known.rumour, &mut guide),
            )?
        {
            return Ok(self.cut(reason, Found { value, basis: Basis::GUESS }));
        }

        let depth = if is_selective { self.reduced(depth, guide) } else { depth };

        self.check_ply()?;
        let nodes_before = self.statistics.nodes;
        let mut scan = Scan::new(known.bounds.narrow(window));
        self.expand::<SOLVING>(game, &mut scan, guide, depth)?;
        let found = known.with(scan.best, window);

        // A node that searched no child is as quick to work out again as to look up.
        let nodes = self.statistics.nodes - nodes_before;
        if let Some((key, table)) = key.zip(self.table.as_mut()).filter(|_| nodes > 0) {
            let Found { value, basis } = found;
            let bounds =
                if basis.needs_path { Bounds::unknown() } else { window.bounds_from(value) };
            let best = scan.best_move.map_or(MoveTag::NONE, |mv| MoveTag::of(&mv));
            let is_guess = is_selective && basis.grade == Grade::MINIMAX;
            let grade = if is_guess { Grade::GUESS } else { basis.grade };
            table.put(key, Entry::new(bounds, best, grade, depth, nodes), self.place.epoch);
        }
        Ok(found)
    }

    #[inline(always)]
    pub(super) fn check_ply(&mut self) -> Result<(), Halt> {
        self.slice.note(self.place.ply);
        if self.place.ply < MAX_PLY { Ok(()) } else { Err(self.setup.control.give_up_line()) }
    }

    #[inline(always)]
    pub(super) fn finished(
        &mut self,
        outcome: Outcome<G::Score>,
        basis: Basis,
    ) -> Result<Found<G::Score>, Halt> {
        let value = self.or_fail(outcome.value())?;
        self.slice.has_met_mate |= !value.is_ordinary();
        Ok(self.leaf(value, basis))
    }

    #[inline(always)]
    pub(super) fn leaf(&mut self, value: G::Score, basis: Basis) -> Found<G::Score> {
        self.statistics.leaves += 1;
        self.observe(Event::Leaf { value });
        Found { value, basis }
    }

    #[inline(always)]
    fn cut(&mut self, reason: Cutoff, found: Found<G::Score>) -> Found<G::Score> {
        self.observe(Event::Cutoff { reason });
        found
    }

    #[inline(always)]
    fn tail(&mut self, game: &G, window: Window<G::Score>) -> Option<G::Score> {
        game.moves_left().filter(|&left| left <= MAX_TAIL)?;
        let mut tail = Tail { cpu: self.cpu, nodes: 0, memory: &mut self.workspace.tail_memory };
        let value = game.solve_tail(window, &mut tail)?;
        self.statistics.nodes += tail.nodes;
        self.statistics.tail_nodes += tail.nodes;
        self.workspace.note_tail();
        Some(value)
    }

    #[inline(always)]
    pub(super) fn key(&mut self, game: &G) -> Option<Hashed<G::Key>> {
        self.table.as_ref()?;
        match game.key() {
            Key::None => None,
            Key::Exact(key) => Some(Hashed::new(key)),
            Key::Hashed(key) => {
                self.workspace.saw_hashed_key = true;
                Some(Hashed::new(key))
            }
        }
    }

    /// Starts to load the table's entry for `game`.
    #[inline(always)]
    pub(super) fn prefetch(&mut self, game: &G) {
        if let Some((key, table)) = self.key(game).zip(self.table.as_ref()) {
            table.table().prefetch(&key);
        }
    }

    /// Adds what the table knows to `bounds`. An entry that is not firm enough lends only its move.
    #[inline(always)]
    pub(super) fn look_up(
        &mut self,
        key: Option<&Hashed<G::Key>>,
        bounds: Bounds<G::Score>,
        depth: u32,
    ) -> Known<G::Score> {
        let mut known = Known {
            bounds,
            basis: Basis::PROOF,
            best: MoveTag::NONE,
            rumour: Bounds::unknown(),
            is_best_shallow: false,
            is_too_deep: false,
        };
        if let Some((key, table)) = key.zip(self.table.as_mut())
            && let Some(entry) = table.get(key, self.place.epoch)
        {
            (known.best, known.rumour) = (entry.best, entry.bounds);
            known.is_best_shallow = depth == TO_THE_END && entry.depth() < depth;
            known.is_too_deep = entry.depth() > depth && self.place.tolerance < Grade::GUESS;
            let both = bounds.and(entry.bounds);
            let is_firm = |grade: &_| *grade <= self.place.tolerance && both.lower <= both.upper;
            if let Some(grade) = entry.grade_at(depth).filter(is_firm) {
                (known.bounds, known.basis) = (both, Basis::of(grade));
            }
        }
        known
    }

    /// An exact depth cannot use a deeper entry, and must not replace it. Without a place of its
    /// own, a position that is reached at several depths would be searched again and again.
    #[inline(always)]
    fn recall(
        &mut self,
        mut key: Option<&mut Hashed<G::Key>>,
        bounds: Bounds<G::Score>,
        depth: u32,
    ) -> Known<G::Score> {
        let mut known = self.look_up(key.as_deref(), bounds, depth);
        if let Some(key) = key.take_if(|_| known.is_too_deep) {
            key.displace(depth);
            let second = self.look_up(Some(key), bounds, depth);
            let best = if second.best == MoveTag::NONE { known.best } else { second.best };
            known = Known { best, ..second };
        }
        if known.bounds != bounds {
            self.observe(Event::TableHit { bounds: known.bounds });
        }
        known
    }
}

impl<S: Score> Known<S> {
    /// The best move is often not the cheapest to prove. So a game may trust its own
    /// priorities more than a shallow search's choice.
    #[inline(always)]
    fn first_move(&self, tuning: Tuning) -> MoveTag {
        if self.is_best_shallow && !tuning.follows_shallow_moves {
            MoveTag::NONE
        } else {
            self.best
        }
    }

    /// The answer to `window`, given the result of searching the part of it that was open.
    #[inline(always)]
    fn with(self, searched: Found<S>, window: Window<S>) -> Found<S> {
        let value = self.bounds.clamp(searched.value);
        let needs_bounds = value != searched.value || self.bounds.narrow(window) != window;
        Found {
            value,
            basis: if needs_bounds { searched.basis.and(self.basis) } else { searched.basis },
        }
    }
}

/// The game's bounds hold for the true value only, not for that of a limited depth.
#[inline(always)]
fn provable_bounds<G: Game, const SOLVING: bool>(
    game: &G,
    window: Window<G::Score>,
) -> Bounds<G::Score> {
    let any = Bounds::new(G::Score::WIN.negated(), G::Score::WIN);
    if SOLVING { any.and(game.bounds(window)) } else { any }
}
