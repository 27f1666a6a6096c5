//! Compiled code answers as the reference engine does, on games that the input's bytes choose.
//!
//! The first byte chooses a family of the random tests, the next two seed its dice and choose
//! the back end, and each further byte chooses one piece of the rules.

#![no_main]

// The parts that aim at coverage or plan command lines have no use here.
#[allow(dead_code)]
#[path = "../../tests/whowins/random/generate/mod.rs"]
mod generate;

use std::time::Duration;

use generate::case::Case;
use generate::writer::Writer;
use generate::{counters, edges, general, lists, narrowing, played, probes};
use libfuzzer_sys::{Corpus, fuzz_target};
use whowins::{Engine, Game, Options, Status};

const FAMILIES: [fn(&mut Writer) -> Case; 22] = [
    probes::in_loops,
    probes::in_moves,
    probes::in_loops,
    probes::in_moves,
    narrowing::in_loops,
    narrowing::in_moves,
    played::counter,
    played::heaps,
    played::strip,
    edges::large_loops,
    edges::large_moves,
    |w| {
        let (kind, in_move) = (w.below(edges::KINDS), w.chance(50));
        edges::fault(w, kind, in_move)
    },
    general::anything,
    general::expression,
    general::loops,
    counters::dense,
    counters::lines,
    counters::sieves,
    counters::caps,
    counters::windows,
    lists::heaps,
    lists::cycles,
];

/// The most values of one swept name that are asked about.
const MOST_VALUES: usize = 40;

/// The case's own loops, or else questions about every start that its tables would sweep.
fn expressions(case: &Case, w: &mut Writer) -> Vec<String> {
    if !case.loops.is_empty() {
        return case.loops.clone();
    }
    let names: Vec<String> = case.axes.iter().map(|axis| format!("{0} = each_{0}", axis.name)).collect();
    let binders = case
        .axes
        .iter()
        .map(|axis| format!("each_{} in {:?}", axis.name, &axis.values[..axis.values.len().min(MOST_VALUES)]));
    let binders = binders.collect::<Vec<String>>().join(", ");
    let questions = match case.shown.first() {
        Some(columns) if columns.contains("margin") => ["margin", "options"],
        _ => [
            w.pick(&["winner", "grundy", "plies", "margin"]),
            w.pick(&["options", "positions", "paths", "best_options"]),
        ],
    };
    questions.map(|question| format!("[{question}({}) for {binders}]", names.join(", "))).into()
}

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let [family, low, high, script @ ..] = bytes else { return Corpus::Reject };
    let w = &mut Writer::scripted(u16::from_le_bytes([*low, *high]).into(), script);
    let case = FAMILIES[usize::from(*family) % FAMILIES.len()](w);
    let rules = case.rules();
    // The checker refuses some slips, such as a comparison that can never hold.
    let Ok(game) = Game::parse(&rules) else { return Corpus::Reject };
    let back_end = if low % 2 == 0 { Engine::Compiled } else { Engine::Portable };
    let [compiled, reference] = [back_end, Engine::Reference].map(|engine| {
        let mut options = Options::default();
        (options.engine, options.max_memory, options.max_cases) = (engine, 256 << 20, Some(50));
        (options.timeout, options.max_positions) = (Some(Duration::from_secs(2)), Some(20_000));
        game.with_options(options)
    });
    for expression in expressions(&case, w) {
        match (compiled.eval(&expression), reference.eval(&expression)) {
            (Ok(actual), Ok(expected)) => assert_eq!(actual, expected, "{expression} in\n{rules}"),
            // A case's own loops ask only about games without faults, so every engine must meet the same ones.
            (Ok(_), Err(fault)) | (Err(fault), Ok(_)) if !case.loops.is_empty() && fault.limit().is_none() => {
                panic!("only one engine meets {fault} on {expression} in\n{rules}")
            }
            // Either engine may meet a limit, or a fault that play can reach, where the other has no need to.
            _ => {}
        }
    }
    if let (Ok(actual), Ok(expected)) = (compiled.check(), reference.check()) {
        let decided = actual.iter().zip(&expected).filter(|(a, b)| ![a.status, b.status].contains(&Status::Undecided));
        for (actual, expected) in decided {
            let [actual, expected] =
                [actual, expected].map(|report| (&report.claim, report.status, &report.counterexample));
            assert_eq!(actual, expected, "in\n{rules}");
        }
    }
    // A failed self-audit leaves the answers right, and shows only as a warning.
    let audit = compiled.warnings().into_iter().find(|warning| warning.contains("compiled code disagreed"));
    assert_eq!(audit, None, "in\n{rules}");
    Corpus::Keep
});
