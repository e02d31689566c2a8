//! Where the depth runs out: the evaluation, and the noisy moves that may improve on it.

use super::mode::Playing;
use super::{Basis, Found, Kernel, Scan};
use crate::control::Halt;
use crate::cpu::Cpu;
use crate::evaluation::clamped;
use crate::hash::spread;
use crate::table::Grade;
use crate::{Bounds, Cutoff, Evaluation, Event, Game, Heuristic, Key, Observer, Score, Window};

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Kernel<'_, G, E, O, C> {
    #[inline(always)]
    pub(super) fn horizon(
        &mut self,
        game: &mut G,
        window: Window<G::Score>,
    ) -> Result<Found<G::Score>, Halt> {
        let is_stored = game.tuning().table_depth == 0 && self.frame.heuristics.is_selective();
        let key = if is_stored { self.key(game) } else { None };
        let known = self.look_up(key.as_ref(), Bounds::unknown(), 0);
        if is_stored && let Some(value) = known.bounds.answer(window).filter(|_| window.is_null()) {
            return Ok(self.cut(Cutoff::Table, Found { value, basis: known.basis }));
        }
        let mut value = self.evaluate(game)?;
        if is_stored {
            value = known.refine(value);
        }
        let standing = self.leaf(value, Basis::of(Grade::MINIMAX));
        if value >= window.beta || !self.frame.heuristics.has(Heuristic::Quiescence) {
            return Ok(standing);
        }
        let start = self.stack.0.len();
        for mv in game.noisy_moves() {
            self.stack.push(mv, 0);
        }
        if self.stack.0.len() == start {
            return Ok(standing);
        }
        self.cpu.run(
            #[inline(always)]
            move || {
                let nodes_before = self.statistics.nodes;
                let found = self.quiesce(game, start, Scan::standing(window, standing))?;
                self.store::<Playing>(key, found, window, None, 0, nodes_before);
                Ok(found)
            },
        )
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, game: &G) -> Result<G::Score, Halt> {
        let remembers = game.tuning().remembers_evaluations && self.frame.heuristics.is_selective();
        let hash = match remembers.then(|| game.key()) {
            Some(Key::Exact(key) | Key::Hashed(key)) => Some(spread(&key)),
            _ => None,
        };
        let value = match hash.and_then(|hash| self.workspace.evaluations.get(hash)) {
            Some(value) => G::Score::from_f64(value.into()),
            None => self.setup.evaluation.evaluate_on(self.cpu, game),
        };
        if let Some(hash) = hash {
            self.workspace.evaluations.put(hash, value.to_f64() as f32);
        }
        self.or_fail(clamped(value))
    }

    /// The player may stand on the evaluation, so a bad capture is never forced.
    #[inline(always)]
    fn quiesce(
        &mut self,
        game: &mut G,
        start: usize,
        mut scan: Scan<G::Move, G::Score>,
    ) -> Result<Found<G::Score>, Halt> {
        let standing = scan.best.value;
        for next in start..self.stack.0.len() {
            self.check_ply()?;
            let mv = self.stack.0[next].mv;
            let found = match self.futile_gain(game, mv, standing, scan.window.alpha) {
                Some(value) => Found { value, basis: Basis::GUESS },
                None => self.child::<Playing>(game, mv, scan.window, 0)?,
            };
            scan.record(mv, found);
            if scan.is_cut() {
                self.observe(Event::Cutoff { reason: Cutoff::Beta });
                break;
            }
        }
        self.stack.0.truncate(start);
        Ok(scan.best)
    }
}
