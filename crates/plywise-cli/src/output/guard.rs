//! Keeps a slip of the hand from writing over a file that took long to make.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::ensure;

/// How each row of saved results begins.
pub(crate) const SAVED_OPENING: &[u8] = br#"{"format":1,"stamp":""#;

/// Refuses an `output` that is the `input`, or that holds saved results.
pub(crate) fn refuse_to_replace(input: Option<&Path>, output: &Path) -> anyhow::Result<()> {
    let input = input.and_then(|it| it.canonicalize().ok());
    let is_same = input.is_some() && input == output.canonicalize().ok();
    ensure!(!is_same, "{} is the input, so it is left as it is", output.display());
    let mut opening = [0; SAVED_OPENING.len()];
    let is_saved = output.is_file()
        && File::open(output).and_then(|mut file| file.read_exact(&mut opening)).is_ok()
        && opening == SAVED_OPENING;
    ensure!(!is_saved, "{} holds saved results, so it is left as it is", output.display());
    Ok(())
}
