//! Positions to tune on, so that the public suites are left for the final measurement.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, ensure};
use plywise::{Engine, Game, Player, legal_moves};
use plywise_games::othello::Othello;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const RANDOM_MOVES: u32 = 10;
/// How well the players see, which keeps most games close.
const DEPTHS: RangeInclusive<u32> = 2..=5;

#[derive(clap::Args)]
pub struct Args {
    /// The number of positions
    count: usize,
    /// The fewest empty squares
    fewest: u32,
    /// The most
    most: u32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(&Args { mut count, fewest, most, seed }: &Args) -> anyhow::Result<()> {
    ensure!(1 <= fewest && fewest <= most && most <= 60, "the empty squares go up from 1 to 60");
    let (mut rng, mut engine) = (ChaCha8Rng::seed_from_u64(seed), Engine::new());
    while count > 0 {
        let (mut position, empties) = (Othello::default(), rng.random_range(fewest..=most));
        while let Some(&random) = legal_moves(&position).choose(&mut rng) {
            if position.empties() == empties {
                println!("{};", obf(&position));
                count -= 1;
                break;
            }
            let best =
                engine.query(&position).depth(rng.random_range(DEPTHS)).search()?.best_move();
            position
                .play(best.filter(|_| position.empties() <= 60 - RANDOM_MOVES).unwrap_or(random));
        }
    }
    Ok(())
}

fn obf(position: &Othello) -> String {
    let [black, white]: [u64; 2] = [Player::First, Player::Second].map(|it| position.discs(it));
    let mark = |at: u32| ['-', 'X', 'O'][(black >> at & 1 | (white >> at & 1) << 1) as usize];
    format!("{} {}", String::from_iter((0..64).map(mark)), ['X', 'O'][position.player().index()])
}

/// The positions of an OBF file.
pub fn read(file: &Path) -> anyhow::Result<Vec<Othello>> {
    let text = std::fs::read_to_string(file).with_context(|| format!("cannot read {file:?}"))?;
    let boards = text.lines().filter_map(|line| line.split(';').next());
    let boards: Vec<_> = boards.filter(|it| !it.trim().is_empty()).collect();
    ensure!(!boards.is_empty(), "{file:?} has no positions");
    Ok(boards.into_iter().map(str::parse).collect::<Result<_, _>>()?)
}
