//! A game with its type erased. This happens once for each request, never for each node.

use std::ops::Deref;
use std::sync::Arc;

use plywise::cpu::Instructions;
use plywise::{Evaluation, OwnEvaluation};

use crate::explain::Explains;
use crate::lab::Experiments;
use crate::matches::Hosts;
use crate::reading::read_position;
use crate::review::Reviews;
use crate::snapshot::{Snapshot, look};
use crate::typed::Typed;
use crate::{CommandGame, Result};

/// A start position and an evaluation, ready for any request.
#[derive(Clone)]
pub struct Playable(Arc<dyn Requests>);

impl Playable {
    /// The game that begins at `start`, with its own evaluation.
    pub fn new(start: impl CommandGame) -> Self {
        Self::with_evaluation(start, OwnEvaluation)
    }

    /// The game that begins at `start`, with another evaluation.
    pub fn with_evaluation<G: CommandGame>(
        start: G,
        evaluation: impl Evaluation<G> + Clone + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(Typed { start, evaluation }))
    }
}

impl Deref for Playable {
    type Target = dyn Requests;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

/// All that can be asked of a game.
pub trait Requests: Explains + Experiments + Hosts + Reviews + Send + Sync {
    /// The position of `text`, or the one after the move `then`.
    fn look(&self, text: &str, then: Option<&str>) -> Result<Snapshot>;
    /// The number of lines of play of length `depth`.
    fn perft(&self, position: &str, depth: u32, instructions: Instructions) -> Result<u64>;
}

impl<G: CommandGame, E: Evaluation<G> + Clone + Send + Sync + 'static> Requests for Typed<G, E> {
    fn look(&self, text: &str, then: Option<&str>) -> Result<Snapshot> {
        look(&self.start, text, then)
    }

    fn perft(&self, position: &str, depth: u32, instructions: Instructions) -> Result<u64> {
        let position = read_position(&self.start, position)?.position.without_claims();
        let count = plywise::perft(&position, depth, instructions)?;
        Ok(count.leaves + if G::PERFT_COUNTS_ENDED_GAMES { count.ended_earlier } else { 0 })
    }
}
