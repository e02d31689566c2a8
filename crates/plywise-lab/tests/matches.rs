//! Matches and reviews through the library.

use std::time::Duration;

use plywise::notation::{Notation, Record};
use plywise::{Engine, Game, OwnEvaluation, Verdict, textbook};
use plywise_games::tictactoe::TicTacToe;
use plywise_lab::matches::{
    Contestant, Forfeit, Match, Pace, Searcher, Side, Sprt, Tally, Timer, Turn, seeded_openings,
};
use plywise_lab::review::Reviewer;

fn perfect() -> Side<'static, TicTacToe> {
    Side::new("perfect", || Searcher::new(Engine::new()).depth(9))
}

fn openings() -> Vec<Record<TicTacToe>> {
    seeded_openings(&TicTacToe::default(), 2, 1000, 0).unwrap()
}

fn tally_of(pairs: [usize; 5]) -> Tally {
    use Verdict::{Draw, Loss, Win};
    let kinds = [[Loss, Loss], [Loss, Draw], [Win, Loss], [Win, Draw], [Win, Win]];
    let mut tally = Tally::default();
    kinds
        .iter()
        .zip(pairs)
        .for_each(|(&kind, count)| (0..count).for_each(|_| tally.add_pair(kind)));
    tally
}

#[test]
fn perfect_players_split_every_pair_and_each_game_ends_as_minimax_says() {
    let check = |pair: &[plywise_lab::matches::Played<TicTacToe>; 2], _: &Tally| {
        let opening = pair[0].record.positions().nth(2).unwrap();
        let value = textbook::minimax(&opening, None, &OwnEvaluation).unwrap().value;
        assert_eq!(pair.each_ref().map(|game| game.record.result), [Some(Verdict::of(value)); 2]);
    };
    let tally = Match::new([perfect(), perfect()], openings()).jobs(3).run(check).unwrap();
    assert_eq!((tally.pairs, tally.elo().unwrap().value), ([0, 0, 72, 0, 0], 0.0));
}

#[test]
fn elo_and_the_test_match_figures_worked_out_by_hand() {
    // A mean of 0.75 and a variance of 1/32, over 4,000 pairs.
    let tally = tally_of([0, 0, 1000, 2000, 1000]);
    let (elo, sprt) = (tally.elo().unwrap(), Sprt::new(0.0, 10.0).unwrap());
    let (low, high) = elo.interval.unwrap();
    assert_eq!([elo.value, low, high].map(f64::round), [191.0, 186.0, 196.0]);
    assert!((sprt.log_likelihood_ratio(&tally) / 447.1 - 1.0).abs() < 0.005);
    let decisions = [[0, 0, 0, 0, 2], [0, 900, 2000, 900, 0], [0, 0, 0, 0, 50]];
    assert_eq!(
        decisions.map(|pairs| sprt.accepts(&tally_of(pairs))),
        [None, Some(false), Some(true)]
    );
}

struct Scripted(fn(&Turn<'_, TicTacToe>) -> Result<u8, String>);

impl Contestant<TicTacToe> for Scripted {
    fn new_game(&mut self) -> Result<(), String> {
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, TicTacToe>) -> Result<u8, String> {
        self.0(turn)
    }
}

#[test]
fn an_illegal_or_late_move_forfeits_and_the_test_ends_the_match() {
    let cheat = Side::new("cheat", || Scripted(|turn| Ok(turn.record.moves[0])));
    let contest =
        Match::new([perfect(), cheat], openings()).games(10_000).sprt(Sprt::new(0.0, 50.0));
    let tally = contest
        .run(|pair, _| assert!(matches!(pair[0].forfeit, Some(Forfeit::NoMove(_)))))
        .unwrap();
    assert!((tally.games(), tally.void, tally.forfeits) == (40, 40, [0, 40]), "{tally:?}");

    let dawdle = |turn: &Turn<'_, TicTacToe>| {
        std::thread::sleep(Duration::from_millis(2));
        Ok(turn.position.moves().into_iter().next().unwrap())
    };
    let slow = Side::new("slow", move || Scripted(dawdle)).pace("0.001+5".parse().unwrap());
    let contest = Match::new([slow, perfect()], openings()).games(2);
    let tally = contest.run(|pair, _| assert_eq!(pair[1].forfeit, Some(Forfeit::Time))).unwrap();
    assert_eq!((tally.losses, tally.void, tally.forfeits), (0, 2, [2, 0]));
}

#[test]
fn a_clock_gains_its_increment_and_is_filled_again() {
    let mut timer = Timer::new("2/10+1".parse().unwrap());
    let mut after_four_seconds = || {
        timer.spend(Duration::from_secs(4));
        (timer.remaining.as_secs(), timer.moves_to_go)
    };
    assert_eq!([after_four_seconds(), after_four_seconds()], [(7, Some(1)), (14, Some(2))]);
    assert!(
        ["", "0", "0/60", "5+x", "-1", "1e99"].iter().all(|text| text.parse::<Pace>().is_err())
    );
}

#[test]
fn a_review_finds_the_losses_that_minimax_does() {
    for record in seeded_openings(&TicTacToe::default(), 7, 30, 1).unwrap() {
        let review = Reviewer::new().depth(10).run(&mut Engine::new(), &record).unwrap();
        let mut last_mistake = None;
        assert_eq!(review.judgements().len(), 7);
        for (it, position) in review.judgements().iter().zip(record.positions()) {
            let truth = textbook::minimax(&position, None, &OwnEvaluation).unwrap();
            let worth = |name: &str| {
                let named = truth.moves.iter().find(|(mv, _)| position.move_name(*mv) == name);
                position.written_score(named.unwrap().1)
            };
            assert!(
                it.proof == plywise::Proof::Exact
                    && worth(&it.best) == position.written_score(truth.value),
                "{it:?}\n{position}"
            );
            assert_eq!(it.loss(), worth(&it.best) - worth(&it.played));
            last_mistake = (it.loss() > 0.0).then_some(it.ply).or(last_mistake);
        }
        assert_eq!(review.turning_point().map(|it| it.ply), last_mistake);
        assert!(review.graph("<b>").contains("&lt;b&gt;"));
    }
}
