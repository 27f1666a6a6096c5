//! The workloads that are timed beside a plain Rust program.

use crate::filter::Filter;
use crate::measure;
use crate::report::{BLANK, Report, at_least, at_most, factor, mebibytes, mebibytes_within, ratio, seconds};

/// The least speed-up on two threads, for work that can be shared.
pub const SPEED_UP: f64 = 1.6;

struct Workload {
    /// Also the name of the plain program.
    name: &'static str,
    /// The arguments of `whowins`, with `{}` for the size.
    call: &'static str,
    size: Option<u32>,
    /// The most that our time on one thread may be, over the plain program's.
    ratio: f64,
    speed_up: Option<f64>,
    /// The most memory on one thread, in MiB.
    memory: Option<f64>,
}

const WORKLOADS: [Workload; 9] = [
    table("subtraction", "table subtraction.game pile=0..{} --show grundy --summary", 100_000_000, 0.1),
    table("squares", "table squares.game pile=0..{} --summary", 3_000_000, 0.3),
    table("wythoff-outcomes", "table one-stone x=0..{} y=0..{} --summary", 2000, 0.05),
    table("wythoff-values", "table one-stone x=0..{} y=0..{} --show grundy --summary", 1000, 0.5),
    table("multiplier", "table multiplier m=3 steps=0..{} --summary", 20_000, 0.2),
    table("tangle", "table tangle.game x=0..{} y=0..{} --show grundy --summary", 3000, 1.5),
    table("grundys-game", "table grundys-game.game n=0..{} --show grundy --summary", 100_000, 0.3),
    Workload { speed_up: Some(SPEED_UP), memory: Some(100.0), ..stats("connect-four", "stats connect-four.game", 3.5) },
    stats("retreat", "stats retreat.game", 3.0),
];

const fn table(name: &'static str, call: &'static str, size: u32, ratio: f64) -> Workload {
    Workload { name, call, size: Some(size), ratio, speed_up: None, memory: None }
}

const fn stats(name: &'static str, call: &'static str, ratio: f64) -> Workload {
    Workload { name, call, size: None, ratio, speed_up: None, memory: None }
}

impl Workload {
    fn whowins_call(&self) -> String {
        self.size.map_or(self.call.into(), |size| self.call.replace("{}", &size.to_string()))
    }

    fn plain_call(&self) -> String {
        self.size.map_or(self.name.into(), |size| format!("{} {size}", self.name))
    }
}

/// The arguments that `--plain` gets for each workload.
pub fn plain_calls() -> impl Iterator<Item = String> {
    WORKLOADS.iter().map(Workload::plain_call)
}

/// Each workload's name, and the arguments of `whowins`.
pub fn whowins_calls() -> impl Iterator<Item = (&'static str, String)> {
    WORKLOADS.iter().map(|workload| (workload.name, workload.whowins_call()))
}

pub fn run(filter: &mut Filter, report: &mut Report) {
    report.table(
        "Workloads",
        &[
            "Workload",
            "Plain, s",
            "1 thread, s",
            "Ratio",
            "Target",
            "2 threads, s",
            "Speed-up",
            "Target",
            "Plain, MiB",
            "1 thread, MiB",
            "2 threads, MiB",
        ],
    );
    for workload in WORKLOADS.iter().filter(|workload| filter.picks(&format!("workloads/{}", workload.name))) {
        let (name, call) = (workload.name, workload.whowins_call());
        let plain = report.check(name, "plain program", measure::plain(&workload.plain_call()));
        let expected = plain.as_ref().map(|plain| &plain.answer);
        let one = report.check(name, "1 thread", measure::whowins(&call, 1, expected));
        let two = report.check(name, "2 threads", measure::whowins(&call, 2, expected));
        let (over_plain, speed_up) = (ratio(&one, &plain), ratio(&one, &two));
        report.row(&[
            name,
            &seconds(&plain),
            &seconds(&one),
            &factor(over_plain),
            &at_most(workload.ratio, over_plain),
            &seconds(&two),
            &factor(speed_up),
            &workload.speed_up.map_or(BLANK.into(), |target| at_least(target, speed_up)),
            &mebibytes(&plain),
            &mebibytes_within(&one, workload.memory),
            &mebibytes(&two),
        ]);
    }
}
