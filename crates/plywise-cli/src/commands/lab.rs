//! The `lab` command.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::{Args, Subcommand};
use plywise_lab::experiment::write_csv;
use plywise_service::lab::{
    self, CompareOptions, Experiment, OrderingOptions, Positions, StudyOptions,
};
use plywise_service::options::Options;
use plywise_service::{Context, Event};

use super::flags::{Flags, Games, refuse_flag};
use crate::Status;
use crate::console::{self, interruption};
use crate::formats::{self, Destination, Progress};

#[derive(Args)]
pub(super) struct LabArgs {
    #[command(subcommand)]
    experiment: Kind,
}

#[derive(Subcommand)]
enum Kind {
    /// Does iterative deepening pay on random trees? Yamagishi's study, with intervals
    #[command(after_help = "Examples:
  plywise lab deepening
  plywise lab deepening --trees 50 --json
  plywise lab deepening --sizes 4x6 --fail hard --ties shuffled")]
    Deepening(StudyArgs),
    /// The same from unrelated trees to related ones, to find where deepening breaks even
    #[command(after_help = "Examples:
  plywise lab sweep --svg sweep.svg
  plywise lab sweep --branching 2,4,8 --depth 4,6 --csv")]
    Sweep(StudyArgs),
    /// Do shallow searches predict deep ones in a game, and what does deepening save?
    #[command(after_help = "Examples:
  plywise lab ordering othello --eval discs
  plywise lab ordering connect4 --depth 8 --file openings.txt")]
    #[command(mut_args(|it| if it.get_id() == "game" { it.required(true).help("The game") } else { it }))]
    Ordering(SampleArgs<OrderingOptions>),
    /// Every algorithm on the same random trees or positions
    #[command(after_help = "Examples:
  plywise lab compare --branching 4 --depth 8 --rho unrelated
  plywise lab compare othello --left 16 --algorithm alphabeta,pvs,mtdf,negac
  plywise lab compare kalah --depth 12 --table on --aspiration off")]
    Compare(SampleArgs<CompareOptions>),
}

#[derive(Args)]
struct StudyArgs {
    #[command(flatten)]
    options: Flags<StudyOptions>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Args)]
struct SampleArgs<T: Options> {
    /// The game [default: random trees]
    game: Option<String>,
    /// One position [default: seeded ones]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,
    /// Read one position a line from this file; - is standard input
    #[arg(long, conflicts_with = "position", requires = "game")]
    file: Option<PathBuf>,
    #[command(flatten)]
    options: Flags<T>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Running and output")]
struct OutputArgs {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print every measurement in place of the means: as CSV, or as JSON with --json
    #[arg(long)]
    raw: bool,
    /// Also write a plot to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub(super) fn run(games: &Games<'_>, args: &LabArgs) -> anyhow::Result<Status> {
    match &args.experiment {
        Kind::Deepening(args) => {
            args.output.report(None, |it| lab::study(&args.options, false, it))
        }
        Kind::Sweep(args) => args.output.report(None, |it| lab::study(&args.options, true, it)),
        Kind::Compare(args @ SampleArgs { game: None, .. }) => {
            let refuse = |(name, _)| anyhow::bail!("--{name} is an option of a game; name one");
            games.options.given().try_for_each(refuse)?;
            args.output.report(None, |it| lab::compare_on_trees(&args.options, it))
        }
        Kind::Compare(args) => {
            let (name, source) = args.source()?;
            let game = games.open(name)?;
            args.output
                .report(args.file.as_deref(), |it| game.compare(name, source, &args.options, it))
        }
        Kind::Ordering(args) => {
            let (name, source) = args.source()?;
            let game = games.open(name)?;
            args.output
                .report(args.file.as_deref(), |it| game.ordering(name, source, &args.options, it))
        }
    }
}

impl<T: Options> SampleArgs<T> {
    fn source(&self) -> anyhow::Result<(&str, Positions)> {
        let source = match (&self.file, &self.position) {
            (Some(path), _) => Positions::File(formats::open(path)?),
            (_, Some(given)) => refuse_flag(given).map(|()| Positions::One(given.clone()))?,
            _ => Positions::Seeded,
        };
        Ok((self.game.as_deref().unwrap_or_default(), source))
    }
}

impl OutputArgs {
    fn report(
        &self,
        input: Option<&Path>,
        run: impl FnOnce(&Context<'_>) -> plywise_service::Result<Experiment>,
    ) -> anyhow::Result<Status> {
        let plot =
            self.svg.as_ref().map(|it| Destination::picture(it, "SVG", input)).transpose()?;
        let (progress, has_bad_lines) = (Progress::bar(), AtomicBool::new(false));
        let listen = |event| {
            if let Event::BadLine(line, cause) = &event {
                has_bad_lines.store(true, Relaxed);
                // If the pipe is closed, the results say so.
                _ = self.json.then(|| formats::bad_line(*line, cause));
            }
            progress.hear(event);
        };
        let found = run(&Context { cancel: interruption(), listen: &listen })?;
        drop(progress);
        // The plot comes first, so that a closed pipe cannot lose it; its error comes last.
        let plotted = plot.map_or(Ok(()), |file| file.write(found.plot()));
        let (mut out, mut rows) = (BufWriter::new(console::out()), found.records(self.raw));
        if self.json || self.csv || self.raw {
            found.omission().inspect(|it| console::warn(format_args!("note: {it}")));
        }
        match (self.json, self.csv || self.raw) {
            (true, _) => {
                rows.try_for_each(|it| writeln!(out, "{}", serde_json::to_string(&it)?))?
            }
            (_, true) => write_csv(rows, &mut out)?,
            _ => writeln!(out, "{}", formats::lab::text(&found))?,
        }
        out.flush()?;
        plotted?;
        let status = if has_bad_lines.into_inner() { Status::BadInput } else { Status::Done };
        if found.is_sound() {
            return Ok(status);
        }
        console::warn("error: a check failed: searches that must agree do not");
        Ok(status.max(Status::Differs))
    }
}
