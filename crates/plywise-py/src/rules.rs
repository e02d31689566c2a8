//! A game written in Python, as the commands take it.

use std::sync::Arc;

use plywise::{Cancel, Check, catch_abort};
use plywise_cli::{Catalogue, Entry, Playable, embed};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::analysis::json;
use crate::game::PyGame;
use crate::hooks::{Hooks, Shared};

/// A position, with one set of functions for each way to play it.
#[pyclass(frozen)]
pub(crate) struct Rules {
    shared: Arc<Shared>,
    start: Py<PyAny>,
    variants: Vec<Arc<Hooks>>,
}

#[pymethods]
impl Rules {
    #[new]
    fn new(start: Bound<'_, PyAny>, variants: Vec<Hooks>, names_are_indexes: bool) -> Self {
        let shared = Shared::new(start.py(), names_are_indexes);
        let variants = variants.into_iter().map(Arc::new).collect();
        Self { shared: shared.into(), start: start.unbind(), variants }
    }

    #[getter]
    fn moves(&self, py: Python<'_>) -> Py<PyList> {
        self.shared.moves.clone_ref(py)
    }

    /// The result of a `solve` or `search` command.
    fn answer(&self, args: Vec<String>) -> PyResult<String> {
        json(self.guard(|| embed::analysis(&self.catalogue(), &args)?.engine(Cancel::new())(""))?)
    }

    /// The kind, the detail and the moves of the first fault.
    fn check(
        &self,
        games: u32,
        nodes: u64,
        seed: u64,
    ) -> PyResult<Option<(String, String, Vec<String>)>> {
        let check = Check::new().games(games).nodes(nodes).seed(seed);
        let fault = self.guard(|| check.run(&self.variants()[0]).err())?;
        Ok(fault.map(|it| (format!("{:?}", it.kind), it.to_string(), it.moves)))
    }
}

impl Rules {
    /// Does `work`, which may run the game's code, and raises what that raised.
    pub(crate) fn guard<T>(&self, work: impl FnOnce() -> T) -> PyResult<T> {
        let result = catch_abort(|| Ok(work()));
        match self.shared.failure.get() {
            Some(error) => Err(Python::attach(|py| error.clone_ref(py))),
            None => result.map_err(|error| crate::errors::raised(error.into())),
        }
    }

    /// The one game `game`, whose option `--variant` picks the functions.
    pub(crate) fn catalogue(&self) -> Catalogue {
        let variants = self.variants();
        let entry = Entry::from_options("game", move |options| {
            let chosen = variants.get::<usize>(options.parse("variant")?.unwrap_or(0));
            Ok(Playable::new(chosen.ok_or(anyhow::anyhow!("no such variant"))?.clone()))
        });
        Catalogue::new().with(entry.side_option("variant", "N", ""))
    }

    fn variants(&self) -> Vec<PyGame> {
        self.variants.iter().map(|hooks| PyGame::new(&self.shared, hooks, &self.start)).collect()
    }
}
