//! The interpreter's state: params, the position at hand, frames and remembered calls.

use rustc_hash::{FxHashMap, FxHashSet};

use super::builtins::permutation_flaw;
use super::{Position, Value};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fuel::{self, price};
use crate::base::halt::{Halt, Run};
use crate::base::limits::{Budget, Limit, MAX_CALL_DEPTH};
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{Body, Domain, Expr, Pattern, Question, Rules, Slot, Target};

/// Values that a question sets. Where a target comes twice, the later one counts.
pub type Overrides = Vec<(Target, Value)>;

/// Answers the questions in an expression.
pub trait Oracle {
    fn answer(&mut self, question: Question, overrides: &[(Target, Value)]) -> Run<Value>;

    /// After how many cases a loop is offered to [`Oracle::take_over`], if ever.
    fn patience(&self) -> Option<u64> {
        None
    }

    /// The value of a comprehension, or of a fold over one, by quicker means than the interpreter's.
    fn take_over(_interp: &mut Interpreter<'_, Self>, _expr: &Expr) -> Option<Value>
    where
        Self: Sized,
    {
        None
    }

    /// While this is on, a question about a game that is not at hand halts with `Halt::Paused`.
    fn keep_to_solved_games(&mut self, _on: bool) {}
}

/// The oracle for rules, which the checker keeps free of questions.
#[derive(Clone, Copy)]
pub struct NoQuestions;

impl Oracle for NoQuestions {
    fn answer(&mut self, _: Question, _: &[(Target, Value)]) -> Run<Value> {
        Err(Diagnostic::error("the rules cannot ask questions").into())
    }
}

/// Remembered calls of one def are dropped when there are this many.
const MAX_REMEMBERED: usize = 1 << 22;

#[derive(Clone)]
pub struct Interpreter<'r, O = NoQuestions> {
    pub rules: &'r Rules,
    pub facts: &'r RuleFacts,
    pub budget: &'r Budget,
    pub oracle: O,
    pub(super) params: Vec<Value>,
    /// The state variables' types, with their bounds worked out.
    pub(super) domains: Vec<Domain<i64>>,
    /// What expressions read. A move changes it as it runs, and puts it back.
    pub position: Position,
    /// In a strategy's condition: where the move leads.
    pub(super) after: Option<Position>,
    pub(super) stuck: Option<bool>,
    /// For each argument of the running move that is a `from`: its variable and its place now.
    pub(super) held: Vec<(usize, usize)>,
    /// The cases that the outermost running loop may still take before it is offered to the oracle.
    pub(super) patience: Option<u64>,
    /// The loops that the oracle has turned down.
    pub(super) declined: FxHashSet<Span>,
    /// The steps that it may still take, if they are counted. See [`Interpreter::with_fuel`].
    pub fuel: Option<u64>,
    stack: Vec<Value>,
    frame: usize,
    depth: usize,
    remembered: Vec<FxHashMap<Vec<Value>, Value>>,
}

impl<'r, O: Oracle> Interpreter<'r, O> {
    /// It has no params and no position until [`Interpreter::start`] is called.
    pub fn new(rules: &'r Rules, facts: &'r RuleFacts, budget: &'r Budget, oracle: O) -> Interpreter<'r, O> {
        Interpreter {
            rules,
            facts,
            budget,
            oracle,
            params: Vec::new(),
            domains: Vec::new(),
            position: Position::default(),
            after: None,
            stuck: None,
            held: Vec::new(),
            patience: None,
            declined: FxHashSet::default(),
            fuel: None,
            stack: Vec::new(),
            frame: 0,
            depth: 0,
            remembered: vec![FxHashMap::default(); rules.defs.len()],
        }
    }

    /// An interpreter with the same params and position.
    pub fn without_questions(&self) -> Interpreter<'r> {
        let (params, domains, position) = (self.params.clone(), self.domains.clone(), self.position.clone());
        Interpreter { params, domains, position, ..Interpreter::new(self.rules, self.facts, self.budget, NoQuestions) }
    }

    /// Runs `work`, in which the interpreter halts with `Halt::Paused` after `steps` steps of about
    /// one operator each, and offers no loop to the oracle. Also returns the steps that it took.
    pub fn with_fuel<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> (T, u64) {
        let (fuel, patience) = (self.fuel.replace(steps), self.patience.replace(u64::MAX));
        let result = work(self);
        let spent = steps - self.fuel.unwrap_or(0);
        (self.fuel, self.patience) = (fuel, patience);
        (result, spent)
    }

    /// Runs `work` as if calls were already so deep that only `room` more can be nested.
    pub fn with_depth<T>(&mut self, room: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.depth;
        self.depth = outer.max(MAX_CALL_DEPTH.saturating_sub(room));
        let result = work(self);
        self.depth = outer;
        result
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Run<()> {
        fuel::burn(steps.min(1 << 32) * price::INTERPRETER_STEP);
        let Some(fuel) = &mut self.fuel else { return Ok(()) };
        *fuel = fuel.saturating_sub(steps);
        if *fuel == 0 { Err(Halt::Paused) } else { Ok(()) }
    }

    /// The values of the running frame.
    pub fn frame(&self) -> &[Value] {
        &self.stack[self.frame..]
    }

    pub fn params(&self) -> &[Value] {
        &self.params
    }

    pub fn domains(&self) -> &[Domain<i64>] {
        &self.domains
    }

    /// Params are first set in order. Returns whether the value is new.
    pub(super) fn set_param(&mut self, index: usize, value: Value) -> bool {
        match self.params.get_mut(index) {
            Some(old) if *old == value => return false,
            Some(old) => *old = value,
            None => self.params.push(value),
        }
        for (def, calls) in self.rules.defs.iter().zip(&mut self.remembered) {
            if def.reads.params.contains(&index) {
                calls.clear();
            }
        }
        true
    }

    pub fn evaluate(&mut self, body: &Body) -> Run<Value> {
        self.in_frame(body.slots, |interp| interp.eval(&body.expr))
    }

    /// Runs `work` in a fresh frame of `slots` values.
    pub fn in_frame<T>(&mut self, slots: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_frame_at(self.stack.len(), slots, work)
    }

    fn in_frame_at<T>(&mut self, start: usize, slots: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame, start);
        self.stack.resize(start + slots, Value::Int(0));
        let result = work(self);
        self.stack.truncate(start);
        self.frame = outer;
        result
    }

    #[inline]
    pub fn local(&mut self, slot: Slot) -> &mut Value {
        &mut self.stack[self.frame + slot]
    }

    #[inline]
    pub fn bind(&mut self, pattern: &Pattern, value: Value) -> Run<()> {
        match pattern {
            Pattern::Slot(slot) => *self.local(*slot) = value,
            Pattern::List(parts, span) => self.unpack(parts, &value, *span)?,
        }
        Ok(())
    }

    fn unpack(&mut self, parts: &[Pattern], value: &Value, span: Span) -> Run<()> {
        if value.len() != parts.len() as u64 {
            let message = format!("{} cannot be unpacked into {} names", value.brief(), parts.len());
            return Err(Diagnostic::error(message).at(span).help("give one name for each item").into());
        }
        parts.iter().zip(value.iter()).try_for_each(|(part, item)| self.bind(part, item))
    }

    pub(super) fn call(&mut self, def: usize, args: &[Expr], span: Span) -> Run<Value> {
        let start = self.stack.len();
        for arg in args {
            let value = self.eval(arg).inspect_err(|_| self.stack.truncate(start))?;
            self.stack.push(value);
        }
        self.enter(def, start).map_err(|halt| halt.or_at(span))
    }

    pub fn call_with(&mut self, def: usize, args: impl IntoIterator<Item = Value>) -> Run<Value> {
        let start = self.stack.len();
        self.stack.extend(args);
        self.enter(def, start)
    }

    /// Runs a def whose arguments lie on the stack from `start`.
    fn enter(&mut self, index: usize, start: usize) -> Run<Value> {
        let def = &self.rules.defs[index];
        let remembers = !def.reads.position() && (def.recursive || def.is_permutation || def.arity == 0);
        if remembers && let Some(value) = self.remembered[index].get(&self.stack[start..]) {
            let value = value.clone();
            self.stack.truncate(start);
            return Ok(value);
        }
        let key = remembers.then(|| self.stack[start..].to_vec());
        let value = self.in_frame_at(start, def.body.slots.max(def.arity), |interp| {
            interp.budget.poll()?;
            if interp.depth >= MAX_CALL_DEPTH {
                return Err(Halt::Limit(Limit::CallDepth));
            }
            interp.depth += 1;
            let value = interp.eval(&def.body.expr);
            interp.depth -= 1;
            value
        })?;
        if def.is_permutation
            && let Some(flaw) = permutation_flaw(&value.to_ints()?)
        {
            let problem = Diagnostic::error(format!("`{}` is not a permutation: {flaw}", def.name)).at(def.span);
            return Err(problem.help("each place must go to a different place of the same range").into());
        }
        if let Some(key) = key {
            if self.remembered[index].len() >= MAX_REMEMBERED {
                self.remembered[index].clear();
            }
            self.remembered[index].insert(key, value.clone());
        }
        Ok(value)
    }
}
