//! The tool, on positions of its own.

use std::process::Command;

const PROFILE: &str = env!("CARGO_BIN_EXE_profile");

fn run(words: &[&str]) -> String {
    let output = Command::new(PROFILE).args(words).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn endgames(empties: &str) -> tempfile::TempPath {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&file, run(&["endgames", "2", empties, empties])).unwrap();
    file
}

/// A column of the last line.
fn last(text: &str, column: usize) -> f64 {
    text.lines().last().unwrap().split_whitespace().nth(column).unwrap().parse().unwrap()
}

#[test]
fn two_simulated_threads_are_nearly_twice_as_fast() {
    let speed_up = last(&run(&["threads", endgames("17").to_str().unwrap(), "2"]), 1);
    assert!((1.6..2.3).contains(&speed_up), "{speed_up}");
}

#[test]
#[ignore = "needs valgrind"]
fn a_count_repeats_within_a_hundredth_and_sees_simd() {
    let file = endgames("16");
    let [first, second, portable] = [&[][..], &[], &["--cpu", "portable"]].map(|flags| {
        last(&run(&[&["cost", "--", PROFILE, "solve", file.to_str().unwrap()], flags].concat()), 2)
    });
    assert!(
        (first / second - 1.0).abs() < 0.01 && portable > 1.2 * first,
        "{first} {second} {portable}"
    );
}
