//! One side of a match, as its text describes it.

use anyhow::{Context, anyhow, ensure};
use clap::{CommandFactory, FromArgMatches};
use plywise_service::matches::{Entrant, Player, SideOptions};
use plywise_service::{Catalogue, GameOptions, Playable};

use super::flags::{Flags, Games};
use crate::protocols::Program;

#[derive(clap::Parser)]
#[command(name = "SIDE", no_binary_name = true)]
pub(super) struct SideArgs {
    #[command(flatten)]
    options: Flags<SideOptions>,
    /// An option of an outside engine
    #[arg(long, value_name = "NAME=VALUE", requires = "command")]
    option: Vec<String>,
    /// An outside engine
    #[arg(trailing_var_arg = true, conflicts_with_all = ["with", "without", "hash", "threads", "level", "seed", "algorithm"])]
    command: Vec<String>,
}

/// Our engine, or an outside one.
pub struct Side {
    name: String,
    options: SideOptions,
    game: Playable,
    program: Option<Program>,
}

impl Side {
    /// A side in a match of `game`, which has these `options`.
    pub fn parse(
        text: &str,
        catalogue: &Catalogue,
        game: &str,
        options: &GameOptions,
    ) -> anyhow::Result<Self> {
        let words = split(text).with_context(|| format!("a quote is not closed in {text:?}"))?;
        let refusal = |error: clap::Error| {
            anyhow!("{}", error.to_string().trim_start_matches("error: ").trim_end())
        };
        let grammar = Games::add_to(SideArgs::command(), catalogue)?;
        let matches = grammar.try_get_matches_from(words).map_err(refusal)?;
        let side = SideArgs::from_arg_matches(&matches).map_err(refusal)?;
        let own = Games::given_in(&matches, catalogue).options;
        let stray = own.given().next().filter(|_| !side.command.is_empty()).map(|it| it.0);
        ensure!(
            stray.is_none(),
            "--{} is not for an outside engine; put it after the command",
            stray.unwrap_or_default()
        );
        let playable = catalogue.open_side(game, options, &own)?;
        let pair = |option: &String| {
            let pair = option.split_once('=').map(|(name, value)| (name.into(), value.into()));
            pair.with_context(|| format!("{option:?} is not NAME=VALUE"))
        };
        let name = match side.command.first() {
            Some(program) => program.rsplit(['/', '\\']).next().unwrap_or(program).to_owned(),
            None => format!("plywise {text}").trim().to_owned(),
        };
        let program = Program {
            options: side.option.iter().map(pair).collect::<Result<_, _>>()?,
            command: side.command,
            protocol: catalogue.protocol(game),
            game: (game.into(), options.clone()),
            first_moves: playable.look("", None)?.moves.len(),
            notices: Default::default(),
        };
        let program = Some(program).filter(|it| !it.command.is_empty());
        Ok(Self { name, options: side.options.0, game: playable, program })
    }

    /// As a match takes it.
    pub fn entrant(&self) -> Entrant<'_> {
        let player = self.program.as_ref().map_or(Player::Own(&*self.game), |it| Player::Guest(it));
        Entrant { name: self.name.clone(), options: &self.options, player }
    }
}

/// As a shell would, but a backslash escapes only a space or a quote, so a Windows path is kept.
fn split(text: &str) -> Option<Vec<String>> {
    let escapes = text.replace('\\', "\0").replace("\0 ", "\\ ").replace("\0'", "\\'");
    let words = shlex::split(&escapes.replace("\0\"", "\\\""))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}
