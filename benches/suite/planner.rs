//! The planner beside each of its engines alone, on the ordinary rule files and the shipped ones.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::filter::Filter;
use crate::measure::{self, Measurement, bench_path};
use crate::report::{BLANK, Report, at_most, factor, seconds};
use crate::sums;

/// The names in `src/solve/engines.rs`.
const ENGINES: [&str; 10] = [
    "parts",
    "regions",
    "pruned",
    "depth-first",
    "stored-graph",
    "smallest-first",
    "dense",
    "window",
    "automata",
    "heaps",
];

const TARGET: f64 = 2.0;

/// So many seconds are taken off the planner's time, as within the noise of starting a process.
const NOISE: f64 = 0.005;

/// The planner is given up after so many seconds, and an engine after so many times the planner's time.
const PATIENCE: f64 = 10.0;
const ENGINE_PATIENCE: f64 = 1.1;

/// Those that are not among the sums.
const ORDINARY: [(&str, &str); 11] = [
    ("amazons", "check @amazons.game"),
    ("chomp", "eval @chomp.game wins()"),
    ("connect-four-columns", "eval @connect-four-columns.game draws() W=4 H=4"),
    ("connect-four-grid", "eval @connect-four-grid.game draws() W=5 H=5"),
    ("cram", "eval @cram.game wins()"),
    ("four-in-a-line", "eval @four-in-a-line.game draws()"),
    ("hex", "eval @hex.game wins()"),
    ("kalah", "eval @kalah.game margin()"),
    ("node-kayles-edges", "eval @node-kayles-edges.game wins()"),
    ("pentagonal", "table @pentagonal.game pile=0..10**6 --summary"),
    ("three-amounts", "table @three-amounts.game a=1..20 b=1..20 c=1..20 --summary"),
];

pub fn run(filter: &mut Filter, report: &mut Report) {
    report.table(
        "The planner beside its best single engine, on one thread",
        &["File", "Planner, s", "Best engine", "Alone, s", "Ratio", "Target"],
    );
    let ordinary = ORDINARY.into_iter().chain(sums::rows().map(|(name, call, _)| (name, call)));
    let ordinary = ordinary.map(|(name, call)| (format!("ordinary/{name}"), call.to_owned()));
    let shipped = ["../rules", "../rules/classics"].into_iter().flat_map(|folder| games(&bench_path(folder)));
    for (file, call) in ordinary.chain(shipped.map(|game| (game.clone(), format!("check {game}")))) {
        let name = format!("planner/{file}");
        if !filter.picks(&name) {
            continue;
        }
        let mut command = measure::limited(&call, 1, PATIENCE);
        let mut planned = report.finished(&name, "the planner", measure::once(&mut command));
        let mut best = best_alone(&name, &call, planned.as_ref(), report);
        let ratio = |planned: &Option<Measurement>, best: &Option<(&str, Measurement)>| {
            Some((planned.as_ref().map_or(PATIENCE, |run| run.seconds) - NOISE).max(0.0) / best.as_ref()?.1.seconds)
        };
        // One run of each is enough, unless the target is in doubt.
        if let (true, Some((engine, run))) = (ratio(&planned, &best) > Some(0.75 * TARGET), &mut best) {
            planned = report.finished(&name, "the planner", measure::best(&mut command, None));
            let again = measure::best(&mut alone(&call, engine, PATIENCE), None);
            run.seconds = report.finished(&name, engine, again).map_or(run.seconds, |again| again.seconds);
        }
        let (ratio, (engine, run)) = (ratio(&planned, &best), best.unzip());
        report.row(&[
            &file,
            &seconds(&planned),
            engine.unwrap_or("none is as fast"),
            &run.map_or(BLANK.into(), |run| seconds(&Some(run))),
            &factor(ratio),
            &at_most(TARGET, ratio.or(planned.map(|_| 0.0))),
        ]);
    }
}

/// The names of the rule files in a folder, in order.
fn games(folder: &Path) -> Vec<String> {
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".game")?.to_owned())).collect();
    names.sort();
    names
}

fn alone(call: &str, engine: &str, seconds: f64) -> Command {
    let mut command = measure::limited(call, 1, seconds);
    command.env("WHOWINS_ONLY", engine);
    command
}

/// The fastest engine that answers alone, in little more than the planner's time.
fn best_alone(
    name: &str,
    call: &str,
    planned: Option<&Measurement>,
    report: &mut Report,
) -> Option<(&'static str, Measurement)> {
    let mut patience = planned.map_or(PATIENCE / TARGET, |run| ENGINE_PATIENCE * run.seconds);
    let mut best = None;
    for engine in ENGINES {
        let measured = measure::once(&mut alone(call, engine, patience + NOISE));
        let Some(run) = report.finished(name, engine, measured) else { continue };
        match planned.map(|planned| [planned, &run].map(|run| verdicts(&run.answer))) {
            // A claim that one engine leaves unproved can still come out as its file expects.
            Some([expected, found]) if expected != found && call.starts_with("check") => {}
            Some([expected, found]) if expected != found => {
                report.check::<()>(name, engine, Err(format!("expected {expected}, found {found}").into()));
            }
            _ if run.seconds < patience => (patience, best) = (run.seconds, Some((engine, run))),
            _ => {}
        }
    }
    best
}

/// The answer without the counts of cases in a list of claims, which depend on how far an allowance went.
fn verdicts(answer: &Value) -> Value {
    match answer {
        Value::Array(claims) => claims.iter().map(|claim| claim["status"].clone()).collect(),
        other => other.clone(),
    }
}
