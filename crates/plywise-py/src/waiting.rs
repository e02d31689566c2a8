//! Waiting for native work without the GIL, and with an ear for Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use plywise::Cancel;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const GLANCE: Duration = Duration::from_millis(10);

/// Calls `receive`, with the time that it may take, until it has something.
pub(crate) fn wait<T: Send>(
    py: Python<'_>,
    mut receive: impl FnMut(Duration) -> Result<T, RecvTimeoutError> + Send,
) -> PyResult<T> {
    loop {
        py.check_signals()?;
        match py.detach(|| receive(GLANCE)) {
            Ok(received) => return Ok(received),
            Err(RecvTimeoutError::Timeout) => {}
            Err(_) => return Err(PyRuntimeError::new_err("the engine has stopped")),
        }
    }
}

/// Does `work` on a thread of its own. After Ctrl-C its switch is thrown, and it ends unwatched.
pub(crate) fn aside<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Cancel) -> T + Send + 'static,
) -> PyResult<T> {
    let ((sender, result), cancel) = (mpsc::channel(), Cancel::new());
    let switch = cancel.clone();
    let worker = thread::Builder::new().stack_size(plywise::STACK_BYTES);
    worker.spawn(move || drop(sender.send(work(switch))))?;
    wait(py, move |time| result.recv_timeout(time)).inspect_err(|_| cancel.cancel())
}
