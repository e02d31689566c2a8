//! The searches of a review. They go from the last move to the first, so each helps the next.

use std::time::Duration;

use plywise::notation::{Notation, Record};
use plywise::{
    Cancel, Engine, Error, Evaluation, Game, Player, Proof, Query, Report, Score, catch_abort,
    ending, legal_moves,
};

use super::{Judgement, Review, Worth};

/// How hard a review looks at each move.
#[derive(Default)]
pub struct Reviewer<'a> {
    time: Option<Duration>,
    depth: Option<u32>,
    nodes: Option<u64>,
    cancel: Cancel,
    progress: Option<&'a dyn Fn(usize, usize)>,
}

#[derive(Clone, Copy)]
struct Value<S> {
    score: S,
    proof: Proof,
}

impl<S: Score> Value<S> {
    fn of<M>(report: &Report<M, S>) -> Self {
        let score = report.bounds.value().or(report.score).unwrap_or(S::ZERO);
        Self { score, proof: report.bounds.value().map_or(Proof::None, |_| report.proof) }
    }

    fn is_proven(&self) -> bool {
        self.proof != Proof::None
    }
}

impl<'a> Reviewer<'a> {
    /// The time for each position, if no limit is given.
    pub const TIME: Duration = Duration::from_millis(300);

    /// With no limit but [`TIME`](Self::TIME).
    pub fn new() -> Self {
        Self::default()
    }

    /// The time for each position. A move that is not the best gets a search of its own as well.
    pub fn time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// The depth for each position. The solver then takes over only within that depth.
    pub fn depth(self, depth: impl Into<Option<u32>>) -> Self {
        Self { depth: depth.into(), ..self }
    }

    /// The nodes for each position.
    pub fn nodes(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { nodes: nodes.into(), ..self }
    }

    /// A switch that ends the review. It then has only the last moves of the game.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Calls `progress` after each move, with the number finished and the number in all.
    pub fn progress(self, progress: &'a dyn Fn(usize, usize)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Reviews `record`.
    ///
    /// # Errors
    /// A search fails.
    pub fn run<G: Notation, E: Evaluation<G>>(
        &self,
        engine: &mut Engine<G, E>,
        record: &Record<G>,
    ) -> Result<Review, Error> {
        let judgements = catch_abort(|| self.judge_all(engine, record))?;
        let player_names = [Player::First, Player::Second].map(|it| record.start.player_name(it));
        Ok(Review { judgements, player_names, lead: G::LEAD })
    }

    fn judge_all<G: Notation, E: Evaluation<G>>(
        &self,
        engine: &mut Engine<G, E>,
        record: &Record<G>,
    ) -> Result<Vec<Judgement>, Error> {
        let mut positions: Vec<_> = record.positions().map(|it| it.without_claims()).collect();
        let Some(mut later) = positions.pop() else { return Ok(Vec::new()) };
        let mut value = match ending(&record.end()) {
            Some(outcome) => Value { score: outcome.value()?, proof: Proof::Exact },
            None if legal_moves(&later).len() == 1 => {
                Value::of(&self.query(engine, &later).search()?)
            }
            None => Value::of(&self.query(engine, &later).choose()?),
        };
        let mut judgements = Vec::new();
        for (index, (position, &mv)) in positions.into_iter().zip(&record.moves).enumerate().rev() {
            let is_same_player = position.player() == later.player();
            let score = if is_same_player { value.score } else { value.score.negated() };
            let outcome = Value { score: score.one_ply_earlier(), ..value };
            let (best, best_value, played_value) = self.weigh(engine, &position, mv, outcome)?;
            if self.cancel.is_cancelled() {
                break;
            }
            judgements.push(judgement(
                index + 1,
                &position,
                [(mv, played_value), (best, best_value)],
            ));
            self.progress.inspect(|progress| progress(judgements.len(), record.moves.len()));
            (later, value) = (position, best_value);
        }
        judgements.reverse();
        Ok(judgements)
    }

    /// The best move, its value, and that of `played`, whose `outcome` the later moves showed.
    fn weigh<G: Game, E: Evaluation<G>>(
        &self,
        engine: &mut Engine<G, E>,
        position: &G,
        played: G::Move,
        outcome: Value<G::Score>,
    ) -> Result<Weighed<G>, Error> {
        if legal_moves(position).len() == 1 {
            return Ok((played, outcome, outcome));
        }
        let report = self.query(engine, position).choose()?;
        let (best, best_value) = (report.best_move().unwrap_or(played), Value::of(&report));
        let played_value = if best == played {
            best_value
        } else if best_value.is_proven() && outcome.is_proven() {
            outcome
        } else {
            // Scores of different depths do not compare, so the move gets the depth of the best.
            let solved = match best_value.is_proven() && position.solve_cost().is_some() {
                true => Some(Value::of(&self.query(engine, position).among(vec![played]).solve()?)),
                false => None,
            };
            match solved.filter(Value::is_proven) {
                Some(value) => value,
                None => {
                    let query = self.query(engine, position).among(vec![played]);
                    Value::of(&query.depth(report.depth.max(1)).search()?)
                }
            }
        };
        Ok(match played_value.score >= best_value.score {
            true if best_value.is_proven() => {
                (played, best_value, Value { score: best_value.score, ..played_value })
            }
            true => (played, Value { proof: Proof::None, ..played_value }, played_value),
            false => (best, best_value, played_value),
        })
    }

    fn query<'q, G: Game, E: Evaluation<G>>(
        &self,
        engine: &'q mut Engine<G, E>,
        position: &'q G,
    ) -> Query<'q, G, E> {
        let time =
            self.time.or((self.depth.is_none() && self.nodes.is_none()).then_some(Self::TIME));
        let query = engine.query(position).time(time).depth(self.depth).nodes(self.nodes);
        query.cancel(&self.cancel).pv_length(1)
    }
}

type Weighed<G> = (<G as Game>::Move, Value<<G as Game>::Score>, Value<<G as Game>::Score>);

fn judgement<G: Notation>(
    ply: usize,
    position: &G,
    moves: [(G::Move, Value<G::Score>); 2],
) -> Judgement {
    let is_any = |proof: &Proof| moves.iter().any(|(_, value)| value.proof == *proof);
    let proof = [Proof::None, Proof::Hashed].into_iter().find(is_any).unwrap_or(Proof::Exact);
    let [played_worth, best_worth] = moves.map(|(_, Value { score, .. })| Worth {
        score: if proof == Proof::None { score.to_f64() } else { position.written_score(score) },
        is_forced: !score.is_ordinary(),
    });
    let [played, best] = moves.map(|(mv, _)| position.move_name(mv));
    let [played_as_written, best_as_written] = moves.map(|(mv, _)| position.written_move(mv));
    let player = position.player();
    Judgement {
        ply,
        player,
        played,
        best,
        played_as_written,
        best_as_written,
        played_worth,
        best_worth,
        proof,
    }
}
