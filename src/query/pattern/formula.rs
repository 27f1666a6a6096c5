//! The expressions that guesses are made of. They display as the rule language writes them.

use std::fmt::{self, Display};

use super::words::joined;
use crate::interp::Value;
use crate::lang::rules::{Builtin, Question};

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Int(i64),
    Bool(bool),
    /// A name, or in a sentence a symbol such as `√5`.
    Name(String),
    /// Terms with their factors, none of which is 0. A factor without a term is a constant.
    Sum(Vec<(i64, Option<Formula>)>),
    Binary(Operator, Box<[Formula; 2]>),
    /// `a <= b <= c`
    Between(Box<[Formula; 3]>),
    Not(Box<Formula>),
    If(Box<[Formula; 3]>),
    /// A name, its value, and the body.
    Let(String, Box<[Formula; 2]>),
    List(Vec<Formula>),
    /// `[n for n in list if condition]`
    Filter(String, Box<[Formula; 2]>),
    /// `all(condition for i in list)`
    All(String, Box<[Formula; 2]>),
    Index(Box<[Formula; 2]>),
    Call(Builtin, Vec<Formula>),
    Ask(Question, Vec<Override>),
    /// Parentheses that a reader likes, though the language may not need them.
    Group(Box<Formula>),
}

/// `pile = n + 1`
#[derive(Clone, Debug, PartialEq)]
pub struct Override(pub String, pub Formula);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Iff,
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    AtLeast,
    In,
    NotIn,
    Range,
    Xor,
    Times,
    Quotient,
    Remainder,
    Power,
}

/// From the loosest binding to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Open,
    Iff,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Xor,
    Sum,
    Product,
    Negation,
    Power,
    Primary,
}

impl Operator {
    /// Its sign; and its own precedence, then the least that each operand may have without parentheses.
    fn syntax(self) -> (&'static str, [Precedence; 3]) {
        use Precedence::*;
        let (comparison, product) = ([Comparison, Range, Range], [Product, Product, Negation]);
        match self {
            Operator::Iff => (" <=> ", [Iff, Or, Or]),
            Operator::Or => (" or ", [Or; 3]),
            Operator::And => (" and ", [And; 3]),
            Operator::Equal => (" == ", comparison),
            Operator::NotEqual => (" != ", comparison),
            Operator::Less => (" < ", comparison),
            Operator::AtMost => (" <= ", comparison),
            Operator::AtLeast => (" >= ", comparison),
            Operator::In => (" in ", comparison),
            Operator::NotIn => (" not in ", comparison),
            Operator::Range => ("..", [Range, Xor, Xor]),
            Operator::Xor => (" xor ", [Xor; 3]),
            Operator::Times => (" * ", product),
            Operator::Quotient => (" // ", product),
            Operator::Remainder => (" % ", product),
            Operator::Power => (" ** ", [Power, Primary, Power]),
        }
    }

    pub fn of(self, left: impl Into<Formula>, right: impl Into<Formula>) -> Formula {
        Formula::Binary(self, Box::new([left.into(), right.into()]))
    }

    /// `a xor b xor c`; `None` if there are no parts.
    pub fn chain(self, parts: impl IntoIterator<Item = Formula>) -> Option<Formula> {
        parts.into_iter().reduce(|left, right| self.of(left, right))
    }
}

impl Formula {
    pub fn name(name: impl Into<String>) -> Formula {
        Formula::Name(name.into())
    }

    pub fn list<T: Into<Formula>>(items: impl IntoIterator<Item = T>) -> Formula {
        Formula::List(items.into_iter().map(Into::into).collect())
    }

    pub fn call<T: Into<Formula>>(function: Builtin, args: impl IntoIterator<Item = T>) -> Formula {
        Formula::Call(function, args.into_iter().map(Into::into).collect())
    }

    /// `2 * x - y + 1`, with the terms in the order given.
    pub fn sum<'a>(terms: impl IntoIterator<Item = (i64, Option<&'a Formula>)>) -> Formula {
        let terms: Vec<_> = terms.into_iter().filter(|(factor, _)| *factor != 0).collect();
        match terms[..] {
            [] => Formula::Int(0),
            [(constant, None)] => Formula::Int(constant),
            [(1, Some(term))] => term.clone(),
            _ => Formula::Sum(terms.into_iter().map(|(factor, term)| (factor, term.cloned())).collect()),
        }
    }

    /// `n + 1`, `n - 1` or `n`
    pub fn plus(&self, constant: i64) -> Formula {
        Formula::sum([(1, Some(self)), (constant, None)])
    }

    pub fn minus(&self, other: &Formula) -> Formula {
        Formula::sum([(1, Some(self)), (-1, Some(other))])
    }

    pub fn remainder(&self, divisor: impl Into<Formula>) -> Formula {
        Operator::Remainder.of(self.operand(), divisor.into().operand())
    }

    pub fn quotient(&self, divisor: i64) -> Formula {
        Operator::Quotient.of(self.operand(), divisor)
    }

    pub fn equals(self, other: impl Into<Formula>) -> Formula {
        Operator::Equal.of(self, other)
    }

    pub fn negated(self) -> Formula {
        Formula::Not(Box::new(self))
    }

    pub fn index(self, place: Formula) -> Formula {
        Formula::Index(Box::new([self, place]))
    }

    /// An `if`, in parentheses.
    pub fn choose(self, yes: impl Into<Formula>, no: impl Into<Formula>) -> Formula {
        Formula::If(Box::new([self, yes.into(), no.into()])).grouped()
    }

    pub fn grouped(self) -> Formula {
        Formula::Group(Box::new(self))
    }

    /// In parentheses if it has any operator outside brackets.
    pub fn operand(&self) -> Formula {
        if self.precedence() == Precedence::Primary { self.clone() } else { self.clone().grouped() }
    }

    /// The bytes that it takes when printed.
    pub fn width(&self) -> usize {
        self.to_string().len()
    }

    fn precedence(&self) -> Precedence {
        match self {
            Formula::If(_) | Formula::Let(..) => Precedence::Open,
            Formula::Not(_) => Precedence::Not,
            Formula::Between(_) => Precedence::Comparison,
            Formula::Binary(operator, _) => operator.syntax().1[0],
            Formula::Sum(_) => Precedence::Sum,
            Formula::Int(..0) => Precedence::Negation,
            _ => Precedence::Primary,
        }
    }

    /// Displays in parentheses if it binds more loosely than `least`.
    fn at(&self, least: Precedence) -> impl Display {
        fmt::from_fn(move |out| if self.precedence() < least { write!(out, "({self})") } else { self.fmt(out) })
    }
}

impl From<i64> for Formula {
    fn from(number: i64) -> Formula {
        Formula::Int(number)
    }
}

impl<T: Into<Formula> + Clone> From<&T> for Formula {
    fn from(borrowed: &T) -> Formula {
        borrowed.clone().into()
    }
}

impl From<Value> for Formula {
    fn from(value: Value) -> Formula {
        match value {
            Value::Int(number) => Formula::Int(number),
            Value::Bool(truth) => Formula::Bool(truth),
            list => Formula::list(list.iter()),
        }
    }
}

impl Display for Override {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} = {}", self.0, self.1)
    }
}

impl Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Formula::Int(number) => write!(out, "{number}"),
            Formula::Bool(truth) => write!(out, "{truth}"),
            Formula::Name(name) => out.write_str(name),
            Formula::Sum(terms) => terms.iter().enumerate().try_for_each(|(place, (factor, term))| {
                let (sign, least) = match (place, *factor < 0) {
                    (0, false) => ("", Precedence::Sum),
                    (0, true) => ("-", Precedence::Negation),
                    (_, false) => (" + ", Precedence::Product),
                    (_, true) => (" - ", Precedence::Product),
                };
                match (factor.unsigned_abs(), term) {
                    (size, None) => write!(out, "{sign}{size}"),
                    (1, Some(term)) => write!(out, "{sign}{}", term.at(least)),
                    (size, Some(term)) => write!(out, "{sign}{size} * {}", term.at(Precedence::Negation)),
                }
            }),
            Formula::Binary(operator, sides) => {
                let (sign, [_, left, right]) = operator.syntax();
                write!(out, "{}{sign}{}", sides[0].at(left), sides[1].at(right))
            }
            Formula::Between(parts) => {
                out.write_str(&joined(parts.iter().map(|part| part.at(Precedence::Range)), " <= "))
            }
            Formula::Not(inner) => write!(out, "not {}", inner.at(Precedence::Not)),
            Formula::If(parts) => write!(out, "if {} then {} else {}", parts[0], parts[1], parts[2]),
            Formula::Let(name, parts) => write!(out, "let {name} = {}; {}", parts[0], parts[1]),
            Formula::List(items) => write!(out, "[{}]", joined(items, ", ")),
            Formula::Filter(name, parts) => write!(out, "[{name} for {name} in {} if {}]", parts[0], parts[1]),
            Formula::All(name, parts) => write!(out, "all({} for {name} in {})", parts[1], parts[0]),
            Formula::Index(parts) => write!(out, "{}[{}]", parts[0].at(Precedence::Primary), parts[1]),
            Formula::Call(function, args) => write!(out, "{}({})", function.name(), joined(args, ", ")),
            Formula::Ask(question, settings) => {
                let short = |setting: &Override| match setting {
                    Override(name, Formula::Name(value)) if name == value => name.clone(),
                    _ => setting.to_string(),
                };
                write!(out, "{}({})", question.name(), joined(settings.iter().map(short), ", "))
            }
            Formula::Group(inner) => write!(out, "({inner})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::query::{Job, Program, Setup};

    /// A random formula, and its value by Rust's arithmetic.
    fn random(random_bits: &mut fastrand::Rng, depth: u32) -> (Formula, i64) {
        if depth == 0 {
            let number = random_bits.i64(0..9);
            return (number.into(), number);
        }
        let [(a, x), (b, y)] = [(); 2].map(|()| {
            let depth = random_bits.u32(0..depth);
            random(random_bits, depth)
        });
        let [f, g] = [(); 2].map(|()| random_bits.i64(-2..3));
        match random_bits.u32(0..6) {
            0 => (Formula::sum([(f, Some(&a)), (g, Some(&b)), (f, None)]), f * x + g * y + f),
            1 => (Operator::Times.of(a, b), x * y),
            2 => (Operator::Quotient.of(a, 3), x.div_euclid(3)),
            3 => (Operator::Remainder.of(a, 5), x.rem_euclid(5)),
            4 if x >= 0 && y >= 0 => (Operator::Xor.of(a, b), x ^ y),
            _ => (Formula::If(Box::new([Operator::Less.of(&a, &b).negated(), a, b])), x.max(y)),
        }
    }

    #[test]
    fn the_printed_text_means_what_the_formula_does() {
        let (program, setup) = (Program::load("test", b"state pile = 0").unwrap(), Setup::default());
        let (job, mut random_bits) = (Job::new(&program, Vec::new(), &setup), fastrand::Rng::with_seed(1));
        for _ in 0..500 {
            let (formula, value) = random(&mut random_bits, 4);
            assert_eq!(job.eval(&formula.to_string()).unwrap(), Value::Int(value), "{formula}");
        }
    }
}
