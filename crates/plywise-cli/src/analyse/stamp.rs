//! A saved row: what ties it to its input, its options and the engine that made it.

use std::sync::Arc;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use super::{Analysis, Answer};
use crate::analyst::Totals;
use crate::console::warn;
use crate::input::{Item, Layout};

/// The version of the format of saved rows.
pub const FORMAT: u32 = 1;
/// How each row begins.
pub(super) const OPENING: &[u8] = br#"{"format":1,"stamp":""#;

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
    pub(super) line: u64,
    error: Option<String>,
    #[serde(default)]
    exact: bool,
    stop: Option<String>,
    agrees: Option<bool>,
    #[serde(default)]
    nodes: u64,
    #[serde(default)]
    seconds: f64,
    #[serde(skip)]
    pub(super) text: String,
}

impl Earlier {
    /// Reads a row, with its newline.
    ///
    /// # Errors
    /// It is no saved row of this format.
    pub fn parse(row: &[u8]) -> anyhow::Result<Self> {
        let foreign = "this is not a saved result, so the file is left as it is";
        let fields: serde_json::Value = serde_json::from_slice(row).ok().context(foreign)?;
        let format = fields["format"].as_u64().filter(|_| row.ends_with(b"\n")).context(foreign)?;
        ensure!(format == u64::from(FORMAT), "format {format} needs a later version of plywise");
        let text = String::from_utf8_lossy(row).into();
        Ok(Self { text, ..Self::deserialize(fields).ok().context(foreign)? })
    }

    pub(super) fn count(&self, totals: &mut Totals) {
        match &self.error {
            Some(error) => {
                warn(format_args!("line {}: {error}", self.line));
                totals.bad_lines += 1;
            }
            None => totals.count(self.nodes, self.seconds, self.agrees),
        }
    }
}

/// Makes and judges the rows of one analysis of one input.
pub struct Stamper {
    analysis: Arc<Analysis>,
    fingerprint: u64,
    engine: String,
}

impl Stamper {
    /// For the input that has this [`Analysis::fingerprint`].
    pub fn new(analysis: &Arc<Analysis>, fingerprint: u64) -> Self {
        let weights = analysis.game.0.analyst(analysis.resources).evaluation_signature();
        let engine = format!("{}-{:08x}", env!("CARGO_PKG_VERSION"), weights as u32);
        Self { analysis: analysis.clone(), fingerprint, engine }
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
        let is_position = || item.text.as_ref().is_ok_and(|text| self.analysis.is_position(text));
        let is_lasting = || match row.error {
            Some(_) => !is_position(),
            None => row.exact && row.stop.as_deref() == Some("solved") && is_position(),
        };
        self.fits(row, item) && (self.has_made(row) || is_lasting())
    }

    pub(super) fn fits(&self, row: &Earlier, item: &Item) -> bool {
        row.stamp == self.stamp(item)
    }

    pub(super) fn has_made(&self, row: &Earlier) -> bool {
        row.engine.as_ref() == Some(&self.engine)
    }

    /// Ties a row to its analysis, its file and its own line. A pipe is known by its lines alone.
    fn stamp(&self, item: &Item) -> String {
        let text = format!("{} {}", item.line, item.text.as_deref().unwrap_or_default());
        format!("{:016x}", XxHash64::oneshot(self.fingerprint, text.as_bytes()))
    }
}
