//! Other tools on the same questions. One that cannot be built or found is skipped.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::Command;

use crate::filter::Filter;
use crate::measure::{self, bench_path};
use crate::report::{BLANK, Report, factor, mebibytes, ratio, seconds};

const SUBTRACTION: &str = "table subtraction.game pile=0..{} --show grundy --summary";
const DOMINEERING: &str = "value domineering rows={} cols={}";
const WYTHOFF: &str = "table one-stone x=0..{} y=0..{} --summary";

struct Peer {
    name: &'static str,
    /// The peer's command, which takes the size as its last argument, or why there is none.
    prepare: fn() -> Result<Command, String>,
    /// The arguments of `whowins`, with `{}` for the size.
    call: &'static str,
    size: u32,
}

const PEERS: [Peer; 4] = [
    Peer { name: "peers/cgt-subtraction", prepare: || cgt("cgt-peer"), call: SUBTRACTION, size: 10_000_000 },
    Peer { name: "peers/cgt-domineering", prepare: || cgt("cgt-domineering"), call: DOMINEERING, size: 5 },
    Peer {
        name: "peers/python-subtraction",
        prepare: || python("subtraction.py"),
        call: SUBTRACTION,
        size: 10_000_000,
    },
    Peer { name: "peers/python-wythoff", prepare: || python("wythoff_outcomes.py"), call: WYTHOFF, size: 2000 },
];

pub fn run(filter: &mut Filter, report: &mut Report) {
    report.table(
        "Peers, on one thread",
        &["Peer", "Size", "Peer, s", "whowins, s", "Ratio", "Peer, MiB", "whowins, MiB"],
    );
    for peer in PEERS.iter().filter(|peer| filter.picks(peer.name)) {
        let (name, size) = (peer.name, peer.size.to_string());
        let theirs = match (peer.prepare)() {
            Ok(mut command) => report.check(name, "the peer", measure::best(command.arg(&size), None)),
            Err(reason) => {
                report.row(&[name, &size, &format!("skipped: {reason}"), BLANK, BLANK, BLANK, BLANK]);
                continue;
            }
        };
        let expected = theirs.as_ref().map(|theirs| &theirs.answer);
        let ours = report.check(name, "whowins", measure::whowins(&peer.call.replace("{}", &size), 1, expected));
        report.row(&[
            name,
            &size,
            &seconds(&theirs),
            &seconds(&ours),
            &factor(ratio(&ours, &theirs)),
            &mebibytes(&theirs),
            &mebibytes(&ours),
        ]);
    }
}

fn cgt(program: &str) -> Result<Command, String> {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cgt-peer");
    let mut build = Command::new(env!("CARGO"));
    build.current_dir(bench_path("peers/cgt")).args(["build", "--release", "--locked", "--target-dir"]).arg(&target);
    output(&mut build).map_err(|reason| format!("cannot build it ({reason})"))?;
    Ok(Command::new(target.join(format!("release/{program}{EXE_SUFFIX}"))))
}

pub fn python(script: &str) -> Result<Command, String> {
    // The interpreter is run by its own path, so that a version manager's launcher is not timed.
    let interpreter = output(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))
        .map_err(|reason| format!("no python3 ({reason})"))?;
    let mut command = Command::new(interpreter.trim());
    command.arg("-B").arg(bench_path("peers/python").join(script));
    Ok(command)
}

/// What `command` prints, or one line on why it failed.
fn output(command: &mut Command) -> Result<String, String> {
    let output = command.output().map_err(|error| error.to_string())?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    Err(errors.lines().find(|line| line.starts_with("error")).map_or(output.status.to_string(), str::to_owned))
}
