//! The grammar of `solve` and `search`.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use plywise::{Algorithm, MAX_DEPTH, Schedule};

use super::Analysis;
use crate::analyst::{Goal, Task};
use crate::flags::{PositionArgs, SharedArgs, all_cores, parse_threads, parse_window};
use crate::memory::parse_hash;
use crate::resources::{HeuristicArgs, Resources};
use crate::{Catalogue, GameOptions};

#[derive(Args)]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    pub(crate) common: AnalysisArgs,
    /// Find only whether it is a win, a loss or a draw
    #[arg(long)]
    wld: bool,
}

#[derive(Args)]
pub(crate) struct SearchArgs {
    #[command(flatten)]
    pub(crate) common: AnalysisArgs,
    /// Stop after this depth. With no limit at all, the search takes one second
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// The depths to visit: every, twos, halfway or adaptive [default: twos; every, if selective]
    #[arg(long, value_name = "NAME", conflicts_with = "no_deepening")]
    schedule: Option<Schedule>,
    #[command(flatten)]
    pub(crate) heuristics: HeuristicArgs,
}

#[derive(Args)]
pub(crate) struct AnalysisArgs {
    /// The game
    pub(crate) game: String,
    #[command(flatten)]
    pub(crate) position: PositionArgs,
    /// Read one position a line from this file; - is standard input
    #[arg(long, conflicts_with = "position")]
    pub(crate) file: Option<PathBuf>,
    /// Write each result of --file to this new file as it comes, as JSON Lines
    #[arg(long, value_name = "FILE", requires = "file", conflicts_with = "position")]
    pub(crate) output: Option<PathBuf>,
    /// Go on with --output from where it ends, if it is of the same input and options
    #[arg(long, requires = "output")]
    pub(crate) resume: bool,
    /// Score every move
    #[arg(long, conflicts_with = "lines")]
    all_moves: bool,
    /// Score the best K moves
    #[arg(long, value_name = "K")]
    lines: Option<NonZero<usize>>,
    /// Compare with the answers written beside each position
    #[arg(long)]
    check: bool,
    /// Stop each position after this long, such as 500ms or 10s
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Stop each position after this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// pvs, alphabeta, aspiration, mtdf, negac, sss or dual [default: the game's own to solve, and
    /// pvs or aspiration to search]
    #[arg(long, value_name = "NAME")]
    algorithm: Option<Algorithm>,
    /// The starting window, or the range to bisect. A score outside it is still found
    #[arg(long, value_name = "LO,HI", allow_hyphen_values = true, value_parser = parse_window)]
    window: Option<(f64, f64)>,
    /// Go straight to the last depth, with no shallower searches first
    #[arg(long)]
    no_deepening: bool,
    /// Threads in all [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// Positions of a file to work on at once; they share the threads [default: one a thread]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub(crate) jobs: Option<usize>,
    /// The memory of all tables together
    #[arg(long, value_name = "MB", default_value_t = 128, value_parser = parse_hash)]
    pub(crate) hash: usize,
    /// Empty the tables before each position, outside its time
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    pub(crate) shared: SharedArgs,
}

impl SolveArgs {
    pub(crate) fn analysis(
        &self,
        games: &Catalogue,
        options: &GameOptions,
    ) -> anyhow::Result<Analysis> {
        let task = self.common.task(if self.wld { Goal::Verdict } else { Goal::Score });
        self.common.analysis(games, options, task, HeuristicArgs::default())
    }
}

impl SearchArgs {
    pub(crate) fn analysis(
        &self,
        games: &Catalogue,
        options: &GameOptions,
    ) -> anyhow::Result<Analysis> {
        let mut task =
            self.common.task(Goal::Search { depth: self.depth, schedule: self.schedule });
        let is_unlimited = self.depth.is_none() && task.nodes.is_none();
        task.time = task.time.or(is_unlimited.then_some(Duration::from_secs(1)));
        self.common.analysis(games, options, task, self.heuristics)
    }
}

impl AnalysisArgs {
    fn task(&self, goal: Goal) -> Task {
        Task {
            goal,
            lines: if self.all_moves { Some(usize::MAX) } else { self.lines.map(NonZero::get) },
            checks: self.check,
            time: self.time,
            nodes: self.nodes,
            algorithm: self.algorithm,
            window: self.window,
            deepens: !self.no_deepening,
            is_fresh: self.fresh,
        }
    }

    fn analysis(
        &self,
        games: &Catalogue,
        options: &GameOptions,
        task: Task,
        heuristics: HeuristicArgs,
    ) -> anyhow::Result<Analysis> {
        let threads = self.threads.unwrap_or_else(all_cores);
        let resources = Resources::new(threads, self.hash, self.shared.instructions());
        let game = games.open(&self.game, options)?;
        Ok(Analysis::new((&self.game, options), game, task, Resources { heuristics, ..resources }))
    }
}
