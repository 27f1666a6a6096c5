//! The expressions of the intermediate form.
//!
//! Operands are evaluated from left to right. An expression faults where a `Checked` condition
//! fails, where a place is outside its list, and where a function is outside its domain. Integers are
//! exact; a reader that stands in for the interpreter must also see that each result fits in 64 bits.

use std::sync::Arc;

use crate::base::deep;
use crate::base::diagnostic::Span;
use crate::lang::rules::{self, BinaryOp, Builtin, Pattern, Question, Slot, Target};

/// Cheap to clone, since parts are shared.
#[derive(Clone, Debug)]
pub struct Expr(Arc<Node>);

#[derive(Debug)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
    pub reads: Reads,
}

/// What an expression reads itself, or through the defs that it calls.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reads {
    pub position: bool,
    /// It has a `Prev` that no `Checked` covers, so an enclosing guard must test for it.
    pub lenient_prev: bool,
}

#[derive(Debug)]
pub enum Kind {
    Int(i64),
    Bool(bool),
    Local(Slot),
    Param(usize),
    State(usize),
    Turn,
    /// The player to move also moved last.
    Repeats,
    Opening,
    /// No transition is legal.
    Stuck,
    HasPrev(usize),
    /// Evaluated only where `HasPrev` holds.
    Prev(usize),
    Arithmetic(Operator, Expr, Expr),
    Compare(Relation, Expr, Expr),
    Not(Expr),
    /// Also stands for `and`, `or` and `=>`.
    If(Expr, Expr, Expr),
    Let(Pattern, Expr, Expr),
    /// The second expression, or a fault unless the first holds. The text says what goes wrong.
    Checked(Expr, &'static str, Expr),
    /// Both ends included.
    Range(Expr, Expr),
    List(Vec<Expr>),
    Join(Expr, Expr),
    Index(Expr, Expr),
    /// The list, the first place and the last.
    Slice(Expr, Expr, Expr),
    /// The list, with the item at a place that is within it replaced by the items of another list.
    Splice(Expr, Expr, Expr),
    Comprehension(Box<Comprehension>),
    /// A function that reduces the items to one value. `all` and `any` stop at the item that decides.
    Fold(Builtin, Box<Comprehension>),
    /// An index into `Game::defs`, whether that def reads the position, and the arguments.
    Call(usize, bool, Vec<Expr>),
    /// Never one of those that `lower/lists.rs` spells out, such as `indices`.
    Function(Builtin, Vec<Expr>),
    Ask(Question, Vec<(Target, Expr)>),
    /// In a strategy: the value in the position that the move leads to.
    After(Expr),
    /// A Conway value, which only the interpreter can hold.
    GameValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down. The divisor is not zero.
    Quotient,
    /// Has the sign of the divisor, which is not zero.
    Remainder,
    Xor,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// Of any two values of one type.
    Equal,
    AtMost,
    AtLeast,
    /// The right side is not zero.
    MultipleOf,
    /// The left side is an item of the right.
    In,
}

#[derive(Debug)]
pub struct Comprehension {
    pub item: Expr,
    pub clauses: Vec<Clause>,
    pub constant: Option<Constant>,
}

/// A loop that does not read the position, in the form in which the interpreter can work it out.
#[derive(Debug)]
pub struct Constant {
    pub written: rules::Expr,
    /// The slots that it reads and does not bind.
    pub free: Vec<Slot>,
}

#[derive(Clone, Debug)]
pub enum Clause {
    Bind(Pattern, Expr),
    /// Every integer from this one on; among a claim's binders only.
    Endless(Slot, Expr),
    Filter(Expr),
}

impl Clause {
    pub fn expr(&self) -> &Expr {
        match self {
            Clause::Bind(_, expr) | Clause::Endless(_, expr) | Clause::Filter(expr) => expr,
        }
    }
}

impl Operator {
    /// The language's operator that has the same value.
    pub fn written(self) -> BinaryOp {
        match self {
            Operator::Add => BinaryOp::Add,
            Operator::Subtract => BinaryOp::Subtract,
            Operator::Multiply => BinaryOp::Multiply,
            Operator::Quotient => BinaryOp::FloorDivide,
            Operator::Remainder => BinaryOp::Remainder,
            Operator::Xor => BinaryOp::Xor,
            Operator::Power => BinaryOp::Power,
        }
    }
}

impl Kind {
    /// The expressions directly inside, in the order of evaluation.
    pub fn operands(&self) -> Vec<&Expr> {
        use Kind::*;
        match self {
            Int(_) | Bool(_) | Local(_) | Param(_) | State(_) | Turn | Repeats | Opening | Stuck | HasPrev(_)
            | Prev(_) | GameValue => Vec::new(),
            Not(a) | After(a) => vec![a],
            Arithmetic(_, a, b) | Compare(_, a, b) | Let(_, a, b) | Checked(a, _, b) => vec![a, b],
            Range(a, b) | Join(a, b) | Index(a, b) => vec![a, b],
            If(a, b, c) | Slice(a, b, c) | Splice(a, b, c) => vec![a, b, c],
            List(items) | Call(_, _, items) | Function(_, items) => items.iter().collect(),
            Comprehension(cases) | Fold(_, cases) => {
                cases.clauses.iter().map(Clause::expr).chain([&cases.item]).collect()
            }
            Ask(_, overrides) => overrides.iter().map(|(_, value)| value).collect(),
        }
    }

    /// Whether it reads the position, its operands aside.
    pub fn is_position(&self) -> bool {
        use Kind::*;
        matches!(self, State(_) | Turn | Repeats | Opening | Stuck | HasPrev(_) | Prev(_) | Call(_, true, _))
    }
}

impl Expr {
    pub(super) fn new(kind: Kind, span: Span) -> Expr {
        let operands = kind.operands();
        let any = |flag: fn(Reads) -> bool| operands.iter().any(|operand| flag(operand.reads));
        let position = kind.is_position() || any(|reads| reads.position);
        let lenient_prev = match &kind {
            Kind::Prev(_) => true,
            Kind::Checked(condition, ..) if matches!(condition.kind, Kind::HasPrev(_)) => false,
            _ => any(|reads| reads.lenient_prev),
        };
        Expr(Arc::new(Node { kind, span, reads: Reads { position, lenient_prev } }))
    }

    /// The same for clones of one expression, and different for any two others that exist at once.
    pub(super) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// Whether it is a name or a literal, which costs nothing and cannot fault.
    pub(super) fn is_atom(&self) -> bool {
        use Kind::*;
        matches!(self.kind, Int(_) | Bool(_) | Local(_) | Param(_) | State(_) | Turn | Repeats | Opening | HasPrev(_))
    }
}

impl std::ops::Deref for Expr {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

/// A long chain of comparisons lowers to a deep expression, so dropping one needs room on the stack.
impl Drop for Node {
    fn drop(&mut self) {
        let kind = std::mem::replace(&mut self.kind, Kind::Stuck);
        deep(|| drop(kind));
    }
}
