//! What a match prints.

use std::io::{self, Write};

use plywise_lab::experiment::Estimate;
use plywise_lab::matches::{Sprt, Tally};
use plywise_service::counted;
use plywise_service::matches::Summary;

use crate::console;

pub(crate) fn brief(tally: &Tally, sprt: Option<Sprt>) -> String {
    let ratio = sprt.map(|sprt| format!(", LLR {:.2}", sprt.log_likelihood_ratio(tally)));
    let Tally { wins, draws, losses, void, .. } = tally;
    format!(
        "+{wins} ={draws} -{losses}, {void} void, Elo {}{}",
        elo(tally),
        ratio.unwrap_or_default()
    )
}

pub(crate) fn summary(Summary { names, tally, sprt }: &Summary) -> io::Result<()> {
    let Tally { wins, draws, losses, forfeits, void, .. } = *tally;
    let test = sprt.map(|sprt| (sprt.log_likelihood_ratio(tally), sprt.accepts(tally)));
    let (mut out, [first, second]) = (console::out(), names);
    writeln!(out, "{first} against {second}")?;
    let voided = if void > 0 { format!(", {void} void") } else { String::new() };
    writeln!(
        out,
        "Games      {}: {wins} won, {draws} drawn, {losses} lost{voided}",
        tally.games()
    )?;
    writeln!(
        out,
        "Score      {}",
        with_interval(tally.score(), |share| format!("{:.1}%", 100.0 * share))
    )?;
    writeln!(out, "Elo        {}", elo(tally))?;
    writeln!(
        out,
        "Forfeits   {} by {first}, {} by {second}{}",
        counted(forfeits[0], "game"),
        forfeits[1],
        if void > 0 { "; their pairs are void, and count in no figure above" } else { "" }
    )?;
    test.into_iter().try_for_each(|(ratio, accepts)| {
        let verdict = match accepts {
            Some(true) => "the higher difference in logistic Elo is accepted",
            Some(false) => "the lower difference in logistic Elo is accepted",
            None => "the difference in logistic Elo is not decided",
        };
        writeln!(
            out,
            "SPRT       {verdict} (log-likelihood ratio {ratio:.2}, bounds ±{:.2})",
            Sprt::BOUND
        )
    })
}

fn elo(tally: &Tally) -> String {
    with_interval(tally.elo(), |elo| format!("{elo:+.0}").replace("inf", "∞"))
}

fn with_interval(figure: Option<Estimate>, show: impl Fn(f64) -> String) -> String {
    let Some(Estimate { value, interval: Some((low, high)), .. }) = figure else {
        return "unknown".into();
    };
    format!("{} ({} to {}, with 95% confidence)", show(value), show(low), show(high))
}
