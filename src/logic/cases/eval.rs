//! Evaluates expressions on terms, in the order in which the interpreter evaluates them on values.

use rustc_hash::FxHashMap;

use super::{Case, Obstacle, Scene, Stop, Term, Try};
use crate::interp::builtins::permutation_flaw;
use crate::interp::{Interpreter, Oracle};
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{
    Body, Builtin, Clause, Domain, Expr, ExprKind, LogicOp, Pattern, Question, Rules, Slot, Target,
};

const MAX_DEPTH: usize = 1000;

/// Answers a question for a whole case.
pub trait Asker {
    fn ask(&mut self, case: &Case<'_>, question: Question, overrides: &[(Target, Term)]) -> Try<Term>;
}

/// As [`Interpreter`], for one case. After a [`Stop`] other than a missing `prev` it is of no further use.
pub struct Runner<'a> {
    pub(super) rules: &'a Rules,
    pub(super) facts: &'a RuleFacts,
    pub(super) case: &'a Case<'a>,
    pub asker: Option<&'a mut dyn Asker>,
    pub scene: Scene,
    pub(super) params: Vec<Term>,
    pub(super) domains: Vec<Domain<i64>>,
    pub(super) after: Option<Scene>,
    pub(super) held: Vec<(usize, usize)>,
    frame: Vec<Term>,
    depth: usize,
    remembered: FxHashMap<(usize, Vec<Term>), Term>,
}

impl<'a> Runner<'a> {
    /// Takes the interpreter's params and position.
    pub fn new<O: Oracle>(interp: &Interpreter<'a, O>, case: &'a Case<'a>) -> Runner<'a> {
        Runner {
            rules: interp.rules,
            facts: interp.facts,
            case,
            asker: None,
            scene: Scene::from(&interp.position),
            params: interp.params().iter().map(Term::from).collect(),
            domains: interp.domains().to_vec(),
            after: None,
            held: Vec::new(),
            frame: Vec::new(),
            depth: 0,
            remembered: FxHashMap::default(),
        }
    }

    /// Runs `work` in a fresh frame of `slots` values, which begins with `first`.
    pub fn in_frame<T>(&mut self, mut first: Vec<Term>, slots: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        first.resize(slots.max(first.len()), Term::Bool(false));
        let outer = std::mem::replace(&mut self.frame, first);
        let result = work(self);
        self.frame = outer;
        result
    }

    pub(super) fn evaluate(&mut self, body: &Body, args: Vec<Term>) -> Try<Term> {
        self.in_frame(args, body.slots, |runner| runner.eval(&body.expr))
    }

    pub fn local(&mut self, slot: Slot) -> &mut Term {
        &mut self.frame[slot]
    }

    pub fn bind(&mut self, pattern: &Pattern, term: Term) -> Try<()> {
        match pattern {
            Pattern::Slot(slot) => self.frame[*slot] = term,
            Pattern::List(parts, span) => {
                let items = self.case.items(&term)?;
                if items.len() != parts.len() {
                    return Err(Stop::fault().or_at(*span));
                }
                parts.iter().zip(items.iter()).try_for_each(|(part, item)| self.bind(part, item.clone()))?;
            }
        }
        Ok(())
    }

    pub fn truth(&mut self, expr: &Expr) -> Try<bool> {
        self.eval(expr).map(|term| term.truth())
    }

    pub fn eval(&mut self, expr: &Expr) -> Try<Term> {
        self.case.meter.spend(1)?;
        crate::base::deep(|| self.term(expr)).map_err(|stop| stop.or_at(expr.span))
    }

    pub(super) fn eval_all(&mut self, exprs: &[Expr]) -> Try<Vec<Term>> {
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    fn term(&mut self, expr: &Expr) -> Try<Term> {
        let (case, span) = (self.case, expr.span);
        Ok(match &expr.kind {
            ExprKind::Int(n) => Term::int(*n),
            ExprKind::Bool(truth) => Term::Bool(*truth),
            ExprKind::Game(_) => return Err(super::Obstacle::new("proofs do not cover game values").into()),
            ExprKind::Local(slot) => self.frame[*slot].clone(),
            ExprKind::Param(index) => self.params[*index].clone(),
            ExprKind::State(index) => self.scene.state[*index].clone(),
            ExprKind::Held(argument) => {
                let (variable, place) = self.held[*argument];
                self.scene.state[variable].built_items()[place].clone()
            }
            ExprKind::Turn => Term::int(self.scene.turn.into()),
            ExprKind::Last if self.scene.repeats || self.rules.is_puzzle() => Term::int(self.scene.turn.into()),
            ExprKind::Last => Term::int(1 - i64::from(self.scene.turn)),
            ExprKind::Opening => Term::Bool(self.scene.opening),
            ExprKind::Stuck => Term::Bool(self.is_stuck()?),
            ExprKind::HasPrev(argument) => Term::Bool(matches!(self.scene.prev.get(*argument), Some(Some(_)))),
            ExprKind::Prev { argument, soft } => match self.scene.prev.get(*argument) {
                Some(Some(term)) => term.clone(),
                _ if *soft => return Err(Stop::MissingPrev),
                _ => return Err(Stop::fault()),
            },
            ExprKind::Negate(a) => Term::Int(case.held(self.eval(a)?.form().times(-1)?)),
            ExprKind::Not(a) => Term::Bool(!self.truth(a)?),
            ExprKind::Binary(op, a, b) => case.binary(*op, &self.eval(a)?, &self.eval(b)?, span)?,
            ExprKind::Logic(op, a, b) => Term::Bool(match (op, self.truth(a)?) {
                (LogicOp::And, false) => false,
                (LogicOp::Or, true) | (LogicOp::Implies, false) => true,
                (LogicOp::Iff, false) => !self.truth(b)?,
                _ => self.truth(b)?,
            }),
            ExprKind::Compare(first, links) => {
                let mut left = self.eval(first)?;
                for (op, next) in links {
                    let right = self.eval(next)?;
                    if !case.compare(*op, &left, &right)? {
                        return Ok(Term::Bool(false));
                    }
                    left = right;
                }
                Term::Bool(true)
            }
            ExprKind::Range(low, high) => Term::range(self.eval(low)?.form(), self.eval(high)?.form()),
            ExprKind::If(condition, yes, _) if self.truth(condition)? => self.eval(yes)?,
            ExprKind::If(_, _, no) => self.eval(no)?,
            ExprKind::Let(pattern, value, body) => {
                self.eval(value).and_then(|term| self.bind(pattern, term))?;
                self.eval(body)?
            }
            ExprKind::List(items) => Term::list(self.eval_all(items)?),
            ExprKind::Comprehension(..) => self.items_until(expr, None)?,
            ExprKind::Index(list, place) => case.item(&self.eval(list)?, self.eval(place)?.form())?,
            ExprKind::Slice(list, first, last) => {
                case.slice(&self.eval(list)?, self.eval(first)?.form(), self.eval(last)?.form())?
            }
            ExprKind::Call(def, args) => self.eval_all(args).and_then(|args| self.call(*def, args))?,
            ExprKind::Builtin(function @ (Builtin::All | Builtin::Any), args) => {
                let seen = self.items_until(&args[0], Some(*function == Builtin::Any))?;
                case.builtin(*function, &[seen], span)?
            }
            ExprKind::Builtin(function, args) => case.builtin(*function, &self.eval_all(args)?, span)?,
            ExprKind::Ask(question, overrides) => {
                let terms = overrides.iter().map(|(target, value)| Ok((*target, self.eval(value)?)));
                let terms = terms.collect::<Try<Vec<(Target, Term)>>>()?;
                self.asker.as_mut().ok_or_else(Stop::fault)?.ask(case, *question, &terms)?
            }
            ExprKind::After(inner) => {
                let after = self.after.take().unwrap_or_else(|| self.scene.clone());
                let before = std::mem::replace(&mut self.scene, after);
                let term = self.eval(inner);
                self.after = Some(std::mem::replace(&mut self.scene, before));
                term?
            }
        })
    }

    /// The value of a list, which if written out ends at its first item that is `decisive`.
    fn items_until(&mut self, list: &Expr, decisive: Option<bool>) -> Try<Term> {
        let mut items = Vec::new();
        let mut add = |runner: &mut Self, item: &Expr| -> Try<bool> {
            let item = runner.eval(item)?;
            let go_on = decisive != Some(item.truth());
            items.push(item);
            if items.len().is_power_of_two() {
                runner.case.room_for(items.len())?;
            }
            Ok(go_on)
        };
        match &list.kind {
            ExprKind::Comprehension(item, clauses) => {
                self.each_case(clauses, &mut |runner| add(runner, item))?;
            }
            ExprKind::List(written) => {
                for item in written {
                    if !add(self, item)? {
                        break;
                    }
                }
            }
            _ => return self.eval(list),
        }
        Ok(Term::list(items))
    }

    fn each_case(&mut self, clauses: &[Clause], visit: &mut dyn FnMut(&mut Self) -> Try<bool>) -> Try<bool> {
        let Some((clause, rest)) = clauses.split_first() else { return visit(self) };
        let term = self.eval(clause.expr())?;
        crate::base::deep(|| match clause {
            Clause::Filter(_) => Ok(!term.truth() || self.each_case(rest, visit)?),
            Clause::Endless(..) => Err(Stop::fault()),
            Clause::Bind(pattern, list) => {
                for item in self.case.items(&term).map_err(|stop| stop.or_at(list.span))?.iter() {
                    self.bind(pattern, item.clone())?;
                    if !self.each_case(rest, visit)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
        })
    }

    fn call(&mut self, index: usize, args: Vec<Term>) -> Try<Term> {
        let def = &self.rules.defs[index];
        let remembers = (def.recursive || def.is_permutation || def.arity == 0) && !def.reads.position();
        let key = (remembers && args.iter().all(Term::is_constant)).then(|| (index, args.clone()));
        if let Some(term) = key.as_ref().and_then(|key| self.remembered.get(key)) {
            return Ok(term.clone());
        }
        // A recursion that follows a growing number would take one more case for each level.
        if def.recursive {
            for arg in &args {
                self.case.value(arg, format_args!("an argument of `{}`, which calls itself,", def.name))?;
            }
        }
        if self.depth >= MAX_DEPTH {
            return Err(Obstacle::new(format!("`{}` is called too deeply to follow", def.name)).into());
        }
        self.depth += 1;
        let term = self.evaluate(&def.body, args);
        self.depth -= 1;
        let term = term?;
        if def.is_permutation && permutation_flaw(&self.case.value(&term, "a permutation")?.to_ints()?).is_some() {
            return Err(Stop::fault());
        }
        if let Some(key) = key {
            self.case.meter.spend(64)?;
            self.remembered.insert(key, term.clone());
        }
        Ok(term)
    }

    /// A `require`'s condition: `None` where it turns on a missing `prev.k`.
    pub(super) fn verdict(&mut self, expr: &Expr) -> Try<Option<bool>> {
        crate::base::deep(|| match &expr.kind {
            ExprKind::Not(a) => Ok(self.verdict(a)?.map(|truth| !truth)),
            ExprKind::Logic(op, a, b) => Ok(match (op, self.verdict(a)?) {
                (LogicOp::And, Some(false)) => Some(false),
                (LogicOp::Or, Some(true)) | (LogicOp::Implies, Some(false)) => Some(true),
                (LogicOp::Iff, left) => self.verdict(b)?.zip(left).map(|(a, b)| a == b),
                (_, Some(_)) => self.verdict(b)?,
                (_, None) => self.verdict(b)?.filter(|truth| *truth == (*op != LogicOp::And)),
            }),
            ExprKind::Compare(first, links) => {
                let (mut left, mut known) = (self.unless_missing(first)?, true);
                for (op, next) in links {
                    let right = self.unless_missing(next)?;
                    match left.as_ref().zip(right.as_ref()) {
                        Some((a, b)) if !self.case.compare(*op, a, b)? => return Ok(Some(false)),
                        both => known &= both.is_some(),
                    }
                    left = right;
                }
                Ok(known.then_some(true))
            }
            _ => Ok(self.unless_missing(expr)?.map(|term| term.truth())),
        })
    }

    fn unless_missing(&mut self, expr: &Expr) -> Try<Option<Term>> {
        match self.eval(expr) {
            Err(Stop::MissingPrev) => Ok(None),
            term => term.map(Some),
        }
    }
}
