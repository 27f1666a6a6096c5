//! The portable VM beside machine code, on each workload.

use crate::filter::Filter;
use crate::measure;
use crate::report::{BLANK, Report, at_most, factor, ratio, seconds};
use crate::workloads;

/// The workload that runs nothing but compiled code, and the most that its ratio may be.
const TARGET: (&str, f64) = ("tangle", 15.0);

pub fn run(filter: &mut Filter, report: &mut Report) {
    report.table("The portable VM, on one thread", &["Workload", "Machine code, s", "VM, s", "Ratio", "Target"]);
    for (workload, call) in workloads::whowins_calls() {
        let name = format!("portable/{workload}");
        if !filter.picks(&name) {
            continue;
        }
        let native =
            report.check(&name, "machine code", measure::whowins(&format!("{call} --engine compiled"), 1, None));
        let expected = native.as_ref().map(|native| &native.answer);
        let vm = report.check(&name, "the VM", measure::whowins(&format!("{call} --engine portable"), 1, expected));
        let over_native = ratio(&vm, &native);
        let target = if workload == TARGET.0 { at_most(TARGET.1, over_native) } else { BLANK.into() };
        report.row(&[&name, &seconds(&native), &seconds(&vm), &factor(over_native), &target]);
    }
}
