//! Writes the public API of each published crate to `api/`. With `--check` it only compares.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, ensure};

const CRATES: [&str; 4] = ["plywise", "plywise-games", "plywise-lab", "plywise-cli"];

fn main() -> anyhow::Result<()> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let checks = env::args().any(|arg| arg == "--check");
    for name in CRATES {
        let (path, api) = (format!("api/{name}.txt"), public_api(name)?);
        if !checks {
            fs::write(path, api)?;
            continue;
        }
        let recorded = fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))?;
        for (mark, these, those) in [('-', &recorded, &api), ('+', &api, &recorded)] {
            let only_here = these.lines().filter(|line| !those.lines().any(|it| it == *line));
            only_here.for_each(|line| println!("{mark} {line}"));
        }
        ensure!(recorded == api, "{path} differs. If nothing is lost, run `cargo run -p api`");
    }
    Ok(())
}

fn public_api(name: &str) -> anyhow::Result<String> {
    let mut rustdoc = Command::new(env!("CARGO"));
    rustdoc.args(["rustdoc", "--quiet", "--lib", "--target-dir", "target/api", "-p", name]);
    // Rustdoc's JSON is not yet stable.
    rustdoc.args(["-Zunstable-options", "--output-format", "json"]).env("RUSTC_BOOTSTRAP", "1");
    ensure!(rustdoc.status()?.success(), "rustdoc failed on {name}");
    let json = format!("target/api/doc/{}.json", name.replace('-', "_"));
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
    let api = api.omit_auto_trait_impls(false).omit_auto_derived_impls(false).build()?;
    // A trait's impl is worth a line, but not each method of a standard one.
    let is_standard = |line: &String| {
        ["fmt", "clone", "eq", "hash", "cmp", "partial_cmp", "default", "serialize", "source"]
            .iter()
            .any(|method| ['(', '<'].iter().any(|end| line.contains(&format!("::{method}{end}"))))
    };
    // Of the automatic traits, programs rely on `Send` and `Sync`.
    let is_incidental = |line: &String| {
        ["Freeze for", "Unpin for", "UnwindSafe for"].iter().any(|it| line.contains(it))
    };
    let lines = api.items().map(|item| format!("{item}\n"));
    Ok(lines.filter(|it| !is_standard(it) && !is_incidental(it)).collect())
}
