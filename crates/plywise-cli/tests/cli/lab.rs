//! The `lab` command.

use serde_json::{Value, json};

use crate::support::{json, run, suite};

fn text(line: &str) -> String {
    let run = run(&format!("lab {line}"), &[], "");
    assert_eq!(run.status, 0, "{line}: {}", run.stderr);
    run.stdout
}

fn rows(line: &str) -> Vec<Value> {
    text(&format!("{line} --json")).lines().map(|row| serde_json::from_str(row).unwrap()).collect()
}

fn number(row: &Value, name: &str) -> f64 {
    row[name].as_f64().unwrap_or_else(|| panic!("no {name} in {row}"))
}

fn column(rows: &[Value], name: &str) -> Value {
    rows.iter().map(|row| row[name].clone()).collect()
}

#[test]
fn deepening_repeats_the_study() {
    let rows = rows("deepening");
    assert_eq!(column(&rows, "best_order"), json!([127.0, 127.0, 511.0, 511.0, 431.0, 431.0]));
    assert_eq!(column(&rows, "whole_tree"), json!([4096, 4096, 65536, 65536, 46656, 46656]));
    assert_eq!(rows[3]["published_deepening_total"], 12072.8);
    for row in &rows {
        let of = |name| number(row, name);
        assert!(row["trees"] == 30 && row["roots_agree"] == true, "{row}");
        assert_eq!(of("deepening_over_random_high") < 1.0, row["tree"] == "related");
        assert_eq!(of("deepening_over_random_low") > 1.0, row["tree"] == "unrelated");
        assert!((of("last_over_best") - of("deepening_last") / of("best_order")).abs() < 1e-9);
        assert!(of("whole_tree") / 2.0 < of("worst_order") && of("worst_order") < of("whole_tree"));
    }
}

#[test]
fn the_tables_name_the_reading_the_paper_s_figures_and_the_checks() {
    let tables = text("deepening --sizes 4x6");
    for part in ["fail-soft", "ties kept", " ± ", "(439.5)", "(1.83)", "equal full minimax: yes"] {
        assert!(tables.contains(part), "no {part} in {tables}");
    }
}

#[test]
#[ignore = "needs PLYWISE_SUITES"]
fn the_means_match_an_independent_simulation() {
    let notes = suite("README.md");
    let trees = 200.0_f64;
    for row in rows(&format!("sweep --rho 0,1 --trees {trees}")) {
        let tree = row["tree"].as_str().unwrap();
        let heading = format!("| {}, {}, {tree} |", row["branching"], row["depth"]);
        let cells = notes.lines().find_map(|line| line.strip_prefix(&heading)).unwrap().split('|');
        for (name, cell) in ["deepening_total", "deepening_last", "random_order"].iter().zip(cells)
        {
            let known: Vec<f64> = cell.split(' ').filter_map(|word| word.parse().ok()).collect();
            let errors = (number(&row, name) - known[0]).abs() / (known[1] / trees.sqrt());
            assert!(errors < 3.5, "{heading} {name} is {errors} standard errors off");
        }
    }
}

#[test]
fn fail_hard_loses_the_gain_only_if_ties_are_shuffled() {
    for (options, known) in
        [("", 0.61), ("--fail hard", 0.61), ("--fail hard --ties shuffled", 1.05)]
    {
        let row = &rows(&format!("sweep --sizes 4x6 --rho 1 --trees 1000 {options}"))[0];
        assert!((number(row, "deepening_over_random") / known - 1.0).abs() < 0.04, "{row}");
    }
}

#[test]
fn the_adaptive_schedule_gains_more_and_loses_less() {
    let rows = rows("sweep --sizes 4x6 --rho related,unrelated --trees 1000");
    assert!(number(&rows[0], "scheduled_over_deepening") <= 0.90, "{}", rows[0]);
    assert!(number(&rows[1], "scheduled_over_random") <= 1.15, "{}", rows[1]);
}

#[test]
fn the_adaptive_schedule_skips_ahead_on_unrelated_trees_only() {
    for search in ["", "--textbook"] {
        let iterations = |rho| {
            let switches = "--table on --deepening on --aspiration off --schedule adaptive";
            let trees = format!("--branching 8 --depth 6 --rho {rho} --trees 20");
            let line = format!("compare --algorithm alphabeta {search} {switches} {trees}");
            number(&rows(&line)[0], "passes")
        };
        // Depths 2, 3, 4 and 6, or else 2, 3 and 6.
        assert!(iterations(1) > 3.8 && iterations(0) < 3.4, "{search}");
    }
}

#[test]
fn sweep_finds_the_break_even() {
    let rows = rows("sweep --sizes 4x8 --rho 0.4,0.5,0.6,0.7 --trees 100");
    let [low, rho, high] =
        ["_low", "", "_high"].map(|it| number(&rows[0], &format!("break_even{it}")));
    assert!(0.45 < low && low < rho && rho < high && high < 0.65, "{low} {rho} {high}");
    assert!(text("sweep --branching 3,4 --depth 4 --rho 0,0.1").contains("3x4   none in range"));
}

#[test]
fn counts_do_not_depend_on_the_threads() {
    for line in ["sweep --sizes 3x5 --trees 9", "ordering kalah --depth 4", "compare --depth 3"] {
        let counts = |options| {
            let mut rows = rows(&format!("{line} --raw {options}"));
            for row in rows.iter_mut().filter_map(Value::as_object_mut) {
                row.retain(|name, _| name != "seconds" && name != "seed");
            }
            rows
        };
        assert!(counts("--threads 1") == counts("--threads 3"), "{line}");
        assert!(counts("--threads 1") != counts("--seed 2"), "{line}");
    }
}

#[test]
fn raw_rows_add_up_to_the_means() {
    let study = "deepening --sizes 3x4 --rho 1 --trees 2 --seed 9";
    let raw = rows(&format!("{study} --raw"));
    let deepening: Vec<_> =
        raw.iter().filter(|row| row["method"] == "deepening").cloned().collect();
    assert_eq!(column(&deepening, "iteration"), json!([1, 2, 3, 4, 1, 2, 3, 4]));
    let total: f64 = deepening.iter().map(|row| number(row, "leaves")).sum();
    assert_eq!(rows(study)[0]["deepening_total"], total / 2.0);

    let csv = text(&format!("{study} --raw"));
    assert_eq!(csv.lines().count(), 1 + raw.len());
    assert!(csv.ends_with(concat!(",9,", env!("CARGO_PKG_VERSION"), "\n")), "{csv}");
    let means = text(&format!("{study} --csv"));
    assert!(means.starts_with("branching,depth,tree,") && means.contains("\n3,4,related,"));
}

#[test]
fn every_experiment_has_a_plot() {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("lab.svg");
    for (line, label) in [
        ("deepening --sizes 4x6", "published (6 trees)"),
        ("sweep --sizes 3x4", "branching 3, depth 4"),
        ("ordering kalah --depth 3", "best move kept"),
        ("compare --depth 3", "NegaC*"),
    ] {
        assert_eq!(run(&format!("lab {line} --svg"), &[file.to_str().unwrap()], "").status, 0);
        let plot = std::fs::read_to_string(&file).unwrap();
        assert!(
            plot.starts_with("<svg") && plot.contains(label) && !plot.contains("NaN"),
            "{line}"
        );
    }
}

#[test]
fn a_check_that_is_out_of_reach_is_named() {
    let line = "lab deepening --sizes 2x23 --rho 1 --trees 1";
    assert!(run(line, &[], "").stdout.contains("check against full minimax is left out"));
    let row = &run(line, &["--json"], "").rows()[0];
    assert_eq!((&row["checked_by_minimax"], &row["roots_agree"]), (&json!(false), &json!(true)));
    assert_eq!((&row["best_order"], &row["worst_order"]), (&json!(6143.0), &Value::Null));
}

#[test]
fn ordering_tells_a_good_evaluation_from_noise() {
    let last = |options| rows(&format!("ordering othello --depth 4 {options}")).remove(2);
    let (good, noise) = (last(""), last("--blind noise"));
    assert_eq!((&good["payoff"], &good["shallow_depth"]), (&json!("pays"), &json!(3)));
    assert!(number(&good, "rank_correlation_low") > 0.7, "{good}");
    assert!(number(&noise, "rank_correlation_high") < 0.3, "{noise}");
    assert!(number(&good, "static_order") < number(&good, "random_order") / 1.5, "{good}");
    assert!(text("ordering othello --depth 4").contains("Verdict: Depth 2 predicts depth 4 well"));
}

#[test]
fn a_bad_line_is_reported_and_the_others_are_measured() {
    let run = run("lab ordering connect4 --depth 3 --file - --json", &[], "44\n9\n1212121\n453\n");
    let rows = run.rows();
    assert_eq!((run.status, column(&rows[..2], "line")), (2, json!([2, 3])));
    assert!(run.stderr.contains("line 2") && rows[2]["positions"] == 2, "{}", run.stderr);
}

#[test]
fn compare_runs_every_algorithm_with_the_switches_that_it_has() {
    let rows = rows("compare --trees 5");
    let named = |name: &str| rows.iter().filter(|row| row["algorithm"] == name).collect::<Vec<_>>();
    for name in ["alphabeta", "pvs", "mtdf", "negac", "sss", "dual", "cstar"] {
        assert_eq!(named(name).len(), 8, "{name}");
    }
    let others = ["aspiration", "scout", "stockman", "minimax", "negamax"];
    assert_eq!(others.map(|name| named(name).len()), [4, 2, 2, 1, 1]);
    assert_eq!(
        (&named("minimax")[0]["leaves"], &named("minimax")[0]["nodes"]),
        (&json!(4096.0), &json!(5461.0))
    );
    assert!(rows.iter().all(|row| row["values_agree"] == true));

    // Alpha-beta: plain, with aspiration, with deepening; then the same with a table.
    let of = |index: usize, name| number(&rows[index], name);
    assert_eq!([of(0, "passes"), of(2, "passes")], [1.0, 6.0]);
    assert!(of(1, "leaves") < of(0, "leaves") && of(6, "leaves") < of(2, "leaves"));
}

#[test]
fn compare_solves_othello_endgames() {
    let position = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";
    let line = "lab compare othello --algorithm alphabeta,pvs,mtdf,NegaC* --table on --raw --json";
    let rows = run(line, &[position], "").rows();
    let score = number(&json("solve othello", &[position]), "score");
    assert_eq!(column(&rows, "value"), json!(vec![score; 16]));
    // Bisection needs at most eight passes for the 129 scores.
    assert!(rows[12]["algorithm"] == "negac" && (2.0..=8.0).contains(&number(&rows[12], "passes")));
}

#[test]
fn what_cannot_finish_or_makes_no_sense_is_refused() {
    for (line, cause) in [
        ("deepening --sizes 20x14", "would take roughly"),
        ("ordering othello --depth 30", "--force"),
        ("compare othello --left 50", "years"),
        ("deepening --sizes 1x4", "branching must be from 2"),
        ("deepening --sizes 100x100", "limit of 2^62"),
        ("deepening --trees 0", "trees must be from 1"),
        ("sweep --rho 1.5", "rho must be from 0 to 1"),
        ("ordering kalah --depth 1", "depth must be from 2"),
        ("ordering kalah --left 5", "does not say how many moves are left"),
        ("ordering tictactoe --moves 9", "random games"),
        ("ordering kalah --deep", "no flag --deep"),
        ("compare --algorithm mcts", "unknown algorithm"),
        ("compare --eval discs", "option of a game"),
        ("compare --reach 0", "more than 0"),
        ("sweep --sizes 2x2 --svg no/such/folder.svg", "cannot write"),
    ] {
        let run = run(&format!("lab {line}"), &[], "");
        assert!(run.status == 2 && run.stderr.contains(cause), "{line}: {}", run.stderr);
    }
}

#[test]
fn a_game_of_unknown_length_gets_positions_that_suit_it() {
    assert!(text("compare tictactoe --algorithm pvs").contains("30 positions at move 2"));
    assert!(text("ordering tictactoe").contains("30 positions at move 1"));
}
