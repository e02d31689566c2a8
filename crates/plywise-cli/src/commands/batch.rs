//! A file of positions, spread over the cores and reported in order as the results come.

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use plywise::Cancel;
use plywise_service::analysis::{Analysis, Answer, Earlier, Pool, Stamper, Ticket};
use plywise_service::reading::{Item, announced};

use crate::Status;
use crate::console::{interruption, notices, warn};
use crate::formats::results::Table;
use crate::formats::{self, Progress, Saved, Totals, open};

/// How far the work may run ahead of a slow position. This bounds the memory.
const LOOKAHEAD: usize = 1024;
const GLANCE: Duration = Duration::from_millis(20);

pub(super) struct Batch<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) input: &'a Path,
    pub(super) output: Option<&'a Path>,
    pub(super) resumes: bool,
    pub(super) is_json: bool,
}

impl Batch<'_> {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let Self { analysis, input: path, output, resumes, is_json } = self;
        let (started, cancel) = (Instant::now(), interruption());
        let unreadable = || format!("cannot read {}", path.display());
        let mut feed = Feed::start(analysis.items(open(path)?), cancel.clone())?;
        let mut report = Report { is_json, ..Report::default() };
        // An input with no data must not leave an output behind.
        ensure!(feed.has_data() || cancel.is_cancelled(), "{} holds no position", path.display());
        if let Some(output) = output {
            formats::refuse_input(output, Some(path))?;
            let whole = if path.is_file() { open(path)? } else { Box::new(io::empty()) };
            let fingerprint = analysis.fingerprint(whole).with_context(unreadable)?;
            let saved = report.saved.insert(Saved::open(
                output,
                resumes,
                Stamper::new(analysis, fingerprint),
            )?);
            let caught_up =
                saved.catch_up(&mut announced(&mut feed, &notices()), &mut report.totals);
            // An interruption makes the input look shorter than it is.
            let unanswered = caught_up
                .or_else(|error| if cancel.is_cancelled() { Ok(None) } else { Err(error) })?;
            unanswered.into_iter().for_each(|item| feed.peeked.push_front(Ok(item)));
        }

        let jobs = analysis.jobs.unwrap_or_else(|| feed.count_up_to(analysis.resources.threads));
        let (pool, progress) = (Pool::start(analysis, jobs)?, Progress::start());
        let mut queue: VecDeque<(Item, Option<Earlier>, Option<Ticket>)> = VecDeque::new();
        loop {
            while queue.len() < LOOKAHEAD
                && let Some(item) = if queue.is_empty() { feed.next() } else { feed.ready() }
            {
                let item = item.with_context(unreadable)?;
                match &item.notice {
                    Some(notice) => progress.aside(|| warn(notice)),
                    None => {
                        let kept = report.saved.as_mut().and_then(|saved| saved.inherit(&item));
                        let text = item.text.clone().ok().filter(|_| kept.is_none());
                        queue.push_back((item, kept, text.map(|text| pool.submit(text))));
                    }
                }
            }
            let Some((item, kept, ticket)) = queue.front() else { break };
            if let Some((row, saved)) = kept.as_ref().zip(report.saved.as_mut()) {
                report.totals.add_saved(row);
                saved.add_row(&row.text)?;
                queue.pop_front();
                continue;
            }
            progress.show(format!("line {}, {} done", item.line, report.totals.positions));
            if cancel.is_cancelled() {
                pool.stop();
            }
            let result = match ticket.as_ref().map(|ticket| ticket.wait(GLANCE)).transpose() {
                Ok(result) => result,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(_) if cancel.is_cancelled() => break,
                Err(_) => bail!("an engine failed on line {}", item.line),
            };
            let answer =
                Answer::to(item, |_| result.unwrap_or(Err(plywise_service::Error::Interrupted)))?;
            if answer.is_interrupted() && report.saved.is_some() {
                break;
            }
            progress.aside(|| report.add(item, &answer))?;
            queue.pop_front();
        }
        drop(progress);
        report.finish(started.elapsed())
    }
}

#[derive(Default)]
struct Report {
    is_json: bool,
    saved: Option<Saved>,
    table: Table,
    totals: Totals,
}

impl Report {
    fn add(&mut self, item: &Item, answer: &Answer) -> anyhow::Result<()> {
        let complaint = match answer {
            Answer::Result(row) => {
                self.totals.add(row);
                row.difference.as_ref()
            }
            Answer::Error { error, .. } => {
                self.totals.bad_lines += 1;
                Some(error)
            }
        };
        complaint.inspect(|it| warn(format_args!("line {}: {it}", item.line)));
        match (&mut self.saved, answer) {
            (Some(saved), _) => saved.add(item, answer)?,
            _ if self.is_json => formats::json(answer)?,
            (_, Answer::Result(row)) => self.table.print(row)?,
            _ => {}
        }
        Ok(())
    }

    fn finish(self, elapsed: Duration) -> anyhow::Result<Status> {
        self.saved.map(Saved::close).transpose()?;
        if !self.is_json {
            self.table.finish(&self.totals, elapsed)?;
        }
        Ok(self.totals.status())
    }
}

/// The items of the input, which end when the user interrupts.
struct Feed {
    peeked: VecDeque<io::Result<Item>>,
    items: Receiver<io::Result<Item>>,
    cancel: Cancel,
}

impl Feed {
    /// The reader has a thread that nothing waits for, as standard input may block for ever.
    fn start(
        mut items: impl Iterator<Item = io::Result<Item>> + Send + 'static,
        cancel: Cancel,
    ) -> anyhow::Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(LOOKAHEAD);
        let reader = thread::Builder::new().spawn(move || items.all(|it| sender.send(it).is_ok()));
        reader.context("cannot start a thread")?;
        Ok(Self { peeked: VecDeque::new(), items: receiver, cancel })
    }

    /// Waits for the first item that is no title.
    fn has_data(&mut self) -> bool {
        let first = announced(&mut *self, &notices()).next();
        first.map(|item| self.peeked.push_front(item)).is_some()
    }

    /// The number of positions, or `most` if there may be that many.
    fn count_up_to(&mut self, most: usize) -> usize {
        let mut count = self.peeked.len().min(most);
        while count < most {
            match self.items.recv_timeout(GLANCE * 5) {
                Ok(item) => {
                    count += usize::from(!item.as_ref().is_ok_and(|it| it.notice.is_some()));
                    self.peeked.push_back(item);
                }
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return count,
            }
        }
        most
    }

    /// The next item, if it is there already.
    fn ready(&mut self) -> Option<io::Result<Item>> {
        let item = self.peeked.pop_front().or_else(|| self.items.try_recv().ok());
        item.filter(|_| !self.cancel.is_cancelled())
    }
}

impl Iterator for Feed {
    type Item = io::Result<Item>;

    fn next(&mut self) -> Option<io::Result<Item>> {
        while !self.cancel.is_cancelled() {
            match self.peeked.pop_front().ok_or(()).or_else(|()| self.items.recv_timeout(GLANCE)) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    }
}
