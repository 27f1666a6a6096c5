//! `pattern`. Every call sets --up-to, so that no result depends on the clock.

use serde_json::{Value, json};

use crate::support::{run, run_with};

fn shipped(name: &str) -> String {
    let text = run(&["show", name]).exits(0).stdout;
    // The file's own claims would only slow the check of the new ones.
    text.split("\nclaim ").next().expect("a first part").into()
}

/// The patterns found, having seen `check` pass their claims when they are added to the rules.
#[track_caller]
pub fn patterns(rules: &str, arguments: &str) -> Vec<Value> {
    let args: Vec<&str> = ["pattern", "-", "--format", "json"].into_iter().chain(arguments.split(' ')).collect();
    let found = run_with(&args, rules).exits(0).json()["patterns"].as_array().expect("a list").clone();
    if !found.is_empty() {
        let claims: Vec<&str> = found.iter().map(|pattern| pattern["claim"].as_str().expect("a claim")).collect();
        let checked = run_with(&["check", "-", "--format", "json"], format!("{rules}\n{}", claims.join("\n"))).exits(0);
        for (pattern, verdict) in found.iter().zip(checked.json().as_array().expect("a list")) {
            assert_eq!(verdict["status"], if pattern["status"] == "proved" { "proved" } else { "holds" }, "{checked}");
        }
    }
    found
}

/// Some pattern has these keys and values, and this text in its claim.
#[track_caller]
pub fn has(found: &[Value], expected: Value, text: &str) {
    let matches = |pattern: &Value| {
        expected.as_object().expect("an object").iter().all(|(key, value)| pattern[key] == *value)
            && pattern["claim"].as_str().is_some_and(|claim| claim.contains(text))
    };
    assert!(found.iter().any(matches), "no {expected} with `{text}` in {found:#?}");
}

#[test]
fn thresholds_and_remainders_are_proved() {
    let found = patterns(&shipped("coins"), "bowl --up-to 100");
    has(&found, json!({"kind": "period", "period": 1, "from": 11, "status": "proved"}), "loses(bowl) <=> bowl >= 11");
    let found = patterns("state n = 9  move take(k in [1, 4]) { n -= k }", "n --up-to 60");
    has(&found, json!({"of": "outcome", "period": 5, "from": 0, "status": "proved"}), "n % 5 in [0, 2]");
    has(&found, json!({"of": "grundy", "period": 5}), "[0, 1, 0, 1, 2][n % 5]");
}

#[test]
fn kayles_has_its_published_period() {
    let rules = "state rows: heaps = [9]
        move bowl(row from rows, k in 1..2, left in 0..(row - k) // 2) { split row into left, row - k - left }";
    let found = patterns(rules, "rows rows=1 --up-to 200");
    has(&found, json!({"kind": "period", "of": "grundy", "period": 12, "from": 71, "status": "proved"}), "");
}

#[test]
fn laskers_nim_has_an_arithmetic_period() {
    let found = patterns(&shipped("lasker"), "piles piles=1 --up-to 20 --engine reference");
    has(&found, json!({"kind": "arithmetic_period", "period": 4, "saltus": 4, "from": 1}), "[-1, 0, 0, 1][n % 4]");
}

#[test]
fn every_row_of_the_multiplier_table_has_its_lag() {
    let rules = shipped("multiplier");
    let table = [(1, 2), (2, 3), (4, 8), (6, 15), (8, 18), (11, 63), (14, 95), (17, 207), (20, 260)];
    for (m, (lag, from)) in (1..).zip(table) {
        let found = patterns(&rules, &format!("steps m={m} --up-to 8000 --show outcome"));
        has(
            &found,
            json!({"kind": "recurrence", "lag": lag, "from": from, "status": "proved"}),
            &format!("loses(m = {m}, steps)"),
        );
    }
    // Its lag is settled only far beyond the sizes that are solved.
    let found = patterns(&rules, "steps m=30 --up-to 1000 --show outcome");
    has(&found, json!({"kind": "recurrence", "status": "proved"}), "in_recurrence(steps, [0, 1, 2, 3,");
}

#[test]
fn other_recurrences_get_a_closed_form_where_there_is_one() {
    let found = patterns(&shipped("half-nim"), "pile --up-to 300");
    has(&found, json!({"kind": "recurrence", "formula": "a(i) = 2 * a(i-1) + 1"}), "is_power(pile + 1, 2)");
}

#[test]
fn a_long_gap_is_not_taken_for_a_threshold() {
    let rules = "state n = 5  move stay { require not is_power(n, 4); n = 1 }";
    has(&patterns(rules, "n --up-to 4000 --show outcome"), json!({"kind": "formula"}), "is_power(n, 4)");
}

#[test]
fn slopes_are_stated_exactly() {
    let found = patterns(&shipped("one-stone"), "x y --up-to 50");
    has(
        &found,
        json!({"kind": "beatty", "exact_slope": "(1 + sqrt(5))/2", "status": "proved"}),
        "min(x, y) == floor_phi(abs(x - y))",
    );
    let found = patterns(&shipped("wythoff-near"), "x y --up-to 60");
    has(&found, json!({"kind": "beatty", "exact_slope": "sqrt(2)", "step": 2}), "isqrt(2 * n * n)");
}

#[test]
fn nim_sums_are_found_in_lists_and_in_misere_play() {
    let found = patterns(&shipped("siege"), "gaps reach=2 --up-to 14");
    let claim = "loses(reach = 2, gaps = [a, b, c]) <=> a % 3 xor b % 3 xor c % 3 == 0";
    has(&found, json!({"kind": "nim_sum", "of": "outcome", "status": "proved"}), claim);
    has(&patterns(&shipped("misere-nim"), "piles --up-to 7"), json!({"kind": "nim_sum", "misere": true}), "");
    has(&patterns(&shipped("staircase-nim"), "steps steps=0,0,0 --up-to 5"), json!({"of": "grundy"}), "a xor c");
}

#[test]
fn rule_params_may_grow() {
    let rules = "param reach = 3  state pile = 12  move take(k in 1..reach) { pile -= k }";
    has(&patterns(rules, "pile reach --from 1 --up-to 20"), json!({"of": "outcome"}), "pile % (reach + 1) == 0");
    has(&patterns(rules, "reach --up-to 300"), json!({"of": "outcome", "from": 12}), "reach in [0, 1, 2, 3, 5, 11]");
}

#[test]
fn partisan_games_draws_and_puzzles_have_patterns() {
    let partisan = "players L, R  state n = 5  move a(k in [1, 2]) for L { n -= k }  move b(k in [2]) for R { n -= k }";
    has(&patterns(partisan, "n turn=R --up-to 50"), json!({"status": "proved", "period": 1}), "turn = R");
    let drawn = "state n = 5  move take { n -= 3 }  when n == 1: draw";
    has(&patterns(drawn, "n --up-to 60"), json!({"period": 6, "status": "proved"}), "draws(n) <=> n % 3 == 1");
    // The largest sum that 3s and 5s cannot make is 7.
    let puzzle = "players P  state n = 5  move pay(k in [3, 5]) { n -= k }  when n == 0: solved";
    has(&patterns(puzzle, "n --up-to 60"), json!({"period": 1, "from": 8, "status": "proved"}), "");
}

#[test]
fn no_pattern_is_an_answer() {
    let squares = shipped("subtract-square");
    assert_eq!(patterns(&squares, "pile --up-to 40"), Vec::<Value>::new());
    assert_eq!(patterns(&squares, "pile --up-to 3000"), Vec::<Value>::new());
}

#[test]
fn a_period_that_fails_beyond_the_data_is_not_reported() {
    let rules = "state n = 9  move take(k in 1..3) { n -= k }  when n == 500: turn wins";
    let report = run_with(&["pattern", "-", "n", "--up-to", "100", "--show", "outcome", "--format", "json"], rules)
        .exits(0)
        .json();
    assert_eq!(report["patterns"], json!([]));
    assert!(report["notes"].to_string().contains("fails at n = 500"), "{report}");
}

#[test]
fn claims_avoid_the_files_names_and_sizes_that_cannot_start() {
    let rules = "param a = 2  param size = 9  state n = [size - 2, 1]  move m(h from n, k in 1..a) { h -= k }";
    has(&patterns(rules, "n --up-to 14"), json!({"kind": "nim_sum"}), "n = [a1, b]");
    has(
        &patterns(rules, "size --up-to 40"),
        json!({"of": "outcome"}),
        "for size in 2..: loses(size) <=> size % 3 == 0",
    );
}

#[test]
fn bad_names_and_limits_are_reported() {
    for (arguments, message) in [
        (&["coins"][..], "no name is given"),
        (&["coins", "bowel"], "`bowl`"),
        (&["coins", "turn"], "only an integer or a list"),
        (&["coins", "bowl", "bowl=3"], "given twice"),
        (&["coins", "bowl=1..9"], "--up-to"),
        (&["siege", "gaps", "reach"], "must grow alone"),
    ] {
        let call = run(&[&["pattern"], arguments].concat()).exits(2);
        assert!(call.stderr.contains(message), "{call}");
    }
    let call = run(&["pattern", "hanoi", "n", "--up-to", "30", "--max-positions", "500"]).exits(3);
    assert!(call.stderr.contains("--max-positions"), "{call}");
}

#[test]
fn a_def_that_hides_a_question_proves_nothing() {
    let rules = "state pile = 20 move take(k in 1..3) { pile -= k } move far { require pile == 2000000; pile = 0 }
        def loses(n) = n % 4 == 0
        def grundy(n) = n % 4";
    let report = run_with(&["pattern", "-", "pile", "--up-to", "200", "--format", "json"], rules).exits(0).json();
    assert_eq!(report["patterns"], json!([]));
}

const CHOCOLATE: &str = "param k = 2  state y = 3  state z = 9
    move cut_y(v in 0..y - 1) { y = v }  move cut_z(w in 0..z - 1) { z = w; y = min(y, w // k) }";

#[test]
fn a_condition_becomes_the_claims_filter() {
    // Nakamura and Miyadera.
    let found = patterns(CHOCOLATE, "y z --up-to 40 --where y<=z//k");
    has(&found, json!({"kind": "nim_sum", "status": "proved"}), "z in 0.. if y<=z//k: grundy(y, z) == y xor z");
    has(&patterns(CHOCOLATE, "y z k=4 --up-to 40 --where y<=z//k"), json!({"of": "grundy"}), "for k in [4], y in");
    // The condition divides by k, so k alone starts at 1.
    let found = patterns(CHOCOLATE, "y z k --up-to 16 --show grundy --where y<=z//(2*k)*(1-k%2)");
    has(&found, json!({"kind": "nim_sum"}), "for y in 0..16, z in 0..16, k in 1..16 if");
    let with_def = format!("{CHOCOLATE}  def fits(a, b, c) = a <= b // c");
    has(&patterns(&with_def, "y z k=4 --up-to 40 --where fits(y,z,k)"), json!({"of": "grundy"}), "== y xor z");

    let nim = "state p: heaps = [1, 2, 3]  move take(h from p, k in 1..h) { h -= k }";
    has(&patterns(nim, "p --up-to 12 --where max(p)==c"), json!({"of": "outcome"}), "p in [[a, b, c]] if max(p)==c:");
    let pile = "state n = 9  move take(k in 1..3) { n -= k }";
    has(&patterns(pile, "n --up-to 60 --where n>=10"), json!({"period": 4}), "for n in 10.. if n>=10: loses(n)");
    has(&patterns(pile, "n --up-to 90 --where n%3==0"), json!({"of": "outcome"}), "loses(n) <=> n % 4 == 0");
}

#[test]
fn positions_outside_the_condition_are_not_solved() {
    let rules = "state x = 1  state y = 2
        move a(k in 1..x) { x -= k }  move b(k in 1..y - x + 0 * isqrt(y - x)) { y -= k }";
    run_with(&["pattern", "-", "x", "y", "--from", "0", "--up-to", "20"], rules).exits(2);
    has(&patterns(rules, "x y --from 0 --up-to 20 --where x<=y"), json!({"of": "outcome"}), "<=> x == y");
}

#[test]
fn bad_conditions_are_reported() {
    let rules = format!("{CHOCOLATE}  param twice = 2 * k  def fits(a, b) = a <= b // k");
    let with =
        |condition: &str| run_with(&["pattern", "-", "y", "z", "k=4", "--up-to", "9", "--where", condition], &rules);
    for (condition, message) in [
        ("y <=", "y <="),
        ("", "×"),
        ("y < z: true claim \"more\" for y in 0.. if true", "y < z: true"),
        ("y < z, w in 0..3", "y < z, w"),
        ("y < zz", "`zz`"),
        ("y + z", "true or false"),
        ("y < z # small", "a comment"),
        ("wins(y, z)", "asks about play"),
        ("fits(y, z)", "would read `k` as the file has it"),
        ("y < twice", "would read `k` as the file has it"),
        ("y // (z - 7) < 1", "y // (z - 7)"),
    ] {
        let call = with(condition).exits(2);
        assert!(call.stderr.contains(message), "{call}");
    }
    let call = with("y < 0").exits(3);
    assert!(call.stdout.contains("No position up to 9 meets the condition."), "{call}");
}
