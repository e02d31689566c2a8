//! Every command of Plywise, for games that have only their rules and features.

mod by_hand;

use breakthrough::Breakthrough;
use learning::{Ataxx, Hex, Ultimate};
use plywise::Game;
use plywise_cli::{Catalogue, Entry, Playable};

fn main() -> std::process::ExitCode {
    let breakthrough = Entry::from_options("breakthrough", |options| {
        let is_by_hand = options.parse("by-hand")?.unwrap_or(false);
        let evaluate =
            move |it: &Breakthrough| if is_by_hand { by_hand::evaluate(it) } else { it.evaluate() };
        Ok(Playable::with_evaluation(Breakthrough::default(), evaluate))
    });
    let catalogue = Catalogue::new()
        .with(breakthrough.side_option("by-hand", "BOOL", "Use the hand-written evaluation"))
        .with(Entry::new("ataxx", Ataxx::default()))
        .with(Entry::new("hex", Hex::default()))
        .with(Entry::new("ultimate", Ultimate::default()));
    plywise_cli::run(&catalogue, std::env::args_os()).into()
}
