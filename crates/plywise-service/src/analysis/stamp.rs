//! A saved row: what ties it to its input, its options and the engine that made it.

use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use super::{Analysis, Answer};
use crate::error::require;
use crate::reading::Item;
use crate::{Error, Playable, Result};

/// The version of the format of saved rows.
pub const FORMAT: u32 = 1;
/// How each row begins.
pub const OPENING: &[u8] = br#"{"format":1,"stamp":""#;

#[derive(Serialize)]
struct Stamped<'a> {
    format: u32,
    stamp: String,
    engine: &'a str,
    #[serde(flatten)]
    answer: &'a Answer,
}

/// What going on needs of a saved row.
#[derive(Deserialize)]
pub struct Earlier {
    stamp: String,
    engine: Option<String>,
    /// The line of its position.
    pub line: u64,
    /// Why that has no result.
    pub error: Option<String>,
    #[serde(default)]
    exact: bool,
    stop: Option<String>,
    /// Whether the answer beside the position was found.
    pub agrees: Option<bool>,
    /// The nodes visited.
    #[serde(default)]
    pub nodes: u64,
    /// The time taken.
    #[serde(default)]
    pub seconds: f64,
    /// The row as it was saved.
    #[serde(skip)]
    pub text: String,
}

impl Earlier {
    /// Reads a row, with its newline.
    ///
    /// # Errors
    /// It is no saved row of this format.
    pub fn parse(row: &[u8]) -> Result<Self> {
        let foreign =
            || Error::Usage("this is not a saved result, so the file is left as it is".into());
        let fields: serde_json::Value = serde_json::from_slice(row).ok().ok_or_else(foreign)?;
        let format =
            fields["format"].as_u64().filter(|_| row.ends_with(b"\n")).ok_or_else(foreign)?;
        require(
            format == u64::from(FORMAT),
            format!("format {format} needs a later version of plywise"),
        )?;
        let text = String::from_utf8_lossy(row).into();
        Ok(Self { text, ..Self::deserialize(fields).ok().ok_or_else(foreign)? })
    }
}

/// Makes and judges the rows of one analysis of one input.
pub struct Stamper {
    game: Playable,
    fingerprint: u64,
    engine: String,
}

impl Stamper {
    /// For the input that has this [`Analysis::fingerprint`].
    pub fn new(analysis: &Analysis, fingerprint: u64) -> Self {
        let weights = analysis.game.evaluation_signature();
        let engine = format!("{}-{:08x}", env!("CARGO_PKG_VERSION"), weights as u32);
        Self { game: analysis.game.clone(), fingerprint, engine }
    }

    /// The version of Plywise, and a hash of the evaluation.
    pub fn engine(&self) -> &str {
        &self.engine
    }

    /// The saved form of the `answer` to `item`, with its newline.
    pub fn row(&self, item: &Item, answer: &Answer) -> String {
        let row = Stamped { format: FORMAT, stamp: self.stamp(item), engine: &self.engine, answer };
        serde_json::to_string(&row).unwrap_or_default() + "\n"
    }

    /// Whether `row` answers `item` as this engine would. Only an exact result is sure to be the
    /// same from every engine.
    pub fn can_keep(&self, row: &Earlier, item: &Item) -> bool {
        let is_position =
            || item.text.as_ref().is_ok_and(|text| self.game.layout().is_position(text));
        let is_lasting = || match row.error {
            Some(_) => !is_position(),
            None => row.exact && row.stop.as_deref() == Some("solved") && is_position(),
        };
        self.fits(row, item) && (self.has_made(row) || is_lasting())
    }

    /// Whether `row` was made for `item`.
    pub fn fits(&self, row: &Earlier, item: &Item) -> bool {
        row.stamp == self.stamp(item)
    }

    /// Whether `row` is of this version and these weights.
    pub fn has_made(&self, row: &Earlier) -> bool {
        row.engine.as_ref() == Some(&self.engine)
    }

    /// Ties a row to its analysis, its file and its own line. A pipe is known by its lines alone.
    fn stamp(&self, item: &Item) -> String {
        let text = format!("{} {}", item.line, item.text.as_deref().unwrap_or_default());
        format!("{:016x}", XxHash64::oneshot(self.fingerprint, text.as_bytes()))
    }
}
