//! Games in PGN. Comments and variations are skipped.

use cozy_chess::Color;
use plywise::Verdict;
use plywise::notation::{Notation, NotationError, Record, Records, formula_error};

use super::Chess;
use super::notation::without_number;

const LINE_WIDTH: usize = 79;

/// Whether `text` has tags or numbered moves, as opposed to a position a line.
pub(super) fn is_meant(text: &str) -> bool {
    let is_pgn = |line: &str| line.starts_with('[') || line.starts_with("1.");
    text.lines().map(str::trim_start).any(is_pgn)
}

/// One game's text, taken apart.
#[derive(Default)]
struct Draft<'a> {
    line: usize,
    /// The line of its last tag or move.
    last_line: usize,
    tags: Vec<(&'a str, String)>,
    /// No blank line parts its tags, so one after them ends them.
    are_tags_close: bool,
    /// A tag that is never closed has taken in a result.
    has_ended_in_a_tag: bool,
    moves: Vec<&'a str>,
    /// The moves that came before its last move number.
    numbered: Option<usize>,
    result: Option<&'a str>,
    unclosed: Option<char>,
}

pub(super) fn read(start: &Chess, text: &str) -> Records<Chess> {
    let mut drafts: Vec<Draft<'_>> = Vec::new();
    let (mut rest, mut line, mut nesting) = (text, 1, 0_u32);
    while let Some(first) = rest.chars().next() {
        let token;
        (token, rest) = rest.split_at(token_length(rest, first));
        let is_tag = first == '[';
        let is_word = !first.is_whitespace() && !"[{;%#$()".contains(first);
        let is_move = nesting == 0 && (is_word || formula_error(token).is_some());
        let tag = is_tag.then(|| read_tag(token)).flatten();
        let is_over = |draft: &Draft<'_>| match is_tag {
            _ if draft.result.is_some() || draft.unclosed == Some('{') => true,
            true => draft.ends_before_tag(tag.as_ref().map_or("", |tag| tag.0), line),
            false => draft.ends_before_move(token, line),
        };
        if (is_tag || is_move) && drafts.last().is_none_or(is_over) {
            drafts.push(Draft { line, ..Draft::default() });
            nesting = 0;
        }
        let token_line = line;
        line += token.matches('\n').count();
        let Some(draft) = drafts.last_mut() else { continue };
        match token {
            "(" => (nesting, draft.unclosed) = (nesting + 1, Some('(')),
            ")" => {
                nesting = nesting.saturating_sub(1);
                draft.unclosed = (nesting > 0).then_some('(');
            }
            _ if first == '{' && !token.ends_with('}') => draft.unclosed = Some('{'),
            _ if is_tag => {
                draft.are_tags_close |= !draft.tags.is_empty() && token_line <= draft.last_line + 1;
                draft.unclosed = draft.unclosed.or(tag.is_none().then_some('['));
                draft.has_ended_in_a_tag = token.split_whitespace().last().is_some_and(is_result);
                draft.tags.extend(tag);
            }
            _ if is_move && is_result(token) => draft.result = Some(token),
            _ if is_move => {
                let name = without_number(token);
                draft.numbered = (name != token).then_some(draft.moves.len()).or(draft.numbered);
                let name = name.trim_start_matches(['!', '?']).trim_end();
                draft.moves.extend(Some(name).filter(|name| !name.is_empty()));
            }
            _ => {}
        }
        if is_tag || is_move {
            draft.last_line = token_line;
        }
    }
    drafts.into_iter().map(|draft| (draft.line, draft.finish(start))).collect()
}

fn is_result(token: &str) -> bool {
    ["1-0", "0-1", "1/2-1/2", "½-½", "*"].contains(&token)
}

fn token_length(text: &str, first: char) -> usize {
    match first {
        '{' => comment_length(text),
        '[' => tag_length(text),
        ';' | '%' | '#' => text.find('\n').map_or(text.len(), |end| end + 1),
        _ if first.is_whitespace() || "()".contains(first) => first.len_utf8(),
        _ => (text.char_indices().skip(1))
            .find(|&(_, c)| c.is_whitespace() || "[{;$()".contains(c))
            .map_or(text.len(), |(end, _)| end),
    }
}

/// A comment that is never closed must not swallow the start of the next game.
fn comment_length(text: &str) -> usize {
    let is_tag = |line: &str| {
        let name = line.strip_prefix('[').unwrap_or_default();
        name.trim_start_matches(char::is_alphanumeric).starts_with(" \"")
    };
    let mut ends = text.match_indices(['}', '\n']).map(|(at, mark)| (at + 1, mark));
    ends.find(|&(end, mark)| mark == "}" || is_tag(&text[end..])).map_or(text.len(), |it| it.0)
}

/// To the bracket after the value's last quote, or else to the end of the line. The value may hold
/// brackets, and not every program escapes its quotes.
fn tag_length(text: &str) -> usize {
    let (mut quotes, mut is_escaped, mut may_close) = (0, false, false);
    for (at, c) in text.char_indices() {
        match c {
            '\n' => return at,
            ']' if may_close => return at + 1,
            '"' if !is_escaped => (quotes, may_close) = (quotes + 1, quotes > 0),
            _ => may_close &= c.is_whitespace(),
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    text.len()
}

fn read_tag(token: &str) -> Option<(&str, String)> {
    let inside = token[1..].trim_end().strip_suffix(']')?;
    let Some((name, value)) = inside.split_once('"') else {
        let (name, value) = inside.trim().split_once(' ').unwrap_or((inside, ""));
        return (!value.contains(']')).then(|| (name, value.trim().into()));
    };
    let parts = value.trim_end().strip_suffix('"')?.split("\\\\");
    Some((name.trim(), parts.map(|it| it.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")))
}

impl Draft<'_> {
    /// A game may have tags and no moves.
    fn ends_before_tag(&self, name: &str, line: usize) -> bool {
        let is_apart = line > self.last_line + 1;
        !self.moves.is_empty()
            || self.has_ended_in_a_tag
            || is_apart && (self.are_tags_close || name.eq_ignore_ascii_case("Event"))
            || self.tags.iter().take(64).any(|tag| tag.0.eq_ignore_ascii_case(name))
    }

    /// Without tags, a line is a game of its own unless it goes on with the move numbers.
    fn ends_before_move(&self, token: &str, line: usize) -> bool {
        let goes_on = self.numbered.is_some_and(|before| {
            without_number(token) != token || self.moves.len() < before + 2 || is_result(token)
        });
        let is_first = token.starts_with("1.") && !token.starts_with("1..");
        let is_new_line = self.tags.is_empty() && line > self.last_line && !goes_on;
        !self.moves.is_empty() && (is_first || is_new_line)
    }

    fn finish(self, start: &Chess) -> Result<Record<Chess>, NotationError> {
        let tag = |name| {
            self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.clone())
        };
        let is_chess = |name: &String| {
            ["standard", "chess", "from position"].contains(&name.to_lowercase().as_str())
        };
        if let Some(variant) = tag("Variant").filter(|name| !is_chess(name)) {
            return Err(NotationError::new(format!("the variant {variant:?} is not played")));
        } else if let Some(bracket) = self.unclosed {
            return Err(NotationError::new(format!("a {bracket} is never closed")));
        }
        let setup = tag("FEN");
        let start = start.read(setup.as_deref().unwrap_or_default())?.position;
        let moves = start.read_moves(&self.moves.join(" "))?;
        let mut record = Record::new(start, moves);
        record.setup = setup;
        record.players = tag("White").zip(tag("Black")).map(Into::into);
        record.result = match self.result.or(tag("Result").as_deref()) {
            Some("1-0") => Some(Verdict::Win),
            Some("0-1") => Some(Verdict::Loss),
            Some("1/2-1/2" | "½-½") => Some(Verdict::Draw),
            _ => None,
        };
        Ok(record)
    }
}

pub(super) fn write(record: &Record<Chess>) -> String {
    let [white, black] = record.players.clone().unwrap_or(["?".into(), "?".into()]);
    let (result, fen) = (record.written_result(), record.start.to_fen());
    let mut tags = vec![("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")];
    tags.extend([("White", white.as_str()), ("Black", black.as_str()), ("Result", result)]);
    tags.extend(record.setup.iter().flat_map(|_| [("SetUp", "1"), ("FEN", fen.as_str())]));
    let tag = |(name, value): (&str, &str)| {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        format!("[{name} \"{value}\"]\n")
    };

    let numbered =
        record.positions().zip(&record.moves).enumerate().map(|(index, (position, &mv))| {
            let (board, name) = (&position.now.board, position.written_move(mv));
            match board.side_to_move() {
                Color::White => format!("{}. {name}", board.fullmove_number()),
                Color::Black if index == 0 => format!("{}... {name}", board.fullmove_number()),
                Color::Black => name,
            }
        });
    let remark = record.remark.iter().map(|remark| format!("{{{}}}", remark.replace('}', ")")));
    let mut lines: Vec<String> = Vec::new();
    for word in numbered.chain(remark).chain([result.into()]) {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    format!("{}\n{}\n\n", tags.into_iter().map(tag).collect::<String>(), lines.join("\n"))
}
