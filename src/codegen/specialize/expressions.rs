//! Specializes expressions.

use super::partial::PartialValue;
use super::{Flow, Specializer, Stop};
use crate::codegen::Term;
use crate::interp::Value;
use crate::ir::{Clause, Expr, Kind, Relation};
use crate::lang::rules::Pattern;

impl Specializer<'_, '_> {
    pub(super) fn eval(&mut self, expr: &Expr) -> Flow<PartialValue> {
        self.step()?;
        let top = self.top;
        let value = crate::base::deep(|| self.compound(expr))?;
        // Nothing that a number was worked out from is needed any more.
        if value.term().is_ok() {
            self.top = top;
        }
        match &expr.kind {
            Kind::Let(pattern, ..) => self.unbind(pattern),
            Kind::Comprehension(cases) | Kind::Fold(_, cases) => cases.clauses.iter().for_each(|clause| {
                if let Clause::Bind(pattern, _) = clause {
                    self.unbind(pattern);
                }
            }),
            _ => {}
        }
        Ok(value)
    }

    /// Forgets names that are out of scope, so that no code is spent on keeping their values.
    fn unbind(&mut self, pattern: &Pattern) {
        match pattern {
            Pattern::Slot(slot) => self.store.locals[*slot] = PartialValue::Unset,
            Pattern::List(parts, _) => parts.iter().for_each(|part| self.unbind(part)),
        }
    }

    /// A number or a truth value.
    pub(super) fn term(&mut self, expr: &Expr) -> Flow<Term> {
        let term = self.eval(expr)?.term()?;
        Ok(self.terms.folded(term))
    }

    pub(super) fn eval_all(&mut self, exprs: &[Expr]) -> Flow<Vec<PartialValue>> {
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    fn compound(&mut self, expr: &Expr) -> Flow<PartialValue> {
        Ok(match &expr.kind {
            Kind::Int(number) => self.partial(Value::Int(literal(*number)))?,
            Kind::Bool(truth) => self.constant_truth(*truth),
            Kind::Local(slot) => self.store.locals[*slot].clone(),
            Kind::Param(index) => self.partial(self.interp.params()[*index].clone())?,
            Kind::State(index) => self.store.state[*index].clone(),
            Kind::Turn => PartialValue::Int(self.turn),
            Kind::Repeats => PartialValue::Bool(self.repeats),
            Kind::Opening => PartialValue::Bool(self.opening),
            Kind::Stuck => PartialValue::Bool(self.stuck()?),
            Kind::HasPrev(argument) => PartialValue::Bool(self.previous(*argument)?.0),
            Kind::Prev(argument) => self.previous(*argument)?.1,
            Kind::Arithmetic(operator, a, b) => {
                let (a, b) = (self.eval(a)?.term()?, self.eval(b)?.term()?);
                PartialValue::Int(self.arithmetic(*operator, a, b)?)
            }
            Kind::Compare(relation, a, b) => {
                let (a, b) = (self.eval(a)?, self.eval(b)?);
                PartialValue::Bool(self.compare(*relation, &a, &b)?)
            }
            Kind::Not(a) => {
                let a = self.term(a)?;
                PartialValue::Bool(self.terms.not(a))
            }
            Kind::If(condition, yes, no) => {
                let condition = self.term(condition)?;
                self.branch(condition, |this, truth| this.eval(if truth { yes } else { no }))?
            }
            Kind::Let(pattern, value, body) => {
                self.eval(value).and_then(|value| self.bind(pattern, value))?;
                self.eval(body)?
            }
            Kind::Checked(condition, _, value) => {
                self.term(condition).and_then(|condition| self.check(condition))?;
                self.eval(value)?
            }
            Kind::Range(low, high) => PartialValue::Range(self.term(low)?, self.term(high)?),
            Kind::List(items) => PartialValue::list(self.eval_all(items)?),
            Kind::Join(a, b) => {
                let (a, b) = (self.eval(a)?, self.eval(b)?);
                self.join(&a, &b)?
            }
            Kind::Index(list, place) => {
                let (list, place) = (self.eval(list)?, self.term(place)?);
                self.index(&list, place)?
            }
            Kind::Slice(list, first, last) => {
                let (list, first, last) = (self.eval(list)?, self.term(first)?, self.term(last)?);
                self.slice(&list, first, last)?
            }
            Kind::Splice(list, place, parts) => {
                let (list, place, parts) = (self.eval(list)?, self.term(place)?, self.eval(parts)?);
                self.splice(&list, place, &parts)?
            }
            Kind::Comprehension(cases) => self.beforehand(cases).unwrap_or_else(|| self.comprehension(cases))?,
            Kind::Fold(function, cases) => {
                self.beforehand(cases).unwrap_or_else(|| self.fold_cases(*function, cases))?
            }
            Kind::Call(def, _, args) => self.eval_all(args).and_then(|args| self.call(*def, args))?,
            Kind::Function(function, args) => self.eval_all(args).and_then(|args| self.builtin(*function, &args))?,
            Kind::Ask(question, overrides) => self.ask(*question, overrides)?,
            Kind::After(_) => return Err(Stop::Refused("play follows a strategy")),
            Kind::GameValue => return Err(Stop::Refused("it has a game value")),
        })
    }

    fn previous(&self, argument: usize) -> Flow<(Term, PartialValue)> {
        self.prev.get(&argument).cloned().ok_or(Stop::Refused("it reads a `prev` that positions do not hold"))
    }

    fn compare(&mut self, relation: Relation, a: &PartialValue, b: &PartialValue) -> Flow<Term> {
        Ok(match relation {
            Relation::Equal => self.same(a, b)?,
            Relation::In => self.contains(b, a)?,
            Relation::AtMost => self.terms.at_most(a.term()?, b.term()?),
            Relation::AtLeast => self.terms.at_most(b.term()?, a.term()?),
            Relation::MultipleOf => {
                let rest = self.terms.remainder(a.term()?, b.term()?);
                self.terms.is(rest, 0)
            }
        })
    }

    pub(super) fn bind(&mut self, pattern: &Pattern, value: PartialValue) -> Flow<()> {
        match pattern {
            Pattern::Slot(slot) => {
                self.watch(*slot, &value);
                self.store.locals[*slot] = value;
            }
            Pattern::List(parts, _) => {
                let items = self.exactly(&value, parts.len())?;
                parts.iter().zip(items).try_for_each(|(part, item)| self.bind(part, item))?;
            }
        }
        Ok(())
    }
}

/// The number as written. So that the audit can be tested, a build with debug assertions adds 1 to
/// the number that `WHOWINS_MISCOMPILE` names.
fn literal(number: i64) -> i64 {
    static MISREAD: std::sync::LazyLock<Option<i64>> =
        std::sync::LazyLock::new(|| std::env::var("WHOWINS_MISCOMPILE").ok()?.parse().ok());
    if cfg!(debug_assertions) && *MISREAD == Some(number) { number.saturating_add(1) } else { number }
}
