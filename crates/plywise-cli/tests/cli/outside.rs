//! What `match` tells an outside engine, and what it makes of one that fails.

use std::fs;

use serde_json::{Value, json};

use crate::support::{PLYWISE, Run, run};

/// A match of two games against our own engine, with all that was said to it.
fn overheard(game: &str, flags: &str, openings: &str) -> (Run, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let side = format!("sh -c 'tee {} | \"$0\" engine {game}' '{PLYWISE}'", log.display());
    let line = format!("match {game} --games 2 --jobs 1 --margin 1m --json --openings - {flags}");
    let result = run(&line, &["--first", "--depth 1", "--second", &side], openings);
    (result, fs::read_to_string(log).unwrap().lines().map(String::from).collect())
}

/// A side that answers each first word of a line as `cases` say, in the shell's syntax.
fn mock(cases: &str) -> String {
    format!("sh -c 'while read a b; do case $a in {cases} esac; done'")
}

fn total(result: &Run) -> Value {
    result.rows().pop().unwrap()
}

const LATE: &str = "f5d6c5f4e3d3e6g5c6f3d2c4c3e7f7c7f6d7c8b5g6g4e2f2b6f8h4h3h6g3h5b4h2b3f1c1a5e1d1g1a4a3a2a7b2d8e8b8";

#[test]
fn gtp_gets_whole_seconds_with_the_increments_to_come() {
    for (flags, settings, first_left) in [
        ("--clock 2+0.1", "4 0 0", "2 0"),
        ("--clock 10.5+2", "52 0 0", "10 0"),
        ("--clock 20/60", "60 0 0", "60 20"),
        ("--time 2s", "2 2 1", "2 1"),
        ("--time 50ms", "2 0 0", "2 0"),
    ] {
        let (result, said) = overheard("othello", flags, LATE);
        let told = |command: &str| said.iter().find_map(|it| it.strip_prefix(command)).unwrap();
        assert_eq!((told("time_settings "), told("time_left white ")), (settings, first_left));
        assert!(said.iter().all(|it| !it.contains('.')), "{said:?}");
        assert_eq!(result.stderr.contains("2s a game"), flags == "--time 50ms");
    }
}

#[test]
fn a_refused_clock_is_mentioned_once() {
    let side = mock("time_*) printf \"? unknown\\n\\n\";; quit) exit;; *) printf \"= a1\\n\\n\";;");
    let result = run("match othello --clock 9 --games 4 --first --depth=1 --second", &[&side], "");
    assert_eq!(result.stderr.matches("refused time_settings").count(), 1, "{}", result.stderr);
}

#[test]
fn uci_gets_a_whole_and_true_fen() {
    let (_, said) = overheard("chess", "--depth 1", "7k/8/5K2/8/8/8/8/1Q6 w KQkq - bm Qb7;");
    let first = said.iter().find(|it| it.starts_with("position")).unwrap();
    assert!(first.starts_with("position fen 7k/8/5K2/8/8/8/8/1Q6 w - - 0 1 moves "), "{first}");
}

#[test]
fn a_gomocup_engine_that_suggests_a_move_is_told_to_play_it() {
    let side = mock("START) echo OK;; BOARD) echo suggest 4,0;; PLAY) echo $b;; END) exit;;");
    let line = "match gomoku --games 2 --time 5s --json --openings - --first --depth=1 --second";
    let result = run(line, &[&side], "a1a2b1b2c1c2d1a5");
    assert_eq!(
        json!([result.rows()[1]["moves"][8], result.rows()[1]["forfeit"]]),
        json!(["e1", null])
    );
}

#[test]
fn no_figure_rests_on_a_forfeit() {
    let side = mock("uci) echo uciok;; isready) echo readyok;; go|quit) exit;;");
    let result = run("match chess --depth 1 --sprt 0,5 --json --second", &[&side], "");
    let fields = ["wins", "elo", "score", "accepted", "forfeits", "void", "elo_model"];
    let expected = json!([0, null, null, null, [0, 40], 40, "logistic"]);
    assert_eq!(json!(fields.map(|name| total(&result)[name].clone())), expected);
    let text = run("match chess --depth 1 --games 2 --sprt 0,5 --second", &[&side], "").stdout;
    assert!(text.contains("0 won, 0 drawn, 0 lost, 2 void") && text.contains("logistic"), "{text}");
}

#[test]
fn the_backslashes_of_a_path_are_kept() {
    for (side, program) in [
        (r"C:\engines\fish.exe", r"C:\engines\fish.exe"),
        (r#""\\host\my engines\fish.exe" -x"#, r"\\host\my engines\fish.exe"),
        (r"my\ fish", "my fish"),
    ] {
        let result = run("match chess --second", &[side], "");
        assert!(result.stderr.contains(&format!("cannot run {program}:")), "{}", result.stderr);
    }
}
