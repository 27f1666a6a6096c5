//! Pure expressions over machine words, shared and simplified as they are built.
//!
//! A term can be evaluated anywhere without harm, but it has the intended value only where the
//! facts held under which it was built. Facts are bounds on terms; they last until [`Terms::forget`].

mod arithmetic;
mod bounds;
mod congruence;
mod facts;
mod logic;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Function;
pub use bounds::{Bounds, LIMIT};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// Given its value by one statement. The number only tells variables apart.
    Variable(u32),
    /// A sum of multiples of terms that are not sums, in order, and a constant.
    Sum(Vec<(Term, i64)>, i64),
    Unary(Unary, Term),
    Binary(Op, Term, Term),
    Select(Term, Term, Term),
    /// An item of one of [`Terms::tables`]; some other item where the place is outside.
    Lookup(usize, Term),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// The operand itself, kept out of the sums around it.
    Opaque,
    NotNegative,
    Zero,
    Not,
    /// Of a number below 2^52.
    SquareRoot,
    Popcount,
    TrailingZeros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Multiply,
    /// Rounds down.
    Quotient(Operands),
    /// Has the divisor's sign.
    Remainder(Operands),
    Min,
    Max,
    Xor,
    BitAnd,
    BitOr,
    And,
    Or,
    ShiftLeft,
    ShiftRight,
}

/// What is known of a division's operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operands {
    /// Both lie in 0..2^31.
    Small,
    PositiveDivisor,
    Any,
}

#[derive(Clone)]
struct TermData {
    node: Node,
    /// For a sum, bounds on its exact value, which a word may not hold; otherwise on the word.
    bounds: Bounds,
    /// The last variable it depends on.
    newest: Option<Term>,
}

#[derive(Clone, Default)]
pub struct Terms {
    entries: Vec<TermData>,
    shared: FxHashMap<Node, Term>,
    /// Bounds to put back, the latest last.
    trail: Vec<(Term, Bounds)>,
    /// The terms that are remainders, the latest last.
    remainders: Vec<Term>,
    pub tables: Vec<Arc<[i64]>>,
    /// The lists that lie at the start of the scratch memory.
    pub constants: Arc<Vec<i64>>,
    pub functions: Vec<Function>,
}

impl Terms {
    pub fn node(&self, term: Term) -> &Node {
        &self.entry(term).node
    }

    fn entry(&self, term: Term) -> &TermData {
        &self.entries[term.0 as usize]
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn constant(&mut self, value: impl Into<i64>) -> Term {
        self.intern(Node::Sum(Vec::new(), value.into()))
    }

    /// A new variable, whose value is within `bounds` wherever it has one.
    pub fn variable(&mut self, bounds: Bounds) -> Term {
        let term = self.intern(Node::Variable(self.entries.len() as u32));
        self.entries[term.0 as usize].bounds = bounds.wrapped();
        term
    }

    fn intern(&mut self, node: Node) -> Term {
        if let Some(term) = self.shared.get(&node) {
            return *term;
        }
        let term = Term(self.entries.len() as u32);
        let newest = match node {
            Node::Variable(_) => Some(term),
            _ => node.operands().into_iter().filter_map(|operand| self.newest(operand)).max(),
        };
        let bounds = match node {
            Node::Sum(..) => Bounds::ANY,
            _ if node.is_condition() => Bounds::TRUTH,
            _ => Bounds::WORD,
        };
        if matches!(node, Node::Binary(Op::Remainder(_), ..)) {
            self.remainders.push(term);
        }
        self.shared.insert(node.clone(), term);
        self.entries.push(TermData { node, bounds, newest });
        term
    }

    /// The term for `node`, which is known to lie within `bounds`.
    fn make(&mut self, node: Node, bounds: Bounds) -> Term {
        let term = self.intern(node);
        self.refine(term, bounds);
        self.folded(term)
    }

    /// A constant, if the facts leave the term one value.
    pub fn folded(&mut self, term: Term) -> Term {
        self.known(term).map_or(term, |value| self.constant(value))
    }

    pub fn known(&self, term: Term) -> Option<i64> {
        self.bounds(term).only()
    }

    pub fn newest(&self, term: Term) -> Option<Term> {
        self.entry(term).newest
    }

    pub fn depends(&self, term: Term, variable: Term) -> bool {
        let (mut waiting, mut seen) = (vec![term], FxHashSet::default());
        while let Some(term) = waiting.pop() {
            match self.newest(term).cmp(&Some(variable)) {
                std::cmp::Ordering::Equal => return true,
                std::cmp::Ordering::Greater if seen.insert(term) => waiting.extend(self.node(term).operands()),
                _ => {}
            }
        }
        false
    }

    pub fn depends_only_on(&self, term: Term, variables: &[Term]) -> bool {
        let (mut waiting, mut seen) = (vec![term], FxHashSet::default());
        while let Some(term) = waiting.pop() {
            if self.newest(term).is_some_and(|newest| !variables.contains(&newest)) {
                return false;
            }
            waiting.extend(self.node(term).operands().into_iter().filter(|operand| seen.insert(*operand)));
        }
        true
    }

    /// The place of `items` among the tables.
    pub fn table(&mut self, items: Arc<[i64]>) -> usize {
        self.tables.iter().position(|table| *table == items).unwrap_or_else(|| {
            self.tables.push(items);
            self.tables.len() - 1
        })
    }

    /// Any term as a sum.
    pub fn as_sum(&self, term: Term) -> (Vec<(Term, i64)>, i64) {
        match self.node(term) {
            Node::Sum(parts, constant) => (parts.clone(), *constant),
            _ => (vec![(term, 1)], 0),
        }
    }

    /// `term` as `slope * variable + rest`, where `rest` does not depend on the variable.
    pub fn along(&mut self, term: Term, variable: Term) -> Option<(i64, Term)> {
        let (mut parts, constant) = self.as_sum(term);
        let slope = parts.iter().position(|(part, _)| *part == variable).map_or(0, |place| parts.remove(place).1);
        let straight = !parts.iter().any(|(part, _)| self.depends(*part, variable));
        straight.then(|| (slope, self.sum(parts, constant)))
    }

    /// The operands of a nest of one operator.
    pub fn flattened(&self, op: Op, term: Term) -> Vec<Term> {
        let (mut waiting, mut operands) = (vec![term], Vec::new());
        while let Some(term) = waiting.pop() {
            match self.node(term) {
                Node::Binary(inner, a, b) if *inner == op && operands.len() + waiting.len() < 16 => {
                    waiting.extend([*b, *a])
                }
                _ => operands.push(term),
            }
        }
        operands
    }
}

impl Node {
    pub fn operands(&self) -> Vec<Term> {
        match self {
            Node::Variable(_) => Vec::new(),
            Node::Sum(parts, _) => parts.iter().map(|(part, _)| *part).collect(),
            Node::Unary(_, a) | Node::Lookup(_, a) => vec![*a],
            Node::Binary(_, a, b) => vec![*a, *b],
            Node::Select(a, b, c) => vec![*a, *b, *c],
        }
    }

    /// Its value is 0 or 1, whatever its operands are.
    pub fn is_condition(&self) -> bool {
        matches!(
            self,
            Node::Unary(Unary::NotNegative | Unary::Zero | Unary::Not, _) | Node::Binary(Op::And | Op::Or, ..)
        )
    }
}
