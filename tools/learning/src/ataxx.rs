//! Ataxx on 7 by 7. A stone copies itself to a neighbouring cell or jumps two, and turns the other
//! player's stones around where it lands. The score is the difference in stones.

use std::fmt;

use plywise::notation::Notation;
use plywise::{Features, Game, Key, Outcome, Player};

use crate::cells;

/// Rows of eight bits, of which the last is off the board.
const BOARD: u64 = 0x007F_7F7F_7F7F_7F7F;
/// Jumps could go on for ever, so the stones are counted after so many plies without a copy.
const MOST_JUMPS: u8 = 20;

/// A position of Ataxx.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Ataxx {
    own: u64,
    theirs: u64,
    jumps: u8,
    player: Player,
}

impl Default for Ataxx {
    fn default() -> Self {
        Self { own: 1 | 1 << 54, theirs: 1 << 6 | 1 << 48, jumps: 0, player: Player::First }
    }
}

fn grown(stones: u64) -> u64 {
    let wide = (stones | stones << 1 | stones >> 1) & BOARD;
    (wide | wide << 8 | wide >> 8) & BOARD
}

impl Ataxx {
    fn empty(&self) -> u64 {
        BOARD & !(self.own | self.theirs)
    }
}

impl Game for Ataxx {
    /// From and to, which are the same for a copy. `None` is a pass.
    type Move = Option<(u8, u8)>;
    type Score = i16;
    type Key = Self;

    fn player(&self) -> Player {
        self.player
    }

    fn moves(&self) -> impl IntoIterator<Item = Self::Move> {
        let (own, empty) = (self.own, self.empty());
        let copies = cells(grown(own) & empty).map(|to| Some((to, to)));
        let jumps = cells(own).flat_map(move |from| {
            let near = grown(1 << from);
            cells(grown(near) & !near & empty).map(move |to| Some((from, to)))
        });
        copies.chain(jumps).chain((grown(grown(own)) & empty == 0).then_some(None))
    }

    fn play(&mut self, mv: Self::Move) {
        self.jumps = if mv.is_some_and(|(from, to)| from == to) { 0 } else { self.jumps + 1 };
        if let Some((from, to)) = mv {
            let turned = grown(1 << to) & self.theirs;
            self.own = self.own & !(1 << from) | 1 << to | turned;
            self.theirs ^= turned;
        }
        (self.own, self.theirs, self.player) = (self.theirs, self.own, self.player.opponent());
    }

    fn outcome(&self) -> Option<Outcome<i16>> {
        let is_over = self.own == 0 || self.empty() == 0 || self.jumps == MOST_JUMPS;
        let lead = self.own.count_ones() as i16 - self.theirs.count_ones() as i16;
        is_over.then_some(Outcome::Score(lead))
    }

    fn features(&self, list: &mut Features) {
        let symmetry = list.symmetry(4);
        let image = |it: u64| {
            let turned = it.reverse_bits() >> 9;
            [it, it.swap_bytes() >> 8, turned, turned.swap_bytes() >> 8][symmetry]
        };
        list.planes(&[image(self.own), image(self.theirs)]);
    }

    fn key(&self) -> Key<Self> {
        Key::Exact(self.clone())
    }

    fn move_name(&self, mv: Self::Move) -> String {
        let name = |cell: u8| format!("{}{}", char::from(b'a' + cell % 8), cell / 8 + 1);
        match mv {
            None => "pass".into(),
            Some((from, to)) if from == to => name(to),
            Some((from, to)) => name(from) + &name(to),
        }
    }
}

impl Notation for Ataxx {}

impl fmt::Display for Ataxx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sides = [self.own, self.theirs];
        sides.rotate_left(self.player.index());
        (0..7).try_for_each(|row: u32| {
            let mark = |column: u32| crate::mark(sides.map(|it| it >> (8 * row + column) & 1 == 1));
            writeln!(f, "{}", (0..7).map(mark).collect::<String>())
        })
    }
}
