//! The options of games, such as a board's size: as a game declares them, and as a user gives them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use crate::Error;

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

/// The values given for a game's options.
#[derive(Clone, Default)]
pub struct GameOptions(BTreeMap<&'static str, String>);

impl GameOptions {
    /// Gives the option `name` a value.
    pub fn set(&mut self, name: &'static str, value: impl Into<String>) {
        self.0.insert(name, value.into());
    }

    /// Each that was given, with its value.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|(&name, value)| (name, value.as_str()))
    }

    /// The value of the option `name`, if it was given.
    ///
    /// # Errors
    /// The value is not a `T`.
    pub fn parse<T: FromStr<Err: Display>>(&self, name: &str) -> anyhow::Result<Option<T>> {
        let value = self.0.get(name).map(|text| text.parse());
        Ok(value.transpose().map_err(|cause| Error::of_option(name, format_args!(": {cause}")))?)
    }
}
