//! A solve finds what a search finds, however long the game's other lines are.

use plywise::{Algorithm, Engine, Game, Outcome, Player, Score, Stop, Verdict};

/// Any of five moves, for `length` plies, and then a draw. But the first player wins on making
/// the last move `run` times from the start.
#[derive(Clone)]
struct Haystack {
    length: u32,
    run: u32,
    plies: u32,
    streak: u32,
}

fn haystack(length: u32, run: u32) -> Haystack {
    Haystack { length, run, plies: 0, streak: 0 }
}

impl Game for Haystack {
    type Move = u8;
    type Score = i32;
    type Key = ();

    fn player(&self) -> Player {
        [Player::First, Player::Second][self.plies as usize % 2]
    }
    fn moves(&self) -> impl IntoIterator<Item = u8> {
        0..5
    }
    fn play(&mut self, mv: u8) {
        self.streak += u32::from(mv == 4 && self.plies == 2 * self.streak);
        self.plies += 1;
    }
    fn outcome(&self) -> Option<Outcome<i32>> {
        let is_drawn = self.plies == self.length;
        (self.streak == self.run).then_some(Outcome::Loss).or(is_drawn.then_some(Outcome::Draw))
    }
}

#[test]
fn a_solve_proves_a_short_win_at_about_the_cost_of_a_search() {
    for game in [haystack(60, 1), haystack(60, 5), haystack(400, 5), haystack(u32::MAX, 5)] {
        let searched = Engine::new().query(&game).depth(30).search().unwrap();
        let (win, budget) = (i32::win_in(2 * game.run - 1), 5 * searched.statistics.nodes + 1_000);
        assert_eq!(searched.bounds.value(), Some(win));
        for (&algorithm, deepens) in Algorithm::ALL.iter().zip([true, false].into_iter().cycle()) {
            let mut engine = Engine::new();
            let query = engine.query(&game).algorithm(algorithm).deepening(deepens).nodes(budget);
            let solved = query.solve().unwrap();
            assert_eq!((solved.score, solved.best_move()), (Some(win), Some(4)), "{algorithm}");
            let verdict = engine.query(&game).nodes(budget).solve_verdict().unwrap();
            assert_eq!((verdict.verdict(), verdict.stop), (Some(Verdict::Win), Some(Stop::Solved)));
        }
    }
}

#[test]
fn a_hard_move_does_not_keep_the_others_waiting() {
    for (threads, length) in [(1, 60), (2, 60), (1, u32::MAX), (2, u32::MAX)] {
        let (game, mut engine) = (haystack(length, 3), Engine::new().threads(threads));
        let report = engine.query(&game).lines(usize::MAX).nodes(400_000).solve().unwrap();
        let lines: Vec<_> = report.lines.iter().map(|line| (line.mv, line.score)).collect();
        assert_eq!((lines, report.unfinished.len()), (vec![(4, i32::win_in(5))], 4));
        assert_eq!((report.score, report.stop), (Some(i32::win_in(5)), Some(Stop::Nodes)));
    }
}

#[test]
fn lines_that_never_end_leave_the_others_solved() {
    let report = Engine::new().query(&haystack(u32::MAX, 2)).lines(2).solve().unwrap();
    assert_eq!((report.score, report.stop), (Some(i32::win_in(3)), Some(Stop::Depth)));
    assert_eq!((report.lines.len(), report.unfinished.len()), (1, 1));
}
