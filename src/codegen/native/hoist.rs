//! Computes before an innermost loop what stays the same in it.
//!
//! Cranelift moves pure instructions to their first use, and often not back out of a loop with
//! several exits. It leaves alone what a loop carries from round to round, so values go in that way.

use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::Variable;
use rustc_hash::{FxHashMap, FxHashSet};

use super::statements::{Key, Lowering};
use crate::codegen::{Loop, Node, Stmt, Term, Terms, any_statement};

/// More would only be spilled.
const MAX_CARRIED: usize = 8;

struct Search<'a> {
    terms: &'a Terms,
    /// Whether a term changes within the loop; it starts with the variables that the loop sets.
    varies: FxHashMap<Term, bool>,
    visited: FxHashSet<Term>,
    found: Vec<Key>,
}

impl Search<'_> {
    fn varies(&mut self, term: Term) -> bool {
        if let Some(varies) = self.varies.get(&term) {
            return *varies;
        }
        let varies =
            crate::base::deep(|| self.terms.node(term).operands().into_iter().any(|operand| self.varies(operand)));
        self.varies.insert(term, varies);
        varies
    }

    fn visit(&mut self, term: Term) {
        let (node, (mut parts, constant)) = (self.terms.node(term), self.terms.as_sum(term));
        if !self.visited.insert(term) || matches!(node, Node::Variable(_)) || parts.is_empty() {
            return;
        }
        if !self.varies(term) {
            return self.found.extend((!node.is_condition()).then_some(Key::Word(term)));
        }
        let operands = node.operands();
        parts.retain(|(part, _)| !self.varies(*part));
        let gathers = parts.len() > 1 || parts.first().is_some_and(|(_, factor)| factor.unsigned_abs() != 1);
        let open = operands.into_iter().filter(|operand| !gathers || !parts.iter().any(|(part, _)| part == operand));
        open.for_each(|operand| crate::base::deep(|| self.visit(operand)));
        self.found.extend(gathers.then_some(Key::Part(term, parts, constant)));
    }
}

impl Lowering<'_, '_> {
    /// Computes what the loop will carry.
    pub fn hoist(&mut self, repeat: &Loop) -> Vec<(Key, Variable)> {
        let (mut varies, mut read) = (FxHashMap::from_iter([(repeat.variable, true)]), Vec::new());
        let nested = any_statement(&repeat.body, &mut |statement| {
            match statement {
                Stmt::Get(variable, _) | Stmt::Call(variable, ..) | Stmt::Load(variable, ..) => {
                    varies.extend([(*variable, true)])
                }
                Stmt::With(values, _) => varies.extend(values.iter().map(|(variable, _)| (*variable, true))),
                _ => {}
            }
            read.extend(statement.terms());
            matches!(statement, Stmt::Loop(_))
        });
        let mut search = Search { terms: self.terms, varies, visited: FxHashSet::default(), found: Vec::new() };
        read.into_iter().filter(|_| !nested && repeat.rounds > 4).for_each(|term| search.visit(term));
        let carry = |key: Key| {
            let value = match &key {
                Key::Word(term) | Key::Condition(term) => self.value(*term),
                Key::Part(_, parts, constant) => self.sum(parts, *constant),
            };
            let variable = self.declare();
            self.out.def_var(variable, value);
            (key, variable)
        };
        search.found.into_iter().take(MAX_CARRIED).map(carry).collect()
    }

    /// At the start of a round: makes the carried values known, and hands them on to the next.
    pub fn carry(&mut self, carried: Vec<(Key, Variable)>) {
        for (key, variable) in carried {
            let value: Value = self.out.use_var(variable);
            let same = self.out.ins().bor_imm_s(value, 0);
            self.out.def_var(variable, same);
            self.remember(key, value);
        }
    }
}
