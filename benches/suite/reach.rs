//! The largest boards of some classic games that are solved in a given time.

use crate::filter::Filter;
use crate::measure;
use crate::report::{BLANK, Report, mebibytes, seconds};

const SECONDS: f64 = 10.0;

/// A game's name, the arguments of `whowins` but for the size, and the size for each step from 0.
type Series = (&'static str, &'static str, fn(u32) -> String);

const SERIES: [Series; 5] = [
    ("domineering", "eval domineering wins()", near_square),
    ("cram", "eval cram wins()", near_square),
    ("cram-three-rows", "eval cram grundy()", |step| format!("rows=3 cols={}", 8 + step)),
    ("clobber", "eval clobber wins()", |step| format!("n={}", 20 + 2 * step)),
    ("impartial-clobber", "eval @impartial-clobber.game grundy()", |step| format!("n={}", 20 + 10 * step)),
];

/// A series that gets this far is cut short.
const MOST_STEPS: u32 = 40;

fn near_square(step: u32) -> String {
    format!("rows={} cols={}", 4 + step / 2, 4 + step.div_ceil(2))
}

pub fn run(filter: &mut Filter, report: &mut Report) {
    report.table("Reach in 10 seconds, on one thread", &["Call", "Largest", "Answer", "Seconds", "MiB", "Unfinished"]);
    for (name, call, size) in SERIES {
        let name = format!("reach/{name}");
        if !filter.picks(&name) {
            continue;
        }
        let solve = |step: u32| {
            let measured = measure::once(&mut measure::limited(&format!("{call} {}", size(step)), 1, SECONDS));
            Some((step, report.finished(&name, &size(step), measured)?))
        };
        let (last, run) = (0..MOST_STEPS).map_while(solve).last().unzip();
        let next = last.map_or(0, |last| last + 1);
        report.row(&[
            &format!("`{}`", call.replace('@', "")),
            &last.map_or(BLANK.into(), size),
            &run.as_ref().map_or(BLANK.into(), |run| run.answer.to_string()),
            &seconds(&run),
            &mebibytes(&run),
            &if next < MOST_STEPS { size(next) } else { BLANK.into() },
        ]);
    }
}
