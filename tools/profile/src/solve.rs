//! The solver alone, to be counted.

use std::path::PathBuf;

use plywise::Engine;
use plywise::cpu::Instructions;

#[derive(clap::Args)]
pub struct Args {
    /// Othello positions in OBF
    file: PathBuf,
    /// The widest instructions to use [default: the best there are]
    #[arg(long, value_parser = instructions)]
    cpu: Option<Instructions>,
}

fn instructions(name: &str) -> Result<Instructions, &'static str> {
    Instructions::ALL.iter().copied().find(|it| it.to_string() == name).ok_or("no such set")
}

pub fn run(Args { file, cpu }: &Args) -> anyhow::Result<()> {
    let instructions = cpu.map_or(Instructions::detect(), Instructions::available);
    let mut engine = Engine::new().table_bytes(128 << 20).instructions(instructions);
    let (mut scores, mut nodes, mut tail_nodes, mut seconds) = (Vec::new(), 0, 0, 0.0);
    for position in crate::endgames::read(file)? {
        engine.clear();
        let report = engine.query(&position).solve()?;
        scores.extend(report.score);
        nodes += report.statistics.nodes;
        tail_nodes += report.statistics.tail_nodes;
        seconds += report.elapsed.as_secs_f64();
    }
    println!("{scores:?}\n{nodes} nodes, {tail_nodes} in the tail\n{seconds:.3} s, {instructions}");
    Ok(())
}
