//! Contestants that know a game only as text, so that the two sides may be of any types.

use std::time::Duration;

use plywise::notation::{Notation, Record};
use plywise::{Cancel, Player};
use plywise_lab::matches::{Contestant, Pace, Timer, Turn};

use super::LimitOptions;
use crate::Context;
use crate::session::{Limits, Session};

/// What a side plays under.
pub struct Terms {
    /// Its name in the results.
    pub name: String,
    /// Its limits, as they were given.
    pub limits: LimitOptions,
    /// Its time control.
    pub pace: Pace,
    /// How far it may overstep that.
    pub margin: Duration,
    /// The most moves that a game can last.
    pub plies: Option<u32>,
    /// Whether some openings are positions, and not moves from the start.
    pub has_setups: bool,
}

/// A player that is not our engine.
pub trait Guest: Sync {
    /// Refuses terms that it cannot be told, and gives the nearest time control that it can.
    fn accept(&self, terms: &Terms, _context: &Context<'_>) -> crate::Result<Pace> {
        Ok(terms.pace)
    }

    /// A place for one game after another. Each job has its own.
    fn seat<'a>(&'a self, terms: &'a Terms, context: &'a Context<'a>) -> Box<dyn Seat + 'a>;
}

/// A side's place at the board.
pub trait Seat {
    /// Gets ready. An error ends the match.
    fn new_game(&mut self) -> anyhow::Result<()> {
        Ok(())
    }

    /// The name of its move. An error forfeits the game.
    fn choose(&mut self, situation: &Situation<'_>) -> anyhow::Result<String>;
}

/// What a side knows when it is to move.
pub struct Situation<'a> {
    /// The position that the game began at, unless it is the usual start.
    pub setup: Option<&'a str>,
    /// The moves since, and who played each.
    pub moves: Vec<(Player, String)>,
    /// Who is to move.
    pub mover: Player,
    /// The most moves that the game can still last.
    pub moves_left: Option<u32>,
    /// The time of the first player and of the second.
    pub timers: [Timer; 2],
    /// Thrown when the move is no longer wanted.
    pub cancel: &'a Cancel,
}

impl Situation<'_> {
    /// The mover's time.
    pub fn timer(&self) -> Timer {
        self.timers[self.mover.index()]
    }
}

pub(super) struct Seated<'a>(pub(super) Box<dyn Seat + 'a>);

impl<G: Notation> Contestant<G> for Seated<'_> {
    fn new_game(&mut self) -> Result<(), String> {
        self.0.new_game().map_err(|error| format!("{error:#}"))
    }

    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<G::Move, String> {
        // Other programs are stricter than our readers.
        let Record { setup, start, .. } = turn.record;
        let setup = setup.as_ref().map(|read| start.written_position().unwrap_or(read.clone()));
        let situation = Situation {
            setup: setup.as_deref(),
            moves_left: turn.position.moves_left(),
            moves: turn.record.named_moves().collect(),
            mover: turn.position.player(),
            timers: turn.timers,
            cancel: turn.cancel,
        };
        let name = self.0.choose(&situation).map_err(|error| format!("{error:#}"))?;
        match turn.position.read_moves(&name).as_deref() {
            Ok(&[mv]) => Ok(mv),
            _ => Err(format!("it answered {name:?}")),
        }
    }
}

/// Our own engine.
pub(super) struct Own {
    session: Box<dyn Session>,
    limits: LimitOptions,
    /// The moves of this game that it has been told, once it knows the start.
    known: Option<usize>,
}

impl Own {
    pub(super) fn new(session: Box<dyn Session>, limits: LimitOptions) -> Self {
        Self { session, limits, known: None }
    }
}

impl Seat for Own {
    fn new_game(&mut self) -> anyhow::Result<()> {
        self.session.forget();
        self.known = None;
        Ok(())
    }

    fn choose(&mut self, situation: &Situation<'_>) -> anyhow::Result<String> {
        let known = self.known.replace(situation.moves.len());
        if known.is_none() {
            self.session.set_up(situation.setup.unwrap_or_default())?;
        }
        for (_, mv) in &situation.moves[known.unwrap_or(0)..] {
            self.session.play(mv)?;
        }
        let LimitOptions { depth, nodes, .. } = self.limits;
        let limits = Limits { depth, nodes, clock: situation.timer().clock(), ..Limits::default() };
        let thought = self.session.think(&limits, situation.cancel, &mut |_| {})?;
        Ok(thought.best_move().unwrap_or_default().to_owned())
    }
}
