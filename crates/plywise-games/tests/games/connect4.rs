use plywise::{Check, Engine, Game, Verdict};
use plywise_games::connect4::{Connect4, Shape, Size};

use crate::support::{assert_hints_change_nothing, playout};

fn every_size() -> impl Iterator<Item = Size> {
    (0..20).flat_map(|width| (0..20).filter_map(move |height| Size::new(width, height).ok()))
}

/// Late positions that are not decided at once.
fn open_endgames<S: Shape>(
    start: Connect4<S>,
    games: u64,
    most_left: u32,
) -> impl Iterator<Item = Connect4<S>> {
    (0..games).flat_map(move |seed| playout(&start, seed)).filter(move |position| {
        position.moves_left() <= Some(most_left)
            && position.bounds(plywise::Window::full()).value().is_none()
    })
}

#[test]
fn every_size_conforms() {
    plywise::check(&Connect4::new()).unwrap();
    for size in every_size() {
        assert_eq!(Check::new().games(20).run(&Connect4::empty(size)), Ok(()), "{size:?}");
    }
}

#[test]
fn follow_up_bounds_and_other_hints_change_nothing() {
    assert_hints_change_nothing(open_endgames(Connect4::new(), 500, 20));
    assert_hints_change_nothing(
        every_size().flat_map(|size| open_endgames(Connect4::empty(size), 200, 14).take(60)),
    );
}

/// John Tromp's results, for widths from 4 and heights from 4.
fn assert_tromp(sizes: &[(usize, usize)]) {
    const RESULTS: [&str; 4] = ["==-=-", "====+", "==-+-", "==+=+"];
    for &(width, height) in sizes {
        let board = Connect4::empty(Size::new(width as u32, height as u32).unwrap());
        let expected = match RESULTS[height - 4].as_bytes()[width - 4] {
            b'+' => Verdict::Win,
            b'=' => Verdict::Draw,
            _ => Verdict::Loss,
        };
        let report = Engine::new().query(&board).solve_verdict().unwrap();
        assert_eq!(report.verdict(), Some(expected), "{width}x{height}");
    }
}

#[test]
fn small_boards_have_their_published_results() {
    assert_tromp(&[(4, 4), (4, 5), (4, 6), (4, 7), (5, 4), (5, 5), (5, 6), (6, 4), (6, 5), (7, 4)]);
}

#[test]
#[ignore = "takes a minute"]
fn slow_larger_boards_have_their_published_results() {
    assert_tromp(&[(5, 7), (6, 6), (7, 5), (8, 4)]);
}

#[test]
fn a_choice_turns_to_the_solver() {
    let position: Connect4 = "3765247553".parse().unwrap();
    crate::support::assert_the_solver_takes_over(&position, 3_000_000);
}
