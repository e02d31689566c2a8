//! The `train` command.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use plywise_service::counted;
use plywise_service::train::{self, Checkpoint, TrainOptions, Weights};

use super::flags::{Flags, Games};
use crate::Status;
use crate::console::{self, interruption};
use crate::formats::{self, Destination, Progress};

#[derive(clap::Args)]
pub(super) struct TrainArgs {
    /// The game
    game: String,
    /// The file of the best weights so far, for --eval. It is written at each checkpoint
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Go on from the weights in --output
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    options: Flags<TrainOptions>,
    /// Draw the learning curve
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print one JSON object for each checkpoint
    #[arg(long)]
    json: bool,
}

pub(super) fn run(games: &Games<'_>, args: &TrainArgs) -> anyhow::Result<Status> {
    let (file, earlier) = Destination::weights(&args.output, args.resume)?;
    if args.resume && earlier.is_none() {
        console::warn(format_args!(
            "note: {} holds no weights, so this is a new run",
            args.output.display()
        ));
    }
    let plot = args
        .svg
        .as_ref()
        .map(|it| Destination::picture(it, "SVG", Some(&args.output)))
        .transpose()?;
    let (game, course) = games.catalogue.course(&args.game, &games.options, earlier)?;
    let print = |it: &Checkpoint| match args.json {
        true => formats::json(it),
        false => {
            let (games, kept) = (counted(it.games, "game"), if it.best { ", kept" } else { "" });
            writeln!(console::out(), "{games:>18} in {:7.1} s: {:+5} Elo{kept}", it.seconds, it.elo)
        }
    };
    let known = course.earlier.as_ref().map_or(&[][..], |it| &it.curve).to_vec();
    known.iter().try_for_each(print)?;
    let draw = |weights: &Weights| plot.iter().try_for_each(|it| it.write(train::plot(weights)));

    let (progress, mut saved) = (Progress::bar(), Ok(()));
    let weights = progress.watching(|context| {
        game.train(course, &args.options, context, &mut |checkpoint, weights| {
            let kept = file.write(weights.to_bytes()).and_then(|()| draw(weights));
            saved = kept.and_then(|()| Ok(progress.aside(|| print(checkpoint))?));
            if saved.is_err() {
                context.cancel.cancel();
            }
        })
    })?;
    drop(progress);
    saved.context("the training has stopped")?;
    if interruption().is_cancelled() {
        let rest = if weights.curve.is_empty() {
            " before the first checkpoint"
        } else {
            "; --resume goes on from here"
        };
        console::warn(format_args!("interrupted{rest}"));
        return Ok(Status::Interrupted);
    } else if weights.curve.len() == known.len() {
        console::warn(
            "note: the limit was reached already; to go on, give a larger --time or --games",
        );
    } else if !weights.curve.iter().any(|it| it.best) {
        console::warn("note: no checkpoint beat the untrained start, which the file still holds");
    }
    draw(&weights).map(|()| Status::Done)
}
