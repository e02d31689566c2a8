//! The tables of `lab deepening` and `lab sweep`.

use plywise_lab::experiment::Figure::{
    self, BestOrder, DeepeningLast, DeepeningTotal, RandomOrder, Scheduled, WorstOrder,
};
use plywise_lab::experiment::{BreakEven, Findings, Row, Study};
use plywise_service::counted;
use plywise_service::lab::omission;

use super::grid::{count, grid, paragraph, ratio};

pub(super) fn study_tables(study: &Study, rows: &[Row]) -> String {
    let mean = |row: &Row, figure| {
        let published = row.published_mean(figure).map(|it| format!(" ({it:.1})"));
        count(row.mean(figure)) + &published.unwrap_or_default()
    };
    let over = |row: &Row, over, under| {
        let published = row.published_ratio(over, under).map(|it| format!(" ({it:.2})"));
        ratio(row.ratio(over, under)) + &published.unwrap_or_default()
    };
    let leaves = grid(
        ["Tree", "Deepening", "Random order", "Best", "Deepening/random", "Deepening/best"],
        1,
        rows.iter().map(|row| {
            [
                row.label(),
                mean(row, DeepeningTotal),
                mean(row, RandomOrder),
                count(row.mean(BestOrder)),
                over(row, DeepeningTotal, RandomOrder),
                over(row, DeepeningTotal, BestOrder),
            ]
        }),
    );
    let last = grid(
        ["Tree", "Last depth", "Last/best", "Worst order", "Whole tree"],
        1,
        rows.iter().map(|row| {
            let (last, worst) = (mean(row, DeepeningLast), mean(row, WorstOrder));
            let whole = row.size.leaves().to_string();
            [row.label(), last, over(row, DeepeningLast, BestOrder), worst, whole]
        }),
    );
    let scheduled = grid(
        ["Tree", "Scheduled", "Scheduled/deepening", "Scheduled/random"],
        1,
        rows.iter().map(|row| {
            let against = |under| over(row, Scheduled, under);
            [row.label(), mean(row, Scheduled), against(DeepeningTotal), against(RandomOrder)]
        }),
    );
    let has_published = rows.iter().any(|row| row.published_mean(RandomOrder).is_some());
    let brackets = " (in brackets: Yamagishi 2026, over 6 trees)";
    format!(
        "Leaves read{}\n{leaves}\n\nOrdering at the last depth\n{last}\n\n\
         Deepening on the schedule \"{}\"\n{scheduled}",
        if has_published { brackets } else { "" },
        study.schedule,
    )
}

pub(super) fn sweep_tables(study: &Study, findings: &Findings) -> String {
    let dial = grid(
        ["Size", "ρ", "Deepening", "Random order", "Deepening/random", "Scheduled/random"],
        2,
        findings.rows().iter().map(|row| {
            [
                row.size.to_string(),
                row.relatedness.rho().to_string(),
                count(row.mean(DeepeningTotal)),
                count(row.mean(RandomOrder)),
                ratio(row.ratio(DeepeningTotal, RandomOrder)),
                ratio(row.ratio(Scheduled, RandomOrder)),
            ]
        }),
    );
    let break_even = |size, figure: Figure| {
        let BreakEven { rho, low, high, .. } = findings.break_even(size, figure);
        let end = |end: Option<f64>| end.map_or("?".into(), |end| format!("{end:.2}"));
        rho.map_or("none in range".into(), |rho| {
            format!("{rho:.2} ({} to {})", end(low), end(high))
        })
    };
    let break_evens = grid(
        ["Size", "Every depth", &format!("Schedule \"{}\"", study.schedule)],
        3,
        study.sizes.iter().map(|&size| {
            [size.to_string(), break_even(size, DeepeningTotal), break_even(size, Scheduled)]
        }),
    );
    format!("{dial}\n\nBreak-even: the ρ above which deepening beats random order\n{break_evens}")
}

/// Puts the settings above `tables`, and the checks below.
pub(super) fn framed(study: &Study, findings: &Findings, tables: &str) -> String {
    let settings = paragraph(&format!(
        "Means over {} a row, ± their 95% intervals; seed {}. Reading: {} in random order.",
        counted(study.trees as u64, "tree"),
        study.seed,
        study.reading,
    ));
    let rows = findings.rows();
    let check = |claim: &str, holds: fn(&Row) -> bool| {
        let failed: Vec<_> = rows.iter().filter(|row| !holds(row)).map(Row::label).collect();
        let answer =
            if failed.is_empty() { "yes".into() } else { format!("NO: {}", failed.join("; ")) };
        format!("{claim}: {answer}")
    };
    let omission = omission(findings);
    let truth = if omission.is_none() { "equal full minimax" } else { "agree" };
    let checks = [
        check(&format!("All root values {truth}"), Row::roots_agree),
        check("Best order reads the Knuth–Moore minimum", Row::best_is_minimal),
    ];
    let checks: Vec<_> = checks.into_iter().chain(omission).map(|it| paragraph(&it)).collect();
    format!("{settings}\n\n{tables}\n\n{}", checks.join("\n"))
}
