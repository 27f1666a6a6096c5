//! Evaluates expressions.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::lists::all;
use super::{Linear, Lists, Stop, SymbolicPosition, Term, Theory, Try, functions};
use crate::base::deep;
use crate::interp::builtins::permutation_flaw;
use crate::interp::{Interpreter, Oracle};
use crate::ir::{self, Body, Clause, Comprehension, Expr, Kind};
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{Builtin, Domain, Pattern, Rules, Slot};

const MAX_CALL_DEPTH: usize = 1000;

/// After it has stopped, its scene and environment are of no further use.
pub struct Evaluator<'a, T: Theory> {
    pub rules: &'a Rules,
    pub game: &'a ir::Game,
    pub facts: &'a RuleFacts,
    pub theory: T,
    pub scene: SymbolicPosition<T::Number>,
    pub environment: Environment<T::Number>,
}

/// What an expression reads besides the position.
#[derive(Clone)]
pub struct Environment<N> {
    pub params: Vec<Term<N>>,
    pub domains: Vec<Domain<i64>>,
    /// The state variables whose types have bounds that vary, with those bounds. Their numbers' domain is `Int`.
    pub bounds: Vec<(usize, [N; 2])>,
    frame: Vec<Term<N>>,
    depth: usize,
    /// In a strategy's condition: where the move leads.
    pub(super) after: Option<SymbolicPosition<N>>,
    /// The results of calls with constant arguments, under the present params.
    pub(super) remembered: Rc<Calls<N>>,
}

type Calls<N> = FxHashMap<(usize, Vec<Term<N>>), Term<N>>;

impl<'a, N: Linear, T: Theory<Number = N>> Evaluator<'a, T> {
    /// Takes the interpreter's params and position, if it has been started.
    pub fn with_theory<O: Oracle>(interp: &Interpreter<'a, O>, theory: T) -> Evaluator<'a, T> {
        let (params, domains) = (interp.params().iter().map(Term::from).collect(), interp.domains().to_vec());
        let (bounds, frame, remembered) = Default::default();
        let environment = Environment { params, domains, bounds, frame, depth: 0, after: None, remembered };
        let Interpreter { rules, facts, .. } = *interp;
        Evaluator {
            rules,
            game: ir::Game::of(rules),
            facts,
            theory,
            scene: SymbolicPosition::from(&interp.position),
            environment,
        }
    }

    /// Runs `work` in a fresh frame of `slots` values, which begins with `first`.
    pub fn in_frame<R>(&mut self, mut first: Vec<Term<N>>, slots: usize, work: impl FnOnce(&mut Self) -> R) -> R {
        first.resize(slots.max(first.len()), Term::Bool(false));
        let outer = std::mem::replace(&mut self.environment.frame, first);
        let result = work(self);
        self.environment.frame = outer;
        result
    }

    pub fn evaluate(&mut self, body: &Body, args: Vec<Term<N>>) -> Try<Term<N>> {
        self.in_frame(args, body.slots, |this| this.eval(&body.expr))
    }

    pub fn local(&mut self, slot: Slot) -> &mut Term<N> {
        &mut self.environment.frame[slot]
    }

    pub fn bind(&mut self, pattern: &Pattern, term: Term<N>) -> Try<()> {
        match pattern {
            Pattern::Slot(slot) => *self.local(*slot) = term,
            Pattern::List(parts, span) => {
                let items = self.theory.items(&term)?;
                if items.len() != parts.len() {
                    return Err(Stop::fault("a list cannot be unpacked").or_at(*span));
                }
                parts.iter().zip(items.iter()).try_for_each(|(part, item)| self.bind(part, item.clone()))?;
            }
        }
        Ok(())
    }

    pub fn truth(&mut self, expr: &Expr) -> Try<bool> {
        T::condition(self, expr)
    }

    fn number(&mut self, expr: &Expr) -> Try<N> {
        self.eval(expr).map(|term| term.form())
    }

    pub fn eval(&mut self, expr: &Expr) -> Try<Term<N>> {
        let scene = &self.scene;
        Ok(match &expr.kind {
            Kind::Int(number) => Term::int(*number),
            Kind::Bool(truth) => Term::Bool(*truth),
            Kind::Local(slot) => self.environment.frame[*slot].clone(),
            Kind::Param(index) => self.environment.params[*index].clone(),
            Kind::State(index) => scene.state[*index].clone(),
            Kind::Turn => Term::int(scene.turn.into()),
            Kind::Repeats => Term::Bool(scene.repeats),
            Kind::Opening => Term::Bool(scene.opening),
            Kind::HasPrev(argument) => Term::Bool(matches!(scene.prev.get(*argument), Some(Some(_)))),
            _ => {
                self.theory.spend(2)?;
                deep(|| self.compound(expr)).map_err(|stop| stop.or_at(expr.span))?
            }
        })
    }

    fn eval_all(&mut self, exprs: &[Expr]) -> Try<Vec<Term<N>>> {
        self.theory.spend(exprs.len() as u64 / 2)?;
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    fn compound(&mut self, expr: &Expr) -> Try<Term<N>> {
        match &expr.kind {
            Kind::Stuck => T::is_stuck(self).map(Term::Bool),
            Kind::Prev(argument) => {
                self.scene.prev.get(*argument).cloned().flatten().ok_or_else(|| Stop::fault("a `prev` is missing"))
            }
            Kind::Arithmetic(operator, a, b) => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                functions::arithmetic(&mut self.theory, *operator, &a, &b).map(Term::Int)
            }
            Kind::Compare(relation, a, b) => {
                let (a, b) = (self.eval(a)?, self.eval(b)?);
                functions::compare(&mut self.theory, *relation, &a, &b).map(Term::Bool)
            }
            Kind::Not(a) => Ok(Term::Bool(!self.truth(a)?)),
            Kind::If(condition, yes, _) | Kind::Checked(condition, _, yes) if self.truth(condition)? => self.eval(yes),
            Kind::If(_, _, no) => self.eval(no),
            Kind::Checked(_, what, _) => Err(Stop::fault(what)),
            Kind::Let(pattern, value, body) => {
                self.eval(value).and_then(|term| self.bind(pattern, term))?;
                self.eval(body)
            }
            Kind::Range(low, high) => Ok(Term::range(self.number(low)?, self.number(high)?)),
            Kind::List(items) => self.eval_all(items).map(Term::list),
            Kind::Join(a, b) => {
                let (a, b) = (self.eval(a)?, self.eval(b)?);
                let (a, b) = (self.theory.items(&a)?, self.theory.items(&b)?);
                self.theory.room_for((a.len() + b.len()) as u64)?;
                Ok(Term::list([&a[..], &b[..]].concat()))
            }
            Kind::Index(list, place) => {
                let (list, place) = (self.eval(list)?, self.number(place)?);
                self.theory.item(&list, &place)
            }
            Kind::Slice(list, first, last) => {
                let (list, first, last) = (self.eval(list)?, self.number(first)?, self.number(last)?);
                self.theory.slice(&list, &first, &last)
            }
            Kind::Splice(list, place, parts) => {
                let (list, place, parts) = (self.eval(list)?, self.number(place)?, self.eval(parts)?);
                let mut items = self.theory.copied(&list)?;
                let place = self.theory.place_within(&place, items.len())?;
                items.splice(place..=place, self.theory.copied(&parts)?);
                Ok(Term::list(items))
            }
            Kind::Comprehension(cases) => self.comprehension(cases),
            Kind::Fold(function @ (Builtin::All | Builtin::Any), cases) => {
                let decisive = *function == Builtin::Any;
                let found =
                    self.some_case(&cases.clauses, true, &mut |this| Ok(this.truth(&cases.item)? == decisive))?;
                Ok(Term::Bool(found == decisive))
            }
            Kind::Fold(function, cases) => {
                let list = self.comprehension(cases)?;
                functions::apply(&mut self.theory, *function, &[list])
            }
            Kind::Call(def, _, args) => self.eval_all(args).and_then(|args| self.call(*def, args)),
            Kind::Function(function, args) => {
                let args = self.eval_all(args)?;
                functions::apply(&mut self.theory, *function, &args)
            }
            Kind::Ask(question, overrides) => {
                let terms = overrides.iter().map(|(target, value)| Ok((*target, self.eval(value)?)));
                let terms = terms.collect::<Try<Vec<_>>>()?;
                T::ask(self, *question, &terms)
            }
            Kind::After(inner) => {
                let after = self.environment.after.take().unwrap_or_else(|| self.scene.clone());
                let before = std::mem::replace(&mut self.scene, after);
                let term = self.eval(inner);
                self.environment.after = Some(std::mem::replace(&mut self.scene, before));
                term
            }
            Kind::GameValue => Err(Stop::unsupported("proofs do not cover game values")),
            Kind::Int(_) | Kind::Bool(_) | Kind::Local(_) | Kind::Param(_) | Kind::State(_) => self.eval(expr),
            Kind::Turn | Kind::Repeats | Kind::Opening | Kind::HasPrev(_) => self.eval(expr),
        }
    }

    fn comprehension(&mut self, cases: &Comprehension) -> Try<Term<N>> {
        let mut items = Vec::new();
        self.some_case(&cases.clauses, false, &mut |this| {
            items.push(this.eval(&cases.item)?);
            if items.len().is_power_of_two() {
                this.theory.room_for(items.len() as u64)?;
            }
            Ok(false)
        })?;
        Ok(Term::list(items))
    }

    /// Whether `test` holds in some case of the clauses. Unless `in_any_order`, it sees them all in
    /// order, up to the first in which it holds.
    fn some_case(
        &mut self,
        clauses: &[Clause],
        in_any_order: bool,
        test: &mut dyn FnMut(&mut Self) -> Try<bool>,
    ) -> Try<bool> {
        let Some((clause, rest)) = clauses.split_first() else { return test(self) };
        self.theory.spend(1)?;
        let term = self.eval(clause.expr())?;
        let mut go_on = |this: &mut Self| deep(|| this.some_case(rest, in_any_order, test));
        let Clause::Bind(pattern, list) = clause else { return Ok(term.truth() && go_on(self)?) };
        let mut with = |this: &mut Self, item: Term<N>| this.bind(pattern, item).and_then(|()| go_on(this));
        if in_any_order && let Some(found) = T::exists(self, &term, &mut with)? {
            return Ok(found);
        }
        let items = self.theory.items(&term).map_err(|stop| stop.or_at(list.span))?;
        self.theory.spend(items.len() as u64 / 2)?;
        Ok(!all(items.iter(), |item| Ok(!with(self, item.clone())?))?)
    }

    fn call(&mut self, index: usize, mut args: Vec<Term<N>>) -> Try<Term<N>> {
        let def = &self.rules.defs[index];
        // A recursion that follows a growing number would divide the unknowns once more at each level.
        for arg in args.iter_mut().filter(|_| def.recursive) {
            let what = format_args!("an argument of `{}`, which calls itself,", def.name);
            *arg = Term::from(&self.theory.value(arg, &what)?);
        }
        let remembers = (def.recursive || def.is_permutation || def.arity == 0) && !def.reads.position();
        let key = (remembers && all(args.iter(), |arg| self.theory.is_constant(arg))?).then(|| (index, args.clone()));
        if let Some(term) = key.as_ref().and_then(|key| self.environment.remembered.get(key)) {
            return Ok(term.clone());
        }
        if self.environment.depth >= MAX_CALL_DEPTH {
            return Err(Stop::unsupported(format!("`{}` is called too deeply to follow", def.name)));
        }
        self.environment.depth += 1;
        let term = self.evaluate(&self.game.defs[index], args);
        self.environment.depth -= 1;
        let term = term?;
        if def.is_permutation && permutation_flaw(&self.theory.value(&term, &"a permutation")?.to_ints()?).is_some() {
            return Err(Stop::fault(&format!("`{}` is not a permutation", def.name)));
        }
        if let Some(key) = key {
            self.theory.spend(64)?;
            Rc::make_mut(&mut self.environment.remembered).insert(key, term.clone());
        }
        Ok(term)
    }
}
