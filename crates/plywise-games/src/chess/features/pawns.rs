//! The features of pawns.

use cozy_chess::{BitBoard, Board, Color, Piece, Rank, Square};

use super::{Army, distance};

/// The ranks that a pawn can stand on.
const RANKS: usize = 6;

/// The pawns that are isolated, backward, guarded, abreast, opposed and doubled; and those that are
/// passed.
#[inline(always)]
pub(super) fn structure(army: &Army<'_>, enemy: &Army<'_>) -> ([BitBoard; 6], BitBoard) {
    let (own, side) = (army.men(Piece::Pawn), army.side);
    let (ahead, behind) = (span(own, side), span(own, !side));
    let faced = span(enemy.men(Piece::Pawn), !side);
    let (neighboured, supported) = (beside(own | ahead | behind), beside(own | ahead));
    let structure = [
        own & !neighboured,
        own & neighboured & !supported,
        own & army.attacks[Piece::Pawn as usize],
        own & beside(own),
        own & faced,
        own & behind,
    ];
    (structure, own & !(faced | beside(faced) | behind))
}

/// The `passed` pawns whose next square is empty, those where it is safe too, and those whose whole
/// path is.
#[inline(always)]
pub(super) fn paths(army: &Army<'_>, enemy: &Army<'_>, passed: BitBoard) -> [BitBoard; 3] {
    let (occupied, back) = (army.board.occupied(), enemy.side);
    let obstacles = occupied | enemy.covers();
    [forward(occupied, back), forward(obstacles, back), span(obstacles, back)]
        .map(|it| passed & !it)
}

/// 36 bits for the rank of a `passed` pawn and the distance of its own king. The same for the other
/// king, with one more for a pawn that nothing can stop.
#[inline(always)]
pub(super) fn races(army: &Army<'_>, enemy: &Army<'_>, passed: BitBoard) -> [u64; 2] {
    let Army { board, side, .. } = *army;
    let has_no_piece = board.colors(!side) == enemy.men(Piece::King) | enemy.men(Piece::Pawn);
    let (mut escort, mut pursuit) = (0, 0);
    for square in passed {
        let rank = (square.rank().relative_to(side) as usize).clamp(1, RANKS) - 1;
        let on = |rank: Rank| Square::new(square.file(), rank.relative_to(side));
        let (stop, goal) = (on(Rank::index(rank + 2)), on(Rank::Eighth));
        let moves = RANKS - rank.max(1) + usize::from(side != board.side_to_move());
        escort |= 1 << (6 * rank + distance(army.king(), stop).min(5));
        pursuit |= 1 << (6 * rank + distance(enemy.king(), stop).min(5));
        pursuit |= u64::from(has_no_piece && distance(enemy.king(), goal) > moves) << 36;
    }
    [escort, pursuit]
}

#[inline(always)]
pub(in crate::chess) fn pawn_attacks(board: &Board, side: Color) -> BitBoard {
    forward(beside(board.colored_pieces(side, Piece::Pawn)), side)
}

#[inline(always)]
fn beside(BitBoard(squares): BitBoard) -> BitBoard {
    BitBoard((squares & 0x7F7F_7F7F_7F7F_7F7F) << 1 | (squares & 0xFEFE_FEFE_FEFE_FEFE) >> 1)
}

/// What leaves the board comes back on the first rank, where no pawn is.
#[inline(always)]
fn forward(BitBoard(squares): BitBoard, side: Color) -> BitBoard {
    BitBoard(squares.rotate_left(8 + 48 * side as u32))
}

/// All that lies ahead of these squares, as `side` moves.
#[inline(always)]
fn span(squares: BitBoard, side: Color) -> BitBoard {
    let upwards = |it: BitBoard| if side == Color::White { it } else { it.flip_ranks() };
    upwards(BitBoard([8, 16, 32].into_iter().fold(upwards(squares).0 << 8, |it, by| it | it << by)))
}

/// The ranks that a pawn of `side` on `square` has still to cross.
#[inline(always)]
pub(super) fn ahead_of(square: Square, side: Color) -> BitBoard {
    let shift = 8 * square.rank() as u32;
    BitBoard(if side == Color::White { !0xFF << shift } else { !(u64::MAX << shift) })
}
