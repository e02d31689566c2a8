//! Nothing in a file is skipped or guessed in silence.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{PLYWISE, json, run};

fn assert_refused(command: &str, file: impl Into<Vec<u8>>, cause: &str) {
    let result = run(&format!("{command} --file -"), &[], file);
    assert!(result.status == 2 && result.stderr.contains(cause), "{cause}: {}", result.stderr);
}

/// The number of moves of each game, or null for one that is refused.
fn lengths(game: &str, file: &str) -> Value {
    let rows = run(&format!("review {game} --file - --depth 1 --json"), &[], file).rows();
    rows.iter().map(|row| json!(row["moves"].as_array().map(Vec::len))).collect()
}

#[test]
fn a_number_that_is_no_score_is_refused() {
    assert_refused("solve connect4", "2267445153 37", "more moves");
    assert_refused("solve connect4", "2267445153 -19", "from -18 to 18");
    assert_eq!(json("solve connect4 --size 8x7 --check", &["112233 25"])["agrees"], true);
}

#[test]
fn each_line_of_chess_moves_is_a_game_unless_its_numbers_go_on() {
    for (file, expected) in [
        ("e4 e5\nd4 d5\n1. c4 c5", json!([2, 2, 2])),
        ("1. c4 c5\ne4 e5\nNf3", json!([2, 2, 1])),
        ("1. e4 e5 2. Nf3\nNc6 3.\nBb5\n1-0\nd4", json!([5, 1])),
        ("1. e4 {a\nb} e5\n2. Nf3", json!([3])),
        ("[Event \"a\"]\n\ne4 e5\nNf3", json!([3])),
        ("1. e4 e5\n#N/A\n1. d4", json!([2, null, 1])),
    ] {
        assert_eq!(lengths("chess", file), expected, "{file}");
    }
}

#[test]
fn a_game_of_pgn_is_never_merged_or_dropped() {
    let fen = "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]";
    for (file, expected) in [
        (format!("[Event \"a\"]\n{fen}\n\n[Event \"b\"]\n1. Nf3 *"), json!([0, 1])),
        (format!("[White \"a\"]\n{fen}\n\n[Black \"b\"]\n1. Nf3 *"), json!([0, 1])),
        ("[White \"a\"]\n[White \"b\"]\n1. Nf3 *".into(), json!([0, 1])),
        ("[Event \"a\"]\n\n[White \"b\"]\n\n[Black \"c\"]\n\n1. Nf3 *".into(), json!([1])),
        ("[ Event \"a\" ] 1. e4 e5 *\n[ Event \"b\"] 1. d4 *".into(), json!([2, 1])),
        ("[Event \"a] 1. e4 e5 *\n[Event \"b\"] 1. d4 *".into(), json!([null, 1])),
    ] {
        assert_eq!(lengths("chess", &file), expected, "{file}");
    }
}

#[test]
fn our_own_pgn_is_read_back_whatever_the_names() {
    let folder = tempfile::tempdir().unwrap();
    let (record, name) = (folder.path().join("games.pgn"), r#"a"] \"b\"#);
    let side = format!("--name '{name}.'");
    let record = record.to_str().unwrap();
    run("match chess --nodes 50 --games 2 --first", &[&side, "--record", record], "");
    let rows = run("review chess --nodes 1 --json --file", &[record], "").rows();
    assert_eq!((rows.len(), &rows[0]["players"][0]), (2, &json!(format!("{name}."))));
}

#[test]
fn games_on_one_long_line_are_read_in_linear_time() {
    let pgn = "[White \"a\"] [Black \"b\"] {c} ".to_owned() + &"[Site \"?\"] * ".repeat(400_000);
    for (game, file) in [("chess", pgn + "1. e5"), ("othello", "x (;B[f5];)".repeat(400_000))] {
        let mut command = assert_cmd::Command::new(PLYWISE);
        command.args(["match", game, "--openings", "-"]).write_stdin(file);
        // This takes a second, where quadratic time takes several minutes.
        command.timeout(Duration::from_secs(40)).assert().code(2);
    }
}

#[test]
fn a_move_that_says_what_is_not_so_is_refused() {
    assert_refused("solve chess --nodes 1", "Nxf3", "captures nothing");
    assert_eq!(lengths("chess", "e4 a6 e5 d5 exd6 Qxd6"), json!([6]));
    assert_refused("review othello", "(;GM[Othello]W[f5]B[d6];)", "but Black (X) is to move");
    assert_refused("review othello", "(;GM[Othello]B[f5]B[d6];)", "move 2");
}

#[test]
fn a_spreadsheet_s_error_in_a_tree_is_no_comment() {
    assert_refused("explain --branching 2", "#N/A,5,6,9\n1,2,0,-1", "#N/A");
    assert_refused("explain", "[[1,2],\n#REF!\n[3,4]]", "#REF!");
}

#[test]
fn a_column_for_the_side_must_agree_with_the_position() {
    let fen = "4k3/8/8/8/8/8/4P3/4K3 w - -";
    for (game, position, right, wrong) in [
        ("othello", "f5d6", "black", "white"),
        ("othello", "f5", "O", "Black to move"),
        ("chess", fen, "w", "b"),
        ("chess", "e4", "Black", "White"),
        ("connect4", "44", "first", "O"),
    ] {
        let command = format!("search {game} --depth 1");
        assert_refused(&command, format!("position,side\n{position},{wrong}"), "its row the other");
        let file = format!("position,side\n{position},{right}");
        assert_eq!(run(&format!("{command} --file -"), &[], file).status, 0, "{game}");
        assert_refused(&command, format!("position,side\n{position},2"), "is no side");
    }
}

#[test]
fn a_quoted_cell_may_have_several_lines() {
    let file = "note,position,score\n\"one\n\n# two, \"\"2\"\"\n\",112233,18\nplain,4455,18\n";
    let result = run("solve connect4 --file - --check --json", &[], file);
    let rows: Vec<_> = result.rows().iter().map(|it| json!([it["line"], it["agrees"]])).collect();
    assert_eq!((result.status, json!(rows)), (0, json!([[2, true], [6, true]])));
    assert_refused("solve connect4", "position,note\n112233,\"a\n4455,b\n", "never closed");
}

#[test]
fn a_review_begins_after_the_bar() {
    let review = json("review othello --depth 1", &["f5d6c3 | d3 c4"]);
    let plies: Vec<_> = review["moves"].as_array().unwrap().iter().map(|it| &it["ply"]).collect();
    assert_eq!(plies, [4, 5]);
}

#[test]
fn a_line_that_is_not_plainly_a_title_is_an_error() {
    for line in ["{\"board\": [0, 0, 1], \"mark\": 1}", "Game 1: 112233", "alice,112233,18"] {
        assert_refused("solve connect4", format!("{line}\n112233"), "line 1: ");
    }
    assert_refused("solve connect4", b"112233\n4455\xE9".to_vec(), "not UTF-8");
}

#[test]
fn a_file_with_no_data_is_an_error() {
    for file in ["", "\n# only a comment\n", "Only a title\n", "position,score\n"] {
        for command in ["solve connect4", "search chess", "lab ordering kalah", "review othello"] {
            assert_refused(command, file, " no ");
        }
    }
}
