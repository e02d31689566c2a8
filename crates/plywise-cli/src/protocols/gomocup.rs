//! The protocol of Gomocup and Piskvork. It prints nothing but the answers that are due.

use std::io;
use std::time::Duration;

use anyhow::{Context, ensure};
use plywise::{Cancel, Clock};
use plywise_service::session::{Limits, Session};
use plywise_service::{Identity, Stones};

use super::Setting;
use super::conversation::{Dialect, Urgency, say};
use super::spelling::{coordinates, point_name};

/// What the program needs apart from its table.
const OWN_BYTES: usize = 16 << 20;
/// A search may finish in this time after `END`, so that a script still gets its move.
const GRACE: Duration = Duration::from_millis(300);

pub(super) struct Gomocup<'a> {
    game: Stones,
    setting: Setting<'a>,
    /// Made anew when the size, the rule or the memory changes.
    session: Option<Box<dyn Session>>,
    /// Each stone's point, and whether it is ours.
    stones: Vec<(String, bool)>,
    /// Between `BOARD` and `DONE`: whether all lines so far were sound.
    board: Option<anyhow::Result<()>>,
    rule: i64,
    memory: i64,
    has_match_time: bool,
    time_left: Option<Duration>,
}

impl Dialect for Gomocup<'_> {
    fn urgency(line: &str) -> Urgency {
        if line.trim().eq_ignore_ascii_case("end") {
            Urgency::Quit(Some(GRACE))
        } else {
            Urgency::None
        }
    }

    fn answer(&mut self, line: &str, cancel: &Cancel) -> io::Result<()> {
        let (command, rest) =
            line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let reply = match (command.to_ascii_uppercase().as_str(), self.board.take()) {
            ("END", _) => return Ok(()),
            ("DONE", Some(board)) => board.and_then(|()| self.choose(cancel)),
            (_, Some(board)) => {
                self.board = Some(board.and_then(|()| self.add_listed_stone(line)));
                return Ok(());
            }
            ("BOARD", _) => {
                (self.stones, self.board) = (Vec::new(), Some(Ok(())));
                return Ok(());
            }
            ("INFO", _) => {
                self.note(rest);
                return Ok(());
            }
            ("ABOUT", _) => {
                let Identity { name, version } = self.setting.catalogue.identity;
                Ok(format!(r#"name="{name}", version="{version}", author="the {name} developers""#))
            }
            ("START", _) => self.start(rest.trim()),
            ("RECTSTART", _) => self.start(&rest.replace(' ', "").replace(',', "x")),
            ("RESTART", _) => self.restart(),
            ("BEGIN", _) => self.choose(cancel),
            ("TURN", _) => self.answer_move(rest, cancel),
            ("TAKEBACK", _) => self.take_back(rest),
            _ => Ok(format!("UNKNOWN there is no command {command:?}")),
        };
        say(reply.unwrap_or_else(|cause| format!("ERROR {cause:#}")))
    }
}

impl<'a> Gomocup<'a> {
    pub(super) fn new(game: Stones, setting: Setting<'a>) -> Self {
        Self {
            game,
            setting,
            session: None,
            stones: Vec::new(),
            board: None,
            rule: 0,
            memory: 0,
            has_match_time: true,
            time_left: None,
        }
    }

    fn note(&mut self, info: &str) {
        let mut words = info.split_whitespace();
        let Some((key, Ok(value))) = words.next().zip(words.next().map(str::parse::<i64>)) else {
            return;
        };
        let time = Duration::from_millis(value.max(0) as u64);
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.setting.time = time,
            "timeout_match" => self.has_match_time = value != 0,
            "time_left" => self.time_left = Some(time),
            "max_memory" if value != self.memory => (self.memory, self.session) = (value, None),
            "rule" => {
                (self.rule, self.session) = (value, None);
                let name = self.game.rule_name(value);
                name.into_iter().for_each(|name| self.setting.options.set(self.game.rule, name));
            }
            _ => {}
        }
    }

    fn session(&mut self) -> anyhow::Result<&mut dyn Session> {
        let mut setting = self.setting.clone();
        if let Ok(memory @ 1..) = usize::try_from(self.memory) {
            let table = &mut setting.resources.table_bytes;
            *table = (*table).min(memory.saturating_sub(OWN_BYTES) / 4 * 3);
        }
        let session = self.session.take().map_or_else(|| setting.session(), Ok)?;
        Ok(self.session.insert(session).as_mut())
    }

    fn start(&mut self, size: &str) -> anyhow::Result<String> {
        let mut setting = self.setting.clone();
        setting.options.set(self.game.size, size);
        setting.session()?;
        (self.setting, self.session) = (setting, None);
        self.restart()
    }

    fn restart(&mut self) -> anyhow::Result<String> {
        (self.stones, self.time_left) = (Vec::new(), None);
        self.session()?.forget();
        Ok("OK".into())
    }

    fn add_listed_stone(&mut self, line: &str) -> anyhow::Result<()> {
        let (point, field) = line.trim().rsplit_once(',').unwrap_or_default();
        let point = point_name(point).filter(|_| matches!(field.trim(), "1" | "2"));
        let point = point.with_context(|| format!("{:?} is not X,Y,1 or X,Y,2", line.trim()))?;
        self.stones.push((point, field.trim() == "1"));
        Ok(())
    }

    fn take_back(&mut self, coordinates: &str) -> anyhow::Result<String> {
        let point = point_name(coordinates);
        let index = self.stones.iter().position(|stone| Some(&stone.0) == point.as_ref());
        self.stones.remove(index.context("there is no stone there")?);
        Ok("OK".into())
    }

    fn answer_move(&mut self, coordinates: &str, cancel: &Cancel) -> anyhow::Result<String> {
        let point =
            point_name(coordinates).with_context(|| format!("{coordinates:?} is not X,Y"))?;
        self.stones.push((point, false));
        self.choose(cancel).inspect_err(|_| _ = self.stones.pop())
    }

    fn choose(&mut self, cancel: &Cancel) -> anyhow::Result<String> {
        ensure!(self.game.rule_name(self.rule).is_some(), "rule {} is not played", self.rule);
        let [ours, theirs] = [true, false].map(|whose| {
            let points = self.stones.iter().filter(|stone| stone.1 == whose);
            points.map(|stone| stone.0.as_str()).collect::<Vec<_>>()
        });
        let position = (self.game.position)(&ours, &theirs);
        let clock = match self.time_left.filter(|_| self.has_match_time) {
            Some(left) => Clock::remaining(left).at_most(self.setting.time),
            None => Clock::per_move(self.setting.time),
        };
        let limits = Limits { clock: Some(clock.lag(self.setting.lag)), ..Limits::default() };
        let session = self.session()?;
        let set_up = session.set_up(&position);
        set_up.map_err(|cause| {
            anyhow::anyhow!("{}", cause.to_string().split(';').next().unwrap_or_default())
        })?;
        let thought = session.think(&limits, cancel, &mut |_| {})?;
        let best = thought.best_move().context("the game is over")?;
        self.stones.push((best.into(), true));
        coordinates(best).context("the game's moves are not points")
    }
}
