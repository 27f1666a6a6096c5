//! The facts that make spellings alike, on rules that have them and on rules that just lack them.

use fastrand::Rng;

use crate::random::seeds;
use crate::support::{Run, run_with};

fn ask(rules: &str, call: &str, engine: &str) -> Run {
    let options = ["--format", "json", "--verbose", "--engine", engine];
    run_with(&call.split(' ').chain(options).collect::<Vec<&str>>(), rules)
}

/// Runs `call` with compiled code, which must give the reference engine's answers or its error.
fn agreeing(rules: &str, call: &str) -> Run {
    let (fast, reference) = (ask(rules, call, "compiled"), ask(rules, call, "reference"));
    let report = |run: &Run| {
        let lines = run.stderr.lines().filter(|line| !line.starts_with("engine:"));
        (run.status, run.stdout.clone(), lines.collect::<Vec<&str>>().join("\n"))
    };
    assert_eq!(report(&fast), report(&reference), "{rules}");
    fast
}

#[test]
fn a_division_is_exact_only_if_every_remainder_says_so() {
    let call = "table - n=0..300 --show outcome,grundy";
    let sieve = "table - n=0..300";
    for (exact, inexact) in [
        ("n -= k * (3 * k - 1) / 2", "n -= k * (3 * k - 2) / 2"),
        ("n -= k * (k + 1) * (k + 2) / 6", "n -= k * (k + 1) * (k + 3) / 6"),
        ("n -= (k * k + 6 - (k * k + 6) % 4) / 2", "n -= (k * k + 6 - (k * k + 6) % 5) / 2"),
        ("n -= (4 ** k - 1) / 3", "n -= (2 ** (k + 1) - 1) / 3"),
        ("require k % 2 == 1; n -= (k * k + 7) / 8", "require k % 2 == 1; n -= (k * k + 15) / 16"),
        ("require k % 6 == 3; n -= k * k / 9 + 1", "require k % 6 == 3 or k == 20; n -= k * k / 9 + 1"),
        ("require k * k % 3 == 1; n -= (k * k + 2) / 3", "let d = (k * k + 2) / 3; require k * k % 3 == 1; n -= d"),
    ] {
        let rules = |body: &str| format!("state n = 9 move go(k in 1..25) {{ {body} }}");
        agreeing(&rules(exact), call).exits(0);
        assert!(agreeing(&rules(exact), sieve).exits(0).stderr.contains("sieve"), "{exact}");
        agreeing(&rules(inexact), call).exits(2);
    }
}

const RACE: &str = "param total = 9 state taken = 0";

/// Moves and ends that read `total` and `taken` only through their difference.
const RACES: [&str; 9] = [
    "move go(k in [1, 4]) { require taken + k <= total; taken += k }",
    "move go(k in 1..3) { taken += k } when taken >= total: turn wins",
    "move go(k in 1..total) { require k <= 3 and k != prev.k; require taken + k <= total; taken += k }",
    "move go(k in 1..min(3, total - taken)) { require (total - taken) % 3 != k; taken = k + taken }",
    "def left(t) = total - t move go(k in 1..2) { require 2 * k <= left(taken); taken += 2 * k }",
    "move go(k in 1..4) { if 2 * taken + 9 < 2 * total { taken += k; again } else { taken += 1 } } when taken > total: draw",
    "param steps = [2, 5] move go(k in steps) { require taken + k <= total; taken += k }",
    "state passes = 1 move go { require taken < total; taken += 1 } move pass { passes -= 1 }",
    "move a for First { taken += 2 } move b(k in 1..2) { taken += k * k } when taken - total in 0..9: last wins",
];

/// The same, but for one thing. Each plays otherwise at some distance when both numbers grow.
const NOT_RACES: [&str; 16] = [
    "move go(k in [1, 4]) { require taken + k <= total and (taken + k) % 3 != 0; taken += k }",
    "move go(k in [1, 4]) { require 2 * (taken + k) <= total; taken += k }",
    "move go(k in [1, 4]) { require taken + k <= total; taken += k } when taken == 2: turn wins",
    "move go(k in [1, 4]) { require taken + k <= total; taken += k } when total == 12: turn wins",
    "move go(k in 1..3) { require taken + k <= total; taken += k + total % 2 }",
    "move go(k in 1..total) { require k <= 3; taken += k } when taken >= total: last wins when taken + 1 == total: draw",
    "move go(k in 1..total - 1) { require k <= 3 and taken + k <= total + 1; taken += k } when taken > total: last wins",
    "move go(k in 1..total // 4) { require taken + k <= total; taken += k }",
    "move go(k in 1..taken + 1) { require k <= 3; require taken + k <= total; taken += k }",
    "move go(k in 1..2) { require taken + k <= total; taken -= 1; taken += k + 1 }",
    "move go(k in [-3, 2]) { require k != prev.k or k > 0; taken += k } when taken >= total: last wins",
    "param steps = [-3, 1] move go(k in steps) { taken += k } when taken >= total: turn wins when stuck: draw",
    "param cap = total // 4 move go(k in 1..cap) { require taken + k <= total; taken += k }",
    "def odd(n) = if n == 0 then taken % 2 else odd(n - 1) move go { require taken < total; taken += 1 + odd(1) }",
    "state mark = 0 move go { require taken < total; mark = taken; taken += 1 } when mark == 3: turn wins",
    "move go(k in 1..2) { require taken + k <= total; taken += k; taken *= 2 }",
];

/// The report on a claim that is true of any game without a fault.
fn over_all_goals(rules: &str) -> serde_json::Value {
    let rules = format!("{rules} claim \"\" for total in 0..: loses(total) or not loses(total)");
    ask(&rules, "check - --cases 10", "auto").json()[0].clone()
}

fn has_period_over_all_goals(rules: &str) -> bool {
    over_all_goals(rules)["proof"]["method"] == "repeated_window"
}

fn assert_sweeps_agree(rules: &str) {
    agreeing(rules, "table - total=0..24 --show outcome,plies,options,best_options,positions").exits(0);
    agreeing(rules, "table - total=[20,3,9] taken=0..12 --summary").exits(0);
    agreeing(rules, "eval - [[loses(total),loses(total,taken=2)]for[total]in[[17],[2],[30],[5],[12]]]").exits(0);
}

#[test]
fn one_game_serves_all_goals_if_only_the_distance_matters() {
    for rules in RACES.map(|moves| format!("{RACE} {moves}")) {
        assert_sweeps_agree(&rules);
        assert!(has_period_over_all_goals(&rules), "{rules}");
        assert!(ask(&rules, "eval - loses(total=10**15)", "auto").exits(0).stderr.contains("repeated window"));
    }
}

#[test]
fn goals_stay_apart_if_anything_else_matters() {
    for rules in NOT_RACES.map(|moves| format!("{RACE} {moves}")) {
        assert_sweeps_agree(&rules);
        assert!(!has_period_over_all_goals(&rules), "{rules}");
    }
}

#[test]
fn a_counters_type_must_rise_with_its_goal() {
    let moves = "move go(k in [1, 4]) { require taken + k <= total; taken += k }";
    let rules = |kind: &str| format!("param total = 9 state taken: {kind} = 0 {moves}");
    for kind in ["int", "0..total", "0..total + 2"] {
        agreeing(&rules(kind), "table - total=0..30 --show grundy").exits(0);
        assert!(has_period_over_all_goals(&rules(kind)), "{kind}");
    }
    for kind in ["0..20", "0..total - 1"] {
        let faulted = ask(&rules(kind), "table - total=[30,8] --show grundy", "compiled").exits(2);
        assert!(faulted.stderr.contains("outside its type"), "{faulted}");
        assert_ne!(over_all_goals(&rules(kind))["status"], "proved", "{kind}");
    }
}

#[test]
fn a_fault_in_a_race_is_shown_in_the_game_that_was_asked_about() {
    let rules = format!("{RACE} move go {{ require taken < total and 6 // (total - taken - 4) != 9; taken += 1 }}");
    for call in ["table - total=0..9", "eval - [loses(total=40,taken=38),loses(total=6)]"] {
        agreeing(&rules, call).exits(2);
    }
    // Only a goal of 50 or more has an argument that faults, and it faults at every distance.
    let moves =
        "move go(k in 1..total) { require 9 // (k - 50) != 99; require k <= 2 and taken + k <= total; taken += k }";
    let rules = format!("{RACE} {moves}");
    agreeing(&rules, "eval - [grundy(total=33),grundy(total=34),grundy(total=49)]").exits(0);
    agreeing(&rules, "eval - grundy(total=50)").exits(2);
    assert_eq!(over_all_goals(&rules)["status"], "undecided");
}

#[test]
fn a_proof_over_all_goals_has_the_known_period() {
    let rules = format!(
        "{RACE} {}
        claim \"losses\" for total in 0..: loses(total) <=> total % 5 in [0, 2]
        claim \"best\" for n in 0..: best(go.k, total = 5 * n + 4) == [4]
        refute \"far\" for total in 0..: loses(total) <=> total % 5 in [0, 2] and total < 10**12 + 1",
        RACES[0]
    );
    let reports = ask(&rules, "check -", "auto").exits(0).json();
    assert_eq!(reports[0]["proof"]["period"], 5);
    assert!(reports[0]["proof"]["reason"].as_str().is_some_and(|reason| reason.contains("lowers `total - taken`")));
    assert_eq!(reports[2]["counterexample"]["total"], 1_000_000_000_002i64);
}

/// Rules in which most numbers read only the distance, and a few read the goal or the counter alone.
fn nearly_a_race(dice: &mut Rng) -> String {
    let mut number = || {
        let alike =
            ["(total - taken)", "(total - taken) // 2", "(taken - total) % 3", "abs(total - 2 - taken)", "2", "3"];
        let apart = ["total", "taken", "total // 2", "taken % 2", "(total - 2 * taken)"];
        if dice.u8(..8) == 0 { apart[dice.usize(..apart.len())] } else { alike[dice.usize(..alike.len())] }
    };
    let [a, b, c, d] = [(); 4].map(|()| number());
    let mut pick = |texts: &[String]| texts[dice.usize(..texts.len())].clone();
    let last = pick(&["3".into(), "total".into(), "total - 1".into(), format!("min(total, {a})"), a.into()]);
    let room = pick(&["taken + k <= total", "taken + k <= total + 1", "k < total - taken", "k < 4"].map(String::from));
    let step = pick(&[
        "taken += k".into(),
        format!("taken += k * k + max({b}, 0)"),
        format!("if k < {b} {{ taken += k }} else {{ taken += 1 }}"),
        format!("taken += {b}; taken += k - {b}"),
        format!("let to = taken + k; require k != {b}; taken = to"),
    ]);
    format!(
        "{RACE} move go(k in 1..{last}) {{ require {room}; {step} }} when taken >= total + 2 or {c} == {d} + 5: turn wins"
    )
}

#[test]
fn random_rules_share_a_game_only_where_the_answers_stay() {
    let mut shared = 0;
    for seed in seeds(40) {
        let rules = nearly_a_race(&mut Rng::with_seed(seed));
        let run = agreeing(&rules, "table - total=0..11 taken=0..4 --show outcome,options,positions").exits(0);
        shared += usize::from(run.stderr.matches("dense table").count() == 1);
    }
    assert!(seeds(40).count() < 40 || shared * 5 >= seeds(40).count(), "only {shared} games serve all goals");
}

#[test]
fn a_pattern_over_goals_is_proved() {
    let found = ask(&format!("{RACE} {}", RACES[0]), "pattern - total --up-to 300", "auto").exits(0);
    assert!(found.stdout.contains("\"proved\"") && found.stdout.contains("total % 5"), "{found}");
}

#[test]
fn an_item_of_a_list_counts_only_if_nothing_else_reads_it() {
    let go = "move go(k in 1..3) { require counts[0] + k <= total; counts[0] += k }";
    for (start, more, is_race) in [
        ("= [0, 1]", "move pass { counts[1] -= 1 }", true),
        ("= [0, 1]", "when sum(counts) == 4: turn wins", false),
        ("= [0, 1]", "when counts[turn] == 3: turn wins", false),
        ("= [0, 1]", "move swap { require counts[1] == 1; counts = [counts[1] + 2, 0] }", false),
        (": heaps = [1, 7]", "", false),
    ] {
        let rules = format!("param total = 9 state counts {start} {go} {more}");
        agreeing(&rules, "table - total=0..24 --show outcome,plies,positions").exits(0);
        assert_eq!(has_period_over_all_goals(&rules), is_race, "{rules}");
    }
}

#[test]
fn an_overflow_that_only_a_larger_goal_meets_leaves_nothing_unknown() {
    let rules =
        format!("{RACE} move go(k in 1..total) {{ require 2**k <= 8; require taken + k <= total; taken += k }}");
    agreeing(&rules, "table - total=56..62 --show outcome,plies,options").exits(0);
    agreeing(&rules, "eval - [loses(total)for[total]in[[20],[33],[34],[62]]]").exits(0);
}

#[test]
fn a_condition_that_doubles_on_every_line_is_scanned() {
    let lets: String = (0..60).map(|line| format!("let c{} = c{line} and c{line}; ", line + 1)).collect();
    let rules = format!("{RACE} move go(k in 1..3) {{ let c0 = taken + k <= total; {lets} require c60; taken += k }}");
    agreeing(&rules, "table - total=0..9").exits(0);
}

#[test]
fn a_window_for_outcomes_does_not_stand_in_the_way_of_one_for_grundy_values() {
    let rules = "state pile = 9 move take(k in 1..pile) { require k <= 3; pile -= k }";
    let run = ask(rules, "eval - [wins(pile=10**15),grundy(pile=10**15+2)==2]", "auto").exits(0);
    assert!(run.stdout.replace(' ', "").contains("[false,true]"), "{run}");
}
