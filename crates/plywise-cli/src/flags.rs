//! The flags that several commands share.

use std::num::NonZero;

use clap::{Args, ValueEnum};
use plywise::MAX_THREADS;
use plywise::cpu::Instructions;
use plywise::textbook::Fail;

use crate::memory::parse_hash;
use crate::resources::{HeuristicArgs, Resources};

#[derive(Args)]
pub(crate) struct PositionArgs {
    /// The position [default: the start]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,
    /// The rest of a position that was not quoted
    #[arg(hide = true, allow_negative_numbers = true)]
    more_words: Vec<String>,
}

#[derive(Args)]
pub(crate) struct SharedArgs {
    /// Print one JSON object a line
    #[arg(long)]
    pub(crate) json: bool,
    /// Use no instructions beyond portable, avx2 or avx512 [default: all there are]
    #[arg(long, value_name = "SET", env = "PLYWISE_CPU", value_parser = parse_instructions)]
    cpu: Option<Instructions>,
}

/// The engine of a command that plays.
#[derive(Args, Clone, Copy)]
pub(crate) struct MachineArgs {
    /// Threads [default: all cores, but 1 in engine and match]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// The memory of the engine's tables
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = parse_hash)]
    hash: usize,
    #[command(flatten)]
    heuristics: HeuristicArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum FailArg {
    Soft,
    Hard,
}

impl From<FailArg> for Fail {
    fn from(fail: FailArg) -> Self {
        match fail {
            FailArg::Soft => Self::Soft,
            FailArg::Hard => Self::Hard,
        }
    }
}

pub(crate) fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS)
}

impl MachineArgs {
    pub(crate) fn resources(&self, usual_threads: usize) -> Resources {
        let threads = self.threads.unwrap_or(usual_threads);
        let resources = Resources::new(threads, self.hash, Instructions::detect());
        Resources { heuristics: self.heuristics, ..resources }
    }
}

impl PositionArgs {
    pub(crate) fn text(&self) -> anyhow::Result<String> {
        self.position.as_deref().map_or(Ok(()), refuse_flag)?;
        let words: Vec<_> = self.position.iter().chain(&self.more_words).cloned().collect();
        Ok(words.join(" "))
    }
}

/// A position may begin with a hyphen, so the parser takes a misspelt flag for one.
pub(crate) fn refuse_flag(position: &str) -> anyhow::Result<()> {
    let is_flag = |name: &&str| name.len() < 20 && name.starts_with(char::is_lowercase);
    match position.strip_prefix("--").filter(is_flag) {
        Some(name) => anyhow::bail!("there is no flag --{name} here; see --help"),
        None => Ok(()),
    }
}

impl SharedArgs {
    pub(crate) fn instructions(&self) -> Instructions {
        self.cpu.map_or_else(Instructions::detect, Instructions::available)
    }
}

pub(crate) fn parse_window(text: &str) -> Result<(f64, f64), String> {
    let ends = text.split_once(',').map(|(low, high)| (low.trim().parse(), high.trim().parse()));
    match ends {
        Some((Ok(low), Ok(high))) if low < high => Ok((low, high)),
        Some((Ok(_), Ok(_))) => Err("LO must be less than HI".into()),
        _ => Err("expected two numbers with a comma between, such as -4,10".into()),
    }
}

pub(crate) fn parse_threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}

fn parse_instructions(text: &str) -> Result<Instructions, &'static str> {
    let named = Instructions::ALL.iter().find(|set| set.to_string().eq_ignore_ascii_case(text));
    named.copied().ok_or("expected portable, avx2 or avx512")
}
