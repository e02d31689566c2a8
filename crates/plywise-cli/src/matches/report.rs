//! What a match prints.

use std::io::{self, Write};

use plywise::Game;
use plywise::notation::Record;
use plywise_lab::experiment::Estimate;
use plywise_lab::matches::{Sprt, Tally};
use serde_json::json;

use super::MatchArgs;
use crate::console;
use crate::output::{self, counted};

/// For a person, only a forfeit is worth a line.
pub(super) fn game<G: Game>(record: &Record<G>, as_json: bool) -> io::Result<()> {
    if let Some(remark) = &record.remark {
        console::warn(format_args!("{remark}"));
    }
    if !as_json {
        return Ok(());
    }
    output::json(&json!({
        "players": record.players,
        "result": record.written_result(),
        "position": record.setup,
        "moves": record.named_moves().map(|(_, name)| name).collect::<Vec<_>>(),
        "forfeit": record.remark,
    }))
}

pub(super) fn brief(tally: &Tally, sprt: Option<Sprt>) -> String {
    let ratio = sprt.map(|sprt| format!(", LLR {:.2}", sprt.log_likelihood_ratio(tally)));
    let Tally { wins, draws, losses, void, .. } = tally;
    format!(
        "+{wins} ={draws} -{losses}, {void} void, Elo {}{}",
        elo(tally),
        ratio.unwrap_or_default()
    )
}

pub(super) fn summary(names: [&str; 2], tally: &Tally, args: &MatchArgs) -> io::Result<()> {
    let Tally { wins, draws, losses, pairs, forfeits, void, .. } = *tally;
    let test = args.sprt.map(|sprt| (sprt.log_likelihood_ratio(tally), sprt.accepts(tally)));
    if args.json {
        let value = |figure: Option<Estimate>| figure.map(|it| it.value);
        let interval = |figure: Option<Estimate>| figure?.interval;
        return output::json(&json!({
            "sides": names,
            "games": tally.games(),
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "pairs": pairs,
            "forfeits": forfeits,
            "void": void,
            "score": value(tally.score()),
            "score_interval": interval(tally.score()),
            "elo": value(tally.elo()),
            "elo_interval": interval(tally.elo()),
            "elo_model": "logistic",
            "llr": test.map(|it| it.0),
            "accepted": test.and_then(|it| it.1),
        }));
    }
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
