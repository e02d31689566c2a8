//! Every driver, on random games: the value, the move and the line must be those of minimax.

use plywise::textbook::minimax;
use plywise::{Algorithm, Engine, Game, OwnEvaluation, Report, Score, Stop, Window, ending};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::games::{Hints, Maze};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Every move of `line` is a best one, and it goes on to the end of the game or of the depth.
pub fn assert_best_line<G: Game>(start: &G, line: &[G::Move], mut depth: Option<u32>) {
    let mut position = start.clone();
    for &mv in line {
        let truth = minimax(&position, depth, &OwnEvaluation).unwrap();
        assert!(
            truth.moves.contains(&(mv, truth.value)),
            "{mv:?} of {line:?} is not best: {truth:?}"
        );
        depth = depth.map(|depth| depth - u32::from(!position.is_free(mv)));
        position.play(mv);
    }
    assert!(ending(&position).is_some() || depth == Some(0), "{line:?} is cut short");
}

fn assert_matches<G: Game>(
    game: &G,
    report: &Report<G::Move, G::Score>,
    depth: Option<u32>,
    lines: usize,
) {
    let truth = minimax(game, depth, &OwnEvaluation).unwrap();
    assert_eq!(report.score, Some(truth.value));
    assert_best_line(game, &report.pv, depth);

    let mut best: Vec<_> = truth.moves.iter().map(|&(_, value)| value).collect();
    best.sort_by(|a, b| b.partial_cmp(a).unwrap());
    best.truncate(lines);
    assert_eq!(report.lines.iter().map(|line| line.score).collect::<Vec<_>>(), best);
    for (rank, line) in report.lines.iter().enumerate() {
        assert!(truth.moves.contains(&(line.mv, line.score)));
        assert!(report.lines[..rank].iter().all(|other| other.mv != line.mv));
    }
}

#[derive(Clone, Debug)]
struct Setting {
    threads: usize,
    table_bytes: usize,
    lines: usize,
    deepens: bool,
    window: Option<(i8, i8)>,
}

impl Setting {
    fn engine<S: Score>(&self) -> Engine<Maze<S>> {
        Engine::new().threads(self.threads).table_bytes(self.table_bytes)
    }

    fn window<S: Score>(&self) -> Option<Window<S>> {
        let score = |number: i8| S::from_f64(number.into());
        self.window.map(|(low, width)| Window::new(score(low), score(low + width)))
    }
}

prop_compose! {
    fn setting()(
        threads in 1..=2_usize,
        table_bytes in prop::sample::select(vec![0, 1, 300, 1 << 20]),
        lines in prop::sample::select(vec![1, 1, 2, usize::MAX]),
        deepens: bool,
        window in prop::option::weighted(0.3, (-25..25_i8, 1..20_i8)),
    ) -> Setting {
        Setting { threads, table_bytes, lines, deepens, window }
    }
}

fn maze<S: Score>(unit: S) -> impl Strategy<Value = Maze<S>> {
    (any::<u64>(), 0..=8_u32, any::<[bool; 5]>()).prop_map(move |(seed, levels, hints)| {
        let [key, moves_left, bounds, tail, ordering] = hints;
        let mut maze = Maze::new(seed, levels, unit);
        maze.hints = Hints { key, moves_left, bounds, tail, ordering, tactics: false };
        maze
    })
}

fn solves<S: Score>(maze: &Maze<S>, setting: &Setting) {
    for &algorithm in Algorithm::ALL {
        let mut engine = setting.engine();
        let query = engine.query(maze).algorithm(algorithm).window(setting.window());
        let report = query.lines(setting.lines).deepening(setting.deepens).solve().unwrap();
        assert_matches(maze, &report, None, setting.lines);
        assert!(report.is_exact() && report.stop == Some(Stop::Solved));
    }
}

fn searches<S: Score>(maze: &Maze<S>, setting: &Setting, depths: [u32; 2]) {
    let value = minimax(maze, None, &OwnEvaluation).unwrap().value;
    for &algorithm in Algorithm::ALL {
        // One engine throughout: neither a solve nor another depth may leak into a result.
        let mut engine = setting.engine();
        for depth in depths {
            let query = engine.query(maze).algorithm(algorithm).window(setting.window());
            let report = query
                .depth(depth)
                .lines(setting.lines)
                .deepening(setting.deepens)
                .search()
                .unwrap();
            assert_matches(maze, &report, Some(report.depth.max(1)), setting.lines);
            assert_eq!(
                report.score,
                Some(minimax(maze, Some(depth), &OwnEvaluation).unwrap().value)
            );
            assert!(report.bounds.contains(value), "{report:?} proves what is false");
            assert!(report.stop == Some(Stop::Solved) || report.depth == depth);
            assert_eq!(engine.query(maze).algorithm(algorithm).solve().unwrap().score, Some(value));
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn integer_games_are_solved(maze in maze(1_i16), setting in setting()) {
        solves(&maze, &setting);
    }

    #[test]
    fn real_games_are_solved(maze in maze(0.1_f64), setting in setting()) {
        solves(&maze, &setting);
    }

    #[test]
    fn integer_games_are_searched(maze in maze(1_i16), setting in setting(), depths in [1..8_u32, 1..8]) {
        searches(&maze, &setting, depths);
    }

    #[test]
    fn real_games_are_searched(maze in maze(0.1_f64), setting in setting(), depths in [1..8_u32, 1..8]) {
        searches(&maze, &setting, depths);
    }
}

/// These are large enough that the threads really share nodes, and that the table grows meanwhile.
#[test]
fn threads_agree_with_minimax_on_large_games() {
    for seed in 0..9 {
        let mut maze = Maze::new(seed, 10, 1_i16);
        (maze.rooms, maze.branching, maze.hints.ordering) = (20_000, 7, seed % 2 == 0);
        let truth = [None, Some(8)].map(|depth| minimax(&maze, depth, &OwnEvaluation).unwrap());
        for (&algorithm, threads) in Algorithm::ALL.iter().zip([2, 3, 8].into_iter().cycle()) {
            for table_bytes in [300, 4 << 20] {
                let mut engine = Engine::new().threads(threads).table_bytes(table_bytes);
                let solved = engine.query(&maze).algorithm(algorithm).solve().unwrap();
                let searched = engine.query(&maze).algorithm(algorithm).depth(8).search().unwrap();
                for (report, truth) in [solved, searched].iter().zip(&truth) {
                    assert_eq!(report.score, Some(truth.value));
                    assert!(
                        report
                            .best_move()
                            .is_none_or(|mv| truth.moves.contains(&(mv, truth.value)))
                    );
                }
            }
        }
    }
}
