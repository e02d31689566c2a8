//! Waiting for native work without the GIL, and with an ear for Ctrl-C.

use std::ffi::CString;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use plywise::{Cancel, catch_abort};
use plywise_service::{Context, Event, Result};
use pyo3::prelude::*;
use pythonize::pythonize;
use serde::Serialize;

use crate::errors::{PlywiseWarning, SearchError, keyword, raised};
use crate::hooks::Shared;

const GLANCE: Duration = Duration::from_millis(10);

/// Calls `receive`, with the time that it may take, until it has something.
pub(crate) fn wait<T: Send>(
    py: Python<'_>,
    mut receive: impl FnMut(Duration) -> std::result::Result<T, RecvTimeoutError> + Send,
) -> PyResult<T> {
    loop {
        py.check_signals()?;
        match py.detach(|| receive(GLANCE)) {
            Ok(received) => return Ok(received),
            Err(RecvTimeoutError::Timeout) => {}
            Err(_) => return Err(SearchError::new_err("the engine has stopped")),
        }
    }
}

/// A call from Python. All its callbacks run on the caller's thread.
#[derive(Default)]
pub(crate) struct Call<'a> {
    /// That of a game in Python, which is searched on this thread too.
    pub(crate) shared: Option<&'a Shared>,
    pub(crate) cancel: Cancel,
    pub(crate) progress: Option<&'a Py<PyAny>>,
}

enum News<P, T> {
    Event(Event),
    Progress(P),
    Done(Result<T>),
}

impl Call<'_> {
    /// After an exception the switch is thrown, and `work` ends unwatched.
    pub(crate) fn run<P: Serialize + Send + 'static, T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Context<'_>, &dyn Fn(P)) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let ((sender, news), cancel) = (mpsc::channel(), self.cancel.clone());
        let report = |py: Python<'_>, row: &P| {
            self.progress.iter().try_for_each(|it| it.call1(py, (pythonize(py, row)?,)).map(drop))
        };
        let task = move |report: Option<&dyn Fn(P)>| {
            let send = |news| drop(sender.send(news));
            let context = Context { cancel, listen: &|event| send(News::Event(event)) };
            let forward = |row| send(News::Progress(row));
            let result = catch_abort(|| Ok(work(&context, report.unwrap_or(&forward))));
            send(News::Done(result.unwrap_or_else(|cause| Err(cause.into()))));
        };
        match self.shared {
            Some(shared) => {
                shared.guard(|| task(Some(&|row| shared.call(|py| report(py, &row)))))?
            }
            None => {
                drop(thread::Builder::new().stack_size(plywise::STACK_BYTES).spawn(|| task(None))?)
            }
        }
        let mut receive = move |time| news.recv_timeout(time);
        let mut follow = || loop {
            match wait(py, &mut receive)? {
                News::Event(event) => warn(py, event)?,
                News::Progress(row) => report(py, &row)?,
                News::Done(result) => return result.map_err(raised),
            }
        };
        follow().inspect_err(|_| self.cancel.cancel())
    }
}

fn warn(py: Python<'_>, event: Event) -> PyResult<()> {
    let text = match event {
        Event::Notice(message) => message.spelled(keyword),
        Event::BadLine(line, cause) => format!("line {line}: {cause}"),
        Event::Count(..) => return Ok(()),
    };
    let text = CString::new(text.trim_start_matches("warning: ").replace('\0', " "))?;
    PyErr::warn(py, &py.get_type::<PlywiseWarning>(), &text, 3)
}
