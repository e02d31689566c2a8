//! What a solve has proven of each move of the root.

use std::cmp::Ordering;

use crate::{Bounds, Game, Score};

pub(super) struct RootMove<G: Game> {
    pub(super) mv: G::Move,
    pub(super) bounds: Bounds<G::Score>,
    /// Best play, once the value is known.
    pub(super) pv: Option<Vec<G::Move>>,
}

pub(super) struct RootMoves<G: Game>(pub(super) Vec<RootMove<G>>);

impl<G: Game> RootMoves<G> {
    pub(super) fn new(moves: &[G::Move], bounds: Bounds<G::Score>) -> Self {
        Self(moves.iter().map(|&mv| RootMove { mv, bounds, pv: None }).collect())
    }

    fn index(&self, mv: G::Move) -> usize {
        self.0.iter().position(|it| it.mv == mv).unwrap_or_default()
    }

    pub(super) fn get(&self, mv: G::Move) -> &RootMove<G> {
        &self.0[self.index(mv)]
    }

    pub(super) fn get_mut(&mut self, mv: G::Move) -> &mut RootMove<G> {
        let index = self.index(mv);
        &mut self.0[index]
    }

    /// Takes in bounds on the best of `moves`, where `best` is proven to reach the lower.
    pub(super) fn learn(&mut self, moves: &[G::Move], best: G::Move, bounds: Bounds<G::Score>) {
        let ceiling = Bounds { upper: bounds.upper, ..Bounds::unknown() };
        for known in self.0.iter_mut().filter(|known| moves.contains(&known.mv)) {
            known.bounds = known.bounds.and_then(if known.mv == best { bounds } else { ceiling });
        }
    }

    /// The one of `moves` that is proven to reach most, or else the `favourite`.
    pub(super) fn surest(&self, moves: &[G::Move], favourite: G::Move) -> G::Move {
        let others = self.0.iter().filter(|known| moves.contains(&known.mv));
        let is_surer = |a: &RootMove<G>, b: &RootMove<G>| a.bounds.lower > b.bounds.lower;
        others.fold(self.get(favourite), |best, it| if is_surer(it, best) { it } else { best }).mv
    }

    /// Bounds on the best of `moves`, of which `best` reaches the lower.
    pub(super) fn bounds(&self, moves: &[G::Move], best: G::Move) -> Bounds<G::Score> {
        let others = self.0.iter().filter(|known| moves.contains(&known.mv));
        let own = self.get(best).bounds;
        let upper = others.fold(own.upper, |most, it| most.at_least(it.bounds.upper));
        Bounds::unknown().and_then(Bounds { upper, ..own })
    }
}

/// Better moves first, as far as bounds can tell.
pub(super) fn best_first<S: Score>(a: Bounds<S>, b: Bounds<S>) -> Ordering {
    let middle = |bounds: Bounds<S>| bounds.lower.to_f64() + bounds.upper.to_f64();
    middle(b).total_cmp(&middle(a))
}
