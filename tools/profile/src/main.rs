//! Measures the Othello solver by counts that no clock disturbs: instructions, mispredictions,
//! cache misses, and the nodes of simulated threads.

mod cost;
mod endgames;
mod solve;
mod threads;

use clap::Parser;

/// Measures the Othello solver by counts that no clock disturbs.
#[derive(Parser)]
enum Command {
    /// Prints positions from seeded self-play
    Endgames(endgames::Args),
    /// Solves a file on one thread, with little else in the program
    Solve(solve::Args),
    /// Runs any command under callgrind, and lists what each of its functions costs
    Cost(cost::Args),
    /// Solves a file on simulated threads
    Threads(threads::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Endgames(args) => endgames::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Cost(args) => cost::run(&args),
        Command::Threads(args) => threads::run(&args),
    }
}
