//! The `review` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use clap::value_parser;
use plywise::{Evaluation, MAX_DEPTH, Proof};
use plywise_lab::review::{Judgement, Review, Reviewer, Worth};
use serde_json::json;

use crate::console::{self, interruption};
use crate::flags::{MachineArgs, all_cores, refuse_flag};
use crate::input::{read_games, read_whole};
use crate::output::{self, Destination, Number, Progress};
use crate::typed::Typed;
use crate::{CommandGame, Status};

#[derive(clap::Args)]
pub(crate) struct ReviewArgs {
    /// The game
    pub(crate) game: String,
    /// The moves of a game, or the name of a file of games
    #[arg(allow_hyphen_values = true)]
    record: Option<String>,
    /// Read games from this file: one a line, or PGN, or GGF; - is standard input
    #[arg(long, conflicts_with = "record", required_unless_present = "record")]
    file: Option<PathBuf>,
    /// The time for each position [default: 300ms, with no other limit]
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// The depth for each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// The nodes for each position
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Draw the score. With several games, their numbers are added to the name
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

/// What is known of a game apart from its moves.
struct Heading {
    line: usize,
    players: Option<[String; 2]>,
    result: &'static str,
}

pub(crate) fn run<G: CommandGame, E: Evaluation<G> + Clone + Sync>(
    game: &Typed<G, E>,
    args: &ReviewArgs,
) -> anyhow::Result<Status> {
    let given = args.record.clone().unwrap_or_default();
    refuse_flag(&given)?;
    let file = args.file.as_deref().or(Some(Path::new(&given)).filter(|path| path.is_file()));
    let records = read_games(&game.start, file.map_or(Ok(given.clone()), read_whole)?)?;
    ensure!(!records.is_empty(), "there is no game to review");
    let graphs = args.graphs(records.len(), file)?;
    let (mut engine, mut status) = (game.engine(args.machine.resources(all_cores())), Status::Done);
    let are_several = records.len() > 1;
    for (number, (line, record)) in (1..).zip(records) {
        let record = match record {
            Ok(record) => record,
            Err(cause) => {
                status = output::bad_line(line as u64, &cause, args.json)?;
                continue;
            }
        };
        let progress = Progress::bar();
        let count = |finished, all| progress.count(finished, all);
        let reviewer = Reviewer::new().time(args.time).depth(args.depth).nodes(args.nodes);
        let review = reviewer.cancel(&interruption()).progress(&count).run(&mut engine, &record)?;
        drop(progress);
        let heading = Heading { line, result: record.written_result(), players: record.players };
        let title = args.title(&heading, are_several.then_some(number));
        match args.json {
            true => output::json(&as_json(&heading, &review))?,
            false => print(&title.replace(char::is_control, " "), &review)?,
        }
        graphs.get(number - 1).map(|file| file.write(&review.graph(&title))).transpose()?;
        if interruption().is_cancelled() {
            return Ok(Status::Interrupted);
        }
    }
    Ok(status)
}

impl ReviewArgs {
    /// A file for each game's graph. All are checked before any work is done.
    fn graphs(&self, games: usize, input: Option<&Path>) -> anyhow::Result<Vec<Destination>> {
        let Some(path) = &self.svg else { return Ok(Vec::new()) };
        let only = Destination::picture(path, "SVG", input)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = |number| path.with_file_name(format!("{stem}-{number}.svg"));
        match games {
            1 => Ok(vec![only]),
            _ => (1..=games)
                .map(|number| Destination::picture(&numbered(number), "SVG", input))
                .collect(),
        }
    }

    fn title(&self, heading: &Heading, number: Option<usize>) -> String {
        match (&heading.players, number) {
            (Some([first, second]), _) => format!("{first} against {second}, {}", heading.result),
            (None, Some(number)) => format!("Game {number}, at line {}", heading.line),
            (None, None) => format!("A game of {}", self.game),
        }
    }
}

fn as_json(Heading { line, players, result }: &Heading, review: &Review) -> serde_json::Value {
    let row = |it: &Judgement| {
        json!({
            "ply": it.ply,
            "player": it.player.index(),
            "move": it.played,
            "score": Number(it.played_worth.score),
            "best_move": it.best,
            "best_score": Number(it.best_worth.score),
            "loss": Number(it.loss()),
            "proof": it.proof.name(),
            "exact": it.proof == Proof::Exact,
        })
    };
    json!({
        "line": line,
        "players": players,
        "result": Some(result).filter(|&&it| it != "*"),
        "moves": review.judgements().iter().map(row).collect::<Vec<_>>(),
        "turning_point": review.turning_point().map(|it| it.ply),
    })
}

fn print(title: &str, review: &Review) -> io::Result<()> {
    let mut out = console::out();
    let worth = |worth: Worth, is_proven: bool| match worth.score {
        score if worth.is_forced && (!is_proven || score.abs() == 1.0) => {
            if score > 0.0 { "win" } else { "loss" }.into()
        }
        score => Number(score).to_string(),
    };
    writeln!(out, "{title}\n")?;
    let mut row = |[ply, player, mv, score, best, best_score, loss, kind]: [&str; 8]| {
        writeln!(
            out,
            "{ply:>4}  {player:13}  {mv:7} {score:>6}  {best:7} {best_score:>6} {loss:>9}  {kind}"
        )
    };
    row(["Ply", "Player", "Move", "Score", "Best", "Score", "Loss", "Basis"])?;
    for it in review.judgements() {
        let [played, best] = [it.played_worth, it.best_worth].map(|of| worth(of, it.is_proven()));
        let is_unmeasured =
            !it.is_proven() && (it.played_worth.is_forced || it.best_worth.is_forced);
        let loss =
            if is_unmeasured && played != best { "decisive".into() } else { it.loss().to_string() };
        let [best_move, best, loss] = [&it.best_as_written, &best, &loss]
            .map(|cell| if it.played == it.best { "" } else { cell });
        let kind = if it.is_proven() { it.proof.name() } else { "estimate" };
        row([
            &it.ply.to_string(),
            review.player_name(it.player),
            &it.played_as_written,
            &played,
            best_move,
            best,
            loss,
            kind,
        ])?;
    }
    let Some(it) = review.turning_point() else {
        return writeln!(out, "\nNo turning point was found.\n");
    };
    let [played, best] = [it.played_worth, it.best_worth].map(|of| worth(of, it.is_proven()));
    let (ply, player) = (it.ply, review.player_name(it.player));
    writeln!(
        out,
        "\nTurning point: ply {ply}, where {player} played {} ({played}) in place of {} ({best}).\n",
        it.played_as_written, it.best_as_written
    )
}
