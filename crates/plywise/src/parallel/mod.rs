//! The helper threads of a search. They take moves that the kernel offers, or in Lazy SMP deepen
//! on their own.

mod helpers;
mod lazy;
mod simulation;

pub(crate) use helpers::{Shared, Spawner, run_with_helpers};
pub use simulation::Simulation;
