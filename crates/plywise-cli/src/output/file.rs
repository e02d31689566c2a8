//! The one way to write a file. It never replaces an input or saved results, and a file that
//! cannot be written whole stays as it was.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use same_file::Handle;

/// How saved rows and the manifest of a folder of them begin.
const SAVED_OPENING: &[u8] = br#"{"format":"#;
/// The endings of names that promise a format, each with the one of ours that it fits.
const ENDINGS: [(&str, &str); 4] = [
    ("SVG", "svg"),
    ("DOT", "dot gv"),
    ("HTML", "html htm"),
    ("", "pdf png jpg jpeg gif webp bmp tif tiff eps ps svgz docx pptx"),
];

/// A file that may be written.
pub(crate) struct Destination(PathBuf);

impl Destination {
    /// For a picture in `format`: SVG, DOT or HTML.
    pub(crate) fn picture(path: &Path, format: &str, input: Option<&Path>) -> anyhow::Result<Self> {
        let destination = Self::new(path, input)?;
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let promised = ENDINGS.iter().find(|it| it.1.split(' ').any(|known| known == ending));
        ensure!(
            promised.is_none_or(|it| it.0 == format),
            "{} would hold {format}; name it .{}",
            path.display(),
            format.to_lowercase()
        );
        Ok(destination)
    }

    /// For anything but saved results.
    pub(crate) fn new(path: &Path, input: Option<&Path>) -> anyhow::Result<Self> {
        refuse_input(path, input)?;
        let mut opening = [0; SAVED_OPENING.len()];
        let is_saved = path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut opening)).is_ok()
            && opening == SAVED_OPENING;
        ensure!(!is_saved, "{} holds saved results, so it is left as it is", path.display());
        Ok(Self(path.into()))
    }

    pub(crate) fn write(&self, content: &str) -> anyhow::Result<()> {
        write_file(&self.0, content.as_bytes())
    }

    /// Opens the file to add to, at the start of a line.
    pub(crate) fn append(&self) -> anyhow::Result<File> {
        let open = || {
            let mut file = File::options().create(true).append(true).open(&self.0)?;
            let mut last = [b'\n'];
            if file.metadata()?.len() > 0 {
                let mut earlier = File::open(&self.0)?;
                earlier.seek(SeekFrom::End(-1))?;
                earlier.read_exact(&mut last)?;
            }
            if last != [b'\n'] {
                writeln!(file)?;
            }
            io::Result::Ok(file)
        };
        open().with_context(|| format!("cannot open {}", self.0.display()))
    }
}

/// Refuses a `path` that is the `input` or standard input, under whatever name.
pub(crate) fn refuse_input(path: &Path, input: Option<&Path>) -> anyhow::Result<()> {
    // Opening a pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(output) = handle(path) else { return Ok(()) };
    let mut inputs = input.and_then(handle).into_iter().chain(Handle::stdin().ok());
    ensure!(
        inputs.all(|it| it != output),
        "{} is the input, so it is left as it is",
        path.display()
    );
    Ok(())
}

/// Gives `path` its `content` whole, or not at all.
pub(crate) fn write_file(path: &Path, mut content: impl Read) -> anyhow::Result<()> {
    replace(path, &mut content).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, content: &mut impl Read) -> io::Result<()> {
    let earlier = fs::metadata(path).ok();
    if earlier.as_ref().is_some_and(|it| !it.is_file()) {
        return io::copy(content, &mut File::create(path)?).map(drop);
    }
    // A link stays a link, and a file that may not be written stays as it is.
    let path = &fs::canonicalize(path).unwrap_or(path.into());
    earlier.iter().try_for_each(|_| File::options().write(true).open(path).map(drop))?;
    let mut draft = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(path), |draft| File::create_new(draft))?;
    io::copy(content, draft.as_file_mut())?;
    earlier.iter().try_for_each(|it| draft.as_file().set_permissions(it.permissions()))?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}
