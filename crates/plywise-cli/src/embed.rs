//! The commands for a host program, which has its own streams and wants results and not text.
//!
//! This is public for the Python package only, and may change in any release.

use std::ffi::OsString;

use anyhow::{bail, ensure};

pub use crate::analyse::{Analysis, Answer, Earlier, FORMAT, Pool, Stamper, Ticket};
pub use crate::analyst::Row;
pub use crate::console::Console;
pub use crate::input::Item;

use crate::grammar::Command;
use crate::invocation::{Invocation, grammar};
use crate::{Catalogue, Status};

/// Runs the command whose words are `args`.
///
/// # Errors
/// Those that the program would print.
pub fn run(catalogue: &Catalogue, args: &[String], console: Console) -> anyhow::Result<Status> {
    let invocation = parse(catalogue, args)?;
    console.lend(|| invocation.execute(catalogue))
}

/// Prepares the `solve` or `search` command whose words are `args`.
///
/// # Errors
/// They are not such a command.
pub fn analysis(catalogue: &Catalogue, args: &[String]) -> anyhow::Result<Analysis> {
    let Invocation { command, game_options, .. } = parse(catalogue, args)?;
    let (analysis, common) = match &command {
        Command::Solve(args) => (args.analysis(catalogue, &game_options), &args.common),
        Command::Search(args) => (args.analysis(catalogue, &game_options), &args.common),
        _ => bail!("only solve and search analyse positions"),
    };
    let stray = common.position.text()?;
    ensure!(stray.is_empty(), "{stray} is not an option of this call");
    ensure!(common.file.is_none(), "--file is not an option of this call");
    analysis
}

/// The names of the games.
pub fn games(catalogue: &Catalogue) -> Vec<&'static str> {
    catalogue.names().collect()
}

/// The names of the options that change the rules of some game.
pub fn rule_options(catalogue: &Catalogue) -> Vec<&'static str> {
    catalogue.options().of_rules().collect()
}

/// The long flags of all commands, and of a side of a match.
pub fn flags(catalogue: &Catalogue) -> Vec<String> {
    fn of(command: &clap::Command) -> Vec<String> {
        let names = command.get_arguments().filter_map(|arg| arg.get_long_and_visible_aliases());
        names.flatten().map(String::from).chain(command.get_subcommands().flat_map(of)).collect()
    }
    [of(&grammar(catalogue)), of(&crate::matches::side_grammar())].concat()
}

fn parse(catalogue: &Catalogue, args: &[String]) -> Result<Invocation, clap::Error> {
    let words = ["plywise"].into_iter().chain(args.iter().map(String::as_str));
    Invocation::parse(catalogue, words.map(OsString::from).collect())
}
