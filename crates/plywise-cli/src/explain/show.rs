//! Printing a trace, and writing its pictures.

use std::io::{self, Write};
use std::path::{Path, absolute};

use anyhow::ensure;
use plywise_lab::explain::{Comparison, Trace};
use serde::Serialize;

use super::ExplainArgs;
use super::source::Exercise;
use crate::console;
use crate::output::{self, Destination};

/// A longer random tree is not printed as a list. Its seed still is.
const LONGEST_LIST: usize = 2000;

#[derive(Serialize)]
struct Row<'a, T> {
    #[serde(flatten)]
    result: T,
    #[serde(flatten)]
    exercise: Option<&'a Exercise>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<String>>,
}

pub(super) fn comparison(
    comparison: &Comparison,
    exercise: Option<&Exercise>,
    args: &ExplainArgs,
) -> io::Result<()> {
    if args.json {
        let row = |result| output::json(&Row { result, exercise, steps: None });
        comparison.rows.iter().try_for_each(row)
    } else {
        print([exercise.map(introduction), Some(comparison.to_string())])
    }
}

pub(super) fn trace(
    trace: &Trace,
    exercise: Option<&Exercise>,
    args: &ExplainArgs,
) -> anyhow::Result<()> {
    if write_pictures(trace, args)? {
        return Ok(());
    } else if args.json {
        let steps = args.steps.then(|| trace.steps());
        return Ok(output::json(&Row { result: trace.report(), exercise, steps })?);
    }
    let (exercise, heading) = (exercise.map(introduction), Some(trace.heading() + "\n"));
    let notice = trace.collapse_notice().map(|it| it + " --draw N shows more.\n");
    if args.blank {
        return Ok(print([exercise, heading, Some(trace.blank_outline()), notice])?);
    }
    let steps = args.steps.then(|| numbered(&trace.steps()));
    let (outline, summary) = (Some(trace.outline()), Some(trace.summary()));
    let (iterations, passes) = (trace.iterations(), trace.passes());
    Ok(print([exercise, heading, steps, iterations, passes, outline, notice, summary])?)
}

/// Whether one of them took standard output.
fn write_pictures(trace: &Trace, args: &ExplainArgs) -> anyhow::Result<bool> {
    let formats: [fn(&Trace) -> String; 3] = if args.blank {
        [Trace::blank_svg, Trace::blank_dot, Trace::blank_html]
    } else {
        [Trace::svg, Trace::dot, Trace::html]
    };
    let paths = [&args.svg, &args.dot, &args.html].map(Option::as_deref);
    let printed = paths.iter().filter(|&&path| path == Some(Path::new("-"))).count();
    ensure!(printed + usize::from(args.json) <= 1, "standard output can take only one result");
    let mut pictures = Vec::new();
    for ((path, format), draw) in paths.into_iter().zip(["SVG", "DOT", "HTML"]).zip(formats) {
        let Some(path) = path else { continue };
        let is_shared =
            paths.iter().flatten().filter(|it| absolute(it).ok() == absolute(path).ok()).count()
                > 1;
        ensure!(!is_shared, "{} can take only one result", path.display());
        let file = (path != Path::new("-"))
            .then(|| Destination::picture(path, format, args.file.as_deref()));
        pictures.push((file.transpose()?, draw));
    }
    for (file, draw) in pictures {
        match file {
            Some(file) => file.write(&draw(trace))?,
            None => console::out().write_all(draw(trace).as_bytes())?,
        }
    }
    Ok(printed > 0)
}

fn introduction(Exercise { seed, tree }: &Exercise) -> String {
    match tree.len() {
        ..=LONGEST_LIST => format!("Random tree, --seed {seed}: {tree}\n"),
        _ => format!("Random tree, --seed {seed}\n"),
    }
}

fn numbered(steps: &[String]) -> String {
    let width = steps.len().to_string().len();
    (1..)
        .zip(steps)
        .map(|(number, step): (usize, _)| format!("{number:width$}. {step}\n"))
        .collect()
}

/// Prints the sections that there are, with an empty line between them.
fn print<const N: usize>(sections: [Option<String>; N]) -> io::Result<()> {
    let sections: Vec<_> = sections.into_iter().flatten().collect();
    console::out().write_all(sections.join("\n").as_bytes())
}
