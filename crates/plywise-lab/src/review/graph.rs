//! The score over a game, as SVG.

use plywise::{Player, Proof};

use super::{Judgement, Review};
use crate::chart::{Axis, Canvas, UPRIGHT};

const LEFT: f64 = 72.0;
const RIGHT: f64 = 672.0;
const TOP: f64 = 64.0;
const BOTTOM: f64 = 364.0;
/// A forced win or loss is drawn this far outside the scale.
const BEYOND: f64 = 18.0;

impl Review {
    /// A graph of the first player's score after each move.
    pub fn graph(&self, title: &str) -> String {
        let score = |it: &Judgement| it.played_worth.score * [1.0, -1.0][it.player.index()];
        let counted = self.judgements.iter().filter(|it| !it.played_worth.is_forced);
        let most = counted.map(|it| score(it).abs()).fold(self.lead / 4.0, f64::max);
        let most = most.min(4.0 * self.lead);
        let up = Axis::linear([-most, most].into_iter(), 0.0);
        let across = Axis::linear(
            [0.0, self.judgements.last().map_or(1, |it| it.ply) as f64].into_iter(),
            1.0,
        );
        let y = |score| up.place(score, BOTTOM - BEYOND, TOP + BEYOND);
        let place = |it: &Judgement| {
            let edge = if score(it) > 0.0 { TOP } else { BOTTOM };
            let height = if it.played_worth.is_forced { edge } else { y(score(it)) };
            (across.place(it.ply as f64, LEFT, RIGHT), height)
        };

        let mut canvas = Canvas::default();
        let labels = up.ticks.iter().map(|&tick| (y(tick), tick.to_string()));
        for (height, label) in labels.chain([(TOP, "win".into()), (BOTTOM, "loss".into())]) {
            canvas.rule((LEFT, height), (RIGHT, height), label == "0");
            canvas.text((LEFT - 8.0, height), "end", "", &label);
        }
        for &tick in &across.ticks {
            let x = across.place(tick, LEFT, RIGHT);
            canvas.text((x, BOTTOM + 18.0), "middle", "", &tick.to_string());
        }
        if let Some(turn) = self.turning_point() {
            let x = place(turn).0;
            let anchor = ["start", "middle", "end"][((x - LEFT) / (RIGHT - LEFT) * 2.99) as usize];
            let label = format!(
                "turning point: {} in place of {}",
                turn.played_as_written, turn.best_as_written
            );
            canvas.rule((x, TOP - 8.0), (x, BOTTOM), true);
            canvas.text((x, TOP - 18.0), anchor, "", &label);
        }
        canvas.line(&self.judgements.iter().map(place).collect::<Vec<_>>(), 0);
        self.judgements.iter().for_each(|it| canvas.mark(place(it), usize::from(it.is_proven())));
        let is_hashed = self.judgements.iter().any(|it| it.proof == Proof::Hashed);
        let proof = if is_hashed { Proof::Hashed } else { Proof::Exact };
        for (series, name) in ["estimate", proof.name()].into_iter().enumerate() {
            let height = TOP + 8.0 + 22.0 * series as f64;
            canvas.mark((RIGHT + 24.0, height), series);
            canvas.text((RIGHT + 36.0, height), "start", "", name);
        }
        let measure = format!("score for {}", self.player_name(Player::First));
        canvas.text((-(TOP + BOTTOM) / 2.0, 18.0), "middle", UPRIGHT, &measure);
        canvas.text(((LEFT + RIGHT) / 2.0, BOTTOM + 42.0), "middle", "", "moves by both players");
        canvas.text((16.0, 20.0), "start", r#"font-size="15" font-weight="bold""#, title);
        canvas.finish(RIGHT + 110.0, BOTTOM + 60.0)
    }
}
