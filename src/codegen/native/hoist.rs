//! Computes before an innermost loop what stays the same in it.
//!
//! Cranelift moves pure instructions to their first use, and often not back out of a loop with
//! several exits. It leaves alone what a loop carries from round to round, so values go in that way.

use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::Variable;

use super::statements::Lowering;
use crate::codegen::Loop;
use crate::codegen::available::Key;
use crate::codegen::invariants::invariants;

/// The most values that are hoisted. More would not fit the processor's registers.
const MAX_CARRIED: usize = 8;

impl Lowering<'_, '_> {
    /// Computes the loop's invariants, each into a variable that the loop carries from round to round.
    pub fn hoist(&mut self, repeat: &Loop) -> Vec<(Key, Variable)> {
        let words = invariants(self.terms, repeat).into_iter().filter(|key| !matches!(key, Key::Condition(_)));
        let carry = |key: Key| {
            let value = match &key {
                Key::Word(term) | Key::Condition(term) => self.value(*term),
                Key::Part(_, parts, constant) => self.sum(parts, *constant),
            };
            let variable = self.declare();
            self.out.def_var(variable, value);
            (key, variable)
        };
        words.take(MAX_CARRIED).map(carry).collect()
    }

    /// At the start of a round: makes the carried values available, and hands them on to the next.
    pub fn carry(&mut self, carried: Vec<(Key, Variable)>) {
        for (key, variable) in carried {
            let value: Value = self.out.use_var(variable);
            let same = self.out.ins().bor_imm_s(value, 0);
            self.out.def_var(variable, same);
            self.available.remember(key, value);
        }
    }
}
