//! Finds what stays the same in an innermost loop, so that a back end can compute it beforehand.

use rustc_hash::{FxHashMap, FxHashSet};

use super::available::Key;
use super::{Loop, Node, Stmt, Term, Terms, any_statement};

/// The largest terms, and parts of sums, that no round changes. A short or an outer loop has none.
pub fn invariants(terms: &Terms, repeat: &Loop) -> Vec<Key> {
    let (mut varies, mut read) = (FxHashMap::from_iter([(repeat.variable, true)]), Vec::new());
    let nested = any_statement(&repeat.body, &mut |statement| {
        match statement {
            Stmt::Get(variable, _)
            | Stmt::Call(variable, ..)
            | Stmt::Invoke(variable, ..)
            | Stmt::Load(variable, ..) => varies.extend([(*variable, true)]),
            Stmt::With(values, _) => varies.extend(values.iter().map(|(variable, _)| (*variable, true))),
            _ => {}
        }
        read.extend(statement.terms());
        matches!(statement, Stmt::Loop(_))
    });
    let mut finder = Finder { terms, varies, visited: FxHashSet::default(), found: Vec::new() };
    read.into_iter().filter(|_| !nested && repeat.rounds > 4).for_each(|term| finder.visit(term));
    finder.found
}

struct Finder<'a> {
    terms: &'a Terms,
    /// Whether a term changes within the loop; it starts with the variables that the loop sets.
    varies: FxHashMap<Term, bool>,
    visited: FxHashSet<Term>,
    found: Vec<Key>,
}

impl Finder<'_> {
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
            return self.found.push(if node.is_condition() { Key::Condition(term) } else { Key::Word(term) });
        }
        let operands = node.operands();
        parts.retain(|(part, _)| !self.varies(*part));
        let gathers = parts.len() > 1 || parts.first().is_some_and(|(_, factor)| factor.unsigned_abs() != 1);
        let open = operands.into_iter().filter(|operand| !gathers || !parts.iter().any(|(part, _)| part == operand));
        open.for_each(|operand| crate::base::deep(|| self.visit(operand)));
        self.found.extend(gathers.then_some(Key::Part(term, parts, constant)));
    }
}
