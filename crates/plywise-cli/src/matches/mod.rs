//! The `match` command.

mod args;
mod gtp_time;
mod outside;
mod process;
mod report;
mod seat;

use std::io::Write;

use anyhow::{Context, anyhow, ensure};
use plywise::notation::Record;
use plywise::{Evaluation, ending, legal_moves};
use plywise_lab::matches::{Match, Pace, Side, seeded_openings};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

pub(crate) use args::{MatchArgs, side_grammar};

use crate::console::{interruption, warn};
use crate::flags::all_cores;
use crate::input::{read_games, read_whole};
use crate::opponent::Opponents;
use crate::options::Declared;
use crate::output::{Destination, Progress};
use crate::typed::Typed;
use crate::{CommandGame, GameOptions, Protocol, Status};
use args::SideSpec;
use outside::{Outside, Rules};
use seat::{Own, Seat, Seated};

/// The part of the command that depends on the game's type.
pub(crate) trait MatchGame: Opponents + Sync {
    fn hold(&self, lineup: &Lineup<'_>) -> anyhow::Result<Status>;
}

impl<G: CommandGame, E: Evaluation<G> + Clone + Sync + 'static> MatchGame for Typed<G, E> {
    fn hold(&self, lineup: &Lineup<'_>) -> anyhow::Result<Status> {
        hold(&self.start, lineup)
    }
}

/// Both sides of a match, before the game's type is known.
pub(crate) struct Lineup<'a> {
    args: &'a MatchArgs,
    sides: [(SideSpec, Box<dyn MatchGame>); 2],
    protocol: Protocol,
    options: &'a GameOptions,
}

impl Lineup<'_> {
    /// Without a clock a game comes out the same each time, and would count as new evidence.
    fn games(&self, openings: usize) -> usize {
        let (asked, different) = (self.args.games(), 2 * openings);
        let is_untimed = self.sides.iter().all(|(spec, _)| spec.limits.pace() == Pace::Untimed);
        if asked <= different || !is_untimed {
            return asked;
        }
        warn(format_args!(
            "warning: the openings run out after {different} games; more only repeat them, and \
             make the intervals too narrow"
        ));
        if self.args.games.is_some() && self.args.sprt.is_none() { asked } else { different }
    }
}

pub(crate) fn run(
    open: impl Fn(&GameOptions) -> anyhow::Result<Box<dyn MatchGame>>,
    (declared, options): (&Declared, &GameOptions),
    protocol: Protocol,
    args: &MatchArgs,
) -> anyhow::Result<Status> {
    let side = |text: &str, which: &str| {
        let spec = SideSpec::parse(text, declared, options, args.limits);
        let spec = spec.with_context(|| format!("in the {which} side"))?;
        open(&spec.game_options).map(|game| (spec, game))
    };
    let mut sides = [side(&args.first, "first")?, side(&args.second, "second")?];
    if sides[0].0.name == sides[1].0.name {
        (1..).zip(&mut sides).for_each(|(number, side)| side.0.name += &format!(" {number}"));
    }
    open(options)?.hold(&Lineup { args, sides, protocol, options })
}

fn hold<G: CommandGame>(start: &G, lineup: &Lineup<'_>) -> anyhow::Result<Status> {
    let Lineup { args, ref sides, protocol, options } = *lineup;
    let rules = &Rules {
        protocol,
        game: &args.game,
        cancel: interruption(),
        options,
        first_moves: legal_moves(start).len(),
        plies: start.moves_left(),
        notices: Default::default(),
    };
    let record =
        args.record.as_ref().map(|path| Destination::record(path, args.openings.as_deref()));
    let record = record.transpose()?;
    let paces = gtp_time::paces(sides.each_ref().map(|side| &side.0), protocol, start.moves_left());
    let contestants = [0, 1].map(|index| {
        let ((spec, game), pace) = (&sides[index], paces[index]);
        let seat = move || -> Box<dyn Seat + '_> {
            match spec.command.is_empty() {
                true => {
                    Box::new(Own::new(game.opponent(spec.machine.resources(1), false), spec.limits))
                }
                false => Box::new(Outside::new(spec, rules, pace, args.margin)),
            }
        };
        Side::new(&spec.name, move || Seated(seat())).pace(pace)
    });
    let threads = sides.iter().map(|side| side.0.machine.resources(1).threads).max().unwrap_or(1);
    let openings = openings(start, args)?;
    let has_setups = openings.iter().any(|opening| opening.setup.is_some());
    sides.iter().try_for_each(|(spec, _)| outside::check(spec, protocol, has_setups))?;
    let games = lineup.games(openings.len());
    let contest = Match::new(contestants, openings)
        .games(games)
        .jobs(args.jobs.unwrap_or((all_cores() / threads).max(1)))
        .margin(args.margin)
        .sprt(args.sprt)
        .cancel(&interruption());

    let file = record.map(|record| record.append());
    let (mut file, mut written, progress) = (file.transpose()?, Ok(()), Progress::start());
    let tally = contest.run(|pair, tally| {
        let write = |game: &plywise_lab::matches::Played<G>| {
            file.iter_mut()
                .try_for_each(|file| file.write_all(G::write_record(&game.record).as_bytes()))?;
            progress.aside(|| report::game(&game.record, args.json))
        };
        rules.new_notices().iter().for_each(|notice| progress.aside(|| warn(notice)));
        if written.is_ok() {
            written = pair.iter().try_for_each(write).inspect_err(|_| interruption().cancel());
        }
        progress.show(report::brief(tally, args.sprt));
    })?;
    drop(progress);
    report::summary(sides.each_ref().map(|side| side.0.name.as_str()), &tally, args)?;
    written.context("cannot write a game")?;
    Ok(if interruption().is_cancelled() { Status::Interrupted } else { Status::Done })
}

fn openings<G: CommandGame>(start: &G, args: &MatchArgs) -> anyhow::Result<Vec<Record<G>>> {
    let Some(path) = &args.openings else {
        let usual = start.moves_left().map_or(6, |left| (left as usize / 4).min(6));
        let plies = args.random_moves.map_or(usual, usize::from);
        return Ok(seeded_openings(start, plies, args.games().div_ceil(2).min(10_000), args.seed)?);
    };
    let mut openings = Vec::new();
    for (line, record) in read_games(start, read_whole(path)?)? {
        let record = record.map_err(|cause| anyhow!("{}, line {line}: {cause}", path.display()))?;
        ensure!(
            ending(&record.end()).is_none(),
            "{}, line {line}: the game is over",
            path.display()
        );
        openings.push(record);
    }
    ensure!(!openings.is_empty(), "{} has no openings", path.display());
    openings.shuffle(&mut ChaCha8Rng::seed_from_u64(args.seed));
    Ok(openings)
}
