//! Hosts, cancelling, allowances and kept tables.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::claims::{Judge, Status};
use super::pattern::{Look, study};
use super::solution::Wanted;
use super::{Job, Program, Setup, Tables};
use crate::base::audit::Mismatch;
use crate::base::fuel::Fuel;
use crate::base::halt::Halt;
use crate::base::host::Host;
use crate::base::limits::{Budget, DEFAULT_MAX_MEMORY, Limit};
use crate::base::stop::CancelHandle;
use crate::solve::Engine;

/// The player to move loses where `pile` is a multiple of `most + 1`.
const PILE: &str = "param most = 3  state pile = 20  move take(k in 1..most) { pile -= k }";
/// Play never ends, and never repeats.
const CLIMB: &str = "state n = 2  state trail = [0]  move climb { n += 1; trail = [n % 7, n % 11] }";
const DOMINEERING: &str = "players Left, Right  param n = 3  state used = [false for i in 1..2 * n]
move down(i in 0..n - 1) for Left { require not used[i] and not used[i + n]; used[i] = true; used[i + n] = true }
move across(i in 0..2 * n - 2) for Right {
  require i != n - 1 and not used[i] and not used[i + 1]; used[i] = true; used[i + 1] = true
}";

fn load(text: &str) -> Program {
    Program::load("test", text.as_bytes()).unwrap()
}

fn on(host: Host, timeout: Option<Duration>) -> Setup {
    Setup { budget: Budget::on(host, timeout, DEFAULT_MAX_MEMORY, None), ..Setup::default() }
}

/// Its clock gains `step` at each reading.
fn jumping(step: Duration) -> Host {
    let readings = AtomicU64::new(0);
    Host::single_threaded(move || step * readings.fetch_add(1, Relaxed) as u32)
}

fn eval(program: &Program, overrides: &[&str], expression: &str, setup: &Setup) -> Result<String, Option<Limit>> {
    let given = program.given(overrides, false, setup).map_err(|error| error.limit())?.fixed;
    Job::new(program, given, setup).eval(expression).map(|value| value.brief()).map_err(|error| error.limit())
}

/// The results of `work` with four threads, with one, with a clock that races, and with no clock.
fn on_each_host<T: Send>(work: impl Fn(&Setup) -> T + Sync) -> [T; 4] {
    let pooled = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| work(&Setup::default()))
    };
    let alone = |host| work(&on(host, None));
    [pooled(4), pooled(1), alone(jumping(Duration::from_secs(3600))), alone(Host::without_clock())]
}

fn assert_all_equal<T: PartialEq + std::fmt::Debug>(results: &[T]) {
    assert!(results.iter().all(|result| *result == results[0]), "{results:#?}");
}

#[test]
fn a_deadline_holds_without_threads() {
    let timeout = Some(Duration::from_millis(10));
    for (rules, expression) in [(CLIMB, "wins()"), (PILE, "sum(i % 7 * (i % 5) for i in 0..10**15)")] {
        for host in [jumping(Duration::from_micros(100)), Host::without_clock()] {
            assert_eq!(eval(&load(rules), &[], expression, &on(host, timeout)), Err(Some(Limit::Time)));
        }
    }
    let stopped_clock = Host::single_threaded(|| Duration::ZERO);
    let losses = eval(&load(PILE), &[], "count(loses(pile) for pile in 1..100000)", &on(stopped_clock, timeout));
    assert_eq!(losses, Ok("25000".into()));
}

#[test]
fn cancelling_is_a_reason_of_its_own() {
    let (program, handle) = (load(CLIMB), CancelHandle::default());
    // The clock is read only while the work runs, so this cancels it in the middle.
    let (readings, canceller) = (Arc::new(AtomicU64::new(0)), handle.clone());
    let host = Host::single_threaded(move || {
        if readings.fetch_add(1, Relaxed) == 50 {
            canceller.cancel();
        }
        Duration::ZERO
    });
    let setup = |host| {
        let setup = on(host, Some(Duration::from_secs(1000)));
        Setup { budget: setup.budget.clone().cancelled_by(&handle), ..setup }
    };
    assert_eq!(eval(&program, &[], "wins()", &setup(host)), Err(Some(Limit::Cancelled)));
    assert_eq!(eval(&load(PILE), &[], "wins()", &setup(Host::default())), Err(Some(Limit::Cancelled)));
    handle.reset();
    assert_eq!(eval(&load(PILE), &[], "wins()", &setup(Host::default())), Ok("false".into()));
}

#[test]
fn each_reason_to_stop_is_lowered_alone() {
    let budget = Budget::default();
    budget.stop(Limit::Recalled);
    budget.stop(Limit::Memory);
    assert_eq!(budget.stop_for(Mismatch { file: String::new(), place: String::new() }), Limit::FailedAudit);
    assert!(!budget.is_interrupted());
    assert!(budget.take_mismatch().is_some());
    assert_eq!(budget.poll(), Err(Limit::Recalled));
    budget.resume(Limit::Recalled);
    assert_eq!(budget.poll(), Err(Limit::Memory));
}

#[test]
fn an_allowance_stops_every_kind_of_endless_work() {
    let silent = "state pile = 5  move take(k in 1..10**15) { require k * (k % 5) % 7 == 9 + pile; pile -= 1 }";
    let two_piles = "state x = 10**5  state y = 10**5
        move a(k in 1..x) { require k * k % 7 != y % 5; x -= k }  move b(k in 1..y) { y -= k }";
    let cases = [
        (CLIMB, "wins()"),
        (CLIMB, "positions()"),
        (silent, "wins()"),
        (two_piles, "grundy()"),
        (PILE, "sum(i % 7 * (i % 5) for i in 0..10**15)"),
        (PILE, "count(is_prime(2**60 + i) for i in 0..10**15)"),
        (PILE, "let xs = repeat(0, 10**5); count(i in xs for i in 0..10**15)"),
        (DOMINEERING, "value(n = 40) > 0"),
    ];
    for engine in [Engine::Auto, Engine::Compiled, Engine::Portable, Engine::Reference] {
        for (rules, expression) in cases {
            let (program, setup) = (load(rules), Setup { engine, ..Setup::default() });
            let before = Fuel::used();
            let result = Fuel::millis(30).allow(|| eval(&program, &[], expression, &setup));
            // Compiling cannot be stopped midway, so it may pass the allowance by a bounded amount.
            assert!(before.since() < Fuel::millis(200), "{engine:?} {expression} {:?}", before.since());
            assert!(matches!(result, Err(Some(Limit::OutOfFuel | Limit::Time))), "{engine:?} {expression} {result:?}");
            assert_eq!(setup.budget.poll(), Ok(()));
        }
    }
}

#[test]
fn an_allowance_reaches_equally_far_on_every_host() {
    let program = load(&format!(
        "{PILE} claim \"games\" for most in 1..6: loses(most, pile = 50 * most + 50)
         claim \"endless\" for pile in 0..: loses(pile) == (isqrt(pile * pile + pile) % 4 == 0) or is_prime(4 * pile)"
    ));
    let reached = on_each_host(|setup| {
        let job = Job::new(&program, Vec::new(), setup);
        let mut judge = Judge::new(&job);
        assert_eq!(judge.decide(&job.rules.claims[0]).unwrap().status, Status::Holds);
        let verdict = Fuel::millis(40).allow(|| judge.decide(&job.rules.claims[1])).unwrap();
        (verdict.status, verdict.findings.held)
    });
    assert_all_equal(&reached);
    assert!(reached[0].0 == Status::Undecided && (1000..1_000_000).contains(&reached[0].1), "{reached:?}");
}

#[test]
fn solutions_patterns_and_counts_are_the_same_on_every_host() {
    // Stopping wins at once. Whether climbing wins can never be known.
    let branching = load(
        "state n = 1  state trail = [0]  move stop { require n == 1; n = 0 }
         move climb { require n > 0; n += 1; trail = [n % 7, n % 11] }",
    );
    let (pile, board) = (load(PILE), load(DOMINEERING));
    let results = on_each_host(|setup| {
        let wanted = Wanted { patience: Some(Fuel::millis(20)), story: true };
        let solved = Job::new(&branching, Vec::new(), setup).solve(wanted).unwrap();
        assert!(solved.best.moves.len() == 1 && !solved.best.complete);
        let found = study(&pile, &["pile"], Look::default(), setup).unwrap();
        assert!(!found.patterns.is_empty());
        format!("{solved:?} {found:?} {:?}", eval(&board, &["n=7"], "positions()", setup).unwrap())
    });
    assert_all_equal(&results);
}

#[test]
fn optional_work_is_done_on_a_host_without_threads() {
    let (program, setup) = (load(PILE), on(Host::without_clock(), None));
    let job = Job::new(&program, Vec::new(), &setup);
    assert_eq!(job.solve(Wanted::TEXT).unwrap().story.plies, Some(10));
    assert_eq!(job.within(Fuel::default(), || job.census().map(drop)), Err(Halt::Paused));
}

/// The answer, and the positions that the call had to solve.
fn ask(tables: &Tables, program: &Program, overrides: &[&str], expression: &str) -> (String, usize) {
    let setup = Setup { engine: Engine::Reference, ..Setup::default() }.keeping(tables);
    (eval(program, overrides, expression, &setup).unwrap(), setup.budget.positions_counted())
}

#[test]
fn a_later_call_is_answered_from_kept_tables() {
    let (program, tables) = (load(PILE), Tables::default());
    assert_eq!(ask(&tables, &program, &["pile=1000"], "loses()"), ("true".into(), 1001));
    assert_eq!(ask(&tables, &program, &["pile=999"], "loses()"), ("false".into(), 0));
    // Another game, or the same text loaded again, shares nothing.
    assert_eq!(ask(&tables, &program, &["pile=999", "most=2"], "loses()"), ("true".into(), 1000));
    assert_eq!(ask(&tables, &load(&PILE.replace("= 3", "= 4")), &["pile=995"], "loses()"), ("true".into(), 996));
    assert_eq!(ask(&tables, &program, &[], "loses(pile = 600, most = 2) and loses(pile = 600)"), ("true".into(), 0));
    assert!(tables.bytes() > 0 && tables.clear());
    assert_eq!(tables.bytes(), 0);
}

#[test]
fn kept_tables_give_the_answers_of_fresh_ones_after_any_stop() {
    let (pile, board, tables) = (load(PILE), load(DOMINEERING), Tables::default());
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let (program, overrides, questions) = match random.bool() {
            true => (
                &pile,
                [format!("pile={}", random.u32(0..3000)), format!("most={}", random.u32(2..5))].to_vec(),
                ["wins()", "grundy()", "plies()", "positions()"],
            ),
            false => (&board, vec![format!("n={}", random.u32(1..8))], ["wins()", "value()", "plies()", "positions()"]),
        };
        let (overrides, question) =
            (overrides.iter().map(String::as_str).collect::<Vec<_>>(), questions[random.usize(..4)]);
        let stopped = Setup::default().keeping(&tables);
        let allowance = Fuel::from(Duration::from_micros(1 << random.u32(0..12)));
        let early = allowance.allow(|| eval(program, &overrides, question, &stopped));
        // An earlier call's stop signal is nothing to a later one.
        stopped.budget.stop(Limit::Cancelled);
        let expected = eval(program, &overrides, question, &Setup { engine: Engine::Reference, ..Setup::default() });
        assert!(expected.is_ok() && (early.is_err() || early == expected), "{overrides:?} {question}");
        assert_eq!(eval(program, &overrides, question, &Setup::default().keeping(&tables)), expected);
    }
}

#[test]
fn kept_tables_give_way_when_memory_is_short() {
    let (program, tables, max_memory) = (load(PILE), Tables::default(), 4 << 20);
    let setup = || {
        let budget = Budget::new(None, max_memory, None);
        Setup { budget, engine: Engine::Reference, ..Setup::default() }.keeping(&tables)
    };
    for most in 1..40 {
        let answer = eval(&program, &[&format!("most={most}"), "pile=840"], "loses()", &setup());
        assert_eq!(answer, Ok((840 % (most + 1) == 0).to_string()));
        assert!((1..=max_memory).contains(&tables.bytes()));
    }
    assert_eq!(setup().budget.claim().set(max_memory), Ok(()));
    assert_eq!(tables.bytes(), 0);
}

#[test]
fn a_failed_audit_drops_the_kept_tables() {
    let (program, tables) = (load(PILE), Tables::default());
    ask(&tables, &program, &["most=2"], "wins()");
    let setup = Setup::default().keeping(&tables);
    let job = Job::new(&program, Vec::new(), &setup);
    let mut session = super::Session::new(&job);
    session.at(None, &[]).unwrap().outcome().unwrap();
    setup.budget.stop_for(Mismatch { file: String::new(), place: String::new() });
    setup.budget.take_mismatch();
    drop(session);
    assert!(!tables.clear());
}
