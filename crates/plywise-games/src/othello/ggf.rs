//! Games in the Generic Game Format of the Othello servers.

use plywise::notation::{Notation, NotationError, Record, Records, is_comment};
use plywise::{Game, Player, Verdict};

use super::{Move, Othello};

const BEGINNING: &str = "(;";
const END: &str = ";)";

pub(super) fn is_meant(text: &str) -> bool {
    text.lines().any(|line| line.contains(BEGINNING) && !is_comment(line))
}

pub(super) fn read(start: &Othello, text: &str) -> Records<Othello> {
    let (mut records, mut rest, mut line) = (Vec::new(), text, 1);
    loop {
        // The servers count the games of a match before them.
        let begun = rest.trim_start_matches(|c: char| c.is_whitespace() || c.is_ascii_digit());
        line += rest[..rest.len() - begun.len()].matches('\n').count();
        let piece;
        (piece, rest) = begun.split_at(piece_length(begun));
        match piece.strip_prefix(BEGINNING) {
            Some(game) => records.push((line, read_game(start, game))),
            None if piece.is_empty() => return records,
            None if is_comment(piece) => {}
            None => records.push((line, Err(NotationError::new("a game in GGF begins with (;")))),
        }
        line += piece.matches('\n').count();
    }
}

/// The length of the game, comment or stray text that `text` begins with.
fn piece_length(text: &str) -> usize {
    let before = |text: &str, mark| text.find(mark).unwrap_or(text.len());
    match text.strip_prefix(BEGINNING) {
        Some(games) => {
            let game = &games[..before(games, BEGINNING)];
            let is_outside = |&(at, _): &(usize, &str)| game[..at].trim_end().ends_with(']');
            let end = game.match_indices(END).find(is_outside);
            BEGINNING.len() + end.map_or(game.len(), |(at, _)| at + END.len())
        }
        None if is_comment(text) => before(text, "\n"),
        None => (text.match_indices(['\n', '(']).map(|(at, _)| at))
            .find(|&at| text[at..].starts_with('\n') || text[at..].starts_with(BEGINNING))
            .unwrap_or(text.len()),
    }
}

fn read_game(start: &Othello, text: &str) -> Result<Record<Othello>, NotationError> {
    let refusal = |cause: &str| NotationError::new(cause);
    let game = text.strip_suffix(END).ok_or_else(|| refusal("the game has no closing ;)"))?;
    let mut record = Record::new(*start, Vec::new());
    let (mut players, mut moves) = ([None, None], Vec::new());
    for property in game.trim_end().split_terminator(']').map(str::trim_start) {
        let (name, value) = read_property(property)?;
        match name.as_str() {
            "GM" if !["othello", "reversi"].contains(&value.to_lowercase().as_str()) => {
                return Err(NotationError::new(format!("the game is {value:?}, not Othello")));
            }
            "TY" if value.contains('a') => return Err(refusal("anti-Othello is not played")),
            "BO" => {
                let squares = value
                    .trim_start()
                    .strip_prefix('8')
                    .filter(|it| it.starts_with(char::is_whitespace));
                let squares = squares.ok_or_else(|| refusal("the board is not 8 by 8"))?;
                record.start = start.read(squares)?.position;
                record.setup = (record.start != *start).then(|| record.start.to_obf());
            }
            "PB" | "PW" => players[usize::from(name == "PW")] = Some(value.to_owned()),
            "RE" => {
                let discs = value.split(':').next().and_then(|it| it.parse::<f64>().ok());
                record.result = discs.map(Verdict::of);
            }
            "B" | "W" => {
                let mv: Move = value.split('/').next().unwrap_or_default().trim().parse()?;
                // Some servers write the passes that end a game. Reading restores the others.
                let player = if name == "B" { Player::First } else { Player::Second };
                moves.extend(mv.square().map(|_| (player, start.move_name(mv))));
            }
            _ => {}
        }
    }
    let [black, white] = players;
    record.players = black.zip(white).map(Into::into);
    let names: String = moves.iter().map(|(_, name)| name.as_str()).collect();
    record.moves = record.start.read_moves(&names)?;
    let played = record.positions().zip(&record.moves).filter(|(_, mv)| mv.square().is_some());
    for (number, ((position, _), (player, name))) in (1..).zip(played.zip(&moves)) {
        if position.player() != *player {
            let [given, due] = [*player, position.player()].map(|it| position.player_name(it));
            return Err(refusal(&format!(
                "move {number}, {name} is given to {given}, but {due} is to move"
            )));
        }
    }
    Ok(record)
}

/// `text` is without its closing bracket.
fn read_property(text: &str) -> Result<(String, &str), NotationError> {
    match text.split_once('[') {
        Some((name, value)) if !name.is_empty() && name.chars().all(char::is_alphabetic) => {
            Ok((name.to_ascii_uppercase(), value))
        }
        _ => {
            let shown: String = text.chars().take(20).collect();
            Err(NotationError::new(format!("{shown:?} is not a property, such as B[f5]")))
        }
    }
}
