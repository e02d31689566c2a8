//! A time control in GTP, which knows only whole seconds and has no increment.

use std::time::Duration;

use plywise_lab::matches::{Pace, Timer};
use plywise_service::Context;

/// A time for each move that GTP cannot carry becomes a clock for the game.
pub(super) fn nearest(pace: Pace, plies: Option<u32>, context: &Context<'_>) -> Pace {
    let Pace::PerMove(time) = pace else { return pace };
    if time.subsec_nanos() == 0 {
        return pace;
    }
    let seconds = (time.as_secs_f64() * f64::from(own_moves(plies))).ceil();
    context.notice(format!(
        "warning: GTP carries only whole seconds, so {time:?} a move is played as {seconds}s a game"
    ));
    let base = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    Pace::Clock { base, increment: Duration::ZERO, moves: None }
}

/// The arguments of `time_settings`, for a game of at most so many `plies`.
pub(super) fn settings(pace: Pace, plies: Option<u32>) -> Option<String> {
    match pace {
        // Edax takes its time for a move from the main time. `time_left` says that it is spent.
        Pace::PerMove(time) => Some(format!("{0} {0} 1", time.as_secs())),
        // No main time at all would mean that there is no limit.
        Pace::Clock { .. } => Some(format!("{} 0 0", seconds(Timer::new(pace), plies).max(1))),
        _ => None,
    }
}

/// The arguments of `time_left`, after the colour.
pub(super) fn left(timer: Timer, plies: Option<u32>) -> Option<String> {
    match timer.pace {
        Pace::PerMove(time) => Some(format!("{} 1", time.as_secs())),
        Pace::Clock { .. } => {
            Some(format!("{} {}", seconds(timer, plies), timer.moves_to_go.unwrap_or(0)))
        }
        _ => None,
    }
}

/// The clock with most of the increments that are still to come, but never so much that a few
/// moves' share of it is more than the clock holds now.
fn seconds(timer: Timer, plies: Option<u32>) -> u64 {
    let Pace::Clock { increment, .. } = timer.pace else { return 0 };
    let moves = own_moves(plies).min(timer.moves_to_go.unwrap_or(u32::MAX));
    let income = timer.remaining.saturating_add(increment.saturating_mul((moves - 1) * 3 / 4));
    income.min(timer.remaining.saturating_mul((moves / 4).max(1))).as_secs()
}

fn own_moves(plies: Option<u32>) -> u32 {
    plies.map_or(30, |plies| plies.div_ceil(2).max(1))
}
