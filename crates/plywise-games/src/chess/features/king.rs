//! The features of a king's safety.

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square, get_king_moves};

use super::pawns::ahead_of;
use super::{Army, any, count, tally};
use crate::chess::ordering::attacks;

/// Three by three squares that hold the king, and are all on the board.
#[inline(always)]
pub(super) fn zone(king: Square) -> BitBoard {
    let (file, rank) = ((king.file() as usize).clamp(1, 6), (king.rank() as usize).clamp(1, 6));
    let middle = Square::new(File::index(file), Rank::index(rank));
    get_king_moves(middle) | middle.bitboard()
}

/// For each of the three files at the king, how far ahead each side's nearest pawn is. The last two
/// bits are for the rights to castle.
#[inline(always)]
pub(super) fn shelter(army: &Army<'_>, enemy: &Army<'_>) -> u64 {
    let (king, side, mirror) = (army.king(), army.side, 7 * usize::from(army.is_mirrored()));
    let in_front = |pawns: BitBoard| {
        let pawns = pawns & ahead_of(king, side);
        let upwards = if side == Color::White { pawns } else { pawns.flip_ranks() };
        upwards.0 >> (8 * king.rank().relative_to(side) as u32) >> 8
    };
    let (cover, storm) = (in_front(army.men(Piece::Pawn)), in_front(enemy.men(Piece::Pawn)));
    let outermost = (king.file() as usize ^ mirror).saturating_sub(1);
    let rights = army.board.castle_rights(side);
    let mut word = u64::from(rights.short.is_some()) << 1 | u64::from(rights.long.is_some());
    for place in outermost..outermost + 3 {
        let file = File::A.bitboard().0 << (place ^ mirror);
        let gap = |pawns: u64| (pawns & file).trailing_zeros() / 8;
        word = word << 20 | 1 << (5 * gap(cover).min(3) + gap(storm).min(4));
    }
    word
}

/// 26 bits for the attackers of the other king, the squares next to it that only it defends, and the
/// safe checks of each kind of piece. The first two count apart where there is a queen.
#[inline(always)]
pub(super) fn siege(army: &Army<'_>, enemy: &Army<'_>) -> u64 {
    let Army { board, side, .. } = *army;
    let queens = any(army.men(Piece::Queen)) as usize;
    let weak = enemy.attacks[Piece::King as usize] & army.attacked & !enemy.attacked;
    let safe = !(enemy.covers() | board.colors(side));
    let lines = |piece| attacks(piece, side, enemy.king(), board.occupied()) & safe;
    let (diagonal, straight) = (lines(Piece::Bishop), lines(Piece::Rook));
    let checks = [lines(Piece::Knight), diagonal, straight, diagonal | straight];
    let mut word =
        1 << (5 * queens + army.besiegers.min(4)) | 1 << (10 + 4 * queens + count(weak, 3));
    for (kind, squares) in checks.into_iter().enumerate() {
        word = word << 2 | tally(squares & army.attacks[kind + 1], 2);
    }
    word
}
