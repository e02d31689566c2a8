//! The options of games, such as a board's size: as a game declares them, and as a user gives them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use anyhow::anyhow;
use clap::{Arg, ArgMatches, Command};

#[derive(Clone, Copy)]
pub(crate) struct GameOption {
    pub(crate) name: &'static str,
    pub(crate) value_name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) is_of_rules: bool,
}

/// Each name of an option, with what the games that have it say of it.
pub(crate) struct Declared(BTreeMap<&'static str, Vec<GameOption>>);

impl Declared {
    pub(crate) fn new(options: impl Iterator<Item = GameOption>) -> Self {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        options.for_each(|option| by_name.entry(option.name).or_default().push(option));
        Self(by_name)
    }

    /// A flag of the same name gives way, so that no new flag can break a game.
    pub(crate) fn add_to(&self, command: Command) -> Command {
        let give_way = |flag: Arg| match flag.get_long() {
            Some(name) if self.0.contains_key(name) => flag.clone().long(format!("plywise-{name}")),
            _ if flag.get_all_aliases().iter().flatten().any(|it| self.0.contains_key(it)) => {
                flag.alias(None)
            }
            _ => flag,
        };
        command.mut_args(give_way).args(self.0.iter().map(|(&name, uses)| {
            let helps: Vec<_> = uses.iter().map(|option| option.help).collect();
            let arg = Arg::new(identity(name)).long(name).value_name(uses[0].value_name);
            arg.help(helps.join(". ")).help_heading("Options of some games")
        }))
    }

    pub(crate) fn of_rules(&self) -> impl Iterator<Item = &'static str> {
        self.0.values().filter_map(|uses| uses.iter().find(|it| it.is_of_rules)).map(|it| it.name)
    }

    pub(crate) fn given_in(&self, matches: &ArgMatches) -> GameOptions {
        let given =
            |&name| Some((name, matches.try_get_one::<String>(&identity(name)).ok()??.clone()));
        GameOptions(self.0.keys().filter_map(given).collect())
    }
}

fn identity(name: &str) -> String {
    format!("the game's {name}")
}

/// The values given for a game's options.
#[derive(Clone, Default)]
pub struct GameOptions(BTreeMap<&'static str, String>);

impl GameOptions {
    pub(crate) fn set(&mut self, name: &'static str, value: impl Into<String>) {
        self.0.insert(name, value.into());
    }

    pub(crate) fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|(&name, value)| (name, value.as_str()))
    }

    /// The name of one that was given, if any was.
    pub(crate) fn any_given(&self) -> Option<&'static str> {
        self.0.keys().next().copied()
    }

    /// The value of `--name`, if it was given.
    ///
    /// # Errors
    /// The value is not a `T`.
    pub fn parse<T: FromStr<Err: Display>>(&self, name: &str) -> anyhow::Result<Option<T>> {
        let value = self.0.get(name).map(|text| text.parse());
        value.transpose().map_err(|cause| anyhow!("--{name}: {cause}"))
    }
}
