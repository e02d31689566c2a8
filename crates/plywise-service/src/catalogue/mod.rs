//! The games that the front ends know. None of them names a game.

#[cfg(feature = "bundled")]
mod bundled;
mod game_options;
mod protocol;

pub use game_options::{GameOption, GameOptions};
pub use protocol::{Identity, Protocol, Stones};

use crate::options::Given;
use crate::{CommandGame, Error, Message, Playable, Result};

/// A list of games.
#[derive(Default)]
#[must_use]
pub struct Catalogue {
    entries: Vec<Entry>,
    /// What the program calls itself.
    pub identity: Identity,
    /// Whether it began as the catalogue of the bundled games.
    pub has_bundled_games: bool,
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

    /// Those of the games.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.entries.iter().map(|entry| entry.name)
    }

    /// The options of all games. Several may have one of the same name.
    pub fn options(&self) -> impl Iterator<Item = &GameOption> {
        self.entries.iter().flat_map(|entry| &entry.options)
    }

    /// Refuses a name that no game has.
    pub fn game_options(&self, given: Vec<Given>) -> Result<GameOptions> {
        let mut options = GameOptions::default();
        for (name, value) in given {
            let unknown = || Error::Usage(Message::from("no game has an option ").option(&name));
            let name = self.options().find(|it| it.name == name).ok_or_else(unknown)?.name;
            value.into_iter().for_each(|value| options.set(name, value));
        }
        Ok(options)
    }

    /// That of the game `name`.
    pub fn protocol(&self, name: &str) -> Protocol {
        self.entry(name).map(|entry| entry.protocol).unwrap_or_default()
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
    }

    /// Each game that has positions for `bench`, with them.
    pub fn benches(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.entries.iter().filter_map(|entry| Some((entry.name, entry.bench?)))
    }

    /// The game `name` for a side of a match, which adds its `own` options.
    pub fn open_side(
        &self,
        name: &str,
        options: &GameOptions,
        own: &GameOptions,
    ) -> Result<Playable> {
        let mut options = options.clone();
        for (option, value) in own.given() {
            if self.options().any(|it| it.name == option && it.is_of_rules) {
                return Err(Error::of_option(
                    option,
                    " changes the rules, so it is for the whole match",
                ));
            }
            options.set(option, value);
        }
        self.open(name, &options)
    }

    /// The game `name`, with these options.
    pub fn open(&self, name: &str, options: &GameOptions) -> Result<Playable> {
        let names = || self.names().collect::<Vec<_>>().join(", ");
        let unknown =
            || Error::Usage(format!("there is no game {name:?}; there are {}", names()).into());
        let entry = self.entry(name).ok_or_else(unknown)?;
        match options.given().find(|&(given, _)| entry.options.iter().all(|it| it.name != given)) {
            Some((foreign, _)) => {
                Err(Error::Usage(Message::from(format!("{name} has no option ")).option(foreign)))
            }
            None => Ok((entry.open)(options)?),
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
    /// use plywise_service::{Entry, Playable};
    ///
    /// let entry = Entry::from_options("five", |options| {
    ///     let size = options.parse("size")?.unwrap_or(15);
    ///     anyhow::ensure!(size % 2 == 1, "the size must be odd");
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

    /// Declares the flag `--name VALUE_NAME`, for an option that may change the rules. No
    /// command may have a flag of that name.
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
