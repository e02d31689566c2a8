//! Experiments on search, with error bars.
//!
//! | Question | Experiment |
//! |---|---|
//! | Does iterative deepening pay on random trees, and from what relatedness on? | [`Study`] |
//! | Does it pay in my game, with my evaluation? | [`diagnose`], [`Ordering`] |
//! | Which algorithm does the least work? | [`Comparison`] |
//!
//! ```
//! use plywise::OwnEvaluation;
//! use plywise_games::kalah::Kalah;
//! use plywise_lab::experiment::{Payoff, diagnose};
//!
//! let diagnosis = diagnose(&Kalah::default(), &OwnEvaluation, 7)?;
//! assert_eq!(diagnosis.payoff(), Payoff::Pays);
//! println!("{}", diagnosis.verdict());
//! # Ok::<(), plywise_lab::experiment::Error>(())
//! ```
//!
//! Every result is also available as flat [`Record`]s, and as an SVG plot.

mod chance;
mod compare;
mod error;
mod forecast;
mod ordering;
mod plot;
mod positions;
mod probe;
mod record;
mod runner;
mod statistics;
mod study;
mod synthetic;

pub use compare::{Comparison, Contender, Measure, Standing, Standings};
pub use error::Error;
pub use forecast::Forecast;
pub use ordering::{Diagnosis, Order, Ordering, Payoff, Prediction, diagnose};
pub use plot::plot_curves;
pub use positions::{Blind, Stage, seeded_positions};
pub use probe::{Reading, Ties};
pub use record::{Record, write_csv};
pub use runner::{MAX_SAMPLE, Runner};
pub use statistics::{Estimate, rank_correlation};
pub use study::{BreakEven, Figure, Findings, Row, Study};
pub use synthetic::{Relatedness, Size, SyntheticTree};
