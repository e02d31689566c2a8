//! Where a command reads and prints: the process's own streams, or those that a host lends.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, IsTerminal, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use plywise::Cancel;
use plywise_service::{Context, Event};

use crate::Status;

/// Streams in place of the standard ones. Their host handles Ctrl-C.
#[derive(Clone)]
pub struct Console {
    input: Shared<dyn Read + Send>,
    out: Shared<dyn Write + Send>,
    warnings: Shared<dyn Write + Send>,
}

thread_local! {
    static LENT: RefCell<Option<Console>> = const { RefCell::new(None) };
}

impl Console {
    /// For input, results and all else.
    pub fn new(
        input: impl Read + Send + 'static,
        out: impl Write + Send + 'static,
        warnings: impl Write + Send + 'static,
    ) -> Self {
        Self {
            input: Shared(Arc::new(Mutex::new(input))),
            out: Shared(Arc::new(Mutex::new(out))),
            warnings: Shared(Arc::new(Mutex::new(warnings))),
        }
    }

    /// Has this thread use the console while it does `work`.
    pub fn lend<T>(self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<Console>);
        impl Drop for Restore {
            fn drop(&mut self) {
                LENT.set(self.0.take());
            }
        }
        let _restore = Restore(LENT.replace(Some(self)));
        work()
    }
}

fn lent() -> Option<Console> {
    LENT.with_borrow(Clone::clone)
}

pub(crate) fn input() -> Box<dyn Read + Send> {
    lent().map_or_else(|| Box::new(io::stdin()) as _, |console| Box::new(console.input) as _)
}

/// Where results go. What one call writes is never mixed with another thread's.
pub(crate) fn out() -> Box<dyn Write + Send> {
    lent().map_or_else(|| Box::new(io::stdout()) as _, |console| Box::new(console.out) as _)
}

/// Prints a line that is no result. It may quote a user's text, so no escape code gets through.
pub(crate) fn warn(message: impl fmt::Display) {
    let line = format!("{message}\n").replace(|c: char| c.is_control() && c != '\n', " ");
    // With nowhere to warn, there is nowhere to say so either.
    let _ = match lent() {
        Some(mut console) => console.warnings.write_all(line.as_bytes()),
        None => io::stderr().write_all(line.as_bytes()),
    };
}

/// How a message names an option.
pub(crate) fn flag(name: &str) -> String {
    format!("--{}", name.replace('_', "-"))
}

pub(crate) fn announce(event: Event) {
    match event {
        Event::Notice(message) => warn(message.spelled(flag)),
        Event::BadLine(line, cause) => warn(format_args!("line {line}: {cause}")),
        Event::Count(..) => {}
    }
}

/// For a request that is too short to show progress, or to catch Ctrl-C.
pub(crate) fn notices() -> Context<'static> {
    Context { cancel: Cancel::new(), listen: &announce }
}

pub(crate) fn is_typed_at() -> bool {
    lent().is_none() && io::stdin().is_terminal()
}

pub(crate) fn is_watched() -> bool {
    lent().is_none() && io::stderr().is_terminal()
}

/// The switch that Ctrl-C throws from now on. A second Ctrl-C ends the program at once.
pub(crate) fn interruption() -> Cancel {
    static SWITCH: OnceLock<Cancel> = OnceLock::new();
    let install = || {
        let switch = Cancel::new();
        let thrown = switch.clone();
        // If a host program already handles the signal, it keeps it.
        let _ = ctrlc::set_handler(move || {
            if thrown.is_cancelled() {
                std::process::exit(Status::Interrupted as i32);
            }
            thrown.cancel();
        });
        switch
    };
    lent().map_or_else(|| SWITCH.get_or_init(install).clone(), |_| Cancel::new())
}

struct Shared<T: ?Sized>(Arc<Mutex<T>>);

impl<T: ?Sized> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl Read for Shared<dyn Read + Send> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.lock().read(buffer)
    }
}

impl Write for Shared<dyn Write + Send> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock().write_all(bytes).map(|()| bytes.len())
    }

    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> io::Result<()> {
        self.write_all(text.to_string().as_bytes())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.lock().flush()
    }
}
