//! What each function of a program costs, by callgrind's model of a processor.

use std::collections::HashMap;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};

/// Functions with a smaller share of the instructions are only in the total.
const LEAST_SHARE: f64 = 0.002;

#[derive(clap::Args)]
pub struct Args {
    /// Tell this many levels of a recursive function apart. Where all positions have the same
    /// number of empty squares, each level is one fewer, but for passes
    #[arg(long, default_value_t = 1)]
    levels: u32,
    /// The program and its arguments. Build Rust with `-C symbol-mangling-version=v0`
    #[arg(required = true, last = true)]
    command: Vec<String>,
}

/// Calls, instructions, mispredicted branches, and misses in the first cache and in the last.
type Cost = [f64; 5];

pub fn run(Args { levels, command }: &Args) -> anyhow::Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    let status = Command::new("valgrind")
        .args(["--tool=callgrind", "--quiet", "--branch-sim=yes", "--cache-sim=yes"])
        // The same caches on every machine. The last stands for a core's own second.
        .args(["--I1=32768,8,64", "--D1=32768,8,64", "--LL=1048576,8,64"])
        .args(["--compress-strings=no", "--compress-pos=no", &format!("--separate-recs={levels}")])
        .arg(format!("--callgrind-out-file={}", file.path().display()))
        .args(command)
        .stdin(Stdio::null())
        .status()
        .context("cannot run valgrind")?;
    ensure!(status.success(), "{} ended with {status}", command[0]);

    let mut costs = Vec::from_iter(costs(&std::fs::read_to_string(file)?));
    costs.sort_by(|a, b| b.1[1].total_cmp(&a.1[1]));
    let total: Cost = std::array::from_fn(|at| costs.iter().map(|it| it.1[at]).sum());
    costs.retain(|it| it.1[1] >= LEAST_SHARE * total[1]);
    println!(
        "{:36} {:>10} {:>13} {:>12} {:>10} {:>10} {:>9}",
        "In thousands",
        "Calls",
        "Instructions",
        "Mispredicted",
        "L1 misses",
        "L2 misses",
        "Per call"
    );
    for (name, cost) in costs.into_iter().chain([("all".into(), total)]) {
        let [calls, instructions, branches, first, last] = cost.map(|it| it / 1e3);
        let each = instructions / calls;
        println!(
            "{name:36.36} {calls:10.0} {instructions:13.0} {branches:12.0} {first:10.0} {last:10.0} {each:9.0}"
        );
    }
    Ok(())
}

/// Each function's own cost, from callgrind's output.
fn costs(text: &str) -> HashMap<String, Cost> {
    let mut costs = HashMap::<String, Cost>::new();
    let (mut lines, mut events) = (text.lines(), Vec::new());
    let (mut function, mut callee) = (String::new(), String::new());
    while let Some(line) = lines.next() {
        let numbers =
            |text: &str| Vec::from_iter(text.split(' ').map(|it| it.parse().unwrap_or(0.0)));
        match line.split_once(['=', ':']) {
            Some(("events", names)) => events = names.split_whitespace().collect(),
            Some(("fn", name)) => function = shortened(name),
            Some(("cfn", name)) => callee = shortened(name),
            Some(("calls", count)) => {
                costs.entry(callee.clone()).or_default()[0] += numbers(count)[0];
                // The next line has what the callee cost.
                lines.next();
            }
            Some(_) => {}
            None => {
                let cost = costs.entry(function.clone()).or_default();
                for (event, count) in events.iter().zip(&numbers(line)[1..]) {
                    match *event {
                        "Ir" => cost[1] += count,
                        "Bcm" | "Bim" => cost[2] += count,
                        "I1mr" | "D1mr" | "D1mw" => cost[3] += count,
                        "ILmr" | "DLmr" | "DLmw" => cost[4] += count,
                        _ => {}
                    }
                }
            }
        }
    }
    costs
}

/// Code that runs through a `Cpu` token is named after the function that gave it the closure.
fn shortened(symbol: &str) -> String {
    let (name, level) = symbol.rsplit_once('\'').unwrap_or((symbol, ""));
    let name = name.rsplit_once("::{closure").map_or(name, |it| it.0);
    let last = |path: &str| path.rsplit("::").next().unwrap_or_default().to_owned();
    let name = match name.strip_suffix('>').and_then(|it| it.rsplit_once('<')) {
        Some((function, argument)) => {
            format!("{}<{}>", last(function.trim_end_matches(':')), last(argument))
        }
        None => last(name),
    };
    format!("{name} {level}").trim_end().into()
}

#[test]
fn a_function_has_its_own_cost_and_not_that_of_its_callees() {
    let tier = "<Avx2 as Cpu>::tail::tail::<i32, <Solver<Avx2>>::tier<5>::{closure#0}>";
    let text = format!(
        "events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw Bc Bcm Bi Bim\n\nfn=main'2\n7 10 4\n\
         cfn={tier}\ncalls=3 9\n8 900 1\n9 5\n\nfn={tier}\n0 900 1 1 1 2 3 0 1 0 50 6 2 1\n"
    );
    let costs = costs(&text);
    assert_eq!(costs["main 2"], [0.0, 15.0, 0.0, 0.0, 0.0]);
    assert_eq!(costs["tier<5>"], [3.0, 900.0, 7.0, 6.0, 1.0]);
}
