//! Giant positions, against formulas that are known for them.

use super::Window;
use crate::base::limits::Budget;
use crate::interp::{Interpreter, NoQuestions, Position, Value};
use crate::lang::rules::Target;
use crate::query::Program;
use crate::solve::{Answer, Axis, Property};

const GIANT: i64 = 1_000_000_000_000_000_000;
/// A few milliseconds.
const EFFORT: u64 = 100_000;

/// The start with `first` in the first state variable, and a window for it.
fn find(text: &str, first: Value, property: Property, effort: u64) -> (Position, Option<Window>) {
    let (program, budget) = (Program::load("test", text.as_bytes()).unwrap(), Budget::default());
    let mut interp = Interpreter::new(program.rules(), program.facts(None), &budget, NoQuestions);
    interp.start(&[], &[(Target::State(0), first)]).unwrap();
    let mut position = interp.position.clone();
    position.reduce(interp.facts);
    let window = Window::find(&mut interp, &[], &position, property, effort);
    (position, window)
}

fn grundy(text: &str, first: Value) -> Option<Answer> {
    let (position, window) = find(text, first, Property::Grundy, EFFORT);
    window?.answer(&position, Property::Grundy)
}

#[test]
fn a_giant_pile_is_looked_up_and_counted() {
    let text = "state pile = 9  move take(k in 1..3) { pile -= k }";
    assert_eq!(grundy(text, Value::Int(GIANT + 2)), Some(Answer::Number(2)));
    assert_eq!(grundy(text, Value::Int(i64::MAX)), Some(Answer::Number(3)));
    let (position, window) = find(text, Value::Int(GIANT), Property::Grundy, 2_000);
    let tally = window.unwrap().tally(&position, Axis { variable: 0, low: 0, high: i64::MAX }, Property::Grundy);
    assert_eq!(tally.unwrap().by_grundy, [1 << 61; 4]);
}

#[test]
fn giant_heaps_add_only_in_normal_play() {
    let heaps = Value::ints([GIANT + 1, 2, GIANT + 4]);
    for domain in ["", ": heaps"] {
        let text = format!("state gaps{domain} = [1]  move advance(gap from gaps, k in 1..3) {{ gap -= k }}");
        assert_eq!(grundy(&text, heaps.clone()), Some(Answer::Number(3)));
        assert!(find(&format!("{text}  when stuck: turn wins"), heaps.clone(), Property::Outcome, EFFORT).1.is_none());
    }
}

#[test]
fn there_is_no_answer_where_the_rules_overflow_or_fault() {
    let overflows = "state pile = 9  move take(k in 1..3) { pile -= k }  when 100 * pile == 1: draw";
    assert_eq!(grundy(overflows, Value::Int(GIANT / 100)), Some(Answer::Number(0)));
    assert_eq!(grundy(overflows, Value::Int(GIANT)), None);
    let faults = "state pile = 9  move take { pile -= 2 * (1 // (if pile == 51 then 0 else 1)) }";
    assert_eq!(grundy(faults, Value::Int(GIANT)), Some(Answer::Number(0)));
    assert_eq!(grundy(faults, Value::Int(GIANT + 1)), None);
}
