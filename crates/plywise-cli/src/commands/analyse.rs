//! The `solve` and `search` commands.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use plywise_service::analysis::Analysis;
use plywise_service::options::{BatchOptions, HeuristicOptions, SearchOptions, SolveOptions, Task};
use plywise_service::session::View;

use super::batch::Batch;
use super::flags::{Flags, Games, PositionArgs};
use crate::Status;
use crate::console::{self, interruption};
use crate::formats::{self, Progress, Totals, results};

#[derive(Args)]
pub(super) struct SolveArgs {
    #[command(flatten)]
    options: Flags<SolveOptions>,
    #[command(flatten)]
    common: AnalysisArgs,
}

#[derive(Args)]
pub(super) struct SearchArgs {
    #[command(flatten)]
    options: Flags<SearchOptions>,
    #[command(flatten)]
    heuristics: Flags<HeuristicOptions>,
    #[command(flatten)]
    common: AnalysisArgs,
}

#[derive(Args)]
struct AnalysisArgs {
    /// The game
    game: String,
    #[command(flatten)]
    position: PositionArgs,
    /// Read one position a line from this file; - is standard input
    #[arg(long, conflicts_with = "position")]
    file: Option<PathBuf>,
    /// Write each result of --file to this new file as it comes, as JSON Lines
    #[arg(long, value_name = "FILE", requires = "file", conflicts_with = "position")]
    output: Option<PathBuf>,
    /// Go on with --output from where it ends, if it is of the same input and options
    #[arg(long, requires = "output")]
    resume: bool,
    #[command(flatten)]
    batch: Flags<BatchOptions>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub(super) fn solve(games: &Games<'_>, args: &SolveArgs) -> anyhow::Result<Status> {
    run(games, args.options.task(), HeuristicOptions::default(), &args.common)
}

pub(super) fn search(games: &Games<'_>, args: &SearchArgs) -> anyhow::Result<Status> {
    run(games, args.options.task(), args.heuristics.clone(), &args.common)
}

fn run(
    games: &Games<'_>,
    task: Task,
    heuristics: HeuristicOptions,
    args: &AnalysisArgs,
) -> anyhow::Result<Status> {
    let game = (args.game.as_str(), &games.options, games.open(&args.game)?);
    let analysis = &Analysis::new(game, task, &args.batch, heuristics)?;
    let status = match &args.file {
        Some(input) => {
            let output = args.output.as_deref();
            Batch { analysis, input, output, resumes: args.resume, is_json: args.json }.run()?
        }
        None => one_position(analysis, args)?,
    };
    Ok(if interruption().is_cancelled() { Status::Interrupted } else { status })
}

fn one_position(analysis: &Analysis, args: &AnalysisArgs) -> anyhow::Result<Status> {
    let (text, cancel) = (args.position.text()?, interruption());
    let mut session = analysis.session();
    if !args.json {
        session.set_up(&text)?;
        let View { board, player, player_names, result, .. } = session.view();
        let turn = format!("{} to move", player_names[player.index()]);
        writeln!(
            console::out(),
            "{board}\n{}\n",
            result.map_or(&turn[..], |_| "the game is over")
        )?;
    }
    let progress = Progress::start();
    let show = |row| progress.show(results::brief(&row));
    let row = session.analyse(Some(&text), &analysis.task, &cancel, Some(&show))?;
    drop(progress);
    if args.json {
        formats::json(&row)?;
        row.difference.iter().for_each(console::warn);
    } else {
        results::summary(&row, &analysis.resources)?;
    }
    let mut totals = Totals::default();
    totals.add(&row);
    Ok(totals.status())
}
