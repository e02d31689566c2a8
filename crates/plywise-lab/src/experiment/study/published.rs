//! The means over six trees that Yamagishi (2026) prints, to show beside ours.

use super::Figure;
use crate::experiment::{Relatedness, Size};

pub(super) const SIZES: [Size; 3] = [
    Size { branching: 4, depth: 6 },
    Size { branching: 4, depth: 8 },
    Size { branching: 6, depth: 6 },
];

const FIGURES: [Figure; 4] =
    [Figure::DeepeningTotal, Figure::DeepeningLast, Figure::RandomOrder, Figure::BestOrder];

const RELATED: [[f64; 4]; 3] =
    [[439.5, 232.3, 802.5, 127.0], [1862.8, 994.5, 4557.3, 511.0], [1586.8, 963.3, 3629.2, 431.0]];

const UNRELATED: [[f64; 4]; 3] = [
    [1425.3, 884.2, 945.5, 127.0],
    [12072.8, 7818.7, 6980.0, 511.0],
    [7975.0, 5845.7, 5786.7, 431.0],
];

pub(super) fn mean(size: Size, relatedness: Relatedness, figure: Figure) -> Option<f64> {
    let table = match relatedness {
        Relatedness::RELATED => RELATED,
        Relatedness::UNRELATED => UNRELATED,
        _ => return None,
    };
    let row = SIZES.iter().position(|&it| it == size)?;
    Some(table[row][FIGURES.iter().position(|&it| it == figure)?])
}
