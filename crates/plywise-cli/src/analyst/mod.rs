//! Putting one position to the engine.

mod check;
mod claims;
mod row;
mod task;
mod totals;

use plywise::notation::Notation;
use plywise::{Cancel, Engine, Evaluation, Score, Window, ending, legal_moves};
use twox_hash::XxHash64;

pub use row::Row;
pub(crate) use row::line_names;
pub(crate) use task::{Goal, Task};
pub(crate) use totals::Totals;

use crate::input::read_position;

/// An engine for a game whose type is erased.
pub(crate) trait Analyst {
    /// The board, and who is to move.
    fn draw(&self, text: &str) -> anyhow::Result<String>;

    /// A hash that changes with the evaluation's weights.
    fn evaluation_signature(&self) -> u64;

    fn analyse(
        &mut self,
        text: &str,
        task: &Task,
        cancel: &Cancel,
        progress: Option<&dyn Fn(&Row)>,
    ) -> anyhow::Result<Row>;
}

pub(crate) struct GameAnalyst<'a, G: Notation, E> {
    pub(crate) start: &'a G,
    pub(crate) evaluation: &'a E,
    pub(crate) engine: Engine<G, E>,
}

impl<G: Notation, E: Evaluation<G>> Analyst for GameAnalyst<'_, G, E> {
    fn evaluation_signature(&self) -> u64 {
        let (mut position, mut signature) = (self.start.clone(), 0);
        for ply in 0..200 {
            if ending(&position).is_some() {
                position = self.start.clone();
            }
            let moves = legal_moves(&position);
            let Some(&mv) = moves.get(ply * ply / 3 % moves.len().max(1)) else { break };
            let value = self.evaluation.evaluate(&position).to_f64();
            signature = XxHash64::oneshot(signature, &value.to_le_bytes());
            position.play(mv);
        }
        signature
    }

    fn draw(&self, text: &str) -> anyhow::Result<String> {
        let position = read_position(self.start, text)?.position;
        Ok(match ending(&position) {
            Some(_) => format!("{position}\nthe game is over"),
            None => format!("{position}\n{} to move", position.player_name(position.player())),
        })
    }

    fn analyse(
        &mut self,
        text: &str,
        task: &Task,
        cancel: &Cancel,
        progress: Option<&dyn Fn(&Row)>,
    ) -> anyhow::Result<Row> {
        let problem = read_position(self.start, text)?;
        anyhow::ensure!(
            !task.checks
                || problem.score.is_some()
                || !problem.best.is_empty()
                || !problem.avoid.is_empty(),
            "--check needs an answer beside the position, and there is none"
        );
        if task.is_fresh {
            self.engine.clear();
        }
        let value_of = |number| match task.goal {
            Goal::Search { .. } => G::Score::from_f64(number),
            Goal::Score | Goal::Verdict => problem.position.value_of(number),
        };
        let window = task.window.map(|(low, high)| {
            Window::new(value_of(low), value_of(high).at_least(value_of(low).successor()))
        });
        let mut query = (self.engine.query(&problem.position))
            .time(task.time)
            .nodes(task.nodes)
            .cancel(cancel)
            .algorithm(task.algorithm)
            .window(window)
            .lines(task.lines.unwrap_or(1))
            .deepening(task.deepens);
        if let Some(progress) = progress {
            query = query.progress(|report| progress(&Row::new(&problem, task, report)));
        }
        let report = match task.goal {
            Goal::Score => query.solve(),
            Goal::Verdict => query.solve_verdict(),
            Goal::Search { depth, schedule } => query.depth(depth).schedule(schedule).search(),
        }?;

        let mut row = Row::new(&problem, task, &report);
        if task.checks && report.stop != Some(plywise::Stop::Interrupted) {
            row.difference = check::difference(&problem, task.goal, &report);
            row.agrees = Some(row.difference.is_none());
        }
        Ok(row)
    }
}
