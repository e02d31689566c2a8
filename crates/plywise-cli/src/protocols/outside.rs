//! The GUI's end of each protocol, for an outside engine.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context as _, anyhow, ensure};
use plywise::{Cancel, Player};
use plywise_lab::matches::Pace;
use plywise_service::matches::{Guest, Seat, Situation, Terms};
use plywise_service::{Context, Error, GameOptions, Protocol, Stones};

use super::gtp_time;
use super::process::Process;
use super::spelling::{coordinates, game_name, point_name};

/// How long a program may take over anything but a move.
const PATIENCE: Duration = Duration::from_secs(30);
const COLOURS: [&str; 2] = ["black", "white"];

/// An outside engine, and what it is told of the game.
pub(crate) struct Program {
    pub(crate) command: Vec<String>,
    pub(crate) options: Vec<(String, String)>,
    pub(crate) protocol: Protocol,
    pub(crate) game: (String, GameOptions),
    /// The number of moves at the start.
    pub(crate) first_moves: usize,
    /// What the user has heard already.
    pub(crate) notices: Mutex<BTreeSet<String>>,
}

impl Guest for Program {
    /// Only UCI can tell an engine a position without its moves, a depth or a number of nodes.
    fn accept(&self, terms: &Terms, context: &Context<'_>) -> plywise_service::Result<Pace> {
        let (name, is_uci) = (&terms.name, matches!(self.protocol, Protocol::Uci));
        if !is_uci && terms.has_setups {
            let cause = format!("the protocol of {name} needs openings as moves, not as positions");
            return Err(Error::Usage(cause.into()));
        } else if !is_uci && (terms.limits.depth.is_some() || terms.limits.nodes.is_some()) {
            context.notice(format!(
                "warning: the protocol of {name} cannot hold it to --depth or --nodes"
            ));
        }
        Ok(match self.protocol {
            Protocol::Gtp { .. } => gtp_time::nearest(terms.pace, terms.plies, context),
            _ => terms.pace,
        })
    }

    fn seat<'a>(&'a self, terms: &'a Terms, context: &'a Context<'a>) -> Box<dyn Seat + 'a> {
        Box::new(Outside { program: self, terms, context, process: None, known: 0 })
    }
}

struct Outside<'a> {
    program: &'a Program,
    terms: &'a Terms,
    context: &'a Context<'a>,
    /// Gone once it has failed, so that the next game starts it afresh.
    process: Option<Process>,
    /// The moves of this game that it knows.
    known: usize,
}

impl Seat for Outside<'_> {
    fn new_game(&mut self) -> anyhow::Result<()> {
        self.known = 0;
        let running = self.process.take();
        self.process = Some(match self.program.protocol {
            Protocol::Uci => self.greet_uci(running),
            Protocol::Gtp { board_size } => self.greet_gtp(running, board_size),
            // Not every program has RESTART.
            Protocol::Gomocup(stones) => self.greet_gomocup(stones),
        }?);
        Ok(())
    }

    fn choose(&mut self, situation: &Situation<'_>) -> anyhow::Result<String> {
        let mut process = self.process.take().context("the program has ended")?;
        let patience = situation.timer().remaining.saturating_add(self.terms.margin);
        let name = match self.program.protocol {
            Protocol::Uci => self.ask_uci(&mut process, situation, patience),
            Protocol::Gtp { .. } => self.ask_gtp(&mut process, situation, patience),
            Protocol::Gomocup(_) => self.ask_gomocup(&mut process, situation, patience),
        }?;
        (self.process, self.known) = (Some(process), situation.moves.len() + 1);
        Ok(name)
    }
}

impl Outside<'_> {
    fn greet_uci(&self, running: Option<Process>) -> anyhow::Result<Process> {
        let expect = |process: &mut Process, command: &str, reply: &str| {
            process.tell(command)?;
            process.wait_for(PATIENCE, &self.context.cancel, |line| (line == reply).then_some(()))
        };
        let is_new = running.is_none();
        let mut process =
            running.map_or_else(|| Process::start(&self.program.command, "quit"), Ok)?;
        if is_new {
            expect(&mut process, "uci", "uciok")?;
            for (name, value) in &self.program.options {
                process.tell(format_args!("setoption name {name} value {value}"))?;
            }
        }
        expect(&mut process, "ucinewgame\nisready", "readyok")?;
        Ok(process)
    }

    fn ask_uci(
        &self,
        process: &mut Process,
        situation: &Situation<'_>,
        patience: Duration,
    ) -> anyhow::Result<String> {
        let mut position = situation.setup.map_or("startpos".into(), |fen| format!("fen {fen}"));
        position += if situation.moves.is_empty() { "" } else { " moves" };
        position.extend(situation.moves.iter().map(|(_, mv)| format!(" {mv}")));
        let (mut go, own) = (String::new(), situation.timer());
        match own.pace {
            Pace::PerMove(time) => go += &format!(" movetime {}", time.as_millis()),
            Pace::Clock { .. } => {
                for (colour, timer) in ['w', 'b'].into_iter().zip(situation.timers) {
                    if let Pace::Clock { increment, .. } = timer.pace {
                        let (time, increment) =
                            (timer.remaining.as_millis(), increment.as_millis());
                        go += &format!(" {colour}time {time} {colour}inc {increment}");
                    }
                }
            }
            _ => {}
        }
        go.extend(own.moves_to_go.map(|moves| format!(" movestogo {moves}")));
        go.extend(self.terms.limits.depth.map(|depth| format!(" depth {depth}")));
        go.extend(self.terms.limits.nodes.map(|nodes| format!(" nodes {nodes}")));
        process.tell(format_args!("position {position}\ngo{go}"))?;
        process.wait_for(patience, situation.cancel, |line| {
            Some(
                line.strip_prefix("bestmove")?.split_whitespace().next().unwrap_or_default().into(),
            )
        })
    }

    fn greet_gtp(&self, running: Option<Process>, board_size: u32) -> anyhow::Result<Process> {
        let mut process =
            running.map_or_else(|| Process::start(&self.program.command, "quit"), Ok)?;
        let mut command = |line: String| gtp(&mut process, &line, PATIENCE, &self.context.cancel);
        // A program may well refuse the commands whose answers are not looked at.
        _ = command(format!("set_game {}", game_name(&self.program.game.0)))?;
        command(format!("boardsize {board_size}"))??;
        command("clear_board".into())??;
        for (name, value) in &self.program.options {
            command(format!("{name} {value}"))??;
        }
        if let Some(settings) = gtp_time::settings(self.terms.pace, self.terms.plies) {
            self.note_refusal("time_settings", command(format!("time_settings {settings}"))?);
        }
        Ok(process)
    }

    /// A program may play without a clock, but the user must know that it does.
    fn note_refusal(&self, command: &str, reply: anyhow::Result<String>) {
        let mut told = self.program.notices.lock().unwrap_or_else(PoisonError::into_inner);
        if reply.is_err() && told.insert(command.into()) {
            let name = &self.terms.name;
            self.context.notice(format!(
                "warning: {name} refused {command}, so it may not keep to its time"
            ));
        }
    }

    fn ask_gtp(
        &self,
        process: &mut Process,
        situation: &Situation<'_>,
        patience: Duration,
    ) -> anyhow::Result<String> {
        let mut command = |line: String| gtp(process, &line, patience, situation.cancel);
        for (player, mv) in &situation.moves[self.known..] {
            let reply = command(format!("play {} {mv}", COLOURS[player.index()]))?;
            // Some programs want a pass to be left out.
            if mv != "pass" {
                reply?;
            }
        }
        let (colour, timer) = (COLOURS[situation.mover.index()], situation.timer());
        if let Some(left) = gtp_time::left(timer, situation.moves_left) {
            self.note_refusal("time_left", command(format!("time_left {colour} {left}"))?);
        }
        command(format!("genmove {colour}"))?
    }

    fn greet_gomocup(&self, stones: Stones) -> anyhow::Result<Process> {
        let mut process = Process::start(&self.program.command, "END")?;
        process.tell(format_args!("START {}", self.program.first_moves.isqrt()))?;
        let reply = process.wait_for(PATIENCE, &self.context.cancel, gomocup_reply)?;
        ensure!(reply.starts_with("OK"), "it answered START with {reply:?}");
        let rule = self.program.game.1.parse::<String>(stones.rule)?;
        process.tell(format_args!(
            "INFO rule {}",
            rule.and_then(|it| stones.rule_number(&it)).unwrap_or(0)
        ))?;
        match self.terms.pace {
            Pace::PerMove(time) => process.tell(format_args!(
                "INFO timeout_turn {}\nINFO timeout_match 0",
                time.as_millis()
            ))?,
            Pace::Clock { base, .. } => process.tell(format_args!(
                "INFO timeout_turn {0}\nINFO timeout_match {0}",
                base.as_millis()
            ))?,
            _ => {}
        }
        for (name, value) in &self.program.options {
            process.tell(format_args!("INFO {name} {value}"))?;
        }
        Ok(process)
    }

    fn ask_gomocup(
        &self,
        process: &mut Process,
        situation: &Situation<'_>,
        patience: Duration,
    ) -> anyhow::Result<String> {
        if let Pace::Clock { .. } = situation.timer().pace {
            process
                .tell(format_args!("INFO time_left {}", situation.timer().remaining.as_millis()))?;
        }
        let point = |name: &str| coordinates(name).unwrap_or_default();
        let stone = |(player, name): &(Player, String)| {
            format!("{},{}\n", point(name), 1 + u8::from(*player != situation.mover))
        };
        process.tell(match &situation.moves[self.known..] {
            [] => "BEGIN".into(),
            [(_, name)] => format!("TURN {}", point(name)),
            _ => format!("BOARD\n{}DONE", situation.moves.iter().map(stone).collect::<String>()),
        })?;
        let mut reply = process.wait_for(patience, situation.cancel, gomocup_reply)?;
        // A program that only suggests a move waits to be told to play it.
        if let Some(point) = reply.strip_prefix("SUGGEST").map(|it| it.trim().to_owned()) {
            process.tell(format_args!("PLAY {point}"))?;
            process.wait_for(patience, situation.cancel, gomocup_reply)?;
            reply = point;
        }
        Ok(point_name(&reply).unwrap_or(reply))
    }
}

/// The outer error is a failure to answer, and the inner one a refusal.
fn gtp(
    process: &mut Process,
    command: &str,
    patience: Duration,
    cancel: &Cancel,
) -> anyhow::Result<anyhow::Result<String>> {
    process.tell(command)?;
    process.wait_for(patience, cancel, |line| match line.split_at_checked(1)? {
        ("=", reply) => Some(Ok(reply.trim().to_owned())),
        ("?", cause) => Some(Err(anyhow!("it refused {command:?}: {}", cause.trim()))),
        _ => None,
    })
}

fn gomocup_reply(line: &str) -> Option<String> {
    let (first, rest) = line.split_at(line.find(' ').unwrap_or(line.len()));
    let line = first.to_uppercase() + rest;
    let is_reply = ["OK", "ERROR", "UNKNOWN", "SUGGEST"].iter().any(|word| line.starts_with(word));
    (is_reply || point_name(&line).is_some()).then_some(line)
}
