//! Ultimate tic-tac-toe: a move's square names the small board that must be played in next.

use plywise::{Game, Key, Outcome, Player};

const ROWS: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

#[derive(Clone, Default)]
pub struct Ultimate {
    /// Each player's squares on each board.
    marks: [[u16; 9]; 2],
    sent_to: Option<usize>,
    player: Player,
    pub key_forgets_the_board: bool,
}

fn has_row(squares: u16) -> bool {
    ROWS.iter().any(|&row| row & !squares == 0)
}

impl Ultimate {
    fn is_open(&self, board: usize) -> bool {
        let [x, o] = self.marks.map(|marks| marks[board]);
        !has_row(x) && !has_row(o) && x | o != 0o777
    }
}

impl Game for Ultimate {
    type Move = (usize, usize);
    type Score = i16;
    type Key = ([[u16; 9]; 2], Option<usize>);

    fn player(&self) -> Player {
        self.player
    }

    fn moves(&self) -> impl IntoIterator<Item = (usize, usize)> {
        let boards =
            (0..9).filter(|&it| self.is_open(it) && self.sent_to.is_none_or(|to| to == it));
        let squares = boards.flat_map(|board| (0..9).map(move |square| (board, square)));
        squares.filter(|&(board, square)| self.marks.iter().all(|it| it[board] >> square & 1 == 0))
    }

    fn play(&mut self, (board, square): (usize, usize)) {
        self.marks[self.player.index()][board] |= 1 << square;
        self.sent_to = Some(square).filter(|&to| self.is_open(to));
        self.player = self.player.opponent();
    }

    fn outcome(&self) -> Option<Outcome<i16>> {
        let marks = self.marks[self.player.opponent().index()];
        has_row((0..9).map(|board| u16::from(has_row(marks[board])) << board).sum())
            .then_some(Outcome::Loss)
    }

    fn key(&self) -> Key<Self::Key> {
        Key::Exact((self.marks, self.sent_to.filter(|_| !self.key_forgets_the_board)))
    }
}
