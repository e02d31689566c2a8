//! Experiments on deepening, move ordering and algorithms.

mod options;
mod run;
mod sample;

use plywise::{Evaluation, Game, OwnEvaluation};
use plywise_lab::experiment::{
    Blind, Diagnosis, Findings, Ordering, Record, Relatedness, Size, Stage, Standings, Study,
    SyntheticTree,
};

pub use options::{
    CompareOptions, OrderingOptions, ReadingOptions, RunOptions, SampleOptions, StudyOptions,
};
pub use sample::Positions;

use crate::typed::Typed;
use crate::{CommandGame, Context, Result, counted};

/// What an experiment has found, with its settings.
pub enum Experiment {
    /// Whether deepening pays on random trees.
    Deepening(Study, Findings),
    /// From what relatedness on it does.
    Sweep(Study, Findings),
    /// Whether it does on the positions that the words describe.
    Ordering(Ordering, Diagnosis, String),
    /// The work of each algorithm on them, with this seed.
    Comparison(u64, Standings, String),
}

impl Experiment {
    /// The means, or every measurement.
    pub fn records(&self, are_raw: bool) -> Box<dyn Iterator<Item = Record> + '_> {
        match self {
            Self::Deepening(_, it) | Self::Sweep(_, it) if are_raw => Box::new(it.raw_records()),
            Self::Deepening(_, it) => Box::new(it.records()),
            Self::Sweep(_, it) => Box::new(it.sweep_records()),
            Self::Ordering(_, it, _) if are_raw => Box::new(it.raw_records()),
            Self::Ordering(_, it, _) => Box::new(it.records()),
            Self::Comparison(_, it, _) if are_raw => Box::new(it.raw_records()),
            Self::Comparison(_, it, _) => Box::new(it.records()),
        }
    }

    /// As SVG.
    pub fn plot(&self) -> String {
        match self {
            Self::Deepening(_, it) => it.plot(),
            Self::Sweep(_, it) => it.sweep_plot(),
            Self::Ordering(_, it, subject) => it.plot(subject),
            Self::Comparison(_, it, subject) => it.plot(subject),
        }
    }

    /// Which checks were left out.
    pub fn omission(&self) -> Option<String> {
        let (Self::Deepening(_, it) | Self::Sweep(_, it)) = self else { return None };
        omission(it)
    }

    /// Whether all searches found the values that they should.
    pub fn is_sound(&self) -> bool {
        match self {
            Self::Deepening(_, it) | Self::Sweep(_, it) => it.is_sound(),
            Self::Ordering(_, it, _) => it.roots_agree(),
            Self::Comparison(_, it, _) => it.values_agree(),
        }
    }
}

/// The study of deepening on random trees, or its sweep over their relatedness.
pub fn study(options: &StudyOptions, is_sweep: bool, context: &Context<'_>) -> Result<Experiment> {
    let study = options.over(if is_sweep { Study::sweep() } else { Study::default() })?;
    let findings = options.run.run(study.forecast()?, context, |runner| study.run(runner))?;
    Ok(if is_sweep { Experiment::Sweep } else { Experiment::Deepening }(study, findings))
}

/// Every algorithm on the same random trees.
pub fn compare_on_trees(options: &CompareOptions, context: &Context<'_>) -> Result<Experiment> {
    let size = Size::new(options.branching, options.depth.unwrap_or(6))?;
    let rho = options.rho.unwrap_or(Relatedness::RELATED);
    let trees = SyntheticTree::sample(size, rho, options.sample.count(), options.run.seed)?;
    let subject = format!("{} of {size}, {rho}", counted(trees.len() as u64, "tree"));
    compare((&trees, &OwnEvaluation), options, Some(size.depth()), (subject, true), context)
}

fn compare<G: Game + Sync, E: Evaluation<G> + Clone + Sync>(
    (positions, evaluation): (&[G], &E),
    options: &CompareOptions,
    depth: Option<u32>,
    (subject, is_on_trees): (String, bool),
    context: &Context<'_>,
) -> Result<Experiment> {
    let comparison = options.comparison(depth, is_on_trees);
    let forecast = comparison.forecast(positions, evaluation)?;
    let standings =
        options.run.run(forecast, context, |it| comparison.run(positions, evaluation, it))?;
    Ok(Experiment::Comparison(options.run.seed, standings, subject))
}

/// The experiments on a game, which is called `name`.
pub trait Experiments {
    /// How well shallow searches predict deep ones.
    fn ordering(
        &self,
        name: &str,
        source: Positions,
        options: &OrderingOptions,
        context: &Context<'_>,
    ) -> Result<Experiment>;
    /// Every algorithm on the same positions.
    fn compare(
        &self,
        name: &str,
        source: Positions,
        options: &CompareOptions,
        context: &Context<'_>,
    ) -> Result<Experiment>;
}

impl<G: CommandGame, E: Evaluation<G> + Clone + Sync> Experiments for Typed<G, E> {
    fn ordering(
        &self,
        name: &str,
        source: Positions,
        options: &OrderingOptions,
        context: &Context<'_>,
    ) -> Result<Experiment> {
        let (mut ordering, seed) = (Ordering::new(options.depth), options.run.seed);
        (ordering.reading, ordering.schedule) =
            (options.reading.reading(), options.reading.schedule);
        ordering.seed = seed;
        let evaluate = |position: &G| match options.blind {
            Some(Blind::Noise(_)) => Blind::Noise(seed).evaluate(position),
            Some(blind) => blind.evaluate(position),
            None => self.evaluation.evaluate(position),
        };
        let usual = (Stage::early(&self.start), seed);
        let (positions, sample) = options.sample.draw(&self.start, source, usual, context)?;
        let forecast = ordering.forecast(&positions, &evaluate)?;
        let diagnosis =
            options.run.run(forecast, context, |it| ordering.run(&positions, &evaluate, it))?;
        Ok(Experiment::Ordering(ordering, diagnosis, format!("{name}, {sample}")))
    }

    fn compare(
        &self,
        name: &str,
        source: Positions,
        options: &CompareOptions,
        context: &Context<'_>,
    ) -> Result<Experiment> {
        let (stage, goal) = match options.depth {
            Some(depth) => (Stage::early(&self.start), format!("depth {depth}")),
            None => (Stage::late(&self.start), "solved".into()),
        };
        let (positions, sample) =
            options.sample.draw(&self.start, source, (stage, options.run.seed), context)?;
        let subject = (format!("{name}, {sample}, {goal}"), false);
        compare((&positions, &self.evaluation), options, options.depth, subject, context)
    }
}

/// Which checks the trees were too large for.
pub fn omission(findings: &Findings) -> Option<String> {
    let unchecked = findings.rows().iter().filter(|row| !row.is_checked_by_minimax());
    let mut sizes: Vec<_> = unchecked.map(|row| row.size.to_string()).collect();
    sizes.dedup();
    (!sizes.is_empty()).then(|| {
        format!(
            "At {}, true values come from alpha-beta: the check against full minimax is left out, \
             and so is the worst order.",
            sizes.join(", ")
        )
    })
}
