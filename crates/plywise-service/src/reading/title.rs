//! Telling a title from a position with a typing error in it.

use plywise::notation::is_comment;

use super::layout::Layout;
use crate::Context;

/// Only so many lines at the top may be titles. Any later one is an error.
pub(super) const MOST_TITLES: usize = 3;
/// A title has no unbroken text of this length. Boards have.
const LONGEST_WORD: usize = 24;

pub(super) fn notice(line: u64, kind: &str, text: &str) -> String {
    format!("line {line}: skipped as a {kind}: {:.60}", text.trim())
}

pub(super) fn is_title(line: &str, layout: &(impl Layout + ?Sized)) -> bool {
    let Some(word) = opening_word(line) else { return false };
    let rest = line.trim().split_once(char::is_whitespace).map_or("", |(_, rest)| rest);
    let has_bad_first_move =
        rest.contains(char::is_alphabetic) && layout.is_position(&rest.to_lowercase());
    let is_position = layout.is_position(&word) || layout.is_position(line);
    !(is_position || layout.is_unfinished(line) || has_bad_first_move || is_labelled(line, layout))
}

/// Whether `line` is a label and then a position, such as "Game 1: 4453".
fn is_labelled(line: &str, layout: &(impl Layout + ?Sized)) -> bool {
    let gaps = line.match_indices(|c: char| c.is_whitespace() || ",;:=".contains(c));
    let mut rests = gaps.take(12).map(|(at, gap)| line[at + gap.len()..].trim());
    // "Exercise 12" is a title, though 12 may be two moves.
    rests.any(|rest| {
        (rest.len() > 2 || line.contains(':') && !rest.is_empty())
            && layout.moves_in(rest).is_some_and(|moves| moves != 1)
    })
}

/// The word that a title begins with.
fn opening_word(line: &str) -> Option<String> {
    let words = || line.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    if line.trim_start().starts_with(['{', '<']) || line.contains(['{', '[']) && line.contains('"')
    {
        return None;
    }
    let first = words().find(|it| it.contains(char::is_alphanumeric))?;
    let first = first.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let letters = first.split(|c: char| !c.is_alphabetic() && !"-_':".contains(c)).next()?;
    // "Connect4" is a word, and "axb4" is a move.
    let is_word = (letters == first || letters.len() > 3)
        && letters.contains(|c: char| "aeiouy".contains(c) || !c.is_ascii())
        && letters.chars().filter(|&c| c.is_alphabetic() && !"xobw".contains(c)).count() > 1
        && first.parse::<f64>().is_err();
    let is_board = |word: &str| {
        word.bytes().filter(u8::is_ascii).count() >= LONGEST_WORD && !word.contains("://")
    };
    (is_word && !words().any(is_board)).then_some(first)
}

/// Reads a tree, or else what follows its titles. The root of an outline looks like one.
pub(crate) fn below_titles<T, E>(
    text: &str,
    read: impl Fn(&str) -> Result<T, E>,
    context: &Context<'_>,
) -> Result<T, E> {
    read(text).or_else(|cause| {
        let lines = (1..).zip(text.lines());
        let lines = lines.filter(|(_, line)| !line.trim().is_empty() && !is_comment(line));
        let top: Vec<(u64, &str)> = lines.take(MOST_TITLES + 1).collect();
        let is_title = |pair: &&[(u64, &str)]| {
            let (title, next) = (pair[0].1, pair[1].1);
            let may_be_a_leaf = title.contains(|c: char| c.is_ascii_digit());
            opening_word(title).is_some()
                && !next.starts_with([' ', '\t', '├', '└', '│'])
                && (!may_be_a_leaf || next.starts_with(['[', '(', '{']))
        };
        let titles: Vec<_> = top.windows(2).take_while(is_title).map(|pair| pair[0]).collect();
        let Some(&(last, _)) = titles.last() else { return Err(cause) };
        titles.iter().for_each(|&(line, title)| context.notice(notice(line, "title", title)));
        read(&blanked(text, last as usize))
    })
}

/// Blank lines take the place of the first ones, so that the others keep their numbers.
pub(super) fn blanked(text: &str, lines: usize) -> String {
    "\n".repeat(lines) + text.splitn(lines + 1, '\n').nth(lines).unwrap_or("")
}
