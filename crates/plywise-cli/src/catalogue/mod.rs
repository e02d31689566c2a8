//! The games that the commands know. No command names a game.

#[cfg(feature = "bundled")]
mod bundled;
mod playable;

use anyhow::{Context, bail};

pub use playable::Playable;

use crate::options::{Declared, GameOption};
use crate::protocol::Identity;
use crate::{CommandGame, GameOptions, Protocol};

/// A list of games.
#[derive(Default)]
#[must_use]
pub struct Catalogue {
    entries: Vec<Entry>,
    pub(crate) identity: Identity,
    /// The examples of `--help` are for those.
    pub(crate) has_bundled_games: bool,
}

impl Catalogue {
    /// A catalogue with no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, in place of any of the same name.
    pub fn with(mut self, entry: Entry) -> Self {
        self.entries.retain(|other| other.name != entry.name);
        self.entries.push(entry);
        self
    }

    /// What the program calls itself in `--version`, and to a GUI. The default is Plywise.
    pub fn program(self, name: &'static str, version: &'static str) -> Self {
        Self { identity: Identity { name, version }, ..self }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.entries.iter().map(|entry| entry.name)
    }

    pub(crate) fn options(&self) -> Declared {
        Declared::new(self.entries.iter().flat_map(|entry| entry.options.iter().copied()))
    }

    pub(crate) fn protocol(&self, name: &str) -> Protocol {
        self.entry(name).map(|entry| entry.protocol).unwrap_or_default()
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
    }

    /// Each game that has positions for `bench`, with them.
    pub(crate) fn benches(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.entries.iter().filter_map(|entry| Some((entry.name, entry.bench?)))
    }

    pub(crate) fn open(&self, name: &str, options: &GameOptions) -> anyhow::Result<Playable> {
        let entry = self.entry(name).with_context(|| format!("there is no game {name:?}"))?;
        match options.given().find(|&(given, _)| entry.options.iter().all(|it| it.name != given)) {
            Some((foreign, _)) => bail!("{name} has no option --{foreign}"),
            None => (entry.open)(options),
        }
    }
}

type Opener = dyn Fn(&GameOptions) -> anyhow::Result<Playable>;

/// One game of a [`Catalogue`].
#[must_use]
pub struct Entry {
    name: &'static str,
    options: Vec<GameOption>,
    bench: Option<&'static str>,
    protocol: Protocol,
    open: Box<Opener>,
}

impl Entry {
    /// The game that begins at `start`.
    pub fn new(name: &'static str, start: impl CommandGame) -> Self {
        Self::from_options(name, move |_| Ok(Playable::new(start.clone())))
    }

    /// A game that depends on its [options](Entry::option).
    ///
    /// ```
    /// # use plywise_games::gomoku::{Gomoku, Rule};
    /// use plywise_cli::{Entry, Playable};
    ///
    /// let entry = Entry::from_options("five", |options| {
    ///     let size = options.parse("size")?.unwrap_or(15);
    ///     plywise_cli::anyhow::ensure!(size % 2 == 1, "the size must be odd");
    ///     Ok(Playable::new(Gomoku::new(size, Rule::default())?))
    /// });
    /// let entry = entry.option("size", "N", "The side of the board");
    /// ```
    pub fn from_options(
        name: &'static str,
        open: impl Fn(&GameOptions) -> anyhow::Result<Playable> + 'static,
    ) -> Self {
        Self {
            name,
            options: Vec::new(),
            bench: None,
            protocol: Protocol::Uci,
            open: Box::new(open),
        }
    }

    /// Declares the flag `--name VALUE_NAME`, for an option that may change the rules. If a
    /// command has a flag of that name, in this release or a later one, it becomes `--plywise-name`.
    pub fn option(
        mut self,
        name: &'static str,
        value_name: &'static str,
        help: &'static str,
    ) -> Self {
        self.options.push(GameOption { name, value_name, help, is_of_rules: true });
        self
    }

    /// The same for an option that does not, such as the evaluation. The sides of a match may
    /// differ in it.
    pub fn side_option(
        mut self,
        name: &'static str,
        value_name: &'static str,
        help: &'static str,
    ) -> Self {
        self.options.push(GameOption { name, value_name, help, is_of_rules: false });
        self
    }

    /// The protocol of `engine`, and of outside engines in `match`. UCI by default.
    pub fn protocol(self, protocol: Protocol) -> Self {
        Self { protocol, ..self }
    }

    /// Positions for `bench`, one a line, each with its score.
    pub fn bench(self, positions: &'static str) -> Self {
        Self { bench: Some(positions), ..self }
    }
}
