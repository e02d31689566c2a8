//! Training, against games whose best play is known.

use plywise::cpu::Instructions;
use plywise::{Cancel, Engine, Features, Game, Outcome, Player, Repetition, legal_moves};
use plywise_learn::{Error, Trainer, Weights};

/// Take one to three stones. Whoever takes the last one wins, so a multiple of four is lost.
#[derive(Clone)]
struct Pile(usize, Player);

const PILE: Pile = Pile(30, Player::First);

impl Game for Pile {
    type Move = usize;
    type Score = i16;
    type Key = ();

    fn player(&self) -> Player {
        self.1
    }
    fn moves(&self) -> impl IntoIterator<Item = usize> {
        1..=self.0.min(3)
    }
    fn play(&mut self, taken: usize) {
        *self = Self(self.0 - taken, self.1.opponent());
    }
    fn outcome(&self) -> Option<Outcome<i16>> {
        (self.0 == 0).then_some(Outcome::Loss)
    }
    fn features(&self, list: &mut Features) {
        list.some_of(70, [self.0]);
    }
}

/// A token moves one or two cells on, and the mover scores what lies there. A cell worth nothing
/// gives another turn. A player may also wait, and two waits in a row are a draw.
#[derive(Clone, Default)]
struct Trail {
    at: usize,
    lead: i8,
    waits: u8,
    player: Player,
}

const CELLS: [i8; 12] = [0, 3, -2, 0, 5, -4, 1, 0, -3, 4, -1, 2];

impl Game for Trail {
    type Move = usize;
    type Score = f32;
    type Key = ();

    fn player(&self) -> Player {
        self.player
    }
    fn moves(&self) -> impl IntoIterator<Item = usize> {
        (usize::from(self.at != 5)..3).filter(|step| self.at + step < CELLS.len())
    }
    fn play(&mut self, step: usize) {
        (self.at, self.waits) = (self.at + step, if step == 0 { self.waits + 1 } else { 0 });
        self.lead += if step == 0 { 0 } else { CELLS[self.at] };
        if CELLS[self.at] != 0 {
            (self.lead, self.player) = (-self.lead, self.player.opponent());
        }
    }
    fn outcome(&self) -> Option<Outcome<f32>> {
        (self.at + 1 == CELLS.len()).then_some(Outcome::Score(self.lead.into()))
    }
    fn repetition(&self) -> Repetition {
        if self.waits >= 2 { Repetition::Repeated } else { Repetition::New }
    }
    fn features(&self, list: &mut Features) {
        list.some_of(CELLS.len(), [self.at]);
        list.amount(2, self.waits.into());
        list.amount(40, (self.lead + 20) as usize);
    }
}

fn trained(games: u64) -> Weights {
    Trainer::new("pile").games(games).threads(1).run(&PILE).unwrap()
}

fn assert_plays_the_pile_perfectly(weights: &Weights) {
    for &instructions in Instructions::ALL {
        let mut engine =
            Engine::with_evaluation(weights.network_for(&PILE).unwrap()).instructions(instructions);
        for stones in (1..=26).filter(|stones| stones % 4 != 0) {
            let report = engine.query(&Pile(stones, Player::Second)).depth(1).search().unwrap();
            assert_eq!(report.best_move(), Some(stones % 4), "{stones}");
        }
    }
}

#[test]
fn one_move_ahead_is_perfect_after_training() {
    let weights = trained(6000);
    assert_plays_the_pile_perfectly(&weights);
    assert!(
        weights.curve.len() >= 8 && weights.curve.last().unwrap().elo > 100.0,
        "{:?}",
        weights.curve
    );
}

#[test]
fn scores_are_learnt_in_their_own_units_with_extra_turns_and_cycles() {
    let network = Trainer::new("trail")
        .games(8000)
        .run(&Trail::default())
        .unwrap()
        .network_for(&Trail::default())
        .unwrap();
    let (mut engine, mut position) = (Engine::with_evaluation(network), Trail::default());
    while position.outcome().is_none() && position.waits < 2 {
        let guess = engine.query(&position).depth(1).search().unwrap();
        let truth = Engine::new().query(&position).lines(usize::MAX).solve().unwrap();
        let chosen = truth.lines.iter().find(|line| Some(line.mv) == guess.best_move()).unwrap();
        assert_eq!(
            (Some(chosen.score), truth.lines.len()),
            (truth.score, legal_moves(&position).len())
        );
        assert!((guess.score.unwrap() - chosen.score).abs() < 1.0, "{guess:?}");
        assert_eq!(engine.query(&position).solve().unwrap().score, truth.score);
        position.play(chosen.mv);
    }
}

#[test]
fn a_seed_gives_the_same_file_on_any_number_of_threads() {
    let file = |seed, threads| {
        Trainer::new("pile").games(700).seed(seed).threads(threads).run(&PILE).unwrap().to_bytes()
    };
    assert!(file(1, 1) == file(1, 3) && file(1, 1) != file(2, 1));
}

#[test]
fn a_cancelled_run_is_resumed_from_its_best_checkpoint() {
    let cancel = Cancel::new();
    let stopped = Trainer::new("pile")
        .games(6000)
        .cancel(&cancel)
        .checkpoint(|_, _| cancel.cancel())
        .run(&PILE)
        .unwrap();
    assert_eq!(stopped.curve.len(), 1);
    let earlier = Weights::from_bytes(&stopped.to_bytes()).unwrap();
    let finished = Trainer::new("pile").games(6000).resume(earlier).run(&PILE).unwrap();
    assert_eq!((finished.curve[0], finished.curve.last().unwrap().games), (stopped.curve[0], 6000));
    assert_plays_the_pile_perfectly(&finished);
}

#[test]
fn any_damage_or_misuse_is_named() {
    let (weights, refusal) =
        (trained(10), |bytes: &[u8]| Weights::from_bytes(bytes).err().unwrap());
    let file = weights.to_bytes();
    assert!(Weights::from_bytes(&file).unwrap().to_bytes() == file);
    for at in (40..file.len()).step_by(97) {
        let mut changed = file.clone();
        changed[at] ^= 1;
        assert!(
            matches!([refusal(&file[..at]), refusal(&changed)], [Error::Damaged, Error::Damaged]),
            "{at}"
        );
    }
    assert!(matches!(refusal(b"4453"), Error::NotWeights));
    assert!(matches!(refusal(br#"{"format":2,"kind":"plywise weights"}"#), Error::LaterFormat(2)));
    let foreign = weights.network_for(&Trail::default()).err().unwrap();
    assert_eq!(foreign.to_string(), "the weights are for pile, with 70 features; this game has 54");
    assert!(matches!(Trainer::new("pile").run(&Pile(70, Player::First)), Err(Error::BadFeatures)));
}

#[test]
fn a_file_of_format_1_still_plays() {
    assert_plays_the_pile_perfectly(
        &Weights::from_bytes(include_bytes!("saved/format-1.weights")).unwrap(),
    );
}

/// The pile again, with an evaluation that is wrong on purpose: each stone is worth 10.
#[derive(Clone)]
struct Hoard(Pile);

impl Game for Hoard {
    type Move = usize;
    type Score = i16;
    type Key = ();

    fn player(&self) -> Player {
        self.0.player()
    }
    fn moves(&self) -> impl IntoIterator<Item = usize> {
        self.0.moves()
    }
    fn play(&mut self, taken: usize) {
        self.0.play(taken);
    }
    fn outcome(&self) -> Option<Outcome<i16>> {
        self.0.outcome()
    }
    fn features(&self, list: &mut Features) {
        self.0.features(list);
    }
    fn evaluate(&self) -> i16 {
        10 * self.0.0 as i16
    }
}

#[test]
fn an_imitator_learns_the_game_s_own_values() {
    let imitator = || Trainer::new("hoard").imitate(true).depth(2).games(5000);
    let network = imitator().run(&Hoard(PILE)).unwrap().network_for(&PILE).unwrap();
    for stones in 1..=24 {
        let learnt = plywise::Evaluation::evaluate(&network, &Pile(stones, Player::First));
        assert!((learnt - 10 * stones as i16).abs() <= 4, "{learnt} for {stones}");
    }
    assert!(matches!(imitator().run(&PILE), Err(Error::NoEvaluation)));
}
