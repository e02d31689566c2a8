//! The features of knights, bishops, rooks and queens, and what each side threatens to take.

use cozy_chess::{BitBoard, Piece};

use super::pawns::{ahead_of, pawn_attacks};
use super::{Army, any, count, distance, king, tally};
use crate::chess::ordering::attacks;

/// Notes in `army` what its pieces of one kind attack, and gives each half a word: its mobility, its
/// pressure on the other king, and two bits for an open file or an outpost.
#[inline(always)]
pub(super) fn survey(army: &mut Army<'_>, piece: Piece) {
    let Army { board, side, .. } = *army;
    let (pawns, enemy_pawns) = (army.men(Piece::Pawn), board.colored_pieces(!side, Piece::Pawn));
    let safe = !(pawns | army.men(Piece::King) | pawn_attacks(board, !side));
    let (target, mut word) = (board.king(!side), 0_u64);
    for square in army.men(piece) {
        let squares = attacks(piece, side, square, board.occupied());
        let hits = count(squares & king::zone(target), 3);
        army.attacks[piece as usize] |= squares;
        army.attacked |= squares;
        army.besiegers += usize::from(hits > 0);
        let mobility = (squares & safe).len() >> u32::from(piece == Piece::Queen);
        let pressure = 4 * (distance(square, target).clamp(2, 5) - 2) + hits;
        let file = square.file();
        let post = match piece {
            Piece::Queen => 0,
            Piece::Rook => {
                3 ^ (any(pawns & file.bitboard()) << 1 | any(enemy_pawns & file.bitboard()))
            }
            _ => {
                let drivers = enemy_pawns & file.adjacent() & ahead_of(square, side);
                any(army.attacks[Piece::Pawn as usize] & square.bitboard()) << 1 | 1 ^ any(drivers)
            }
        };
        word = word.rotate_left(32) | 1 << mobility.min(13) | 1 << (14 + pressure) | post << 30;
    }
    army.activity[piece as usize - 1] = word;
}

/// 24 bits for the numbers of men.
#[inline(always)]
pub(super) fn material(army: &Army<'_>) -> u64 {
    let of = |piece, most| tally(army.men(piece), most);
    let minors = of(Piece::Knight, 4) | of(Piece::Bishop, 4) << 4;
    minors | of(Piece::Rook, 4) << 8 | of(Piece::Queen, 4) << 12 | of(Piece::Pawn, 8) << 16
}

/// 15 bits for the pawns on each bishop's colour, and for bishops of opposite colours.
#[inline(always)]
pub(super) fn bishops(army: &Army<'_>) -> u64 {
    let (own, all) = (army.men(Piece::Bishop), army.board.pieces(Piece::Bishop));
    let on = |colour| any(own & colour) << count(army.men(Piece::Pawn) & colour, 6);
    let are_opposite =
        (all.len() == 2) & (own.len() == 1) & ((all & BitBoard::DARK_SQUARES).len() == 1);
    on(BitBoard::DARK_SQUARES) | on(BitBoard::LIGHT_SQUARES) << 7 | u64::from(are_opposite) << 14
}

/// 16 bits for the kinds of men that are attacked by a lesser one, or have no guard, or have none
/// that is a pawn; and for a fork.
#[inline(always)]
pub(super) fn threats(army: &Army<'_>, enemy: &Army<'_>) -> u64 {
    let by = |piece: Piece| army.attacks[piece as usize];
    let outranked = by(Piece::Pawn) & !enemy.men(Piece::Pawn)
        | (by(Piece::Knight) | by(Piece::Bishop)) & enemy.men(Piece::Rook)
        | (by(Piece::Knight) | by(Piece::Bishop) | by(Piece::Rook)) & enemy.men(Piece::Queen);
    let exposed = army.covers() & !enemy.attacks[Piece::Pawn as usize] & !outranked;
    let (loose, tied) = (exposed & !enemy.covers(), exposed & enemy.covers());
    let pieces = army.board.colors(enemy.side) ^ enemy.men(Piece::King) ^ enemy.men(Piece::Pawn);
    let mut word = u64::from(((outranked | loose) & pieces).len() > 1);
    for victim in [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
        let men = enemy.men(victim);
        word = word << 3 | any(men & outranked) << 2 | any(men & loose) << 1 | any(men & tied);
    }
    word
}
