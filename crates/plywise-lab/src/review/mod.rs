//! Going through a played game: the best move, the loss, and where the game turned.
//!
//! ```
//! use plywise::Engine;
//! use plywise::notation::{Notation, Record};
//! use plywise_games::tictactoe::TicTacToe;
//! use plywise_lab::review::Reviewer;
//!
//! let start = TicTacToe::default();
//! let game = Record::new(start.clone(), start.read_moves("b2 b1 a1 c3 a3 a2 c1")?);
//! let review = Reviewer::new().run(&mut Engine::new(), &game)?;
//! assert_eq!(review.turning_point().map(|it| it.played.as_str()), Some("b1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod graph;
mod reviewer;

use plywise::{Player, Proof};

pub use reviewer::Reviewer;

/// What a search thinks of each move of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    judgements: Vec<Judgement>,
    player_names: [&'static str; 2],
    lead: f64,
}

/// What a search thinks of one move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The move's number, from 1. Both players' moves count, and passes too.
    pub ply: usize,
    /// Who played it.
    pub player: Player,
    /// The [name](plywise::Game::move_name) of the move played.
    pub played: String,
    /// That of a best move: the one played, if none is better.
    pub best: String,
    /// The move played [as a record shows it](plywise::notation::Notation::written_move).
    pub played_as_written: String,
    /// The best move likewise.
    pub best_as_written: String,
    /// What the move played is worth to its player.
    pub played_worth: Worth,
    /// What the best move is worth.
    pub best_worth: Worth,
    /// What shows that both are true values, and so the loss too.
    pub proof: Proof,
}

/// What a move is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Worth {
    /// If proven, the score as the game writes it. Otherwise the score of a search.
    pub score: f64,
    /// Whether it is a forced win or loss, as opposed to a number of points.
    pub is_forced: bool,
}

impl Judgement {
    /// Whether both moves were solved, though perhaps with a hashed key.
    pub fn is_proven(&self) -> bool {
        self.proof != Proof::None
    }

    /// What the move gave away.
    pub fn loss(&self) -> f64 {
        self.best_worth.score - self.played_worth.score
    }
}

impl Review {
    /// One for each move, in order.
    pub fn judgements(&self) -> &[Judgement] {
        &self.judgements
    }

    /// What the game calls `player`.
    pub fn player_name(&self, player: Player) -> &'static str {
        self.player_names[player.index()]
    }

    /// The last move that is proven to have changed the result. Without one, the move that lost
    /// the most of its player's chances, if any move lost a tenth of them.
    pub fn turning_point(&self) -> Option<&Judgement> {
        let chance = |worth: Worth, is_proven: bool| match worth.score {
            0.0 => 0.5,
            score if is_proven || worth.is_forced => f64::from(score > 0.0),
            score => (1.0 + (score / self.lead).tanh()) / 2.0,
        };
        let fall = |it: &&Judgement| {
            chance(it.best_worth, it.is_proven()) - chance(it.played_worth, it.is_proven())
        };
        let mistakes = || self.judgements.iter().filter(|it| fall(it) >= 0.1);
        let proven = mistakes().rfind(|it| it.is_proven());
        proven.or_else(|| mistakes().max_by(|a, b| fall(a).total_cmp(&fall(b))))
    }
}
