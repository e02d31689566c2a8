//! The board as text. X begins in rows 1 and 2.

use std::fmt;

use plywise::Player;
use plywise::notation::Notation;

use crate::Breakthrough;

impl Notation for Breakthrough {
    fn player_name(&self, player: Player) -> &'static str {
        ["X", "O"][player.index()]
    }
}

impl fmt::Display for Breakthrough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mover = self.player.index();
        write!(f, "  a b c d e f g h")?;
        for row in 0..8 {
            write!(f, "\n{}", row + 1)?;
            for square in (0..8).map(|column| (8 * row + column) ^ (56 * mover)) {
                let side = self.pawns.iter().position(|pawns| pawns >> square & 1 == 1);
                write!(f, " {}", side.map_or('-', |side| ['X', 'O'][side ^ mover]))?;
            }
        }
        Ok(())
    }
}
