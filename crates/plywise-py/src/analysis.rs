//! Solving and searching the bundled games: one position, or many.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use plywise::Cancel;
use plywise_cli::{Catalogue, embed};
use pyo3::prelude::*;

use crate::errors::raised;
use crate::stream::Source;
use crate::waiting::{aside, wait};

/// A `solve` or `search` command, without its position.
#[pyclass(frozen)]
pub(crate) struct Analysis(Arc<embed::Analysis>);

#[pymethods]
impl Analysis {
    #[new]
    fn new(args: Vec<String>) -> PyResult<Self> {
        embed::analysis(&Catalogue::bundled(), &args).map(|it| Self(it.into())).map_err(raised)
    }

    #[getter]
    fn threads(&self) -> usize {
        self.0.threads()
    }

    fn look(&self, text: &str, then: Option<&str>) -> PyResult<String> {
        json(self.0.look(text, then))
    }

    fn answer(&self, py: Python<'_>, text: String) -> PyResult<String> {
        let analysis = self.0.clone();
        json(aside(py, move |cancel| analysis.engine(cancel)(&text))?)
    }

    fn pool(&self, engines: usize) -> PyResult<Pool> {
        embed::Pool::start(&self.0, engines).map(Pool).map_err(raised)
    }

    fn items(&self, more: Py<PyAny>) -> Items {
        Items(Mutex::new(Box::new(self.0.items(Source::new(more)))))
    }

    fn fingerprint(&self, more: Py<PyAny>) -> PyResult<u64> {
        Ok(self.0.fingerprint(Source::new(more))?)
    }

    /// The rows that `--output` would save for these items.
    fn saved_rows(&self, py: Python<'_>, fingerprint: u64, items: Vec<Place>) -> PyResult<String> {
        let analysis = self.0.clone();
        let rows = move |cancel: Cancel| {
            let (stamper, mut engine) =
                (embed::Stamper::new(&analysis, fingerprint), analysis.engine(cancel.clone()));
            let row = |place| {
                let item = item(place);
                Ok(stamper.row(&item, &embed::Answer::to(&item, &mut engine)?))
            };
            items.into_iter().take_while(|_| !cancel.is_cancelled()).map(row).collect()
        };
        aside::<anyhow::Result<_>>(py, rows)?.map_err(raised)
    }

    /// What stands in a saved row for this version and these weights.
    #[getter]
    fn engine(&self) -> String {
        embed::Stamper::new(&self.0, 0).engine().into()
    }

    /// For each saved row, whether it can stay as the answer to its item.
    fn can_keep(&self, fingerprint: u64, rows: Vec<(String, Place)>) -> Vec<bool> {
        let stamper = embed::Stamper::new(&self.0, fingerprint);
        let can_keep = |(row, place): (String, Place)| {
            embed::Earlier::parse(row.as_bytes())
                .is_ok_and(|row| stamper.can_keep(&row, &item(place)))
        };
        rows.into_iter().map(can_keep).collect()
    }
}

fn item((line, text, error): Place) -> embed::Item {
    embed::Item::new(line, error.map_or(Ok(text), Err))
}

/// An item as Python pickles it: its line, its text, and why it has none.
type Place = (u64, String, Option<String>);

/// A line of a file.
#[pyclass(frozen, get_all)]
pub(crate) struct Item {
    place: Place,
    notice: Option<String>,
}

/// The lines of a file.
#[pyclass(frozen)]
pub(crate) struct Items(Mutex<Box<dyn Iterator<Item = io::Result<embed::Item>> + Send>>);

#[pymethods]
impl Items {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self) -> PyResult<Option<Item>> {
        Ok(locked(&self.0).next().transpose()?.map(|embed::Item { line, text, notice }| {
            let error = text.as_ref().err().map(ToString::to_string);
            Item { place: (line, text.unwrap_or_default(), error), notice }
        }))
    }
}

/// Engines that take positions as they come.
#[pyclass(frozen)]
pub(crate) struct Pool(embed::Pool);

#[pymethods]
impl Pool {
    fn submit(&self, text: String) -> Ticket {
        Ticket(Mutex::new(self.0.submit(text)))
    }

    fn stop(&self) {
        self.0.stop();
    }
}

/// Where one position's result arrives.
#[pyclass(frozen)]
pub(crate) struct Ticket(Mutex<embed::Ticket>);

#[pymethods]
impl Ticket {
    fn wait(&self, py: Python<'_>) -> PyResult<String> {
        json(wait(py, |time| locked(&self.0).wait(time))?)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn json(result: anyhow::Result<impl serde::Serialize>) -> PyResult<String> {
    result.and_then(|it| Ok(serde_json::to_string(&it)?)).map_err(raised)
}
