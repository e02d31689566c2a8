//! The service in WebAssembly. Options come as JSON, and results go as JSON.

use std::collections::BTreeMap;

use plywise::Cancel;
use plywise_service::explain::{ExplainOptions, Subject};
use plywise_service::options::{MachineOptions, Options, SearchOptions};
use plywise_service::{Catalogue, Context, GameOptions};
use wasm_bindgen::prelude::*;

fn read<T: Options>(options: &str) -> Result<T, JsError> {
    let given: BTreeMap<String, Option<String>> = serde_json::from_str(options)?;
    Ok(T::read(&Vec::from_iter(given), &[])?)
}

/// Searches a position of a bundled game.
#[wasm_bindgen]
pub fn search(game: &str, position: &str, options: &str) -> Result<String, JsError> {
    let (search, machine) = read::<(SearchOptions, MachineOptions)>(options)?;
    let game = Catalogue::bundled().open(game, &GameOptions::default())?;
    let mut session = game.session(machine.resources(1), true);
    let row = session.analyse(Some(position), &search.task(), &Cancel::new(), None)?;
    Ok(serde_json::to_string(&row)?)
}

/// Traces the search of a tree.
#[wasm_bindgen]
pub fn explain(tree: &str, options: &str) -> Result<String, JsError> {
    let context = Context { cancel: Cancel::new(), listen: &drop };
    let trace = read::<ExplainOptions>(options)?.trace(&Subject::Tree(tree.into()), &context)?;
    Ok(serde_json::to_string(&trace.report(true))?)
}
