//! Why there are no weights.

/// Why a game cannot be trained, or weights cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game does not describe its positions.
    #[error("the game has no `features`, so there is nothing to learn from")]
    NoFeatures,
    /// It describes them wrongly.
    #[error(
        "the game's `features` overrun a group, change their groups, or are too many; `check` shows where"
    )]
    BadFeatures,
    /// It is to be imitated, and its evaluation is always zero.
    #[error("the game has no evaluation, so there is nothing to imitate")]
    NoEvaluation,
    /// It ends before any move.
    #[error("the game is over, so there is nothing to learn")]
    GameOver,
    /// The limit leaves room for no game.
    #[error("no game can be played in no time")]
    NoTime,
    /// The bytes are something else.
    #[error("this is not a file of weights")]
    NotWeights,
    /// They have this format, of a later release.
    #[error("weights of format {0} need a later version of plywise")]
    LaterFormat(u64),
    /// They are cut short or changed.
    #[error("the weights are damaged or cut short")]
    Damaged,
    /// They do not fit the game.
    #[error("the weights are for {game}, with {theirs} features; this game has {ours}")]
    OtherGame {
        /// What they were trained on.
        game: String,
        /// Its number of features.
        theirs: usize,
        /// That of this game.
        ours: usize,
    },
    /// A search failed.
    #[error(transparent)]
    Search(#[from] plywise::Error),
}
