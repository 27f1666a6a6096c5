//! Precedence: a flat run of operands and operators to a tree.

use super::build::{Built, Parts, TreeBuilder};
use super::grammar::{Pair, Rule};
use super::limits::{MAX_CHAIN, MAX_NESTING, too_deep, too_long};
use super::literals::is_least_magnitude;
use super::tree::{BinaryOp, CompareOp, Expr, ExprKind, LogicOp};
use crate::base::diagnostic::{Diagnostic, Span};

/// The levels of precedence, from loosest to tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Whole,
    Iff,
    Implies,
    Or,
    And,
    Compare,
    Range,
    Xor,
    Sum,
    Product,
    Power,
}

#[derive(Clone, Copy)]
enum Operator {
    Logic(LogicOp),
    Compare(CompareOp),
    Range,
    Binary(BinaryOp),
}

/// The arithmetic operator with this spelling.
pub fn arithmetic(text: &str) -> Option<BinaryOp> {
    Some(match text {
        "+" => BinaryOp::Add,
        "-" => BinaryOp::Subtract,
        "*" => BinaryOp::Multiply,
        "/" => BinaryOp::Divide,
        "//" => BinaryOp::FloorDivide,
        "%" => BinaryOp::Remainder,
        "**" => BinaryOp::Power,
        "++" => BinaryOp::Join,
        "xor" => BinaryOp::Xor,
        _ => return None,
    })
}

impl Operator {
    fn of(pair: &Pair) -> Option<Operator> {
        Some(match pair.as_str() {
            "<=>" => Operator::Logic(LogicOp::Iff),
            "=>" => Operator::Logic(LogicOp::Implies),
            "or" => Operator::Logic(LogicOp::Or),
            "and" => Operator::Logic(LogicOp::And),
            "==" => Operator::Compare(CompareOp::Equal),
            "!=" => Operator::Compare(CompareOp::NotEqual),
            "<" => Operator::Compare(CompareOp::Less),
            "<=" => Operator::Compare(CompareOp::LessOrEqual),
            ">" => Operator::Compare(CompareOp::Greater),
            ">=" => Operator::Compare(CompareOp::GreaterOrEqual),
            "in" => Operator::Compare(CompareOp::In),
            ".." => Operator::Range,
            text if text.starts_with("not") => Operator::Compare(CompareOp::NotIn),
            text => Operator::Binary(arithmetic(text)?),
        })
    }

    fn level(self) -> Level {
        match self {
            Operator::Logic(LogicOp::Iff) => Level::Iff,
            Operator::Logic(LogicOp::Implies) => Level::Implies,
            Operator::Logic(LogicOp::Or) => Level::Or,
            Operator::Logic(LogicOp::And) => Level::And,
            Operator::Compare(_) => Level::Compare,
            Operator::Range => Level::Range,
            Operator::Binary(BinaryOp::Xor) => Level::Xor,
            Operator::Binary(BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Join) => Level::Sum,
            Operator::Binary(BinaryOp::Power) => Level::Power,
            Operator::Binary(_) => Level::Product,
        }
    }

    fn apply(self, left: Expr, right: Expr) -> Expr {
        let span = left.span.to(right.span);
        let left = Box::new(left);
        let kind = match self {
            Operator::Logic(op) => ExprKind::Logic(op, left, Box::new(right)),
            Operator::Compare(op) => ExprKind::Compare(left, vec![(op, right)]),
            Operator::Range => ExprKind::Range(left, Some(Box::new(right))),
            Operator::Binary(op) => ExprKind::Binary(op, left, Box::new(right)),
        };
        Expr { kind, span }
    }
}

fn next_operator(parts: &mut Parts) -> Option<Operator> {
    parts.peek().and_then(Operator::of)
}

impl TreeBuilder<'_> {
    /// Builds all the operands and operators left in `parts`.
    pub fn operators(&mut self, parts: &mut Parts) -> Built<Expr> {
        self.tighter_than(Level::Whole, parts)
    }

    fn tighter_than(&mut self, floor: Level, parts: &mut Parts) -> Built<Expr> {
        self.subtree(|this| {
            let mut left = this.prefixed(floor, parts)?;
            while let Some(level) = next_operator(parts).map(Operator::level).filter(|&level| level > floor) {
                left = match level {
                    Level::Range => this.range_from(left, parts)?,
                    _ => this.chain(left, level, parts)?,
                };
            }
            Ok(left)
        })
    }

    fn prefixed(&mut self, floor: Level, parts: &mut Parts) -> Built<Expr> {
        let Some(prefix) = parts.optional(Rule::prefix) else { return self.operand(parts) };
        let span = self.span(&prefix);
        let is_not = prefix.as_str() == "not";
        if is_not && floor > Level::And {
            return Err(Diagnostic::error("`not` needs parentheses here").at(span).help("write `a == (not b)`"));
        }
        if !is_not && let Some(number) = parts.peek().filter(|pair| is_least_magnitude(pair)).cloned() {
            return self.least_integer(span, number, parts);
        }
        if self.prefixes == MAX_NESTING {
            return Err(too_deep(span));
        }
        self.prefixes += 1;
        let operand = Box::new(self.tighter_than(if is_not { Level::And } else { Level::Product }, parts)?);
        self.prefixes -= 1;
        self.rise(1, span)?;
        let span = span.to(operand.span);
        Ok(Expr { kind: if is_not { ExprKind::Not(operand) } else { ExprKind::Negate(operand) }, span })
    }

    fn least_integer(&mut self, sign: Span, number: Pair, parts: &mut Parts) -> Built<Expr> {
        parts.next();
        if parts.peek().is_some_and(|next| next.as_rule() == Rule::index || next.as_str() == "**") {
            // These bind tighter than the minus sign, so the digits stand alone, and alone they do not fit in 64 bits.
            self.integer(&number)?;
        }
        Ok(Expr { kind: ExprKind::Int(i64::MIN), span: sign.to(self.span(&number)) })
    }

    fn range_from(&mut self, low: Expr, parts: &mut Parts) -> Built<Expr> {
        let dots = parts.required();
        let range = if dots.as_rule() == Rule::endless {
            Expr { span: low.span.to(self.span(&dots)), kind: ExprKind::Range(Box::new(low), None) }
        } else {
            Operator::Range.apply(low, self.tighter_than(Level::Range, parts)?)
        };
        if let Some(more) = parts.peek().filter(|next| next.as_str() == "..") {
            return Err(Diagnostic::error("a range has two ends and no step")
                .at(self.span(more))
                .help("for every second number, write `[2 * i for i in 0..5]`"));
        }
        self.rise(1, range.span)?;
        Ok(range)
    }

    /// Joins `first` to the operands that follow it by operators of one level.
    fn chain(&mut self, first: Expr, level: Level, parts: &mut Parts) -> Built<Expr> {
        let mut links = Vec::new();
        let mut span = first.span;
        while let Some(operator) = next_operator(parts).filter(|operator| operator.level() == level) {
            parts.next();
            let operand = self.tighter_than(level, parts)?;
            if links.len() + 1 == MAX_CHAIN {
                return Err(too_long(operand.span, "operands"));
            }
            span = span.to(operand.span);
            links.push((operator, operand));
        }
        self.rise(links.len(), span)?;
        Ok(match level {
            Level::Compare => {
                let links = links.into_iter().filter_map(|link| match link {
                    (Operator::Compare(op), operand) => Some((op, operand)),
                    _ => None,
                });
                Expr { kind: ExprKind::Compare(Box::new(first), links.collect()), span }
            }
            Level::Implies | Level::Power => {
                let Some(mut tail) = links.pop() else { return Ok(first) };
                while let Some((operator, operand)) = links.pop() {
                    tail = (operator, tail.0.apply(operand, tail.1));
                }
                tail.0.apply(first, tail.1)
            }
            _ => links.into_iter().fold(first, |left, (operator, right)| operator.apply(left, right)),
        })
    }
}
