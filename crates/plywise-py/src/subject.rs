//! The game of a request: a bundled one with its options, or one that is written in Python.

use std::sync::Arc;

use plywise::Check;
use plywise_cli::host::read_weights;
use plywise_service::options::{CpuOptions, Given};
use plywise_service::train::Weights;
use plywise_service::{Catalogue, Context, Error, GameOptions, Playable, Result};
use pyo3::prelude::*;
use pyo3::types::PyList;
use pythonize::pythonize;

use crate::errors::{raised, read};
use crate::game::PyGame;
use crate::hooks::{Hooks, Shared};
use crate::waiting::Call;

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub(crate) struct Subject {
    pub(crate) name: String,
    pub(crate) options: GameOptions,
    pub(crate) game: Playable,
    pub(crate) own: Option<PyGame>,
}

#[pymethods]
impl Subject {
    #[new]
    fn new(name: String, given: Vec<Given>) -> PyResult<Self> {
        let catalogue = Catalogue::bundled();
        let mut options = catalogue.game_options(given).map_err(raised)?;
        options.read = Some(read_weights);
        Ok(Self {
            game: catalogue.open(&name, &options).map_err(raised)?,
            name,
            options,
            own: None,
        })
    }

    #[staticmethod]
    fn of_game(start: Bound<'_, PyAny>, hooks: Hooks, names_are_indexes: bool) -> PyResult<Self> {
        let shared = Arc::new(Shared::new(start.py(), names_are_indexes));
        Self::of_start(&shared, hooks, &start.unbind())
    }

    /// The same game for a side of a match, with options of its own.
    fn side(&self, given: Vec<Given>) -> PyResult<Self> {
        let catalogue = Catalogue::bundled();
        let open = |own| catalogue.open_side(&self.name, &self.options, &own);
        Ok(Self {
            game: catalogue.game_options(given).and_then(open).map_err(raised)?,
            ..self.clone()
        })
    }

    /// The same game in Python, with other functions.
    fn variant(&self, start: Py<PyAny>, hooks: Hooks) -> PyResult<Option<Self>> {
        self.own.as_ref().map(|own| Self::of_start(&own.shared, hooks, &start)).transpose()
    }

    /// The same game in Python, with the weights of a file.
    fn trained(&self, path: &str) -> PyResult<Self> {
        let weights = Weights::from_bytes(&read_weights(path).map_err(raised)?);
        let open = || {
            weights
                .map_err(Error::from)
                .and_then(|it| self.fitted(&it))
                .map_err(|it| it.within(path))
        };
        let game = self.own.as_ref().map(|own| own.shared.guard(open)).transpose()?;
        Ok(Self {
            game: game.transpose().map_err(raised)?.unwrap_or(self.game.clone()),
            ..self.clone()
        })
    }

    /// What the indexes of a game in Python stand for.
    #[getter]
    fn moves(&self, py: Python<'_>) -> Option<Py<PyList>> {
        Some(self.own.as_ref()?.shared.moves.clone_ref(py))
    }

    /// The first move that it has met and that equals this one. That is the one that it names.
    fn interned<'py>(&self, mv: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let Some(own) = &self.own else { return Ok(mv) };
        own.shared.moves.bind(mv.py()).get_item(own.shared.index_of(&mv)? as usize)
    }

    fn look<'py>(
        &self,
        py: Python<'py>,
        text: &str,
        then: Option<&str>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.game.look(text, then).map_err(raised)?)?)
    }

    fn perft(&self, py: Python<'_>, text: String, depth: u32, given: Vec<Given>) -> PyResult<u64> {
        let instructions = read::<CpuOptions>(&given, &[])?.instructions().map_err(raised)?;
        self.ask(py, move |game, _| game.perft(&text, depth, instructions))
    }

    /// The kind, the detail and the moves of the first fault.
    fn check(
        &self,
        games: u32,
        nodes: u64,
        seed: u64,
    ) -> PyResult<Option<(String, String, Vec<String>)>> {
        let Some(own) = &self.own else { return Ok(None) };
        let fault = own
            .shared
            .guard(|| Check::new().games(games).nodes(nodes).seed(seed).run(own).err())?;
        Ok(fault.map(|it| (format!("{:?}", it.kind), it.to_string(), it.moves)))
    }
}

impl Subject {
    fn of_start(shared: &Arc<Shared>, hooks: Hooks, start: &Py<PyAny>) -> PyResult<Self> {
        let name = hooks.name.clone();
        let own = shared.guard(|| PyGame::new(shared, &Arc::new(hooks), start))?;
        let game = Playable::new(own.clone());
        Ok(Self { name, options: GameOptions::default(), game, own: Some(own) })
    }

    pub(crate) fn fitted(&self, weights: &Weights) -> Result<Playable> {
        match weights.game == self.name {
            true => self.game.trained(weights),
            false => Err(Error::Usage(
                format!("the weights are for {}, and not for {}", weights.title(), self.name)
                    .into(),
            )),
        }
    }

    pub(crate) fn call(&self) -> Call<'_> {
        Call { shared: self.own.as_ref().map(|own| &*own.shared), ..Call::default() }
    }

    pub(crate) fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        request: impl FnOnce(&Playable, &Context<'_>) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let game = self.game.clone();
        self.call().run::<(), _>(py, move |context, _| request(&game, context))
    }
}
