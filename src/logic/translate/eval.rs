//! Expressions, in the interpreter's order of evaluation.

use super::term::MAX_ITEMS;
use super::{LinearExpr, Runner, Stop, Term, Test, Try, blocked, fault};
use crate::interp::builtins::permutation_flaw;
use crate::lang::rules::{BinaryOp, Body, Clause, CompareOp, Expr, ExprKind, LogicOp, Pattern};

const MAX_CALL_DEPTH: usize = 200;

impl Runner<'_> {
    pub fn eval(&mut self, expr: &Expr) -> Try<Term> {
        let term = crate::base::deep(|| self.compound(expr)).map_err(|stop| stop.or_at(expr.span))?;
        self.logic.spend(8 * term.weight())?;
        Ok(term)
    }

    pub fn int(&mut self, expr: &Expr) -> Try<LinearExpr> {
        self.eval(expr)?.form().cloned()
    }

    pub fn truth(&mut self, expr: &Expr) -> Try<bool> {
        Ok(self.eval(expr)? == Term::Bool(true))
    }

    pub(super) fn eval_all(&mut self, exprs: &[Expr]) -> Try<Vec<Term>> {
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    pub(super) fn evaluate(&mut self, body: &Body) -> Try<Term> {
        self.in_frame(Vec::new(), body.slots, |runner| runner.eval(&body.expr))
    }

    /// Runs `work` in a fresh frame that begins with `first`.
    pub fn in_frame<T>(&mut self, mut first: Vec<Term>, slots: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        first.resize(slots.max(first.len()), Term::Bool(false));
        let outer = std::mem::replace(&mut self.scene.locals, first);
        self.scene.depth += 1;
        let result = work(self);
        self.scene.depth -= 1;
        self.scene.locals = outer;
        result
    }

    fn compound(&mut self, expr: &Expr) -> Try<Term> {
        let spot = &self.scene.spot;
        Ok(match &expr.kind {
            ExprKind::Int(number) => (*number).into(),
            ExprKind::Bool(truth) => Term::Bool(*truth),
            ExprKind::Local(slot) => self.scene.locals[*slot].clone(),
            ExprKind::Param(index) => self.scene.params[*index].clone(),
            ExprKind::State(index) => spot.state[*index].clone(),
            ExprKind::Held(argument) => {
                let (variable, place) = self.held(*argument)?;
                spot.state[variable].parts()[place].clone()
            }
            ExprKind::Turn => i64::from(spot.turn).into(),
            ExprKind::Last => i64::from(spot.turn ^ u8::from(!spot.repeats && !self.rules.is_puzzle())).into(),
            ExprKind::Opening => Term::Bool(spot.opening),
            ExprKind::Stuck => Term::Bool(!self.can(&mut |runner| runner.any_move().map(|_| true))?),
            ExprKind::HasPrev(argument) => Term::Bool(matches!(spot.prev.get(*argument), Some(Some(_)))),
            ExprKind::Prev { argument, soft } => match spot.prev.get(*argument) {
                Some(Some(term)) => term.clone(),
                _ if *soft => return Err(Stop::MissingPrev),
                _ => return fault("a `prev` is missing"),
            },
            ExprKind::Negate(a) => Term::Int(self.int(a)?.times(-1)?),
            ExprKind::Not(a) => Term::Bool(!self.truth(a)?),
            ExprKind::Binary(op, a, b) => {
                let (a, b) = (self.eval(a)?, self.eval(b)?);
                self.binary(*op, &a, &b, expr.span)?
            }
            ExprKind::Logic(op, a, b) => Term::Bool(match op {
                LogicOp::And => self.truth(a)? && self.truth(b)?,
                LogicOp::Or => self.truth(a)? || self.truth(b)?,
                LogicOp::Implies => !self.truth(a)? || self.truth(b)?,
                LogicOp::Iff => self.truth(a)? == self.truth(b)?,
            }),
            ExprKind::Compare(first, links) => {
                let mut left = self.eval(first)?;
                for (op, next) in links {
                    let right = self.eval(next)?;
                    if !self.compare(*op, &left, &right)? {
                        return Ok(Term::Bool(false));
                    }
                    left = right;
                }
                Term::Bool(true)
            }
            ExprKind::Range(low, high) => Term::Range(self.int(low)?, self.int(high)?),
            ExprKind::If(condition, yes, no) => {
                let arm = if self.truth(condition)? { yes } else { no };
                self.eval(arm)?
            }
            ExprKind::Let(pattern, value, body) => {
                let value = self.eval(value)?;
                self.bind(pattern, value)?;
                self.eval(body)?
            }
            ExprKind::List(items) => Term::List(self.eval_all(items)?),
            ExprKind::Comprehension(item, clauses) => {
                let mut items = Vec::new();
                self.comprehension(item, clauses, &mut items)?;
                Term::List(items)
            }
            ExprKind::Index(list, place) => {
                let (list, place) = (self.eval(list)?, self.int(place)?);
                let mut items = self.items(&list)?;
                items.swap_remove(self.place(&place, items.len())?)
            }
            ExprKind::Slice(list, first, last) => {
                let (list, first, last) = (self.eval(list)?, self.int(first)?, self.int(last)?);
                if !self.at_most(&first, &last)? {
                    return Ok(Term::List(Vec::new()));
                }
                let items = self.items(&list)?;
                Term::List(items[self.place(&first, items.len())?..=self.place(&last, items.len())?].to_vec())
            }
            ExprKind::Call(def, args) => self.call(*def, args)?,
            ExprKind::Builtin(function, args) => self.builtin(*function, args, expr.span)?,
            ExprKind::Ask(question, overrides) => {
                let asked = overrides.iter().map(|(target, value)| Ok((*target, self.eval(value)?)));
                let asked = asked.collect::<Try<Vec<_>>>()?;
                self.ask(*question, &asked)?
            }
            ExprKind::After(_) => return blocked("strategies are not covered"),
            ExprKind::Game(_) => return blocked("proofs do not cover game values"),
        })
    }

    fn call(&mut self, def: usize, args: &[Expr]) -> Try<Term> {
        let (def, args) = (&self.rules.defs[def], self.eval_all(args)?);
        if def.recursive {
            let varies = |term: &Term| term.leaves().iter().any(|form| !form.terms.is_empty());
            if args.iter().any(varies) || self.scene.depth > MAX_CALL_DEPTH {
                return blocked(format!("`{}` calls itself", def.name));
            }
        }
        let term = self.in_frame(args, def.body.slots, |runner| runner.eval(&def.body.expr))?;
        if def.is_permutation && permutation_flaw(&self.value(&term, "a permutation")?.to_ints()?).is_some() {
            return fault("a permutation is none");
        }
        Ok(term)
    }

    pub(super) fn binary(&mut self, op: BinaryOp, a: &Term, b: &Term, span: super::Span) -> Try<Term> {
        Ok(match op {
            BinaryOp::Join => Term::List([self.items(a)?, self.items(b)?].concat()),
            _ => Term::Int(self.arithmetic(op, a.form()?, b.form()?, span)?),
        })
    }

    pub(super) fn compare(&mut self, op: CompareOp, a: &Term, b: &Term) -> Try<bool> {
        match op {
            CompareOp::Equal => self.equal(a, b),
            CompareOp::NotEqual => Ok(!self.equal(a, b)?),
            CompareOp::Less => Ok(!self.at_most(b.form()?, a.form()?)?),
            CompareOp::LessOrEqual => self.at_most(a.form()?, b.form()?),
            CompareOp::Greater => Ok(!self.at_most(a.form()?, b.form()?)?),
            CompareOp::GreaterOrEqual => self.at_most(b.form()?, a.form()?),
            CompareOp::NotIn => Ok(!self.compare(CompareOp::In, a, b)?),
            CompareOp::In => {
                if let Term::Range(low, high) = b {
                    return Ok(self.at_most(low, a.form()?)? && self.at_most(a.form()?, high)?);
                }
                for item in b.parts() {
                    if self.equal(a, item)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }

    pub(super) fn equal(&mut self, a: &Term, b: &Term) -> Try<bool> {
        match (a, b) {
            (Term::Int(a), Term::Int(b)) => self.passes(&a.minus(b)?, Test::Zero),
            (Term::Int(_) | Term::Bool(_), _) => Ok(a == b),
            _ => {
                let (a, b) = (self.items(a)?, self.items(b)?);
                let mut same = a.len() == b.len();
                for (a, b) in a.iter().zip(&b) {
                    same = same && self.equal(a, b)?;
                }
                Ok(same)
            }
        }
    }

    pub(super) fn items(&mut self, list: &Term) -> Try<Vec<Term>> {
        let Term::Range(low, high) = list else { return Ok(list.parts().to_vec()) };
        if !self.at_most(low, high)? {
            return Ok(Vec::new());
        }
        let last = self.fixed(&high.minus(low)?, "the length of a list")?;
        if last as u64 >= MAX_ITEMS {
            return blocked("a list is too long");
        }
        self.logic.spend(8 * last as usize)?;
        (0..=last).map(|place| Ok(Term::Int(low.offset(place)?))).collect()
    }

    /// A place in a list of `len` items.
    pub(super) fn place(&mut self, place: &LinearExpr, len: usize) -> Try<usize> {
        let last = len as i64 - 1;
        if !self.is_between(place, 0, last)? {
            return fault("a place is outside its list");
        }
        Ok(self.bisect(place, 0, last)? as usize)
    }

    pub fn bind(&mut self, pattern: &Pattern, term: Term) -> Try<()> {
        match pattern {
            Pattern::Slot(slot) => self.scene.locals[*slot] = term,
            Pattern::List(parts, _) => {
                let items = self.items(&term)?;
                if items.len() != parts.len() {
                    return fault("a list cannot be unpacked");
                }
                parts.iter().zip(items).try_for_each(|(part, item)| self.bind(part, item))?;
            }
        }
        Ok(())
    }

    fn comprehension(&mut self, item: &Expr, clauses: &[Clause], items: &mut Vec<Term>) -> Try<()> {
        let Some((clause, rest)) = clauses.split_first() else {
            items.push(self.eval(item)?);
            return Ok(());
        };
        let term = self.eval(clause.expr())?;
        crate::base::deep(|| match clause {
            Clause::Bind(pattern, _) => self.items(&term)?.into_iter().try_for_each(|each| {
                self.bind(pattern, each)?;
                self.comprehension(item, rest, items)
            }),
            _ if term == Term::Bool(true) => self.comprehension(item, rest, items),
            _ => Ok(()),
        })
    }

    /// Whether `item` is `wanted` in some case of the clauses, whose ranges may be of any length.
    pub(super) fn occurs(&mut self, wanted: bool, item: &Expr, clauses: &[Clause]) -> Try<bool> {
        let Some((clause, rest)) = clauses.split_first() else { return Ok(self.truth(item)? == wanted) };
        let term = self.eval(clause.expr())?;
        let Clause::Bind(pattern, _) = clause else {
            return Ok(term == Term::Bool(true) && crate::base::deep(|| self.occurs(wanted, item, rest))?);
        };
        let with = |runner: &mut Self, each: Term| {
            runner.bind(pattern, each)?;
            crate::base::deep(|| runner.occurs(wanted, item, rest))
        };
        if let Term::Range(low, high) = &term
            && high.minus(low)?.as_constant().is_none_or(|last| last > 64)
        {
            return self.can(&mut |runner| {
                let (each, _) = runner.any_item(&term, 0)?;
                with(runner, each)
            });
        }
        for each in self.items(&term)? {
            if with(self, each)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Stands for every item of the list, and gives a form that grows with the item's place. A
    /// range with fixed ends and at most `few` items is taken one by one.
    pub fn any_item(&mut self, list: &Term, few: i64) -> Try<(Term, LinearExpr)> {
        if let Term::Range(low, high) = list
            && (!low.terms.is_empty() || high.minus(low)?.as_constant().is_none_or(|last| last >= few))
        {
            let (number, rank) = self.any_from(low)?;
            self.assume_at_most(&number, high)?;
            return Ok((Term::Int(number), rank));
        }
        let mut items = self.items(list)?;
        let place = self.any_below(items.len())?;
        Ok((items.swap_remove(place), (place as i64).into()))
    }

    /// Stands for every number from `low` on, and gives the variable that it grows with.
    pub fn any_from(&mut self, low: &LinearExpr) -> Try<(LinearExpr, LinearExpr)> {
        let var = LinearExpr::var(self.fresh());
        if !self.passes(low, Test::NotNegative)? {
            return Ok((low.plus(&var)?, var));
        }
        self.assume_at_most(low, &var)?;
        Ok((var.clone(), var))
    }

    /// A `require`'s condition, in three-valued logic: `None` where it turns on a missing `prev.k`.
    pub(super) fn verdict(&mut self, expr: &Expr) -> Try<Option<bool>> {
        crate::base::deep(|| match &expr.kind {
            ExprKind::Not(a) => Ok(self.verdict(a)?.map(|truth| !truth)),
            ExprKind::Logic(LogicOp::Iff, a, b) => Ok(self.verdict(a)?.zip(self.verdict(b)?).map(|(a, b)| a == b)),
            ExprKind::Logic(op, a, b) => {
                let decisive = Some(*op != LogicOp::And);
                let left = self.verdict(a)?.map(|truth| truth != (*op == LogicOp::Implies));
                let right = if left == decisive { left } else { self.verdict(b)? };
                Ok(if right == decisive { right } else { left.and(right) })
            }
            ExprKind::Compare(first, links) => {
                let (mut left, mut known) = (self.unless_missing(first)?, true);
                for (op, next) in links {
                    let right = self.unless_missing(next)?;
                    match left.as_ref().zip(right.as_ref()) {
                        Some((a, b)) if !self.compare(*op, a, b)? => return Ok(Some(false)),
                        link => known &= link.is_some(),
                    }
                    left = right;
                }
                Ok(known.then_some(true))
            }
            _ => Ok(self.unless_missing(expr)?.map(|term| term == Term::Bool(true))),
        })
    }

    fn unless_missing(&mut self, expr: &Expr) -> Try<Option<Term>> {
        match self.eval(expr) {
            Err(Stop::MissingPrev) => Ok(None),
            term => term.map(Some),
        }
    }
}
