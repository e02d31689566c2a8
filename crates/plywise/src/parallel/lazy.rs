//! Lazy SMP: a helper searches the root on its own, and helps only by what it leaves in the table.

use crate::cpu::Cpu;
use crate::kernel::{Iteration, Kernel, Root, RootSearch};
use crate::{Algorithm, Driver, Evaluation, Game, Heuristics, MAX_DEPTH, Observer, Score};

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Kernel<'_, G, E, O, C> {
    pub(super) fn deepen_alone(&mut self, position: &G, heuristics: Heuristics) {
        let iteration = Iteration::to(0, heuristics);
        let mut root = Root { position, among: None, first: None, iteration, ply: 0 };
        let mut guess = G::Score::ZERO;
        for depth in 1..=MAX_DEPTH {
            root.iteration.depth = depth;
            let mut driver = Driver::new(Algorithm::Aspiration)
                .guessing(guess)
                .aspiring(position.tuning().aspiration);
            while let Some(window) = driver.next_window() {
                let pass = self.pass(&root, window);
                if !pass.is_complete {
                    return;
                }
                (root.first, guess) = (pass.best_move.or(root.first), pass.found.value);
                driver.record(window, guess);
            }
        }
    }
}
