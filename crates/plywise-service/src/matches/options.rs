//! The options of a match, and of each of its sides.

use std::time::Duration;

use plywise_lab::matches::{Pace, Sprt};

use crate::options::values::{Read, depth, parsed, threads, time, window, within};
use crate::options::{PlayerOptions, options};

options! {
    /// A match.
    pub struct MatchOptions {
        /// The most games, in pairs [default: 100, or 20,000 with an SPRT]
        #[option(within(1..=1_000_000), value = "N")]
        games: Option<usize>,
        /// The length of a random opening [default: 6, or less in a short game]
        #[option(parsed::<u8>, value = "N", not = "openings")]
        random_moves: Option<u8>,
        /// The seed of the random openings, or of the order of a file's
        #[option(parsed::<u64>, value = "N", default = "0")]
        seed: u64,
        /// Stop as soon as the first side is shown to be HI logistic Elo ahead, or just LO
        #[option(sprt, value = "LO,HI")]
        sprt: Option<Sprt>,
        /// How far a side may overstep its time before it loses
        #[option(time, value = "TIME", default = "50ms")]
        margin: Duration,
        /// Games to play at once [default: as many as the cores allow]
        #[option(threads, value = "N")]
        jobs: Option<usize>,
    } and { limits: LimitOptions }

    /// What a move may take.
    pub struct LimitOptions {
        /// The time for each move [default: 100ms, with no other limit]
        #[option(time, value = "TIME")]
        time: Option<Duration>,
        /// A clock in seconds: 60, 5+0.05 with an increment, or 40/60 for each 40 moves
        #[option(parsed::<Pace>, value = "CONTROL", not = "time")]
        clock: Option<Pace>,
        /// The depth for each move
        #[option(depth(1), value = "N")]
        depth: Option<u32>,
        /// The nodes for each move
        #[option(parsed::<u64>, value = "N")]
        nodes: Option<u64>,
    }

    /// One side. Limits of its own replace all of the match's.
    pub struct SideOptions {
        /// The name in the results
        #[option(parsed::<String>, value = "NAME")]
        name: Option<String>,
    } and { limits: LimitOptions, player: PlayerOptions }
}

fn sprt(text: &str) -> Read<Sprt> {
    window(text)
        .and_then(|(low, high)| Sprt::new(low, high).ok_or("expected finite numbers".into()))
}

impl LimitOptions {
    pub(super) fn pace(&self) -> Pace {
        let usual = (*self == Self::default()).then_some(Duration::from_millis(100));
        self.clock.or(self.time.or(usual).map(Pace::PerMove)).unwrap_or(Pace::Untimed)
    }
}
