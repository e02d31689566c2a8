//! Time controls, and a side's time as a game goes on.

use std::num::NonZero;
use std::str::FromStr;
use std::time::Duration;

use plywise::Clock;

/// A time control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// No limit.
    Untimed,
    /// The same time for each move.
    PerMove(Duration),
    /// A clock. As text it is in seconds: `60`, `5+0.05`, or `40/60` with moves.
    Clock {
        /// The time at the start.
        base: Duration,
        /// What is added after each move.
        increment: Duration,
        /// The moves after which `base` is added again.
        moves: Option<NonZero<u32>>,
    },
}

/// A text is no [`Pace`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected seconds, as in 60, 5+0.05, or 40/60 for 40 moves")]
#[non_exhaustive]
pub struct UnknownPace;

impl FromStr for Pace {
    type Err = UnknownPace;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (moves, times) = text.split_once('/').map_or((None, text), |it| (Some(it.0), it.1));
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        let seconds = |text: &str| Duration::try_from_secs_f64(text.trim().parse().ok()?).ok();
        let moves = moves.map(str::parse).transpose();
        match (seconds(base), seconds(increment), moves) {
            (Some(base), Some(increment), Ok(moves)) if !base.is_zero() => {
                Ok(Self::Clock { base, increment, moves })
            }
            _ => Err(UnknownPace),
        }
    }
}

/// One side's time in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timer {
    /// Its time control.
    pub pace: Pace,
    /// The most that its next move may take.
    pub remaining: Duration,
    /// The moves until its clock is filled again.
    pub moves_to_go: Option<u32>,
}

impl Timer {
    /// The time at the start of a game.
    pub fn new(pace: Pace) -> Self {
        let (remaining, moves_to_go) = match pace {
            Pace::Untimed => (Duration::MAX, None),
            Pace::PerMove(time) => (time, None),
            Pace::Clock { base, moves, .. } => (base, moves.map(NonZero::get)),
        };
        Self { pace, remaining, moves_to_go }
    }

    /// The same as a search takes it.
    pub fn clock(&self) -> Option<Clock> {
        match self.pace {
            Pace::Untimed => None,
            Pace::PerMove(time) => Some(Clock::per_move(time)),
            Pace::Clock { increment, .. } => Some(
                Clock::remaining(self.remaining).increment(increment).moves_to_go(self.moves_to_go),
            ),
        }
    }

    /// Accounts for a move that took `time`.
    pub fn spend(&mut self, time: Duration) {
        let Pace::Clock { base, increment, moves } = self.pace else { return };
        self.remaining = self.remaining.saturating_sub(time).saturating_add(increment);
        self.moves_to_go = self.moves_to_go.map(|moves| moves.saturating_sub(1));
        if self.moves_to_go == Some(0) {
            self.remaining = self.remaining.saturating_add(base);
            self.moves_to_go = moves.map(NonZero::get);
        }
    }
}
