//! What an experiment has found, for a person.

use plywise_lab::experiment::Measure::{Leaves, Nodes, Passes, Seconds};
use plywise_lab::experiment::{Diagnosis, Order, Ordering, Standings};
use plywise_service::lab::Experiment;

use super::grid::{count, grid, paragraph, ratio};
use super::study::{framed, study_tables, sweep_tables};
use super::time;

pub(crate) fn text(experiment: &Experiment) -> String {
    match experiment {
        Experiment::Deepening(study, it) => framed(study, it, &study_tables(study, it.rows())),
        Experiment::Sweep(study, it) => framed(study, it, &sweep_tables(study, it)),
        Experiment::Ordering(settings, it, subject) => ordering(settings, it, subject),
        Experiment::Comparison(seed, it, subject) => comparison(it, subject, *seed),
    }
}

fn ordering(ordering: &Ordering, diagnosis: &Diagnosis, subject: &str) -> String {
    let Ordering { depth, seed, reading, schedule, .. } = ordering;
    let settings = paragraph(&format!(
        "{subject}. Means ± their 95% intervals; seed {seed}. Reading: {reading} in random order, \
         or in the game's own."
    ));
    let predictions = grid(
        ["Depth", "Rank correlation", "Best move kept", "First-move cutoffs"],
        1,
        diagnosis.predictions().map(|it| {
            let (correlation, kept) = (ratio(it.rank_correlation), ratio(it.best_move_kept));
            [it.depth.to_string(), correlation, kept, ratio(it.first_move_cutoffs)]
        }),
    );
    let orders = [
        (Order::Random, "random".into()),
        (Order::Deepening, "random, with deepening".into()),
        (Order::Static, "the game's".into()),
        (Order::StaticDeepening, "the game's, with deepening".into()),
        (Order::Scheduled, format!("the game's, on the schedule \"{schedule}\"")),
    ];
    let leaves = grid(
        ["Order", "Leaves", "Over random", "Over the game's", "First-move cutoffs"],
        1,
        orders.map(|(order, name)| {
            let over = |under| ratio(diagnosis.ratio(order, under));
            let cutoffs = ratio(diagnosis.first_move_cutoffs(order));
            [
                name,
                count(diagnosis.leaves(order)),
                over(Order::Random),
                over(Order::Static),
                cutoffs,
            ]
        }),
    );
    format!(
        "{settings}\n\nHow well each depth predicts depth {depth}\n{predictions}\n\n\
         What depth {depth} costs\n{leaves}\n\n{}",
        paragraph(&format!("Verdict: {}", diagnosis.verdict()))
    )
}

fn comparison(standings: &Standings, subject: &str, seed: u64) -> String {
    let settings = paragraph(&format!(
        "{subject}. Means for one search, ± their 95% intervals; seed {seed}. Leaves do not count \
         those inside a game's own tail solver; nodes do."
    ));
    let table = grid(
        ["Algorithm", "With", "Leaves", "Nodes", "Over first", "Passes", "Time"],
        2,
        standings.rows().iter().map(|row| {
            let mean = |measure| row.mean(measure).map_or(0.0, |mean| mean.value);
            [
                row.contender.title(),
                row.contender.switches(),
                format!("{:.0}", mean(Leaves)),
                count(row.mean(Nodes)),
                ratio(row.over(standings.baseline(), Nodes)),
                format!("{:.1}", mean(Passes)),
                time(mean(Seconds)),
            ]
        }),
    );
    let answer = if standings.values_agree() { "yes" } else { "NO" };
    format!("{settings}\n\n{table}\n\nAll found the same values: {answer}")
}
