//! Domineering on 8 by 8. The first player lays dominoes upright, and the second across. Whoever
//! cannot lay one loses.

use std::fmt;

use plywise::notation::Notation;
use plywise::{Features, Game, Key, Outcome, Player};

use crate::cells;

/// A position of Domineering.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Domineering {
    covered: u64,
    player: Player,
}

impl Domineering {
    /// From a domino's first cell to its second.
    fn step(&self) -> u8 {
        [8, 1][self.player.index()]
    }

    fn places(&self) -> u64 {
        let fitting = [u64::MAX, 0x7F7F_7F7F_7F7F_7F7F][self.player.index()];
        !self.covered & !self.covered >> self.step() & fitting
    }
}

impl Game for Domineering {
    type Move = u8;
    type Score = i16;
    type Key = Self;

    fn player(&self) -> Player {
        self.player
    }

    fn moves(&self) -> impl IntoIterator<Item = u8> {
        cells(self.places())
    }

    fn play(&mut self, cell: u8) {
        self.covered |= 1 << cell | 1 << (cell + self.step());
        self.player = self.player.opponent();
    }

    fn outcome(&self) -> Option<Outcome<i16>> {
        (self.places() == 0).then_some(Outcome::Loss)
    }

    fn features(&self, list: &mut Features) {
        let all = self.covered;
        let images = [all, all.swap_bytes(), all.reverse_bits(), all.reverse_bits().swap_bytes()];
        let symmetry = list.symmetry(images.len());
        list.bits(64, images[symmetry]);
    }

    fn key(&self) -> Key<Self> {
        Key::Exact(self.clone())
    }

    fn move_name(&self, cell: u8) -> String {
        format!("{}{}", char::from(b'a' + cell % 8), cell / 8 + 1)
    }
}

impl Notation for Domineering {}

impl fmt::Display for Domineering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.covered.to_le_bytes().iter().try_for_each(|row| {
            let marks = (0..8).map(|column| crate::mark([row >> column & 1 == 1, false]));
            writeln!(f, "{}", marks.collect::<String>())
        })
    }
}
