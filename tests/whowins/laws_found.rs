//! The laws that `pattern` finds: in published games, and in random linear games against the reference engine.
//!
//! `WHOWINS_GAMES` sets how many of those are made.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::pattern::{has, patterns};
use crate::support::run_with;

const GAMES: u64 = 40;
const CLASS_PROJECT: &str = "state x = 7  state y = 5
    move left(k in 1..3) { x -= k }  move right(k in 1..3) { y -= k }  move both { x -= 1; y -= 1 }";
const MISERE: &str = "when stuck: turn wins";

#[test]
fn a_law_covers_the_edges_and_values_repeat_along_each_axis() {
    let found = patterns(CLASS_PROJECT, "x y --up-to 40");
    let law =
        "for x in 0.., y in 0..: loses(x, y) <=> [x % 4, y % 4] in [[1, 2], [2, 1], [3, 3]] or (min(x, y) == 0 and";
    has(&found, json!({"kind": "period", "period": 4, "status": "proved"}), law);
    has(&found, json!({"of": "grundy", "periods": [4, 4], "from": 1, "status": "proved"}), "grundy(x = x + 4, y)");
}

#[test]
fn a_law_of_remainders_alone_is_a_period() {
    let rules = "state x = 1  state y = 1  move a(k in 1..12) { x -= k }  move b(k in 1..12) { y -= k }
        move both(k in 1..12) { x -= k; y -= k }";
    // The pairs of Wythoff's game that are below 13.
    let pairs = "[x % 13, y % 13] in [[0, 0], [1, 2], [2, 1], [3, 5], [4, 7], [5, 3], [6, 10], [7, 4], [10, 6]]";
    has(&patterns(rules, "x y --up-to 40 --show outcome"), json!({"kind": "period", "period": 13}), pairs);
}

#[test]
fn published_laws_are_found_as_formulas() {
    // Dufour and Heubach, CN(4, 2).
    let circular = "state p = [1, 2, 3, 4]  move take(i in 0..3, j in 0..p[i], k in 0..p[(i + 1) % 4]) {
        require j + k > 0; p[i] -= j; p[(i + 1) % 4] -= k }";
    let found = patterns(circular, "p --up-to 7 --show outcome");
    has(&found, json!({"kind": "formula", "formula": "a == c and b == d", "status": "proved"}), "");
    // Two piles of Nim with one pass.
    let pass = "state piles: heaps = [3, 4]  state pass_left = true  move take(h from piles, k in 1..h) { h -= k }
        move pass { require pass_left and piles != []; pass_left = false }";
    let found = patterns(pass, "piles --up-to 30 --show outcome");
    has(&found, json!({"status": "proved"}), "abs(a - b) == 1 and max(a, b) % 2 == 0");
    // Exact slow Nim, by Gurvich and others.
    let slow = "state p = [3, 4, 5]  move keep(i in indices(p)) { for j in indices(p) { if j != i { p[j] -= 1 } } }";
    let found = patterns(slow, "p --up-to 20 --show outcome");
    has(
        &found,
        json!({"status": "proved"}),
        "for a in 0.., b in 0.., c in 0..: loses(p = [a, b, c]) <=> (let [low, mid",
    );
}

#[test]
fn a_law_leaves_out_a_face_where_all_is_drawn() {
    let rules = "state a = 3  state b = 9
        move take(k in 1..2) { b -= k * min(a, 1) }  move lower { require a > 1; a -= 1 }";
    let found = patterns(rules, "a b --up-to 40");
    has(&found, json!({"sizes": "lose"}), "for a in 1..");
    assert!(found.iter().any(|law| law["formula"].as_str().is_some_and(|it| it.contains("a % 2") && it.len() < 50)));
    has(&found, json!({"sizes": "draw"}), "draws(a, b) <=> a == 0");
}

#[test]
fn periods_may_be_sums_of_params() {
    let one = |range: &str, end: &str| {
        format!("param a = 2  param b = 5  state n = 9  move take(k in {range}) {{ n -= k }} {end}")
    };
    let two = |take: &str| format!("param a = 2  param b = 5  state x = 9  state y = 9  {take}");
    let apart = two("move left(k in 1..a) { x -= k }  move right(k in 1..b) { y -= k }");
    let shared = two("move take(k in 0..a, j in 0..a - k) { require k + j > 0; x -= k; y -= j }");
    let rising = "param goal = 30  param a = 3  state n = 0  move add(k in 1..a) { n += k; require n <= goal }";
    for (rules, arguments, laws) in [
        (one("1..a", ""), "n a --up-to 30", &["<=> n % (a + 1) == 0", "== n % (a + 1)"][..]),
        (one("1..a", MISERE), "n a --up-to 30", &["<=> n % (a + 1) == 1"]),
        (one("a..b", ""), "n a b --up-to 20 --from 1 --where a<=b", &["<=> n % (a + b) < a"]),
        (one("[a, 2 * a]", ""), "n a --up-to 40", &["<=> n % (3 * a) < a"]),
        (apart, "x y a b --up-to 9", &["<=> x % (a + 1) == y % (b + 1)", "== x % (a + 1) xor y % (b + 1)"]),
        (shared, "x y a --up-to 14", &["<=> (x + y) % (a + 1) == 0"]),
        (rising.into(), "n goal a --up-to 16 --where n<=goal", &["<=> (goal - n) % (a + 1) == 0"]),
    ] {
        let found = patterns(&rules, arguments);
        laws.iter().for_each(|law| has(&found, json!({}), law));
    }
}

#[test]
fn grundy_values_may_follow_a_recursion() {
    let divide = "state n = 100  move divide(d in 2..6) { require n > 0; n //= d }";
    let found = patterns(divide, "n --up-to 2000 --show grundy");
    has(&found, json!({"kind": "recursion", "formula": "G(n) = G(n // 12)", "from": 6}), "grundy(n = n // 12)");
    // Levine's Maximum Nim, whose values are a fractal sequence.
    let found = patterns("state n = 9  move take(k in 1..n // 2) { n -= k }", "n --up-to 300 --show grundy");
    has(&found, json!({"kind": "recursion", "formula": "G(2k) = k and G(2k + 1) = G(k)", "from": 0}), "");
}

#[test]
fn a_set_without_a_formula_gets_none() {
    // Chomp with three rows.
    let rules = "state x = 3  state y = 3  state z = 3  move c(k in 0..z - 1) { z = k }
        move a(k in 1..x - 1) { x = k; y = min(y, k); z = min(z, k) }  move b(k in 0..y - 1) { y = k; z = min(z, k) }";
    assert_eq!(patterns(rules, "x y z --up-to 30 --show outcome --where x>=y>=z"), Vec::<Value>::new());
}

#[test]
fn a_proved_automaton_is_told_where_there_is_no_formula() {
    let rules = format!("state n = 9  move take {{ n -= 1 }}  move halve {{ require n > 0; n //= 2 }}  {MISERE}");
    let report = run_with(&["pattern", "-", "n", "--up-to", "500", "--format", "json"], &rules).exits(0).json();
    let (searched, automaton) = (&report["searched"][0], &report["searched"][0]["automaton"]);
    assert_eq!((&report["patterns"], &searched["found"]), (&json!([]), &json!(false)));
    assert_eq!((&automaton["base"], automaton["expression"].is_string()), (&json!("binary"), true));
    let mut loses = vec![false];
    (1..=34).for_each(|n: usize| loses.push(!loses[n - 1] && !loses[n / 2]));
    assert_eq!(automaton["first_losses"], (0..=34).filter(|n| loses[*n]).map(|n| json!([n])).collect::<Value>());

    let text = run_with(&["pattern", "-", "n", "--up-to", "500"], &rules).exits(0).stdout.replace('\n', " ");
    assert!(text.contains("No short formula was found") && text.contains("It is proved, though,"), "{text}");
    let folder = tempfile::tempdir().unwrap();
    let drawing = folder.path().join("drawing.dot");
    let claimed = format!("{rules}\n{}", automaton["claim"].as_str().expect("a claim"));
    run_with(&["check", "-", "--automata", drawing.to_str().unwrap()], claimed).exits(0);
    assert!(std::fs::read_to_string(drawing).unwrap().contains("binary digits of n0"));
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// The argument of a move that takes from `pile`, and the start of its body: any amount, one of a parity, or a few.
fn amount(random: &mut Rng, pile: &str, most: u8) -> String {
    match random.u8(..6) {
        0 | 1 => format!("(k in 1..{pile}) {{"),
        2 => format!("(k in 1..{pile}) {{ require k % 2 == {};", random.u8(..2)),
        3 => format!("(k in [{}, {}]) {{", random.u8(1..=2), random.u8(3..=4)),
        _ => format!("(k in 1..{}) {{", random.u8(1..=most)),
    }
}

/// The names of one to three piles, and rules in which each is taken from, and perhaps two at once.
pub fn game(random: &mut Rng) -> (&'static [&'static str], String) {
    let names = &["x", "y", "z"][..[1, 2, 2, 2, 3][random.usize(..5)]];
    let (mut text, most) = (String::new(), [9, 5, 3][names.len() - 1]);
    for (place, name) in names.iter().enumerate() {
        let order = if place > 0 && random.u8(..6) == 0 { format!("; require {name} >= x") } else { String::new() };
        text += &format!("state {name} = 1\nmove take_{name}{} {name} -= k{order} }}\n", amount(random, name, most));
    }
    if random.u8(..3) < [2, 2, 1][names.len() - 1] {
        let effect = match names.len() {
            1 => pick(random, &["x -= 2 * k", "x -= k + 5", "require x % 3 == 0; x -= k + 1"]),
            _ => pick(
                random,
                &["x -= k; y -= k", "x -= k; y -= k", "x -= k; y -= k + 1", "x -= k; y -= 1", "x -= k; y += k"],
            ),
        };
        text += &format!("move other{} {effect} }}\n", amount(random, "x", most));
    }
    (names, text + pick(random, &["", "when stuck: turn wins\n"]))
}

/// The claim holds for the reference engine, where no number is above `most`.
fn check_by_reference(rules: &str, claim: &str, most: usize) {
    let (head, body) = claim.split_once("\" for ").expect("a claim with binders");
    let bounded = |part: &str| {
        let rest = part.trim_start_matches(|sign: char| sign.is_ascii_digit());
        format!("..{most}{rest}")
    };
    let mut parts = body.split("..");
    let body = parts.next().into_iter().map(String::from).chain(parts.map(bounded)).collect::<String>();
    let args = ["check", "-", "--engine", "reference", "--format", "json"];
    let checked = run_with(&args, format!("{rules}{head}\" for {body}"));
    assert_eq!(checked.json()[0]["status"], "holds", "{rules}{checked}");
}

#[test]
fn decided_games_get_their_law() {
    let games = std::env::var("WHOWINS_GAMES").map_or(GAMES, |games| games.parse().expect("a number of games"));
    let (mut decided, mut stated, mut both) = (0, 0, 0);
    for seed in 0..games {
        let (names, rules) = game(&mut Rng::with_seed(seed));
        let args = [&["pattern", "-", "--show", "outcome", "--format", "json"], names].concat();
        let report = run_with(&args, &rules).exits(0).json();
        let laws: &[Value] = report["patterns"].as_array().expect("a list");
        for law in laws {
            check_by_reference(&rules, law["claim"].as_str().expect("a claim"), [200, 45, 14][names.len() - 1]);
        }
        let is_proved = laws.iter().any(|law| law["status"] == "proved");
        let is_decided = is_proved || report["searched"][0]["automaton"].is_object();
        decided += u64::from(is_decided);
        stated += u64::from(!laws.is_empty());
        both += u64::from(is_proved);
        if !is_proved {
            let what = if is_decided {
                "no law"
            } else if laws.is_empty() {
                "undecided"
            } else {
                "not proved"
            };
            println!("{seed}, {what}: {}", rules.replace('\n', " "));
        }
    }
    println!("of {games} games, {decided} are decided and {stated} have a stated law; {both} are both");
    // Decided games whose losses have no formula count against it too.
    assert!(2 * decided > games && 10 * both >= 9 * decided, "{both} of {decided} decided games have a law");
}

#[test]
fn a_report_says_what_it_covers() {
    let study = |rules: &str, args: &[&str]| {
        run_with(&[&["pattern", "-", "--show", "outcome", "--format", "json"], args].concat(), rules).exits(0).json()
    };
    let said = |text: &Value, part: &str| assert!(text.as_str().is_some_and(|text| text.contains(part)), "{text}");

    // The heaps' Grundy values have the periods 3 and 4.
    let two = "state x = 3 state y = 3 move a(k in 1..2) { x -= k } move b { y -= 2 }";
    assert_eq!(study(two, &["x", "y"])["patterns"][0]["period"], 12);

    let slow = "state x = 1 state y = 1 state z = 1
        move a { x -= 1; y -= 1 } move b { x -= 1; z -= 1 } move c { y -= 1; z -= 1 }";
    said(&study(slow, &["x", "y", "z"])["patterns"][0]["formula"], "let [low, mid, high] = sorted([x, y, z]);");

    // 0 loses too, but is not studied.
    let dividing = "state n = 1 move divide(k in [2, 3]) { require n > 0; n = n // k }";
    said(&study(dividing, &["n", "--from", "1"])["patterns"][0]["words"], "Before that, from n = 1,");

    let mark = format!("state x = 1 move take {{ x -= 1 }} move halve {{ require x > 0; x = x // 2 }} {MISERE}");
    let report = study(&mark, &["x", "--where", "x > 5", "--up-to", "2000"]);
    said(&report["searched"][0]["automaton"]["words"], "up to 2,000, where x > 5.");
}
