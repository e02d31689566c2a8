//! A line of live progress on standard error. It appears only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use plywise_service::{Context, Event};

use crate::console::{self, announce, interruption};

pub(crate) struct Progress(Option<ProgressBar>);

impl Progress {
    pub(crate) fn start() -> Self {
        Self::styled("{spinner} {elapsed} {wide_msg}")
    }

    /// A bar, for work that counts its steps.
    pub(crate) fn bar() -> Self {
        Self::styled("{spinner} {elapsed} {wide_bar} {percent}%")
    }

    fn styled(template: &str) -> Self {
        let style = || ProgressStyle::with_template(template).ok();
        Self(console::is_watched().then(style).flatten().map(|style| {
            let bar = ProgressBar::new_spinner().with_style(style);
            bar.enable_steady_tick(Duration::from_millis(100));
            bar.with_finish(ProgressFinish::AndClear)
        }))
    }

    pub(crate) fn show(&self, message: String) {
        if let Some(bar) = &self.0 {
            bar.set_message(message);
        }
    }

    pub(crate) fn hear(&self, event: Event) {
        match (event, &self.0) {
            (Event::Count(finished, all), Some(bar)) => {
                bar.set_length(all as u64);
                bar.set_position(finished as u64);
            }
            (event, _) => self.aside(|| announce(event)),
        }
    }

    /// Makes a `request` whose events show here, and which Ctrl-C stops.
    pub(crate) fn watching<T>(&self, request: impl FnOnce(&Context<'_>) -> T) -> T {
        request(&Context { cancel: interruption(), listen: &|event| self.hear(event) })
    }

    /// Runs `print` with the progress line out of the way.
    pub(crate) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
