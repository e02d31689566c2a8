//! Where the time of many threads would go: to waiting, and to nodes that one thread does not need.

use std::path::PathBuf;

use anyhow::ensure;
use plywise::{Engine, Simulation};

#[derive(clap::Args)]
pub struct Args {
    /// Othello positions in OBF
    file: PathBuf,
    /// The numbers of threads
    #[arg(default_values_t = [16, 64])]
    threads: Vec<usize>,
}

pub fn run(Args { file, threads }: &Args) -> anyhow::Result<()> {
    let positions = crate::endgames::read(file)?;
    let engine = |threads| Engine::new().table_bytes(128 << 20).threads(threads);
    let alone = positions.iter().map(|it| engine(1).query(it).solve());
    let alone = alone.collect::<Result<Vec<_>, _>>()?;
    let needed = alone.iter().map(|it| it.statistics.nodes).sum::<u64>() as f64;
    println!("Threads  Speed-up    Idle  More nodes");
    for &threads in threads {
        let (mut ticks, mut idle, mut nodes) = (0.0, 0.0, 0.0);
        for (position, alone) in positions.iter().zip(&alone) {
            let simulation = Simulation::new(threads);
            let report = engine(threads).query(position).simulated(&simulation).solve()?;
            ensure!(report.score == alone.score, "{threads} threads differ on\n{position}");
            ticks += simulation.ticks() as f64;
            idle += simulation.idle() as f64;
            nodes += report.statistics.nodes as f64;
        }
        let (idle, more) = (100.0 * idle / (idle + nodes), 100.0 * (nodes / needed - 1.0));
        println!("{threads:7} {:9.1} {idle:6.1}% {more:10.1}%", needed / ticks);
    }
    Ok(())
}
