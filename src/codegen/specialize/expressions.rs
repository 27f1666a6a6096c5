//! Specializes expressions.

use super::partial::PartialValue;
use super::{Flow, Specializer, Stop};
use crate::codegen::Term;
use crate::interp::Value;
use crate::lang::rules::{BinaryOp, CompareOp, Expr, ExprKind, LogicOp, Pattern};

impl Specializer<'_, '_> {
    pub(super) fn eval(&mut self, expr: &Expr) -> Flow<PartialValue> {
        self.step()?;
        crate::base::deep(|| self.compound(expr))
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
            ExprKind::Int(number) => self.partial(Value::Int(literal(*number)))?,
            ExprKind::Bool(truth) => self.constant_truth(*truth),
            ExprKind::Local(slot) => self.scene.locals[*slot].clone(),
            ExprKind::Held(argument) => {
                let (variable, place) = self.scene.held[*argument];
                self.items(&self.scene.state[variable].clone())?.swap_remove(place)
            }
            ExprKind::Param(index) => self.partial(self.interp.params()[*index].clone())?,
            ExprKind::State(index) => self.scene.state[*index].clone(),
            ExprKind::Turn => PartialValue::Int(self.turn),
            ExprKind::Last if self.interp.rules.is_puzzle() => PartialValue::Int(self.turn),
            ExprKind::Last => PartialValue::Int(self.next_player(self.repeats)),
            ExprKind::Opening => PartialValue::Bool(self.opening),
            ExprKind::Stuck => PartialValue::Bool(self.stuck()?),
            ExprKind::HasPrev(argument) => PartialValue::Bool(self.previous(*argument)?.0),
            ExprKind::Prev { argument, soft } => {
                let (present, value) = self.previous(*argument)?;
                match self.terms.truth(present) {
                    Some(false) if *soft => return Err(Stop::Missing),
                    None if *soft => return Err(Stop::Refused("one operand reads two arguments of `prev`")),
                    _ => self.check(present).map(|()| value)?,
                }
            }
            ExprKind::Negate(a) => {
                let a = self.term(a)?;
                PartialValue::Int(self.terms.scale(a, -1))
            }
            ExprKind::Not(a) => {
                let a = self.term(a)?;
                PartialValue::Bool(self.terms.not(a))
            }
            ExprKind::Binary(op, a, b) => {
                let (a, b) = (self.eval(a)?, self.eval(b)?);
                self.binary(*op, &a, &b)?
            }
            ExprKind::Logic(op, a, b) => {
                let a = self.term(a)?;
                match op {
                    LogicOp::Iff => {
                        let b = self.term(b)?;
                        PartialValue::Bool(self.terms.equal(a, b))
                    }
                    _ => self.branch(a, |this, truth| match truth == (*op == LogicOp::Or) {
                        true => Ok(this.constant_truth(*op != LogicOp::And)),
                        false => this.eval(b),
                    })?,
                }
            }
            ExprKind::Compare(first, links) => {
                let first = self.eval(first)?;
                self.chain(&first, links)?
            }
            ExprKind::Range(low, high) => PartialValue::Range(self.term(low)?, self.term(high)?),
            ExprKind::If(condition, yes, no) => {
                let condition = self.term(condition)?;
                self.branch(condition, |this, truth| this.eval(if truth { yes } else { no }))?
            }
            ExprKind::Let(pattern, value, body) => {
                let value = self.eval(value)?;
                self.bind(pattern, value)?;
                self.eval(body)?
            }
            ExprKind::List(items) => PartialValue::list(self.eval_all(items)?),
            ExprKind::Comprehension(item, clauses) => match self.beforehand(expr) {
                Some(value) => value?,
                None => self.comprehension(item, clauses)?,
            },
            ExprKind::Index(list, place) => {
                let (list, place) = (self.eval(list)?, self.term(place)?);
                self.index(&list, place)?
            }
            ExprKind::Slice(list, first, last) => {
                let (list, first, last) = (self.eval(list)?, self.term(first)?, self.term(last)?);
                self.slice(&list, first, last)?
            }
            ExprKind::Call(def, args) => {
                let args = self.eval_all(args)?;
                self.call(*def, args)?
            }
            ExprKind::Builtin(function, args) => self.builtin(*function, args, expr)?,
            ExprKind::Ask(question, overrides) => self.ask(*question, overrides)?,
            ExprKind::After(_) => return Err(Stop::Refused("play follows a strategy")),
            ExprKind::Game(_) => return Err(Stop::Refused("it has a game value")),
        })
    }

    pub(super) fn previous(&self, argument: usize) -> Flow<(Term, PartialValue)> {
        self.prev.get(&argument).cloned().ok_or(Stop::Refused("it reads a `prev` that positions do not hold"))
    }

    /// The player to move if `same` holds, else the other one.
    pub(super) fn next_player(&mut self, same: Term) -> Term {
        let one = self.terms.constant(1);
        let other = self.terms.subtract(one, self.turn);
        self.terms.select(same, self.turn, other)
    }

    pub(super) fn binary(&mut self, op: BinaryOp, a: &PartialValue, b: &PartialValue) -> Flow<PartialValue> {
        if op == BinaryOp::Join {
            self.join(a, b)
        } else {
            self.arithmetic(op, a.term()?, b.term()?).map(PartialValue::Int)
        }
    }

    fn chain(&mut self, left: &PartialValue, links: &[(CompareOp, Expr)]) -> Flow<PartialValue> {
        let Some(((op, next), rest)) = links.split_first() else { return Ok(self.constant_truth(true)) };
        let right = self.eval(next)?;
        let holds = self.compare(*op, left, &right)?;
        if rest.is_empty() {
            return Ok(PartialValue::Bool(holds));
        }
        let never = self.constant_truth(false);
        self.when(holds, never, |this| crate::base::deep(|| this.chain(&right, rest)))
    }

    pub(super) fn compare(&mut self, op: CompareOp, a: &PartialValue, b: &PartialValue) -> Flow<Term> {
        let holds = match op {
            CompareOp::Equal | CompareOp::NotEqual => self.same(a, b)?,
            CompareOp::In | CompareOp::NotIn => self.contains(b, a)?,
            CompareOp::Less => self.terms.less(a.term()?, b.term()?),
            CompareOp::LessOrEqual => self.terms.at_most(a.term()?, b.term()?),
            CompareOp::Greater => self.terms.less(b.term()?, a.term()?),
            CompareOp::GreaterOrEqual => self.terms.at_most(b.term()?, a.term()?),
        };
        Ok(if matches!(op, CompareOp::NotEqual | CompareOp::NotIn) { self.terms.not(holds) } else { holds })
    }

    pub(super) fn bind(&mut self, pattern: &Pattern, value: PartialValue) -> Flow<()> {
        match pattern {
            Pattern::Slot(slot) => {
                self.watch(*slot, &value);
                self.scene.locals[*slot] = value;
            }
            Pattern::List(parts, _) => {
                let items = self.items(&value)?;
                if items.len() != parts.len() {
                    return Err(self.bail());
                }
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
