//! A game's tree, spelt out so that the branches that a search never enters can be shown too.

use plywise::{Error, Evaluation, Game, Player, Score, ending, legal_moves, textbook::minimax};

use super::{Builder, MAX_LEVELS, Tree};
use crate::explain::value::{printable, widened};

/// The most nodes to unfold. All of tic-tac-toe fits.
const MOST_NODES: usize = 600_000;

pub(crate) struct Unfolded<G: Game> {
    pub(crate) tree: Tree,
    /// The move that leads to each node.
    pub(crate) moves: Vec<Option<G::Move>>,
}

impl<G: Game> Unfolded<G> {
    /// As many whole levels as fit, with scores for `max`.
    pub(crate) fn new(
        root: &G,
        depth: Option<u32>,
        evaluation: &impl Evaluation<G>,
        max: Player,
    ) -> Result<Self, Error> {
        let start = Place { position: root.clone(), depth, ply: 0 };
        let (mut builder, mut moves) = (Builder::default(), Vec::new());
        let plies = start.plies_that_fit();
        let mut waiting = vec![(None, "root".to_owned(), start)];
        while let Some((mv, name, place)) = waiting.pop() {
            let (next, node) = (place.moves(), builder.push_unchecked(place.ply));
            let is_root_players = place.position.player() == root.player();
            node.player = if is_root_players { Player::First } else { Player::Second };
            node.name = Some(printable(&name).into());
            moves.push((place.ply, mv));
            if next.is_empty() {
                node.score = Some(place.score(evaluation, max)?);
            } else if place.ply == plies {
                node.is_open = true;
            } else {
                let child = |mv| (Some(mv), place.position.move_name(mv), place.child(mv));
                waiting.extend(next.into_iter().rev().map(child));
            }
        }
        plywise::sort_by(&mut moves, |a, b| a.0.cmp(&b.0));
        let moves = moves.into_iter().map(|(_, mv)| mv).collect();
        Ok(Self { tree: Tree { is_game: true, ..builder.finish() }, moves })
    }
}

struct Place<G> {
    position: G,
    /// The depth that is left, or `None` to the end of the game.
    depth: Option<u32>,
    ply: usize,
}

impl<G: Game> Place<G> {
    fn is_repeated(&self) -> bool {
        self.ply > 0 && self.position.repetition().is_draw_at(self.ply)
    }

    fn moves(&self) -> Vec<G::Move> {
        let is_leaf = self.depth == Some(0) || self.is_repeated();
        if is_leaf { Vec::new() } else { legal_moves(&self.position) }
    }

    fn child(&self, mv: G::Move) -> Self {
        let depth = self.depth.map(|depth| depth - u32::from(!self.position.is_free(mv)));
        let mut position = self.position.clone();
        position.play(mv);
        Self { position, depth, ply: self.ply + 1 }
    }

    /// The score of a leaf, as a search would read it.
    fn score(&self, evaluation: &impl Evaluation<G>, max: Player) -> Result<f64, Error> {
        let score = if self.is_repeated() && ending(&self.position).is_none() {
            G::Score::ZERO
        } else {
            minimax(&self.position, self.depth, evaluation)?.value
        };
        let score = if self.position.player() == max { score } else { score.negated() };
        Ok(widened(score, self.ply))
    }

    fn plies_that_fit(&self) -> usize {
        let mut above = 0;
        for plies in 0..MAX_LEVELS {
            let mut below = 0;
            self.count(plies, &mut below);
            if below == above || below > MOST_NODES {
                return plies;
            }
            above = below;
        }
        MAX_LEVELS
    }

    /// Counts the children of the nodes down to `plies`, until they are too many.
    fn count(&self, plies: usize, nodes: &mut usize) {
        let moves = self.moves();
        *nodes += moves.len();
        for mv in moves {
            if self.ply < plies && *nodes <= MOST_NODES {
                self.child(mv).count(plies, nodes);
            }
        }
    }
}
