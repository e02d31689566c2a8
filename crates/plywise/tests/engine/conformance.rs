//! The conformance check finds each fault that is planted in a sound game.

use plywise::cpu::Cpu;
use plywise::{
    Bounds, Candidates, Check, FaultKind, Game, Key, Outcome, OwnEvaluation, Player, Tail, Window,
    check, legal_moves, textbook,
};

use crate::games::{Hints, Maze, Race, Ultimate};

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    Undo,
    KeyWithoutSide,
    KeyWithoutCoins,
    KeyWithoutLead,
    Bound,
    MovesLeft,
    Omission,
    Sign,
    SignForOneSide,
    Range,
    Tail,
}

/// Players take one or two coins from the end of a row. The score is the difference taken.
#[derive(Clone)]
struct Coins {
    left: usize,
    first_player_lead: i16,
    player: Player,
    bug: Bug,
}

const ROW: [i16; 14] = [3, 1, 4, 1, 5, 2, 2, 6, 5, 3, 5, 8, 9, 7];

impl Coins {
    fn new(bug: Bug) -> Self {
        Self { left: ROW.len(), first_player_lead: 0, player: Player::First, bug }
    }

    fn sign(&self) -> i16 {
        if self.player == Player::First { 1 } else { -1 }
    }

    fn lead(&self) -> i16 {
        self.sign() * self.first_player_lead
    }
}

impl Game for Coins {
    type Move = usize;
    type Score = i16;
    type Key = (usize, i16, Option<Player>);

    fn player(&self) -> Player {
        self.player
    }
    fn moves(&self) -> impl IntoIterator<Item = usize> {
        1..=self.left.min(2)
    }
    fn play(&mut self, taken: usize) {
        self.left -= taken;
        self.first_player_lead += self.sign() * ROW[self.left..][..taken].iter().sum::<i16>();
        self.player = self.player.opponent();
    }
    fn outcome(&self) -> Option<Outcome<i16>> {
        (self.left == 0).then(|| Outcome::Score(self.lead()))
    }
    fn visit<R>(&mut self, taken: usize, look: impl FnOnce(&mut Self) -> R) -> R {
        let lead = self.first_player_lead;
        self.play(taken);
        let seen = look(self);
        (self.left, self.player) = (self.left + taken, self.player.opponent());
        if self.bug != Bug::Undo || self.left != 5 {
            self.first_player_lead = lead;
        }
        seen
    }
    fn evaluate(&self) -> i16 {
        match self.bug {
            Bug::Sign => -self.lead(),
            Bug::SignForOneSide => self.first_player_lead,
            Bug::Range => self.lead().saturating_mul(1_500),
            _ => self.lead(),
        }
    }
    fn key(&self) -> Key<Self::Key> {
        let left = if self.bug == Bug::KeyWithoutCoins { 0 } else { self.left };
        let side = (self.bug != Bug::KeyWithoutSide).then_some(self.player);
        let lead = if self.bug == Bug::KeyWithoutLead { 0 } else { self.first_player_lead };
        Key::Exact((left, lead, side))
    }
    fn bounds(&self, _window: Window<i16>) -> Bounds<i16> {
        let at_stake = ROW[..self.left].iter().sum::<i16>() - i16::from(self.bug == Bug::Bound);
        Bounds::new(self.lead() - at_stake, self.lead() + at_stake)
    }
    fn moves_left(&self) -> Option<u32> {
        Some(self.left as u32 / if self.bug == Bug::MovesLeft { 2 } else { 1 })
    }
    fn solve_tail<C: Cpu>(&self, _window: Window<i16>, _tail: &mut Tail<'_, C>) -> Option<i16> {
        let value = || textbook::minimax(self, None, &OwnEvaluation).unwrap().value;
        (self.left < 7).then(|| value() + i16::from(self.bug == Bug::Tail && self.left == 6))
    }
    fn candidates<C: Cpu>(&self, _cpu: C, list: &mut Candidates<'_, Self>) {
        let kept = if self.bug == Bug::Omission && list.may_omit() { 1 } else { 2 };
        self.moves().into_iter().take(kept).for_each(|mv| list.push(mv, 0));
    }
}

#[test]
fn sound_games_pass() {
    check(&Coins::new(Bug::None)).unwrap();
    check(&Race::new(4, 10, 9)).unwrap();
    let mut maze = Maze::new(5, 7, 0.5_f64);
    (maze.rooms, maze.hints) = (
        500,
        Hints {
            key: true,
            moves_left: true,
            bounds: true,
            tail: true,
            ordering: true,
            tactics: true,
        },
    );
    check(&maze).unwrap();
}

#[test]
fn each_planted_fault_is_named_with_the_moves_to_it() {
    for (bug, kind, words, coins_left) in [
        (Bug::Undo, FaultKind::Undo, "does not restore", Some(5)),
        (Bug::KeyWithoutSide, FaultKind::Key, "ignores the side to move", None),
        (Bug::KeyWithoutCoins, FaultKind::Key, "same key", None),
        (Bug::KeyWithoutLead, FaultKind::Key, "leaves out part of the state", None),
        (Bug::Bound, FaultKind::Bounds, "but the value is", None),
        (Bug::MovesLeft, FaultKind::MovesLeft, "may last", None),
        (Bug::Omission, FaultKind::Candidates, "omits every move", None),
        (Bug::Sign, FaultKind::EvaluationSign, "for the player to move", None),
        (Bug::SignForOneSide, FaultKind::EvaluationSign, "Player::Second", None),
        (Bug::Range, FaultKind::EvaluationRange, "not within ±20000", None),
        (Bug::Tail, FaultKind::Tail, "tail solver", Some(6)),
    ] {
        let mut position = Coins::new(bug);
        let fault = check(&position).unwrap_err();
        assert!(fault.kind == kind && fault.to_string().contains(words), "{fault:?}, not {words}");
        for name in &fault.moves {
            assert!(legal_moves(&position).contains(&name.parse().unwrap()));
            position.play(name.parse().unwrap());
        }
        assert!(coins_left.is_none_or(|left| left == position.left), "{fault:?}");
    }
}

#[test]
fn a_key_that_leaves_out_the_board_to_play_in_is_found_in_a_few_games() {
    let mut game = Ultimate::default();
    check(&game).unwrap();
    game.key_forgets_the_board = true;
    for seed in 0..20 {
        let fault = Check::new().games(50).nodes(0).seed(seed).run(&game).unwrap_err();
        assert!(fault.detail.contains("leaves out part of the state"), "{fault:?}");
    }
}
