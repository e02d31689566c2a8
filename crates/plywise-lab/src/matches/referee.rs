//! One game: turns, clocks and the result.

use std::fmt;
use std::time::Duration;

use plywise::notation::Record;
use plywise::{Cancel, Game, Player, Score, Verdict, catch_abort, ending, legal_moves};
use web_time::Instant;

use super::{Contestant, Error, Side, Timer, Turn};

/// A game of this many moves by both players is drawn.
pub const MAX_GAME_PLIES: usize = 1000;

/// A finished game of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played<G: Game> {
    /// Its moves, players and result.
    pub record: Record<G>,
    /// The result for the match's first side.
    pub result: Verdict,
    /// Why the loser lost, if not by the rules.
    pub forfeit: Option<Forfeit>,
}

/// A loss that is not by the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit {
    /// The side overstepped its time.
    Time,
    /// It gave no legal move, for this cause.
    NoMove(String),
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time => f.write_str("lost on time"),
            Self::NoMove(cause) => write!(f, "gave no legal move: {cause}"),
        }
    }
}

pub(super) struct Referee<'m, 'a, G: Game> {
    sides: &'m [Side<'a, G>; 2],
    contestants: [Box<dyn Contestant<G> + 'a>; 2],
    margin: Duration,
    cancel: &'m Cancel,
}

impl<'m, 'a, G: Game> Referee<'m, 'a, G> {
    pub(super) fn new(sides: &'m [Side<'a, G>; 2], margin: Duration, cancel: &'m Cancel) -> Self {
        Self { sides, contestants: sides.each_ref().map(|side| (side.recruit)()), margin, cancel }
    }

    /// A game in which the side numbered `first` is the first player.
    pub(super) fn play(&mut self, opening: &Record<G>, first: usize) -> Result<Played<G>, Error> {
        for (side, contestant) in self.sides.iter().zip(&mut self.contestants) {
            let not_ready = |cause| Error::NotReady { name: side.name.clone(), cause };
            contestant.new_game().map_err(not_ready)?;
        }
        let mut record = opening.clone();
        let (mover, value, forfeit) = catch_abort(|| self.play_out(&mut record, first))?;
        let verdict_for =
            |player| Verdict::of(if player == mover { value } else { value.negated() });
        let name_of = |player: Player| self.sides[first ^ player.index()].name.clone();
        record.players = Some([Player::First, Player::Second].map(name_of));
        record.result = Some(verdict_for(Player::First));
        record.remark = forfeit.as_ref().map(|forfeit| format!("{} {forfeit}", name_of(mover)));
        Ok(Played { record, result: verdict_for([Player::First, Player::Second][first]), forfeit })
    }

    /// Who is to move at the end, and the result for that player.
    fn play_out(
        &mut self,
        record: &mut Record<G>,
        first: usize,
    ) -> Result<(Player, G::Score, Option<Forfeit>), plywise::Error> {
        let mut timers = [first, first ^ 1].map(|side| Timer::new(self.sides[side].pace));
        let mut position = record.end();
        loop {
            let mover = position.player();
            if let Some(outcome) = ending(&position) {
                return Ok((mover, outcome.value()?, None));
            } else if record.moves.len() >= MAX_GAME_PLIES || self.cancel.is_cancelled() {
                return Ok((mover, G::Score::ZERO, None));
            }
            let turn = Turn { record, position: &position, timers, cancel: self.cancel };
            match self.ask(first ^ mover.index(), &turn, &mut timers[mover.index()]) {
                Ok(mv) => {
                    position.play(mv);
                    record.moves.push(mv);
                }
                Err(forfeit) => return Ok((mover, G::Score::loss_in(0), Some(forfeit))),
            }
        }
    }

    fn ask(
        &mut self,
        side: usize,
        turn: &Turn<'_, G>,
        timer: &mut Timer,
    ) -> Result<G::Move, Forfeit> {
        let legal = legal_moves(turn.position);
        if let [pass] = legal[..]
            && turn.position.is_free(pass)
        {
            return Ok(pass);
        }
        let started = Instant::now();
        let chosen = self.contestants[side].choose(turn);
        let time = started.elapsed();
        if time > timer.remaining.saturating_add(self.margin) {
            return Err(Forfeit::Time);
        }
        timer.spend(time);
        let mv = chosen.map_err(Forfeit::NoMove)?;
        legal
            .contains(&mv)
            .then_some(mv)
            .ok_or_else(|| Forfeit::NoMove(format!("{mv:?} is not legal")))
    }
}
