//! Laws for every size, every param and any number of heaps, and statements that just miss being laws.

mod caps;
mod lists;
mod params;
mod reach;
mod seeded;

use serde_json::Value as Json;

use crate::support::{files, root, run, run_with};

fn report(rules: &str, claim: &str, flags: &[&str]) -> Json {
    let text = format!("{rules}\nclaim \"it is so\" for {claim}\n");
    // The cases in which a counterexample is sought. Under a cap, a pile of n takes the reference engine n^3 steps.
    let cases = if claim.contains("in_recurrence") { "70" } else { "400" };
    let run = run_with(&[&["check", "-", "--format", "json", "--cases", cases], flags].concat(), &text);
    assert!([0, 1, 3].contains(&run.status), "{text}\n{run}");
    run.json()[0].clone()
}

/// The report, whose proof or counterexample the reference engine does not contradict.
#[track_caller]
fn judged(rules: &str, claim: &str) -> Json {
    let (found, reference) = (report(rules, claim, &[]), report(rules, claim, &["--engine", "reference"]));
    if reference["status"] == "refuted" {
        assert_eq!(found["counterexample"], reference["counterexample"], "{rules}\n{claim}\n{found}");
    } else if found["status"] == "refuted" {
        let largest = found["counterexample"].as_object().unwrap().values().filter_map(Json::as_i64).max();
        assert!(largest > reference["checked_up_to"].as_i64(), "{rules}\n{claim}\n{found}");
    }
    found
}

#[track_caller]
fn proved(rules: &str, claim: &str) -> Json {
    let report = judged(rules, claim);
    assert_eq!(report["status"], "proved", "{rules}\n{claim}\n{report}");
    report
}

/// For a statement that is false, if only far out.
#[track_caller]
fn not_proved(rules: &str, claim: &str) -> Json {
    let report = judged(rules, claim);
    assert_ne!(report["status"], "proved", "{rules}\n{claim}");
    report
}

#[test]
fn every_endless_claim_of_the_collection_is_proved() {
    for file in files(&root().join("tests/laws"), "game") {
        let reports = run(&["check", file.to_str().unwrap(), "--format", "json"]).exits(0).json();
        assert!(reports.as_array().unwrap().iter().any(|report| report["status"] == "proved"), "{file:?}");
    }
}

#[test]
fn more_effort_is_offered_where_the_work_ran_out() {
    let rules = "param m = 3 state n = 0 move add(k in 1..m) { n += k } when n >= 100: last wins\n\
                 claim \"divisors of 100\" for m in 1..: loses(m) <=> 100 % (m + 1) == 0";
    assert!(run_with(&["check", "-", "--cases", "9"], rules).exits(3).stdout.contains("--effort N"));
    run_with(&["check", "-", "--effort", "0"], rules).exits(2);
}
