//! One game of the learner: against itself for samples, or against an earlier self for a result.

use std::time::Duration;

use plywise::{Cancel, Engine, Evaluation, Game, Outcome, Repetition, Score, ending, legal_moves};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use web_time::Instant;

use crate::replay::Samples;
use crate::{Error, Learnt};

/// A game that is longer is broken off.
pub(crate) const LONGEST_GAME: usize = 400;
/// How much of a position's target comes from the targets after it, in TD(λ).
const LAMBDA: f32 = 0.7;
/// The share of the moves that are random.
const EXPLORATION: f64 = 0.05;
pub(crate) const LONGEST_OPENING: usize = 8;
/// What an output of 1 is worth in a game of wins and losses: near a pawn's 100 in chess.
const WIN_SCALE: f32 = 300.0;

pub(crate) fn seeded(seed: u64, stream: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ stream)
}

pub(crate) fn over<G: Game>(position: &G) -> Option<Outcome<G::Score>> {
    ending(position).or((position.repetition() == Repetition::Repeated).then_some(Outcome::Draw))
}

/// Plays up to so many random moves, and stops short of the end.
pub(crate) fn opening<G: Game>(start: &G, plies: usize, rng: &mut impl Rng) -> G {
    let mut position = start.clone();
    for _ in 0..plies {
        let mut next = position.clone();
        legal_moves(&position).choose(rng).into_iter().for_each(|&mv| next.play(mv));
        if over(&next).is_some() {
            break;
        }
        position = next;
    }
    position
}

/// Mostly the `best` move.
pub(crate) fn explored<G: Game>(position: &G, best: G::Move, rng: &mut impl Rng) -> G::Move {
    let random = rng.random_bool(EXPLORATION).then(|| legal_moves(position).choose(rng).copied());
    random.flatten().unwrap_or(best)
}

/// The positions of the same hundred random games, each in turn.
pub(crate) fn survey<G: Game>(start: &G, mut look: impl FnMut(&G)) {
    let mut rng = seeded(0, 0);
    for _ in 0..100 {
        let mut position = start.clone();
        for _ in 0..LONGEST_GAME {
            let Some(&mv) = legal_moves(&position).choose(&mut rng) else { break };
            position.play(mv);
            look(&position);
        }
    }
}

/// The root of the mean square, if that is not zero.
pub(crate) fn spread(scores: &[f64]) -> Option<f32> {
    let spread = (scores.iter().map(|it| it * it).sum::<f64>() / scores.len() as f64).sqrt();
    Some(spread as f32).filter(|it| it.is_normal())
}

/// The score of an output of 1: the spread of the final scores in random games, if there are any.
pub(crate) fn scale<G: Game>(start: &G) -> f32 {
    let mut scores = Vec::new();
    survey(start, |position| {
        if let Some(Outcome::Score(score)) = ending(position) {
            scores.push(score.to_f64());
        }
    });
    spread(&scores).map_or(WIN_SCALE, |it| 1.5 * it)
}

/// What breaks off a game.
#[derive(Clone, Copy)]
pub(crate) struct Until<'a> {
    pub(crate) cancel: &'a Cancel,
    pub(crate) deadline: Option<Instant>,
}

/// An engine that searches a little.
pub(crate) struct Player<'a, G: Game, E> {
    engine: Engine<G, Learnt<E>>,
    nodes: u64,
    depth: u32,
    scale: f32,
    until: Until<'a>,
}

impl<'a, G: Game, E: Evaluation<G>> Player<'a, G, E> {
    pub(crate) fn new(evaluation: Learnt<E>, scale: f32, depth: u32, until: Until<'a>) -> Self {
        // A shallower search meets next to no position twice.
        let table_bytes = if depth > 3 { 1 << 19 } else { 0 };
        let engine = Engine::with_evaluation(evaluation).table_bytes(table_bytes);
        Self { engine, nodes: 0, depth, scale, until }
    }

    fn time_left(&self) -> Option<Duration> {
        self.until.deadline.map(|it| it.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn must_stop(&self) -> bool {
        self.until.cancel.is_cancelled() || self.time_left() == Some(Duration::ZERO)
    }

    /// Begins a game.
    pub(crate) fn forget(&mut self) {
        self.engine.clear();
        self.nodes = 0;
    }

    fn squashed(&self, score: G::Score) -> f32 {
        if score.is_ordinary() {
            (score.to_f64() as f32 / self.scale).tanh()
        } else {
            score.to_f64().signum() as f32
        }
    }

    /// The best move, and its value from −1 to 1.
    pub(crate) fn choose(&mut self, position: &G) -> Result<(G::Move, f32), Error> {
        let time = (self.depth > 2).then(|| self.time_left()).flatten();
        let query =
            self.engine.query(position).depth(self.depth).time(time).cancel(self.until.cancel);
        let report = query.deepening(self.depth > 2).pv_length(1).search()?;
        self.nodes += report.statistics.nodes;
        let mv = report.best_move().ok_or(Error::GameOver)?;
        Ok((mv, self.squashed(report.score.unwrap_or(G::Score::ZERO))))
    }

    /// Plays a game against itself. Each position comes once, under a random symmetry.
    pub(crate) fn practise(&mut self, start: &G, mut rng: impl Rng) -> Result<Samples, Error> {
        self.forget();
        let mut samples = Samples::of(start);
        let mut position = opening(start, rng.random_range(0..=LONGEST_OPENING), &mut rng);
        // For each move: its value for the first player, whether it was explored, and its sample.
        let mut moves = Vec::new();
        let mut later = loop {
            let sign = 1.0 - 2.0 * position.player().index() as f32;
            if let Some(outcome) = over(&position) {
                let result = self.squashed(outcome.value()?);
                // Where the depth runs out, a search does not notice that there is no move.
                let is_stuck = position.outcome().is_none() && ending(&position).is_some();
                if is_stuck && !position.is_threatened() {
                    samples.push(&position, result, &mut rng)?;
                }
                break Some(sign * result);
            } else if moves.len() == LONGEST_GAME || self.must_stop() {
                break None;
            }
            let (best, value) = self.choose(&position)?;
            // The search plays noisy moves out, so the network need not judge them.
            let is_quiet = !position.is_threatened()
                && position.noisy_moves().into_iter().all(|it| it != best);
            let sample = is_quiet.then_some(samples.labels.len());
            if is_quiet {
                samples.push(&position, sign, &mut rng)?;
            }
            let mv = explored(&position, best, &mut rng);
            moves.push((sign * value, mv != best, sample));
            position.play(mv);
        };
        for (value, is_explored, sample) in moves.into_iter().rev() {
            // What follows a random move, or a proof, says nothing more of this position.
            let kept = later.filter(|_| !is_explored && value.abs() < 1.0);
            let target = kept.map_or(value, |later| value + LAMBDA * (later - value));
            sample.into_iter().for_each(|at| samples.labels[at].1 *= target);
            later = Some(target);
        }
        samples.nodes = self.nodes;
        Ok(samples)
    }
}

/// The points of `sides[0]` in two games from one opening, from 0 to 2.
pub(crate) fn duel<G: Game, E: Evaluation<G>>(
    start: &G,
    sides: &mut [Player<'_, G, E>; 2],
    mut rng: impl Rng,
) -> Result<f64, Error> {
    let (opening, mut points) = (opening(start, rng.random_range(2..=6), &mut rng), 0.0);
    for first in 0..2 {
        sides.iter_mut().for_each(Player::forget);
        let mut position = opening.clone();
        for _ in 0..LONGEST_GAME {
            if over(&position).is_some() || sides[0].must_stop() {
                break;
            }
            position.play(sides[first ^ position.player().index()].choose(&position)?.0);
        }
        let value = over(&position).unwrap_or(Outcome::Draw).value()?.to_f64();
        let for_mover = if value == 0.0 { 0.5 } else { f64::from(value > 0.0) };
        points += if first == position.player().index() { for_mover } else { 1.0 - for_mover };
    }
    Ok(points)
}
