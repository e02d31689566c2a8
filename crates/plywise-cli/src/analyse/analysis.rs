//! A `solve` or `search` command, ready to be put to any position.

use std::hash::Hasher;
use std::io::{self, Read};
use std::sync::Arc;

use plywise::Cancel;
use serde_json::json;
use twox_hash::XxHash64;

use crate::analyst::{Analyst, Goal, Row, Task};
use crate::input::{Item, Items, Layout};
use crate::resources::Resources;
use crate::sight::Sight;
use crate::{GameOptions, Playable};

/// A game, what to find out about each position, and with what.
pub struct Analysis {
    pub(crate) game: Playable,
    pub(super) task: Task,
    pub(super) resources: Resources,
    /// All that bears on the results, apart from the positions.
    description: String,
}

impl Analysis {
    pub(crate) fn new(
        (name, options): (&str, &GameOptions),
        game: Playable,
        task: Task,
        resources: Resources,
    ) -> Self {
        let description = describe(name, options, &task, resources);
        Self { game, task, resources, description }
    }

    /// The threads in all.
    pub fn threads(&self) -> usize {
        self.resources.threads
    }

    /// The position of `text`, or the one after the move `then`.
    ///
    /// # Errors
    /// The text is no position, or the move is not one legal move.
    pub fn look(&self, text: &str, then: Option<&str>) -> anyhow::Result<Sight> {
        self.game.0.look(text, then)
    }

    /// The positions of a file.
    pub fn items(
        self: &Arc<Self>,
        bytes: impl Read + Send + 'static,
    ) -> impl Iterator<Item = io::Result<Item>> + Send + 'static {
        Items::new(bytes, self.clone())
    }

    /// An engine that answers for one position after another, on the calling thread.
    pub fn engine(&self, cancel: Cancel) -> impl FnMut(&str) -> anyhow::Result<Row> + '_ {
        self.engine_with(self.resources, cancel)
    }

    pub(super) fn engine_with(
        &self,
        resources: Resources,
        cancel: Cancel,
    ) -> impl FnMut(&str) -> anyhow::Result<Row> + '_ {
        let mut analyst: Box<dyn Analyst> = self.game.0.analyst(resources);
        move |text| analyst.analyse(text, &self.task, &cancel, None)
    }

    /// A number that stands for this analysis of this `input`.
    ///
    /// # Errors
    /// The input cannot be read.
    pub fn fingerprint(&self, mut input: impl Read) -> io::Result<u64> {
        let mut hasher = XxHash64::with_seed(XxHash64::oneshot(0, self.description.as_bytes()));
        let mut buffer = vec![0; 1 << 16];
        while let read @ 1.. = input.read(&mut buffer)? {
            hasher.write(&buffer[..read]);
        }
        Ok(hasher.finish())
    }
}

impl Layout for Analysis {
    fn player_in(&self, text: &str) -> Option<plywise::Player> {
        self.game.0.layout().player_in(text)
    }

    fn moves_in(&self, text: &str) -> Option<usize> {
        self.game.0.layout().moves_in(text)
    }

    fn is_unfinished(&self, text: &str) -> bool {
        self.game.0.layout().is_unfinished(text)
    }

    fn name_of(&self, player: plywise::Player) -> &'static str {
        self.game.0.layout().name_of(player)
    }
}

/// Saved files depend on this text. A new setting must add to it only when it is used.
fn describe(name: &str, options: &GameOptions, task: &Task, resources: Resources) -> String {
    let (goal, depth, schedule) = match task.goal {
        Goal::Score => ("solve", None, None),
        Goal::Verdict => ("wld", None, None),
        Goal::Search { depth, schedule } => ("search", depth, schedule),
    };
    let [with, without] = resources.heuristics.names();
    let settings = [
        ("depth", json!(depth)),
        ("schedule", json!(schedule.map(|it| it.name()))),
        ("lines", json!(task.lines.map(|it| it.min(1 << 16)))),
        ("check", json!(task.checks.then_some(true))),
        ("time", json!(task.time.map(|it| it.as_nanos().to_string()))),
        ("nodes", json!(task.nodes)),
        ("algorithm", json!(task.algorithm.map(|it| it.name()))),
        ("window", json!(task.window.map(|(low, high)| format!("{low},{high}")))),
        ("no-deepening", json!((!task.deepens).then_some(true))),
        ("with", json!(with)),
        ("without", json!(without)),
    ];
    let used = settings.into_iter().filter(|(_, value)| !value.is_null());
    let all = used.chain(options.given().map(|(name, value)| (name, json!(value))));
    all.fold(format!("{goal} {}", name.to_lowercase()), |text, (name, value)| {
        format!("{text} {name}={value}")
    })
}
