//! The evaluation: a network that `plywise train` made, and what is known of converting a lead.

use std::sync::LazyLock;

use cozy_chess::{Board, Color, Piece, Square};
use plywise::Evaluation;
use plywise::cpu::Cpu;
use plywise_learn::{Network, Weights};

use super::features::distance;
use super::{CLOCK_MATTERS, Chess, FIFTY_MOVES};

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Weights::from_bytes(include_bytes!("chess.weights"))
        .and_then(|it| it.network_for(&Chess::default()))
        .expect("after a change to the features, the weights are trained anew")
});

#[inline(always)]
pub(super) fn evaluate<C: Cpu>(cpu: C, position: &Chess) -> i16 {
    let lead = NETWORK.evaluate_on(cpu, position);
    convertible(&position.now.board, lead.into()).clamp(-15_000, 15_000) as i16
}

/// What a lead is worth, given how hard it is to mate with it.
#[inline(always)]
fn convertible(board: &Board, mut lead: i32) -> i32 {
    let leader = if lead > 0 { board.side_to_move() } else { !board.side_to_move() };
    let own = board.colors(leader);
    let has_two_knights_alone = own.len() == 3 && (own & board.pieces(Piece::Knight)).len() == 2;
    let is_slight = force(board, leader) - force(board, !leader) <= 1 || has_two_knights_alone;
    if own.is_disjoint(board.pieces(Piece::Pawn)) && is_slight {
        lead /= 8;
    } else if board.colors(!leader).len() == 1 {
        // A bare king is mated at the edge, with the other king near.
        let king = board.king(!leader);
        let off_centre = distance(king, Square::D4) + distance(king, Square::E5);
        let nearness = 7 - distance(king, board.king(leader));
        lead += lead.signum() * (30 * off_centre + 20 * nearness) as i32;
    }
    let stale = i32::from(board.halfmove_clock().saturating_sub(CLOCK_MATTERS));
    lead - lead * stale / i32::from(FIFTY_MOVES)
}

#[inline(always)]
fn force(board: &Board, side: Color) -> i32 {
    let count = |piece| board.colored_pieces(side, piece).len() as i32;
    count(Piece::Knight) + count(Piece::Bishop) + 2 * count(Piece::Rook) + 4 * count(Piece::Queen)
}
