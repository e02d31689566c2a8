//! `deepening SVG` follows the measurement of `lab ordering` through a training, on Ultimate
//! tic-tac-toe, whose branching is near that of the study's trees.

use anyhow::{Context, Result};
use learning::Ultimate;
use plywise::{Engine, Evaluation, Game, Level, ending};
use plywise_lab::experiment::{Blind, Estimate, Order, Ordering, Runner, plot_curves};
use plywise_learn::{Network, Trainer};

const DEPTH: u32 = 6;
const POSITIONS: u64 = 200;

fn trained(games: u64) -> Result<Network> {
    let start = Ultimate::default();
    Ok(Trainer::new("ultimate").games(games).run(&start)?.network_for(&start)?)
}

/// One from each game of a fair player against itself, after 10 to 29 moves.
fn played_positions(network: Network) -> Result<Vec<Ultimate>> {
    let (mut engine, mut positions) = (Engine::with_evaluation(network), Vec::new());
    for seed in 0..POSITIONS {
        let mut position = Ultimate::default();
        for _ in 0..10 + seed % 20 {
            let report = engine.query(&position).level(Level::new(6).seed(seed)).choose()?;
            report.best_move().into_iter().for_each(|mv| position.play(mv));
        }
        positions.extend(ending(&position).is_none().then_some(position));
    }
    Ok(positions)
}

/// Prints and gives the correlation with one ply less and with two, and deepening's leaves over one search's.
fn measure(
    name: &str,
    positions: &[Ultimate],
    evaluation: &(impl Evaluation<Ultimate> + Sync),
) -> Result<[Estimate; 3]> {
    let found = Ordering::new(DEPTH).run(positions, evaluation, &Runner::new())?;
    let correlation = |less: u32| {
        let prediction = found.predictions().find(|it| it.depth == DEPTH - less);
        prediction.and_then(|it| it.rank_correlation).context("all moves are alike")
    };
    let figures = [
        correlation(1)?,
        correlation(2)?,
        found.ratio(Order::Deepening, Order::Random).context("no leaf was read")?,
    ];
    let cells = figures.map(|Estimate { value, interval, .. }| {
        format!("{value:.2} ± {:.2}", interval.map_or(0.0, |(low, high)| (high - low) / 2.0))
    });
    println!("| {name} | {} |", cells.join(" | "));
    Ok(figures)
}

fn main() -> Result<()> {
    let output = std::env::args_os().nth(1).context("usage: deepening SVG")?;
    let games = [0, 10, 100, 1_000, 10_000, 100_000];
    let networks = games.into_iter().map(trained).collect::<Result<Vec<_>>>()?;
    let positions = played_positions(networks[games.len() - 1].clone())?;
    measure("noise", &positions, &Blind::Noise(1))?;
    let mut curves = [(); 3].map(|()| Vec::new());
    for (power, (games, network)) in games.iter().zip(&networks).enumerate() {
        let figures = measure(&format!("{games} games"), &positions, network)?;
        curves.iter_mut().zip(figures).for_each(|(curve, it)| curve.push((power as f64, it)));
    }
    let [one_less, two_less, ratios] = curves;
    let level = |ratio: f64| vec![(0.0, ratio.into()), (5.0, ratio.into())];
    let picture = plot_curves(
        "Deepening through a training",
        (
            "Games of self-play, as a power of ten; 0 is untrained",
            "Correlation, or ratio of leaves",
        ),
        [
            ("correlation with depth 5", one_less),
            ("correlation with depth 4", two_less),
            ("deepening over random order", ratios),
            ("… in the study, related 6 × 6", level(0.44)),
            ("… in the study, unrelated 6 × 6", level(1.38)),
        ],
    );
    Ok(std::fs::write(output, picture)?)
}
