//! Times whole processes that print one JSON answer.

use std::error::Error;
use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

use crate::answer::difference;

/// A program runs again while it is under both limits of a pair: (runs, seconds in all).
const REPEAT_WHILE: [(u32, f64); 2] = [(3, 10.0), (20, 1.0)];

/// The exit status of `whowins` where a limit leaves the answer unknown.
const UNKNOWN: i32 = 3;

pub type Measured = Result<Measurement, Box<dyn Error>>;

pub struct Measurement {
    /// The wall-clock time of the fastest run.
    pub seconds: f64,
    /// The largest resident set of any run. On Linux it is never below that of this process, a few MiB.
    pub peak_bytes: u64,
    pub answer: Value,
    /// What the fastest run wrote to standard error.
    pub messages: String,
}

/// A path under `benches/`.
pub fn bench_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(path)
}

/// `whowins` in `benches/games/`. The arguments in `call` are separated by spaces, and `@` stands for the folder of
/// ordinary rule files.
pub fn command(call: &str, threads: u32) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_whowins"));
    command.current_dir(bench_path("games")).args(call.replace('@', "../../tests/ordinary/").split(' '));
    command.args(["--format", "json", "--threads", &threads.to_string()]);
    command
}

/// As [`command`], with a time limit.
pub fn limited(call: &str, threads: u32, seconds: f64) -> Command {
    command(&format!("{call} --timeout {seconds:.3}s"), threads)
}

pub fn whowins(call: &str, threads: u32, expected: Option<&Value>) -> Measured {
    best(&mut command(call, threads), expected)
}

/// A limit left the answer unknown.
#[derive(Debug)]
struct Unknown(String);

impl std::fmt::Display for Unknown {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl Error for Unknown {}

/// `None` in the place of a failure where `whowins` met a limit.
pub fn if_finished(measured: Measured) -> Result<Option<Measurement>, Box<dyn Error>> {
    measured.map(Some).or_else(|error| if error.is::<Unknown>() { Ok(None) } else { Err(error) })
}

/// Measures a plain program, in a new process of this executable.
pub fn plain(call: &str) -> Measured {
    best(Command::new(std::env::current_exe()?).arg("--plain").args(call.split(' ')), None)
}

/// Runs `command` a few times. Every run must succeed, and agree with `expected` and with the first.
pub fn best(command: &mut Command, expected: Option<&Value>) -> Measured {
    let mut best = once(command)?;
    if let Some(difference) = expected.and_then(|expected| difference(expected, &best.answer)) {
        return Err(format!("the answers differ: {difference}").into());
    }
    let (mut runs, mut spent) = (1, best.seconds);
    while REPEAT_WHILE.iter().any(|&(most_runs, most_seconds)| runs < most_runs && spent < most_seconds) {
        let next = once(command)?;
        if let Some(difference) = difference(&best.answer, &next.answer) {
            return Err(format!("the answer changed between runs: {difference}").into());
        }
        if next.seconds < best.seconds {
            (best.seconds, best.messages) = (next.seconds, next.messages);
        }
        best.peak_bytes = best.peak_bytes.max(next.peak_bytes);
        runs += 1;
        spent += next.seconds;
    }
    Ok(best)
}

pub fn once(command: &mut Command) -> Measured {
    // Files, unlike pipes, never fill up and stall the child.
    let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    let start = Instant::now();
    let ended = command.spawn()?.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    if !ended.status.success() {
        let text = format!("{}\n{}", ended.status, contents(errors)?).trim_end().to_owned();
        return Err(if ended.status.code() == Some(UNKNOWN) { Unknown(text).into() } else { text.into() });
    }
    let answer = serde_json::from_str(&contents(output)?).map_err(|error| format!("no JSON answer: {error}"))?;
    Ok(Measurement { seconds, peak_bytes: ended.rusage.maxrss, answer, messages: contents(errors)? })
}

fn contents(mut file: File) -> io::Result<String> {
    file.rewind()?;
    io::read_to_string(file)
}
