//! What a line of a file comes to.

use serde::Serialize;

use crate::reading::Item;
use crate::session::Row;
use crate::{Error, Result};

/// A result, or why the line has none.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    /// The line held a position.
    Result(Box<Row>),
    /// It did not.
    Error {
        /// Its number.
        line: u64,
        /// The cause.
        error: String,
    },
}

impl Answer {
    /// Puts `item` to `engine`.
    ///
    /// # Errors
    /// The fault is the machine's, and not the line's.
    pub fn to(item: &Item, engine: impl FnOnce(&str) -> Result<Row>) -> Result<Self> {
        use plywise::Error::{Memory, Thread};
        let result = item.text.as_deref().map_err(|cause| cause.clone().into()).and_then(engine);
        match result {
            Ok(row) => Ok(Self::Result(Box::new(Row { line: Some(item.line), ..row }))),
            Err(error @ Error::Search(Memory { .. } | Thread(_))) => Err(error),
            Err(error) => Ok(Self::Error { line: item.line, error: error.to_string() }),
        }
    }

    /// Whether the search was cancelled.
    pub fn is_interrupted(&self) -> bool {
        matches!(self, Self::Result(row) if row.stop == "interrupted")
    }
}
