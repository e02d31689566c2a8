//! The positions that an experiment runs on: seeded, or given.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use plywise::notation::Notation;
use plywise_lab::experiment::{MAX_SAMPLE, Stage, seeded_positions};

use super::conduct::Conduct;
use crate::Status;
use crate::flags::refuse_flag;
use crate::input::{Items, announced, open, read_position};
use crate::output::{self, counted};

#[derive(clap::Args)]
pub(super) struct SampleArgs {
    /// One position [default: seeded ones]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,
    /// Read one position a line from this file; - is standard input
    #[arg(long, conflicts_with = "position", requires = "game")]
    file: Option<PathBuf>,
    /// How many positions or trees [default: 30, or all of a file]
    #[arg(long, value_name = "N", visible_alias = "trees", conflicts_with = "position")]
    positions: Option<usize>,
    /// Seeded positions come after N random moves
    #[arg(long, value_name = "N", conflicts_with_all = ["position", "file"], requires = "game")]
    moves: Option<u32>,
    /// Seeded positions have N moves left, such as Othello's empty squares
    #[arg(long, value_name = "N", visible_alias = "empties", requires = "game")]
    #[arg(conflicts_with_all = ["position", "file", "moves"])]
    left: Option<u32>,
}

pub(super) struct Sample<G> {
    pub(super) positions: Vec<G>,
    /// Such as "30 positions at move 8 of random play".
    pub(super) description: String,
    /// Whether a file had bad lines.
    pub(super) status: Status,
}

impl SampleArgs {
    /// The size of a seeded sample.
    pub(super) fn count(&self) -> usize {
        self.positions.unwrap_or(30)
    }

    pub(super) fn draw<G: Notation>(
        &self,
        start: &G,
        usual: Stage,
        conduct: &Conduct,
    ) -> anyhow::Result<Sample<G>> {
        let (positions, status, origin) = if let Some(path) = &self.file {
            let (positions, status) = self.read(start, path, conduct)?;
            (positions, status, "from a file".into())
        } else if let Some(given) = &self.position {
            refuse_flag(given)?;
            (vec![unfinished(start, given)?], Status::Done, "as given".into())
        } else {
            let stage =
                self.moves.map(Stage::Played).or(self.left.map(Stage::Left)).unwrap_or(usual);
            let positions = seeded_positions(start, stage, self.count(), conduct.seed)?;
            (positions, Status::Done, stage.to_string())
        };
        let description = format!("{} {origin}", counted(positions.len() as u64, "position"));
        Ok(Sample { positions, description, status })
    }

    fn read<G: Notation>(
        &self,
        start: &G,
        path: &Path,
        conduct: &Conduct,
    ) -> anyhow::Result<(Vec<G>, Status)> {
        conduct.plot_file(Some(path))?;
        let (mut positions, mut status) = (Vec::new(), Status::Done);
        // One over the limit is enough for the experiment to refuse.
        let wanted = self.positions.unwrap_or(usize::MAX).min(MAX_SAMPLE + 1);
        let mut items = announced(Items::new(open(path)?, start));
        while positions.len() < wanted
            && let Some(item) = items.next()
        {
            let item = item.with_context(|| format!("cannot read {}", path.display()))?;
            match item.text.map_err(Into::into).and_then(|text| unfinished(start, &text)) {
                Ok(position) => positions.push(position),
                Err(cause) => status = output::bad_line(item.line, &cause, conduct.json)?,
            }
        }
        ensure!(!positions.is_empty() || wanted == 0, "{} holds no position", path.display());
        Ok((positions, status))
    }
}

fn unfinished<G: Notation>(start: &G, text: &str) -> anyhow::Result<G> {
    let position = read_position(start, text)?.position;
    ensure!(
        plywise::ending(&position).is_none(),
        "the game is over, so there is nothing to search"
    );
    Ok(position)
}
