//! The random files cover the language in code that is really compiled.
//!
//! Files are written until every goal is met, and each is compared with the reference engine. A
//! file counts only where `--verbose` says that it was compiled, and nowhere that it was interpreted.

mod goals;
mod grammar;
mod reader;

use std::collections::BTreeSet;

use super::calls::{Call, calls};
use super::generate::case::Case;
use super::generate::writer::Writer;
use super::generate::{consumers, played, probes};
use super::trial::Trial;
use super::{compare, setting};
use goals::{Goal, Never};
use reader::Compiled;

/// Files that are written, and those of them that are run because they could meet a new goal.
const MOST_WRITTEN: u64 = 1500;
const MOST_RUN: usize = 200;

/// The goals that a call meets if it is compiled.
fn at_stake(rules: &str, call: &Call) -> BTreeSet<Goal> {
    let compiled = match call.args[0].as_str() {
        "eval" => Compiled::Loops(&call.args[2]),
        "check" => Compiled::Claims,
        _ => Compiled::Play,
    };
    reader::met(rules, &call.starts[0], compiled)
}

/// Whether the part that [`at_stake`] reads was compiled. The engines must agree in any case.
fn is_compiled(case: &Case, call: &Call) -> bool {
    let trial = Trial { case, rules: case.rules(), threads: "1" };
    let expected = trial.reference(&call.args);
    let [actual, _] = ["compiled", "portable"].map(|engine| {
        let actual = trial.engine(engine, &call.args);
        if let Err(why) = compare::audited(&actual, trial.judge(call, &expected, &actual)) {
            panic!("the engines disagree\n{}\n{why}\n{}", trial.rules, super::trial::brief(&actual));
        }
        actual
    });
    let is_loop = call.has("eval") || call.has("check");
    let notes =
        actual.stderr.lines().filter(|line| line.starts_with("engine:") && line.contains("long loop") == is_loop);
    let (compiled, interpreted): (Vec<&str>, Vec<&str>) = notes
        .filter(|line| line.contains("compiled") || line.contains("interpreted"))
        .partition(|line| line.contains("compiled"));
    if expected.status != 0 || !interpreted.is_empty() {
        println!("{interpreted:?} {}", expected.stderr);
    }
    expected.status == 0 && !compiled.is_empty() && interpreted.is_empty()
}

/// A file that is aimed at some of the missing nestings, or else any file.
fn next_case(w: &mut Writer, missing: &BTreeSet<Goal>) -> Case {
    let mut nestings: Vec<(&str, &str)> = Vec::new();
    for goal in missing {
        if let Goal::Nested(holder, form) = goal {
            nestings.push((holder, form));
        }
    }
    if nestings.is_empty() || w.chance(10) {
        let families: [fn(&mut Writer) -> Case; 4] =
            [probes::in_moves, probes::in_loops, played::counter, played::strip];
        return w.pick(&families)(w);
    }
    // A form inside a form also stands under some consumer, so those go first.
    w.dice.shuffle(&mut nestings);
    nestings.sort_by_key(|(holder, _)| consumers::IN_EXPRESSIONS.contains(holder));
    probes::prepare(w);
    let aimed = |(holder, form): &(&str, &str)| {
        consumers::aimed(w, holder, form).unwrap_or_else(|| panic!("the generator cannot put {form} in {holder}"))
    };
    let aimed = nestings.iter().take(probes::PROBES).map(aimed).collect();
    probes::scoring(w, aimed)
}

#[test]
fn compiled_files_cover_the_language() {
    let (goals, never) = (goals::all(), goals::never().iter().map(Never::goal).collect::<BTreeSet<Goal>>());
    assert!(never.is_subset(&goals), "these are no goals: {:?}", &never - &goals);
    let (mut missing, mut run) = (&goals - &never, 0);
    let first = setting("WHOWINS_SEED").unwrap_or(0);
    for seed in first..first + MOST_WRITTEN {
        if missing.is_empty() || run >= MOST_RUN {
            break;
        }
        let w = &mut Writer::new(seed);
        let case = next_case(w, &missing);
        for call in calls(&case, w).iter().take(2) {
            let met = at_stake(&case.rules(), call);
            if !met.is_disjoint(&missing) {
                run += 1;
                if is_compiled(&case, call) {
                    assert!(met.is_disjoint(&never), "compiled after all: {:?}\n{}", &met & &never, case.rules());
                    missing = &missing - &met;
                }
            }
        }
    }
    println!("{} goals, {} calls", goals.len(), run);
    assert!(missing.is_empty(), "no compiled file has {missing:?}");
}

#[test]
fn what_is_left_out_is_never_compiled() {
    for (seed, entry) in (0..).zip(goals::never()) {
        let (w, goal) = (&mut Writer::new(seed), entry.goal());
        let (case, call) = match entry {
            Never::InLoop(_, text) => {
                let mut case = Case::default();
                case.declare(
                    w,
                    "state x = 3\nmove take(k in 1..2) { x -= k }\nstrategy s for First { take: after(x) < 9 }",
                );
                (case, Call::whole(&["eval", "-", &format!("[{text} for i in 0..9]")]))
            }
            // The other test fails if a file has such a node.
            Never::Unparsed(_) => continue,
        };
        let trial = Trial { case: &case, rules: case.rules(), threads: "1" };
        let run = trial.compare(&call).unwrap_or_else(|why| panic!("{}\n{why}", trial.rules)).actual.remove(1);
        assert!(
            run.stderr.contains("engine: interpreted"),
            "{goal:?} is compiled after all in\n{}\n{run}",
            trial.rules
        );
    }
}
