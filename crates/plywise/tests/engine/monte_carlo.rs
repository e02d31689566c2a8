//! Play without an evaluation, at any level, and the features that a learner is given.

use std::collections::HashSet;
use std::time::Duration;

use plywise::{
    Algorithm, Engine, Error, FaultKind, Features, Game, Level, Outcome, Player, Score, Stop,
    Verdict,
};

/// Each takes one of the numbers from 0 up. Whoever has the greater sum wins.
#[derive(Clone)]
struct Grab {
    left: u64,
    lead: i32,
    player: Player,
    describe: fn(&Self, &mut Features),
}

fn grab(count: u32) -> Grab {
    Grab {
        left: (1 << count) - 1,
        lead: 0,
        player: Player::First,
        describe: |it, list| list.bits(64, it.left),
    }
}

impl Game for Grab {
    type Move = u32;
    type Score = i32;
    type Key = ();

    fn player(&self) -> Player {
        self.player
    }
    fn moves(&self) -> impl IntoIterator<Item = u32> {
        (0..64).filter(|number| self.left >> number & 1 == 1)
    }
    fn play(&mut self, number: u32) {
        self.left ^= 1 << number;
        (self.lead, self.player) = (-self.lead - number as i32, self.player.opponent());
    }
    fn outcome(&self) -> Option<Outcome<i32>> {
        (self.left == 0).then_some(
            [Outcome::Loss, Outcome::Draw, Outcome::Win][(self.lead.signum() + 1) as usize],
        )
    }
    fn features(&self, list: &mut Features) {
        (self.describe)(self, list);
    }
}

#[test]
fn playouts_find_a_good_move_where_alpha_beta_sees_nothing() {
    let (game, mut engine) = (grab(24), Engine::new());
    let mut search =
        |algorithm| engine.query(&game).algorithm(algorithm).nodes(400_000).search().unwrap();
    assert!(search(Algorithm::Mcts).best_move() >= Some(20));
    assert_eq!(search(Algorithm::Pvs).score, Some(0));

    let timed = engine.query(&game).time(Duration::from_secs(600)).nodes(400_000).choose().unwrap();
    assert!(timed.best_move() >= Some(20) && timed.score > Some(0), "{timed:?}");
    let deep = engine.query(&game).time(Duration::from_secs(600)).depth(3).search().unwrap();
    assert_eq!((deep.score, deep.stop), (Some(0), Some(Stop::Depth)));
}

#[test]
fn a_game_with_an_evaluation_keeps_alpha_beta() {
    let (game, mut engine) = (grab(24), Engine::with_evaluation(|it: &Grab| it.lead));
    let timed = engine.query(&game).time(Duration::from_secs(600)).nodes(100_000).search().unwrap();
    assert_eq!(timed.score, engine.query(&game).depth(timed.depth).search().unwrap().score);
}

#[test]
fn playouts_prove_a_small_game_but_are_not_asked_to() {
    let (game, mut engine) = (grab(5), Engine::new());
    let report = engine.query(&game).algorithm(Algorithm::Mcts).search().unwrap();
    assert_eq!((report.verdict(), report.stop), (Some(Verdict::Win), Some(Stop::Solved)));
    let mut child = game.clone();
    child.play(report.best_move().unwrap());
    assert!(plywise::solve(&child).unwrap().score.unwrap().is_loss());

    let solved = engine.query(&game).algorithm(Algorithm::Mcts).solve();
    let deep = engine.query(&game).algorithm(Algorithm::Mcts).depth(3).search();
    assert!(matches!(
        [solved, deep],
        [Err(Error::NoTaskForMonteCarlo), Err(Error::NoTaskForMonteCarlo)]
    ));
}

#[test]
fn a_low_level_varies_by_its_seed_and_prefers_the_better_mistakes() {
    let moves = |number| {
        let choose = |seed| {
            let mut engine = Engine::with_evaluation(|it: &Grab| it.lead).table_bytes(0);
            engine
                .query(&grab(12))
                .level(Level::new(number).seed(seed))
                .choose()
                .unwrap()
                .best_move()
                .unwrap()
        };
        (0..200).map(choose).collect::<Vec<_>>()
    };
    let [lowest, low, middle] = [1, 2, 6].map(moves);
    assert_eq!(lowest, moves(1));
    assert!(HashSet::<_>::from_iter(&lowest).len() > 6);
    assert!([&lowest, &low, &middle].map(|it| it.iter().sum::<u32>()).is_sorted());
    let count = |mv| low.iter().filter(|&&it| it == mv).count();
    assert!(count(10) > 5 * count(0).max(1));
}

#[test]
fn the_check_finds_each_fault_in_the_features() {
    plywise::check(&grab(9)).unwrap();
    let faults: [fn(&Grab, &mut Features); 5] = [
        |it, list| list.bits(8, it.left),
        |it, list| list.some_of(8, it.moves().into_iter().map(|it| it as usize)),
        |it, list| it.moves().into_iter().for_each(|_| list.bits(1, 1)),
        |_, list| list.amount(9, 3),
        |it, list| {
            let shift = list.symmetry(2);
            list.bits(9, it.left >> shift);
        },
    ];
    for describe in faults {
        assert_eq!(
            plywise::check(&Grab { describe, ..grab(9) }).unwrap_err().kind,
            FaultKind::Features
        );
    }
}

#[test]
fn a_level_keeps_to_its_nodes_with_no_other_limit() {
    let game = grab(40);
    let blind = Engine::new().query(&game).level(Level::new(5)).choose().unwrap();
    let mut engine = Engine::with_evaluation(|it: &Grab| it.lead);
    let seeing = engine.query(&game).level(Level::new(5)).choose().unwrap();
    assert!(blind.statistics.nodes < 40_000 && seeing.statistics.nodes < 2_000, "{seeing:?}");
}
