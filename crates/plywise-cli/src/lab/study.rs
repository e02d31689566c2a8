//! `lab deepening` and `lab sweep`.

use plywise_lab::experiment::Figure::{
    self, BestOrder, DeepeningLast, DeepeningTotal, RandomOrder, Scheduled, WorstOrder,
};
use plywise_lab::experiment::{BreakEven, Findings, Relatedness, Row, Size, Study};

use super::conduct::{Conduct, Forms};
use super::grid::{count, grid, paragraph, ratio};
use super::reading::ReadingArgs;
use crate::Status;
use crate::console;
use crate::output::counted;

#[derive(clap::Args)]
pub(super) struct StudyArgs {
    /// Branching and depth of the trees [default: 4x6,4x8,6x6]
    #[arg(long, value_name = "BxD,…", value_delimiter = ',', visible_alias = "size")]
    sizes: Vec<Size>,
    /// In place of --sizes: each of these branchings with each --depth [default: 4]
    #[arg(long, value_name = "B,…", value_delimiter = ',', conflicts_with = "sizes")]
    branching: Vec<u16>,
    /// In place of --sizes: each of these depths with each --branching [default: 6]
    #[arg(long, value_name = "D,…", value_delimiter = ',', conflicts_with = "sizes")]
    depth: Vec<u32>,
    /// How much of its parent's score a child inherits: related (1), unrelated (0) or between
    /// [default: related,unrelated; in a sweep, 0 to 1 in tenths]
    #[arg(long, value_name = "ρ,…", value_delimiter = ',')]
    rho: Vec<Relatedness>,
    /// Trees in each row [default: 30; in a sweep, 100]
    #[arg(long, value_name = "N")]
    trees: Option<usize>,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    pub(super) conduct: Conduct,
}

impl StudyArgs {
    /// `study`, changed as the command line says.
    pub(super) fn over(&self, mut study: Study) -> anyhow::Result<Study> {
        fn or<'a, T>(given: &'a [T], default: &'a [T]) -> &'a [T] {
            if given.is_empty() { default } else { given }
        }
        study.sizes = if self.branching.is_empty() && self.depth.is_empty() {
            or(&self.sizes, &study.sizes).to_vec()
        } else {
            let sizes =
                |&branching| or(&self.depth, &[6]).iter().map(move |&it| Size::new(branching, it));
            or(&self.branching, &[4]).iter().flat_map(sizes).collect::<Result<_, _>>()?
        };
        study.dial = or(&self.rho, &study.dial).to_vec();
        study.trees = self.trees.unwrap_or(study.trees);
        study.seed = self.conduct.seed;
        study.reading = self.reading.reading();
        study.schedule = self.reading.schedule;
        Ok(study)
    }
}

pub(super) fn deepening(study: &Study, conduct: &Conduct) -> anyhow::Result<Status> {
    let findings = find(study, conduct)?;
    conduct.report(Forms {
        text: &|| framed(study, &findings, &study_tables(study, findings.rows())),
        records: &mut findings.records(),
        raw: &mut findings.raw_records(),
        plot: &|| findings.plot(),
        is_sound: findings.is_sound(),
    })
}

pub(super) fn sweep(study: &Study, conduct: &Conduct) -> anyhow::Result<Status> {
    let findings = find(study, conduct)?;
    conduct.report(Forms {
        text: &|| framed(study, &findings, &sweep_tables(study, &findings)),
        records: &mut findings.sweep_records(),
        raw: &mut findings.raw_records(),
        plot: &|| findings.sweep_plot(),
        is_sound: findings.is_sound(),
    })
}

fn find(study: &Study, conduct: &Conduct) -> anyhow::Result<Findings> {
    let findings = conduct.run(study.forecast()?, |runner| study.run(runner))?;
    if let Some(omission) = omission(findings.rows()).filter(|_| !conduct.is_text()) {
        console::warn(format_args!("note: {omission}"));
    }
    Ok(findings)
}

fn study_tables(study: &Study, rows: &[Row]) -> String {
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

fn sweep_tables(study: &Study, findings: &Findings) -> String {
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
fn framed(study: &Study, findings: &Findings, tables: &str) -> String {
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
    let omission = omission(rows);
    let truth = if omission.is_none() { "equal full minimax" } else { "agree" };
    let checks = [
        check(&format!("All root values {truth}"), Row::roots_agree),
        check("Best order reads the Knuth–Moore minimum", Row::best_is_minimal),
    ];
    let checks: Vec<_> = checks.into_iter().chain(omission).map(|it| paragraph(&it)).collect();
    format!("{settings}\n\n{tables}\n\n{}", checks.join("\n"))
}

fn omission(rows: &[Row]) -> Option<String> {
    let unchecked = rows.iter().filter(|row| !row.is_checked_by_minimax());
    let mut sizes: Vec<_> = unchecked.map(|row| row.size.to_string()).collect();
    sizes.dedup();
    (!sizes.is_empty()).then(|| {
        format!(
            "At {}, true values come from alpha-beta: the check against full minimax is left out, \
             and so is the worst order.",
            sizes.join(", ")
        )
    })
}
