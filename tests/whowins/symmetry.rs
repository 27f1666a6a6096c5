//! `symmetry`: right ones change no answer, and wrong ones are caught.

use fastrand::Rng;
use serde_json::json;

use crate::pruning::agrees;
use crate::pruning::games::{Game, board};
use crate::random::seeds;
use crate::support::{Run, run, run_with};

#[track_caller]
fn fails(run: Run, words: &[&str]) {
    assert!(run.status == 2 && words.iter().all(|word| run.stderr.contains(word)), "{run}");
}

/// OEIS A008907 has the counts by depth.
#[test]
fn tic_tac_toe_has_765_positions_up_to_symmetry() {
    for engine in ["auto", "compiled", "reference"] {
        let report = run(&["stats", "tic-tac-toe", "--up-to-symmetry", "--format", "json", "--engine", engine]);
        let report = report.exits(0).json();
        assert_eq!(report["by_depth"], json!([1, 3, 12, 38, 108, 174, 204, 153, 57, 15]));
        assert_eq!(report["positions"], 765);
    }
    assert_eq!(run(&["stats", "tic-tac-toe", "--format", "json"]).exits(0).json()["positions"], 5478);
    assert_eq!(run(&["eval", "tic-tac-toe", "[positions(), paths()]"]).exits(0).stdout, "[5478, 255168]\n");
}

#[test]
fn answers_stay_the_same() {
    let ring = "permutation shift on 5: i -> (i + 1) % 5 symmetry ring: shift, reversed(0..4)";
    let take = "move take(i in 0..4, j in [i, (i + 1) % 5]) { ring[i] -= 1; if j != i { ring[j] -= 1 }";
    let plain = "[winner(), plies(), grundy(), paths(), positions(), best_options()]";
    for (rules, asked) in [
        (format!("state ring = [2, 1, 0, 2, 1] {take} }}"), plain),
        (format!("state log = [] state ring = [2, 1, 0, 1, 1] {take}; log = log ++ [0] }}"), plain),
        (format!("state ring = [2, 1, 0, 2, 1] {take}; score ring[i] + ring[j]; if j != i {{ again }} }}"), "margin()"),
        (format!("state ring = [2, 1, 0, 1, 1] {take}; require turn == 0 <=> j == i }}"), "value()"),
        (
            format!(
                "state ring = [2, 0, 1, 0, 0] {take} }} move put(i in 0..4) {{ require sum(ring) == 2; ring[i] += 1 }}"
            ),
            "[winner(), best_options()]",
        ),
    ] {
        let expected = run_with(&["eval", "-", asked, "--engine", "reference"], &rules).exits(0).stdout;
        for engine in ["auto", "compiled"] {
            let found = run_with(&["eval", "-", asked, "--engine", engine], format!("{rules} {ring}")).exits(0);
            assert_eq!(found.stdout, expected, "{rules}");
        }
    }
}

const PROVED: &str = "proved to play alike";

#[test]
fn a_right_declaration_is_proved_once_for_all_positions() {
    let mut proved = 0;
    for seed in seeds(16) {
        let Game { rules, asked } = board(&mut Rng::with_seed(seed), true);
        let game = Game { rules: format!("{rules}symmetry b: reversed(0..n - 1)"), asked };
        proved += usize::from(agrees(&game, "portable").stderr.contains(PROVED));
    }
    assert!(2 * proved >= seeds(16).count(), "only {proved} were proved");
    let counted = run(&["eval", "tic-tac-toe", "paths()", "--engine", "compiled", "--verbose"]).exits(0);
    assert!(counted.stdout == "255168\n" && counted.stderr.contains(PROVED), "{counted}");
}

#[test]
fn a_wrong_declaration_is_never_proved() {
    let row = "state row = [1, 1, 1, 1] symmetry row: [3, 2, 1, 0] move m(i in 0..3) { row[i] -= 1";
    for (more, asked) in [
        ("} when row == [0, 0, 0, 1]: turn loses", "wins()"),
        ("} when row[0] == 0: draw when row[3] == 0: turn loses", "wins()"),
        ("} when stuck and row[0] == 0: draw", "wins()"),
        ("; if i == 0 { again } }", "wins()"),
        ("; score i }", "margin()"),
        ("; require i > 0 or row[1] > 0 }", "wins()"),
        ("; if i == 0 { row[1] = 0 } }", "wins()"),
        ("; let x = 6 // (row[0] - 9); require x < 7 }", "wins()"),
    ] {
        let rules = format!("{row} {more}");
        let expected = run_with(&["eval", "-", asked, "--engine", "reference"], &rules).exits(0);
        let found = run_with(&["eval", "-", asked, "--engine", "compiled", "--verbose"], &rules);
        assert!(found.stdout == expected.stdout || found.stderr.contains("not a symmetry"), "{found}");
        assert!(!found.stderr.contains(PROVED), "{rules}\n{found}");
    }
}

#[test]
fn a_symmetry_that_is_not_declared_is_used_only_if_proved() {
    let rules = std::fs::read_to_string(crate::support::root().join("tests/ordinary/cram.game")).unwrap();
    let ask = |more: &str| run_with(&["eval", "-", "wins()", "R=4", "C=7", "--verbose"], format!("{rules}{more}"));
    let plain = ask("").exits(0);
    assert!(plain.stdout == "true\n", "{plain}");
    let found = run(&["eval", "tests/ordinary/four-in-a-line.game", "draws()", "--verbose"]).exits(0);
    assert!(found.stdout == "true\n" && found.stderr.contains("8 images"), "{found}");
    assert!(!ask("when b[0][0] and b[1][2]: last wins").exits(0).stderr.contains(PROVED));
}

#[test]
fn lists_can_move_together() {
    let rules = "state a = [1, 1] state b = [0, 0] move m(i in 0..1) { a[i] -= 1; b[i] += 1 }";
    let stats = |symmetry: &str| {
        run_with(&["stats", "-", "--up-to-symmetry", "--format", "json"], format!("{rules} {symmetry}"))
    };
    assert_eq!(stats("symmetry a, b: [1, 0]").exits(0).json()["positions"], 3);
    fails(stats("symmetry a: [1, 0]"), &["not a symmetry", "has no counterpart"]);
    fails(stats(""), &["declares no symmetry"]);
}

#[test]
fn a_wrong_symmetry_is_an_error_with_a_witness() {
    let row = "state row = [1, 1, 1] symmetry row: [2, 1, 0] move m(i in 0..2) { row[i] -= 1 }";
    let ask = |more: &str, asked: &str| run_with(&["eval", "-", asked], format!("{row} {more}"));
    let late = "when row == [0, 0, 1]: turn loses";
    fails(ask(late, "grundy()"), &["not a symmetry", "row = [0, 0, 1]", "row = [1, 0, 0]", "play goes on"]);
    fails(ask("move both { row[0] -= 1; row[1] -= 1 }", "wins()"), &["the move both", "would lead to row = [1, 0, 0]"]);
    fails(ask("move twin { row[0] -= 1 }", "paths()"), &["how many moves"]);
    fails(ask("when stuck: turn wins", "wins(row = [1, 1, 1, 1])"), &["3 places", "`row` is 4"]);
}

#[test]
fn bad_declarations_say_why() {
    let rules = "param p = 1 state n = 2 state h: heaps = [1] state g = [[1]] state r = repeat(1, 7) move m { n -= 1 }";
    for (symmetry, words) in [
        ("symmetry n: [0]", "list of numbers or truth values"),
        ("symmetry g: [0]", "list of numbers or truth values"),
        ("symmetry h: [0]", "in order already"),
        ("symmetry p: [0]", "not a state variable"),
        ("symmetry r, r: 0..6", "twice"),
        ("symmetry r: 3", "must be a list"),
        ("symmetry r: indices(r)", "cannot read `r`"),
        ("symmetry r: repeat(0, 7)", "not a permutation"),
        ("symmetry r: 0..6, 0..5", "differ in size"),
        ("symmetry r: (1..6) ++ [0], [1, 0] ++ (2..6)", "more than 1024"),
        ("symmetry r 0..6", "`:`"),
    ] {
        fails(run_with(&["solve", "-"], format!("{rules}\n{symmetry}")), &[words]);
    }
    run_with(&["solve", "-"], "state symmetry = 2 move m {\nsymmetry -= 1 }").exits(0);
}
