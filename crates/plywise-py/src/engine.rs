//! An engine that keeps its table from call to call.

use std::sync::{Arc, Mutex};

use plywise::Cancel;
use plywise_service::options::{
    ChooseOptions, Given, PlayerOptions, SearchOptions, SolveOptions, all_cores,
};
use plywise_service::session::Session;
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::errors::{locked, read};
use crate::subject::Subject;
use crate::waiting::Call;

#[pyclass(frozen)]
pub(crate) struct Engine {
    subject: Subject,
    session: Arc<Mutex<Box<dyn Session>>>,
    /// That of the last request.
    cancel: Mutex<Cancel>,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(subject: Subject, given: Vec<Given>) -> PyResult<Self> {
        let resources = read::<PlayerOptions>(&given, &[])?.resources(all_cores());
        let session = Arc::new(Mutex::new(subject.game.session(resources, true)));
        Ok(Self { subject, session, cancel: Mutex::default() })
    }

    /// `position` is a text, or an object of the game in Python.
    fn ask<'py>(
        &self,
        request: &str,
        position: Bound<'py, PyAny>,
        given: Vec<Given>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let task = match request {
            "solve" => read::<SolveOptions>(&given, &[])?.task(),
            "search" => read::<SearchOptions>(&given, &[])?.task(),
            _ => read::<ChooseOptions>(&given, &[])?.task(),
        };
        let (py, mut text) = (position.py(), String::new());
        match &self.subject.own {
            Some(own) => *locked(&own.shared.position) = Some(position.unbind().into()),
            None => text = position.extract()?,
        }
        let (cancel, session, is_heard) = (Cancel::new(), self.session.clone(), progress.is_some());
        *locked(&self.cancel) = cancel.clone();
        let call = Call { cancel, progress: progress.as_ref(), ..self.subject.call() };
        let row = call.run(py, move |context, report| {
            locked(&session).analyse(
                Some(&text),
                &task,
                &context.cancel,
                is_heard.then_some(report),
            )
        })?;
        Ok(pythonize(py, &row)?)
    }

    fn cancel(&self) {
        locked(&self.cancel).cancel();
    }

    fn clear(&self) {
        locked(&self.session).forget();
    }
}
