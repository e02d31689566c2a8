//! Whole commands.

use std::ffi::OsString;
use std::io::Write;

use plywise::Cancel;
use plywise_cli::Catalogue;
use plywise_cli::embed::{self, Console};
use pyo3::prelude::*;

use crate::errors::raised;
use crate::rules::Rules;
use crate::stream::{Sink, Source};
use crate::waiting::aside;

/// The names of the bundled games.
#[pyfunction]
pub(crate) fn games() -> Vec<&'static str> {
    embed::games(&Catalogue::bundled())
}

/// The names of the options that change a bundled game's rules.
#[pyfunction]
pub(crate) fn rule_options() -> Vec<&'static str> {
    embed::rule_options(&Catalogue::bundled())
}

/// The long flags of all commands.
#[pyfunction]
pub(crate) fn flags() -> Vec<String> {
    embed::flags(&Catalogue::bundled())
}

/// The `plywise` program, on the process's own streams.
#[pyfunction]
pub(crate) fn main(py: Python<'_>, args: Vec<OsString>) -> u8 {
    let status = py.detach(|| plywise_cli::run(&Catalogue::bundled(), args));
    let _ = std::io::stdout().flush();
    status as u8
}

/// Runs a command for the game of `rules`, or else for the bundled ones, and gives its status.
#[pyfunction]
pub(crate) fn run(
    py: Python<'_>,
    args: Vec<String>,
    rules: Option<&Rules>,
    streams: [Py<PyAny>; 3],
    is_interactive: bool,
) -> PyResult<u8> {
    let [input, out, warnings] = streams;
    let command = move |catalogue, cancel| {
        let console = Console::new(Source::new(input), Sink(out), Sink(warnings), cancel);
        embed::run(&catalogue, &args, console).map(|status| status as u8)
    };
    match rules {
        Some(rules) => rules.guard(|| command(rules.catalogue(), Cancel::new()))?,
        // Only the calling thread can ask for input in a notebook.
        None if is_interactive => py.detach(|| command(Catalogue::bundled(), Cancel::new())),
        None => aside(py, |cancel| command(Catalogue::bundled(), cancel))?,
    }
    .map_err(raised)
}
