//! Positions and games as people save them. Every command reads through here.

mod cells;
mod header;
mod items;
mod layout;
mod position;
mod text;
mod title;

use std::io::Cursor;

use plywise::notation::{Notation, Records};

use crate::console::warn;

pub use items::Item;
pub(crate) use items::{Items, announced};
pub(crate) use layout::Layout;
pub(crate) use position::{read_game, read_position};
pub(crate) use text::{Lines, open, read_whole};
pub(crate) use title::below_titles;

/// The games of a text: one a line, unless the game has a format of its own.
pub(crate) fn read_games<G: Notation>(start: &G, text: String) -> std::io::Result<Records<G>> {
    if start.is_archive(&text) {
        return Ok(start.read_records(&without_titles(start, text)));
    }
    let game = |item: Item| (item.line as usize, item.text.and_then(|it| read_game(start, &it)));
    announced(Items::new(Cursor::new(text), start)).map(|item| item.map(game)).collect()
}

fn without_titles<G: Notation>(start: &G, archive: String) -> String {
    let top: String =
        archive.split_inclusive('\n').take_while(|line| !start.is_archive(line)).collect();
    let titles = Items::new(Cursor::new(top), start).map_while(|item| {
        let Item { line, notice, .. } = item.ok()?;
        notice.map(warn).and(Some(line as usize))
    });
    match titles.last() {
        Some(last) => title::blanked(&archive, last),
        None => archive,
    }
}
