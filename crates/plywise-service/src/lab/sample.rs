//! The positions that an experiment runs on: seeded, or given.

use std::io::Read;

use plywise::notation::Notation;
use plywise_lab::experiment::{MAX_SAMPLE, Stage, seeded_positions};

use super::options::SampleOptions;
use crate::error::require;
use crate::reading::{Items, Layout, announced, read_position};
use crate::{Context, Event, Result, counted};

/// Where an experiment's positions come from.
pub enum Positions {
    /// Random play.
    Seeded,
    /// This text.
    One(String),
    /// The lines of a file.
    File(Box<dyn Read + Send>),
}

impl SampleOptions {
    /// The size of a seeded sample.
    pub(super) fn count(&self) -> usize {
        self.positions.unwrap_or(30)
    }

    /// The positions, and words such as "30 positions at move 8 of random play".
    pub(super) fn draw<G: Notation>(
        &self,
        start: &G,
        source: Positions,
        (usual, seed): (Stage, u64),
        context: &Context<'_>,
    ) -> Result<(Vec<G>, String)> {
        let stage = self.moves.map(Stage::Played).or(self.left.map(Stage::Left)).unwrap_or(usual);
        let (positions, origin) = match source {
            Positions::Seeded => {
                (seeded_positions(start, stage, self.count(), seed)?, stage.to_string())
            }
            Positions::One(text) => (vec![unfinished(start, &text)?], "as given".into()),
            Positions::File(bytes) => (self.read(start, bytes, context)?, "from a file".into()),
        };
        let description = format!("{} {origin}", counted(positions.len() as u64, "position"));
        Ok((positions, description))
    }

    fn read<G: Notation>(
        &self,
        start: &G,
        bytes: Box<dyn Read + Send>,
        context: &Context<'_>,
    ) -> Result<Vec<G>> {
        // One over the limit is enough for the experiment to refuse.
        let wanted = self.positions.unwrap_or(usize::MAX).min(MAX_SAMPLE + 1);
        let (mut positions, mut items) =
            (Vec::new(), announced(Items::new(bytes, start as &dyn Layout), context));
        while positions.len() < wanted
            && let Some(item) = items.next().transpose()?
        {
            match item.text.map_err(Into::into).and_then(|text| unfinished(start, &text)) {
                Ok(position) => positions.push(position),
                Err(cause) => (context.listen)(Event::BadLine(item.line, cause.to_string())),
            }
        }
        require(!positions.is_empty() || wanted == 0, "the file holds no position")?;
        Ok(positions)
    }
}

fn unfinished<G: Notation>(start: &G, text: &str) -> Result<G> {
    let position = read_position(start, text)?.position;
    require(
        plywise::ending(&position).is_none(),
        "the game is over, so there is nothing to search",
    )?;
    Ok(position)
}
