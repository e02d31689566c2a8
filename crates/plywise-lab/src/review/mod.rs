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

use plywise::{Player, Proof, Verdict};

pub use reviewer::Reviewer;

/// What a search thinks of each move of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    judgements: Vec<Judgement>,
    player_names: [&'static str; 2],
    lead: f64,
    /// For the first player: the last result that is proven, or else the one recorded.
    result: Option<Verdict>,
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
    /// Who wins after the move played and after the best, if both are proven.
    verdicts: Option<[Verdict; 2]>,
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

    /// For the first player, after the move, if it is proven.
    fn result(&self) -> Option<Verdict> {
        Some(seen_by(self.player, self.verdicts?[0]))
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
    /// the most of its player's chances, if any lost a tenth of them and fits the result.
    pub fn turning_point(&self) -> Option<&Judgement> {
        let chance = |worth: Worth| match worth.is_forced {
            true => f64::from(worth.score > 0.0),
            false => (1.0 + (worth.score / self.lead).tanh()) / 2.0,
        };
        let fall = |it: &&Judgement| chance(it.best_worth) - chance(it.played_worth);
        let fits = |it: &&Judgement| match self.result.map(|result| seen_by(it.player, result)) {
            Some(Verdict::Win) => false,
            Some(Verdict::Draw) => it.best_worth.score > 0.0 && !it.played_worth.is_forced,
            Some(Verdict::Loss) => it.played_worth.score <= 0.0,
            None => true,
        };
        // The result was still to be turned after any move that is proven to have left another.
        let is_too_early =
            |it: &Judgement| it.result().is_some_and(|then| Some(then) != self.result);
        let late = self.judgements.rsplit(is_too_early).next().unwrap_or_default().iter();
        let proven =
            late.clone().rfind(|it| it.verdicts.is_some_and(|[played, best]| played < best));
        let mistakes = late.filter(|it| it.verdicts.is_none() && fall(it) >= 0.1);
        proven.or_else(|| mistakes.filter(fits).max_by(|a, b| fall(a).total_cmp(&fall(b))))
    }
}

/// The first player's `verdict` as that of `player`, or the other way about.
fn seen_by(player: Player, verdict: Verdict) -> Verdict {
    if player == Player::First { verdict } else { opposite(verdict) }
}

fn opposite(verdict: Verdict) -> Verdict {
    [Verdict::Win, Verdict::Draw, Verdict::Loss][verdict as usize]
}
