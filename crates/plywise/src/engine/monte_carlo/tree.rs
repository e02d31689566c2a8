//! The tree of a Monte Carlo search: estimates and proofs, and which move to try or to trust.

use std::ops::Range;

use crate::hash::Dice;
use crate::{Bounds, Game, Line, Player, Score};

/// For rewards from −1 to 1.
const EXPLORATION: f32 = 0.9;
/// What a won playout adds to the score that is reported.
const WIN_POINTS: f32 = 100.0;

/// A move. All is for the player who made it.
pub(super) struct Node<G: Game> {
    pub(super) mv: G::Move,
    pub(super) visits: u32,
    pub(super) reward: f64,
    pub(super) points: f64,
    pub(super) bounds: Bounds<G::Score>,
    pub(super) children: Range<u32>,
    pub(super) keeps_turn: bool,
}

impl<G: Game> Node<G> {
    /// Whether more playouts could not change how good it is, apart from a win's distance.
    pub(super) fn is_settled(&self) -> bool {
        self.bounds.value().is_some() || self.bounds.decisive().is_some()
    }

    pub(super) fn mean(&self) -> f32 {
        match self.is_settled() {
            true => reward(self.bounds.decisive().unwrap_or(self.bounds.lower)),
            false => self.reward as f32 / self.visits.max(1) as f32,
        }
    }
}

pub(super) fn reward<S: Score>(value: S) -> f32 {
    f32::from(i8::from(value > S::ZERO) - i8::from(value < S::ZERO))
}

pub(super) fn points<S: Score>(value: S) -> f64 {
    if value.is_ordinary() { value.to_f64() } else { (WIN_POINTS * reward(value)).into() }
}

/// The bounds on a move, from those on the position after it.
pub(super) fn earlier<S: Score>(Bounds { lower, upper }: Bounds<S>, keeps_turn: bool) -> Bounds<S> {
    let step = |it: S| {
        if it == S::INFINITY || it == S::INFINITY.negated() { it } else { it.one_ply_earlier() }
    };
    let (lower, upper) =
        if keeps_turn { (lower, upper) } else { (upper.negated(), lower.negated()) };
    Bounds::unknown().and_then(Bounds::new(step(lower), step(upper)))
}

pub(super) struct Tree<G: Game> {
    pub(super) nodes: Vec<Node<G>>,
    pub(super) capacity: usize,
    pub(super) dice: Dice,
    pub(super) path: Vec<(usize, Player)>,
    pub(super) moves: Vec<G::Move>,
    pub(super) deepest: usize,
}

impl<G: Game> Tree<G> {
    pub(super) fn among(&self, children: &Range<u32>) -> &[Node<G>] {
        &self.nodes[children.start as usize..children.end as usize]
    }

    /// Those on the position whose moves are `children`.
    pub(super) fn bounds(&self, children: &Range<u32>) -> Bounds<G::Score> {
        let worst = Bounds::exactly(G::Score::INFINITY.negated());
        let best = self.among(children).iter().fold(worst, |best, Node { bounds, .. }| {
            Bounds::new(best.lower.at_least(bounds.lower), best.upper.at_least(bounds.upper))
        });
        Bounds::unknown().and_then(best)
    }

    pub(super) fn select(&self, children: &Range<u32>, visits: u32) -> usize {
        let urge = EXPLORATION * (visits.max(1) as f32).ln().sqrt();
        let promise = |it: &Node<G>| match it.visits {
            _ if it.bounds.upper.is_loss() => -2.0,
            // A known value needs no exploring, but still weighs in its parent's mean.
            _ if it.is_settled() => it.mean(),
            0 => f32::MAX,
            tries => it.reward as f32 / tries as f32 + urge / (tries as f32).sqrt(),
        };
        let promises = (children.start as usize..).zip(self.among(children).iter().map(promise));
        promises.fold((0, f32::MIN), |best, it| if it.1 > best.1 { it } else { best }).0
    }

    /// Best first: by what is proven, and then by how much the search has trusted each.
    pub(super) fn ranked(&self, children: &Range<u32>) -> Vec<&Node<G>> {
        let (mut nodes, bounds) = (Vec::from_iter(self.among(children)), self.bounds(children));
        let is_decided = bounds.value().is_some() || bounds.lower.is_win();
        let key = |it: &Node<G>| match it.bounds {
            Bounds { lower, .. } if is_decided => (true, lower, it.visits),
            Bounds { upper, .. } if upper.is_loss() || upper < bounds.lower => {
                (false, upper, it.visits)
            }
            _ => (true, G::Score::ZERO, it.visits),
        };
        crate::sort_by(&mut nodes, |a, b| {
            key(b).partial_cmp(&key(a)).unwrap_or(std::cmp::Ordering::Equal)
        });
        nodes
    }

    pub(super) fn line(&self, first: &Node<G>, most: usize) -> Line<G::Move, G::Score> {
        let next = |it: &&Node<G>| self.ranked(&it.children).first().copied();
        let pv =
            std::iter::successors(Some(first), next).map(|it| it.mv).take(most.max(1)).collect();
        let estimate = G::Score::from_f64(first.points / f64::from(first.visits.max(1)));
        let score = first.bounds.decisive().unwrap_or(first.bounds.clamp(estimate));
        Line { mv: first.mv, score, bounds: first.bounds, pv }
    }
}
