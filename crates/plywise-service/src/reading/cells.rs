//! A spreadsheet's rows.

fn records(text: &str, separator: char) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator as u8).has_headers(false).flexible(true).buffer_capacity(256);
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

/// The cells of `row`, without the empty ones at its end.
pub(super) fn split(row: &str, separator: char) -> Vec<String> {
    // A board's lines are one row only between quotes.
    let mut records = records(row, separator);
    let only = records.next().filter(|_| records.next().is_none());
    let mut cells: Vec<_> = only.map_or(vec![row.into()], |it| it.iter().map(bare).collect());
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// Whether `row` ends inside a quoted cell, and so goes on in the next line.
pub(super) fn is_open(row: &str, separators: &[char]) -> bool {
    let swallows_more = |&separator: &char| records(&format!("{row}\n."), separator).count() == 1;
    row.contains('"') && separators.iter().any(swallows_more)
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
fn bare(cell: &str) -> String {
    let cell = cell.trim();
    let quoted = cell.strip_prefix('=').unwrap_or(cell).strip_prefix('"');
    let cell = quoted.and_then(|it| it.strip_suffix('"')).unwrap_or(cell);
    cell.strip_prefix('\'').unwrap_or(cell).trim().into()
}

/// A position and its score, as every game reads them.
pub(super) fn with_score(position: &str, score: &str) -> String {
    match score.replace('−', "-").parse::<f64>() {
        Ok(number) => format!("{position}; {number}"),
        Err(_) if score.is_empty() => position.into(),
        Err(_) => format!("{position}; {score}"),
    }
}
