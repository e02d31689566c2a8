//! Where the tree or the position comes from.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use plywise_lab::explain::Tree;
use serde::Serialize;

use super::ExplainArgs;
use super::args::DEFAULT_DEPTH;
use crate::console;
use crate::input::{Items, Layout, announced, below_titles, open, read_whole};

/// How to get a random tree again.
#[derive(Serialize)]
pub(super) struct Exercise {
    pub(super) seed: u64,
    pub(super) tree: String,
}

pub(super) fn tree(args: &ExplainArgs) -> anyhow::Result<(Tree, Option<Exercise>)> {
    if args.random {
        let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 100_000);
        let tree = Tree::random(&random_shape(args)?, seed)?;
        let exercise = Exercise { seed, tree: tree.to_string() };
        return Ok((if args.deepening { tree.with_estimates() } else { tree }, Some(exercise)));
    }
    let words = args.words.text()?;
    let text = match &args.file {
        Some(path) => read_whole(path)?,
        None if Path::new(&words).is_file() => bail!("to read a file, write --file {words}"),
        None if !words.is_empty() && words != "-" => words,
        None if words.is_empty() && console::is_typed_at() => {
            bail!("give a tree such as '[[3,12,8],[2,4,6]]', or --file, --random or --game")
        }
        None => read_whole(Path::new("-"))?,
    };
    let read = |text: &str| match args.branching[..] {
        [] => text.parse(),
        _ => Tree::from_row(text, &args.branching),
    };
    Ok((below_titles(&text, read)?, None))
}

pub(super) fn position(args: &ExplainArgs, layout: &dyn Layout) -> anyhow::Result<String> {
    let Some(path) = &args.file else { return args.words.text() };
    let mut lines = announced(Items::new(open(path)?, layout));
    let first = lines.next().context("the file holds no position")??;
    ensure!(lines.next().is_none(), "the file holds several positions, and explain takes one");
    Ok(first.text?)
}

fn random_shape(args: &ExplainArgs) -> anyhow::Result<Vec<usize>> {
    let depth = args.depth.unwrap_or(DEFAULT_DEPTH) as usize;
    Ok(match args.branching[..] {
        [] => vec![3; depth],
        [each] => vec![each; depth],
        ref levels => {
            let agrees = args.depth.is_none() || depth == levels.len();
            ensure!(agrees, "--branching gives {} levels, but --depth {depth}", levels.len());
            levels.to_vec()
        }
    })
}
