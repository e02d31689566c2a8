//! Listing and playing the moves of a position that is known only as text.

use plywise::notation::{Notation, write_record_line};
use serde::Serialize;

use crate::Result;
use crate::reading::{read_game, read_move};

/// A position, with its game's type erased.
#[derive(Serialize)]
pub struct Snapshot {
    /// As every request reads it.
    pub text: String,
    /// The position, drawn.
    pub board: String,
    /// Who is to move: 0 or 1.
    pub player: usize,
    /// The names of the legal moves.
    pub moves: Vec<String>,
    /// The final score, as a solve gives it.
    pub score: Option<f64>,
}

pub(crate) fn look<G: Notation>(start: &G, text: &str, then: Option<&str>) -> Result<Snapshot> {
    let mut record = read_game(start, text)?;
    let mut position = record.end();
    if let Some(name) = then {
        let mv = read_move(&position, name)?;
        position.play(mv);
        record.moves.push(mv);
    }
    let value = plywise::ending(&position).map(|outcome| outcome.value()).transpose()?;
    let moves = plywise::legal_moves(&position).into_iter().map(|mv| position.move_name(mv));
    Ok(Snapshot {
        text: write_record_line(&record).trim_end_matches([' ', '|', '\n']).into(),
        board: position.to_string(),
        player: position.player().index(),
        moves: moves.collect(),
        score: value.map(|value| position.written_score(value)),
    })
}
