//! Many threads on a tiny table, stopped at random moments.

use plywise::textbook::minimax;
use plywise::{Algorithm, Cancel, Engine, OwnEvaluation, Stop};

use crate::games::{Hints, Maze, mix};

/// Each engine solves one game several times, so what a stopped solve leaves behind is used.
fn stress(games: u64) {
    let (mut solved, mut stopped) = (0, 0);
    for seed in 0..games {
        let mut maze = Maze::new(seed, 13, 1_i16);
        maze.rooms = 200;
        maze.hints = Hints { moves_left: true, ordering: seed % 2 == 0, ..maze.hints };
        let truth = minimax(&maze, None, &OwnEvaluation).unwrap();
        let mut engine = Engine::new().threads(8).table_bytes(1024);
        for round in 0..10 {
            let roll = |salt, sides| mix(mix(seed, round), salt) % sides;
            let (cancel, pause) = (Cancel::new(), std::time::Duration::from_micros(roll(0, 1500)));
            let algorithm = Algorithm::ALL[roll(1, Algorithm::ALL.len() as u64) as usize];
            let report = std::thread::scope(|scope| {
                if roll(2, 3) > 0 {
                    scope.spawn(|| {
                        std::thread::sleep(pause);
                        cancel.cancel();
                    });
                }
                engine.query(&maze).algorithm(algorithm).cancel(&cancel).solve().unwrap()
            });
            assert!(report.bounds.contains(truth.value), "seed {seed}: {report:?}");
            if report.stop == Some(Stop::Solved) {
                assert_eq!(report.score, Some(truth.value), "seed {seed}");
                assert!(
                    report.best_move().is_none_or(|mv| truth.moves.contains(&(mv, truth.value)))
                );
                solved += 1;
            } else {
                stopped += 1;
            }
        }
    }
    assert!(solved > games && stopped > 0, "{solved} solved, {stopped} stopped");
}

#[test]
fn a_thousand_solves_are_right() {
    stress(100);
}

#[test]
#[ignore = "takes minutes"]
fn slow_ten_thousand_solves_are_right() {
    stress(1000);
}
