//! What all commands print with.

mod file;
mod number;
mod progress;

use std::io::{self, Write};

pub(crate) use file::{Destination, refuse_input, write_file};
pub(crate) use number::Number;
pub(crate) use progress::Progress;

use crate::Status;
use crate::console;

/// Prints one object as one line.
pub(crate) fn json(object: &impl serde::Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(object)?;
    line.push(b'\n');
    console::out().write_all(&line)
}

/// Reports a line of a file that cannot be used.
pub(crate) fn bad_line(
    line: u64,
    cause: &dyn std::fmt::Display,
    as_json: bool,
) -> io::Result<Status> {
    console::warn(format_args!("line {line}: {cause}"));
    if as_json {
        json(&serde_json::json!({ "line": line, "error": cause.to_string() }))?;
    }
    Ok(Status::BadInput)
}

pub(crate) fn time(seconds: f64) -> String {
    match seconds {
        ..0.1 => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// "1 thread", "2 threads".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

pub(crate) fn work(nodes: u64, seconds: f64) -> String {
    let rate = nodes as f64 / seconds.max(1e-9) / 1e6;
    format!("{} in {} ({rate:.1} M/s)", counted(nodes, "node"), time(seconds))
}
