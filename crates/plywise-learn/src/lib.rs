//! Learns an evaluation for any game that lists its [`features`](plywise::Game::features).
//!
//! A [`Trainer`] plays the game against itself, and gives [`Weights`]. Those are a file, and their
//! [`Network`] is an evaluation for an [`Engine`](plywise::Engine).
//!
//! ```
//! # fn learn<G: plywise::Game + Sync>(start: &G) -> Result<(), Box<dyn std::error::Error>> {
//! use plywise::Engine;
//! use plywise_learn::{Trainer, Weights};
//!
//! let file = Trainer::new("mine").games(10_000).run(start)?.to_bytes();
//! let network = Weights::from_bytes(&file)?.network_for(start)?;
//! let report = Engine::with_evaluation(network).query(start).depth(6).search()?;
//! # Ok(())
//! # }
//! ```

mod error;
mod imitation;
mod model;
mod network;
mod replay;
mod self_play;
mod trainer;
mod weights;

pub use error::Error;
pub use network::{Learnt, Network};
pub use trainer::Trainer;
pub use weights::{Checkpoint, Weights};
