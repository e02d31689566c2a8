//! Hex on 7×7, with no swap. The first player joins the top to the bottom.

use std::fmt;

use plywise::notation::Notation;
use plywise::{Features, Game, Key, Outcome, Player};

use crate::cells;

/// A row has eight bits, so no step wraps round.
const BOARD: u64 = 0x007F_7F7F_7F7F_7F7F;
const EDGES: [(u64, u64); 2] = [(0x7F, 0x7F << 48), (BOARD / 0x7F, (BOARD / 0x7F) << 6)];

/// A position of Hex.
#[derive(Clone, Default)]
pub struct Hex {
    stones: [u64; 2],
    /// Those that are joined to the player's first edge.
    joined: [u64; 2],
    player: Player,
}

impl Game for Hex {
    type Move = u8;
    type Score = i16;
    type Key = [u64; 2];

    fn player(&self) -> Player {
        self.player
    }

    fn moves(&self) -> impl IntoIterator<Item = u8> {
        cells(BOARD & !(self.stones[0] | self.stones[1]))
    }

    fn play(&mut self, cell: u8) {
        let side = self.player.index();
        self.stones[side] |= 1 << cell;
        loop {
            let it = self.joined[side];
            let near = it | it << 1 | it >> 1 | it << 8 | it >> 8 | it << 7 | it >> 7;
            self.joined[side] = (near | EDGES[side].0) & self.stones[side];
            if self.joined[side] == it {
                break;
            }
        }
        self.player = self.player.opponent();
    }

    fn outcome(&self) -> Option<Outcome<i16>> {
        let last = self.player.opponent().index();
        (self.joined[last] & EDGES[last].1 != 0).then_some(Outcome::Loss)
    }

    fn features(&self, list: &mut Features) {
        let is_turned = list.symmetry(2) == 1;
        for side in self.stones {
            list.bits(56, if is_turned { side.reverse_bits() >> 9 } else { side });
        }
    }

    fn key(&self) -> Key<[u64; 2]> {
        Key::Exact(self.stones)
    }

    fn move_name(&self, cell: u8) -> String {
        format!("{}{}", char::from(b'a' + cell % 8), cell / 8 + 1)
    }
}

impl Notation for Hex {}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..7).try_for_each(|row| {
            let marks = (0..7)
                .map(|column| crate::mark(self.stones.map(|it| it >> (8 * row + column) & 1 == 1)));
            writeln!(f, "{:row$}{}", "", marks.collect::<String>())
        })
    }
}
