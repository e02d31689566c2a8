//! A game with its type erased. This happens once for each command, never for each node.

use plywise::cpu::Instructions;
use plywise::{Evaluation, OwnEvaluation};

use crate::analyst::{Analyst, GameAnalyst};
use crate::explain::ExplainGame;
use crate::input::read_position;
use crate::lab::LabGame;
use crate::matches::MatchGame;
use crate::resources::Resources;
use crate::review::{self, ReviewArgs};
use crate::sight::{Sight, look};
use crate::typed::Typed;
use crate::{CommandGame, Status};

/// A start position and an evaluation, ready for any command.
pub struct Playable(pub(crate) Box<dyn Commands>);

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
        Self(Box::new(Typed { start, evaluation }))
    }
}

/// The parts of the commands that depend on the game's type.
pub(crate) trait Commands: ExplainGame + LabGame + MatchGame + Send + Sync {
    fn look(&self, text: &str, then: Option<&str>) -> anyhow::Result<Sight>;
    fn analyst(&self, resources: Resources) -> Box<dyn Analyst + '_>;
    fn perft(&self, position: &str, depth: u32, instructions: Instructions) -> anyhow::Result<u64>;
    fn review(&self, args: &ReviewArgs) -> anyhow::Result<Status>;
}

impl<G: CommandGame, E: Evaluation<G> + Clone + Send + Sync + 'static> Commands for Typed<G, E> {
    fn look(&self, text: &str, then: Option<&str>) -> anyhow::Result<Sight> {
        look(&self.start, text, then)
    }

    fn analyst(&self, resources: Resources) -> Box<dyn Analyst + '_> {
        let Self { start, evaluation } = self;
        Box::new(GameAnalyst { start, evaluation, engine: self.engine(resources) })
    }

    fn review(&self, args: &ReviewArgs) -> anyhow::Result<Status> {
        review::run(self, args)
    }

    fn perft(&self, position: &str, depth: u32, instructions: Instructions) -> anyhow::Result<u64> {
        let position = read_position(&self.start, position)?.position.without_claims();
        let count = plywise::perft(&position, depth, instructions)?;
        Ok(count.leaves + if G::PERFT_COUNTS_ENDED_GAMES { count.ended_earlier } else { 0 })
    }
}
