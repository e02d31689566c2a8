//! The `match` command.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use plywise_service::matches::{MatchOptions, PlayedGame};

use super::Side;
use super::flags::{Flags, Games};
use crate::Status;
use crate::console::{self, interruption};
use crate::formats::{self, Destination, Progress, matches};

#[derive(clap::Args)]
pub(super) struct MatchArgs {
    /// The game
    game: String,
    /// The first side: flags for our engine, or an outside engine's command [default: our engine]
    #[arg(long, value_name = "SIDE", allow_hyphen_values = true)]
    first: Option<String>,
    /// The second side
    #[arg(long, value_name = "SIDE", allow_hyphen_values = true)]
    second: Option<String>,
    /// Openings, as positions or games [default: seeded random moves]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    options: Flags<MatchOptions>,
    /// Add the games to this file: PGN for chess, otherwise one a line
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one JSON object for each game, and then one for the match
    #[arg(long)]
    json: bool,
}

pub(super) fn run(games: &Games<'_>, args: &MatchArgs) -> anyhow::Result<Status> {
    let game = games.open(&args.game)?;
    let side = |text: &Option<String>, which: &str| {
        let side = Side::parse(
            text.as_deref().unwrap_or_default(),
            games.catalogue,
            &args.game,
            &games.options,
        );
        side.with_context(|| format!("in the {which} side"))
    };
    let sides = [side(&args.first, "first")?, side(&args.second, "second")?];
    let input = args.openings.as_deref();
    let record = args.record.as_ref().map(|path| Destination::record(path, input)).transpose()?;
    let openings = input.map(formats::read).transpose()?;
    let mut file = record.map(|record| record.append()).transpose()?;

    let (progress, mut written) = (Progress::start(), Ok(()));
    let mut write = |game: PlayedGame| {
        file.iter_mut().try_for_each(|file| file.write_all(game.record.as_bytes()))?;
        game.forfeit.iter().for_each(console::warn);
        if args.json { formats::json(&game) } else { Ok(()) }
    };
    let summary = progress.watching(|context| {
        let entrants = sides.each_ref().map(Side::entrant);
        game.play_match(entrants, openings, &args.options, context, &mut |game, tally| {
            if written.is_ok() {
                written = progress.aside(|| write(game)).inspect_err(|_| interruption().cancel());
            }
            progress.show(matches::brief(tally, args.options.sprt));
        })
    })?;
    drop(progress);
    if args.json { formats::json(&summary) } else { matches::summary(&summary) }?;
    written.context("cannot write a game")?;
    Ok(if interruption().is_cancelled() { Status::Interrupted } else { Status::Done })
}
