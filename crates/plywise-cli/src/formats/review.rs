//! A reviewed game, for a person.

use std::io::{self, Write};

use plywise_lab::review::{Review, Worth};
use plywise_service::Number;

use crate::console;

pub(crate) fn print(title: &str, review: &Review) -> io::Result<()> {
    let mut out = console::out();
    let worth = |worth: Worth, is_proven: bool| match worth.score {
        score if worth.is_forced && (!is_proven || score.abs() == 1.0) => {
            if score > 0.0 { "win" } else { "loss" }.into()
        }
        score => Number(score).to_string(),
    };
    writeln!(out, "{title}\n")?;
    let mut row = |[ply, player, mv, score, best, best_score, loss, kind]: [&str; 8]| {
        writeln!(
            out,
            "{ply:>4}  {player:13}  {mv:7} {score:>6}  {best:7} {best_score:>6} {loss:>9}  {kind}"
        )
    };
    row(["Ply", "Player", "Move", "Score", "Best", "Score", "Loss", "Basis"])?;
    for it in review.judgements() {
        let [played, best] = [it.played_worth, it.best_worth].map(|of| worth(of, it.is_proven()));
        let is_unmeasured =
            !it.is_proven() && (it.played_worth.is_forced || it.best_worth.is_forced);
        let loss =
            if is_unmeasured && played != best { "decisive".into() } else { it.loss().to_string() };
        let [best_move, best, loss] = [&it.best_as_written, &best, &loss]
            .map(|cell| if it.played == it.best { "" } else { cell });
        let kind = if it.is_proven() { it.proof.name() } else { "estimate" };
        row([
            &it.ply.to_string(),
            review.player_name(it.player),
            &it.played_as_written,
            &played,
            best_move,
            best,
            loss,
            kind,
        ])?;
    }
    let Some(it) = review.turning_point() else {
        return writeln!(out, "\nNo turning point was found.\n");
    };
    let [played, best] = [it.played_worth, it.best_worth].map(|of| worth(of, it.is_proven()));
    let (ply, player) = (it.ply, review.player_name(it.player));
    writeln!(
        out,
        "\nTurning point: ply {ply}, where {player} played {} ({played}) in place of {} ({best}).\n",
        it.played_as_written, it.best_as_written
    )
}
