//! Every set of instructions gives the right answers by the same nodes. `scripts/test-arm` runs
//! this on Arm too.

use std::fmt::Debug;

use plywise::cpu::Instructions;
use plywise::textbook::{Method, Textbook};
use plywise::{Engine, Game, OwnEvaluation, Player, Report, legal_moves, textbook};
use plywise_games::chess::Chess;
use plywise_games::connect4::Connect4;
use plywise_games::othello::Othello;
use rand::seq::index::sample;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Found<G> = Report<<G as Game>::Move, <G as Game>::Score>;

/// What `ask` gets from an engine, which must be the same on every set that this processor has.
fn agreed<G: Game + Debug>(position: &G, ask: impl Fn(&mut Engine<G>) -> Found<G>) -> Found<G> {
    let mut sets = Instructions::ALL.iter().filter(|it| it.available() == **it);
    let on = |&set| ask(&mut Engine::new().table_bytes(1 << 18).instructions(set));
    let portable = sets.next().map(on).unwrap();
    for set in sets {
        let other = on(set);
        let is_same = (other.bounds, other.score, &other.pv, other.statistics.nodes)
            == (portable.bounds, portable.score, &portable.pv, portable.statistics.nodes);
        assert!(is_same, "{set} differs on {position:?}");
    }
    portable
}

/// Lopsided boards are full of passes and of early ends, and even ones of moves.
fn scattered(empties: usize, rng: &mut ChaCha8Rng) -> Othello {
    let empty: u64 = sample(rng, 64, empties).iter().map(|square| 1 << square).sum();
    let share = rng.random_range(0.02..0.98);
    let black = (0..64).map(|square| u64::from(rng.random_bool(share)) << square).sum::<u64>();
    Othello::new(black & !empty, !black & !empty, Player::First).unwrap()
}

#[test]
#[cfg(target_arch = "aarch64")]
fn arm_has_neon() {
    assert_eq!(Instructions::detect(), Instructions::Neon);
}

#[test]
fn othello_s_tail_agrees_with_minimax() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for (empties, count) in
        [(1, 50), (2, 50), (3, 99), (4, 99), (5, 2000), (6, 500), (7, 99), (9, 20)]
    {
        for _ in 0..count {
            let position = scattered(empties, &mut rng);
            let truth = textbook::minimax(&position, None, &OwnEvaluation).unwrap();
            let found = agreed(&position, |engine| engine.query(&position).solve().unwrap());
            assert_eq!(found.score, Some(truth.value), "{position}");
            assert!(found.best_move().is_none_or(|mv| truth.moves.contains(&(mv, truth.value))));
        }
    }
}

#[test]
fn othello_s_tail_tries_a_ninth_and_a_tenth_move() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    // The root is the search's, so the tail gets its children.
    let has_wide_child = |position: &Othello| {
        let moves = legal_moves(position);
        moves.len() <= 2
            && moves.iter().any(|&mv| position.clone().visit(mv, |it| legal_moves(it).len() > 8))
    };
    let positions = std::iter::repeat_with(|| scattered(11, &mut rng));
    for position in positions.filter(has_wide_child).take(40) {
        let truth = Textbook::new(Method::AlphaBeta).run(&position, &OwnEvaluation).unwrap().value;
        let found = agreed(&position, |engine| engine.query(&position).solve().unwrap());
        assert_eq!(found.score, Some(truth), "{position}");
    }
}

#[test]
fn a_solve_with_an_evaluation_a_policy_and_a_network_is_the_same() {
    let othello = scattered(15, &mut ChaCha8Rng::seed_from_u64(2));
    agreed(&othello, |engine| engine.query(&othello).solve().unwrap());

    let four: Connect4 = "226744515337".parse().unwrap();
    let found = agreed(&four, |engine| engine.query(&four).solve().unwrap());
    assert_eq!(found.best_move().map(|it| it.number()), Some(4));

    let chess: Chess = "4k3/8/8/3q4/4N3/8/6PP/3R2K1 w - - 0 1".parse().unwrap();
    let found = agreed(&chess, |engine| engine.query(&chess).depth(6).search().unwrap());
    assert!(found.score > Some(500), "{found:?}");
}
