//! The flags of a match, and of each of its sides.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::{CommandFactory, FromArgMatches, value_parser};
use plywise::MAX_DEPTH;
use plywise_lab::matches::{Pace, Sprt};

use crate::GameOptions;
use crate::flags::{MachineArgs, parse_threads, parse_window};
use crate::options::Declared;

#[derive(clap::Args)]
pub(crate) struct MatchArgs {
    /// The game
    pub(crate) game: String,
    /// The first side: flags for our engine, or an outside engine's command [default: our engine]
    #[arg(
        long,
        value_name = "SIDE",
        allow_hyphen_values = true,
        default_value = "",
        hide_default_value = true
    )]
    pub(super) first: String,
    /// The second side
    #[arg(
        long,
        value_name = "SIDE",
        allow_hyphen_values = true,
        default_value = "",
        hide_default_value = true
    )]
    pub(super) second: String,
    /// The most games, in pairs [default: 100, or 20,000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub(super) games: Option<u32>,
    #[command(flatten)]
    pub(super) limits: LimitArgs,
    /// Openings, as positions or games [default: seeded random moves]
    #[arg(long, value_name = "FILE")]
    pub(super) openings: Option<PathBuf>,
    /// The length of a random opening [default: 6, or less in a short game]
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    pub(super) random_moves: Option<u8>,
    /// The seed of the random openings, or of the order of a file's
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,
    /// Stop as soon as the first side is shown to be HI logistic Elo ahead, or just LO
    #[arg(long, value_name = "LO,HI", allow_hyphen_values = true, value_parser = parse_sprt)]
    pub(super) sprt: Option<Sprt>,
    /// How far a side may overstep its time before it loses
    #[arg(long, value_name = "TIME", default_value = "50ms", value_parser = humantime::parse_duration)]
    pub(super) margin: Duration,
    /// Games to play at once [default: as many as the cores allow]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub(super) jobs: Option<usize>,
    /// Add the games to this file: PGN for chess, otherwise one a line
    #[arg(long, value_name = "FILE")]
    pub(super) record: Option<PathBuf>,
    /// Print one JSON object for each game, and then one for the match
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub(super) struct LimitArgs {
    /// The time for each move [default: 100ms, with no other limit]
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// A clock in seconds: 60, 5+0.05 with an increment, or 40/60 for each 40 moves
    #[arg(long, value_name = "CONTROL", conflicts_with = "time")]
    clock: Option<Pace>,
    /// The depth for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    pub(super) depth: Option<u32>,
    /// The nodes for each move
    #[arg(long, value_name = "N")]
    pub(super) nodes: Option<u64>,
}

#[derive(clap::Parser)]
#[command(name = "SIDE", no_binary_name = true)]
struct SideArgs {
    /// The name in the results
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    machine: MachineArgs,
    /// An option of an outside engine
    #[arg(long, value_name = "NAME=VALUE", requires = "command")]
    option: Vec<String>,
    /// An outside engine
    #[arg(trailing_var_arg = true, conflicts_with_all = ["with", "without", "hash", "threads"])]
    command: Vec<String>,
}

/// One side, as its text describes it.
pub(super) struct SideSpec {
    pub(super) name: String,
    pub(super) limits: LimitArgs,
    pub(super) machine: MachineArgs,
    pub(super) game_options: GameOptions,
    pub(super) engine_options: Vec<(String, String)>,
    /// Empty for our own engine.
    pub(super) command: Vec<String>,
}

impl MatchArgs {
    pub(super) fn games(&self) -> usize {
        self.games.unwrap_or(if self.sprt.is_some() { 20_000 } else { 100 }) as usize
    }
}

impl LimitArgs {
    pub(super) fn pace(&self) -> Pace {
        let usual = if *self == Self::default() {
            Pace::PerMove(Duration::from_millis(100))
        } else {
            Pace::Untimed
        };
        self.clock.or(self.time.map(Pace::PerMove)).unwrap_or(usual)
    }
}

impl SideSpec {
    /// A side's own limits replace the match's, and its game options add to them.
    pub(super) fn parse(
        text: &str,
        declared: &Declared,
        options: &GameOptions,
        limits: LimitArgs,
    ) -> anyhow::Result<Self> {
        let words = split(text).with_context(|| format!("a quote is not closed in {text:?}"))?;
        let command = declared.add_to(side_grammar());
        let refusal = |error: clap::Error| {
            anyhow!("{}", error.to_string().trim_start_matches("error: ").trim_end())
        };
        let matches = command.try_get_matches_from(words).map_err(refusal)?;
        let side = SideArgs::from_arg_matches(&matches)?;
        let mut game_options = options.clone();
        for (name, value) in declared.given_in(&matches).given() {
            ensure!(
                side.command.is_empty(),
                "--{name} is not for an outside engine; put it after the command"
            );
            ensure!(
                declared.of_rules().all(|rule| rule != name),
                "--{name} changes the rules, so it is for the whole match"
            );
            game_options.set(name, value);
        }
        let pair = |option: &String| {
            let (name, value) =
                option.split_once('=').with_context(|| format!("{option:?} is not NAME=VALUE"))?;
            anyhow::Ok((name.to_owned(), value.to_owned()))
        };
        let usual_name = match side.command.first() {
            Some(program) => program.rsplit(['/', '\\']).next().unwrap_or(program).to_owned(),
            None => format!("plywise {text}").trim().to_owned(),
        };
        Ok(Self {
            name: side.name.unwrap_or(usual_name).replace(char::is_control, " "),
            limits: if side.limits == LimitArgs::default() { limits } else { side.limits },
            machine: side.machine,
            game_options,
            engine_options: side.option.iter().map(pair).collect::<Result<_, _>>()?,
            command: side.command,
        })
    }
}

pub(crate) fn side_grammar() -> clap::Command {
    SideArgs::command()
}

/// As a shell would, but a backslash escapes only a space or a quote, so a Windows path is kept.
fn split(text: &str) -> Option<Vec<String>> {
    let escapes = text.replace('\\', "\0").replace("\0 ", "\\ ").replace("\0'", "\\'");
    let words = shlex::split(&escapes.replace("\0\"", "\\\""))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

fn parse_sprt(text: &str) -> Result<Sprt, String> {
    let (low, high) = parse_window(text)?;
    Sprt::new(low, high).ok_or("expected finite numbers".into())
}
