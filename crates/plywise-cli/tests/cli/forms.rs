//! Files as people save them give the results of a clean file.

use serde_json::Value;

use crate::support::{json, run};

const BOARD: &str = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO";
const WITH_A_PASS: &str = "f5f4e3f6e6d3f3c5c6d6c4c3e2b5a6b6b3b4a4a3a2e1f2c2d1c1d2g4f1g3b1b2a1g1g2c7c8h5g5h1h2h3h4a5g6a7h6h7";

/// Each game with two positions and their scores.
const CLEAN: [(&str, [(&str, i32); 2]); 5] = [
    ("connect4", [("112233", 18), ("55466554422442623", 0)]),
    ("tictactoe", [("a1b1a2b2", 1), ("b2", 0)]),
    ("othello", [(WITH_A_PASS, -34), (MUST_PASS, -48)]),
    ("gomoku", [("a1a2b1b2c1c2d1d2", 1), ("b1a3c1b3d1c5e1", -1)]),
    ("chess", [("f3 e5 g4", 1), ("f3 e5 g4 Qh4", -1)]),
];
const MUST_PASS: &str = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";

/// The scores of a file that has no bad line and passes `flags`, and what was said about it.
fn scores(game: &str, flags: &str, file: impl Into<Vec<u8>>) -> (Vec<Value>, String) {
    let file = file.into();
    let shown = String::from_utf8_lossy(&file).into_owned();
    let result = run(&format!("solve {game} --file - --json --nodes 3000000 {flags}"), &[], file);
    assert_eq!(result.status, 0, "{game} {shown:?}: {}", result.stderr);
    (result.rows().iter().map(|row| row["score"].clone()).collect(), result.stderr)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn encodings_spacing_and_comments_change_nothing() {
    for (game, [(a, x), (b, y)]) in CLEAN {
        let windows = format!("{a}\r\n{b}\r\n");
        let spaced = |text: &str| text.replace(' ', " \t ");
        let mut files = vec![
            format!("\u{FEFF}{windows}").into_bytes(),
            utf16(&windows, u16::to_le_bytes),
            utf16(&windows, u16::to_be_bytes),
        ];
        files.extend(
            [
                windows,
                format!("{a}\n{b}"),
                format!("\t {}  \n  {}\t\n", spaced(a), spaced(b)),
                format!("\n\n{a}\n  \n\t\n{b}\n\n"),
                format!("% one\n{a} % two\n  # three\n{b} # four\n"),
                format!("{a}\n{b}\n").to_lowercase(),
                format!("{a}\n{b}\n").to_uppercase(),
            ]
            .map(String::into_bytes),
        );
        for file in files {
            assert_eq!(scores(game, "", file), (vec![x.into(), y.into()], String::new()), "{game}");
        }
    }
}

#[test]
fn a_spreadsheets_rows_are_read_with_their_answers() {
    for (game, [(a, x), (b, y)]) in CLEAN {
        for gap in [",", ";"] {
            for file in [
                format!("{a}{gap}{x}\r\n\"{b}\"{gap}\"{y}\"\r\n{gap}\r\n"),
                format!("Position{gap}Score\n\"{a}\"{gap}{x}\n{b}{gap}{y}\n"),
                format!(
                    "id{gap}score{gap}note{gap}position\n1{gap}{x}{gap}\"a{gap}b\"{gap}{a}\n2{gap}{y}{gap}{gap}{b}"
                ),
            ] {
                // One move and a number after a comma could be two moves.
                let file = file.replace("\"b2\",\"0\"", "b2;0");
                assert_eq!(scores(game, "--check", file).0, [x, y], "{game}");
            }
        }
    }
}

#[test]
fn a_skipped_title_is_mentioned() {
    for (game, [(a, x), _]) in CLEAN {
        let (found, notice) = scores(game, "", format!("Problems for week 3\n{a}\n"));
        assert_eq!(found, [x]);
        assert_eq!(notice, "line 1: skipped as a title: Problems for week 3\n");
    }
}

#[test]
fn titles_and_headers_are_told_apart() {
    for (top, kind) in [
        ("Connect4 positions\n112233", "title"),
        ("Connect Four, moves\n112233", "title"),
        ("From https://example.org/a/long/address\n112233", "title"),
        ("四目並べの終盤問題集\n112233", "title"),
        ("sequence,moves,score\n112233,6,18", "header"),
        ("id,line,score\n1,112233,18", "header"),
        ("name,line\nalice,112233", "header"),
        ("id  position\n1   112233", "header"),
        ("#,position\n# one\n#1,112233", "header"),
        ("position,score\n112233,18 # quick, too", "header"),
    ] {
        let (found, notice) = scores("connect4", "", top);
        assert!(found == [18] && notice.contains(kind), "{top}: {found:?} {notice}");
    }
}

#[test]
fn a_tree_may_have_titles_and_comments() {
    for (flags, tree) in [
        ("", "Exercise 3\n[[3,5],[2,9]] % so"),
        ("", "My tree\nRoot\n  Option #1: 3 # was 9\n  B: 2"),
        ("--branching 2", "leaves\n3\n5\n2\n9"),
    ] {
        let result = run(&format!("explain --file - --json {flags}"), &[], tree);
        assert!(result.stderr.starts_with("line 1: skipped as a title"), "{}", result.stderr);
        assert_eq!(result.rows()[0]["value"], 3);
    }
    assert_eq!(run("explain --file -", &[], "Alice 3\nBob 5").status, 2);
}

#[test]
fn numbered_lines_are_one_transcript_or_a_list() {
    assert_eq!(scores("chess", "", "1. f3 e5\n# now\n2. g4 Qh4\n1. f3 e5 2. g4").0, [-1, 1]);
    assert_eq!(scores("tictactoe", "", "1. a1b1a2b2\n2. b2").0, [1, 0]);
}

#[test]
fn no_game_or_move_of_ggf_is_lost_in_silence() {
    let game = "(;GM[Othello]B[f5]W[d6];)";
    for (file, errors) in [
        (format!("{}\n{game}", &game[1..]), &[true, false][..]),
        (format!("2 {game} {game}\n{}", &game[1..]), &[false, false, true]),
        (format!("# {game}\nf5d6\nf5f6"), &[false, false]),
        (format!("{}\n% {game}\n{game}", game.replace("W[", "W")), &[true, false]),
    ] {
        let rows = run("review othello --file - --depth 1 --json", &[], file.clone()).rows();
        let found: Vec<_> = rows.iter().map(|row| row["error"].is_string()).collect();
        assert_eq!(found, errors, "{file}");
    }
}

#[test]
fn a_board_never_takes_the_side_to_move_of_the_next() {
    let rows: String = (0..8).map(|row| format!("{}\n", &BOARD[8 * row..][..8])).collect();
    for file in
        [format!("Black to move\n{rows}\nWhite to move\n{rows}"), format!("X\n{BOARD}\nO\n{BOARD}")]
    {
        let result = run("solve othello --file - --json", &[], file);
        assert!(result.rows().iter().all(|row| row["score"].is_null()), "{}", result.stdout);
        assert!(result.stderr.contains("write it below"), "{}", result.stderr);
    }
}

#[test]
fn a_damaged_position_is_never_taken_for_a_title() {
    let short = format!("{} X", &BOARD[1..]);
    let (typo, prefixed) = (MUST_PASS.replace('-', "_"), format!("x{WITH_A_PASS}"));
    for (game, damaged) in [
        ("connect4", "11223e"),
        ("connect4", "l12233"),
        ("othello", &short),
        ("othello", &typo),
        ("othello", &prefixed),
        ("othello", "OOOXXXXO"),
        ("chess", "rnbqkbnr/pppppppp/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"),
        ("chess", "e5 e4"),
        ("chess", "axb4 e5"),
        ("othello", "PA f5d6"),
        ("connect4", "NaN"),
        ("tictactoe", "b2b2"),
    ] {
        let result = run(&format!("solve {game} --file - --json"), &[], damaged);
        assert_eq!((result.status, &result.rows()[0]["line"]), (2, &1.into()), "{damaged}");
    }
    let late = run("solve connect4 --file - --json", &[], "112233\nNot a position\n");
    assert!(late.status == 2 && late.rows()[1]["error"].is_string());
}

#[test]
fn a_formula_s_error_is_not_taken_for_a_comment() {
    for (file, cause) in [
        ("112233\n#N/A\n", "#N/A"),
        ("position,score\n#VALUE!,7\n", "#VALUE!"),
        ("id,position\n1,#REF!\n", "#REF!"),
        ("Zugfolge;Wert\n#NV;3\n", "#NV"),
        ("112233\n#¡VALOR!;3\n", "#¡VALOR!"),
        ("########\n########;3\n", "########"),
        ("id,position\n1,# later\n", "a comment"),
    ] {
        let result = run("solve connect4 --file - --json --nodes 1000", &[], file);
        let last = result.rows().pop().unwrap();
        assert_eq!((result.status, &last["line"]), (2, &2.into()), "{file}");
        assert!(last["error"].as_str().unwrap().contains(cause), "{last}");
    }
}

#[test]
fn a_digit_after_a_tab_is_a_score_only_under_a_header() {
    let search = |file| run("search kalah --file - --depth 1 --json", &[], file).rows().remove(0);
    assert_eq!(search("pits\tscore\n34\t5\n")["position"], "34");
    assert!(search("34\t5\n")["error"].as_str().unwrap().contains("or a score (34;5)"));
}

#[test]
fn pgn_may_have_a_title_comments_and_tags_in_any_case() {
    let pgn = "My endings\n# 1985\n[fen \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n1. Kd2 # so\n*\n";
    let result = run("review chess --file - --depth 1 --json", &[], pgn);
    assert!(result.status == 0 && result.stderr.contains("My endings"), "{}", result.stderr);
    let game = result.rows().remove(0);
    assert_eq!((&game["line"], game["moves"].as_array().unwrap().len()), (&3.into(), 1));
}

#[test]
fn a_picture_never_replaces_its_input() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    for (command, text) in [("review connect4 --depth 1", "4453"), ("explain", "[1,2]")] {
        std::fs::write(path, text).unwrap();
        assert_eq!(run(command, &["--file", path, "--svg", path], "").status, 2);
        assert_eq!(std::fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn othello_boards_have_many_spellings() {
    let rows = |gap: &str| -> Vec<String> {
        let marks: Vec<_> = BOARD.chars().map(String::from).collect();
        marks.chunks(8).map(|row| row.join(gap)).collect()
    };
    let labelled: Vec<_> =
        (1..).zip(rows(" ")).map(|(rank, row)| format!("{rank} {row}")).collect();
    for file in [
        MUST_PASS.replace('X', "*").replace('-', ".") + "; -48",
        MUST_PASS.replace('X', "B").replace('O', "W") + "; -48;",
        format!("{MUST_PASS}; PS:-48; --:-127;"),
        format!("{MUST_PASS}; pa:-48;"),
        format!("{}\nX; -48\n", rows("").join("\n")),
        format!("  a b c d e f g h\n{}\nBlack to move; -48", labelled.join("\r\n")),
        format!("{BOARD},X,-48"),
        format!("{MUST_PASS} -48"),
        format!("{BOARD}\tX\t-48"),
        format!("% A script for Zebra\n%\n{MUST_PASS}; -48  % The first problem\n"),
    ] {
        assert_eq!(scores("othello", "--check", format!("{file}\n{file}")).0, [-48, -48], "{file}");
    }
    assert_eq!(scores("othello", "", format!("%\n{MUST_PASS}  % -48\n")).0, [-48]);
}

#[test]
fn othello_transcripts_may_be_numbered_and_spell_their_passes() {
    let count = |moves: &str| json("perft othello 4", &[moves])["nodes"].clone();
    assert_eq!(count("1. F5 f4 2. F3 g4 3. H3 f6"), count("f5f4f3g4h3f6"));
    assert_ne!(count("f5f4f3g4h3f6"), count("f5f4f3g4h3"));
    for pass in ["PS", "pa", "pass"] {
        assert_eq!(scores("othello", "", format!("{MUST_PASS} | {pass}")).0, [48]);
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_the_cause() {
    for (command, file, cause) in [
        ("solve connect4", "3342110", "columns are counted from 1"),
        ("solve connect4", "4.45E+11", "a spreadsheet has turned the moves"),
        ("solve connect4", "position;score\n4,45E+11;2", "a spreadsheet has turned the moves"),
        ("solve connect4", "1,4453,2", "which cell is the position"),
        ("solve chess", "4k3/8/8/8/8/2p5/1P1B4/4K3 w - - | BXC3", "not one legal move"),
        ("solve connect4", "4,4", "may be two moves"),
        ("solve connect4", "1,44,2", "which cell is the position"),
        ("solve connect4", "id,opening,line\n1,44,2", "which cell is the position"),
        ("solve connect4", ";3", "the first cell is empty"),
        ("solve connect4", "112233\t18\n\t3", "the first cell is empty"),
        ("solve connect4", "2. 44", "a move number"),
        ("solve connect4", "4\x004\x00", "byte-order mark"),
        ("solve tictactoe", "1. b2\n2. a1 b1 c1 a2", "one game, or several"),
        ("solve othello", &format!("board,side\n{MUST_PASS},O"), "its row the other"),
        ("explain", "[3,5 2,1]", "decimal"),
    ] {
        let result = run(&format!("{command} --file -"), &[], file);
        assert!(result.status == 2 && result.stderr.contains(cause), "{file}: {}", result.stderr);
    }
}

#[test]
fn every_command_reads_through_the_same_layer() {
    let file = || utf16("Name;Moves\r\n\"a\";112233\r\n", u16::to_le_bytes);
    for (command, expected) in [
        ("search connect4 --depth 1 --file -", "wins in 1 move"),
        ("explain --game connect4 --depth 1 --file -", "4"),
        ("review connect4 --depth 2 --file -", "Turning point: ply 6"),
        ("lab ordering connect4 --depth 2 --file -", "1 position from a file"),
        ("match connect4 --depth 1 --games 2 --openings -", "1 won, 0 drawn, 1 lost"),
    ] {
        let result = run(command, &[], file());
        assert!(result.stderr.contains("skipped as a header"), "{command}: {}", result.stderr);
        assert!(result.status == 0 && result.stdout.contains(expected), "{}", result.stdout);
    }
}

#[test]
fn a_users_text_cannot_steer_the_terminal() {
    let escape = "\u{1b}[2J\u{9b}1m\u{7}";
    for (command, input) in [
        ("solve connect4 --file -", format!("Title {escape}\n112233\n4{escape}\n")),
        ("solve chess --file - --nodes 1", format!("8/8/8/8/8/k7/8/K7 w - - id \"{escape}\";")),
        ("explain --steps --file -", format!("Root {escape}\n  A{escape}: 1\n  B: 2")),
        ("explain --file -", format!("[1, {escape}]")),
        (
            "review chess --depth 1 --file -",
            format!("[White \"{escape}\"]\n[Black \"b\"]\n1. e4 *"),
        ),
        ("play tictactoe", escape.into()),
        ("engine chess", format!("position startpos moves {escape}\nsetoption name {escape}")),
        ("engine gomoku", format!("START {escape}\n{escape}")),
    ] {
        let result = run(command, &[], input);
        let shown = result.stdout + &result.stderr;
        assert!(!shown.is_empty() && !shown.contains(['\u{1b}', '\u{9b}', '\u{7}']), "{shown:?}");
    }
    let named =
        run("match kalah --depth 1 --games 2 --first", &[&format!("--name '{escape}'")], "");
    assert!(named.status == 0 && !named.stdout.contains('\u{1b}'));
}

#[test]
fn a_players_name_stays_text_in_a_graph() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.svg");
    let game = "[White \"</text><script>&\"]\n[Black \"b\"]\n1. e4 *";
    run("review chess --depth 1 --file - --svg", &[path.to_str().unwrap()], game);
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;&amp;") && !svg.contains("<script"));
}
