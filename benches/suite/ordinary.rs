//! Rule files written without regard to speed, beside the programs that their authors might write instead.

use crate::filter::Filter;
use crate::measure;
use crate::peers::python;
use crate::report::{BLANK, Report, at_least, at_most, factor, mebibytes, mebibytes_within, ratio, seconds};

/// The most that our time may be over a Python script's: in each row, and in the geometric mean.
const EACH: f64 = 0.2;
const MEAN: f64 = 0.05;

/// A run of `whowins` is given up after so many seconds.
const PATIENCE: f64 = 30.0;

/// The name of each rule file, the arguments of `whowins`, and the script with its argument.
const SCRIPTS: [(&str, &str, &str, u32); 8] = [
    ("hex", "eval @hex.game wins()", "hex_game.py", 4),
    ("node-kayles-edges", "table @node-kayles-edges.game C=6..6 --summary", "node_kayles.py", 6),
    ("chomp", "eval @chomp.game wins()", "chomp.py", 10),
    ("connect-four-columns", "eval @connect-four-columns.game draws() W=4 H=4", "connect_four.py", 4),
    ("cram", "eval @cram.game wins()", "cram.py", 5),
    ("three-amounts", "table @three-amounts.game a=1..20 b=1..20 c=1..20 --summary", "three_amounts.py", 20),
    ("kalah", "eval @kalah.game margin()", "kalah.py", 4),
    ("four-in-a-line", "eval @four-in-a-line.game draws()", "four_in_a_line.py", 4),
];

/// It is no part of the mean.
const CUTTING: (&str, &str, &str, u32) = ("cutting", "eval @cutting.game wins(sheets=[[200,200]])", "cutting.py", 200);

/// The arguments of `--plain` for Connect Four, and the targets: time over that program's, MiB, and speed-up.
pub const PLAIN_CALL: &str = "alpha-beta";
const CONNECT_FOUR: (f64, f64, f64) = (3.0, 1024.0, 1.5);

/// Two programs are equally fast if one takes at most this many times as long.
const AS_FAST: f64 = 1.2;

pub fn run(filter: &mut Filter, report: &mut Report) {
    report.table("Beside Python, on one thread", &["File", "Python, s", "whowins, s", "Ratio", "Target", "MiB"]);
    let ratios: Vec<Option<f64>> = SCRIPTS.iter().filter_map(|row| beside_python(row, filter, report)).collect();
    if ratios.len() == SCRIPTS.len() {
        let logarithms: Option<f64> = ratios.iter().map(|ratio| ratio.map(f64::ln)).sum();
        let mean = logarithms.map(|sum| (sum / ratios.len() as f64).exp());
        report.row(&["their geometric mean", BLANK, BLANK, &factor(mean), &at_most(MEAN, mean), BLANK]);
    }
    beside_python(&CUTTING, filter, report);
    connect_four(filter, report);
    pentagonal(filter, report);
}

/// The ratio, if the row is picked.
fn beside_python(
    &(file, call, script, size): &(&str, &str, &str, u32),
    filter: &mut Filter,
    report: &mut Report,
) -> Option<Option<f64>> {
    let name = format!("python/{file}");
    if !filter.picks(&name) {
        return None;
    }
    let mut script = match python(script) {
        Ok(script) => script,
        Err(reason) => {
            report.row(&[file, &format!("skipped: {reason}"), BLANK, BLANK, BLANK, BLANK]);
            return Some(None);
        }
    };
    let theirs = report.check(&name, "Python", measure::best(script.arg(size.to_string()), None));
    let expected = theirs.as_ref().map(|theirs| &theirs.answer);
    let ours = report.finished(&name, "whowins", measure::best(&mut measure::limited(call, 1, PATIENCE), expected));
    let over_python = ratio(&ours, &theirs);
    let target = at_most(EACH, over_python);
    report.row(&[file, &seconds(&theirs), &seconds(&ours), &factor(over_python), &target, &mebibytes(&ours)]);
    Some(over_python)
}

fn connect_four(filter: &mut Filter, report: &mut Report) {
    let (name, call) = ("rivals/connect-four", "eval @connect-four-grid.game draws()");
    if !filter.picks(name) {
        return;
    }
    let plain = report.check(name, "plain program", measure::plain(PLAIN_CALL));
    let expected = plain.as_ref().map(|plain| &plain.answer);
    let [one, two] = [1, 2].map(|threads| {
        report.finished(name, "whowins", measure::best(&mut measure::limited(call, threads, PATIENCE), expected))
    });
    let ((most, memory, least), over_plain, speed_up) = (CONNECT_FOUR, ratio(&one, &plain), ratio(&one, &two));
    report.table(
        "Connect Four 6 x 5, beside bitboards and alpha-beta",
        &["Plain, s", "1 thread, s", "Ratio", "Target", "MiB", "2 threads, s", "Speed-up", "Target", "MiB"],
    );
    report.row(&[
        &seconds(&plain),
        &seconds(&one),
        &factor(over_plain),
        &at_most(most, over_plain),
        &mebibytes_within(&one, Some(memory)),
        &seconds(&two),
        &factor(speed_up),
        &at_least(least, speed_up),
        &mebibytes_within(&two, Some(memory)),
    ]);
}

fn pentagonal(filter: &mut Filter, report: &mut Report) {
    let name = "rivals/pentagonal";
    if !filter.picks(name) {
        return;
    }
    let call = |file: &str| format!("table {file} pile=0..10**6 --summary");
    let floored = report.check(name, "with `//`", measure::whowins(&call("pentagonal-floored.game"), 1, None));
    let expected = floored.as_ref().map(|floored| &floored.answer);
    let exact = report.check(name, "with `/`", measure::whowins(&call("@pentagonal.game"), 1, expected));
    let over_floored = ratio(&exact, &floored);
    report.table("Exact division, which might fault", &["With `//`, s", "With `/`, s", "Ratio", "Target"]);
    report.row(&[&seconds(&floored), &seconds(&exact), &factor(over_floored), &at_most(AS_FAST, over_floored)]);
}
