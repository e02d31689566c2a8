//! Ultimate tic-tac-toe. A move's cell names the board of the next, unless that board is decided.

use std::fmt;

use plywise::notation::Notation;
use plywise::{Features, Game, Key, Outcome, Player};

use crate::cells;

const LINES: [usize; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// Whether each set of nine cells holds a line.
static HAS_LINE: [bool; 512] = {
    let (mut table, mut at) = ([false; 512], 0);
    while at < 512 * LINES.len() {
        table[at % 512] |= LINES[at / 512] & !(at % 512) == 0;
        at += 1;
    }
    table
};

/// A position of Ultimate tic-tac-toe.
#[derive(Clone, Default)]
pub struct Ultimate {
    /// Nine bits for each board. Those of a decided board no longer matter, and are cleared.
    marks: [u128; 2],
    won: [u16; 2],
    decided: u16,
    /// The boards that the mover may not use.
    barred: u16,
    player: Player,
}

fn has_line(marks: u16) -> bool {
    HAS_LINE[usize::from(marks) % 512]
}

fn on_board(marks: u128, board: u8) -> u16 {
    (marks >> (9 * board)) as u16 & 0o777
}

/// A cell of three by three, under one of the square's eight symmetries.
fn image(cell: usize, symmetry: usize) -> usize {
    let flip = |it: usize, bit: usize| if symmetry & bit != 0 { 2 - it } else { it };
    let (row, column) = (flip(cell / 3, 1), flip(cell % 3, 2));
    if symmetry & 4 != 0 { 3 * column + row } else { 3 * row + column }
}

impl Game for Ultimate {
    type Move = (u8, u8);
    type Score = i16;
    type Key = [u64; 4];

    fn player(&self) -> Player {
        self.player
    }

    fn moves(&self) -> impl IntoIterator<Item = (u8, u8)> {
        cells(u64::from(0o777 & !self.barred)).flat_map(|board| {
            let taken = on_board(self.marks[0] | self.marks[1], board);
            cells(u64::from(0o777 & !taken)).map(move |cell| (board, cell))
        })
    }

    fn play(&mut self, (board, cell): (u8, u8)) {
        let side = self.player.index();
        self.marks[side] |= 1 << (9 * board + cell);
        let is_won = has_line(on_board(self.marks[side], board));
        if is_won || on_board(self.marks[0] | self.marks[1], board) == 0o777 {
            self.won[side] |= u16::from(is_won) << board;
            self.decided |= 1 << board;
            self.marks = self.marks.map(|it| it & !(0o777 << (9 * board)));
        }
        self.barred = if self.decided >> cell & 1 == 1 { self.decided } else { 0o777 ^ 1 << cell };
        self.player = self.player.opponent();
    }

    fn outcome(&self) -> Option<Outcome<i16>> {
        has_line(self.won[self.player.opponent().index()]).then_some(Outcome::Loss)
    }

    fn features(&self, list: &mut Features) {
        let (symmetry, mover) = (list.symmetry(8), self.player.index());
        let turned = |marks: u16| match symmetry {
            0 => u64::from(marks),
            _ => cells(marks.into()).map(|cell| 1 << image(cell.into(), symmetry)).sum(),
        };
        for side in [mover, 1 - mover] {
            let board = |at| u128::from(turned(on_board(self.marks[side], at)));
            let all = match symmetry {
                0 => self.marks[side],
                _ => (0..9).map(|at| board(at) << (9 * image(at.into(), symmetry))).sum(),
            };
            list.bits(64, all as u64);
            list.bits(26, (all >> 64) as u64 | turned(self.won[side]) << 17);
        }
        list.bits(18, turned(self.decided) | turned(0o777 & !self.barred) << 9);
    }

    fn key(&self) -> Key<[u64; 4]> {
        let high = |side: usize, more: u16| {
            (self.marks[side] >> 64) as u64
                | u64::from(self.won[side]) << 17
                | u64::from(more) << 26
        };
        let turn = self.barred | (self.player.index() as u16) << 9;
        Key::Exact([
            self.marks[0] as u64,
            self.marks[1] as u64,
            high(0, self.decided),
            high(1, turn),
        ])
    }

    fn move_name(&self, (board, cell): (u8, u8)) -> String {
        format!("{}{}", char::from(b'a' + board), cell + 1)
    }
}

impl Notation for Ultimate {}

impl fmt::Display for Ultimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..9).try_for_each(|row| {
            let mark = |column: u8| {
                let (board, cell) = (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
                let owns = |side: usize| {
                    (on_board(self.marks[side], board) >> cell | self.won[side] >> board) & 1 == 1
                };
                crate::mark([owns(0), owns(1)])
            };
            writeln!(f, "{}", (0..9).map(mark).collect::<String>())
        })
    }
}
