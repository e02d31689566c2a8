//! No command replaces its input or saved results, or leaves half a picture.

use std::fs::{self, File};
use std::process::Command;

use crate::support::{PLYWISE, Run, run};

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(&self, name: &str, text: &str) -> String {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect()
    }
}

fn assert_refused(result: &Run, cause: &str) {
    assert!(result.status == 2 && result.stderr.contains(cause), "{}", result.stderr);
}

#[test]
fn an_input_is_never_written_to_by_any_name() {
    for (command, output, text) in [
        ("lab ordering connect4 --depth 2 --file", "--svg", "4453"),
        ("lab compare connect4 --depth 2 --file", "--svg", "4453"),
        ("review connect4 --depth 1 --file", "--svg", "4453"),
        ("explain --file", "--html", "[1,2]"),
        ("match connect4 --depth 1 --games 2 --openings", "--record", "4453"),
    ] {
        let folder = Folder::new();
        let (input, link) = (folder.with("in.txt", text), folder.path("link.txt"));
        fs::hard_link(&input, &link).unwrap();
        assert_refused(&run(command, &[&input, output, &input], ""), "is the input");
        assert_refused(&run(command, &[&input, output, &link], ""), "is the input");
        let mut piped = Command::new(PLYWISE);
        piped
            .args(command.split(' '))
            .args(["-", output, &input])
            .stdin(File::open(&input).unwrap());
        assert_eq!(piped.output().unwrap().status.code(), Some(2), "{command}");
        assert_eq!(fs::read_to_string(input).unwrap(), text);
    }
}

#[test]
fn a_numbered_graph_replaces_no_saved_results() {
    let (folder, saved) = (Folder::new(), include_str!("saved/format-1.jsonl"));
    let second = folder.with("sc-2.svg", saved);
    let result =
        run("review connect4 --depth 1 --file - --svg", &[&folder.path("sc.svg")], "44\n45");
    assert_refused(&result, "holds saved results");
    assert_eq!((fs::read_to_string(second).unwrap().as_str(), folder.names().len()), (saved, 1));
}

#[test]
fn a_picture_replaces_only_a_picture() {
    let folder = Folder::new();
    let games = folder.with("games.pgn", "1. e4 *");
    assert_refused(&run("explain [1,2] --svg", &[&games], ""), "holds something else");
    assert_eq!(fs::read_to_string(games).unwrap(), "1. e4 *");
    assert_eq!(run("explain [1,2] --svg", &[&folder.with("tree", "<svg/>")], "").status, 0);
}

#[test]
fn a_picture_is_not_given_the_name_of_another_format() {
    let folder = Folder::new();
    for (command, name) in [
        ("explain [1,2] --svg", "key.pdf"),
        ("explain [1,2] --html", "key.svg"),
        ("review connect4 44 --depth 1 --svg", "score.PNG"),
        ("lab deepening --sizes 2x2 --svg", "plot.pdf"),
        ("match kalah --depth 1 --games 2 --record", "games.pdf"),
    ] {
        assert_refused(&run(command, &[&folder.path(name)], ""), "would hold");
    }
    assert!(folder.names().is_empty());
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_picture_and_a_link_stays_a_link() {
    let folder = Folder::new();
    let (picture, link) = (folder.with("tree.svg", "the old one"), folder.path("link.svg"));
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$@\"";
    let mut full = Command::new("sh");
    full.args(["-c", script, "sh", PLYWISE, "explain", "[[1,2],[3,4]]", "--svg", &picture]);
    assert_eq!(full.output().unwrap().status.code(), Some(2));
    assert_eq!(
        (fs::read_to_string(&picture).unwrap(), folder.names().len()),
        ("the old one".into(), 1)
    );

    std::os::unix::fs::symlink(&picture, &link).unwrap();
    assert_eq!(run("explain [1,2] --svg", &[&link], "").status, 0);
    assert!(
        fs::read_link(link).is_ok() && fs::read_to_string(picture).unwrap().starts_with("<svg")
    );
}
