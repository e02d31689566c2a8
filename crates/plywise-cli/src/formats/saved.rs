//! Results in a file, from which a run can go on: one JSON object a line, in the input's order.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::iter::Peekable;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use plywise_service::analysis::{Answer, Earlier, OPENING, Stamper};
use plywise_service::reading::Item;

use super::Totals;
use super::file::write_file;
use crate::console::warn;

const LONGEST_ROW: u64 = 16 << 20;

type Rows = Box<dyn Iterator<Item = anyhow::Result<Earlier>>>;

pub(crate) struct Saved {
    file: File,
    path: PathBuf,
    stamper: Stamper,
    /// The rows of another engine that are still to be kept or redone.
    inherited: Option<Peekable<Rows>>,
}

impl Saved {
    pub(crate) fn open(path: &Path, resumes: bool, stamper: Stamper) -> anyhow::Result<Self> {
        ensure!(path != Path::new("-"), "--output takes a file; for standard output use --json");
        // Windows cannot cut a file that is opened to append.
        let (name, mut options) = (path.display(), File::options());
        options.read(true).write(true).create(true).truncate(false).create_new(!resumes);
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
        Ok(Self { file, path: path.into(), stamper, inherited: None })
    }

    /// Passes over the items whose rows can stay, and cuts off the rest of the file. Gives back an
    /// item that it has taken in vain.
    pub(crate) fn catch_up(
        &mut self,
        items: &mut impl Iterator<Item = io::Result<Item>>,
        totals: &mut Totals,
    ) -> anyhow::Result<Option<Item>> {
        let (mut kept_bytes, mut next) = (0, None);
        for earlier in rows(self.file.try_clone()?, &self.path) {
            let (earlier, item) =
                (earlier?, items.next().transpose().context("cannot read the input")?);
            // Another version may read a line otherwise, in input that is known to be the same.
            let is_reread = kept_bytes > 0 && !self.stamper.has_made(&earlier);
            let is_same =
                item.as_ref().is_some_and(|it| is_reread || self.stamper.fits(&earlier, it));
            let name = self.path.display();
            ensure!(is_same, "{name} was made from other input or options; it is left as it is");
            next = item.filter(|item| !self.stamper.can_keep(&earlier, item));
            if next.is_some() {
                self.set_aside()?;
                break;
            }
            totals.add_saved(&earlier);
            kept_bytes += earlier.text.len() as u64;
        }
        if let Ok(aside) = File::open(self.aside()) {
            self.inherited = Some(rows(aside, &self.aside()).peekable());
        }
        let cut = self.file.set_len(kept_bytes).and_then(|()| self.file.seek(SeekFrom::End(0)));
        cut.with_context(|| format!("cannot write {}", self.path.display()))?;
        Ok(next)
    }

    /// Where the file is kept as another engine left it.
    fn aside(&self) -> PathBuf {
        let mut name = self.path.clone().into_os_string();
        name.push(format!(".before-{}", self.stamper.engine()));
        name.into()
    }

    fn set_aside(&mut self) -> anyhow::Result<()> {
        let (name, aside) = (self.path.display(), self.aside());
        self.file.rewind()?;
        if aside.exists() {
            let is_copy = std::fs::read(&aside)? == io::read_to_string(&self.file)?.as_bytes();
            ensure!(is_copy, "{} is in the way, so {name} is left as it is", aside.display());
        } else {
            write_file(&aside, &self.file)?;
        }
        warn(format_args!(
            "{name} has rows of another version or other weights. The exact ones are kept, and \
             the others redone. {} has them all as they were",
            aside.display()
        ));
        Ok(())
    }

    /// The row that another engine has left for `item`, if it can stay.
    pub(crate) fn inherit(&mut self, item: &Item) -> Option<Earlier> {
        let rows = self.inherited.as_mut()?;
        let mut up_to = |line| rows.next_if(|row| row.as_ref().is_ok_and(|row| row.line <= line));
        let row = std::iter::from_fn(|| up_to(item.line)).last()?.ok()?;
        self.stamper.can_keep(&row, item).then_some(row)
    }

    pub(crate) fn add(&mut self, item: &Item, answer: &Answer) -> anyhow::Result<()> {
        self.add_row(&self.stamper.row(item, answer))
    }

    pub(crate) fn add_row(&mut self, row: &str) -> anyhow::Result<()> {
        let cause = || format!("cannot write {}; --resume goes on from here", self.path.display());
        self.file.write_all(row.as_bytes()).with_context(cause)
    }

    pub(crate) fn close(self) -> anyhow::Result<()> {
        self.file.sync_all().with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// The whole rows of a file, without one that was torn at its end.
fn rows(file: File, path: &Path) -> Rows {
    let (mut reader, name) = (BufReader::new(file), path.display().to_string());
    let mut read = move |number: u64| {
        let mut row = Vec::new();
        let read = reader.by_ref().take(LONGEST_ROW).read_until(b'\n', &mut row);
        read.with_context(|| format!("cannot read {name}"))?;
        if !row.ends_with(b"\n") && is_torn(&row) && reader.fill_buf()?.is_empty() {
            return Ok(None);
        }
        Earlier::parse(&row).with_context(|| format!("{name}, line {number}")).map(Some)
    };
    Box::new((1..).map_while(move |number| read(number).transpose()))
}

/// A power cut may leave zeros in place of the last bytes.
fn is_torn(row: &[u8]) -> bool {
    let written = row.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    row[..written].iter().zip(OPENING).all(|(byte, opening)| byte == opening)
}
