//! Nested lists: `[[3,12,8],[2,4,6]]`, `((3 12 8) (2 4 6))`.

use plywise::notation::formula_error;

use super::error::Fault;
use super::numbers;
use crate::explain::tree::Builder;

pub(super) const OPENING: [char; 5] = ['[', '(', '{', '<', '⟨'];
pub(super) const CLOSING: [char; 5] = [']', ')', '}', '>', '⟩'];

/// Adds the list that `text` begins with, as a node at `ply`.
pub(super) fn read<'a>(text: &'a str, ply: usize, builder: &mut Builder) -> Result<(), Fault<'a>> {
    let mut awaited = Vec::new();
    let mut rest = text.trim();
    let mut is_empty = true;
    loop {
        let (row, marked) = rest.split_at(rest.find(is_mark).unwrap_or(rest.len()));
        numbers::read(row, &mut |score| {
            builder.push(ply + awaited.len())?.score = Some(score);
            is_empty = false;
            Ok(())
        })?;

        let (mark, after) = marked.split_at(marked.chars().next().map_or(0, char::len_utf8));
        rest = after;
        if let Some(error) = formula_error(marked) {
            return Err(Fault::expected("a number", error));
        } else if mark == "#" {
            rest = after_comment(rest);
        } else if let Some(kind) = OPENING.iter().position(|&it| mark.starts_with(it)) {
            builder.push(ply + awaited.len()).map_err(|cause| Fault::new(mark, cause))?;
            awaited.push(CLOSING[kind]);
            is_empty = true;
        } else if is_empty {
            return Err(Fault::expected("a number or an opening bracket", mark));
        } else if let Some(closing) = awaited.pop().filter(|&it| !mark.starts_with(it)) {
            return Err(Fault::expected(&format!("'{closing}'"), mark));
        } else if awaited.is_empty() {
            return expect_end(rest);
        }
    }
}

/// A bracket, or the start of a comment. Digits, which most of a tree is, are ruled out first.
fn is_mark(c: char) -> bool {
    !matches!(c, ' ' | ','..='9') && (c == '#' || OPENING.contains(&c) || CLOSING.contains(&c))
}

fn after_comment(text: &str) -> &str {
    &text[text.find('\n').unwrap_or(text.len())..]
}

fn expect_end(text: &str) -> Result<(), Fault<'_>> {
    match text.trim_start_matches(|c: char| c.is_whitespace() || ",;.".contains(c)) {
        "" => Ok(()),
        comment if comment.starts_with('#') => expect_end(after_comment(comment)),
        more => Err(Fault::expected("the end: one pair of brackets holds the whole tree", more)),
    }
}
