//! The `bench` command. Its signature changes exactly when the search does.

use std::io::Write;

use serde_json::json;

use crate::analyst::{Goal, Task, Totals};
use plywise::notation::is_comment;

use crate::console::{self, interruption};
use crate::flags::{SharedArgs, parse_threads};
use crate::memory::parse_hash;
use crate::resources::Resources;
use crate::{Catalogue, GameOptions, Status, output};

#[derive(clap::Args)]
pub(crate) struct BenchArgs {
    /// With more than one thread, the signature varies from run to run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_threads)]
    threads: usize,
    /// The memory of all tables together
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = parse_hash)]
    hash: usize,
    #[command(flatten)]
    shared: SharedArgs,
}

pub(crate) fn run(catalogue: &Catalogue, args: &BenchArgs) -> anyhow::Result<Status> {
    let instructions = args.shared.instructions();
    let resources = Resources::new(args.threads, args.hash, instructions);
    let task = Task { checks: true, is_fresh: true, ..Task::new(Goal::Score) };
    let mut all = Totals::default();
    let has_positions = catalogue.benches().next().is_some();
    anyhow::ensure!(has_positions, "no game has positions for this; `Entry::bench` gives them");
    for (name, positions) in catalogue.benches() {
        let game = catalogue.open(name, &GameOptions::default())?;
        let mut analyst = game.0.analyst(resources);
        let mut totals = Totals::default();
        for line in positions.lines().filter(|it| !it.trim().is_empty() && !is_comment(it)) {
            let row = analyst.analyse(line, &task, &interruption(), None)?;
            if interruption().is_cancelled() {
                return Ok(Status::Interrupted);
            }
            if let Some(difference) = &row.difference {
                console::warn(format_args!("{name} {}: {difference}", row.position));
            }
            totals.add(&row);
            all.add(&row);
        }
        let Totals { positions, nodes, seconds, .. } = totals;
        if args.shared.json {
            output::json(
                &json!({ "game": name, "positions": positions, "nodes": nodes, "seconds": seconds }),
            )?;
        } else {
            writeln!(console::out(), "{name:10} {totals}")?;
        }
    }
    if args.shared.json {
        let Totals { nodes, seconds, differences, .. } = all;
        let cpu = instructions.to_string();
        output::json(
            &json!({ "signature": nodes, "nodes": nodes, "seconds": seconds, "cpu": cpu, "differences": differences }),
        )?;
    } else {
        writeln!(
            console::out(),
            "{:10} {all}\nCPU        {instructions}\nSignature  {}",
            "all",
            all.nodes
        )?;
    }
    Ok(all.status())
}
