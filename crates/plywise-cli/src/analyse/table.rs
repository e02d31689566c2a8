//! The results of a file, for a person. Rows are printed as they come, so the widths are fixed.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::HumanCount;

use crate::analyst::{Row, Totals};
use crate::console;
use crate::output::time;

#[derive(Default)]
pub(crate) struct Table {
    has_header: bool,
}

impl Table {
    pub(crate) fn print(&mut self, row: &Row) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_header, true) {
            print_cells(["Line", "Score", "Move", "Nodes", "Time", "Result"])?;
        }
        let mut result = match (&row.words, row.stop) {
            (Some(words), "solved") => words.clone(),
            (_, "interrupted") => "interrupted".into(),
            (_, "depth") => format!("depth {}", row.depth),
            (Some(words), limit) => format!("{words}; out of {limit}"),
            (_, limit) => format!("out of {limit} at depth {}", row.depth),
        };
        if row.agrees == Some(false) {
            result += " DIFFERS";
        }
        for mv in row.moves.iter().flatten() {
            result += &format!("; {}:{}", mv.name, mv.claims);
        }
        print_cells([
            &row.line.unwrap_or_default().to_string(),
            &row.claims.to_string(),
            row.best_move.as_deref().unwrap_or("-"),
            &HumanCount(row.nodes).to_string(),
            &time(row.seconds),
            &result,
        ])
    }

    pub(crate) fn finish(self, totals: &Totals, elapsed: Duration) -> io::Result<()> {
        let gap = if self.has_header { "\n" } else { "" };
        writeln!(console::out(), "{gap}Total: {totals}; {} elapsed", time(elapsed.as_secs_f64()))
    }
}

fn print_cells([line, score, mv, nodes, time, result]: [&str; 6]) -> io::Result<()> {
    writeln!(console::out(), "{line:>6} {score:>10}  {mv:5} {nodes:>15} {time:>9}  {result}")
}
