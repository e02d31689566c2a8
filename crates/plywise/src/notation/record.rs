//! Games as they were played, and their usual written form: one game a line.

use super::{Notation, NotationError, Problem, is_comment};
use crate::{Game, Player, Verdict};

/// A game as it was played, or its beginning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<G: Game> {
    /// The position before the first move.
    pub start: G,
    /// Its text, unless it is the game's usual start.
    pub setup: Option<String>,
    /// The moves, passes included.
    pub moves: Vec<G::Move>,
    /// How many of them only lead to the position that the record is about.
    pub opening: usize,
    /// The names of the first and the second player, if known.
    pub players: Option<[String; 2]>,
    /// The result for the first player, if known.
    pub result: Option<Verdict>,
    /// Why the game ended, if not by the rules.
    pub remark: Option<String>,
}

/// Each game of a text or why it cannot be read, with the line where it begins, from 1.
pub type Records<G> = Vec<(usize, Result<Record<G>, NotationError>)>;

impl<G: Game> Record<G> {
    /// The game with these moves from the usual start.
    pub fn new(start: G, moves: Vec<G::Move>) -> Self {
        Self { start, setup: None, moves, opening: 0, players: None, result: None, remark: None }
    }

    /// The position before each move, and then the last.
    pub fn positions(&self) -> impl Iterator<Item = G> {
        let after = |position: &mut G, &mv| {
            position.play(mv);
            Some(position.clone())
        };
        [self.start.clone()].into_iter().chain(self.moves.iter().scan(self.start.clone(), after))
    }

    /// The position after the last move.
    pub fn end(&self) -> G {
        let mut position = self.start.clone();
        self.moves.iter().for_each(|&mv| position.play(mv));
        position
    }

    /// Each move's name, and who played it.
    pub fn named_moves(&self) -> impl Iterator<Item = (Player, String)> {
        self.positions().zip(&self.moves).map(|(it, &mv)| (it.player(), it.move_name(mv)))
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` for an unknown result.
    pub fn written_result(&self) -> &'static str {
        self.result.map_or("*", |verdict| ["0-1", "1/2-1/2", "1-0"][verdict as usize])
    }
}

impl<G: Notation> Record<G> {
    /// The game that has reached a position: by its moves from `start`, if it was given so.
    pub fn reaching(start: &G, Problem { position, text, .. }: Problem<G>) -> Self {
        match start.read_moves(&text) {
            Ok(moves) => Self::new(start.clone(), moves),
            Err(_) => Self { setup: Some(text), ..Self::new(position, Vec::new()) },
        }
    }
}

/// Reads one game a line: its moves; or a position, and optionally `|` and the moves from there.
/// A line that begins with `#` or `%` is a comment, and so is all after ` #`.
pub fn read_record_lines<G: Notation>(start: &G, text: &str) -> Records<G> {
    let lines = text.lines().map(|line| line.split(" #").next().unwrap_or_default().trim());
    let is_game = |(_, line): &(_, &str)| !line.is_empty() && !is_comment(line);
    (1..)
        .zip(lines)
        .filter(is_game)
        .map(|(number, line)| (number, read_record(start, line)))
        .collect()
}

/// Reads one of the lines of [`read_record_lines`].
///
/// # Errors
/// The line is no position, or a move is not legal.
pub fn read_record<G: Notation>(start: &G, line: &str) -> Result<Record<G>, NotationError> {
    // A bar between quotes belongs to a comment of the position's own.
    let parts = line.rsplit_once('|').filter(|(_, moves)| !moves.contains('"'));
    let (written, moves) = parts.unwrap_or((line, ""));
    let mut record = match start.read_moves(written) {
        Ok(opening) => Record::new(start.clone(), opening),
        Err(_) => Record::reaching(start, start.read(written.trim())?),
    };
    record.opening = if moves.trim().is_empty() { 0 } else { record.moves.len() };
    record.moves.extend(record.end().read_moves(moves)?);
    Ok(record)
}

/// A game as [`read_record_lines`] reads it, with its final newline.
pub fn write_record_line<G: Game>(record: &Record<G>) -> String {
    let names: Vec<_> = record.named_moves().map(|(_, name)| name).collect();
    let gap = if names.iter().all(|name| name.len() == 1) { "" } else { " " };
    let mut line = record.setup.as_ref().map_or(String::new(), |setup| format!("{setup} | "));
    line += &names.join(gap);
    if let Some([first, second]) = &record.players {
        line += &format!(" # {first} against {second}: {}", record.written_result());
        line.extend(record.remark.iter().map(|remark| format!(", {remark}")));
    }
    line.replace(char::is_control, " ") + "\n"
}
