//! Parsing a command line, with the games and options that a catalogue adds, and running it.

use std::ffi::OsString;
use std::path::Path;

use anyhow::bail;
use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory, FromArgMatches};

use crate::grammar::{Cli, Command};
use crate::protocol::Identity;
use crate::{Catalogue, GameOptions, Protocol, Status};
use crate::{analyse, bench, console, engine, explain, lab, matches, perft, play};

/// A command line, parsed.
pub(crate) struct Invocation {
    pub(crate) command: Command,
    pub(crate) game_options: GameOptions,
    program: String,
}

impl Invocation {
    pub(crate) fn parse(
        catalogue: &Catalogue,
        mut args: Vec<OsString>,
    ) -> Result<Self, clap::Error> {
        if let [program] = &args[..]
            && let Some(game) = game_named_by(catalogue, program.as_ref())
        {
            args.extend(["engine".into(), game.into()]);
        }
        let program = args.first().and_then(|path| Path::new(path).file_stem()?.to_str());
        let program = program.unwrap_or("plywise").to_owned();
        let matches = grammar(catalogue).try_get_matches_from(args)?;
        let mut innermost = &matches;
        while let Some((_, inner)) = innermost.subcommand() {
            innermost = inner;
        }
        let game_options = catalogue.options().given_in(innermost);
        Ok(Self { command: Cli::from_arg_matches(&matches)?.command, game_options, program })
    }

    pub(crate) fn execute(self, catalogue: &Catalogue) -> anyhow::Result<Status> {
        let options = &self.game_options;
        let open = |name: &str| catalogue.open(name, options);
        let open_any = |name: Option<&str>, remedy| match (name, options.any_given()) {
            (None, Some(option)) => bail!("--{option} {remedy}"),
            _ => name.map(|name| Ok(open(name)?.0)).transpose(),
        };
        match self.command {
            Command::Solve(args) => analyse::run(args.analysis(catalogue, options)?, &args.common),
            Command::Search(args) => analyse::run(args.analysis(catalogue, options)?, &args.common),
            Command::Perft(args) => perft::run(&open(&args.game)?, &args),
            Command::Explain(args) => {
                let game = open_any(args.game.as_deref(), "needs --game")?;
                explain::run(game.as_deref().map(|it| it as _), catalogue.names(), &args)
            }
            Command::Lab(args) => lab::run(
                open_any(args.game(), "is an option of a game; name one")?
                    .as_deref()
                    .map(|it| it as _),
                &args,
            ),
            Command::Review(args) => open(&args.game)?.0.review(&args),
            Command::Play(args) => play::run(&open(&args.game)?, &args),
            Command::Engine(args) => engine::run(catalogue, options, &args),
            Command::Match(args) => {
                let side = |options: &_| Ok(catalogue.open(&args.game, options)?.0 as _);
                let protocol = catalogue.protocol(&args.game);
                matches::run(side, (&catalogue.options(), options), protocol, &args)
            }
            Command::Bench(args) => bench::run(catalogue, &args),
            Command::Completions { shell } => {
                console::out().write_all(&completions(catalogue, shell, &self.program))?;
                Ok(Status::Done)
            }
        }
    }
}

/// The script is for the name that this program was installed under.
fn completions(catalogue: &Catalogue, shell: clap_complete::Shell, program: &str) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar(catalogue), program, &mut script);
    script
}

/// Many GUIs pass no arguments, so the program's own name can make it an engine.
fn game_named_by(catalogue: &Catalogue, program: &Path) -> Option<&'static str> {
    let name = program.file_stem()?.to_str()?.to_lowercase();
    catalogue.names().find(|&game| match name.starts_with("pbrain-") {
        true => catalogue.protocol(game) == Protocol::Gomocup,
        false => name.ends_with(&format!("-{game}")),
    })
}

pub(crate) fn grammar(catalogue: &Catalogue) -> clap::Command {
    let Identity { name, version } = catalogue.identity;
    let command = with_games(Cli::command(), catalogue).version(version);
    command.display_name(name.to_lowercase())
}

/// Gives every command that takes a game the catalogue's names and options.
fn with_games(command: clap::Command, catalogue: &Catalogue) -> clap::Command {
    let mut command = command.mut_subcommands(|inner| with_games(inner, catalogue));
    if let Some(help) = command.get_after_help().filter(|_| !catalogue.has_bundled_games) {
        let text = help.to_string().split("Examples:").take(1).collect::<String>();
        command = command.after_help(text.trim_end().to_owned());
    }
    if command.get_arguments().all(|arg| arg.get_id() != "game") {
        return command;
    }
    let names = PossibleValuesParser::new(catalogue.names());
    let with_names = |arg: Arg| match arg.get_id().as_str() {
        "game" => arg.value_parser(names.clone()).ignore_case(true),
        _ => arg,
    };
    catalogue.options().add_to(command.mut_args(with_names))
}
