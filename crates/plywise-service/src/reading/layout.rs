//! A game as the reading of a file sees it.

use plywise::Player;
use plywise::notation::Notation;

use super::position::{read_game, read_position};

/// What the reading of a file needs to know of its game.
pub trait Layout {
    /// Who is to move, if `text` is a position.
    fn player_in(&self, text: &str) -> Option<Player>;
    /// How many moves `text` has, if it is a game. Passes do not count.
    fn moves_in(&self, text: &str) -> Option<usize>;
    /// Whether `text` is the first lines of a position.
    fn is_unfinished(&self, text: &str) -> bool;
    /// What people call `player`.
    fn name_of(&self, player: Player) -> &'static str;

    /// Whether `text` is a position.
    fn is_position(&self, text: &str) -> bool {
        self.player_in(text).is_some()
    }
}

impl<G: Notation> Layout for G {
    fn player_in(&self, text: &str) -> Option<Player> {
        Some(read_position(self, text).ok()?.position.player())
    }

    fn moves_in(&self, text: &str) -> Option<usize> {
        let record = read_game(self, text).ok()?;
        Some(record.positions().zip(&record.moves).filter(|(it, mv)| !it.is_free(**mv)).count())
    }

    fn is_unfinished(&self, text: &str) -> bool {
        self.goes_on(text)
    }

    fn name_of(&self, player: Player) -> &'static str {
        self.player_name(player)
    }
}
