//! One position's result, in the game's own notation. Its fields are those of the JSON output.

use plywise::notation::{Notation, Problem};
use plywise::{Bounds, Proof, Report, Score, Stop, Verdict};
use serde::Serialize;

use super::{Goal, Task};
use crate::output::Number;

/// One position's result.
#[derive(Serialize)]
pub struct Row {
    pub(crate) position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) line: Option<u64>,
    pub(crate) score: Option<Number>,
    pub(crate) outcome: Option<&'static str>,
    pub(crate) plies: Option<u32>,
    pub(crate) lower: Option<Number>,
    pub(crate) upper: Option<Number>,
    pub(crate) proof: &'static str,
    pub(crate) exact: bool,
    pub(crate) best_move: Option<String>,
    pub(crate) pv: Vec<String>,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
    pub(crate) stop: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) moves: Option<Vec<MoveRow>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) agrees: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) difference: Option<String>,
    /// Who wins and how, if that is proven.
    #[serde(skip)]
    pub(crate) words: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct MoveRow {
    #[serde(rename = "move")]
    pub(crate) name: String,
    pub(crate) score: Number,
    pub(crate) pv: Vec<String>,
}

impl Row {
    pub(super) fn new<G: Notation>(
        problem: &Problem<G>,
        task: &Task,
        report: &Report<G::Move, G::Score>,
    ) -> Self {
        let position = &problem.position;
        let written = |value: G::Score| {
            Number(match task.goal {
                Goal::Score => position.written_score(value),
                Goal::Verdict => sign(value.to_f64()),
                Goal::Search { .. } => value.to_f64(),
            })
        };
        let bound = |value| is_known(value).then(|| written(value));
        let (mut lower, mut upper) = (bound(report.bounds.lower), bound(report.bounds.upper));
        if task.goal == Goal::Verdict && report.verdict().is_some() {
            (lower, upper) =
                (Some(written(report.bounds.lower)), Some(written(report.bounds.upper)));
        }
        let score = match task.goal {
            Goal::Search { .. } => report.score.map(written),
            _ => lower.filter(|_| report.stop == Some(Stop::Solved)),
        };
        let moves = report.lines.iter().map(|line| MoveRow {
            name: position.move_name(line.mv),
            score: written(line.score),
            pv: line_names(position, &line.pv),
        });
        Self {
            position: problem.text.clone(),
            line: None,
            score,
            outcome: report.verdict().map(|verdict| ["loss", "draw", "win"][verdict as usize]),
            plies: decisive_bound(report).and_then(Score::plies),
            lower,
            upper,
            proof: report.proof.name(),
            exact: report.proof == Proof::Exact && lower.is_some() && lower == upper,
            best_move: report.best_move().map(|mv| position.move_name(mv)),
            pv: line_names(position, &report.pv),
            depth: report.depth,
            nodes: report.statistics.nodes,
            seconds: report.elapsed.as_secs_f64(),
            stop: match report.stop {
                Some(Stop::Solved) => "solved",
                Some(Stop::Depth) => "depth",
                Some(Stop::Nodes) => "nodes",
                Some(Stop::Time) => "time",
                _ => "interrupted",
            },
            moves: task.lines.map(|_| moves.collect()),
            agrees: None,
            difference: None,
            words: in_words(position, report),
        }
    }
}

pub(super) fn is_known<S: Score>(bound: S) -> bool {
    bound != S::INFINITY && bound != S::INFINITY.negated()
}

pub(super) fn sign(number: f64) -> f64 {
    f64::from(i8::from(number > 0.0) - i8::from(number < 0.0))
}

/// A move's name may depend on the position that it is played in.
pub(crate) fn line_names<G: Notation>(start: &G, line: &[G::Move]) -> Vec<String> {
    let mut position = start.clone();
    let name_and_play = |&mv: &G::Move| {
        let name = position.move_name(mv);
        position.play(mv);
        name
    };
    line.iter().map(name_and_play).collect()
}

/// The value, or the win or loss that a search has proven, though a faster one may exist.
fn decisive_bound<M, S: Score>(report: &Report<M, S>) -> Option<S> {
    let Bounds { lower, upper } = report.bounds;
    let is_proven =
        |&score: &S| score.is_win() && score == lower || score.is_loss() && score == upper;
    report.bounds.value().or(report.score.filter(is_proven))
}

fn in_words<G: Notation>(position: &G, report: &Report<G::Move, G::Score>) -> Option<String> {
    let winner = position.player_name(match report.verdict()? {
        Verdict::Draw => return Some("a draw".into()),
        Verdict::Win => position.player(),
        Verdict::Loss => position.player().opponent(),
    });
    let Some(value) = decisive_bound(report) else { return Some(format!("{winner} wins")) };
    let within = if report.bounds.value().is_some() { "in" } else { "within" };
    Some(match value.plies().map(|plies| plies.div_ceil(2)) {
        Some(0) => format!("{winner} has won"),
        Some(1) => format!("{winner} wins in 1 move"),
        Some(moves) => format!("{winner} wins {within} {moves} moves"),
        None => format!("{winner} wins by {}", position.written_score(value).abs()),
    })
}
