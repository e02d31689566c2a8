//! True values by plain minimax over whole states, history included. It shares no code and no
//! theory of repetition with the engine.

use std::collections::HashMap;

use plywise::{Game, Outcome, Repetition};

const WIN: i16 = 32_000;

pub struct Oracle<G> {
    identity: fn(&G) -> u64,
    values: HashMap<u64, i16>,
}

impl<G: Game<Score = i16>> Oracle<G> {
    pub fn new(identity: fn(&G) -> u64) -> Self {
        Self { identity, values: HashMap::new() }
    }

    /// Empty if the game is over. A position that is asked about is played on, repeated or not.
    pub fn moves(&mut self, position: &G) -> Vec<(G::Move, i16)> {
        let moves = position.moves().into_iter().filter(|_| position.outcome().is_none());
        moves.map(|mv| (mv, self.move_value(position, mv))).collect()
    }

    pub fn value(&mut self, position: &G) -> i16 {
        let best = self.moves(position).into_iter().map(|(_, value)| value).max();
        best.unwrap_or_else(|| match position.outcome().unwrap_or(position.stalemate()) {
            Outcome::Win => WIN,
            Outcome::Draw => 0,
            Outcome::Loss => -WIN,
            Outcome::Score(score) => score,
        })
    }

    pub fn move_value(&mut self, position: &G, mv: G::Move) -> i16 {
        let mut child = position.clone();
        child.play(mv);
        let identity = (self.identity)(&child);
        let value = match self.values.get(&identity) {
            Some(&value) => value,
            None if child.outcome().is_none() && child.repetition() == Repetition::Repeated => 0,
            None => self.value(&child),
        };
        self.values.insert(identity, value);
        let value = if child.player() == position.player() { value } else { -value };
        if value.abs() > WIN - 1_000 { value - value.signum() } else { value }
    }
}
