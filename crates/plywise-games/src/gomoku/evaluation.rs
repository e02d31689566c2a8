//! The evaluation: a network that `plywise train` made. It sees how many empty points of each class
//! each side has, so it serves every size of board.

use std::sync::LazyLock;

use plywise::Features;
use plywise_learn::{Network, Weights};

use super::Gomoku;
use super::prospects::CLASSES;

pub(super) static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Weights::from_bytes(include_bytes!("gomoku.weights"))
        .and_then(|it| it.network_for(&Gomoku::default()))
        .expect("after a change to the features, the weights are trained anew")
});

/// A number of points as ones: one for each of the first, and fewer the more there are.
const ONES: [u32; 128] = {
    let (mut ones, mut count, mut next) = ([0; 128], 1, 1);
    while count < ones.len() {
        ones[count] = ones[count - 1];
        if count == next {
            (ones[count], next) = (ones[count] << 1 | 1, next + 1 + next / 9);
        }
        count += 1;
    }
    ones
};

#[inline(always)]
pub(super) fn describe(position: &Gomoku, list: &mut Features) {
    let own = &position.board.side(position.player).census.0;
    let theirs = &position.board.side(position.player.opponent()).census.0;
    let ones = |count: i16| u64::from(ONES[(count as usize).min(ONES.len() - 1)]);
    let mut words = [0; CLASSES - 1];
    for class in 1..CLASSES {
        words[class - 1] = ones(own[class]) | ones(theirs[class]) << 32;
    }
    list.planes(&words);
}
