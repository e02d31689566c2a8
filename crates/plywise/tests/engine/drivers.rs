//! The drivers and the arithmetic that they rest on.

use plywise::{Algorithm, Bounds, Driver, Engine, Event, Schedule, Score, Window};

use crate::games::{Maze, Tree};

/// The least helpful search there is: it never says more than it was asked.
fn drive<S: Score>(mut driver: Driver<S>, value: S) -> Driver<S> {
    while let Some(window) = driver.next_window() {
        assert!(window.alpha < window.beta && driver.passes() < 5_000, "{driver:?}");
        driver.record(window, value.at_least(window.alpha).at_most(window.beta));
    }
    assert_eq!(driver.bounds().value(), Some(value));
    driver
}

fn solve<S: Score>(leaves: &[S], algorithm: Algorithm) -> (Option<S>, Option<usize>) {
    let report = Engine::new().query(&Tree::new(leaves, 2)).algorithm(algorithm).solve().unwrap();
    (report.score, report.best_move())
}

#[test]
fn bisection_ends_on_negative_extreme_and_adjacent_scores() {
    for &algorithm in Algorithm::ALL {
        assert_eq!(solve(&[-12, 34, -11, 46], algorithm), (Some(-11), Some(1)));
        let most = <i32 as Score>::LIMIT;
        assert_eq!(solve(&[-most, most, 1 - most, most], algorithm), (Some(1 - most), Some(1)));
        assert_eq!(solve(&[most, most, most - 1, most], algorithm), (Some(most), Some(0)));
        for low in [0.0, -0.1, 1e15, -5e-324, 1.0_f64] {
            let high = low.next_up();
            assert_eq!(solve(&[low, 2e15, high, 2e15], algorithm), (Some(high), Some(1)));
        }
        assert_eq!(solve(&[0.5_f32, 9.0, 0.25, 9.0], algorithm), (Some(0.5), Some(0)));
        assert_eq!(solve(&[-3_i64 << 40, 9, -1 << 40, 9], algorithm), (Some(-1 << 40), Some(1)));
    }
}

#[test]
fn bisection_takes_the_logarithm_of_its_range() {
    for (low, high) in [(-64, 64), (-7, -3), (-1, 0), (5, 5), (0, 127)] {
        for value in low..=high {
            let driver = drive(Driver::new(Algorithm::NegaC).within(Bounds::new(low, high)), value);
            assert!(driver.passes() <= ((high - low + 1) as u32).next_power_of_two().ilog2());
        }
    }
}

#[test]
fn a_creeping_bound_turns_to_bisection() {
    for &algorithm in Algorithm::ALL {
        let driver = drive(Driver::new(algorithm).bisecting_after(64), i32::win_in(7));
        assert!(driver.passes() <= 64 + 32, "{algorithm}: {}", driver.passes());
    }
}

#[test]
fn each_driver_tests_where_it_should() {
    let first = |algorithm| {
        let driver = Driver::new(algorithm).within(Bounds::new(-10, 31)).guessing(4).aspiring(3.0);
        driver.next_window().map(|Window { alpha, beta }| (alpha, beta)).unwrap()
    };
    assert_eq!(first(Algorithm::Pvs), (-10, 31));
    assert_eq!(first(Algorithm::Aspiration), (1, 7));
    assert_eq!(first(Algorithm::Mtdf), (3, 4));
    assert_eq!(first(Algorithm::NegaC), (10, 11));
    assert_eq!(first(Algorithm::Sss), (30, 31));
    assert_eq!(first(Algorithm::Dual), (-10, -9));
}

#[test]
fn usual_spellings_are_understood() {
    use Algorithm::*;
    let names = ["NegaC*", "mtd-f", "MTD(f)", "negascout", "MT-SSS*", "Dual*", "alpha-beta"];
    let named = names.map(|name| name.parse::<Algorithm>().unwrap());
    assert_eq!(named, [NegaC, Mtdf, Mtdf, Pvs, Sss, Dual, AlphaBeta]);
    assert!("guess".parse::<Algorithm>().unwrap_err().to_string().contains("pvs, alphabeta"));
}

#[test]
fn any_algorithm_can_aspire_to_the_previous_value() {
    let maze = Maze::endless(1_i16);
    let (mut engine, mut windows) = (Engine::new(), Vec::new());
    let observer = |event: Event<'_, Maze<i16>>| match event {
        Event::Iteration { .. } => windows.clear(),
        Event::Pass { window, .. } => windows.push(window),
        _ => {}
    };
    let query = engine.query(&maze).observer(observer).depth(4).schedule(Schedule::Every);
    let report =
        query.algorithm(Algorithm::AlphaBeta).aspiration(2.0).pv_length(1).search().unwrap();

    let value = |depth| plywise::search(&maze, depth).unwrap().score.unwrap();
    assert_eq!(windows[0], Window::new(value(3) - 2, value(3) + 2));
    assert_eq!((report.score, report.pv.len()), (Some(value(4)), 1));
}
