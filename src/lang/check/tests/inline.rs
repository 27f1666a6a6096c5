//! Expressions and settings given beside the file.

use super::{NIM, load, messages};
use crate::lang::rules::{ExprKind, Target};
use crate::lang::syntax::{parse_expression, parse_override};

const MORE: &str = "state xs = [1] state on = true def same(x) = x def over = stuck def half = m // 2";

#[test]
fn a_setting_fits_its_target_or_sweeps_it() {
    let checked = load(&format!("{NIM}{MORE}"));
    let cases = [
        ("m=3", Target::Param(0), false, false),
        ("pile=1,2", Target::State(0), true, true),
        ("pile=0..9", Target::State(0), true, false),
        ("xs=5", Target::State(1), false, true),
        ("xs=5,6", Target::State(1), false, true),
        ("xs=[]", Target::State(1), false, true),
        ("turn=First,Second", Target::Turn, true, true),
        ("prev.k=m", Target::Prev(0), false, false),
        ("opening=false", Target::Opening, false, false),
    ];
    for (text, target, sweeps, is_list) in cases {
        let argument = parse_override(text).unwrap();
        let setting = checked.setting(&argument, true).unwrap();
        let found = (setting.target, setting.sweeps, matches!(setting.value.expr.kind, ExprKind::List(_)));
        assert_eq!(found, (target, sweeps, is_list), "{text}");
        assert_eq!(checked.setting(&argument, false).is_err(), sweeps, "{text}");
    }
}

#[test]
fn a_bad_setting_is_refused() {
    let checked = load(&format!("{NIM}{MORE}"));
    let cases = [
        ("pille=3", "no param or state variable named"),
        ("half=3", "is a def"),
        ("on=1", "holds a truth value"),
        ("on=true,false", "holds a truth value"),
        ("xs=true", "holds a list of numbers"),
        ("pile=[1..3]", "only one item"),
        ("prev.j=1", "no move has an argument"),
    ];
    for (text, complaint) in cases {
        let errors = messages(checked.setting(&parse_override(text).unwrap(), true).unwrap_err());
        assert!(errors.len() == 1 && errors[0].contains(complaint), "{text}: {errors:?}");
    }
}

#[test]
fn an_expression_is_held_to_the_rules_of_a_claim() {
    let checked = load(&format!("{NIM}{MORE}"));
    let check = |text| checked.expression(&parse_expression(text).unwrap());
    for text in ["same(true) and same(1) in best(take.k)", "[]", "[wins(m) for m in 1..3]"] {
        assert!(check(text).is_ok(), "{text}");
    }
    for text in ["over", "1 + on", "[wins() for m in 1..3]", "[half for m in 1..3]", "pile < 0", "0..", "after(1)"] {
        let problems = check(text).unwrap_err();
        assert_eq!(problems.len(), 1, "{text}");
        assert!(problems[0].labels.iter().all(|(span, _)| span.inline), "{text}");
    }
}
