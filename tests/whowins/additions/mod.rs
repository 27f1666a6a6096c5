//! Patterns as arguments, swept items, boards as text, and the functions that boards need.

mod boards;
mod functions;
mod items;
mod patterns;

use crate::support::run_with;

/// What `whowins COMMAND - ARGS` prints for these rules. It must be the same on every engine.
#[track_caller]
fn agreed(command: &str, rules: &str, args: &[&str]) -> String {
    let [expected, others @ ..] = ["reference", "auto", "compiled"].map(|engine| {
        let run = run_with(&[&[command, "-", "--engine", engine], args].concat(), rules).exits(0);
        assert!(!run.stderr.contains("warning"), "{run}");
        run.stdout
    });
    others.iter().for_each(|actual| assert_eq!(*actual, expected, "{rules}"));
    expected.trim_end().into()
}

#[track_caller]
fn value(rules: &str, expression: &str) -> String {
    agreed("eval", rules, &[expression])
}

/// Asserts that the call is refused as bad input, with these words.
#[track_caller]
fn refused(rules: &str, args: &[&str], words: &str) {
    let run = run_with(args, rules).exits(2);
    assert!(run.stderr.contains(words), "no {words:?} in\n{run}");
}
