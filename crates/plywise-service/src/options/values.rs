//! Reading the values of options.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use plywise::textbook::Fail;
use plywise::{MAX_DEPTH, MAX_THREADS};

pub(crate) type Read<T> = Result<T, String>;

pub(crate) fn parsed<T: FromStr<Err: Display>>(text: &str) -> Read<T> {
    text.trim().parse().map_err(|cause: T::Err| cause.to_string())
}

pub(crate) fn switch(text: &str) -> Read<bool> {
    one_of(text, &[("true 1", true), ("false 0", false)])
}

pub(crate) fn within<T: FromStr + PartialOrd + Display>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Read<T> {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

pub(crate) fn depth(least: u32) -> impl Fn(&str) -> Read<u32> {
    within(least..=MAX_DEPTH)
}

pub(crate) fn threads(text: &str) -> Read<usize> {
    within(1..=MAX_THREADS)(text)
}

pub(crate) fn time(text: &str) -> Read<Duration> {
    humantime::parse_duration(text).map_err(|cause| cause.to_string())
}

pub(crate) fn window(text: &str) -> Read<(f64, f64)> {
    match list(parsed::<f64>)(text).as_deref() {
        Ok(&[low, high]) if low < high => Ok((low, high)),
        Ok([_, _]) => Err("LO must be less than HI".into()),
        _ => Err("expected two numbers with a comma between, such as -4,10".into()),
    }
}

pub(crate) fn fail(text: &str) -> Read<Fail> {
    one_of(text, &[("soft", Fail::Soft), ("hard", Fail::Hard)])
}

pub(crate) fn list<T>(read: impl Fn(&str) -> Read<T>) -> impl Fn(&str) -> Read<Vec<T>> {
    move |text| text.split(',').map(&read).collect()
}

/// Each choice has its spellings, with spaces between and the usual one first.
pub(crate) fn one_of<T: Clone>(text: &str, choices: &[(&str, T)]) -> Read<T> {
    let is_meant = |it: &&(&str, T)| it.0.split(' ').any(|name| name.eq_ignore_ascii_case(text));
    choices.iter().find(is_meant).map(|it| it.1.clone()).ok_or_else(|| {
        let names: Vec<_> = choices.iter().filter_map(|it| it.0.split(' ').next()).collect();
        format!("choose from {}", names.join(", "))
    })
}
