//! The guide of one iteration: it orders moves by the last one's notes, takes its own, and counts.

use plywise::textbook::Guide;
use plywise::{Cancel, Event, Game, Player, Score, ordered_moves};
use rand::seq::SliceRandom;

use super::notes::Notes;
use super::{Fallback, Iteration, Ties};
use crate::experiment::chance::Dice;

pub(super) struct Recorder<'a, G: Game> {
    pub(super) fallback: Fallback<'a, G>,
    pub(super) ties: Ties,
    pub(super) dice: Dice,
    pub(super) previous: Option<&'a Notes<G::Move>>,
    /// `None` if no iteration follows, which saves most of the memory.
    pub(super) notes: Option<Notes<G::Move>>,
    pub(super) counts: Iteration,
    pub(super) cancel: &'a Cancel,
    pub(super) most_nodes: u64,
    pub(super) line: Vec<Step<G::Score>>,
}

/// A node on the way from the root.
pub(super) struct Step<S> {
    /// Its place in the previous notes.
    before: Option<usize>,
    /// Its place in the new ones.
    now: Option<usize>,
    player: Player,
    beta: S,
    tried: usize,
    /// Whether the previous iteration chose its first move.
    is_guided: bool,
}

impl<G: Game> Guide<G> for Recorder<'_, G> {
    fn order(&mut self, position: &G, moves: &mut [G::Move]) {
        self.order_without_notes(position, moves);
        let Some(step) = self.line.last_mut() else { return };
        if let Some((previous, node)) = self.previous.zip(step.before) {
            let mut reached: Vec<_> = previous.reached(node).collect();
            if self.ties == Ties::Shuffled {
                reached.shuffle(&mut self.dice);
            }
            plywise::sort_by(&mut reached, |a, b| b.1.total_cmp(&a.1));
            let rank = |mv: &_| reached.iter().position(|it| it.0 == *mv).unwrap_or(usize::MAX);
            let mut ranked: Vec<_> = moves.iter().map(|mv| (rank(mv), *mv)).collect();
            plywise::sort_by(&mut ranked, |a, b| a.0.cmp(&b.0));
            moves.iter_mut().zip(ranked).for_each(|(mv, it)| *mv = it.1);
            step.is_guided = !reached.is_empty();
        }
        if let Some((notes, node)) = self.notes.as_mut().zip(step.now) {
            notes.open(node, moves);
        }
    }

    fn observe(&mut self, event: Event<'_, G>) {
        match event {
            Event::Enter { mv, position, window, .. } => {
                self.enter(mv, position.player(), window.beta)
            }
            Event::Exit { value, .. } => self.exit(value),
            _ => {}
        }
    }
}

impl<G: Game> Recorder<'_, G> {
    fn order_without_notes(&mut self, position: &G, moves: &mut [G::Move]) {
        match self.fallback {
            Fallback::Random => moves.shuffle(&mut self.dice),
            Fallback::Static => {
                moves.iter_mut().zip(ordered_moves(position)).for_each(|(slot, mv)| *slot = mv);
            }
            Fallback::Ranked(worth) => {
                let mut worths: Vec<_> =
                    moves.iter().map(|&mv| (mv, worth(position, mv))).collect();
                plywise::sort_by(&mut worths, |a, b| b.1.total_cmp(&a.1));
                moves.iter_mut().zip(worths).for_each(|(slot, (mv, _))| *slot = mv);
            }
        }
    }

    fn enter(&mut self, mv: Option<G::Move>, player: Player, beta: G::Score) {
        self.counts.nodes += 1;
        if self.counts.nodes > self.most_nodes {
            self.cancel.cancel();
        }
        if self.cancel.is_cancelled() {
            plywise::abort("interrupted");
        }
        let (before, now) = match self.line.last_mut().zip(mv) {
            Some((parent, mv)) => {
                parent.tried += 1;
                let child = |notes: Option<&Notes<_>>, node: Option<_>| notes?.child(node?, mv);
                (child(self.previous, parent.before), child(self.notes.as_ref(), parent.now))
            }
            None => (Some(0), Some(0)),
        };
        self.line.push(Step { before, now, player, beta, tried: 0, is_guided: false });
    }

    fn exit(&mut self, value: G::Score) {
        let Some(step) = self.line.pop() else { return };
        if step.tried > 0 && value >= step.beta {
            self.counts.cutoffs.add(step.tried == 1);
            if step.is_guided {
                self.counts.guided_cutoffs.add(step.tried == 1);
            }
        }
        if let Some((notes, node)) = self.notes.as_mut().zip(step.now) {
            let moves_again = self.line.last().is_some_and(|parent| parent.player == step.player);
            notes.close(node, if moves_again { value } else { value.negated() }.to_f64());
        }
    }
}
