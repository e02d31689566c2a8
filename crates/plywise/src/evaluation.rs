//! Evaluations, kept apart from the rules so that one game can have several.

use crate::cpu::Cpu;
use crate::{Error, Game, Score};

/// A guess at the value of a position for the player to move. Any `Fn(&G) -> G::Score` is one.
pub trait Evaluation<G: Game> {
    /// The guess. The search clamps it to ±[`Score::LIMIT`], and refuses NaN.
    fn evaluate(&self, position: &G) -> G::Score;

    /// The same, for an evaluation that uses SIMD.
    #[inline(always)]
    fn evaluate_on<C: Cpu>(&self, _cpu: C, position: &G) -> G::Score {
        self.evaluate(position)
    }

    /// Whether it is learnt. It is then good enough to order the moves of a solve, where the game
    /// has no priorities, and to have late moves reduced in [play](crate::Query::choose).
    #[inline(always)]
    fn is_learnt(&self) -> bool {
        false
    }
}

impl<G: Game, F: Fn(&G) -> G::Score> Evaluation<G> for F {
    #[inline(always)]
    fn evaluate(&self, position: &G) -> G::Score {
        self(position)
    }
}

/// The game's own [`Game::evaluate`].
#[derive(Clone, Copy, Debug, Default)]
pub struct OwnEvaluation;

impl<G: Game> Evaluation<G> for OwnEvaluation {
    #[inline(always)]
    fn evaluate(&self, position: &G) -> G::Score {
        position.evaluate()
    }

    #[inline(always)]
    fn evaluate_on<C: Cpu>(&self, cpu: C, position: &G) -> G::Score {
        position.evaluate_on(cpu)
    }
}

/// Keeps an evaluation from being taken for a win or a loss.
#[inline(always)]
pub(crate) fn clamped<S: Score>(evaluation: S) -> Result<S, Error> {
    let clamped = evaluation.at_least(S::LIMIT.negated()).at_most(S::LIMIT);
    if clamped.is_ordinary() { Ok(clamped) } else { Err(Error::NanEvaluation) }
}
