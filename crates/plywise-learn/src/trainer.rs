//! Rounds of self-play and learning, and the checkpoints between them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use plywise::{
    Cancel, Evaluation, Features, Game, MAX_THREADS, OwnEvaluation, STACK_BYTES, catch_abort,
    ending,
};
use web_time::Instant;

use crate::model::Model;
use crate::replay::Replay;
use crate::self_play::{Player, Until, duel, scale, seeded};
use crate::{Checkpoint, Error, Learnt, Network, Weights, imitation};

/// The longest time between two checkpoints, where time is a limit.
const MOST_UNSAVED: f64 = 60.0;
/// The games that judge the last checkpoint may take this share of the time on top.
const OVERTIME: f64 = 0.1;
/// A position is learnt from once for each so many nodes that it cost, within limits.
const NODES_PER_LESSON: u64 = 100;
/// Those of a round, or a short game would get too few steps.
const FEWEST_LESSONS: usize = 6144;

type Listener<'a> = Box<dyn FnMut(&Checkpoint, &Weights) + 'a>;

/// Learns by self-play. The same settings suit every game.
#[must_use]
pub struct Trainer<'a> {
    game: String,
    options: BTreeMap<String, String>,
    time: Option<Duration>,
    games: Option<u64>,
    depth: Option<u32>,
    imitates: bool,
    seed: u64,
    threads: usize,
    cancel: Cancel,
    earlier: Option<Weights>,
    checkpoint: Listener<'a>,
    progress: Box<dyn FnMut(f64) + 'a>,
}

impl<'a> Trainer<'a> {
    /// The time that training takes, if it has no limit.
    pub const USUAL_TIME: Duration = Duration::from_secs(60);

    /// For the game of this name, on all cores.
    pub fn new(game: impl Into<String>) -> Self {
        Self {
            game: game.into(),
            options: BTreeMap::new(),
            time: None,
            games: None,
            depth: None,
            imitates: false,
            seed: 0,
            threads: thread::available_parallelism().map_or(1, usize::from),
            cancel: Cancel::new(),
            earlier: None,
            checkpoint: Box::new(|_, _| ()),
            progress: Box::new(drop),
        }
    }

    /// Notes an option of the game in the weights.
    pub fn option(mut self, name: &str, value: &str) -> Self {
        self.options.insert(name.into(), value.into());
        self
    }

    /// The time to take, with that of the run that is [resumed](Trainer::resume).
    pub fn time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// The games to play, with those of that run. With no other limit, a seed gives the same
    /// weights on any number of threads.
    pub fn games(self, games: impl Into<Option<u64>>) -> Self {
        Self { games: games.into(), ..self }
    }

    /// How deep self-play searches. By default it goes from 1 to 3 as the games add up. More suits
    /// a long run that is resumed when that has levelled off.
    pub fn depth(self, depth: impl Into<Option<u32>>) -> Self {
        Self { depth: depth.into().map(|it| it.max(1)), ..self }
    }

    /// Learns the values of the game's own evaluation. If that is good, the network catches up with
    /// it far sooner than by playing itself, and can be resumed from there.
    pub fn imitate(self, imitates: bool) -> Self {
        Self { imitates, ..self }
    }

    /// Decides the first weights and the random moves.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// With one, all is done on the calling thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// A switch that ends the training, with the best weights so far.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Goes on from these weights.
    pub fn resume(self, earlier: impl Into<Option<Weights>>) -> Self {
        Self { earlier: earlier.into(), ..self }
    }

    /// Calls `listener` with each checkpoint and the best weights so far, to save them.
    pub fn checkpoint(self, listener: impl FnMut(&Checkpoint, &Weights) + 'a) -> Self {
        Self { checkpoint: Box::new(listener), ..self }
    }

    /// Calls `listener` often, with the share of the work that is done.
    pub fn progress(self, listener: impl FnMut(f64) + 'a) -> Self {
        Self { progress: Box::new(listener), ..self }
    }

    /// Trains the game that begins at `start`, and gives the best weights.
    ///
    /// # Errors
    /// See [`Error`].
    pub fn run<G: Game + Sync>(self, start: &G) -> Result<Weights, Error> {
        self.run_beside(start, OwnEvaluation)
    }

    /// The same, with the search that is compiled for a [`Learnt`] of this other evaluation.
    #[doc(hidden)]
    pub fn run_beside<G: Game + Sync, E: Evaluation<G> + Clone + Sync>(
        self,
        start: &G,
        otherwise: E,
    ) -> Result<Weights, Error> {
        catch_abort(|| {
            Ok(self.train(start, &|network| Learnt {
                network: network.cloned(),
                otherwise: otherwise.clone(),
            }))
        })?
    }

    fn train<G: Game + Sync, E: Evaluation<G>>(
        mut self,
        start: &G,
        learnt: &(impl Fn(Option<&Network>) -> Learnt<E> + Sync),
    ) -> Result<Weights, Error> {
        let (started, (mut model, mut best)) = (Instant::now(), self.begin(start, &learnt(None))?);
        model.range = if self.imitates { imitation::RANGE } else { 1.0 };
        let (seed, cancel, threads) = (self.seed, &self.cancel.clone(), self.threads);
        let mut last = best.curve.last().copied().unwrap_or(Checkpoint {
            games: 0,
            seconds: 0.0,
            elo: 0.0,
            best: true,
        });
        let (mut games, earlier_seconds) = (last.games, last.seconds);
        let seconds = || earlier_seconds + started.elapsed().as_secs_f64();
        let time = self
            .time
            .or(self.games.is_none().then_some(Self::USUAL_TIME))
            .map(|it| it.as_secs_f64());
        let until = |share: f64| {
            let left =
                time.and_then(|it| Duration::try_from_secs_f64(share * it - earlier_seconds).ok());
            Until { cancel, deadline: left.and_then(|it| started.checked_add(it)) }
        };
        let most_games = self.games.unwrap_or(u64::MAX);
        let done = |games: u64, seconds: f64| {
            let share = |part: f64, whole: f64| if part < whole { part / whole } else { 1.0 };
            share(games as f64, most_games as f64)
                .max(time.map_or(0.0, |time| share(seconds, time)))
        };
        let (mut replay, mut due, mut share) =
            (Replay::new(best.network.0.inputs.len() / 64), 0, done(games, seconds()));

        while share < 1.0 && !cancel.is_cancelled() {
            let (network, rate) = (model.network(), rate(share));
            let depth = self.depth.unwrap_or(depth(games));
            let round = games..most_games.min(games + (games / 64).clamp(8, 512));
            let (mover, scale) = ((!self.imitates).then_some(&network), network.0.scale);
            let player = || Player::new(learnt(mover), scale, depth, until(1.0));
            let practise = |player: &mut Player<'_, G, E>, game| {
                let rng = seeded(seed, game + 1);
                match mover {
                    _ if player.must_stop() => Ok(None),
                    Some(_) => player.practise(start, rng).map(Some),
                    None => {
                        imitation::demonstrate(start, (&learnt(None), scale), player, rng).map(Some)
                    }
                }
            };
            // One thread learns from the last round while the others play this one.
            let fit = || model.fit(&replay, due, rate);
            let played = shared(threads, round, fit, player, practise)?;
            let (played, seen) = (Vec::from_iter(played.into_iter().flatten()), replay.seen);
            played.iter().for_each(|samples| replay.add(samples));
            // The first games are all that a slow game gets.
            let least = if games < 20_000 && !self.imitates { 8 } else { 2 };
            let (fresh, nodes) =
                (replay.seen - seen, played.iter().map(|it| it.nodes).sum::<u64>());
            due = ((nodes / NODES_PER_LESSON) as usize).clamp(least * fresh, 16 * fresh);
            due = due.max(FEWEST_LESSONS.min(256 * fresh));
            games += played.len() as u64;
            share = done(games, seconds());
            (self.progress)(share);

            let is_due = games >= (2 * last.games).max(256)
                || share >= done(last.games, last.seconds) + 0.1
                || time.is_some() && seconds() >= last.seconds + MOST_UNSAVED;
            if share < 1.0 && !is_due {
                continue;
            }
            model.fit(&replay, std::mem::take(&mut due), rate);
            let (rivals, pairs) = (
                [model.network(), best.network.clone()],
                ((games - last.games) / 24).clamp(8, 1000),
            );
            let players = || {
                rivals
                    .each_ref()
                    .map(|it| Player::new(learnt(Some(it)), scale, depth, until(1.0 + OVERTIME)))
            };
            let pair = |sides: &mut _, pair| duel(start, sides, seeded(!seed, games + pair));
            let points: f64 = shared(threads, 0..pairs, || (), players, pair)?.iter().sum();
            if cancel.is_cancelled() {
                break;
            }
            // Half a game each way keeps a clean sweep finite.
            let gain = 400.0 * ((points + 0.5) / (2.0 * pairs as f64 - points + 0.5)).log10();
            let kept = || best.curve.iter().filter(|it| it.best).map(|it| it.elo);
            let (base, peak) = (kept().next_back().unwrap_or(0.0), kept().fold(0.0, f64::max));
            // The later is likely the better, so it need only be within a standard error. That is
            // of the peak, or small losses would add up.
            let least = base.min(peak - 350.0 / (2.0 * pairs as f64).sqrt());
            last = Checkpoint {
                games,
                seconds: seconds(),
                elo: (base + gain).round(),
                // An imitator is not there to win, so the latest is its best.
                best: self.imitates || base + gain >= least,
            };
            if last.best {
                best.network = rivals[0].clone();
            }
            best.curve.push(Checkpoint {
                seconds: time.map_or(earlier_seconds, |_| last.seconds),
                ..last
            });
            (self.checkpoint)(&last, &best);
            share = done(games, seconds());
        }
        if best.curve.is_empty() && !cancel.is_cancelled() { Err(Error::NoTime) } else { Ok(best) }
    }

    fn begin<G: Game>(
        &mut self,
        start: &G,
        own: &impl Evaluation<G>,
    ) -> Result<(Model, Weights), Error> {
        let mut features = Features::default();
        match features.describe(start, 0).count() {
            _ if !(1..=MAX_THREADS).contains(&self.threads) => {
                Err(plywise::Error::ThreadCount(self.threads).into())
            }
            0 => Err(Error::NoFeatures),
            _ if !features.is_sound() => Err(Error::BadFeatures),
            _ if ending(start).is_some() => Err(Error::GameOver),
            _ => Ok(()),
        }?;
        let scale = if self.imitates { imitation::scale(start, own)? } else { scale(start) };
        if let Some(earlier) = self.earlier.take() {
            let rng = seeded(self.seed, !earlier.curve.last().map_or(0, |it| it.games));
            return Ok((Model::of(&earlier.network_for(start)?, rng), earlier));
        }
        let model = Model::random(features.words().len(), scale, seeded(self.seed, 0));
        let (game, options, network) = (self.game.clone(), self.options.clone(), model.network());
        Ok((
            model,
            Weights { game, options, curve: Vec::new(), features: features.count(), network },
        ))
    }
}

/// Many cheap games teach more than a few deep ones, until the network has seen enough of them.
fn depth(games: u64) -> u32 {
    1 + u32::from(games > 100_000) + u32::from(games > 1_000_000)
}

/// At three times this rate, most units die in a game such as Ultimate tic-tac-toe.
fn rate(share: f64) -> f32 {
    (0.0007 * (1.0 - 0.97 * share)) as f32
}

/// The results of the `jobs`, in order. Each thread has `tools` of its own, and the calling one does
/// `first` before it joins in.
fn shared<T, R: Send>(
    threads: usize,
    jobs: std::ops::Range<u64>,
    first: impl FnOnce(),
    tools: impl Fn() -> T + Sync,
    job: impl Fn(&mut T, u64) -> Result<R, Error> + Sync,
) -> Result<Vec<R>, Error> {
    let next = AtomicU64::new(jobs.start);
    let work = || {
        let (mut tools, taken) = (tools(), std::iter::repeat_with(|| next.fetch_add(1, Relaxed)));
        taken
            .take_while(|it| jobs.contains(it))
            .map(|it| Ok((it, job(&mut tools, it)?)))
            .collect::<Result<Vec<_>, Error>>()
    };
    thread::scope(|scope| {
        let helper = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let helpers: Vec<_> =
            (1..threads).map(helper).collect::<Result<_, _>>().map_err(plywise::Error::Thread)?;
        first();
        let mut results = work()?;
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        results.sort_by_key(|it| it.0);
        Ok(results.into_iter().map(|it| it.1).collect())
    })
}
