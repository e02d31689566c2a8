//! The `solve` and `search` commands.

mod analysis;
mod answer;
mod args;
mod batch;
mod pool;
mod saved;
mod stamp;
mod summary;
mod table;

use std::io::Write;
use std::sync::Arc;

pub use analysis::Analysis;
pub use answer::Answer;
pub(crate) use args::{SearchArgs, SolveArgs};
pub use pool::{Pool, Ticket};
pub use stamp::{Earlier, FORMAT, Stamper};

use crate::Status;
use crate::analyst::Totals;
use crate::console::{self, interruption};
use crate::output::{self, Progress};
use args::AnalysisArgs;

pub(crate) fn run(analysis: Analysis, args: &AnalysisArgs) -> anyhow::Result<Status> {
    let status = match &args.file {
        Some(path) => batch::run(&Arc::new(analysis), path, args)?,
        None => one_position(&analysis, args)?,
    };
    Ok(if interruption().is_cancelled() { Status::Interrupted } else { status })
}

fn one_position(analysis: &Analysis, args: &AnalysisArgs) -> anyhow::Result<Status> {
    let Analysis { ref game, ref task, resources, .. } = *analysis;
    let (text, mut analyst) = (args.position.text()?, game.0.analyst(resources));
    let cancel = &interruption();
    if !args.shared.json {
        writeln!(console::out(), "{}\n", analyst.draw(&text)?)?;
    }
    let progress = Progress::start();
    let row =
        analyst.analyse(&text, task, cancel, Some(&|row| progress.show(summary::brief(row))))?;
    drop(progress);
    if args.shared.json {
        output::json(&row)?;
        row.difference.iter().for_each(console::warn);
    } else {
        summary::summary(&row, resources)?;
    }
    let mut totals = Totals::default();
    totals.add(&row);
    Ok(totals.status())
}
