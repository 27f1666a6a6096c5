//! The share of each workload's time that goes on auditing compiled code.

use std::error::Error;

use crate::filter::Filter;
use crate::measure::{self, Measurement};
use crate::report::{BLANK, Report, at_most};
use crate::workloads;

const MOST_PERCENT: f64 = 3.0;

/// It has no target, since every program gets a least sample however short its work is.
const SWEEP: &str = "param-sweep";

/// Kinds of compiled code that the workloads do not use.
const OTHERS: [(&str, &str); 4] = [
    (SWEEP, "table @three-amounts.game a=1..20 b=1..20 c=1..20 --summary"),
    ("stored-positions", "stats misere-kayles rows=[36]"),
    ("loop", "eval popcounts.game sparse_squares"),
    ("regions", "value domineering rows=5 cols=5"),
];

pub fn run(filter: &mut Filter, report: &mut Report) {
    report.table("The audit, on one thread", &["Workload", "Checks", "Audit, ms", "Whole, ms", "Share, %", "Target"]);
    let others = OTHERS.map(|(name, call)| (name, call.to_string()));
    for (name, call) in workloads::whowins_calls().chain(others) {
        let name = format!("audit/{name}");
        if !filter.picks(&name) {
            continue;
        }
        let measured = measure::whowins(&format!("{call} --verbose"), 1, None);
        let Some((run, (checks, milliseconds))) = report.check(&name, &call, measured.and_then(with_audit)) else {
            continue;
        };
        let (whole, share) = (1e3 * run.seconds, milliseconds / (10.0 * run.seconds));
        let figures = [format!("{milliseconds:.2}"), format!("{whole:.1}"), format!("{share:.2}")];
        let target = if name.ends_with(SWEEP) { BLANK.into() } else { at_most(MOST_PERCENT, Some(share)) };
        report.row(&[&name, &checks, &figures[0], &figures[1], &figures[2], &target]);
    }
}

/// Reads `… : 12 checks by the interpreter, in 0.345 ms`. A run that compiles nothing has no such line.
fn with_audit(run: Measurement) -> Result<(Measurement, (String, f64)), Box<dyn Error>> {
    let Some((before, after)) = run.messages.split_once(" by the interpreter, in ") else {
        return Ok((run, ("0".into(), 0.0)));
    };
    let checks = before.rsplit(' ').nth(1).unwrap_or_default().to_string();
    let milliseconds = after.split(' ').next().unwrap_or_default().parse()?;
    Ok((run, (checks, milliseconds)))
}
