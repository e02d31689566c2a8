//! A catalogue of a user's own.

use std::io::{empty, sink};

use plywise_cli::embed::{self, Console};
use plywise_cli::{Catalogue, Entry, Playable, anyhow};

#[test]
fn a_game_s_option_wins_over_a_flag_of_the_same_name() {
    let entry = Entry::from_options("own", |options| -> anyhow::Result<Playable> {
        anyhow::bail!("the depth is {:?}", options.parse::<String>("depth")?)
    });
    let catalogue = Catalogue::new().with(entry.option("depth", "NAME", ""));
    let words = ["search", "own", "--depth", "deep", "--plywise-depth", "3"].map(Into::into);
    let console = Console::new(empty(), sink(), sink(), plywise::Cancel::new());
    let error = embed::run(&catalogue, &words, console).unwrap_err();
    assert_eq!(error.to_string(), r#"the depth is Some("deep")"#);
}
