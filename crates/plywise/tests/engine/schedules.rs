//! The schedules of depths.

use std::time::Duration;

use plywise::textbook::minimax;
use plywise::{Engine, Event, OwnEvaluation, Planner, Schedule, Stop, ending};

use crate::games::Maze;

/// The depths planned for a search whose iterations foresee `share` in 100 of the cutoffs.
fn plan(schedule: Schedule, last: u32, share: u64) -> Vec<u32> {
    let (mut planner, mut depths) = (Planner::new(schedule, last), Vec::new());
    while let Some(depth) = planner.next_depth() {
        planner.record(depth, 1 << depth, 100, share);
        depths.push(depth);
    }
    depths
}

#[test]
fn each_schedule_visits_its_depths() {
    assert_eq!(plan(Schedule::Every, 4, 90), [1, 2, 3, 4]);
    assert_eq!(plan(Schedule::Twos, 8, 10), [2, 4, 6, 8]);
    assert_eq!(plan(Schedule::Twos, 5, 10), [1, 3, 5]);
    assert_eq!(plan(Schedule::Halfway, 7, 90), [1, 2, 3, 7]);
    assert_eq!(plan(Schedule::Adaptive, 8, 90), [2, 4, 6, 8]);
    assert_eq!(plan(Schedule::Adaptive, 8, 40), [2, 4, 8]);
    assert_eq!(plan(Schedule::Adaptive, 11, 90), [2, 3, 5, 7, 9, 11]);
    assert_eq!(plan(Schedule::Adaptive, 10, 40), [2, 4, 5, 10]);
    for &schedule in Schedule::ALL {
        assert_eq!((plan(schedule, 0, 0), plan(schedule, 1, 0)), (vec![], vec![1]));
        assert_eq!(schedule.to_string().parse(), Ok(schedule));
    }
    assert!("threes".parse::<Schedule>().unwrap_err().to_string().contains("every, twos"));
}

#[test]
fn the_search_follows_the_schedule() {
    let (maze, mut engine, mut depths) = (Maze::endless(1_i16), Engine::new(), Vec::new());
    let query = engine.query(&maze).depth(6).schedule(Schedule::Halfway);
    query.progress(|report| depths.push(report.depth)).search().unwrap();
    assert_eq!(depths, [1, 2, 3, 6]);
}

#[test]
fn the_score_is_that_of_minimax_at_the_depth_reported() {
    let mazes = (0..30).map(|seed| (seed, Maze::new(seed, 12, 1_i16)));
    for (seed, mut maze) in mazes.filter(|(_, maze)| ending(maze).is_none()) {
        maze.hints.moves_left = seed % 2 == 0;
        for &schedule in Schedule::ALL {
            for (depth, nodes) in [(5, None), (8, None), (8, Some(300)), (8, Some(1_500))] {
                let mut engine = Engine::new().table_bytes(1 << 16);
                let query = engine.query(&maze).depth(depth).nodes(nodes).schedule(schedule);
                let report = query.search().unwrap();
                let expected = minimax(&maze, Some(report.depth), &OwnEvaluation).unwrap().value;
                assert_eq!(report.score, Some(expected), "maze {seed}, {schedule}");
                assert!(report.stop != Some(Stop::Depth) || report.depth == depth);
            }
        }
    }
}

#[test]
fn a_depth_is_skipped_only_if_the_next_can_finish() {
    let mut planner = Planner::new(Schedule::Halfway, 8);
    for depth in 1..=4 {
        assert_eq!(planner.next_depth_within(u64::MAX), Some(depth));
        planner.record(depth, 3_u64.pow(depth), 0, 0);
    }
    // Depth 6 will take 729 nodes.
    assert_eq!(planner.next_depth(), Some(8));
    assert_eq!(planner.next_depth_within(u64::MAX), Some(6));
    assert_eq!(planner.next_depth_within(700), Some(5));
}

#[test]
fn a_limited_search_wastes_nothing_on_a_long_jump() {
    let maze = Maze::endless(1_i16);
    for nodes in (8..17).map(|power| 1 << power) {
        let reached = |schedule| {
            let mut engine = Engine::new().table_bytes(1 << 20);
            engine.query(&maze).depth(12).nodes(nodes).schedule(schedule).search().unwrap().depth
        };
        for &schedule in Schedule::ALL {
            assert!(reached(schedule) >= reached(Schedule::Every), "{schedule}, {nodes} nodes");
        }
    }

    let mut begun = vec![0];
    let observer = |event: Event<'_, Maze<i16>>| {
        if let Event::Iteration { depth, .. } = event {
            begun.extend(depth);
        }
    };
    let mut engine = Engine::new();
    let query = engine.query(&maze).observer(observer).depth(30).schedule(Schedule::Adaptive);
    query.time(Duration::from_millis(50)).search().unwrap();
    assert!(begun.windows(2).all(|pair| pair[1] - pair[0] <= 2), "{begun:?}");
}
