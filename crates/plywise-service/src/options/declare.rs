//! Options as data, so that a command line and Python's keywords come from one declaration.

use crate::{Error, Message, Result};

/// One option. A field that does not apply is empty.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    /// With underscores.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// The group that it is listed in.
    pub heading: &'static str,
    /// What its value is called. A switch has none, and a list has `…`.
    pub value: &'static str,
    /// The text of its value, if none is given.
    pub default: &'static str,
    /// The usual spellings of its values, if they are few, with spaces between.
    pub choices: &'static str,
    /// Another name.
    pub alias: &'static str,
    /// What it cannot be given with, with spaces between.
    pub not: &'static str,
    /// What it cannot be given without.
    pub needs: &'static str,
}

impl Declaration {
    pub(crate) const fn new(name: &'static str, help: &'static str, heading: &'static str) -> Self {
        Self {
            name,
            help,
            heading,
            value: "",
            default: "",
            choices: "",
            alias: "",
            not: "",
            needs: "",
        }
    }
}

/// An option's name, and the text of its value. `None` leaves it as it is.
pub type Given = (String, Option<String>);

/// The options of a request.
pub trait Options: Default {
    /// All of them, in the order of a help text.
    fn declared() -> Vec<Declaration>;

    /// Reads `text` as the value of the option `name`, if there is one of that name.
    fn set(&mut self, name: &str, text: &str) -> Option<std::result::Result<(), String>>;

    /// The defaults, changed as `given`, with no look at which options go together.
    fn parse(given: &[Given]) -> Result<(Self, Vec<Declaration>)> {
        let (mut options, declared, mut used) = (Self::default(), Self::declared(), Vec::new());
        for (name, text) in given {
            let unknown = || Error::Usage(Message::from("there is no option ").option(name));
            let it = declared
                .iter()
                .find(|it| it.name == name || it.alias == name)
                .ok_or_else(unknown)?;
            if let Some(text) =
                text.as_ref().filter(|&text| !it.value.is_empty() || text != "false")
            {
                options.set(it.name, text).ok_or_else(unknown)?.map_err(|cause| {
                    let refusal =
                        Message::from(format!("invalid value {text:?} for ")).option(name);
                    Error::Usage(refusal.text(format_args!(": {cause}")))
                })?;
                used.push(*it);
            }
        }
        Ok((options, used))
    }

    /// The same with that look. `also` names the request's other parts, such as a `file`.
    fn read(given: &[Given], also: &[&str]) -> Result<Self> {
        let (options, used) = Self::parse(given)?;
        let is_used = |name: &&str| also.contains(name) || used.iter().any(|it| it.name == *name);
        for it in &used {
            let clash =
                it.not.split(' ').find(is_used).map(|other| (" cannot be used with ", other));
            let lack =
                it.needs.split_whitespace().find(|it| !is_used(it)).map(|it| (" needs ", it));
            if let Some((words, other)) = clash.or(lack) {
                return Err(Error::Usage(
                    Message::default().option(it.name).text(words).option(other),
                ));
            }
        }
        Ok(options)
    }
}

impl<A: Options, B: Options> Options for (A, B) {
    fn declared() -> Vec<Declaration> {
        [A::declared(), B::declared()].concat()
    }

    fn set(&mut self, name: &str, text: &str) -> Option<std::result::Result<(), String>> {
        self.0.set(name, text).or_else(|| self.1.set(name, text))
    }
}

/// Declares a struct of [`Options`]. Each field has its help, the function that reads its value,
/// and any other fields of its [`Declaration`]. After `and` come the groups that it includes.
macro_rules! options {
    ($(
        $(#[doc = $about:literal])+
        pub struct $options:ident $(under $heading:literal)? {$(
            $(#[doc = $help:literal])+
            #[option($read:expr $(, $key:ident = $text:literal)*)]
            $name:ident: $type:ty,
        )*} $(and { $($group:ident: $group_type:ty),+ })?
    )+) => {$(
        $(#[doc = $about])+
        #[derive(Clone, Debug, PartialEq)]
        pub struct $options {
            $($(#[doc = $help])+ pub $name: $type,)*
            $($(#[doc = "A group of options."] pub $group: $group_type,)+)?
        }

        impl $options {
            const OWN: &[$crate::options::Declaration] = {
                const HEADING: &str = concat!($($heading)?);
                &[$($crate::options::Declaration {
                    $($key: $text,)*
                    ..$crate::options::Declaration::new(stringify!($name), concat!($($help),+), HEADING)
                }),*]
            };
        }

        impl Default for $options {
            fn default() -> Self {
                let mut options = Self { $($name: Default::default(),)* $($($group: Default::default(),)+)? };
                for it in Self::OWN.iter().filter(|it| !it.default.is_empty()) {
                    let is_read = $crate::options::Options::set(&mut options, it.name, it.default);
                    debug_assert_eq!(is_read, Some(Ok(())));
                }
                options
            }
        }

        impl $crate::options::Options for $options {
            fn declared() -> Vec<$crate::options::Declaration> {
                [Self::OWN.to_vec() $($(, <$group_type>::declared())+)?].concat()
            }

            fn set(&mut self, name: &str, text: &str) -> Option<std::result::Result<(), String>> {
                match name {
                    $(stringify!($name) => Some(($read)(text).map(|value| self.$name = value.into())),)*
                    _ => None $($(.or_else(|| self.$group.set(name, text)))+)?,
                }
            }
        }
    )+};
}

pub(crate) use options;
