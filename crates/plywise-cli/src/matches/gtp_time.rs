//! A time control in GTP, which knows only whole seconds and has no increment.

use std::time::Duration;

use plywise_lab::matches::{Pace, Timer};

use super::args::SideSpec;
use crate::Protocol;
use crate::console::warn;

/// The sides' time controls. A time for each move that GTP cannot carry becomes a clock for the
/// game, and so it does for an opponent who has the same, to keep the match fair.
pub(super) fn paces(sides: [&SideSpec; 2], protocol: Protocol, plies: Option<u32>) -> [Pace; 2] {
    let is_gtp = matches!(protocol, Protocol::Gtp { .. });
    let mut paces = sides.map(|side| side.limits.pace());
    for (index, side) in sides.into_iter().enumerate() {
        if let asked @ Pace::PerMove(time) = paces[index]
            && is_gtp
            && !side.command.is_empty()
            && time.subsec_nanos() > 0
        {
            let seconds = (time.as_secs_f64() * f64::from(own_moves(plies))).ceil();
            warn(format_args!(
                "warning: GTP carries only whole seconds, so {time:?} a move is played as {seconds}s a game"
            ));
            let base = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            let clock = Pace::Clock { base, increment: Duration::ZERO, moves: None };
            paces = paces.map(|pace| if pace == asked { clock } else { pace });
        }
    }
    paces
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
