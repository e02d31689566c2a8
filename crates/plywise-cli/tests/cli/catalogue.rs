//! A catalogue of a user's own.

use plywise_cli::{Catalogue, Entry, Playable, Status};
use plywise_games::tictactoe::TicTacToe;

use crate::readers::run_here;

#[test]
fn a_game_s_option_may_not_have_the_name_of_a_flag() {
    for (name, status) in [
        ("depth", Status::BadInput),
        ("name", Status::BadInput),
        ("trees", Status::BadInput),
        ("width", Status::Done),
    ] {
        let entry = Entry::from_options("own", |_| Ok(Playable::new(TicTacToe::default())));
        let catalogue = Catalogue::new().with(entry.option(name, "N", ""));
        let (found, said) = run_here(&catalogue, "solve own", Vec::new());
        assert_eq!((found, said.contains(name)), (status, status != Status::Done), "{said}");
    }
}
