//! Tables of estimates, and paragraphs, for a terminal.

use plywise_lab::experiment::Estimate;

/// The first `labels` columns go left, and the figures right.
pub(super) fn grid<const N: usize>(
    heading: [&str; N],
    labels: usize,
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows: Vec<_> = [heading.map(String::from)].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [_; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            if column < labels { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A count, such as `424 ± 31`.
pub(super) fn count(estimate: Option<Estimate>) -> String {
    figure(estimate, 0)
}

/// A ratio or a share, such as `0.61 ± 0.07`.
pub(super) fn ratio(estimate: Option<Estimate>) -> String {
    let is_small = estimate.is_some_and(|it| it.value > 0.0 && it.value < 0.1);
    figure(estimate, if is_small { 3 } else { 2 })
}

fn figure(estimate: Option<Estimate>, decimals: usize) -> String {
    let Some(Estimate { value, interval, .. }) = estimate else { return "-".into() };
    match interval.map(|(low, high)| (value - low).max(high - value)) {
        Some(reach) if reach > 1e-9 => format!("{value:.decimals$} ± {reach:.decimals$}"),
        _ => format!("{value:.decimals$}"),
    }
}

pub(super) fn paragraph(text: &str) -> String {
    textwrap::fill(text, 96)
}
