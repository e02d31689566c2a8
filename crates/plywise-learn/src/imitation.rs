//! Samples of an evaluation that is there already.

use plywise::{Evaluation, Game, Score, legal_moves};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::Error;
use crate::replay::Samples;
use crate::self_play::{
    LONGEST_GAME, LONGEST_OPENING, Player, explored, opening, over, spread, survey,
};

/// Targets are squashed this much more gently than in self-play, so that a large lead is still told
/// from a larger one.
pub(crate) const RANGE: f32 = 3.0;
/// A search evaluates mostly what follows a poor move, so each position lends some of its children.
const CHILDREN: usize = 3;

/// The score of an output of 1, from the `teacher`'s values in random games.
pub(crate) fn scale<G: Game>(start: &G, teacher: &impl Evaluation<G>) -> Result<f32, Error> {
    let mut scores = Vec::new();
    survey(start, |it| scores.extend(over(it).is_none().then(|| teacher.evaluate(it).to_f64())));
    Ok(spread(&scores).ok_or(Error::NoEvaluation)? / RANGE)
}

/// What the `teacher` makes of the positions in and beside one game of the `player`.
pub(crate) fn demonstrate<G: Game, E: Evaluation<G>>(
    start: &G,
    (teacher, scale): (&impl Evaluation<G>, f32),
    player: &mut Player<'_, G, E>,
    mut rng: impl Rng,
) -> Result<Samples, Error> {
    player.forget();
    let mut samples = Samples::of(start);
    let mut position = opening(start, rng.random_range(0..=LONGEST_OPENING), &mut rng);
    for _ in 0..LONGEST_GAME {
        if over(&position).is_some() || player.must_stop() {
            break;
        }
        let chosen = explored(&position, player.choose(&position)?.0, &mut rng);
        let others =
            Vec::from_iter(legal_moves(&position).choose_multiple(&mut rng, CHILDREN).copied());
        for mv in others.into_iter().chain([chosen]) {
            let mut child = position.clone();
            child.play(mv);
            if over(&child).is_none() && !child.is_threatened() {
                let value = teacher.evaluate(&child).to_f64() as f32 / (RANGE * scale);
                samples.push(&child, value.tanh(), &mut rng)?;
            }
        }
        position.play(chosen);
    }
    Ok(samples)
}
