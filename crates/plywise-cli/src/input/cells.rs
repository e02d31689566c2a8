//! A spreadsheet's rows.

/// The cells of `row`, without their quotes, and without the empty ones at its end.
pub(super) fn split(row: &str, separator: char) -> Vec<&str> {
    let mut cells: Vec<_> = row.split(outside_quotes(|c| c == separator)).map(bare).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// A test of each character in turn, which fails between quotes.
pub(super) fn outside_quotes(mut test: impl FnMut(char) -> bool) -> impl FnMut(char) -> bool {
    let mut is_quoted = false;
    move |c| {
        is_quoted ^= c == '"';
        test(c) && !is_quoted
    }
}

/// A spreadsheet keeps digits as text if they are written `="44"` or `'44`.
fn bare(cell: &str) -> &str {
    let cell = cell.trim();
    let quoted = cell.strip_prefix('=').unwrap_or(cell).strip_prefix('"');
    let cell = quoted.and_then(|it| it.strip_suffix('"')).unwrap_or(cell);
    cell.strip_prefix('\'').unwrap_or(cell).trim()
}

/// The error of a spreadsheet that `row` begins with, in any language. It looks like a comment.
pub(super) fn formula_error(row: &str) -> Option<&str> {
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

/// A position and its score, as every game reads them.
pub(super) fn with_score(position: &str, score: &str) -> String {
    match score.parse::<f64>() {
        Ok(number) => format!("{position}; {number}"),
        Err(_) if score.is_empty() => position.into(),
        Err(_) => format!("{position}; {score}"),
    }
}
