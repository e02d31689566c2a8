//! The heuristics of playing strength may change an estimate, but never a proof.

use plywise::textbook::minimax;
use plywise::{Engine, Heuristic, Heuristics, OwnEvaluation};
use proptest::prelude::*;

use crate::against_minimax::seeded;
use crate::games::{Hints, Maze};

/// Its threats, quiet moves and shortlists are random, so every heuristic is often wrong.
fn treacherous_maze() -> impl Strategy<Value = Maze<i16>> {
    (any::<u64>(), 1..=8_u32, any::<[bool; 3]>()).prop_map(|(seed, levels, hints)| {
        let (mut maze, [key, moves_left, ordering]) = (Maze::new(seed, levels, 1), hints);
        maze.hints = Hints { key, moves_left, ordering, tactics: true, ..Hints::default() };
        maze.branching = 6;
        maze
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_solver_alone_visits_the_same_nodes_whatever_is_on(maze in treacherous_maze()) {
        let work = |set| {
            let mut engine = Engine::new().heuristics(set);
            engine.query(&maze).taking_turns(false).pv_length(1).solve().unwrap().statistics
        };
        prop_assert_eq!(work(Heuristics::ALL), work(Heuristics::PLAIN));
    }
}

fn wide_maze(tactics: bool) -> Maze<i16> {
    let mut maze = Maze::endless(1);
    maze.hints.tactics = tactics;
    maze
}

#[test]
fn countermoves_and_lazy_smp_keep_the_value_of_minimax() {
    let (maze, set) = (wide_maze(false), "countermoves,lazy-smp".parse::<Heuristics>().unwrap());
    let truth = minimax(&maze, Some(6), &OwnEvaluation).unwrap();
    for threads in [1, 2, 4] {
        let mut engine = Engine::new().heuristics(set).threads(threads);
        let report = engine.query(&maze).depth(6).search().unwrap();
        assert_eq!(report.score, Some(truth.value));
        assert!(truth.moves.contains(&(report.pv[0], truth.value)));
    }
}

#[test]
fn each_switch_changes_the_work_in_its_own_direction() {
    let nodes = |set: Heuristics| {
        let mut engine = Engine::new().heuristics(set);
        engine.query(&wide_maze(true)).depth(9).search().unwrap().statistics.nodes
    };
    let base = Heuristics::NONE.with(Heuristic::Extensions);
    assert!(nodes(base) > nodes(Heuristics::NONE));
    assert!(nodes(Heuristics::PLAIN) > nodes(Heuristics::NONE));
    for saver in
        [Heuristic::NullMove, Heuristic::Reductions, Heuristic::Futility, Heuristic::Shortlist]
    {
        assert!(nodes(base.with(saver)) < nodes(base), "{saver:?}");
    }
}

#[test]
fn sets_are_read_as_they_are_written() {
    assert_eq!(Heuristics::ALL.to_string().parse(), Ok(Heuristics::ALL));
    assert_eq!(" Quiescence,none".parse(), Ok(Heuristics::PLAIN));
    assert!("lmr".parse::<Heuristics>().unwrap_err().to_string().contains("reductions"));
}
