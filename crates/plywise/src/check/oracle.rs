//! True values from the rules alone, within a budget of nodes.

use crate::{Error, Game, MAX_PLY, Repetition, Score, Window, ending, legal_moves};

pub(super) struct Oracle {
    nodes_left: u64,
}

impl Oracle {
    pub(super) fn new(nodes: u64) -> Self {
        Self { nodes_left: nodes }
    }

    /// `None` if the budget runs out, or the value depends on a repetition.
    pub(super) fn value<G: Game>(&mut self, position: &G) -> Result<Option<G::Score>, Error> {
        self.alpha_beta(position, Window::full(), 0)
    }

    /// The value of `mv` for the player who makes it.
    pub(super) fn move_value<G: Game>(
        &mut self,
        position: &G,
        mv: G::Move,
    ) -> Result<Option<G::Score>, Error> {
        self.child(position, mv, Window::full(), 0)
    }

    fn alpha_beta<G: Game>(
        &mut self,
        position: &G,
        mut window: Window<G::Score>,
        ply: usize,
    ) -> Result<Option<G::Score>, Error> {
        if !matches!(position.repetition(), Repetition::Impossible | Repetition::New) {
            return Ok(None);
        } else if let Some(outcome) = ending(position) {
            return outcome.value().map(Some);
        } else if self.nodes_left == 0 || ply == MAX_PLY {
            return Ok(None);
        }
        self.nodes_left -= 1;
        let mut best = G::Score::INFINITY.negated();
        for mv in legal_moves(position) {
            let Some(value) = self.child(position, mv, window, ply)? else { return Ok(None) };
            best = best.at_least(value);
            window.alpha = window.alpha.at_least(value);
            if best >= window.beta {
                break;
            }
        }
        Ok(Some(best))
    }

    fn child<G: Game>(
        &mut self,
        position: &G,
        mv: G::Move,
        window: Window<G::Score>,
        ply: usize,
    ) -> Result<Option<G::Score>, Error> {
        let mut child = position.clone();
        child.play(mv);
        let value = if child.player() == position.player() {
            self.alpha_beta(&child, window.one_ply_later(), ply + 1)?
        } else {
            self.alpha_beta(&child, window.negated().one_ply_later(), ply + 1)?.map(Score::negated)
        };
        Ok(value.map(Score::one_ply_earlier))
    }
}
