//! How late a timed search returns, in every game.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use serde_json::Value;

const GAMES: [&str; 6] = ["othello", "connect4", "kalah", "tictactoe", "gomoku", "chess"];
const GIVEN_MS: f64 = 50.0;
const ALLOWED_MS: f64 = 55.0;

#[derive(clap::Args)]
pub struct Args {
    /// Searches of each game, with one table kept throughout
    #[arg(long, default_value_t = 100)]
    runs: usize,
    /// Threads for each search
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Our command
    #[arg(long, default_value = "plywise")]
    plywise: PathBuf,
}

pub fn run(Args { runs, threads, plywise }: &Args) -> anyhow::Result<()> {
    for game in GAMES {
        let mut file = tempfile::NamedTempFile::new()?;
        for played in rows(plywise, &format!("match {game} --depth 2 --games {runs}"), &[])?
            .iter()
            .take(*runs)
        {
            let moves = played["moves"].as_array().context("no moves")?;
            let names: Vec<_> = moves[..moves.len() / 3].iter().filter_map(Value::as_str).collect();
            writeln!(file, "{}", names.join(if game == "chess" { " " } else { "" }))?;
        }
        let search =
            format!("search {game} --time {GIVEN_MS}ms --jobs 1 --threads {threads} --file");
        let searched = rows(plywise, &search, &[file.path()])?;
        let times: Vec<_> =
            searched.iter().filter_map(|row| Some(1e3 * row["seconds"].as_f64()?)).collect();
        let punctual = times.iter().filter(|&&time| time <= ALLOWED_MS).count();
        let latest = times.iter().copied().fold(0.0, f64::max);
        println!(
            "{game:10} {punctual} of {} within {ALLOWED_MS} ms; the latest took {latest:.1}",
            times.len()
        );
    }
    Ok(())
}

fn rows(plywise: &Path, words: &str, paths: &[&Path]) -> anyhow::Result<Vec<Value>> {
    let output = Command::new(plywise).args(words.split(' ')).args(paths).arg("--json").output();
    let output = output.with_context(|| format!("cannot run {}", plywise.display()))?;
    ensure!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .collect::<Result<_, _>>()?)
}
