//! Writes a condition out as a formula that keeps its `and`, `or` and `<=>` as they stand.

use super::{Paths, Term};
use crate::base::deep;
use crate::ir::{Expr, Kind, Relation};
use crate::lang::rules::Question;
use crate::logic::formulas::{Formula, Work};
use crate::logic::symbolic::{Evaluator, Linear, Lists, Try};

impl Evaluator<'_, Paths<'_>> {
    /// Whether a condition is better written out first than forked on part by part.
    pub(super) fn is_compound(&self, expr: &Expr) -> bool {
        matches!(expr.kind, Kind::If(..) | Kind::Compare(Relation::In, ..))
    }

    /// Where the condition holds, and where it faults.
    pub fn written_out(&mut self, expr: &Expr) -> Work<[Formula; 2]> {
        deep(|| match &expr.kind {
            Kind::Not(inner) => self.written_out(inner).map(|[holds, faults]| [holds.negated(), faults]),
            Kind::If(test, yes, no) => {
                let [test, faults] = self.written_out(test)?;
                let (yes, no) = (self.supposing(&test, yes)?, self.supposing(&test.negated(), no)?);
                Ok([Formula::choice(&test, &yes[0], &no[0]), faults.or(&Formula::choice(&test, &yes[1], &no[1]))])
            }
            Kind::Compare(Relation::Equal, a, b) if is_condition(a) || is_condition(b) => {
                let ([a, first], [b, second]) = (self.written_out(a)?, self.written_out(b)?);
                Ok([Formula::iff(a, b), first.or(&second)])
            }
            _ => {
                let tree = self.explore(&mut |this| this.leaf(expr))?;
                Ok([tree.formula(&|leaf| leaf.clone().unwrap_or(Formula::FALSE)), tree.faults()])
            }
        })
    }

    fn supposing(&mut self, test: &Formula, expr: &Expr) -> Work<[Formula; 2]> {
        if self.theory.solver.excludes(&[&self.theory.context(), test])? {
            return Ok([Formula::FALSE, Formula::FALSE]);
        }
        self.theory.known.push(test.clone());
        let written = self.written_out(expr);
        self.theory.known.pop();
        written
    }

    fn leaf(&mut self, expr: &Expr) -> Try<Formula> {
        let Kind::Compare(Relation::In, item, list) = &expr.kind else {
            return Ok(Formula::constant(self.eval(expr)?.truth()));
        };
        let (item, list) = (self.eval(item)?, self.eval(list)?);
        if let (Some(options), Term::List(_)) =
            (list.built_items().iter().map(|other| same(&item, other)).collect::<Option<Vec<_>>>(), &list)
        {
            return Ok(Formula::any(options));
        }
        Ok(Formula::constant(self.theory.place_of(&list, &item)?.is_some()))
    }
}

fn is_condition(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Bool(_) | Kind::Not(_) | Kind::Compare(..) => true,
        Kind::Ask(Question::Wins | Question::Loses | Question::Draws, _) => true,
        Kind::If(_, yes, no) => deep(|| is_condition(yes) || is_condition(no)),
        _ => false,
    }
}

/// `None` for ranges, and for numbers that are too large.
fn same(a: &Term, b: &Term) -> Option<Formula> {
    match (a, b) {
        (Term::List(a), Term::List(b)) if a.len() != b.len() => Some(Formula::FALSE),
        (Term::List(a), Term::List(b)) => {
            a.iter().zip(b.iter()).map(|(a, b)| same(a, b)).collect::<Option<Vec<_>>>().map(Formula::all)
        }
        _ if a.is_list() || b.is_list() => None,
        _ => Some(Formula::equal(&a.form().subtract(&b.form()).ok()?, &0.into())),
    }
}
