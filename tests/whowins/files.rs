//! What `--output` and `fmt` do to the file that they are given.

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

use crate::outputs::PILE;
use crate::support::{run_in, shell};

const ROWS: &str = "pile,outcome\n0,lose\n1,win\n";
const TABLE: &str = "whowins table a.game pile=0..1 --format csv";

/// In /dev/shm where there is one, since a file there is as plain as any other.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    fs::write(folder.path().join("a.game"), PILE).unwrap();
    folder
}

#[test]
fn a_plain_file_is_replaced_and_keeps_its_permissions() {
    let folder = folder();
    let path = folder.path().join("t");
    fs::write(&path, "old\n").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    shell(folder.path(), &format!("{TABLE} -o \"$PWD/t\"")).exits(0);
    assert_eq!(fs::read_to_string(&path).unwrap(), ROWS);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);

    let through_stdin = cfg!(target_os = "linux").then_some("whowins fmt /dev/stdin < t");
    for call in ["whowins fmt \"$PWD/t\""].into_iter().chain(through_stdin) {
        fs::write(&path, "state pile=2").unwrap();
        shell(folder.path(), call).exits(0);
        assert_eq!(fs::read_to_string(&path).unwrap(), "state pile = 2\n");
    }
}

#[test]
fn a_link_stays_a_link_even_if_its_file_is_not_there_yet() {
    let folder = folder();
    symlink("real", folder.path().join("link")).unwrap();
    for _ in 0..2 {
        shell(folder.path(), &format!("{TABLE} -o link")).exits(0);
        assert!(folder.path().join("link").is_symlink());
        assert_eq!(fs::read_to_string(folder.path().join("real")).unwrap(), ROWS);
    }
    symlink("circle", folder.path().join("circle")).unwrap();
    assert!(shell(folder.path(), &format!("{TABLE} -o circle")).exits(2).stderr.contains("cannot write circle"));
}

#[test]
fn descriptors_and_pipes_are_written_to_as_they_are() {
    let folder = folder();
    symlink("/dev/stdout", folder.path().join("out")).unwrap();
    for name in ["/dev/stdout", "/dev/fd/1", "out"] {
        assert_eq!(shell(folder.path(), &format!("{TABLE} -o {name}")).exits(0).stdout, ROWS);
        let logged = shell(folder.path(), &format!("echo first > log; {TABLE} -o {name} >> log; cat log"));
        assert_eq!(logged.stdout, format!("first\n{ROWS}"), "{name}");
    }
    assert_eq!(shell(folder.path(), &format!("mkfifo pipe; cat pipe & {TABLE} -o pipe; wait")).stdout, ROWS);
    assert!(fs::metadata(folder.path().join("pipe")).unwrap().file_type().is_fifo());
    shell(folder.path(), &format!("{TABLE} -o /dev/null")).exits(0);
}

#[test]
fn a_rule_file_named_without_its_ending_is_not_replaced() {
    let folder = folder();
    assert!(run_in(folder.path(), &["solve", "a", "-o", "a.game"], "").exits(2).stderr.contains("this command reads"));
    assert_eq!(fs::read_to_string(folder.path().join("a.game")).unwrap(), PILE);
}

#[test]
fn an_ending_that_names_another_format_gets_a_warning() {
    let folder = folder();
    for (call, name, formats, holds) in [
        ("solve a.game", "a.svg", ".txt, .json, .ron;", "Ann wins"),
        ("solve a.game", "a.xlsx", ".txt, .json, .ron;", "Ann wins"),
        ("table a.game pile=0..1", "t.pdf", ".json, .ron, .csv, .xlsx, .md, .tex;", "0  lose"),
        ("value a.game", "v.PDF", ".json, .ron, .svg;", "*2"),
        ("export a.game", "e.pdf", ".html", "<html"),
    ] {
        let run = shell(folder.path(), &format!("whowins {call} -o {name}")).exits(0);
        assert!(run.stderr.contains("writes no .") && run.stderr.contains(formats), "{run}");
        assert!(fs::read_to_string(folder.path().join(name)).unwrap().contains(holds), "{run}");
    }
    for call in ["solve -o a.txt", "solve -o a", "solve -o a.JSON", "solve -o a.tex --format text", "value -o v.svg"] {
        assert_eq!(shell(folder.path(), &format!("whowins {call} a.game")).exits(0).stderr, "");
    }
}
