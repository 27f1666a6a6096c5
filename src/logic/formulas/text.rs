//! Formulas as text.

use super::{Atom, Formula, Sign, Sum, Var};
use crate::base::deep;
use crate::logic::symbolic::Linear;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// For people.
    Math,
    /// The rule language.
    Rules,
    /// The text of a test depends only on how the test is written, and not on what its atoms are. So Lean sees
    /// the same in a formula with new names as in a definition that is applied to them.
    Lean,
}

/// Tests that have words of their own, such as `turn = Zita`: by the variable, a value, and whether they are equal.
pub type Special<'a> = dyn Fn(Var, i64, bool) -> Option<String> + 'a;

pub struct Names<'a> {
    pub notation: Notation,
    /// The text of each variable, which needs no brackets round it.
    pub name: &'a dyn Fn(Var) -> String,
    pub special: &'a Special<'a>,
    /// Atoms that go by a letter.
    pub letters: &'a [(Atom, &'a str)],
}

impl Notation {
    fn pick(self, texts: [&str; 3]) -> &str {
        texts[self as usize]
    }
}

impl<'a> Names<'a> {
    pub fn plain(notation: Notation, name: &'a dyn Fn(Var) -> String) -> Names<'a> {
        Names { notation, name, special: &|_, _, _| None, letters: &[] }
    }

    pub fn sum(&self, sum: &Sum) -> String {
        let (minus, is_alone) = (self.notation.pick(["−", "-", "-"]), sum.as_atom().is_some());
        let term = |(atom, factor): &(Atom, i64)| {
            let text = match atom {
                _ if self.letter(atom).is_some() => self.atom(atom),
                Atom::Remainder(_)
                    if !is_alone && (self.notation == Notation::Math || factor.abs() > 1 || *factor < 0) =>
                {
                    format!("({})", self.atom(atom))
                }
                Atom::Quotient(..) if self.notation != Notation::Math && *factor != 1 => {
                    format!("({})", self.atom(atom))
                }
                _ => self.atom(atom),
            };
            let times = if factor.abs() == 1 {
                String::new()
            } else {
                format!("{} {} ", factor.abs(), self.notation.pick(["·", "*", "*"]))
            };
            (*factor < 0, times + &text)
        };
        let mut parts: Vec<(bool, String)> = sum.terms.iter().map(term).collect();
        parts.extend(
            (sum.constant != 0 || parts.is_empty())
                .then(|| (sum.constant < 0, sum.constant.unsigned_abs().to_string())),
        );
        parts.sort_by_key(|(is_negative, _)| *is_negative);
        let signed = parts.iter().enumerate().map(|(place, (is_negative, text))| match (place, is_negative) {
            (0, false) => text.clone(),
            (0, true) => format!("{minus}{text}"),
            (_, false) => format!(" + {text}"),
            (_, true) => format!(" {minus} {text}"),
        });
        signed.collect()
    }

    /// A sum that can stand beside any operator.
    pub fn operand(&self, sum: &Sum) -> String {
        let is_call =
            matches!(sum.as_atom(), Some(Atom::Least(_) | Atom::Greatest(_))) && self.notation != Notation::Lean;
        match is_call || sum.as_var().is_some() || sum.as_constant().is_some_and(|constant| constant >= 0) {
            true => self.sum(sum),
            false => format!("({})", self.sum(sum)),
        }
    }

    fn letter(&self, atom: &Atom) -> Option<&str> {
        self.letters.iter().find(|(own, _)| own == atom).map(|(_, letter)| *letter)
    }

    pub fn atom(&self, atom: &Atom) -> String {
        let notation = self.notation;
        match atom {
            _ if let Some(letter) = self.letter(atom) => letter.into(),
            Atom::Var(var) => (self.name)(*var),
            Atom::Remainder(parts) => {
                format!("{} {} {}", self.operand(&parts[0]), notation.pick(["mod", "%", "%"]), self.operand(&parts[1]))
            }
            Atom::Quotient(number, divisor) if notation == Notation::Math => {
                format!("⌊{} / {divisor}⌋", self.operand(number))
            }
            Atom::Quotient(number, divisor) => {
                format!("{} {} {divisor}", self.operand(number), notation.pick(["", "//", "/"]))
            }
            Atom::Greatest(parts) if notation != Notation::Lean && parts[0] == parts[1].times(-1) => {
                format!("{}{}{}", notation.pick(["|", "abs(", ""]), self.sum(&parts[0]), notation.pick(["|", ")", ""]))
            }
            Atom::Least(parts) | Atom::Greatest(parts) => {
                let name = if matches!(atom, Atom::Least(_)) { "min" } else { "max" };
                match notation {
                    Notation::Lean => format!("{name} {} {}", self.operand(&parts[0]), self.operand(&parts[1])),
                    _ => format!("{name}({}, {})", self.sum(&parts[0]), self.sum(&parts[1])),
                }
            }
            Atom::If(parts) => {
                let (test, [yes, no]) = (self.formula(&parts.0), parts.1.each_ref().map(|arm| self.sum(arm)));
                match notation {
                    Notation::Math => format!("({yes} if {test}, else {no})"),
                    Notation::Rules => format!("(if {test} then {yes} else {no})"),
                    Notation::Lean => format!("(if {test} then {yes} else {no} : Int)"),
                }
            }
        }
    }

    pub fn formula(&self, formula: &Formula) -> String {
        let notation = self.notation;
        deep(|| match formula {
            _ if let Some(truth) = formula.as_constant() => {
                notation.pick(if truth { ["always", "true", "True"] } else { ["never", "false", "False"] }).into()
            }
            Formula::Test(sum, sign) => self.test(sum, *sign),
            Formula::Is(var, sum) => {
                format!("{} {} {}", (self.name)(*var), notation.pick(["=", "==", "="]), self.sum(sum))
            }
            Formula::Holds(var) => (self.name)(*var),
            Formula::All(parts) => self.listed(parts, true).join(self.joint(true)),
            Formula::Any(parts) => match &self.listed(parts, false)[..] {
                [only] if parts.len() > 1 && notation == Notation::Math => only[1..only.len() - 1].into(),
                texts => texts.join(self.joint(false)),
            },
            Formula::Not(inner) => format!("{} {}", notation.pick(["not", "not", "¬"]), self.bracketed(inner, true)),
            Formula::Iff(sides) => {
                let [a, b] = sides.each_ref().map(|side| self.bracketed(side, false));
                format!("{a} {} {b}", notation.pick(["exactly when", "<=>", "↔"]))
            }
            Formula::Named(named) if notation == Notation::Lean => {
                format!(
                    "{} ⟨{}⟩",
                    named.0,
                    named.1.iter().map(|var| (self.name)(*var)).collect::<Vec<String>>().join(", ")
                )
            }
            Formula::Named(named) => self.bracketed(&named.2, false),
        })
    }

    fn bracketed(&self, formula: &Formula, even_tests: bool) -> String {
        match formula {
            Formula::Holds(_) | Formula::Named(_) | Formula::Not(_) => self.formula(formula),
            Formula::Test(..) | Formula::Is(..) if !even_tests => self.formula(formula),
            Formula::All(parts) | Formula::Any(parts) if !even_tests && !parts.is_empty() => {
                let is_all = matches!(formula, Formula::All(_));
                match &self.listed(parts, is_all)[..] {
                    [only] => only.clone(),
                    texts => format!("({})", texts.join(self.joint(is_all))),
                }
            }
            _ => format!("({})", self.formula(formula)),
        }
    }

    fn joint(&self, is_all: bool) -> &str {
        self.notation.pick(if is_all { [" and ", " and ", " ∧ "] } else { [" or ", " or ", " ∨ "] })
    }

    /// The text of each part. Except in Lean, those that list values of one term, or bound it on both sides, are joined.
    fn listed(&self, parts: &[Formula], is_all: bool) -> Vec<String> {
        let (mut texts, mut left) = (Vec::new(), parts.iter().collect::<Vec<&Formula>>());
        while !left.is_empty() {
            let first = left.remove(0);
            let text = match first {
                _ if self.notation == Notation::Lean => None,
                Formula::Test(sum, Sign::NotNegative) if is_all => self.between(sum, &mut left),
                Formula::Test(sum, sign) if *sign == if is_all { Sign::NotZero } else { Sign::Zero } => {
                    self.among(sum, *sign, &mut left)
                }
                _ => None,
            };
            texts.push(text.unwrap_or_else(|| deep(|| self.bracketed(first, false))));
        }
        texts
    }

    /// `1 ≤ k ≤ m`, for a constant lower bound and the first upper bound of its term that is left.
    fn between(&self, lower: &Sum, left: &mut Vec<&Formula>) -> Option<String> {
        let (term, side) = lower.direction();
        let (atom, at_most) = (term.as_atom().filter(|_| side > 0)?, self.notation.pick(["≤", "<=", ""]));
        let upper = |part: &&Formula| match part {
            Formula::Test(sum, Sign::NotNegative) if sum.terms.contains(&(atom.clone(), -1)) => Some(sum.plus(&term)),
            _ => None,
        };
        let (place, high) = left.iter().map(upper).enumerate().find_map(|(place, high)| Some((place, high?)))?;
        left.remove(place);
        Some(format!(
            "{} {at_most} {} {at_most} {}",
            self.sum(&(-lower.constant).into()),
            self.sum(&term),
            self.sum(&high)
        ))
    }

    /// `n mod 13 = 0 or 7`, for this test and the like ones that are left.
    fn among(&self, sum: &Sum, sign: Sign, left: &mut Vec<&Formula>) -> Option<String> {
        let (term, mut values) = (sum.direction().0, vec![-sum.constant]);
        let special = |value: i64| term.as_var().and_then(|var| (self.special)(var, value, true));
        if term.terms.iter().any(|(_, factor)| *factor < 0) || special(-sum.constant).is_some() {
            return None;
        }
        left.retain(|part| match part {
            Formula::Test(other, own)
                if *own == sign && other.terms == sum.terms && special(-other.constant).is_none() =>
            {
                values.push(-other.constant);
                false
            }
            _ => true,
        });
        values.sort_unstable();
        let values: Vec<String> = values.into_iter().map(|value| self.sum(&value.into())).collect();
        let ((last, others), term) = (values.split_last().filter(|_| values.len() > 1)?, self.sum(&term));
        Some(match (self.notation, sign) {
            (Notation::Math, Sign::Zero) => format!("({term} = {} or {last})", others.join(", ")),
            (Notation::Math, _) => format!("{term} ≠ {}", values.join(", ")),
            (_, Sign::Zero) => format!("{term} in [{}]", values.join(", ")),
            _ => format!("{term} not in [{}]", values.join(", ")),
        })
    }

    /// With every factor positive, on the side where it is.
    fn test(&self, sum: &Sum, sign: Sign) -> String {
        if let [(Atom::Var(var), 1)] = sum.terms[..]
            && sign != Sign::NotNegative
            && let Some(text) = (self.special)(var, -sum.constant, sign == Sign::Zero)
        {
            return text;
        }
        let side = |side: i64| {
            let terms = sum.terms.iter().filter(|(_, factor)| factor.signum() == side);
            Sum { terms: terms.map(|(atom, factor)| (atom.clone(), factor.abs())).collect(), constant: 0 }
        };
        let (more, less, constant, notation) = (side(1), side(-1), sum.constant, self.notation);
        let (a, relation, b) = match sign {
            Sign::NotNegative if less.terms.is_empty() => (more, notation.pick(["≥", ">=", "≥"]), (-constant).into()),
            Sign::NotNegative if constant == -1 && !more.terms.is_empty() => (less, "<", more),
            Sign::NotNegative => (less, notation.pick(["≤", "<=", "≤"]), more.offset(constant)),
            Sign::Zero => (more, notation.pick(["=", "==", "="]), less.offset(-constant)),
            Sign::NotZero => (more, notation.pick(["≠", "!=", "≠"]), less.offset(-constant)),
        };
        format!("{} {relation} {}", self.sum(&a), self.sum(&b))
    }
}
