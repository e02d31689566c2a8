//! The `perft` command.

use std::io::Write;
use std::time::Instant;

use clap::value_parser;
use plywise::MAX_DEPTH;
use plywise_service::options::CpuOptions;

use super::flags::{Flags, Games, PositionArgs};
use crate::formats::{self, Progress};
use crate::{Status, console};

#[derive(clap::Args)]
pub(super) struct PerftArgs {
    /// The game
    game: String,
    /// The length of the lines
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    cpu: Flags<CpuOptions>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(games: &Games<'_>, args: &PerftArgs) -> anyhow::Result<Status> {
    let (game, depth, started) = (games.open(&args.game)?, args.depth, Instant::now());
    let progress = Progress::start();
    let nodes = game.perft(&args.position.text()?, depth, args.cpu.instructions()?)?;
    drop(progress);
    let seconds = started.elapsed().as_secs_f64();
    if args.json {
        formats::json(&serde_json::json!({ "depth": depth, "nodes": nodes, "seconds": seconds }))?;
    } else {
        writeln!(console::out(), "Depth {depth}: {nodes} lines in {}", formats::time(seconds))?;
    }
    Ok(Status::Done)
}
