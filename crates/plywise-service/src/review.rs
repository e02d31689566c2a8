//! Going through played games.

use std::time::Duration;

use plywise::notation::{NotationError, Record};
use plywise::{Evaluation, Proof};
use plywise_lab::review::{Judgement, Review, Reviewer};
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::options::values::{depth, parsed, time};
use crate::options::{MachineOptions, all_cores, options};
use crate::reading::{read_games, read_move, read_position};
use crate::typed::Typed;
use crate::{CommandGame, Context, Error, Event, Number, Result};

options! {
    /// How hard a review looks.
    pub struct ReviewOptions {
        /// The time for each position [default: 300ms, with no other limit]
        #[option(time, value = "TIME")]
        time: Option<Duration>,
        /// The depth for each position
        #[option(depth(1), value = "N")]
        depth: Option<u32>,
        /// The nodes for each position
        #[option(parsed::<u64>, value = "N")]
        nodes: Option<u64>,
    } and { machine: MachineOptions }
}

/// What to review.
pub enum Games {
    /// Those of a file.
    Text(String),
    /// The one that goes on from this position, with moves of these names.
    Moves(String, Vec<String>),
}

/// A game, reviewed.
pub struct Reviewed {
    /// Where it begins in its text.
    pub line: usize,
    /// The names of the first and the second player.
    pub players: Option<[String; 2]>,
    /// As PGN writes it.
    pub result: &'static str,
    /// Its moves, judged.
    pub review: Review,
}

/// Each game's line and its review, which is made when it is asked for.
pub type Pending<'a> = Box<dyn ExactSizeIterator<Item = (usize, Result<Reviewed>)> + 'a>;

/// Reviewing the games of one kind.
pub trait Reviews {
    /// Reads `games`. One that cannot be read spoils no other.
    fn review<'a>(
        &self,
        games: Games,
        options: &'a ReviewOptions,
        context: &'a Context<'a>,
    ) -> Result<Pending<'a>>;
}

impl<G: CommandGame, E: Evaluation<G> + Clone + Sync + 'static> Reviews for Typed<G, E> {
    fn review<'a>(
        &self,
        games: Games,
        options: &'a ReviewOptions,
        context: &'a Context<'a>,
    ) -> Result<Pending<'a>> {
        let records = match games {
            Games::Text(text) => read_games(&self.start, text, context)?,
            Games::Moves(text, names) => {
                vec![(1, named(read_position(&self.start, &text)?.position, &names))]
            }
        };
        if records.is_empty() {
            return Err(Error::Position("there is no game to review".into()));
        }
        let mut engine = self.engine(&options.machine.resources(all_cores()));
        let mut review = move |line, record: Record<G>| {
            let count = |finished, all| (context.listen)(Event::Count(finished, all));
            let reviewer =
                Reviewer::new().time(options.time).depth(options.depth).nodes(options.nodes);
            let review =
                reviewer.cancel(&context.cancel).progress(&count).run(&mut engine, &record)?;
            Ok(Reviewed { line, result: record.written_result(), players: record.players, review })
        };
        let each = move |(line, record): (_, std::result::Result<_, NotationError>)| {
            (line, record.map_err(Error::from).and_then(|record| review(line, record)))
        };
        Ok(Box::new(records.into_iter().map(each)))
    }
}

fn named<G: CommandGame>(
    start: G,
    names: &[String],
) -> std::result::Result<Record<G>, NotationError> {
    let mut position = start.clone();
    let play = |name: &String| read_move(&position, name).inspect(|&mv| position.play(mv));
    Ok(Record::new(start, names.iter().map(play).collect::<std::result::Result<_, _>>()?))
}

impl Reviewed {
    /// The players and the result, if they are known.
    pub fn title(&self) -> Option<String> {
        let [first, second] = self.players.as_ref()?;
        Some(format!("{first} against {second}, {}", self.result))
    }
}

impl Serialize for Reviewed {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let row = |it: &Judgement| {
            json!({
                "ply": it.ply,
                "player": it.player.index(),
                "move": it.played,
                "score": Number(it.played_worth.score),
                "best_move": it.best,
                "best_score": Number(it.best_worth.score),
                "loss": Number(it.loss()),
                "proof": it.proof.name(),
                "exact": it.proof == Proof::Exact,
            })
        };
        let game = json!({
            "line": self.line,
            "players": self.players,
            "result": Some(self.result).filter(|&it| it != "*"),
            "moves": self.review.judgements().iter().map(row).collect::<Vec<_>>(),
            "turning_point": self.review.turning_point().map(|it| it.ply),
        });
        game.serialize(serializer)
    }
}
