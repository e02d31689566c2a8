//! Engines on threads of their own, which take positions as they come.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use plywise::Cancel;

use super::Analysis;
use crate::Result;
use crate::session::Row;

type Job = (String, SyncSender<Result<Row>>);

/// Dropping it stops the engines, and waits for them.
pub struct Pool {
    jobs: Option<Sender<Job>>,
    workers: Vec<JoinHandle<()>>,
    cancel: Cancel,
}

/// Where one position's result arrives.
pub struct Ticket(Receiver<Result<Row>>);

impl Pool {
    /// Starts `count` engines, which share the threads and the memory of `analysis`.
    ///
    /// # Errors
    /// A thread cannot be started.
    pub fn start(analysis: &Analysis, count: usize) -> Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let (queue, count) =
            (Arc::new(Mutex::new(queue)), count.clamp(1, analysis.resources.threads));
        let mut pool = Self { jobs: Some(jobs), workers: Vec::new(), cancel: Cancel::new() };
        for index in 0..count {
            let (analysis, queue, cancel) = (analysis.clone(), queue.clone(), pool.cancel.clone());
            let work = move || {
                let mut session =
                    analysis.game.session(analysis.resources.share(index, count), true);
                let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
                for (text, result) in std::iter::from_fn(next).filter(|_| !cancel.is_cancelled()) {
                    let _ =
                        result.send(session.analyse(Some(&text), &analysis.task, &cancel, None));
                }
            };
            let worker = thread::Builder::new().stack_size(plywise::STACK_BYTES).spawn(work);
            pool.workers.push(worker.map_err(plywise::Error::Thread)?);
        }
        Ok(pool)
    }

    /// Queues a position.
    pub fn submit(&self, text: String) -> Ticket {
        let (result, ticket) = mpsc::sync_channel(1);
        let _ = self.jobs.as_ref().map(|jobs| jobs.send((text, result)));
        Ticket(ticket)
    }

    /// Interrupts the searches under way, and starts no other.
    pub fn stop(&self) {
        self.cancel.cancel();
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.stop();
        self.jobs = None;
        self.workers.drain(..).for_each(|worker| drop(worker.join()));
    }
}

impl Ticket {
    /// The result, if it comes within `time`.
    ///
    /// # Errors
    /// It has not come yet, or never will, as the pool was stopped first.
    pub fn wait(&self, time: Duration) -> std::result::Result<Result<Row>, RecvTimeoutError> {
        self.0.recv_timeout(time)
    }
}
