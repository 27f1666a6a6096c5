//! The laws that `pattern` finds in random linear games, each against the reference engine.
//!
//! `WHOWINS_GAMES` sets how many games are made.

use fastrand::Rng;
use serde_json::Value;

use crate::support::run_with;

const GAMES: u64 = 30;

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
fn game(random: &mut Rng) -> (&'static [&'static str], String) {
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
