//! The Go Text Protocol, version 2, as Othello programs speak it. A pass may be left out.

use std::io;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use plywise::{Cancel, Clock, Player};
use plywise_service::session::{Assessment, Limits, Session};

use super::Setting;
use super::conversation::{Dialect, Urgency, say};
use super::spelling::game_name;

const COMMANDS: &str = "protocol_version name version known_command list_commands quit boardsize \
    clear_board komi play genmove reg_genmove undo time_settings time_left final_score showboard \
    set_game list_games gogui-interrupt";
const SYNTAX: &str = "syntax error";

pub(super) struct Gtp<'a> {
    session: Box<dyn Session>,
    board_size: u32,
    setting: Setting<'a>,
    /// For each move given or generated, the plies that it made, with an implied pass.
    plies: Vec<usize>,
    /// What each player begins a game with, and then gets again and again.
    periods: [Period; 2],
    left: [Period; 2],
}

/// A time for some moves, or for the rest of the game.
#[derive(Clone, Copy)]
struct Period {
    time: Duration,
    moves: Option<u32>,
}

/// The number that the reply must repeat, and the command's words.
fn parse(line: &str) -> (String, Vec<String>) {
    let is_kept = |c: &char| !c.is_control() || c.is_whitespace();
    let text: String = line.chars().take_while(|&c| c != '#').filter(is_kept).collect();
    let mut words = text.split_whitespace().map(str::to_lowercase).peekable();
    let id = words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    (id.unwrap_or_default(), words.collect())
}

impl Dialect for Gtp<'_> {
    fn urgency(line: &str) -> Urgency {
        match parse(line).1.first().map(String::as_str) {
            None if line.trim() == "# interrupt" => Urgency::Stop,
            // The commands before it are still owed their answers.
            Some("quit") => Urgency::Quit(None),
            _ => Urgency::None,
        }
    }

    fn answer(&mut self, line: &str, cancel: &Cancel) -> io::Result<()> {
        let (id, words) = parse(line);
        if id.is_empty() && words.is_empty() {
            return Ok(());
        }
        match self.execute(&words.iter().map(String::as_str).collect::<Vec<_>>(), cancel) {
            Ok(reply) => say(format_args!("={id} {reply}\n")),
            Err(cause) => say(format_args!("?{id} {cause}\n")),
        }
    }
}

impl<'a> Gtp<'a> {
    pub(super) fn new(session: Box<dyn Session>, board_size: u32, setting: Setting<'a>) -> Self {
        let periods = [Period { time: setting.time, moves: Some(1) }; 2];
        Self { session, board_size, setting, plies: Vec::new(), periods, left: periods }
    }

    fn execute(&mut self, words: &[&str], cancel: &Cancel) -> anyhow::Result<String> {
        let is_known = |name: &str| COMMANDS.split(' ').any(|command| command == name);
        match *words {
            ["protocol_version"] => return Ok("2".into()),
            ["name"] => return Ok(self.setting.catalogue.identity.name.into()),
            ["version"] => return Ok(self.setting.catalogue.identity.version.into()),
            ["known_command", name] => return Ok(is_known(name).to_string()),
            ["list_commands"] => return Ok(COMMANDS.replace(' ', "\n")),
            ["list_games"] => return Ok(game_name(self.setting.game)),
            ["showboard"] => return Ok(format!("\n{}", self.session.view().marked_board)),
            ["final_score"] => return self.final_score(),
            ["genmove", colour] => return self.generate(player(colour)?, cancel),
            ["reg_genmove", colour] => {
                let (left, generated) = (self.left, self.generate(player(colour)?, cancel)?);
                self.left = left;
                return self.undo().map(|()| generated);
            }
            ["quit" | "gogui-interrupt"] | ["komi", _] => {}
            ["set_game", name] => {
                ensure!(name.eq_ignore_ascii_case(self.setting.game), "unsupported game")
            }
            ["boardsize", size] => {
                ensure!(
                    size.parse::<u32>().context(SYNTAX)? == self.board_size,
                    "unacceptable size"
                );
                self.clear()?;
            }
            ["clear_board"] => self.clear()?,
            ["play", colour, vertex] => self.play(player(colour)?, vertex)?,
            ["undo"] => self.undo()?,
            ["time_settings", main, time, moves] => {
                self.set_time(period(main, "0")?, period(time, moves)?)
            }
            ["time_left", colour, time, moves] => {
                let (told, own) = (period(time, moves)?, &mut self.left[player(colour)?.index()]);
                // Whole seconds are rounded down, so our own count is finer where it fits them.
                let is_rounded =
                    !time.contains(['.', '-']) && told.moves.is_none() && own.moves.is_none();
                let is_finer = is_rounded && own.time.as_secs() == told.time.as_secs();
                let time = if is_finer { own.time } else { told.time };
                *own = Period { time, ..told };
            }
            [name, ..] if is_known(name) => bail!(SYNTAX),
            _ => bail!("unknown command"),
        }
        Ok(String::new())
    }

    fn clear(&mut self) -> anyhow::Result<()> {
        self.plies.clear();
        self.left = [self.periods[0]; 2];
        self.session.forget();
        Ok(self.session.set_up("")?)
    }

    fn set_time(&mut self, main: Period, overtime: Period) {
        // Overtime for no moves is how the protocol says that there is no limit.
        let is_unlimited =
            overtime.moves.is_none() && (!overtime.time.is_zero() || main.time.is_zero());
        self.periods = match main.time.is_zero() {
            _ if is_unlimited => [Period { time: self.setting.time, moves: Some(1) }; 2],
            true => [overtime; 2],
            false => [main, overtime],
        };
        self.left = [self.periods[0]; 2];
    }

    /// Makes it `player`'s turn, by a pass if one is implied, and counts that.
    fn turn_to(&mut self, player: Player) -> anyhow::Result<usize> {
        let view = self.session.view();
        if view.player == player || view.result.is_some() {
            return Ok(0);
        }
        ensure!(view.must_pass, "illegal move");
        Ok(self.session.play(&view.moves[0]).map(|_| 1)?)
    }

    fn play(&mut self, player: Player, vertex: &str) -> anyhow::Result<()> {
        let passes = self.turn_to(player)?;
        self.plies.push(passes);
        if vertex == "pass" && self.session.view().result.is_some() {
            return Ok(());
        }
        if self.session.play(vertex).is_err() {
            self.undo()?;
            bail!("illegal move");
        }
        self.plies.last_mut().into_iter().for_each(|plies| *plies += 1);
        Ok(())
    }

    fn undo(&mut self) -> anyhow::Result<()> {
        for _ in 0..self.plies.pop().context("cannot undo")? {
            self.session.undo();
        }
        Ok(())
    }

    fn generate(&mut self, player: Player, cancel: &Cancel) -> anyhow::Result<String> {
        let passes = self.turn_to(player).map_err(|_| anyhow!("it is the other player's turn"))?;
        self.plies.push(passes);
        let left = &mut self.left[player.index()];
        let clock = match *left {
            Period { time, moves: Some(1) } => Clock::per_move(time),
            Period { time, moves } => Clock::remaining(time).moves_to_go(moves),
        };
        let limits = Limits { clock: Some(clock.lag(self.setting.lag)), ..Limits::default() };
        let thought = self.session.think(&limits, cancel, &mut |_| {})?;
        // The controller need not say what time is left.
        left.time = left.time.saturating_sub(thought.elapsed + self.setting.lag);
        left.moves = left.moves.map(|moves| moves - 1);
        if left.moves == Some(0) || left.time.is_zero() {
            *left = self.periods[1];
        }
        let Some(best) = thought.best_move() else { return Ok("pass".into()) };
        self.session.play(best)?;
        self.plies.last_mut().into_iter().for_each(|plies| *plies += 1);
        Ok(if best == "pass" { best.into() } else { best.to_uppercase() })
    }

    fn final_score(&self) -> anyhow::Result<String> {
        Ok(match self.session.view().result.context("cannot score")? {
            Assessment::Points(0.0) => "0".into(),
            Assessment::Points(lead) => {
                format!("{}+{}", if lead > 0.0 { 'B' } else { 'W' }, lead.abs())
            }
            Assessment::WinIn(_) => "B+".into(),
            Assessment::LossIn(_) => "W+".into(),
        })
    }
}

fn player(colour: &str) -> anyhow::Result<Player> {
    match colour {
        "b" | "black" => Ok(Player::First),
        "w" | "white" => Ok(Player::Second),
        _ => bail!(SYNTAX),
    }
}

fn period(seconds: &str, moves: &str) -> anyhow::Result<Period> {
    let time = Duration::try_from_secs_f64(seconds.parse::<f64>().context(SYNTAX)?.max(0.0));
    let moves = Some(moves.parse().context(SYNTAX)?).filter(|&moves| moves > 0);
    Ok(Period { time: time.context(SYNTAX)?, moves })
}
