//! The techniques of playing strength, and the switches for them.

use std::fmt;
use std::str::FromStr;

/// A technique that makes a search of limited depth play better. None can change a solve's result.
///
/// A [selective](Heuristics::is_selective) one changes the score, but never fakes a win or a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// Where the depth runs out, [noisy moves](crate::Game::noisy_moves) are still tried, and
    /// [threats](crate::Game::is_threatened) answered.
    Quiescence,
    /// A position that holds even if the player [skips a turn](crate::Game::visit_skipped) is
    /// not searched. Selective.
    NullMove,
    /// Late [quiet](crate::Game::is_quiet) moves are searched less deeply at first, and so are
    /// positions that the table has no move for. Selective.
    Reductions,
    /// Near the horizon, a position far above the window is not searched, and nor are quiet moves
    /// that are late or far below it. It needs a [margin](crate::Tuning::futility). Selective.
    Futility,
    /// The answer to a threat costs no depth, up to twice the depth of the root. Selective.
    Extensions,
    /// Moves are ordered by how well they have done before, after each of the last two moves.
    Countermoves,
    /// The game may [list only its promising moves](crate::Candidates::shortlist). Selective.
    Shortlist,
    /// Threads search the whole tree each, and share only the table.
    LazySmp,
}

impl Heuristic {
    /// Every heuristic.
    pub const ALL: &[Self] = &[
        Self::Quiescence,
        Self::NullMove,
        Self::Reductions,
        Self::Futility,
        Self::Extensions,
        Self::Countermoves,
        Self::Shortlist,
        Self::LazySmp,
    ];

    /// The name, as on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Quiescence => "quiescence",
            Self::NullMove => "null-move",
            Self::Reductions => "reductions",
            Self::Futility => "futility",
            Self::Extensions => "extensions",
            Self::Countermoves => "countermoves",
            Self::Shortlist => "shortlist",
            Self::LazySmp => "lazy-smp",
        }
    }
}

/// A set of [`Heuristic`]s. As text it is their names with commas between, or `all` or `none`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Heuristics(u32);

impl Heuristics {
    /// Plain minimax on the evaluation.
    pub const NONE: Self = Self(0);
    /// Quiescence alone: what a game gets unless it asks for more.
    pub const PLAIN: Self = Self::NONE.with(Heuristic::Quiescence);
    /// Every heuristic.
    pub const ALL: Self = Self((1 << Heuristic::ALL.len()) - 1);

    /// The set with one more.
    #[inline(always)]
    pub const fn with(self, heuristic: Heuristic) -> Self {
        Self(self.0 | 1 << heuristic as u32)
    }

    /// The set with one fewer.
    #[inline(always)]
    pub const fn without(self, heuristic: Heuristic) -> Self {
        Self(self.0 & !(1 << heuristic as u32))
    }

    /// Whether `heuristic` is in the set.
    #[inline(always)]
    pub const fn has(self, heuristic: Heuristic) -> bool {
        self.0 & 1 << heuristic as u32 != 0
    }

    /// The heuristics in the set.
    pub fn iter(self) -> impl Iterator<Item = Heuristic> {
        Heuristic::ALL.iter().copied().filter(move |&it| self.has(it))
    }

    /// Whether the score can differ from that of minimax at the same depth, with the same
    /// quiescence.
    #[inline(always)]
    pub const fn is_selective(self) -> bool {
        let exact = Self::PLAIN.with(Heuristic::Countermoves).with(Heuristic::LazySmp);
        self.0 & !exact.0 != 0
    }

    /// What is left for the shallow searches that guide a solve.
    pub(crate) const fn for_solving(self) -> Self {
        Self(self.0 & Self::PLAIN.0)
    }
}

impl fmt::Debug for Heuristics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl fmt::Display for Heuristics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter().map(Heuristic::name).collect();
        f.pad(&if names.is_empty() { "none".into() } else { names.join(",") })
    }
}

/// A name that is no [`Heuristic`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown heuristic {0:?}; choose from all,none,{all}", all = Heuristics::ALL)]
pub struct UnknownHeuristic(String);

impl FromStr for Heuristics {
    type Err = UnknownHeuristic;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split(',').try_fold(Self::NONE, |set, word| {
            match word.trim().to_ascii_lowercase().as_str() {
                "all" => Ok(Self::ALL),
                "none" => Ok(set),
                name => (Heuristic::ALL.iter().find(|it| it.name() == name))
                    .map(|&named| set.with(named))
                    .ok_or_else(|| UnknownHeuristic(word.to_owned())),
            }
        })
    }
}
