//! When a program moves from the VM to machine code.

use std::time::Duration;

use super::{Draft, on, run, under};
use crate::base::host::Host;
use crate::base::limits::{Backend, Budget, Limit};
use crate::codegen::{Bounds, LIMIT, Stmt, Stopped};

const HAS_COMPILER: bool = cfg!(feature = "jit");

/// Adds up the numbers from 1 to its input, which is at most `rounds`.
fn triangle(rounds: u64) -> Draft {
    let mut draft = Draft::default();
    let (last, total, mut body) = (draft.input(0), draft.terms.register(), Vec::new());
    let (one, variable) = (draft.terms.constant(1), draft.terms.variable(Bounds::new(1, rounds)));
    let before = draft.terms.get(&mut body, total, Bounds::VALUE);
    body.push(Stmt::Set(total, draft.terms.add(before, variable)));
    draft.code.extend([draft.terms.set(total, 0), draft.terms.repeat(variable, one, last, rounds, body)]);
    let sum = draft.terms.get(&mut draft.code, total, Bounds::VALUE);
    draft.code.push(Stmt::Return(sum));
    draft
}

#[test]
fn many_short_runs_pay_for_machine_code() {
    on(Backend::Cheapest, |interp| {
        let code = triangle(100).compile(interp);
        for runs in 0..10_000 {
            assert!(runs > 100 || !code.is_machine_code());
            assert_eq!(run(&code, interp, &mut [100]), Ok(5050));
        }
        assert_eq!(code.is_machine_code(), HAS_COMPILER);
    });
}

#[test]
fn a_run_that_may_be_long_starts_as_machine_code() {
    on(Backend::Cheapest, |interp| assert_eq!(triangle(1 << 24).compile(interp).is_machine_code(), HAS_COMPILER));
}

#[test]
fn the_vm_runs_where_the_compiler_has_no_room() {
    for rounds in [100, 1 << 24] {
        on(Backend::Cheapest, |interp| {
            let mut tables = interp.budget.claim();
            tables.set(interp.budget.max_memory - (8 << 10)).unwrap();
            let code = triangle(rounds).compile(interp);
            (0..10_000).for_each(|_| assert_eq!(run(&code, interp, &mut [100]), Ok(5050)));
            assert!(!code.is_machine_code());
        });
    }
}

/// Only the VM can read the clock, which on this host counts fuel.
#[test]
fn a_deadline_is_kept_without_threads() {
    on(Backend::Native, |interp| {
        let code = triangle(LIMIT as u64).compile(interp);
        let budget = Budget::on(Host::without_clock(), Some(Duration::from_millis(1)), 1 << 30, None);
        under(budget.running_on(Backend::Native), |interp| {
            assert_eq!(run(&code, interp, &mut [LIMIT]), Err(Stopped::Signal));
            assert_eq!(interp.budget.stopped(), Some(Limit::Time));
        });
    });
}
