//! Rules on which a slip in the compiler, the provers or the wording gives a wrong answer.

use serde_json::{Value, json};

use crate::support::run_with;

const ENGINES: [&str; 3] = ["auto", "compiled", "reference"];

/// The last filter holds for every item, so that losing the first one changes the moves.
const BOWL: &str = "state rows: heaps = [7]
def pins(row) = [p for p in 1..2 if p == 2 or row < 1 if p > 0]
move bowl(row from rows, p in pins(row), left in 0..row - p) { split row into left, row - p - left }
";

/// Each claim's status and counterexample.
fn verdicts(rules: &str, engine: &str) -> Vec<(Value, Value)> {
    let report = run_with(&["check", "-", "--format=json", "--cases=60", "--engine", engine], rules).json();
    report.as_array().unwrap().iter().map(|claim| (claim["status"].clone(), claim["counterexample"].clone())).collect()
}

/// By brute force: the Grundy values where `taken` may be taken from a heap, which may be split.
fn octal_values(taken: usize, may_clear_one: bool) -> Vec<usize> {
    let mut values = vec![0, usize::from(may_clear_one)];
    for size in 2..200 {
        let options: Vec<usize> = (0..=size - taken).map(|left| values[left] ^ values[size - taken - left]).collect();
        values.push((0..).find(|value| !options.contains(value)).unwrap());
    }
    values
}

#[test]
fn an_item_keeps_all_its_conditions() {
    let claim = "state pile = 10  move take(k in 1..3) { pile -= k }
                 claim \"1 is listed\" for n in 0..100000: 1 in [k for k in 1..n % 4 if k != 2]";
    let takes = "state pile = 20  def takes = [k for k in 1..min(pile // 2, 50) if k % 3 != 0]
                 move take(k in takes) { pile -= k }";
    let mut losses: Vec<usize> = Vec::new();
    for pile in 0..=3000 {
        let can_win = (1..=50.min(pile / 2)).any(|k| k % 3 != 0 && losses.binary_search(&(pile - k)).is_ok());
        losses.extend((!can_win).then_some(pile));
    }
    let rows: String = losses.iter().map(|pile| format!("{pile},lose\n")).collect();
    for engine in ENGINES {
        assert_eq!(verdicts(claim, engine), [(json!("refuted"), json!({"n": 0}))], "{engine}");
        let run = run_with(&["table", "-", "pile=0..3000", "--only=lose", "--format=csv", "--engine", engine], takes);
        assert!(run.stdout == format!("pile,outcome\n{rows}") && !run.stderr.contains("warning"), "{run}");
    }
}

/// The reference engine cannot solve heaps of this size.
#[test]
fn an_octal_game_gets_its_own_period() {
    let period = |period: usize, from: usize| {
        format!("claim \"c\" for n in {from}..: grundy(rows = [n + {period}]) == grundy(rows = [n])\n")
    };
    let dawson = format!(
        "{BOWL}{}{}claim \"g\" for n in 0..: n == 71 => grundy(rows = [n]) == 10",
        period(34, 60),
        period(12, 71)
    );
    let clear = "move clear(row from rows, style in 1..(if row == 1 then 1500 else 0)) { row = 0 }\n";
    let (plain, cleared) = (octal_values(2, false), octal_values(2, true));
    assert!(plain[71] != plain[83] && plain[71] != 10 && cleared[71] != cleared[83]);
    let at_71 = (json!("refuted"), json!({"n": 71}));
    for engine in &ENGINES[..2] {
        assert_eq!(verdicts(&dawson, engine), [(json!("proved"), Value::Null), at_71.clone(), at_71.clone()]);
        assert_eq!(verdicts(&format!("{BOWL}{clear}{}", period(12, 71)), engine), std::slice::from_ref(&at_71));
    }
}

#[test]
fn a_counterexample_among_negative_numbers_is_the_first() {
    for claim in [
        "for m in 0..40, a in -3..: (a + 3 xor 1) >= 0 and a + 2 * m != 0",
        "for m in 0..40, a in -90..: (a + 90 xor 1) >= 0 and a + 2 * m != 1",
        "for m in -9..40, a in m - 5.., b in -7..: (b + 7 xor 1) >= 0 and a + b + 2 * m != -13",
    ] {
        let rules = format!("state z = 1  move m {{ z -= 1 }}  refute \"first\" {claim}");
        let first =
            |engine: &str| run_with(&["check", "-", "--format=json", "--engine", engine], &rules).exits(0).json();
        for engine in &ENGINES[..2] {
            assert_eq!(first(engine)[0]["counterexample"], first("reference")[0]["counterexample"], "{claim}");
        }
    }
}

#[test]
fn a_pattern_says_from_where_it_holds() {
    let small = "state pile = 20  move take(k in 1..3) { require pile < 6; pile -= k }";
    let halves = "state pile = 20  move take(k in 1..pile // 2) { pile -= k }";
    let typed = "state pile: 10..9999 = 20  move take(k in 1..3) { require pile - k >= 10; pile -= k }";
    for (rules, flags) in [
        (small, &["--from=10", "--show=grundy"][..]),
        (small, &["--from=10", "--show=outcome"]),
        (halves, &["--from=10", "--show=outcome"]),
        (typed, &["--show=grundy"]),
    ] {
        for engine in ENGINES {
            let call = [&["pattern", "-", "pile", "--up-to=600", "--format=json", "--engine", engine], flags].concat();
            let report = run_with(&call, rules).exits(0).json();
            let words = report["patterns"][0]["words"].as_str().unwrap_or_default();
            assert!(words.contains("rom pile = 10 on"), "{report}");
        }
    }
}

/// More than the interpreter is allowed before compiled code has shown that the position can be solved.
#[test]
fn a_proof_may_hold_a_large_position() {
    let rules = "state pile = 30  move take(k in 1..isqrt(pile)) { pile -= k * k }
                 claim \"c\" for n in 0..: grundy(pile = 25000) < 200 + n";
    // A pile of 25,000 has 158 moves, so its Grundy value is at most that.
    assert_eq!(verdicts(rules, "auto"), [(json!("proved"), Value::Null)]);
}
