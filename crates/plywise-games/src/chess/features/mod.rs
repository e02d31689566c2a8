//! What the evaluation sees in a position: the same words of bits for each side, the mover's first.

mod king;
mod pawns;
mod pieces;

use cozy_chess::{BitBoard, Board, Color, Piece, Square, get_king_moves};
use plywise::Features;

pub(super) use pawns::pawn_attacks;

#[inline(always)]
pub(super) fn describe(board: &Board, list: &mut Features) {
    let mover = Army::new(board, board.side_to_move());
    let other = Army::new(board, !board.side_to_move());
    mover.describe(&other, list);
    other.describe(&mover, list);
}

/// One side's men, and the squares that they attack.
struct Army<'a> {
    board: &'a Board,
    side: Color,
    attacks: [BitBoard; Piece::NUM],
    /// By all but the king.
    attacked: BitBoard,
    /// How many pieces attack the squares round the other king.
    besiegers: usize,
    /// What the knights, bishops, rooks and queens do.
    activity: [u64; 4],
}

impl<'a> Army<'a> {
    #[inline(always)]
    fn new(board: &'a Board, side: Color) -> Self {
        let (mut attacks, attacked) = ([BitBoard::EMPTY; Piece::NUM], pawn_attacks(board, side));
        attacks[Piece::Pawn as usize] = attacked;
        attacks[Piece::King as usize] = get_king_moves(board.king(side));
        let mut army = Self { board, side, attacks, attacked, besiegers: 0, activity: [0; 4] };
        // Not a loop, so that each kind gets code of its own.
        pieces::survey(&mut army, Piece::Knight);
        pieces::survey(&mut army, Piece::Bishop);
        pieces::survey(&mut army, Piece::Rook);
        pieces::survey(&mut army, Piece::Queen);
        army
    }

    #[inline(always)]
    fn describe(&self, enemy: &Self, list: &mut Features) {
        let (structure, passed) = pawns::structure(self, enemy);
        let [free, safe, clear] = pawns::paths(self, enemy, passed);
        let [isolated, backward, guarded, abreast, opposed, doubled] = structure;
        let men = |piece| self.men(piece);
        let mut planes = [
            men(Piece::Pawn),
            men(Piece::Knight),
            men(Piece::Bishop),
            men(Piece::Rook),
            men(Piece::Queen),
            men(Piece::King),
            isolated,
            backward,
            guarded,
            abreast,
            opposed,
            doubled,
            passed,
            free,
            safe,
            clear,
        ]
        .map(|it| it.0);
        // Each side plays up the board, with its king on the left half.
        if self.is_mirrored() {
            planes = planes.map(u64::reverse_bits);
        }
        if self.is_mirrored() != (self.side == Color::Black) {
            planes = planes.map(u64::swap_bytes);
        }
        let ([knights, bishops, rooks, queens], [escort, pursuit]) =
            (self.activity, pawns::races(self, enemy, passed));
        list.planes(&planes);
        list.planes(&[
            knights,
            bishops,
            rooks,
            queens,
            pieces::material(self) | pieces::threats(self, enemy) << 32,
            king::shelter(self, enemy),
            escort | pieces::bishops(self) << 40,
            pursuit | king::siege(self, enemy) << 38,
        ]);
    }

    #[inline(always)]
    fn is_mirrored(&self) -> bool {
        self.king().file() as usize >= 4
    }

    #[inline(always)]
    fn men(&self, piece: Piece) -> BitBoard {
        self.board.colored_pieces(self.side, piece)
    }

    #[inline(always)]
    fn king(&self) -> Square {
        self.board.king(self.side)
    }

    #[inline(always)]
    fn covers(&self) -> BitBoard {
        self.attacked | self.attacks[Piece::King as usize]
    }
}

/// The number of `squares`, up to `most`.
#[inline(always)]
fn count(squares: BitBoard, most: usize) -> usize {
    (squares.len() as usize).min(most)
}

/// A bit for each of the `squares`, up to `most`.
#[inline(always)]
fn tally(squares: BitBoard, most: usize) -> u64 {
    (1 << count(squares, most)) - 1
}

#[inline(always)]
fn any(squares: BitBoard) -> u64 {
    u64::from(!squares.is_empty())
}

/// In moves of a king.
#[inline(always)]
pub(super) fn distance(from: Square, to: Square) -> usize {
    let files = (from.file() as usize).abs_diff(to.file() as usize);
    files.max((from.rank() as usize).abs_diff(to.rank() as usize))
}
