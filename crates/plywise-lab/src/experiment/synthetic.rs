//! Random trees that are computed on demand, as ordinary games.

use std::fmt;
use std::str::FromStr;

use plywise::{Game, Key, Outcome, Player, Score, Tuning};

use super::chance::{derive, normal};
use super::error::{Error, require};
use super::runner::require_sample;

/// The branching and depth of a uniform tree, written `4x6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(super) branching: u16,
    pub(super) depth: u32,
}

impl Size {
    /// The most children that a node can have.
    pub const MAX_BRANCHING: u16 = 1000;

    /// # Errors
    /// The branching is below 2 or over [`MAX_BRANCHING`](Size::MAX_BRANCHING), the depth is 0,
    /// or the tree has over 2⁶² leaves.
    pub fn new(branching: u16, depth: u32) -> Result<Self, Error> {
        let most = Self::MAX_BRANCHING;
        let rule = format!("the branching must be from 2 to {most}, not {branching}");
        require((2..=most).contains(&branching), rule)?;
        require(depth > 0, "the depth must be at least 1")?;
        let leaves = u64::from(branching).checked_pow(depth);
        let rule = format!("a tree of {branching}x{depth} is over the limit of 2^62 leaves");
        require(leaves.is_some_and(|leaves| leaves <= 1 << 62), rule)?;
        Ok(Self { branching, depth })
    }

    /// The children of each inner node.
    pub fn branching(self) -> u16 {
        self.branching
    }

    /// The moves from the root to a leaf.
    pub fn depth(self) -> u32 {
        self.depth
    }

    /// The leaves of the whole tree.
    pub fn leaves(self) -> u64 {
        u64::from(self.branching).pow(self.depth)
    }

    /// The leaves that alpha-beta reads in the best order, by Knuth and Moore's formula.
    pub fn minimal_leaves(self) -> u64 {
        let branching = u64::from(self.branching);
        branching.pow(self.depth.div_ceil(2)) + branching.pow(self.depth / 2) - 1
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.branching, self.depth)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_once(['x', 'X', '×']).map(|(b, d)| (b.trim().parse(), d.trim().parse())) {
            Some((Ok(branching), Ok(depth))) => Self::new(branching, depth),
            _ => Err(Error::Setting("expected a branching and a depth, such as 4x6".into())),
        }
    }
}

/// How much of its parent's score a child inherits: ρ, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Relatedness(f64);

impl Relatedness {
    /// A child is its parent plus a standard normal.
    pub const RELATED: Self = Self(1.0);
    /// Every node is a standard normal of its own.
    pub const UNRELATED: Self = Self(0.0);

    /// A child is `rho` times its parent plus a standard normal.
    ///
    /// # Errors
    /// `rho` is not from 0 to 1.
    pub fn new(rho: f64) -> Result<Self, Error> {
        require((0.0..=1.0).contains(&rho), format!("rho must be from 0 to 1, not {rho}"))?;
        Ok(Self(rho))
    }

    /// From 0 to 1.
    pub fn rho(self) -> f64 {
        self.0
    }

    /// `related`, `unrelated`, or `partial` for all between.
    pub fn kind(self) -> &'static str {
        match self {
            Self::RELATED => "related",
            Self::UNRELATED => "unrelated",
            _ => "partial",
        }
    }
}

impl fmt::Display for Relatedness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::RELATED | Self::UNRELATED => f.write_str(self.kind()),
            Self(rho) => write!(f, "ρ = {rho}"),
        }
    }
}

impl FromStr for Relatedness {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let expected = |_| Error::Setting("expected related, unrelated or 0 to 1".into());
        match text.trim().to_lowercase().as_str() {
            "related" => Ok(Self::RELATED),
            "unrelated" => Ok(Self::UNRELATED),
            number => Self::new(number.parse().map_err(expected)?),
        }
    }
}

/// A node of a random tree. Its score depends only on the seed and the path, so the tree takes
/// no memory and is the same in whatever order it is visited.
///
/// ```
/// use plywise_lab::experiment::{Relatedness, Size, SyntheticTree};
///
/// let tree = SyntheticTree::new(Size::new(4, 6)?, Relatedness::RELATED, 7);
/// assert_eq!(plywise::solve(&tree)?.pv.len(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SyntheticTree {
    seed: u64,
    rho: f64,
    branching: u16,
    plies_left: u32,
    /// The node's number, breadth first from 0.
    number: u64,
    /// From the side of MAX, who moves first.
    score: f64,
    player: Player,
}

impl SyntheticTree {
    /// The root of a tree. It scores zero.
    pub fn new(size: Size, Relatedness(rho): Relatedness, seed: u64) -> Self {
        let Size { branching, depth: plies_left } = size;
        Self { seed, rho, branching, plies_left, number: 0, score: 0.0, player: Player::First }
    }

    /// The first `count` trees of any experiment that has this `seed`.
    ///
    /// # Errors
    /// The count is 0 or over [`MAX_SAMPLE`](super::MAX_SAMPLE).
    pub fn sample(
        size: Size,
        relatedness: Relatedness,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Self>, Error> {
        require_sample(count, "trees")?;
        Ok((0..count).map(|index| Self::nth(size, relatedness, seed, index)).collect())
    }

    pub(super) fn nth(size: Size, relatedness: Relatedness, seed: u64, index: usize) -> Self {
        Self::new(size, relatedness, derive(seed, index as u64))
    }

    pub(super) fn number_of(&self, child: u16) -> u64 {
        self.number * u64::from(self.branching) + u64::from(child) + 1
    }
}

impl Game for SyntheticTree {
    type Move = u16;
    type Score = f64;
    type Key = (u64, u64);
    const SIMD: plywise::cpu::Instructions = plywise::cpu::Instructions::Portable;

    #[inline]
    fn player(&self) -> Player {
        self.player
    }

    #[inline]
    fn moves(&self) -> impl IntoIterator<Item = u16> {
        0..self.branching
    }

    #[inline]
    fn play(&mut self, child: u16) {
        self.number = self.number_of(child);
        self.score = self.rho * self.score + normal(self.seed, &self.number);
        self.plies_left -= 1;
        self.player = self.player.opponent();
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome<f64>> {
        (self.plies_left == 0).then(|| Outcome::Score(self.evaluate()))
    }

    #[inline]
    fn evaluate(&self) -> f64 {
        if self.player == Player::First { self.score } else { self.score.negated() }
    }

    /// Trees of one size and relatedness can share a table.
    #[inline]
    fn key(&self) -> Key<(u64, u64)> {
        Key::Exact((self.seed, self.number))
    }

    #[inline]
    fn moves_left(&self) -> Option<u32> {
        Some(self.plies_left)
    }

    /// As in the study, only an earlier iteration may order the moves.
    #[inline]
    fn tuning(&self) -> Tuning {
        Tuning::new().history(false).table_depth(1)
    }
}
