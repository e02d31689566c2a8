//! Comments in files, and what only looks like one.

/// Whether `line` is a comment: it begins with `#` or `%`, and not with a spreadsheet's error.
pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '%']) && formula_error(line).is_none()
}

/// The error of a spreadsheet that `row` begins with, such as `#N/A`, in any language.
pub fn formula_error(row: &str) -> Option<&str> {
    let row = row.trim_start();
    let cell = row.split(|c: char| c.is_whitespace() || ",;".contains(c)).next()?;
    let name = cell.strip_prefix('#')?;
    let is_shouted = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    let is_too_narrow = name.len() > 1
        && name.trim_matches('#').is_empty()
        && row[cell.len()..].starts_with([',', ';']);
    let is_missing = ["N/A", "NV", "N/B", "N/D"].contains(&name);
    (is_shouted && name.ends_with(['!', '?']) || is_too_narrow || is_missing).then_some(cell)
}
