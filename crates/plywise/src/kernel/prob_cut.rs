//! ProbCut (Buro, 1995): a shallow search that is far from the window stands in for a solve.
//!
//! Only the passes before an exact one do this, and their results are graded as such.

use super::mode::Playing;
use super::{Basis, Found, Kernel};
use crate::control::Halt;
use crate::cpu::Cpu;
use crate::{Evaluation, Game, MAX_DEPTH, Observer, Score, Window};

impl<G: Game, E: Evaluation<G>, O: Observer<G>, C: Cpu> Kernel<'_, G, E, O, C> {
    #[inline(always)]
    pub(super) fn prob_cut(
        &mut self,
        game: &mut G,
        window: Window<G::Score>,
    ) -> Result<Option<Found<G::Score>>, Halt> {
        let grade = self.frame.tolerance;
        let Some((caution, estimate)) = grade.caution().zip(game.tuning().estimate) else {
            return Ok(None);
        };
        // A search that reaches the end of the game would come straight back here.
        if game.moves_left().is_some_and(|left| left <= estimate.depth) {
            return Ok(None);
        }
        let far = window.widened(caution * estimate.deviation);
        let value = self.aside(
            #[inline(always)]
            |kernel| {
                // The evaluation says which side, if either, is worth a search.
                let guess = kernel.setup.evaluation.evaluate_on(kernel.cpu, game);
                let (test, edge) = if guess >= window.beta {
                    (Window::reaching(far.beta), window.beta)
                } else if guess <= window.alpha {
                    (Window::above(far.alpha), window.alpha)
                } else {
                    return Ok(None);
                };
                let found = kernel.search::<Playing>(game, test, estimate.depth.min(MAX_DEPTH))?;
                let is_far = if edge == window.beta {
                    found.value >= far.beta
                } else {
                    found.value <= far.alpha
                };
                Ok((is_far && edge.is_ordinary()).then_some(edge))
            },
        )?;
        Ok(value.map(|value| Found { value, basis: Basis::of(grade) }))
    }
}
