//! An outside program that is talked to line by line, and that may hang or die.

use std::io::Write;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use plywise::Cancel;
use plywise_service::reading::Lines;

/// How often a wait looks at the time and at the switch.
const GLANCE: Duration = Duration::from_millis(20);

pub(super) struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    /// What asks it to end.
    farewell: &'static str,
}

impl Process {
    pub(super) fn start(command: &[String], farewell: &'static str) -> anyhow::Result<Self> {
        let (program, arguments) = command.split_first().context("there is no command")?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().with_context(|| format!("cannot run {program}"))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let (sender, lines) = mpsc::sync_channel(1024);
        let process = Self { child, input, lines, farewell };
        thread::Builder::new().spawn(move || {
            Lines::live(output).map_while(Result::ok).try_for_each(|line| sender.send(line.text))
        })?;
        Ok(process)
    }

    pub(super) fn tell(&mut self, lines: impl std::fmt::Display) -> anyhow::Result<()> {
        self.input.write_all(format!("{lines}\n").as_bytes()).ok().context("the program has ended")
    }

    /// The first line of which `read` makes something.
    pub(super) fn wait_for<T>(
        &mut self,
        patience: Duration,
        cancel: &Cancel,
        read: impl Fn(&str) -> Option<T>,
    ) -> anyhow::Result<T> {
        let started = Instant::now();
        loop {
            match self.lines.recv_timeout(GLANCE).map(|line| read(line.trim())) {
                Ok(Some(answer)) => return Ok(answer),
                Err(RecvTimeoutError::Disconnected) => bail!("the program has ended"),
                _ => ensure!(
                    started.elapsed() < patience && !cancel.is_cancelled(),
                    "it does not answer"
                ),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.tell(self.farewell);
        let _ = self.wait_for(10 * GLANCE, &Cancel::new(), |_| None::<()>);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
