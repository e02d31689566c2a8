//! The options of games, such as a board's size: as a game declares them, and as a user gives them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use crate::Error;

/// Gives the content of a file, by its name.
type Reader = fn(&str) -> anyhow::Result<Vec<u8>>;

/// An option that a game declares.
#[derive(Clone, Copy)]
pub struct GameOption {
    /// As a flag has it, without the dashes in front.
    pub name: &'static str,
    /// What its value is called.
    pub value_name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// Whether it may change the rules.
    pub is_of_rules: bool,
}

/// The option that every game has.
pub(super) const EVAL: GameOption = GameOption {
    name: "eval",
    value_name: "FILE",
    help: "Evaluate with the weights that `train` wrote to this file",
    is_of_rules: false,
};

/// The values given for a game's options.
#[derive(Clone, Default)]
pub struct GameOptions {
    values: BTreeMap<&'static str, String>,
    /// How the front end reads the file that `eval` names.
    pub read: Option<Reader>,
}

impl GameOptions {
    pub(super) fn take(&mut self, name: &str) -> Option<String> {
        self.values.remove(name)
    }

    /// Gives the option `name` a value.
    pub fn set(&mut self, name: &'static str, value: impl Into<String>) {
        self.values.insert(name, value.into());
    }

    /// Each that was given, with its value.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.values.iter().map(|(&name, value)| (name, value.as_str()))
    }

    /// The value of the option `name`, if it was given.
    ///
    /// # Errors
    /// The value is not a `T`.
    pub fn parse<T: FromStr<Err: Display>>(&self, name: &str) -> anyhow::Result<Option<T>> {
        let value = self.values.get(name).map(|text| text.parse());
        Ok(value.transpose().map_err(|cause| Error::of_option(name, format_args!(": {cause}")))?)
    }
}
