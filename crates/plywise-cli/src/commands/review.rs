//! The `review` command.

use std::path::{Path, PathBuf};

use plywise_service::Event;
use plywise_service::review::{self, ReviewOptions};

use super::flags::{Flags, Games, refuse_flag};
use crate::Status;
use crate::console::interruption;
use crate::formats::{self, Destination, Progress};

#[derive(clap::Args)]
pub(super) struct ReviewArgs {
    /// The game
    game: String,
    /// The moves of a game, or the name of a file of games
    #[arg(allow_hyphen_values = true)]
    record: Option<String>,
    /// Read games from this file: one a line, or PGN, or GGF; - is standard input
    #[arg(long, conflicts_with = "record", required_unless_present = "record")]
    file: Option<PathBuf>,
    #[command(flatten)]
    options: Flags<ReviewOptions>,
    /// Draw the score. With several games, their numbers are added to the name
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

pub(super) fn run(games: &Games<'_>, args: &ReviewArgs) -> anyhow::Result<Status> {
    let (game, given) = (games.open(&args.game)?, args.record.clone().unwrap_or_default());
    refuse_flag(&given)?;
    let file = args.file.as_deref().or(Some(Path::new(&given)).filter(|path| path.is_file()));
    let text = review::Games::Text(file.map_or(Ok(given.clone()), formats::read)?);
    let (progress, mut status) = (Progress::bar(), Status::Done);
    progress.watching(|context| {
        let reviews = game.review(text, &args.options, context)?;
        let (graphs, are_several) = (graphs(args, reviews.len(), file)?, reviews.len() > 1);
        for (number, (line, reviewed)) in (1..).zip(reviews) {
            let reviewed = match reviewed {
                Err(plywise_service::Error::Position(cause)) => {
                    progress.hear(Event::BadLine(line as u64, cause.clone()));
                    args.json.then(|| formats::bad_line(line as u64, &cause)).transpose()?;
                    status = Status::BadInput;
                    continue;
                }
                other => other?,
            };
            let title = reviewed.title().unwrap_or(match are_several {
                true => format!("Game {number}, at line {line}"),
                false => format!("A game of {}", args.game),
            });
            progress.aside(|| match args.json {
                true => formats::json(&reviewed),
                false => {
                    formats::review::print(&title.replace(char::is_control, " "), &reviewed.review)
                }
            })?;
            let graph = graphs.get(number - 1);
            graph.map(|file| file.write(reviewed.review.graph(&title))).transpose()?;
            if interruption().is_cancelled() {
                return Ok(Status::Interrupted);
            }
        }
        Ok(status)
    })
}

/// A file for each game's graph. All are checked before any work is done.
fn graphs(
    args: &ReviewArgs,
    games: usize,
    input: Option<&Path>,
) -> anyhow::Result<Vec<Destination>> {
    let Some(path) = &args.svg else { return Ok(Vec::new()) };
    let only = Destination::picture(path, "SVG", input)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let numbered = |number| path.with_file_name(format!("{stem}-{number}.svg"));
    match games {
        1 => Ok(vec![only]),
        _ => (1..=games).map(|it| Destination::picture(&numbered(it), "SVG", input)).collect(),
    }
}
