//! Matches between two players, to find out whether a change is an improvement.
//!
//! ```
//! use plywise::Engine;
//! use plywise_games::kalah::Kalah;
//! use plywise_lab::matches::{Match, Searcher, Side, seeded_openings};
//!
//! let own = Side::new("stores", || Searcher::new(Engine::new()).depth(6));
//! let blind = Side::new("blind", || Searcher::new(Engine::with_evaluation(|_: &Kalah| 0)).depth(6));
//! let openings = seeded_openings(&Kalah::default(), 4, 100, 0)?;
//! let tally = Match::new([own, blind], openings).run(|_, _| {})?;
//! assert!(tally.elo().is_some_and(|elo| elo.interval.is_some_and(|(low, _)| low > 0.0)));
//! # Ok::<(), plywise_lab::matches::Error>(())
//! ```

mod contestant;
mod openings;
mod pace;
mod referee;
mod tally;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use plywise::notation::Record;
use plywise::{Cancel, Game, MAX_THREADS};

pub use contestant::{Contestant, Searcher, Side, Turn};
pub use openings::seeded_openings;
pub use pace::{Pace, Timer, UnknownPace};
pub use referee::{Forfeit, MAX_GAME_PLIES, Played};
pub use tally::{Sprt, Tally};

use referee::Referee;

/// Why a match could not be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting makes no sense.
    #[error("{0}")]
    Setting(String),
    /// A contestant could not get ready for a game.
    #[error("{name} cannot play: {cause}")]
    #[non_exhaustive]
    NotReady {
        /// Its side's name.
        name: String,
        /// What it said.
        cause: String,
    },
    /// The game aborted, or a thread could not start.
    #[error(transparent)]
    Search(#[from] plywise::Error),
}

/// A match. Each opening is played twice, with each side moving first once.
#[must_use]
pub struct Match<'a, G: Game> {
    sides: [Side<'a, G>; 2],
    openings: Vec<Record<G>>,
    pairs: usize,
    jobs: usize,
    margin: Duration,
    sprt: Option<Sprt>,
    cancel: Cancel,
}

impl<'a, G: Game<Move: Send + Sync> + Send + Sync> Match<'a, G> {
    /// A pair of games from each opening, one game at a time.
    pub fn new(sides: [Side<'a, G>; 2], openings: Vec<Record<G>>) -> Self {
        let (pairs, margin) = (openings.len(), Duration::ZERO);
        Self { sides, openings, pairs, jobs: 1, margin, sprt: None, cancel: Cancel::new() }
    }

    /// The most games, rounded up to whole pairs. The openings are used again if they run out,
    /// which tells nothing new unless a clock or chance makes the games differ.
    pub fn games(self, games: usize) -> Self {
        Self { pairs: games.div_ceil(2), ..self }
    }

    /// The number of games to play at once. With 1, they are played on the calling thread.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs, ..self }
    }

    /// How far a side may overstep its time before it loses. Zero by default.
    pub fn margin(self, margin: Duration) -> Self {
        Self { margin, ..self }
    }

    /// Ends the match as soon as this test is decided, or forfeits have voided most games.
    pub fn sprt(self, sprt: impl Into<Option<Sprt>>) -> Self {
        Self { sprt: sprt.into(), ..self }
    }

    /// A switch that ends the match, with the pairs that are finished.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Plays the match. `watch` gets each pair of games as it ends, with the tally so far.
    ///
    /// # Errors
    /// See [`Error`]. A contestant that fails in a game forfeits it, which is no error.
    pub fn run(&self, mut watch: impl FnMut(&[Played<G>; 2], &Tally)) -> Result<Tally, Error> {
        if self.openings.is_empty() || !(1..=MAX_THREADS).contains(&self.jobs) {
            let rule = format!("a match needs an opening, and 1 to {MAX_THREADS} jobs");
            return Err(Error::Setting(rule));
        }
        let (next_pair, mut tally) = (&AtomicUsize::new(0), Tally::default());
        let mut failure = None;
        let mut take = |pair: Result<[Played<G>; 2], Error>| match pair {
            Ok(pair) => {
                tally.add(&pair);
                watch(&pair, &tally);
                self.sprt.is_none_or(|sprt| !sprt.has_ended(&tally))
            }
            Err(error) => {
                failure = Some(error);
                false
            }
        };
        if self.jobs == 1 {
            self.play_pairs(next_pair, &mut take);
        } else {
            let pairs = Mutex::new(VecDeque::new());
            let pairs = || pairs.lock().unwrap_or_else(PoisonError::into_inner);
            let job = |tell: &dyn Fn() -> bool| {
                self.play_pairs(next_pair, &mut |pair| {
                    pairs().push_back(pair);
                    tell()
                });
            };
            let next = || pairs().pop_front();
            let mut hear = || next().is_some_and(&mut take);
            in_jobs(self.jobs.min(self.pairs), &job, &mut hear)?;
        }
        failure.map_or(Ok(tally), Err)
    }

    fn play_pairs(
        &self,
        next_pair: &AtomicUsize,
        deliver: &mut dyn FnMut(Result<[Played<G>; 2], Error>) -> bool,
    ) {
        let mut referee = Referee::new(&self.sides, self.margin, &self.cancel);
        loop {
            let pair = next_pair.fetch_add(1, Relaxed);
            if pair >= self.pairs {
                return;
            }
            let opening = &self.openings[pair % self.openings.len()];
            let games = referee.play(opening, 0).and_then(|it| Ok([it, referee.play(opening, 1)?]));
            if self.cancel.is_cancelled() || !deliver(games) {
                return;
            }
        }
    }
}

type Job<'a> = dyn Fn(&dyn Fn() -> bool) + Sync + 'a;

/// Whenever a job tells of news, this thread hears it. Once that gives false, so does each telling.
fn in_jobs(count: usize, job: &Job<'_>, hear: &mut dyn FnMut() -> bool) -> Result<(), Error> {
    thread::scope(|scope| {
        let (sender, news) = mpsc::sync_channel(0);
        for sender in vec![sender; count] {
            let builder = thread::Builder::new().stack_size(plywise::STACK_BYTES);
            let work = move || job(&|| sender.send(()).is_ok());
            builder.spawn_scoped(scope, work).map_err(plywise::Error::Thread)?;
        }
        _ = news.into_iter().all(|()| hear());
        Ok(())
    })
}
