//! Learning a game's evaluation.

use std::time::Duration;

use plywise::Evaluation;
pub use plywise_learn::{Checkpoint, Weights};
use plywise_learn::{Learnt, Trainer};

use crate::options::values::{parsed, switch, threads, time, within};
use crate::options::{all_cores, options};
use crate::typed::Typed;
use crate::{CommandGame, Context, Event, Result};

options! {
    /// How long to train.
    pub struct TrainOptions {
        /// The time in all, with that of a run that is resumed [default: 1m, with no other limit]
        #[option(time, value = "TIME")]
        time: Option<Duration>,
        /// The games of self-play in all. With no other limit, a seed gives the same file
        #[option(within(1..=u64::MAX), value = "N")]
        games: Option<u64>,
        /// How deep self-play searches [default: from 1 to 3, as the games add up]
        #[option(within(1..=32_u32), value = "N")]
        depth: Option<u32>,
        /// Learn the values of the game's own evaluation, as a start for --resume
        #[option(switch)]
        imitate: bool,
        /// Decides the first weights and the random moves
        #[option(parsed::<u64>, value = "N", default = "0")]
        seed: u64,
        /// Threads [default: all cores]
        #[option(threads, value = "N")]
        threads: Option<usize>,
    }
}

/// What is trained.
pub struct Course<'a> {
    /// The name of the game, for the weights.
    pub name: &'a str,
    /// The options of its rules that were given.
    pub rules: Vec<(&'a str, &'a str)>,
    /// Weights to go on from.
    pub earlier: Option<Weights>,
}

/// Training the games of one kind.
pub trait Trains {
    /// `save` gets each checkpoint, with the best weights so far.
    fn train(
        &self,
        course: Course<'_>,
        options: &TrainOptions,
        context: &Context<'_>,
        save: &mut dyn FnMut(&Checkpoint, &Weights),
    ) -> Result<Weights>;
}

impl<G: CommandGame, E: Evaluation<G> + Clone + Sync> Trains for Typed<G, Learnt<E>> {
    fn train(
        &self,
        course: Course<'_>,
        options: &TrainOptions,
        context: &Context<'_>,
        save: &mut dyn FnMut(&Checkpoint, &Weights),
    ) -> Result<Weights> {
        Ok(trainer(course, options, context, save)
            .run_beside(&self.start, self.evaluation.otherwise.clone())?)
    }
}

fn trainer<'a>(
    course: Course<'_>,
    options: &TrainOptions,
    context: &'a Context<'_>,
    save: &'a mut dyn FnMut(&Checkpoint, &Weights),
) -> Trainer<'a> {
    (course
        .rules
        .iter()
        .fold(Trainer::new(course.name), |it, (name, value)| it.option(name, value)))
    .time(options.time)
    .games(options.games)
    .depth(options.depth)
    .imitate(options.imitate)
    .seed(options.seed)
    .threads(options.threads.unwrap_or_else(all_cores))
    .resume(course.earlier)
    .cancel(&context.cancel)
    .checkpoint(save)
    .progress(|share| (context.listen)(Event::Count((1000.0 * share) as usize, 1000)))
}

/// The learning curve, as SVG.
pub fn plot(weights: &Weights) -> String {
    let points = weights.curve.iter().map(|it| (it.games as f64, it.elo.into()));
    plywise_lab::experiment::plot_curves(
        &format!("Learning {}", weights.title()),
        ("Games of self-play", "Elo over the untrained start"),
        [("checkpoints", [(0.0, 0.0.into())].into_iter().chain(points).collect())],
    )
}
