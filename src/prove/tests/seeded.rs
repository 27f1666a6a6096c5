//! Random rules and claims, with every verdict confirmed by brute force.
//!
//! `WHOWINS_PROOF_SEEDS=2000` runs that many seeds in the place of 40.

use fastrand::Rng;

use super::super::Attempt;
use super::generate::{condition, counter_game, heap_game};
use super::{attempt, first_counterexample, load, reference};
use crate::base::limits::Budget;
use crate::interp::{Interpreter, NoQuestions, Value};
use crate::query::Job;
use crate::solve::window::Window;
use crate::solve::{Answer, Axis, Engine, Property, Solver};

const FAR: i64 = 4_000_000_000_000;

pub fn seeds() -> u64 {
    std::env::var("WHOWINS_PROOF_SEEDS").map_or(40, |count| count.parse().expect("a number of seeds"))
}

#[derive(Debug, Default)]
struct Verdicts {
    proved: u64,
    refuted: u64,
}

impl Verdicts {
    /// Holds the attempt on `claim "…" for CLAIM` to a search up to `bound`, or further for a long period.
    fn confirm(&mut self, rules: &str, claim: &str, bound: i64) -> Attempt {
        let text = format!("{rules}claim \"it is so\" for {claim}");
        let (program, setup) = (load(&text), reference());
        let (job, claim) = (Job::new(&program, Vec::new(), &setup), &program.rules().claims[0]);
        let attempt = attempt(&program, claim);
        let search =
            |bound: i64| first_counterexample(&job, claim, bound).unwrap_or_else(|halt| panic!("{halt:?}\n{text}"));
        match &attempt {
            Attempt::Proved(proof) => {
                let further = if claim.binders.len() == 1 { (proof.start + 3 * proof.period).min(3000) } else { 0 };
                assert_eq!(search(bound + further), None, "{proof:?}\n{text}");
                self.proved += 1;
            }
            Attempt::Refuted(values) | Attempt::RefutedSomewhere(values) => {
                let is_near = values.iter().all(|value| value.int() <= bound);
                assert_eq!(search(bound).as_ref(), is_near.then_some(values), "{text}");
                self.refuted += 1;
            }
            Attempt::NoProof(_) => {}
        }
        attempt
    }
}

/// The period that the second half of `values` seems to have, and from where.
pub fn guess<T: PartialEq>(values: &[T]) -> (usize, usize) {
    let start = |period: usize| {
        (period..values.len()).rfind(|n| values[*n] != values[n - period]).map_or(0, |n| n + 1 - period)
    };
    let fits = (1..values.len() / 3).map(|period| (start(period), period)).find(|(start, _)| *start < values.len() / 2);
    fits.unwrap_or((0, 12))
}

#[test]
fn guessed_periods_of_counter_games() {
    let mut verdicts = Verdicts::default();
    for seed in 0..seeds() {
        let rng = &mut Rng::with_seed(seed);
        let rules = counter_game(rng);
        let questions =
            ["winner(", "loses(turn = Second, ", "draws(prev.k = 2, ", "wins_with(s, ", "best(take.k, ", "grundy("];
        let question = questions[rng.usize(..questions.len())];
        let (program, setup) = (load(&rules), reference());
        let job = Job::new(&program, Vec::new(), &setup);
        let Ok(values) = job.eval(&format!("[{question}pile = n) for n in 0..79]")) else { continue };
        let (start, period) = guess(values.built_items());
        let body = format!("{question}pile = n) == {question}pile = n + {period})");
        if let Attempt::Proved(_) = verdicts.confirm(&rules, &format!("n in {start}..: {body}"), 500) {
            let far = FAR + rng.i64(0..100);
            let spoilt = verdicts.confirm(&rules, &format!("n in {start}..: {body} <=> n < {far}"), 0);
            assert_eq!(spoilt, Attempt::Refuted(vec![Value::Int(far)]), "{rules}{body}");
        }
    }
    assert!(verdicts.proved >= seeds() / 3 && verdicts.refuted > verdicts.proved, "{verdicts:?}");
}

#[test]
fn sums_of_heaps() {
    let mut verdicts = Verdicts::default();
    for seed in 0..seeds() / 2 {
        let rng = &mut Rng::with_seed(seed);
        let (rules, setup) = (heap_game(rng, false), reference());
        let program = load(&rules);
        let values = Job::new(&program, Vec::new(), &setup).eval("[grundy(rows = [n]) for n in 0..59]").unwrap();
        let (start, period) = guess(values.built_items());
        let rules =
            format!("{rules}def g(n) = {values}[if n < {start} then n else {start} + (n - {start}) % {period}]\n");
        if let Attempt::Proved(_) = verdicts.confirm(&rules, "n in 0..: grundy(rows = [n]) == g(n)", 500) {
            verdicts.confirm(&rules, "a in 0.., b in 0..: grundy(rows = [b, a]) == g(a) xor g(b)", 40);
        }
        verdicts.confirm(&rules, "a in 2.., b in a + 1..: loses(rows = [a, b]) => (b - a) % 2 == 0", 40);
    }
    assert!(verdicts.proved >= seeds() / 3 && verdicts.refuted > 0, "{verdicts:?}");
}

#[test]
fn arithmetic_claims() {
    let mut verdicts = Verdicts::default();
    for seed in 0..10 * seeds() {
        let rng = &mut Rng::with_seed(seed);
        let (low, other) = (rng.i64(0..9), rng.i64(0..9));
        let (binders, names, bound): (String, &[&str], i64) = match rng.u8(..5) {
            0 => (format!("a in {low}.."), &["a"], 400),
            1 => (format!("a in {low}.., b in {other}.."), &["a", "b"], 40),
            2 => (format!("k in 1..3, a in {low}.., b in a + k.."), &["k", "a", "b"], 30),
            3 => (format!("a in {low}.., b in {other}..a"), &["a", "b"], 50),
            _ => (format!("a in {low}.., b in 0.., c in b.. if a != c"), &["a", "b", "c"], 16),
        };
        let parts: Vec<String> = (0..rng.usize(1..4)).map(|_| condition(rng, names, 2)).collect();
        verdicts.confirm("", &format!("{binders}: {}", parts.join(" or ")), bound);
    }
    assert!(verdicts.proved >= 2 * seeds() && verdicts.refuted >= 2 * seeds(), "{verdicts:?}");
}

#[test]
fn windows_answer_and_count_as_the_reference_engine_does() {
    let mut found = 0;
    for seed in 0..seeds() {
        let rules = counter_game(&mut Rng::with_seed(!seed));
        let (program, budget) = (load(&rules), Budget::default());
        for (strategy, property) in [(None, Property::Outcome), (None, Property::Grundy), (Some(0), Property::Outcome)]
        {
            let facts = program.facts(strategy);
            let mut interp = Interpreter::new(program.rules(), facts, &budget, NoQuestions);
            interp.start(&[], &[]).unwrap();
            let mut position = interp.position.clone();
            position.reduce(facts);
            position.state[0] = Value::Int(10i64.pow(18));
            let Some(window) = Window::find(&mut interp, &[], &position, property, 1 << 22) else { continue };
            let (mut solver, mut counts) = (Solver::new(interp, Engine::Reference, Vec::new()), vec![0; 20]);
            for pile in (0..=450).rev() {
                position.state[0] = Value::Int(pile);
                let answer = window.answer(&position, property);
                assert_eq!(answer, solver.ask(&position, property).ok(), "{pile} {strategy:?}\n{rules}");
                match answer.filter(|_| pile >= 7) {
                    Some(Answer::Outcome(outcome)) => counts[outcome as usize] += 1,
                    Some(Answer::Number(grundy)) => counts[grundy as usize] += 1,
                    _ => {}
                }
            }
            if let Some(tally) = window.tally(&position, Axis { variable: 0, low: 7, high: 450 }, property) {
                let mut tallied = if property == Property::Grundy { tally.by_grundy } else { tally.outcomes.to_vec() };
                tallied.resize(20, 0);
                assert_eq!(tallied, counts, "{rules}");
                found += 1;
            }
        }
    }
    assert!(found >= seeds(), "{found}");
}
