//! From bytes to lines, in any usual encoding and with any line ending.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use plywise::notation::NotationError;

use crate::console;

/// The longest line, in bytes.
const LONGEST_LINE: usize = 1 << 16;
/// The largest file that is read whole.
const LARGEST_FILE_MB: u64 = 128;

pub(super) const NOT_UNICODE: &str =
    "some characters are not UTF-8, and cannot be read; save the file as UTF-8";

pub(super) fn refuse_long(line: &str) -> Result<(), NotationError> {
    let refusal =
        || NotationError::new(format!("the line is over the limit of {LONGEST_LINE} bytes"));
    (line.len() <= LONGEST_LINE).then_some(()).ok_or_else(refusal)
}

/// All of a file, or of standard input for `-`.
pub(crate) fn read_whole(path: &Path) -> anyhow::Result<String> {
    let (mut bytes, kept) = (Vec::new(), (LARGEST_FILE_MB << 20) + 1);
    let read = decoded(open(path)?).take(kept).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!((bytes.len() as u64) < kept, "the input is over the limit of {LARGEST_FILE_MB} MB");
    let text = String::from_utf8(bytes)?;
    if let Some(index) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        console::warn(format_args!("warning: line {}: {NOT_UNICODE}", index + 1));
    }
    Ok(text)
}

/// `-` is standard input.
pub(crate) fn open(path: &Path) -> anyhow::Result<Box<dyn Read + Send>> {
    let (is_typed_at, bytes): (_, Box<dyn Read + Send>) = if path == Path::new("-") {
        (console::is_typed_at(), Box::new(console::input()))
    } else {
        ensure!(!path.is_dir(), "cannot read {}: it is a folder", path.display());
        let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        (file.is_terminal(), Box::new(file))
    };
    if is_typed_at {
        console::warn("Reading from the keyboard. Type or paste the input, and end with Ctrl-D.");
    }
    Ok(Box::new(Fused(Some(bytes))))
}

/// UTF-8, or whatever a byte-order mark says.
fn decoded(bytes: impl Read) -> impl Read {
    let mut decoder = DecodeReaderBytesBuilder::new();
    Newlines::of(decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes))
}

/// A terminal can go on after its end, and a decoder asks more than once.
struct Fused<R>(Option<R>);

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.as_mut().map_or(Ok(0), |bytes| bytes.read(buffer))?;
        self.0.take_if(|_| read == 0 && !buffer.is_empty());
        Ok(read)
    }
}

/// Turns each CR and each CRLF into LF.
struct Newlines<R> {
    text: R,
    is_after_return: bool,
}

impl<R> Newlines<R> {
    fn of(text: R) -> Self {
        Self { text, is_after_return: false }
    }
}

impl<R: Read> Read for Newlines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (read, mut kept) = (self.text.read(buffer)?, 0);
            for index in 0..read {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(self.is_after_return && byte == b'\n'));
                self.is_after_return = byte == b'\r';
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

pub(crate) struct Line {
    /// From 1.
    pub(crate) number: u64,
    pub(crate) text: String,
}

/// The lines of a file, without blank ones.
pub(crate) struct Lines {
    reader: Box<dyn BufRead + Send>,
    number: u64,
    /// The rest of the last line is still to be skipped. It may never end, so that waits.
    is_cut: bool,
}

impl Lines {
    pub(crate) fn of_file(bytes: impl Read + Send + 'static) -> Self {
        Self::of_text(decoded(bytes))
    }

    /// The lines of a conversation. Each comes as soon as it is whole.
    pub(crate) fn live(bytes: impl Read + Send + 'static) -> Self {
        Self::of_text(Newlines::of(bytes))
    }

    fn of_text(text: impl Read + Send + 'static) -> Self {
        Self { reader: Box::new(BufReader::new(text)), number: 0, is_cut: false }
    }

    /// A line that is too long is cut, but stays too long for `refuse_long`.
    fn read_line(&mut self) -> io::Result<Option<String>> {
        if self.is_cut {
            self.reader.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let kept = LONGEST_LINE as u64 + 8;
        if self.reader.by_ref().take(kept).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        self.is_cut = bytes.pop_if(|last| *last == b'\n').is_none() && bytes.len() as u64 == kept;
        self.number += 1;
        Ok(Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned()))
    }
}

impl Iterator for Lines {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let text = match self.read_line().transpose()? {
                Ok(text) => text,
                Err(error) => return Some(Err(error)),
            };
            if self.is_cut || !text.trim().is_empty() {
                return Some(Ok(Line { number: self.number, text }));
            }
        }
    }
}
