//! Random linear games: every proved set against the reference engine, and which games are proved.
//!
//! `WHOWINS_GAMES` sets how many games of each family are made.

use fastrand::Rng;

use super::load;
use crate::base::limits::Budget;
use crate::interp::{Chosen, Interpreter, NoQuestions, Outcome, Standing, Step, Value};
use crate::lang::rules::Target;
use crate::prove::automata::ProvedAutomata;
use crate::solve::{Answer, Engine, Property, Solver};

/// So many games of each family are made by default, and for these it is known which have a proof.
const GAMES: u64 = 12;

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// A limit on the amount `k`: none, a parity or a cap.
fn limit(random: &mut Rng) -> String {
    match random.u8(..4) {
        0 => String::new(),
        1 => format!("require k % 2 == {};", random.u8(..2)),
        _ => format!("require k <= {};", random.u8(1..=5)),
    }
}

/// Take from either pile, and perhaps from both, in amounts that differ by a fixed number.
fn two_piles(random: &mut Rng) -> String {
    let (a, b, c, gap) = (limit(random), limit(random), limit(random), random.u8(..3));
    let both =
        if random.bool() { format!("move c(k in 1..x) {{ {c} x -= k; y -= k + {gap} }}") } else { String::new() };
    let end = pick(random, &["", "", "when stuck: turn wins"]);
    format!(
        "state x = 1 state y = 1 move a(k in 1..x) {{ {a} x -= k }} move b(k in 1..y) {{ {b} y -= k }} {both} {end}"
    )
}

/// One to three numbers, with any of the language's features that automata cover.
fn mixed(random: &mut Rng) -> String {
    let names = &["x", "y", "z"][..random.usize(1..=3)];
    let mut text: String = names.iter().map(|name| format!("state {name} = 1\n")).collect();
    for index in 0..names.len() + random.usize(..2) {
        let (own, other) = (names[index % names.len()], pick(random, names));
        let range = pick(random, &["1..A", "1..A", "1..3", "[1, 4]", "1..A // 2", "2..min(A, B)"]);
        let memory = ["require k != prev.k or k > 2;", "require k <= prev.k;", "if has(prev.k) { require k < 3 }"];
        let plain = ["", "", "", "require k % 2 == 1;", "require A >= B;", "require opening => k < A;"];
        let condition = if names.len() == 1 && random.bool() { pick(random, &memory) } else { pick(random, &plain) };
        let effect = pick(random, &["", "", "", "", "B -= 1", "if k == 2 { again }", "if A > B { B += 1; A -= 1 }"]);
        let player = pick(random, &["", "", "", "", "", "for First"]);
        let rule = format!("move m{index}(k in {range}) {player} {{ {condition} A -= k; {effect} }}\n");
        text += &rule.replace('A', own).replace('B', other);
    }
    text + pick(random, &["", "", "when stuck: turn wins", "when x == 3: last loses", "when x <= 1: Second wins"])
}

fn heaps(random: &mut Rng) -> String {
    let kind = pick(random, &["heaps", "list of nat"]);
    let other = pick(
        random,
        &[
            "",
            "move join(g from xs, h from xs) { g += h - 1; require h > 0; h = 0 }",
            "move even(g from xs, h from xs) { require g > h; g = h }",
            "move cut(h from xs) { h -= 1; require xs[0] >= h }",
            "move drop(h from xs) { require h == 3; split h into 1 }",
        ],
    );
    let (limit, end) = (limit(random), pick(random, &["", "when stuck: turn wins", "when len(xs) == 1: turn loses"]));
    format!("state xs: {kind} = [1, 1] move take(h from xs, k in 1..h) {{ {limit} h -= k }} {other} {end}")
}

/// Each move caps the next. Most of these meet the conditions of Schwenk's theorem, and the rest just miss them.
fn capped(random: &mut Rng) -> String {
    let cap = pick(
        random,
        &[
            "3 * K",
            "4 * K + 1",
            "5 * K // 2",
            "K + 3",
            "max(3 * K, 7)",
            "6 * K - 2",
            "min(4 * K, K + 20)",
            "3 * K - 3",
            "K + 4 * (K % 2)",
        ],
    );
    let opening = pick(random, &["k < x", "k < x", "k <= 4", "2 * k <= x", "true"]);
    let spoiler = pick(random, &["", "", "", "", "require k != 6;", "if k == 5 { again }"]);
    let end = pick(random, &["", "", "when x == 0: last wins", "when x == 0: last loses"]);
    match random.bool() {
        true => format!(
            "state x = 1 move take(k in 1..x) {{ require opening => {opening}; require k <= {}; {spoiler} x -= k }} {end}",
            cap.replace('K', "prev.k")
        ),
        false => format!(
            "state x = 1 state y = 1 move take(k in 1..min(x, y)) {{ {spoiler} x -= k; y = {} }} {end}",
            cap.replace('K', "k")
        ),
    }
}

/// Whether the game's losses are proved. If so, they are compared on all that small starts reach.
fn is_proved(text: &str) -> bool {
    let (program, budget) = (load(text), Budget::default());
    let mut interp = Interpreter::new(program.rules(), program.facts(None), &budget, NoQuestions);
    interp.start(&[], &[]).unwrap();
    let (mut proved, mut reference) =
        (ProvedAutomata::default(), Solver::new(interp.clone(), Engine::Reference, Vec::new()));
    let is_list = interp.position.state[0].is_list();
    let size = if is_list { 2 } else { interp.position.state.len() as u32 };
    let side: i64 = [40, 14, 6][size as usize - 1];
    for index in (0..side.pow(size)).rev() {
        let numbers = (0..size).map(|place| index / side.pow(place) % side);
        let values = if is_list { vec![Value::ints(numbers)] } else { numbers.map(Value::Int).collect() };
        let asked: Vec<(Target, Value)> = (0..).map(Target::State).zip(values).collect();
        interp.start(&[], &asked).unwrap();
        let mut start = interp.position.clone();
        start.reduce(interp.facts);
        let is_known = proved.answer(&start, Property::Outcome).is_some();
        if !is_known && !proved.prove_by_caps(&interp, &start) && !proved.prove(&interp, &start, Property::Outcome) {
            return false;
        }
        let (mut positions, mut winning, mut found) = (vec![start.clone()], Vec::new(), Vec::new());
        let listed = interp.expand(&start, &mut |chosen, step| {
            let to = step.to.clone().unwrap();
            if reference.ask(&to, Property::Is(Outcome::Win.for_mover(step.again)))? == Answer::Truth(true) {
                winning.push((chosen.clone(), step));
            }
            positions.push(to);
            Ok(true)
        });
        if listed.unwrap() == Standing::Open && index % 23 == 0 {
            let mut note = |chosen: &Chosen, step| {
                found.push((chosen.clone(), step));
                Ok(true)
            };
            assert_eq!(proved.visit_winning_moves(&interp, &start, &mut note), Ok(true));
            let described = |moves: Vec<(Chosen, Step)>| -> Vec<(String, Step)> {
                moves.into_iter().map(|(chosen, step)| (chosen.describe(interp.rules), step)).collect()
            };
            assert_eq!(described(found), described(winning), "{start:?} in\n{text}");
        }
        for position in &positions {
            let expected = reference.ask(position, Property::Outcome).unwrap();
            assert_eq!(proved.answer(position, Property::Outcome), Some(expected), "{position:?} in\n{text}");
        }
    }
    true
}

/// Each of the first games must be proved, apart from the seeds in `open`. Further games are only counted.
fn proves(make: fn(&mut Rng) -> String, open: &[u64]) {
    let games = std::env::var("WHOWINS_GAMES").map_or(GAMES, |games| games.parse().expect("a number of games"));
    let mut proved = 0;
    for seed in 0..games {
        let text = make(&mut Rng::with_seed(seed));
        if is_proved(&text) {
            proved += 1;
        } else {
            assert!(seed >= GAMES || open.contains(&seed), "seed {seed} has no proof:\n{text}");
            println!("undecided: {}", text.replace('\n', " "));
        }
    }
    println!("{proved} of {games} proved");
}

#[test]
fn two_pile_games() {
    proves(two_piles, &[]);
}

#[test]
fn mixed_games() {
    proves(mixed, &[0]);
}

#[test]
fn games_on_lists_and_heaps() {
    proves(heaps, &[]);
}

#[test]
fn capped_games() {
    for seed in 0..2 * GAMES {
        let text = capped(&mut Rng::with_seed(seed));
        let misses = ["- 3", "% 2", "!=", "again", "last loses"].iter().any(|spoiler| text.contains(spoiler));
        assert!(is_proved(&text) || misses, "seed {seed} has no proof:\n{text}");
    }
}
