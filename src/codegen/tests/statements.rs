//! Buffers, loops, scopes, stops and calls.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Draft, on, on_both, run};
use crate::base::fuel::Fuel;
use crate::base::halt::Run;
use crate::base::limits::{Backend, Limit};
use crate::codegen::{Bounds, Callee, LIMIT, Loop, Op, Stmt, Stopped, Width};
use crate::interp::{Oracle, Value};
use crate::lang::rules::{Question, Target};

#[test]
fn every_place_is_tested_against_its_buffer() {
    for width in [Width::One, Width::Two, Width::Four, Width::Eight] {
        let [mut loading, mut storing] = [(); 2].map(|()| Draft::default());
        let place = loading.input(0);
        let item = loading.terms.load(&mut loading.code, 1, width, place);
        let output = loading.output(1, item);
        loading.code.push(output);
        let (place, value) = (storing.input(0), storing.input(1));
        storing.code.push(Stmt::Store(value, 1, width, place));
        // The buffer ends within an item, unless those are single bytes.
        let (size, count) = (width as usize, 17 / width as i64);
        on_both(|interp| {
            let [loading, storing] = [&loading, &storing].map(|draft| draft.compile(interp));
            for place in [i64::MIN, -1, 0, count - 1, count, 1 << 32, 1 << 61, i64::MAX] {
                let (mut words, mut bytes, mut expected) = ([place, -1], [0u8; 17], [0u8; 17]);
                let result = if (0..count).contains(&place) { Ok(0) } else { Err(Stopped::Full) };
                if result.is_ok() {
                    expected[place as usize * size..][..size].fill(0xff);
                }
                assert_eq!(
                    storing.run(interp, &mut [words.as_mut_slice().into(), bytes.as_mut_slice().into()]),
                    result
                );
                words[1] = 0;
                assert_eq!(
                    loading.run(interp, &mut [words.as_mut_slice().into(), bytes.as_mut_slice().into()]),
                    result
                );
                let ones = (u64::MAX >> (64 - 8 * size)) as i64;
                assert_eq!((bytes, words[1]), (expected, if result.is_ok() { ones } else { 0 }), "{width:?} {place}");
            }
        });
    }
}

#[test]
fn loops_take_the_values_between_their_ends() {
    let listed = [-LIMIT, -3, 0, 2, 9, LIMIT, i64::MAX];
    for (step, only) in [(1, None), (4, None), (1, Some(listed))] {
        let mut draft = Draft::default();
        let ([first, last, enter], cursor) = ([0, 1, 2].map(|place| draft.input(place)), draft.terms.register());
        let (variable, mut body) = (draft.terms.variable(Bounds::VALUE), Vec::new());
        // Two parts of this sum are the same in every round.
        let (offset, two) = (draft.terms.subtract(last, first), draft.terms.is(variable, 2));
        let word = draft.terms.add(variable, offset);
        body.push(Stmt::Guard(draft.terms.not(two)));
        draft.terms.append(&mut body, 1, cursor, &[word]);
        let Stmt::Loop(plain) = draft.terms.repeat(variable, first, last, 64, body) else { unreachable!() };
        let only_table = only.map(|items| draft.terms.table(items.into()));
        draft
            .code
            .extend([draft.terms.set(cursor, 0), Stmt::Loop(Loop { enter, step, only: only_table, ..*plain }.into())]);
        let count = draft.terms.get(&mut draft.code, cursor, Bounds::VALUE);
        draft.code.push(Stmt::Return(count));
        on_both(|interp| {
            let code = draft.compile(interp);
            let ends = [(0, 0), (1, 0), (-3, 9), (-2, 8), (LIMIT - 5, LIMIT), (-LIMIT, 1 - LIMIT), (LIMIT, -LIMIT)];
            for ((first, last), enter) in ends.into_iter().flat_map(|ends| [(ends, 0), (ends, 1)]) {
                let (mut inputs, mut words) = ([first, last, enter], [0i64; 16]);
                let count = code.run(interp, &mut [inputs.as_mut_slice().into(), words.as_mut_slice().into()]).unwrap();
                let is_taken = |value: &i64| enter == 1 && *value != 2 && only.is_none_or(|only| only.contains(value));
                let values = (first..=last).step_by(step as usize).filter(is_taken);
                assert_eq!(words[..count as usize], values.map(|value| value + last - first).collect::<Vec<i64>>());
            }
        });
    }
}

#[test]
fn a_variable_keeps_what_its_register_held() {
    let mut draft = Draft::default();
    let (input, register) = (draft.input(0), draft.terms.register());
    draft.code.push(Stmt::Set(register, input));
    let before = draft.terms.get(&mut draft.code, register, Bounds::VALUE);
    draft.code.push(Stmt::Set(register, draft.terms.scale(before, 10)));
    let after = draft.terms.get(&mut draft.code, register, Bounds::VALUE);
    let overwrite = Stmt::when(draft.terms.is(input, 3), vec![draft.terms.set(register, 0)]);
    draft.code.extend([overwrite, Stmt::Return(draft.terms.add(before, after))]);
    on_both(|interp| {
        let code = draft.compile(interp);
        assert_eq!([3, 4].map(|input| run(&code, interp, &mut [input])), [Ok(33), Ok(44)]);
    });
}

#[test]
fn with_gives_all_its_values_at_once_and_takes_them_back() {
    let mut draft = Draft::default();
    let [a, b] = [0, 1].map(|place| draft.input(place));
    let shifted = draft.terms.shift(Op::ShiftLeft, a, b);
    let [before, within, after] = [2, 3, 4].map(|place| draft.output(place, shifted));
    draft.code.extend([before, Stmt::With(vec![(a, b), (b, a)], vec![within]), after]);
    on_both(|interp| {
        let mut words = [3, 5, 0, 0, 0];
        assert_eq!(run(&draft.compile(interp), interp, &mut words), Ok(0));
        assert_eq!(words[2..], [3 << 5, 5 << 3, 3 << 5]);
    });
}

#[test]
fn each_way_out_goes_as_far_as_it_should() {
    let mut draft = Draft::default();
    let (input, label, one) = (draft.input(0), draft.terms.label(), draft.terms.constant(1));
    let [is_0, is_1, is_2] = [0, 1, 2].map(|value| draft.terms.is(input, value));
    let [in_attempt, in_block, at_end] = [1, 2, 3].map(|place| draft.output(place, one));
    let (guard, check) = (Stmt::Guard(draft.terms.not(is_0)), Stmt::Check(draft.terms.not(is_2)));
    let attempt = Stmt::Attempt(vec![guard, Stmt::If(is_1, vec![Stmt::Exit(label)], vec![check]), in_attempt]);
    draft.code.extend([Stmt::Block(label, vec![attempt, in_block]), at_end]);
    on_both(|interp| {
        let code = draft.compile(interp);
        let expected = [(Ok(0), [0, 1, 1]), (Ok(0), [0, 0, 1]), (Err(Stopped::Check), [0; 3]), (Ok(0), [1; 3])];
        for (input, (result, reached)) in (0..).zip(expected) {
            let mut words = [input, 0, 0, 0];
            assert_eq!((run(&code, interp, &mut words), &words[1..]), (result, &reached[..]));
        }
    });
}

#[test]
fn a_long_loop_heeds_the_stop_signal() {
    let mut draft = Draft::default();
    let (last, zero, variable) = (draft.input(0), draft.terms.constant(0), draft.terms.variable(Bounds::VALUE));
    draft.code.push(draft.terms.repeat(variable, zero, last, LIMIT as u64, Vec::new()));
    on_both(|interp| {
        let code = draft.compile(interp);
        assert_eq!(run(&code, interp, &mut [9]), Ok(0));
        interp.budget.stop(Limit::Interrupted);
        assert_eq!(run(&code, interp, &mut [LIMIT]), Err(Stopped::Signal));
    });
}

#[test]
fn both_back_ends_burn_the_same_fuel() {
    let mut draft = Draft::default();
    let (last, zero, label) = (draft.input(0), draft.terms.constant(0), draft.terms.label());
    let [outer, inner] = [(); 2].map(|()| draft.terms.variable(Bounds::VALUE));
    let leave = Stmt::when(draft.terms.is(inner, 5), vec![Stmt::Exit(label)]);
    let left_early = Stmt::Block(label, vec![draft.terms.repeat(inner, zero, outer, LIMIT as u64, vec![leave])]);
    // This loop is prepaid, and has no round at first.
    let (first, few) = (draft.terms.constant(2), draft.terms.clamp(outer, 0, 9));
    let body = vec![left_early, draft.terms.repeat(inner, first, few, 8, Vec::new())];
    draft.code.push(draft.terms.repeat(outer, zero, last, LIMIT as u64, body));
    let [portable, native] = [Backend::Portable, Backend::Native].map(|backend| {
        let mut burnt = Vec::new();
        on(backend, |interp| {
            for (last, result) in [(-1, Ok(0)), (3, Ok(0)), (5000, Ok(0)), (LIMIT, Err(Stopped::Signal))] {
                let before = Fuel::used();
                assert_eq!(Fuel::millis(1).allow(|| run(&draft.compile(interp), interp, &mut [last])), result);
                burnt.push(before.since());
            }
        });
        burnt
    });
    assert_eq!(portable, native);
    assert!(portable.is_sorted_by(|less, more| less < more), "{portable:?}");
}

#[test]
fn calls_go_to_the_interpreter() {
    let mut draft = Draft::default();
    let ([base, exponent], power) = ([0, 1].map(|place| draft.input(place)), draft.terms.variable(Bounds::WORD));
    let call = Stmt::Call(power, Callee::Power, vec![draft.terms.offset(base, -10), exponent]);
    let output = draft.output(2, power);
    draft.code.extend([call, output]);
    on_both(|interp| {
        let code = draft.compile(interp);
        for (base, exponent, power) in [(7, 3, -27), (12, 62, 1 << 62), (12, 64, i64::MIN)] {
            let mut words = [base, exponent, 0];
            assert_eq!((run(&code, interp, &mut words), words[2]), (Ok(0), power));
        }
    });
}

#[test]
fn a_panic_in_a_call_reaches_the_caller() {
    struct Panicking(u32);

    impl Oracle for Panicking {
        fn answer(&mut self, _: Question, _: &[(Target, Value)]) -> Run<Value> {
            self.0 += 1;
            panic!("planted")
        }
    }

    let mut draft = Draft::default();
    let answers = [(); 2].map(|()| draft.terms.variable(Bounds::WORD));
    draft.code.extend(answers.map(|answer| Stmt::Call(answer, Callee::Ask(Question::Grundy, Vec::new()), Vec::new())));
    on_both(|interp| {
        let (code, mut oracle) = (draft.compile(interp), Panicking(0));
        let panic = catch_unwind(AssertUnwindSafe(|| code.run_asking(interp, &mut oracle, &mut []))).unwrap_err();
        assert_eq!((panic.downcast_ref::<&str>(), oracle.0), (Some(&"planted"), 1));
        assert_eq!(code.run(interp, &mut []), Ok(0));
    });
}
