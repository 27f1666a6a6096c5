//! What a context keeps, how it is followed and stopped, and its errors as data.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use whowins::answer::Cell;
use whowins::request::{Column, Eval, Pattern, Plot, Solve, Stats, Table};
use whowins::{Context, Engine, Error, Format, Limit, Options, Outcome, Report, Rules, Severity};

use crate::outputs::{PILE, WYTHOFF};

const ENDLESS: &str = "state n = 0  move up { n += 1 }";

/// Wythoff's losing positions are the pairs (⌊kφ⌋, ⌊kφ⌋ + k).
fn wythoff_loses(x: i64, y: i64) -> bool {
    let k = (x - y).abs();
    x.min(y) == (k + (5 * k * k).isqrt()) / 2
}

#[test]
fn a_second_question_uses_the_work_of_the_first() -> Result<(), Error> {
    for engine in [Engine::Auto, Engine::Portable, Engine::Reference] {
        let (rules, mut context) = (Rules::parse(WYTHOFF)?, Context::default());
        context.options_mut().engine = engine;
        let ask = |context: &mut Context, x: i64, y: i64| {
            let answer = context.ask(&Eval::new(&rules.with("x", x).with("y", y), "grundy() == 0"))?;
            assert_eq!(answer.value().as_bool(), Some(wythoff_loses(x, y)));
            Ok::<u64, Error>(context.progress().positions())
        };
        let first = ask(&mut context, 40, 40)?;
        assert!(first >= 1000 && context.memory() > 0, "{engine:?} solved {first}");
        assert_eq!((ask(&mut context, 40, 40)?, ask(&mut context, 21, 34)?), (0, 0), "{engine:?}");
        context.clear();
        assert_eq!((context.memory(), ask(&mut context, 40, 40)?), (0, first), "{engine:?}");
    }
    Ok(())
}

#[test]
fn one_context_keeps_games_apart() -> Result<(), Error> {
    let (normal, misere) = (Rules::parse(PILE)?, Rules::parse(&format!("{PILE} when stuck: turn wins"))?);
    let mut context = Context::default();
    for (pile, most) in (0..12).rev().flat_map(|pile| [(pile, 2), (pile, 3)]) {
        for (rules, losing) in [(&normal, 0), (&misere, 1)] {
            let solved = context.ask(&Solve::new(&rules.with("pile", 99).with("most", most).with("pile", pile)))?;
            assert_eq!(solved.outcome() == Outcome::Lose, pile % (most + 1) == losing, "{pile} {most} {losing}");
        }
    }
    Ok(())
}

#[test]
fn another_thread_follows_and_cancels_a_request() -> Result<(), Error> {
    let (endless, pile, mut context) = (Rules::parse(ENDLESS)?, Rules::parse(PILE)?, Context::default());
    let (progress, handle) = (context.progress(), context.cancel_handle());
    let error = std::thread::scope(|scope| {
        let asking = scope.spawn(|| context.ask(&Stats::new(&endless)));
        while progress.positions() == 0 && !asking.is_finished() {
            std::thread::yield_now();
        }
        handle.cancel();
        asking.join().expect("no panic").expect_err("play never ends")
    });
    assert_eq!(error.limit(), Some(Limit::Cancelled));
    assert_eq!(context.ask(&Stats::new(&pile)).expect_err("it stays cancelled").limit(), Some(Limit::Cancelled));
    handle.reset();
    assert_eq!(context.ask(&Solve::new(&pile))?.outcome(), Outcome::Win);
    Ok(())
}

#[test]
fn progress_counts_the_rows_of_a_table() -> Result<(), Error> {
    let mut context = Context::default();
    let progress = context.progress();
    assert_eq!((progress.done(), progress.total()), (0, None));
    context.ask(&Table::new(&Rules::parse(PILE)?.with("most", "1..3").with("pile", "1..2000")))?;
    assert_eq!((progress.done(), progress.total()), (6000, Some(6000)));
    Ok(())
}

#[test]
fn a_context_without_threads_takes_the_time_from_its_caller() -> Result<(), Error> {
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let mut options = Options::default();
    options.timeout = Some(Duration::from_secs(50 * 3600));
    let hourly = || Duration::from_secs(3600 * READINGS.fetch_add(1, Relaxed));
    let mut context = Context::single_threaded(options, hourly);
    assert_eq!(context.ask(&Stats::new(&Rules::parse(ENDLESS)?)).expect_err("no end").limit(), Some(Limit::Time));
    assert_eq!(context.ask(&Stats::new(&Rules::parse(PILE)?))?.positions(), 11);
    Ok(())
}

#[test]
fn a_limit_leaves_cells_unknown_and_says_so() -> Result<(), Error> {
    let (rules, mut context) = (Rules::parse("state n = 0  move up { require n > 0; n += 1 }")?, Context::default());
    context.options_mut().max_positions = Some(100);
    context.options_mut().engine = Engine::Reference;
    let rows = context.ask(&Table::new(&rules.with("n", "0..1")))?;
    assert_eq!(
        rows.iter().flat_map(|row| row.cells).collect::<Vec<_>>(),
        [Cell::Outcome(Outcome::Lose), Cell::Unknown]
    );
    assert!(!rows.is_complete() && rows.diagnostics()[0].message.starts_with("1 of 2 rows stayed unknown"));

    *context.options_mut() = Options::default();
    context.options_mut().max_memory = 1 << 20;
    let error = context.ask(&Table::new(&Rules::parse(PILE)?.with("pile", "0..10**6"))).expect_err("too many rows");
    assert_eq!((error.limit(), error.diagnostics()[0].to_string()), (Some(Limit::Memory), error.to_string()));
    Ok(())
}

#[test]
fn diagnostics_give_lines_and_columns_in_characters() -> Result<(), Error> {
    let error =
        Rules::from_bytes("a.game", "\u{FEFF}state 剩 = 3\r\nmove m { 剩 -= pile }".as_bytes()).expect_err("no name");
    let [diagnostic] = &error.diagnostics()[..] else { panic!("{error}") };
    let label = &diagnostic.labels[0];
    assert_eq!((diagnostic.severity, diagnostic.file(), label.in_argument), (Severity::Error, Some("a.game"), false));
    assert_eq!([label.start.line, label.start.column, label.end.line, label.end.column], [2, 15, 2, 19]);
    assert_eq!(diagnostic.to_string(), error.to_string());

    let error = Context::default().ask(&Eval::new(&Rules::parse(PILE)?, "1 + pyle")).expect_err("no such name");
    let diagnostic = &error.diagnostics()[0];
    assert_eq!((diagnostic.labels[0].in_argument, diagnostic.labels[0].start.column), (true, 5));
    assert!(diagnostic.help.as_ref().is_some_and(|help| help.contains("`pile`")), "{error}");
    assert_eq!(diagnostic.to_string(), error.to_string());
    Ok(())
}

#[test]
fn requests_that_make_no_sense_are_errors() -> Result<(), Error> {
    let (rules, mut context) = (Rules::parse(PILE)?, Context::default());
    let swept = rules.with("pile", "0..9");
    for (columns, shard) in [(vec![], None), (vec![Column::Plies], Some((0, 2))), (vec![Column::Plies], Some((1, 0)))] {
        let mut table = Table::new(&swept);
        (table.columns, table.shard) = (columns, shard);
        assert!(context.ask(&table).is_err(), "{table:?}");
    }
    for (format, column, wrap) in [
        (Format::Csv, Column::Outcome, None),
        (Format::Svg, Column::Value, None),
        (Format::Svg, Column::Outcome, Some(0)),
        (Format::Svg, Column::Outcome, Some(u64::MAX)),
    ] {
        let mut plot = Plot::new(&swept, format);
        (plot.column, plot.wrap) = (column, wrap);
        assert!(context.ask(&plot).is_err(), "{plot:?}");
    }
    for (column, from) in [(Some(Column::Plies), None), (None, Some(i64::MIN))] {
        let mut pattern = Pattern::new(&rules, &["pile"]);
        (pattern.column, pattern.from) = (column, from);
        assert!(context.ask(&pattern).is_err(), "{pattern:?}");
    }
    assert!(
        context.ask(&Solve::new(&swept)).is_err() && context.ask(&Solve::new(&Rules::parse("state n = 1")?)).is_err()
    );
    assert!(context.ask(&Solve::new(&rules))?.render(Format::Csv).is_err());
    Ok(())
}
