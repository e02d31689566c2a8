//! Limits, cancellation, progress, statistics and observers.

use std::time::Duration;

use plywise::{Algorithm, Cancel, Engine, Error, Event, Score, Stop, Window, legal_moves};

use crate::games::{Maze, Tree};

const HOUR: Duration = Duration::from_secs(3600);

#[test]
fn the_first_limit_reached_ends_the_search() {
    let maze = Maze::endless(1_i16);
    let search = |depth, nodes, time| {
        Engine::new().query(&maze).depth(depth).nodes(nodes).time(time).search().unwrap()
    };
    let by_depth = search(3, u64::MAX, HOUR);
    assert_eq!((by_depth.stop, by_depth.depth), (Some(Stop::Depth), 3));
    let by_nodes = search(50, 5_000, HOUR);
    assert_eq!((by_nodes.stop, by_nodes.statistics.nodes), (Some(Stop::Nodes), 5_000));
    assert_eq!(search(50, u64::MAX, Duration::from_millis(5)).stop, Some(Stop::Time));
}

#[test]
fn a_stopped_search_reports_its_last_finished_depth() {
    let maze = Maze::endless(1_i16);
    for nodes in (0..3_000).step_by(37) {
        let stopped = Engine::new().query(&maze).nodes(nodes).search().unwrap();
        let finished = plywise::search(&maze, stopped.depth).unwrap();
        assert_eq!((stopped.score, stopped.best_move()), (finished.score, finished.best_move()));
    }
}

#[test]
fn with_no_time_nodes_or_depth_a_legal_move_comes_at_once() {
    let (maze, mut engine) = (Maze::endless(1_i16), Engine::new().threads(2));
    for report in [
        engine.query(&maze).time(Duration::ZERO).search(),
        engine.query(&maze).time(Duration::ZERO).solve(),
        engine.query(&maze).nodes(0).search(),
        engine.query(&maze).depth(0).search(),
    ] {
        let report = report.unwrap();
        assert!(legal_moves(&maze).contains(&report.best_move().unwrap()));
        assert_eq!((report.statistics.nodes, report.is_exact()), (0, false));
    }
}

#[test]
fn another_thread_can_cancel() {
    for threads in [1, 4] {
        let cancel = Cancel::new();
        let switch = cancel.clone();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(30));
            switch.cancel();
        });
        let maze = Maze::endless(1_i16);
        let report = Engine::new().threads(threads).query(&maze).cancel(&cancel).solve().unwrap();
        assert_eq!((report.stop, report.score), (Some(Stop::Interrupted), None));
    }
}

#[test]
fn progress_comes_at_each_depth_and_as_the_bounds_close() {
    let mut depths = Vec::new();
    let (maze, mut engine) = (Maze::endless(1_i16), Engine::new());
    engine.query(&maze).depth(4).progress(|report| depths.push(report.depth)).search().unwrap();
    assert_eq!(depths, [2, 4]);

    let mut uppers = Vec::new();
    let (tree, mut engine) = (Tree::new(&[3, 12, 8, 2, 4, 6, 14, 5, 2], 3), Engine::new());
    let query = engine.query(&tree).algorithm(Algorithm::Sss);
    query.progress(|report| uppers.push(report.bounds.upper)).solve().unwrap();
    uppers.retain(|upper| upper.is_ordinary());
    uppers.dedup();
    assert_eq!(uppers, [14, 5, 3]);
}

#[test]
fn progress_goes_on_while_one_iteration_runs() {
    let (maze, cancel, mut nodes) = (Maze::endless(1_i16), Cancel::new(), Vec::new());
    let mut engine = Engine::new();
    let query = engine.query(&maze).depth(50).deepening(false).cancel(&cancel).time(HOUR / 60);
    let listen = |report: &plywise::Report<_, _>| {
        nodes.push(report.statistics.nodes);
        (nodes.len() == 2).then(|| cancel.cancel());
    };
    let report = query.progress(listen).search().unwrap();
    assert_eq!((report.stop, report.depth), (Some(Stop::Interrupted), 0));
    assert!(0 < nodes[0] && nodes[0] < nodes[1]);
}

#[test]
fn the_observer_and_the_statistics_see_the_textbook_cuts() {
    let (tree, mut leaves) = (Tree::new(&[3, 12, 8, 2, 4, 6, 14, 5, 2], 3), Vec::new());
    let mut is_aside = false;
    let observer = |event: Event<'_, Tree<'_, i32>>| match event {
        Event::AsideStart | Event::AsideEnd => is_aside = !is_aside,
        Event::Leaf { value, .. } if !is_aside => leaves.push(value),
        _ => {}
    };
    let mut engine = Engine::new();
    let observed = engine.query(&tree).observer(observer).algorithm(Algorithm::AlphaBeta).solve();
    assert_eq!(leaves, [3, 12, 8, 2, 14, 5, 2]);

    let plain = Engine::new().query(&tree).algorithm(Algorithm::AlphaBeta).solve().unwrap();
    assert_eq!(observed.unwrap().statistics, plain.statistics);
    // Confirming the line adds a cutoff, and two leaves because the killer is tried first.
    let counts = plain.statistics;
    assert_eq!(
        (counts.passes, counts.leaves, counts.cutoffs, counts.first_move_cutoffs),
        (1, 9, 3, 1)
    );
}

#[test]
fn clearing_repeats_the_node_count_and_the_table_saves_nodes() {
    let mut maze = Maze::new(6, 14, 1_i16);
    maze.rooms = 3_000;
    let mut engine = Engine::new();
    let nodes = |engine: &mut Engine<_>| engine.query(&maze).solve().unwrap().statistics.nodes;
    let (first, again) = (nodes(&mut engine), nodes(&mut engine));
    engine.clear();
    assert_eq!(nodes(&mut engine), first);
    assert!(again < first / 10 && first < nodes(&mut Engine::new().table_bytes(0)));
}

#[test]
fn senseless_settings_are_typed_errors() {
    let maze = Maze::endless(1_i16);
    assert!(matches!(Engine::new().threads(0).query(&maze).solve(), Err(Error::ThreadCount(0))));
    assert!(matches!(plywise::search(&maze, 201), Err(Error::DepthTooLarge(201))));
    let empty = Engine::new().query(&maze).window(Window::new(3, 3)).solve();
    assert!(matches!(empty, Err(Error::EmptyWindow)));
    let huge = Engine::new().table_bytes(usize::MAX).query(&maze).solve();
    assert!(matches!(huge, Err(Error::Memory { .. })));
}
