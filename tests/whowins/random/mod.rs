//! Random rule files, on which every engine must agree with the reference engine.
//!
//! | Variable | Effect |
//! | --- | --- |
//! | `WHOWINS_SEED` | The first seed; 0 by default. Each file has a seed of its own. |
//! | `WHOWINS_CASES` | Files for each family, in place of its default. |
//!
//! With `--nocapture`, each family prints which engines ran, and why calls went unanswered.

mod calls;
mod compare;
mod coverage;
mod faults;
mod generate;
mod judging;
mod proofs;
mod trial;

use std::collections::BTreeMap;

use crate::support::Run;
use generate::case::Case;
use generate::writer::Writer;
use generate::{counters, edges, general, lists, narrowing, played, probes};
use trial::Trial;

const MOST_FAILURES_SHOWN: usize = 3;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

/// The seeds of a family that has so many files by default.
pub fn seeds(cases: u64) -> std::ops::Range<u64> {
    let first = setting("WHOWINS_SEED").unwrap_or(0);
    first..first + setting("WHOWINS_CASES").unwrap_or(cases)
}

/// How often each engine ran, and each error stopped the reference engine; numbers are left out.
#[derive(Default)]
struct Notes(BTreeMap<String, usize>);

impl Notes {
    fn add(&mut self, run: &Run, mark: &str) {
        for line in run.stderr.lines().map(str::trim).filter(|line| line.starts_with(mark)) {
            let shape: String = line.chars().filter(|c| !c.is_ascii_digit()).take(120).collect();
            *self.0.entry(shape).or_default() += 1;
        }
    }
}

/// What a family must achieve beside agreement.
struct Purpose {
    /// What `--verbose` says of the method that the family is made to trigger, or what a fault says.
    note: &'static str,
    /// The percentage of calls that the reference engine must answer.
    answered: u64,
}

fn engines_agree(family: impl Fn(&mut Writer, u64) -> Case, cases: u64, purpose: Purpose) {
    let (mut failures, mut notes) = (Vec::new(), Notes::default());
    let (mut valid, mut asked, mut answered) = (0, 0, 0);
    for seed in seeds(cases) {
        let mut w = Writer::new(seed);
        let case = family(&mut w, seed);
        let trial = Trial { case: &case, rules: case.rules(), threads: w.pick(&["1", "2"]) };
        if let Err(run) = trial.is_valid() {
            assert_eq!(run.status, 2, "{}\n{run}", trial.rules);
            println!("seed {seed} is refused:\n{}", run.stderr);
            continue;
        }
        valid += 1;
        let verdict = calls::calls(&case, &mut w).iter().try_for_each(|call| {
            let agreement = trial.compare(call)?;
            (asked, answered) = (asked + 1, answered + u64::from(agreement.is_answered()));
            notes.add(&agreement.expected, "×");
            agreement.actual.iter().for_each(|run| notes.add(run, "engine:"));
            Ok(())
        });
        match verdict.and_then(|()| case.value_up_to.map_or(Ok(Vec::new()), |top| trial.compare_values(top))) {
            Ok(runs) => runs.iter().for_each(|run| notes.add(run, "engine:")),
            Err(why) => failures.push(format!("=== WHOWINS_SEED={seed} WHOWINS_CASES=1\n{}\n{why}", trial.rules)),
        }
        if failures.len() == MOST_FAILURES_SHOWN {
            break;
        }
    }
    let (by_default, cases) = (cases, seeds(cases).count() as u64);
    println!("{valid} of {cases} files are valid; {answered} of {asked} calls are answered");
    notes.0.iter().for_each(|(note, count)| println!("{count:6} {note}"));
    assert!(failures.is_empty(), "the engines disagree\n{}", failures.join("\n"));
    if cases >= by_default {
        assert!(valid * 10 >= cases * 8, "only {valid} of {cases} files are valid");
        assert!(answered * 100 >= asked * purpose.answered, "only {answered} of {asked} calls are answered");
        let triggered = notes.0.keys().any(|note| note.contains(purpose.note));
        assert!(triggered, "`--verbose` never said `{}`", purpose.note);
    }
}

macro_rules! families {
    ($($test:ident: $family:path, $cases:literal, $note:literal;)*) => {
        $(#[test] fn $test() { engines_agree(|w, _| $family(w), $cases, Purpose { note: $note, answered: 60 }) })*
    };
}

families! {
    any_rules: general::anything, 50, "compiled moves";
    any_expression: general::expression, 20, "compiled moves";
    loops_over_questions: general::loops, 20, "long loop";
    probes_in_moves: probes::in_moves, 24, "compiled dense table";
    probes_in_loops: probes::in_loops, 30, "compiled a long loop";
    narrowed_loops: narrowing::in_loops, 12, "compiled a long loop";
    narrowed_moves: narrowing::in_moves, 20, "compiled dense table";
    large_numbers_in_moves: edges::large_moves, 10, "compiled moves";
    lists_on_a_counter: played::counter, 12, "compiled dense table";
    lists_on_heaps: played::heaps, 10, "compiled moves of one heap";
    lists_on_a_strip: played::strip, 10, "compiled moves";
    dense_tables: counters::dense, 20, "dense table";
    lines_of_moves: counters::lines, 15, "line of moves";
    sieves: counters::sieves, 12, "sieve";
    caps: counters::caps, 15, "least winning move";
    repeated_windows: counters::windows, 15, "repeated window";
    independent_heaps: lists::heaps, 15, "heap by heap";
    large_heaps: lists::large_heaps, 10, "sparse-space";
    layered_boards: lists::boards, 10, "depth-first";
    large_boards: lists::large_boards, 10, "layer by layer";
    cyclic_games: lists::cycles, 12, "retrograde";
}

#[test]
fn large_numbers_in_loops() {
    // Four of a file's five calls are meant to overflow.
    engines_agree(|w, _| edges::large_loops(w), 20, Purpose { note: "compiled a long loop", answered: 15 });
}

#[test]
fn faults_at_a_few_positions() {
    let purpose = Purpose { note: "a case needs a closer look", answered: 0 };
    // Each fault is written in both places, with each choice between its first alternatives.
    let family = |w: &mut Writer, seed: u64| {
        let (kind, round) = (seed as usize % edges::KINDS, (seed / edges::KINDS as u64) as u8);
        *w = Writer::scripted(seed, &[round / 2, round / 4]);
        edges::fault(w, kind, round % 2 == 0)
    };
    engines_agree(family, 8 * edges::KINDS as u64, purpose);
}
