//! Rust's errors as the package's exceptions.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use plywise_service::Error;
use plywise_service::options::{Given, Options};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(plywise._errors, PlywiseWarning);
import_exception!(plywise._errors, PositionError);
import_exception!(plywise._errors, SearchError);
import_exception!(plywise._errors, UsageError);

/// How a message names an option.
pub(crate) fn keyword(name: &str) -> String {
    if name == "with" { "with_" } else { name }.into()
}

pub(crate) fn raised(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    let (message, kind) = (format!("{error:#}"), error.downcast_ref().map(io::Error::kind));
    match (error.downcast(), kind) {
        // This gives back the exception of a Python stream as it was.
        (Ok(Error::Io(cause)), _) => cause.into(),
        (Ok(Error::Position(cause)), _) => PositionError::new_err(cause),
        (Ok(Error::Usage(cause)), _) => UsageError::new_err(cause.spelled(keyword)),
        (Ok(_), _) => SearchError::new_err(message),
        (Err(other), Some(kind)) => match other.downcast::<io::Error>() {
            Ok(cause) if cause.get_ref().is_some_and(|it| it.is::<PyErr>()) => cause.into(),
            _ => io::Error::new(kind, message).into(),
        },
        (Err(_), None) => UsageError::new_err(message),
    }
}

pub(crate) fn read<T: Options>(given: &[Given], also: &[&str]) -> PyResult<T> {
    T::read(given, also).map_err(raised)
}

/// A game's exception unwinds through a lock, and leaves what it guards whole.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
