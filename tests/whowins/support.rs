//! Runs the `whowins` binary as a user would.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// What one call did. Its `Display` shows all of it, for failure messages and snapshots.
pub struct Run {
    pub args: Vec<String>,
    /// The exit status, or -1 if a signal ended the process.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The top folder of the project, where calls run unless told otherwise.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every file under `folder` with this extension, at any depth, sorted.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(folder).expect("the folder exists") {
        let path = entry.expect("the folder is readable").path();
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|e| e == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// Runs `whowins ARGS` with nothing on standard input.
pub fn run(args: &[&str]) -> Run {
    run_with(args, "")
}

/// Runs `whowins ARGS` with `stdin` on standard input: the rules, where FILE is `-`.
pub fn run_with(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    run_in(root(), args, stdin)
}

/// Runs `whowins ARGS` in `folder`, without colour.
pub fn run_in(folder: &Path, args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    call(&mut Command::new(env!("CARGO_BIN_EXE_whowins")), folder, args, stdin)
}

/// The searches that take any rules, as `src/solve/engines.rs` names them.
const PLAIN_SEARCHES: &str = "depth-first,stored-graph,smallest-first";

/// As [`run_with`], with only these engines and the plain searches, so that no other wins the race.
pub fn run_among(engines: &str, args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_whowins"));
    call(command.env("WHOWINS_ONLY", format!("{engines},{PLAIN_SEARCHES}")), root(), args, stdin)
}

/// Runs a shell script in `folder`, in which `whowins` is the binary under test.
#[cfg(unix)]
pub fn shell(folder: &Path, script: &str) -> Run {
    let binaries = Path::new(env!("CARGO_BIN_EXE_whowins")).parent().and_then(Path::to_str).expect("a plain path");
    call(&mut Command::new("sh"), folder, &["-c", &format!("PATH=\"$0:$PATH\"; {script}"), binaries], "")
}

fn call(command: &mut Command, folder: &Path, args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    let mut child = command
        .args(args)
        .current_dir(folder)
        .env("NO_COLOR", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("the binary starts");
    let (mut pipe, bytes) = (child.stdin.take().expect("standard input is piped"), stdin.as_ref());
    let output = std::thread::scope(|scope| {
        // The write fails, harmlessly, where the call ends without reading its input.
        scope.spawn(move || pipe.write_all(bytes));
        child.wait_with_output().expect("the binary ends")
    });
    Run {
        args: args.iter().map(|arg| arg.to_string()).collect(),
        status: output.status.code().unwrap_or(-1),
        stdout: String::from_utf8(output.stdout).expect("standard output is UTF-8"),
        stderr: String::from_utf8(output.stderr).expect("standard error is UTF-8"),
    }
}

impl Run {
    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Run {
        assert_eq!(self.status, status, "{self}");
        self
    }

    /// Standard output, read as JSON.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        match serde_json::from_str(&self.stdout) {
            Ok(value) => value,
            Err(error) => panic!("the output is not JSON: {error}\n{self}"),
        }
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(out, "$ whowins {}\nexit status {}", self.args.join(" "), self.status)?;
        for (name, text) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            if !text.is_empty() {
                write!(out, "--- {name}\n{text}")?;
            }
        }
        Ok(())
    }
}
