//! Where machine code cannot be made, the portable VM runs the same engines.

#![cfg(target_os = "linux")]

use std::process::Command;

use wait4::Wait4;

/// Python asks Linux to refuse new machine code (`PR_SET_MDWE`), and then becomes the command.
const FORBIDDING: &str = "import ctypes, os, sys
assert ctypes.CDLL(None).prctl(65, 1, 0, 0, 0) == 0, 'this test needs Linux 6.3 or later'
os.execv(sys.argv[1], sys.argv[1:])";

#[test]
fn a_system_may_forbid_machine_code() {
    let call = ["table", "one-stone", "x=0..60", "y=0..60", "--summary", "--format=json", "--verbose", "--engine"];
    let mut command = Command::new("python3");
    let output =
        command.args(["-c", FORBIDDING, env!("CARGO_BIN_EXE_whowins")]).args(call).arg("compiled").output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && stderr.contains("compiled dense table"), "{stderr}");
    let reference = crate::support::run(&[&call[..], &["reference"]].concat());
    assert_eq!(String::from_utf8_lossy(&output.stdout), reference.stdout);
}

#[test]
fn compiling_keeps_to_the_memory_limit() {
    let folder = tempfile::tempdir().unwrap();
    let moves: String = (1..=5000).map(|k| format!("move m{k} {{ p -= {k} }}\n")).collect();
    std::fs::write(folder.path().join("g.game"), format!("state p = 40\n{moves}")).unwrap();
    let answer = std::fs::File::create(folder.path().join("answer")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_whowins"));
    command.args(["eval", "g.game", "grundy()", "--engine=compiled", "--max-memory=60M"]).current_dir(folder.path());
    let ended = command.stdout(answer).spawn().unwrap().wait4().unwrap();
    assert!(ended.status.success() && ended.rusage.maxrss < 70 << 20, "{} bytes", ended.rusage.maxrss);
    assert_eq!(std::fs::read_to_string(folder.path().join("answer")).unwrap(), "40\n");
}
