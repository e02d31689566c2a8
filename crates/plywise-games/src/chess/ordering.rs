//! Which moves to try first: captures that win the exchange, then escapes from a lesser piece,
//! quiet moves, moves into its reach, and captures that lose.

use arrayvec::ArrayVec;
use cozy_chess::{
    BitBoard, Board, Color, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves,
};
use plywise::Candidates;

use super::features::pawn_attacks;
use super::{Chess, Move};

const WORTH: [i32; Piece::NUM] = [100, 320, 320, 500, 950, 20_000];
const LOSES_THE_EXCHANGE: i32 = -100_000;

#[inline(always)]
pub(super) fn list_moves(board: &Board, list: &mut Candidates<'_, Chess>) {
    let perils = perils(board);
    board.generate_moves(|moves| {
        let peril = perils[moves.piece as usize];
        for mv in moves {
            let escape = i32::from(peril.has(mv.from) && !peril.has(mv.to));
            let priority = match priority(board, moves.piece, mv) {
                0 => escape - i32::from(peril.has(mv.to)),
                priority => priority,
            };
            list.push(Move(mv), priority);
        }
        false
    });
}

/// For each kind of piece, the squares where a lesser one would take it.
#[inline(always)]
fn perils(board: &Board) -> [BitBoard; Piece::NUM] {
    let enemy = !board.side_to_move();
    let attacked = |piece| {
        let men = board.colored_pieces(enemy, piece).iter();
        men.fold(BitBoard::EMPTY, |all, from| all | attacks(piece, enemy, from, board.occupied()))
    };
    let by_pawns = pawn_attacks(board, enemy);
    let by_minors = by_pawns | attacked(Piece::Knight) | attacked(Piece::Bishop);
    let by_rooks = by_minors | attacked(Piece::Rook);
    [BitBoard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, BitBoard::EMPTY]
}

/// Captures and queen promotions that do not lose the exchange, best first.
#[inline(always)]
pub(super) fn good_captures(board: &Board) -> impl Iterator<Item = Move> + use<> {
    let mut captures = ArrayVec::<_, 64>::new();
    let victims = board.colors(!board.side_to_move());
    board.generate_moves(|mut moves| {
        if moves.piece != Piece::Pawn {
            moves.to &= victims;
        }
        for mv in moves {
            let priority = priority(board, moves.piece, mv);
            if priority > 0 && !captures.is_full() {
                captures.push((-priority, Move(mv)));
            }
        }
        false
    });
    captures.sort_unstable_by_key(|capture| capture.0);
    captures.into_iter().map(|capture| capture.1)
}

/// Anything but a capture, a promotion or a safe direct check. A capture that loses the exchange
/// is tried last, but in full: it may be a sacrifice.
#[inline(always)]
pub(super) fn is_quiet(board: &Board, mv: cozy_chess::Move) -> bool {
    let piece = board.piece_on(mv.from).unwrap_or(Piece::King);
    gain(board, piece, mv) == 0
        && (!checks(board, piece, mv) || recapture(board, mv, WORTH[piece as usize]) > 0)
}

/// A capture also takes away what its victim's place was worth. A check may do anything.
#[inline(always)]
pub(super) fn most_gain(board: &Board, mv: cozy_chess::Move) -> Option<i16> {
    let piece = board.piece_on(mv.from).filter(|&piece| !checks(board, piece, mv))?;
    let (gain, stake) = (gain(board, piece, mv), WORTH[mv.promotion.unwrap_or(piece) as usize]);
    let price = if stake > gain && piece != Piece::King { recapture(board, mv, stake) } else { 0 };
    Some((gain * 5 / 4 - price + 10) as i16)
}

#[inline(always)]
fn checks(board: &Board, piece: Piece, mv: cozy_chess::Move) -> bool {
    let side = board.side_to_move();
    attacks(piece, side, mv.to, board.occupied() ^ mv.from.bitboard()).has(board.king(!side))
}

#[inline(always)]
pub(super) fn attacks(piece: Piece, side: Color, from: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(from, side),
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, occupied),
        Piece::Rook => get_rook_moves(from, occupied),
        Piece::Queen => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
        Piece::King => get_king_moves(from),
    }
}

/// The most valuable victim first, and then the least valuable attacker.
#[inline(always)]
fn priority(board: &Board, piece: Piece, mv: cozy_chess::Move) -> i32 {
    let gain = gain(board, piece, mv);
    if gain == 0 {
        return 0;
    }
    let stake = WORTH[mv.promotion.unwrap_or(piece) as usize];
    let is_sound = mv.promotion.is_none_or(|it| it == Piece::Queen)
        && (gain >= stake || gain >= recapture(board, mv, stake));
    gain * 8 - piece as i32 + if is_sound { 0 } else { LOSES_THE_EXCHANGE }
}

/// The material that the move wins at once.
#[inline(always)]
fn gain(board: &Board, piece: Piece, mv: cozy_chess::Move) -> i32 {
    // Castling is written as taking one's own rook, which this does not count.
    let victim = if board.colors(!board.side_to_move()).has(mv.to) {
        board.piece_on(mv.to)
    } else {
        (piece == Piece::Pawn && mv.from.file() != mv.to.file()).then_some(Piece::Pawn)
    };
    victim.map_or(0, |it| WORTH[it as usize])
        + mv.promotion.map_or(0, |it| WORTH[it as usize] - WORTH[Piece::Pawn as usize])
}

/// What the opponent wins back on the square, if each side captures with its least piece for as
/// long as that pays. The piece that has moved there is worth `stake`.
#[inline]
fn recapture(board: &Board, mv: cozy_chess::Move, mut stake: i32) -> i32 {
    let (mut side, mut occupied) = (!board.side_to_move(), board.occupied() ^ mv.from.bitboard());
    let mut prizes = ArrayVec::<i32, 32>::new();
    while let Some((piece, from)) = least_attacker(board, side, mv.to, occupied) {
        prizes.push(std::mem::replace(&mut stake, WORTH[piece as usize]));
        (side, occupied) = (!side, occupied ^ from.bitboard());
    }
    prizes.iter().rfold(0, |answer, prize| (prize - answer).max(0))
}

#[inline(always)]
fn least_attacker(
    board: &Board,
    side: Color,
    target: Square,
    occupied: BitBoard,
) -> Option<(Piece, Square)> {
    let (diagonal, straight) =
        (get_bishop_moves(target, occupied), get_rook_moves(target, occupied));
    let (pawn, knight) = (get_pawn_attacks(target, !side), get_knight_moves(target));
    let origins = [pawn, knight, diagonal, straight, diagonal | straight, get_king_moves(target)];
    Piece::ALL.into_iter().zip(origins).find_map(|(piece, origins)| {
        Some((piece, (origins & board.colored_pieces(side, piece) & occupied).next_square()?))
    })
}
