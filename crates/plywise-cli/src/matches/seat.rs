//! Contestants that know a game only as text, so that the two sides may be of any types.

use plywise::notation::{Notation, Record};
use plywise::{Cancel, Player};
use plywise_lab::matches::{Contestant, Timer, Turn};

use super::args::LimitArgs;
use crate::opponent::{Limits, Opponent};

pub(super) trait Seat {
    fn new_game(&mut self) -> anyhow::Result<()>;
    fn choose(&mut self, situation: &Situation<'_>) -> anyhow::Result<String>;
}

pub(super) struct Situation<'a> {
    /// The position that the game began at, unless it is the usual start.
    pub(super) setup: Option<&'a str>,
    pub(super) moves: Vec<(Player, String)>,
    pub(super) mover: Player,
    /// The most moves that the game can still last.
    pub(super) moves_left: Option<u32>,
    pub(super) timers: [Timer; 2],
    pub(super) cancel: &'a Cancel,
}

impl Situation<'_> {
    pub(super) fn timer(&self) -> Timer {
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
    opponent: Box<dyn Opponent>,
    limits: LimitArgs,
    /// The moves of this game that it has been told, once it knows the start.
    known: Option<usize>,
}

impl Own {
    pub(super) fn new(opponent: Box<dyn Opponent>, limits: LimitArgs) -> Self {
        Self { opponent, limits, known: None }
    }
}

impl Seat for Own {
    fn new_game(&mut self) -> anyhow::Result<()> {
        self.opponent.forget();
        self.known = None;
        Ok(())
    }

    fn choose(&mut self, situation: &Situation<'_>) -> anyhow::Result<String> {
        let known = self.known.replace(situation.moves.len());
        if known.is_none() {
            self.opponent.set_up(situation.setup.unwrap_or_default())?;
        }
        for (_, mv) in &situation.moves[known.unwrap_or(0)..] {
            self.opponent.play(mv)?;
        }
        let LimitArgs { depth, nodes, .. } = self.limits;
        let limits = Limits { depth, nodes, clock: situation.timer().clock(), ..Limits::default() };
        let thought = self.opponent.think(&limits, situation.cancel, &mut |_| {})?;
        Ok(thought.best_move().unwrap_or_default().to_owned())
    }
}
