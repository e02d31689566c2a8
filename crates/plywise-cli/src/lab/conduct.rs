//! How any experiment is run and reported.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use indicatif::HumanBytes;
use plywise_lab::experiment::{Error, Forecast, Record, Runner, write_csv};

use crate::Status;
use crate::console::{self, interruption};
use crate::flags::{all_cores, parse_threads};
use crate::output::{Destination, Progress};

const NOTABLE_SECONDS: f64 = 30.0;
const MOST_SECONDS: f64 = 3600.0;
const MOST_BYTES: f64 = 8e9;

#[derive(clap::Args)]
#[command(next_help_heading = "Running and output")]
pub(super) struct Conduct {
    /// Decides the trees, the positions and the random orders
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
    /// Searches to run at once; no count depends on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// Print one JSON object a line
    #[arg(long)]
    pub(super) json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print every measurement in place of the means: as CSV, or as JSON with --json
    #[arg(long)]
    raw: bool,
    /// Also write a plot to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Start even if it is expected to take over an hour or 8 GB
    #[arg(long)]
    force: bool,
}

/// The forms of an experiment's result. Only those that are asked for get computed.
pub(super) struct Forms<'a> {
    pub(super) text: &'a dyn Fn() -> String,
    pub(super) records: &'a mut dyn Iterator<Item = Record>,
    pub(super) raw: &'a mut dyn Iterator<Item = Record>,
    pub(super) plot: &'a dyn Fn() -> String,
    /// Whether all searches found the values that they should.
    pub(super) is_sound: bool,
}

impl Conduct {
    /// Runs `experiment` under a progress bar, unless it would cost too much.
    pub(super) fn run<T>(
        &self,
        forecast: Forecast,
        experiment: impl FnOnce(&Runner<'_>) -> Result<T, Error>,
    ) -> anyhow::Result<T> {
        self.plot_file(None)?;
        self.announce(forecast)?;
        let progress = Progress::bar();
        let count = |finished, all| progress.count(finished, all);
        Ok(experiment(
            &Runner::new().threads(self.threads).cancel(&interruption()).progress(&count),
        )?)
    }

    /// Where the plot goes, unless that would replace `input` or saved results.
    pub(super) fn plot_file(&self, input: Option<&Path>) -> anyhow::Result<Option<Destination>> {
        self.svg.as_ref().map(|path| Destination::picture(path, "SVG", input)).transpose()
    }

    pub(super) fn is_text(&self) -> bool {
        !(self.json || self.csv || self.raw)
    }

    pub(super) fn report(&self, forms: Forms<'_>) -> anyhow::Result<Status> {
        // The plot comes first, so that a closed pipe cannot lose it; its error comes last.
        let plotted = self.plot_file(None)?.map_or(Ok(()), |file| file.write(&(forms.plot)()));
        let mut out = BufWriter::new(console::out());
        let rows = if self.raw { forms.raw } else { forms.records };
        if self.is_text() {
            writeln!(out, "{}", (forms.text)())?;
        } else if self.json {
            for row in rows {
                writeln!(out, "{}", serde_json::to_string(&row)?)?;
            }
        } else {
            write_csv(rows, &mut out)?;
        }
        out.flush()?;
        plotted?;
        if forms.is_sound {
            return Ok(Status::Done);
        }
        console::warn(format_args!("error: a check failed: searches that must agree do not"));
        Ok(Status::Differs)
    }

    fn announce(&self, forecast: Forecast) -> anyhow::Result<()> {
        let cores = all_cores();
        let threads = self.threads.unwrap_or(cores).min(forecast.trials);
        let seconds = forecast.seconds / threads.min(cores) as f64;
        let bytes = forecast.bytes * threads as f64;
        let is_too_much = seconds > MOST_SECONDS || bytes > MOST_BYTES;
        let memory =
            if bytes > 1e9 { format!(" and {}", HumanBytes(bytes as u64)) } else { "".into() };
        let cost = format!("this experiment would take roughly {}{memory}", span(seconds));
        if is_too_much && !self.force {
            bail!("{cost}; ask for less depth or a smaller sample, or start it with --force");
        } else if is_too_much || seconds > NOTABLE_SECONDS {
            console::warn(format_args!("note: {}", cost.replace("would", "will")));
        }
        Ok(())
    }
}

fn span(seconds: f64) -> String {
    let units = [("years", 3.156e7), ("days", 86_400.0), ("hours", 3600.0), ("minutes", 60.0)];
    let unit = units.into_iter().find(|unit| seconds >= 2.0 * unit.1);
    let (name, length) = unit.unwrap_or(("seconds", 1.0));
    match seconds / length {
        count @ ..1e6 => format!("{count:.0} {name}"),
        count => format!("{count:.0e} {name}"),
    }
}
