//! One position's result, for a person.

use std::io::{self, Write};

use crate::analyst::Row;
use crate::console;
use crate::output::{counted, work};
use crate::resources::Resources;

pub(crate) fn summary(row: &Row, resources: Resources) -> io::Result<()> {
    let mut out = console::out();
    let meaning = match (&row.words, row.claims.score) {
        (Some(words), _) => format!(": {words}"),
        (None, Some(_)) => format!(" (an estimate, at depth {})", row.depth),
        (None, None) => String::new(),
    };
    let caveat = if row.proof == "hashed" { " (unless two hashed keys collided)" } else { "" };
    writeln!(out, "Score      {}{meaning}{caveat}", row.claims)?;
    if let Some(best) = &row.best_move {
        let doubt = if row.claims.score.is_none() { " (so far)" } else { "" };
        writeln!(out, "Best move  {best}{doubt}\nLine       {}", row.pv.join(" "))?;
    }
    for (index, mv) in row.moves.iter().flatten().enumerate() {
        let label = if index == 0 { "Moves" } else { "" };
        writeln!(out, "{label:10} {:4} {:>6}  {}", mv.name, mv.claims, mv.pv.join(" "))?;
    }
    match row.stop {
        "time" | "nodes" => writeln!(out, "Stopped    out of {}", row.stop)?,
        "interrupted" => writeln!(out, "Stopped    interrupted")?,
        _ => {}
    }
    if row.agrees.is_some() {
        writeln!(out, "Check      {}", row.difference.as_deref().unwrap_or("as expected"))?;
    }
    let threads = counted(resources.threads as u64, "thread");
    writeln!(
        out,
        "Work       {}, {threads}, {}",
        work(row.nodes, row.seconds),
        resources.instructions
    )
}

/// The state of a search that is under way.
pub(crate) fn brief(row: &Row) -> String {
    let best = row.best_move.as_deref().unwrap_or("none");
    format!(
        "depth {}, score {}, best {best}, {}",
        row.depth,
        row.claims,
        counted(row.nodes, "node")
    )
}
