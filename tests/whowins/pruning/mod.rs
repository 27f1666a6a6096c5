//! The search that prunes.

pub mod games;

use fastrand::Rng;

use crate::random::seeds;
use crate::support::{Run, run, run_with};
use games::Game;

const PRUNES: &str = "depth-first search that prunes";

/// Requires the reference engine's answers, and gives the run.
#[track_caller]
pub fn agrees(Game { rules, asked }: &Game, engine: &str) -> Run {
    let expected = run_with(&["eval", "-", asked, "--engine", "reference"], rules).exits(0);
    let found = run_with(&["eval", "-", asked, "--engine", engine, "--verbose"], rules);
    assert!(found.stdout == expected.stdout && !found.stderr.contains("disagree"), "{rules}\n{expected}\n{found}");
    found
}

fn family(cases: u64, game: impl Fn(&mut Rng) -> Game) {
    let mut pruned = 0;
    for seed in seeds(cases) {
        let engine = ["compiled", "portable", "auto"][seed as usize % 3];
        pruned += u64::from(agrees(&game(&mut Rng::with_seed(seed)), engine).stderr.contains(PRUNES));
    }
    assert!(3 * pruned >= seeds(cases).count() as u64, "it answered for only {pruned} files");
}

#[test]
fn boards_with_draws_agree_with_the_reference() {
    family(24, |random| games::board(random, false));
}

#[test]
fn margins_agree_with_the_reference() {
    family(24, |random| games::points(random, false));
}

#[test]
fn margins_of_heaps_agree_with_the_reference() {
    family(12, |random| games::points(random, true));
}

#[test]
fn it_hands_back_what_it_cannot_take() {
    let wide = "state far = repeat(2**50, 2)";
    for (rules, asked) in [
        ("state n = 0 move on(k in 1..2) { n = (n + k) % 7 }", "draws()"),
        ("state n = 20000 move take { n -= 1 }", "wins()"),
        ("state n = 3 move take(k in 1..2) { n -= k; score k * 2**40 }", "margin()"),
        ("state n = 9 move take { n -= 1; score 2**27; again }", "margin()"),
        ("state n = 4 move grow { require n == 4; n *= 2**62 } move take { require n > 0; n = 0 }", "wins()"),
        ("state n = 20000 move take(k in 1..n) { n -= k } when n == 0: last loses", "wins()"),
    ] {
        let found = agrees(&Game { rules: format!("{wide} {rules}"), asked: asked.into() }, "compiled");
        assert!(!found.stderr.contains(PRUNES), "{found}");
    }
}

#[test]
fn a_fault_is_reported_if_the_answer_needs_it() {
    let rules = |moves: &str| {
        format!(
            "state far = repeat(2**50, 2) state n = 5 move take(k in {moves}) {{ n -= k }} when 6 // (n - 4) < 0: turn loses"
        )
    };
    let ask = |moves: &str| run_with(&["eval", "-", "wins()", "--engine", "compiled"], rules(moves));
    assert!(ask("[1]").exits(2).stderr.contains("n = 4"));
    assert_eq!(ask("[2, 1]").exits(0).stdout, "true\n");
}

/// The answers are those that the files give.
#[test]
fn large_games_have_one_answer_on_any_number_of_threads() {
    for threads in ["1", "2", "5"] {
        for (call, expected) in [
            (&["tests/ordinary/connect-four-grid.game", "draws()", "W=5", "H=5"][..], "true\n"),
            (&["tests/ordinary/kalah.game", "margin()"], "6\n"),
        ] {
            let found = run(&[&["eval"], call, &["--threads", threads, "--verbose"]].concat()).exits(0);
            assert!(found.stdout == expected && found.stderr.contains(PRUNES), "{found}");
            assert!(expected != "true\n" || found.stderr.contains("all threads") == (threads != "1"), "{found}");
        }
    }
}

#[test]
fn a_full_table_costs_time_and_not_the_answer() {
    let call = ["eval", "tests/ordinary/connect-four-grid.game", "draws()", "W=5", "H=5"];
    assert_eq!(run(&[&call[..], &["--max-memory", "36M"]].concat()).exits(0).stdout, "true\n");
    run(&[&call[..], &["--max-positions", "1000"]].concat()).exits(3);
}
