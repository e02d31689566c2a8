//! Results in a file, from which a run can go on: one JSON object a line, in the input's order.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use super::Answer;
use crate::analyst::Totals;
use crate::console::warn;
use crate::input::Item;
use crate::output::SAVED_OPENING;

/// The version of the format of saved rows.
pub const FORMAT: u32 = 1;
const LONGEST_ROW: u64 = 16 << 20;

#[derive(Serialize)]
struct Stamped<'a> {
    format: u32,
    stamp: String,
    #[serde(flatten)]
    answer: &'a Answer,
}

/// What going on needs of a saved row.
#[derive(Deserialize)]
struct Earlier {
    stamp: String,
    line: u64,
    error: Option<String>,
    agrees: Option<bool>,
    #[serde(default)]
    nodes: u64,
    #[serde(default)]
    seconds: f64,
}

/// The saved form of the `answer` to `item`, with its newline.
pub fn saved_row(fingerprint: u64, item: &Item, answer: &Answer) -> String {
    let row = Stamped { format: FORMAT, stamp: stamp(fingerprint, item), answer };
    serde_json::to_string(&row).unwrap_or_default() + "\n"
}

/// Ties a row to its analysis, its file and its own line. A pipe is known by its lines alone.
fn stamp(fingerprint: u64, item: &Item) -> String {
    let text = format!("{} {}", item.line, item.text.as_deref().unwrap_or_default());
    format!("{:016x}", XxHash64::oneshot(fingerprint, text.as_bytes()))
}

pub(super) struct Saved {
    file: File,
    name: String,
    fingerprint: u64,
}

impl Saved {
    pub(super) fn open(path: &Path, resumes: bool, fingerprint: u64) -> anyhow::Result<Self> {
        ensure!(path != Path::new("-"), "--output takes a file; for standard output use --json");
        let (name, mut options) = (path.display().to_string(), File::options());
        options.read(true).append(true).create(true).create_new(!resumes);
        let file = match options.open(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                bail!("{name} exists; go on with it by --resume, or remove it, or name another")
            }
            opened => opened.with_context(|| format!("cannot write {name}"))?,
        };
        ensure!(file.metadata()?.is_file(), "{name} is not a plain file");
        // A file system without locks is no reason to refuse.
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_taken, "another run is writing {name}");
        Ok(Self { file, name, fingerprint })
    }

    /// Passes over the items that have their rows, and cuts off a row that was torn.
    pub(super) fn catch_up(
        &mut self,
        items: &mut impl Iterator<Item = io::Result<Item>>,
        totals: &mut Totals,
    ) -> anyhow::Result<()> {
        let (mut rows, mut whole_bytes, name) = (BufReader::new(&self.file), 0, &self.name);
        for number in 1_u64.. {
            let mut row = Vec::new();
            let read = rows.by_ref().take(LONGEST_ROW).read_until(b'\n', &mut row);
            read.with_context(|| format!("cannot read {name}"))?;
            if !row.ends_with(b"\n") && is_torn(&row) && rows.fill_buf()?.is_empty() {
                break;
            }
            let earlier = parse(&row).with_context(|| format!("{name}, line {number}"))?;
            let item = items.next().transpose().context("cannot read the input")?;
            let is_same = item.is_some_and(|it| stamp(self.fingerprint, &it) == earlier.stamp);
            ensure!(is_same, "{name} was made from other input or options; it is left as it is");
            match earlier.error {
                Some(error) => {
                    warn(format_args!("line {}: {error}", earlier.line));
                    totals.bad_lines += 1;
                }
                None => totals.count(earlier.nodes, earlier.seconds, earlier.agrees),
            }
            whole_bytes += row.len() as u64;
        }
        self.file.set_len(whole_bytes).with_context(|| format!("cannot write {name}"))
    }

    pub(super) fn add(&mut self, item: &Item, answer: &Answer) -> anyhow::Result<()> {
        let written = self.file.write_all(saved_row(self.fingerprint, item, answer).as_bytes());
        written.with_context(|| format!("cannot write {}; --resume goes on from here", self.name))
    }

    pub(super) fn close(self) -> anyhow::Result<()> {
        self.file.sync_all().with_context(|| format!("cannot write {}", self.name))
    }
}

/// A power cut may leave zeros in place of the last bytes.
fn is_torn(row: &[u8]) -> bool {
    let written = row.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    row[..written].iter().zip(SAVED_OPENING).all(|(byte, opening)| byte == opening)
}

fn parse(row: &[u8]) -> anyhow::Result<Earlier> {
    let foreign = "this is not a saved result, so the file is left as it is";
    let fields: serde_json::Value = serde_json::from_slice(row).ok().context(foreign)?;
    let format = fields["format"].as_u64().filter(|_| row.ends_with(b"\n")).context(foreign)?;
    ensure!(format == u64::from(FORMAT), "format {format} needs a later version of plywise");
    Earlier::deserialize(fields).ok().context(foreign)
}
