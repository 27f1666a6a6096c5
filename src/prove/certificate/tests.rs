//! Certificates against the interpreter: their moves and ends, and their laws against a plain search.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::samples::Samples;
use super::{Certificate, Role, find};
use crate::interp::{Interpreter, NoQuestions, Outcome, Position, Standing, Value};
use crate::lang::rules::Target;
use crate::logic::cases::Meter;
use crate::logic::formulas::{Solver, Work};
use crate::logic::paths::{SymbolicPosition, Term};
use crate::query::{Job, Program, Setup};

const PILE: &str = "state n = 30  move take(k in 1..3) { n -= k }";

fn load(rules: &str, claim: &str) -> Program {
    Program::load("test", format!("{rules}\nclaim \"it is so\" for {claim}").as_bytes())
        .unwrap_or_else(|error| panic!("{error:?}"))
}

fn certify(program: &Program) -> Work<Certificate> {
    find(&Job::new(program, Vec::new(), &Setup::default()).goal(&program.rules().claims[0]))
}

/// Compares all that play reaches from the position, and gives whether its player loses.
fn compare(
    certificate: &Certificate,
    samples: &Samples<'_>,
    interp: &mut Interpreter<'_>,
    position: &Position,
    known: &mut FxHashMap<Position, bool>,
) -> bool {
    if let Some(loses) = known.get(position) {
        return *loses;
    }
    let (Certificate { game, law, over, won, .. }, mut steps) = (certificate, Vec::new());
    let params: Vec<Term> = interp.params().iter().map(Term::from).collect();
    let ordered = |mut point: Vec<i64>| {
        let heaps = game.layout.numbers.iter().take_while(|number| matches!(number.role, Role::Heap { .. })).count();
        point[..heaps].sort_unstable();
        point
    };
    let point = |position: &Position| -> Vec<i64> {
        ordered(
            game.layout
                .row(&params, &SymbolicPosition::from(position), None)
                .unwrap()
                .iter()
                .map(|sum| sum.constant)
                .collect(),
        )
    };
    let standing = interp.expand(position, &mut |_, step| {
        steps.push((step.to.unwrap(), step.again));
        Ok(true)
    });
    let (own, mut moves) = (point(position), BTreeSet::new());
    if !over.holds(&own) {
        let mut note = |_: usize, _: &[i64], to: Vec<i64>| {
            moves.insert((game.again.holds(&to), ordered(to)));
            Ok(false)
        };
        samples.any_move(&own, &mut note).unwrap();
    }
    assert_eq!(
        moves,
        steps.iter().map(|(to, again)| (*again, point(&Position { repeats: *again, ..to.clone() }))).collect(),
        "from {position:?}"
    );
    let wins: Vec<bool> =
        steps.iter().map(|(to, again)| compare(certificate, samples, interp, to, known) != *again).collect();
    let is_won = standing == Ok(Standing::Over(Outcome::Win));
    let loses = !is_won && !wins.contains(&true);
    assert!(game.valid.holds(&own) && is_won == over.and(won).holds(&own), "{position:?}");
    let (said_lost, said_won) = (law.lost.holds(&own), certificate.winning().holds(&own));
    assert!(if loses { !said_won } else { !said_lost } && (said_lost || said_won || !law.is_whole), "{position:?}");
    known.insert(position.clone(), loses);
    loses
}

/// The file's own start and params are among those of the claim.
#[track_caller]
fn agrees(rules: &str, claim: &str) -> Certificate {
    let (program, setup, mut known) = (load(rules, claim), Setup::default(), FxHashMap::default());
    let certificate = certify(&program).unwrap_or_else(|obstacle| panic!("{obstacle:?} in {rules}"));
    let solver = Solver { meter: Meter::new(&setup.budget, u64::MAX) };
    let mut interp = Interpreter::new(program.rules(), program.facts(None), &setup.budget, NoQuestions);
    interp.start(&[] as &[(Target, Value)], &[]).unwrap();
    let mut start = interp.position.clone();
    start.reduce(interp.facts);
    compare(&certificate, &Samples::new(&certificate.game, &solver).unwrap(), &mut interp, &start, &mut known);
    assert!(known.len() > 10, "{rules}");
    certificate
}

fn rows(certificate: &Certificate) -> usize {
    certificate.law.losses.len() + certificate.law.wins.len()
}

#[test]
fn the_cases_are_few() {
    assert_eq!(rows(&agrees(PILE, "n in 0..: loses(n) <=> n % 4 == 0")), 4);
    let any_reach = "param m = 4  state n = 30  move take(k in 1..m) { n -= k }";
    assert_eq!(rows(&agrees(any_reach, "m in 1.., n in 0..: loses(m, n) <=> n % (m + 1) == 0")), 2);
    assert_eq!(rows(&agrees(&any_reach.replace('4', "20"), "n in 0..: loses(n) <=> n % 21 == 0")), 2);
}

#[test]
fn each_part_of_a_position_is_followed() {
    for (rules, claim) in [
        (
            "state n = 40  move take(k in 1..5) { require k != prev.k; n -= k }",
            "n in 0..: loses(n) <=> n % 13 in [0, 7]",
        ),
        (
            "param m = 4  state n = 30  move take(k in 1..m) { require k != prev.k; n -= k }",
            "h in 1.., n in 0..: loses(m = 2 * h, n) <=> n % (2 * h + 1) == 0",
        ),
        (
            "state n = 30  move take(k in 0..2) { require has(prev.k) => k != prev.k; n -= k + 1 }",
            "n in 0..: loses(n) <=> n % 4 == 0",
        ),
        (
            "state n = 30  move a(k in 1..2) for First { n -= k }  move b for Second { n -= 1 }",
            "n in 0..: wins(n) <=> n > 0",
        ),
        ("state n = 30  move take(k in 1..2) { n -= k; if k == 2 { again } }", "n in 0..: wins(n) <=> n % 2 == 1"),
        ("state n = 30  move take(k in 1..3) { n -= k }  when stuck: turn wins", "n in 0..: loses(n) <=> n % 4 == 1"),
        (
            "state n: int = 30  move take(k in 1..3) { n -= k }  when n <= 0: last loses",
            "n in 1..: loses(n) <=> n % 4 == 1",
        ),
        ("players Solo  state n = 30  move take(k in [3, 5]) { n -= k }  when n == 0: solved", "n in 8..: wins(n)"),
        (
            "state n = 30  state free = true  move take { n -= 1 }  move pass { require free; free = false }",
            "n in 0..: loses(n) <=> n % 2 == 1",
        ),
        (
            "param goal = 30  state n = 0  move add(k in 1..3) { n += k; require n <= goal }",
            "goal in 0..: loses(goal) <=> goal % 4 == 0",
        ),
        (
            "state p: heaps = [6, 9]  move take(h from p, k in 1..h) { h -= k }",
            "a in 0.., b in 0..: loses(p = [a, b]) <=> a == b",
        ),
        (
            "state x = 6  state y = 9  move a(k in 1..x) { x -= k }  move b(k in 1..y) { y -= k }  when stuck: turn wins",
            "x in 0.., y in 0..: loses(x, y) <=> x xor y == (if max(x, y) <= 1 then 1 else 0)",
        ),
        (
            "state x = 6  state y = 9  state z = 4  move a(k in 1..x) { x -= k }  move b(k in 1..y // 2) { y -= 2 * k }  move c(k in 1..2) { z -= k }",
            "x in 0.., y in 0.., z in 0..: wins(x, y, z) <=> nim_sum([x, y // 2, z % 3]) > 0",
        ),
        (
            "state p: heaps = [6, 9]  move take(h from p, k in 1..2) { h -= k }  ",
            "a in 0.., b in 0..: loses(p = [a, b]) <=> loses(p = [b + 3, a])",
        ),
        (
            "state p: heaps = [4, 4, 5]  move take(h from p) { h -= 1 }  move join(g from p, h from p) { g += h - 1; h = 0 }",
            "a in 0.., b in 0.., c in 0..: loses(p = [a, b, c]) <=> (a + b + c) % 2 == 0",
        ),
        (
            "state p: heaps = [2, 4, 5]  move take(h from p) { h -= 1 }  move join(g from p, h from p) { g += h; h = 0 }",
            "a in 1.., b in 1.., c in 1..: wins(p = [a, b, c]) or loses(p = [a, b, c])",
        ),
        (
            "state p = [6, 9]  move take(i in 0..1, k in 1..2) { p[i] -= k }",
            "a in 0.., b in 0..: loses(p = [a, b]) <=> a % 3 == b % 3",
        ),
        (
            "state x = 7  state y = 7  move go([i, j] in [[1, 0], [0, 1], [1, 1]]) { x -= i; y -= j }",
            "x in 0.., y in 0..: loses(x, y) <=> x % 2 + y % 2 == 0",
        ),
    ] {
        agrees(rules, claim);
    }
}

#[test]
fn a_false_claim_gets_no_certificate() {
    for claim in [
        "n in 0..: loses(n) <=> n % 4 == 1",
        "n in 0..: loses(n) <=> n % 4 == 0 and n < 100000",
        "n in 0..: loses(n) => n % 8 == 0",
        "n in 0..: wins(n) or wins(n = n + 4)",
        "n in 0..: grundy(n) == n % 8",
    ] {
        assert!(certify(&load(PILE, claim)).is_err(), "{claim}");
    }
    // No sample reaches the rule that spoils the law.
    let spoiled = load(&format!("{PILE}  when n == 100000: turn wins"), "n in 0..: loses(n) <=> n % 4 == 0");
    assert!(certify(&spoiled).is_err());
    let any_reach = "param m = 4  state n = 30  move take(k in 1..m) { require k != 5000; n -= k }";
    assert!(certify(&load(any_reach, "m in 1.., n in 0..: loses(m, n) <=> n % (m + 1) == 0")).is_err());
}

#[test]
fn a_statement_covers_every_case_of_its_claim() {
    assert!(certify(&load(PILE, "m in [-4, 4], n in 0.. if n % m == 0: loses(n)")).is_err());
    // At 0 the second question is not asked, and its position has no value.
    let claim = "n in 0..: grundy(n) == (if n == 0 then 0 else 1 - grundy(n = n - 1))";
    let statement = certify(&load("state n = 5  move take { n -= 1 }", claim)).unwrap().statement;
    let [first, second] = &statement.grundy_values()[..] else { panic!("{statement:?}") };
    assert!(!first.holds(&[0]) && second.holds(&[0]) && !second.holds(&[1]));
}
