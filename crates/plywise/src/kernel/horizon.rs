//! Where the depth runs out: the evaluation, and the noisy moves that may improve on it.

use super::mode::Playing;
use super::{Basis, Found, Kernel, Scan};
use crate::control::Halt;
use crate::cpu::Cpu;
use crate::evaluation::clamped;
use crate::hash::spread;
use crate::table::Grade;
use crate::{Cutoff, Evaluation, Event, Game, Heuristic, Key, Observer, Score, Window};

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Kernel<'_, G, E, O, C> {
    #[inline(always)]
    pub(super) fn horizon(
        &mut self,
        game: &mut G,
        window: Window<G::Score>,
    ) -> Result<Found<G::Score>, Halt> {
        let value = self.evaluate(game)?;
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
            move || self.quiesce(game, start, Scan::standing(window, standing)),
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
