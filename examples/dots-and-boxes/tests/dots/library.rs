//! The calls that the guide quotes.

use std::time::Duration;

use dots_and_boxes::Dots;
use plywise::{Cancel, Clock, Engine, Game, OwnEvaluation, Stop, legal_moves};
use plywise_lab::explain::Explain;
use plywise_lab::matches::{Match, Searcher, Side, seeded_openings};

use crate::Done;

#[test]
fn the_first_player_takes_three_boxes_of_four() -> Done {
    let start = Dots::new("2x2".parse()?);
    plywise::check(&start)?;
    assert_eq!(plywise::solve(&start)?.score, Some(2));
    Ok(())
}

#[test]
fn a_clock_gives_a_legal_move() -> Done {
    let position = Dots::new("5x4".parse()?);
    let mut engine = Engine::new();
    let clock = Clock::remaining(Duration::from_secs(1));
    let line = engine.query(&position).clock(clock).choose()?.best_move();
    assert!(legal_moves(&position).contains(&line.unwrap()));
    Ok(())
}

#[test]
fn a_long_solve_reports_and_is_cancelled() -> Done {
    let (position, mut engine) = (Dots::new("5x4".parse()?), Engine::new());
    let cancel = Cancel::new();
    let report = (engine.query(&position).cancel(&cancel))
        .progress(|so_far| {
            println!("{} nodes: {:?}", so_far.statistics.nodes, so_far.bounds);
            if so_far.statistics.nodes > 100_000 {
                cancel.cancel();
            }
        })
        .solve()?;
    assert_eq!((report.stop, report.bounds.value()), (Some(Stop::Interrupted), None));
    Ok(())
}

#[test]
fn several_lines_are_scored() -> Done {
    let (start, mut engine) = (Dots::new("2x2".parse()?), Engine::new());
    for line in engine.query(&start).lines(3).solve()?.lines {
        println!("{} scores {}", start.move_name(line.mv), line.score);
    }
    let all = engine.query(&start).lines(usize::MAX).solve()?.lines;
    assert_eq!((all.len(), all.iter().filter(|line| line.score == 2).count()), (12, 8));
    Ok(())
}

#[test]
fn a_trace_tells_and_draws_the_search() -> Done {
    let position = plywise::notation::play_named_moves(&Dots::new("2x1".parse()?), "a1b1 a1a2")?;
    let trace = Explain::new().depth(3).game(&position, &OwnEvaluation)?;
    let (sentences, picture) = (trace.steps(), trace.svg());
    assert!(sentences.iter().any(|sentence| sentence.contains("b1c1")));
    assert!(picture.starts_with("<svg"));
    assert_eq!(Some(trace.report().value.0 as i16), plywise::search(&position, 3)?.score);
    Ok(())
}

#[test]
fn counting_the_boxes_on_offer_wins_a_match() -> Done {
    let start = Dots::new("4x4".parse()?);
    let new = Side::new("offers", || Searcher::new(Engine::new()).depth(2));
    let old = Side::new("lead", || Searcher::new(Engine::with_evaluation(Dots::lead)).depth(2));
    let openings = seeded_openings(&start, 8, 100, 0)?;
    let tally = Match::new([new, old], openings).run(|_, _| {})?;
    println!("{tally:?} {:?}", tally.elo());
    assert!(tally.elo().and_then(|elo| elo.interval).is_some_and(|(low, _)| low > 0.0));
    Ok(())
}
