//! The games that come with the command. Each is one entry here.

use anyhow::Context;
use plywise_games::chess::Chess;
use plywise_games::connect4::{self, Connect4, Shape, Size, Standard};
use plywise_games::gomoku::Gomoku;
use plywise_games::kalah::{self, Kalah};
use plywise_games::othello::{self, Othello};
use plywise_games::tictactoe::TicTacToe;

use super::{Catalogue, Entry, GameOptions, Protocol, Stones};
use crate::Playable;

const STONES: Stones = Stones {
    size: "size",
    rule: "rule",
    rules: &["freestyle", "exactly-five exact standard"],
    // The rules are the same for both colours, so the mover is always X.
    position: |ours, theirs| format!("X:{} O:{} X", ours.join(","), theirs.join(",")),
};

impl Catalogue {
    /// The bundled games.
    pub fn bundled() -> Self {
        Self { has_bundled_games: true, ..Self::new() }
            .with(
                Entry::from_options("othello", open_othello)
                    .side_option(
                        "eval",
                        "NAME",
                        "In Othello also trained, plain or discs [default: trained]",
                    )
                    .protocol(Protocol::Gtp { board_size: 8 })
                    .bench(othello::BENCH),
            )
            .with(
                Entry::from_options("connect4", open_connect4)
                    .option("size", "SIZE", "Connect Four's board, as WxH [default: 7x6]")
                    .bench(connect4::BENCH),
            )
            .with(Entry::new("kalah", Kalah::default()).bench(kalah::BENCH))
            .with(Entry::new("tictactoe", TicTacToe::default()))
            .with(
                Entry::from_options("gomoku", open_gomoku)
                    .option("size", "SIZE", "Gomoku's board, from 5 to 20 [default: 15]")
                    .option(
                        "rule",
                        "NAME",
                        "Gomoku's rule: freestyle or exactly-five [default: freestyle]",
                    )
                    .protocol(Protocol::Gomocup(STONES)),
            )
            .with(Entry::new("chess", Chess::default()))
    }
}

fn open_connect4(options: &GameOptions) -> anyhow::Result<Playable> {
    Ok(match options.parse::<Size>("size")? {
        Some(size) if size != Standard.size() => Playable::new(Connect4::empty(size)),
        _ => Playable::new(Connect4::new()),
    })
}

fn open_gomoku(options: &GameOptions) -> anyhow::Result<Playable> {
    let size = options.parse::<String>("size")?.unwrap_or("15".into());
    let (width, height) = size.split_once('x').unwrap_or((&size, &size));
    let side = width.parse().ok().filter(|_| width == height);
    let side = side.with_context(|| format!("the size {size:?} is not a square's, such as 15"))?;
    Ok(Playable::new(Gomoku::new(side, options.parse("rule")?.unwrap_or_default())?))
}

fn open_othello(options: &GameOptions) -> anyhow::Result<Playable> {
    let style = options.parse::<othello::Style>("eval")?.unwrap_or_default();
    Ok(Playable::with_evaluation(Othello::default(), style))
}
