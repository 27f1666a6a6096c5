//! Random games in many spellings, which must get the same answers, the same kind of engine and the
//! same proof status. `WHOWINS_SEED` and `WHOWINS_CASES` work as in [`crate::random`].

mod families;
mod game;
mod near_misses;

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::random::seeds;
use crate::support::{Run, run_among};
use families::Case;
use game::{Board, RESPELLINGS, Respelling, Spelling};

/// What `--verbose` says of each kind of engine. Every call may begin with a search, so that is the kind only
/// where none of these ran.
const ENGINES: [&str; 9] = [
    "repeated window",
    "dense table,",
    "latest loss on each line",
    "running set of values",
    "sieve",
    "least winning move",
    "heap by heap",
    "sparse-space",
    "proved automaton",
];
/// Which of several quick searches answers first turns on small differences in the code, so those are left out.
const TABLES: &str = "dense,window,automata,heaps";
const SEARCH: &str = "search";
const BY_WINDOW: &str = "proved by repeated_window";
const BY_AUTOMATON: &str = "proved by automaton";

/// Stops an engine that hangs.
const SECONDS: &str = "120";

/// The cases of an endless claim that are searched where it gets no proof.
const CASES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Call {
    /// Every small position, with compiled code.
    Small,
    Large,
    Sweep,
    Claims,
}

/// What must not depend on the spelling.
#[derive(Debug, PartialEq)]
struct Observed {
    /// For claims, the counterexamples.
    answers: Vec<Value>,
    /// The kinds of engine; for claims, the status of each and the method of its proof.
    means: Vec<String>,
}

/// The differences between spellings that are known and left. The answers must agree there too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exception {
    /// Piles in separate variables are solved one by one too, but only those of a list share the table of heaps and
    /// its proofs by period.
    SeparatePilesAreNoHeaps,
    /// Where two counters rise to goals, the four numbers can be too many to learn the losses from.
    NoAutomatonOverGoals,
}

impl Exception {
    fn of(case: &Case, spelling: &Spelling<'_>, expected: &Observed, actual: &Observed) -> Option<Exception> {
        let changed = || expected.means.iter().zip(&actual.means).filter(|(expected, actual)| expected != actual);
        if expected.answers != actual.answers {
            None
        } else if case.game.board == Board::TwinPiles && spelling.picks_heaps() {
            let is_heaps = actual.means == ["heap by heap"] || changed().all(|(_, new)| new == BY_WINDOW);
            is_heaps.then_some(Exception::SeparatePilesAreNoHeaps)
        } else {
            let is_lost = changed().all(|(old, new)| old == BY_AUTOMATON && new == "undecided");
            let is_same_call = expected.means.len() == actual.means.len();
            (spelling.has(Respelling::CountingUp) && is_lost && is_same_call).then_some(Exception::NoAutomatonOverGoals)
        }
    }
}

fn ask(rules: &str, call: &str, engine: &str) -> Run {
    let options = ["--format", "json", "--verbose", "--threads", "1", "--timeout", SECONDS, "--engine", engine];
    run_among(TABLES, &call.split(' ').chain(options).collect::<Vec<&str>>(), rules)
}

fn rows(run: &Run) -> Vec<Value> {
    run.json().as_array().cloned().unwrap_or_else(|| panic!("there are no rows\n{run}"))
}

fn observe(case: &Case, spelling: &Spelling<'_>, call: Call, engine: &str) -> Observed {
    let (rules, [x, y]) = (spelling.rules(), spelling.sizes());
    let table = |[last_x, last_y]: [i64; 2]| format!("table - {x}=0..{last_x} {y}=0..{last_y}");
    let columns = if case.impartial { "outcome,grundy" } else { "outcome" };
    let line = match call {
        Call::Small => format!("{} --show {columns}", table(case.small)),
        Call::Large => format!("eval - lost({},{})", case.large[0], case.large[1]),
        Call::Sweep => format!("{} --summary", table(case.sweep)),
        Call::Claims => return check(case, rules, engine),
    };
    let run = ask(&rules, &line, engine);
    assert_eq!(run.status, 0, "{rules}\n{run}");
    let answers = match call {
        Call::Small => rows(&run).iter().map(|row| json!([row["outcome"], row["grundy"]])).collect(),
        _ => vec![run.json()],
    };
    let engines: Vec<&str> = ENGINES.into_iter().filter(|engine| run.stderr.contains(engine)).collect();
    let means = if engines.is_empty() { vec![SEARCH] } else { engines };
    Observed { answers, means: means.into_iter().map(String::from).collect() }
}

fn check(case: &Case, mut rules: String, engine: &str) -> Observed {
    rules.extend(case.claims.iter().map(|claim| format!("claim \"{claim}\" for {claim}\n")));
    let reports = rows(&ask(&rules, &format!("check - --cases {CASES}"), engine));
    let means = |report: &Value| match (report["proof"]["method"].as_str(), report["status"].as_str()) {
        (Some(method), _) => format!("proved by {method}"),
        (None, status) => status.expect("a claim has a status").to_string(),
    };
    let answers = reports.iter().map(|report| report["counterexample"].clone()).collect();
    Observed { answers, means: reports.iter().map(means).collect() }
}

/// Holds the answers to the reference engine's, as far as that can go.
fn assert_right(case: &Case, spelling: &Spelling<'_>, call: Call, observed: &Observed) {
    if matches!(call, Call::Small | Call::Claims) {
        for (reference, answer) in observe(case, spelling, call, "reference").answers.iter().zip(&observed.answers) {
            assert!(reference == answer || reference.is_null(), "{answer} is not {reference}\n{}", spelling.rules());
        }
    }
}

/// `wanted` are the engines and proofs that the family must reach, and `known` the exceptions that it must meet.
fn spellings_agree(family: fn(&mut Rng) -> Case, cases: u64, wanted: &[&str], known: &[Exception]) {
    let (mut failures, mut reached, mut exceptions) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for seed in seeds(cases) {
        let dice = &mut Rng::with_seed(seed);
        let case = family(dice);
        let plain = Spelling::new(&case.game, &[]);
        let mut mixes: Vec<Vec<Respelling>> = RESPELLINGS.map(|respelling| vec![respelling]).into();
        mixes.extend([RESPELLINGS.into(), RESPELLINGS.into_iter().filter(|_| dice.bool()).collect()]);
        let calls = [Call::Small, Call::Large, Call::Sweep, Call::Claims];
        for call in calls.into_iter().filter(|call| *call != Call::Claims || !case.claims.is_empty()) {
            let engine = if call == Call::Small { "compiled" } else { "auto" };
            let expected = observe(&case, &plain, call, engine);
            assert_right(&case, &plain, call, &expected);
            reached.extend(expected.means.iter().cloned());
            for mix in &mixes {
                let spelling = Spelling::new(&case.game, mix);
                let actual = observe(&case, &spelling, call, engine);
                if actual == expected {
                    continue;
                }
                match Exception::of(&case, &spelling, &expected, &actual).filter(|found| known.contains(found)) {
                    Some(exception) => drop(exceptions.insert(exception)),
                    None => failures.push(format!(
                        "=== WHOWINS_SEED={seed} WHOWINS_CASES=1: {call:?}, {mix:?}\n{}{:?} for {:?}, with {} answers",
                        spelling.rules(),
                        actual.means,
                        expected.means,
                        if actual.answers == expected.answers { "the same" } else { "OTHER" },
                    )),
                }
            }
        }
    }
    assert!(failures.is_empty(), "the spelling matters\n{}", failures.join("\n"));
    if seeds(cases).start == 0 && seeds(cases).end >= cases {
        assert!(wanted.iter().all(|means| reached.contains(*means)), "of {wanted:?}, not all are in {reached:?}");
        assert!(known.iter().eq(&exceptions), "of {known:?}, only {exceptions:?} are still needed");
    }
}

macro_rules! families {
    ($($family:ident: $cases:literal, $wanted:expr $(, except $known:ident)*;)*) => {
        $(#[test] fn $family() { spellings_agree(families::$family, $cases, &$wanted, &[$(Exception::$known),*]) })*
    };
}

families! {
    bounded_steps: 4, ["repeated window", BY_WINDOW, "refuted"];
    bounded_steps_with_memory: 2, ["repeated window", BY_WINDOW];
    short_moves: 2, ["dense table,"];
    long_moves: 3, ["latest loss on each line", "running set of values"];
    sparse_amounts: 4, ["sieve", "undecided"];
    capped_by_the_last_move: 2, ["least winning move"];
    linear_piles: 2, [BY_AUTOMATON], except NoAutomatonOverGoals;
    shares: 2, [SEARCH];
    twin_piles: 1, ["dense table,"], except SeparatePilesAreNoHeaps;
    octal_games: 3, ["heap by heap", "proved by guy_smith"];
    unequal_splits: 1, ["sparse-space"];
}
