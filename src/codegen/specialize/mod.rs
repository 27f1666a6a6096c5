//! Partial evaluation of the intermediate form: runs it on a position of unknown cells, and keeps as
//! code what cannot be worked out beforehand.
//!
//! A list turns into its items where their number is small and bounded, and else lies in the scratch
//! memory. Where taking ranges item by item makes the code too long, the work starts again with loops.

mod builtins;
mod calls;
mod carried;
mod comprehensions;
mod expressions;
mod folds;
mod functions;
mod lists;
mod loops;
mod merging;
mod moves;
mod numbers;
mod partial;
mod positions;
mod programs;
mod sets;
mod statements;
mod stored;
mod stored_operators;
mod tables;
mod tasks;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Bounds, Builder, Label, Refusal, Shape, Stmt, Term, scratch};
use crate::base::fuel::{self, price};
use crate::base::halt::{Halt, Run};
use crate::interp::{Interpreter, Value};
use crate::ir;
use crate::lang::rules::Slot;
use loops::Header;
use partial::PartialValue;
use positions::Form;
pub(super) use programs::specialize_rows;
pub use programs::{specialize, specialize_shaped};
pub use tasks::{Inputs, Task, TaskCode, specialize_task};

/// The most expressions and statements that the ends or the moves may go through, and terms that they may have.
const MAX_STEPS: usize = 600_000;
const MAX_TERMS: usize = 60_000;

/// Why a path through the rules has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stop {
    /// The code so far never gets here.
    Dead,
    Refused(Refusal),
}

const TOO_LONG: Stop = Stop::Refused("the code would be too long");

type Flow<T> = Result<T, Stop>;

/// What a move can change.
#[derive(Clone, Default)]
struct Store {
    state: Vec<PartialValue>,
    locals: Vec<PartialValue>,
}

struct Specializer<'m, 'r> {
    interp: &'m mut Interpreter<'r>,
    game: &'r ir::Game,
    terms: Builder,
    code: Vec<Stmt>,
    form: Form,
    /// One for each of `cells::parts`, unless the position comes as a row.
    shapes: Vec<Shape>,
    cells: Vec<Term>,
    /// The places of the cells that are lengths.
    lengths: Vec<usize>,
    store: Store,
    /// How many of the running move's locals can outlast a step: `ir::Transition::variables`.
    variables: usize,
    turn: Term,
    repeats: Term,
    opening: Term,
    /// By argument: whether it is there, and its value.
    prev: FxHashMap<usize, (Term, PartialValue)>,
    /// Bounds on an argument that depend on this variable are set aside as caps.
    capped_by: Option<Term>,
    /// The open loops over a move's arguments, the outermost first.
    loops: Vec<Header>,
    /// The loops from this one on have run nothing but guards so far.
    narrowable: usize,
    /// How many conditions of unknown truth enclose the code.
    nesting: usize,
    /// In a `for` that is a loop: the block that an illegal move leaves.
    illegal: Option<Label>,
    /// The first free word of the scratch memory.
    top: Term,
    /// The known lists that have been put among the constants.
    constants: FxHashMap<Value, std::rc::Rc<stored::StoredList>>,
    /// The comprehensions that could not be taken item by item.
    long_lists: FxHashSet<*const ir::Comprehension>,
    tabulated: FxHashMap<tables::Arguments, Option<Value>>,
    recursion: functions::Recursion,
    call_depth: usize,
    steps: usize,
    most_steps: usize,
    most_terms: usize,
    /// Short code matters more than fast code.
    is_compact: bool,
    may_repeat: bool,
    /// Ranges with at most so many items are taken item by item, not in a loop.
    unrolled_folds: u64,
    unrolled_arguments: u64,
    /// The interpreter works out the loops that do not depend on the position.
    runs_ahead: bool,
    /// See `Inputs::watched`.
    watched: Vec<Slot>,
}

/// The code of one side of a condition, and what it gives.
struct Arm {
    code: Vec<Stmt>,
    /// `None` if it never finishes.
    value: Option<PartialValue>,
    /// Of the value's terms, within the arm.
    bounds: FxHashMap<Term, Bounds>,
    top: Term,
}

/// Whether the code can get to the end of `flow`.
fn finishes(flow: Flow<()>) -> Result<bool, Refusal> {
    match flow {
        Err(Stop::Refused(reason)) => Err(reason),
        Ok(()) | Err(Stop::Dead) => Ok(flow.is_ok()),
    }
}

impl<'m, 'r> Specializer<'m, 'r> {
    fn new(interp: &'m mut Interpreter<'r>, mut terms: Builder) -> Specializer<'m, 'r> {
        let (zero, top) = (terms.constant(0), terms.constant(scratch::STACK as i64));
        Specializer {
            game: ir::Game::of(interp.rules),
            interp,
            most_terms: terms.count() + MAX_TERMS,
            terms,
            code: Vec::new(),
            form: Form::Lengths,
            shapes: Vec::new(),
            cells: Vec::new(),
            lengths: Vec::new(),
            store: Store::default(),
            variables: 0,
            turn: zero,
            repeats: zero,
            opening: zero,
            prev: FxHashMap::default(),
            capped_by: None,
            loops: Vec::new(),
            narrowable: 0,
            nesting: 0,
            illegal: None,
            top,
            constants: FxHashMap::default(),
            long_lists: FxHashSet::default(),
            tabulated: FxHashMap::default(),
            recursion: functions::Recursion::default(),
            call_depth: 0,
            steps: 0,
            most_steps: MAX_STEPS,
            is_compact: false,
            may_repeat: false,
            unrolled_folds: 4,
            unrolled_arguments: 4,
            runs_ahead: true,
            watched: Vec::new(),
        }
    }

    fn step(&mut self) -> Flow<()> {
        self.steps += 1;
        fuel::burn(price::SPECIALIZER_STEP);
        if self.steps > self.most_steps || self.terms.count() > self.most_terms {
            return Err(TOO_LONG);
        }
        self.interp.budget.poll().map_err(|_| Stop::Refused("the work was stopped"))
    }

    fn push(&mut self, statement: Stmt) {
        self.narrowable = self.loops.len();
        self.code.push(statement);
    }

    /// Hands the position to the interpreter unless `condition` holds.
    fn check(&mut self, condition: Term) -> Flow<()> {
        let truth = self.terms.truth(condition);
        if truth != Some(true) {
            self.push(Stmt::Check(condition));
            self.terms.assume(condition, true);
        }
        if truth == Some(false) { Err(Stop::Dead) } else { Ok(()) }
    }

    fn check_within(&mut self, number: Term, bounds: Bounds) -> Flow<()> {
        let inside = self.terms.terms.inside(number, self.terms.terms.bounds(number), bounds);
        self.check(inside)
    }

    /// Ends the path with a check that always fails, so that the interpreter takes over there.
    fn bail(&mut self) -> Stop {
        let never = self.terms.constant(false);
        self.push(Stmt::Check(never));
        Stop::Dead
    }

    /// A value that the interpreter worked out beforehand.
    fn computed(&mut self, result: Run<Value>) -> Flow<PartialValue> {
        match result {
            Ok(value) => self.partial(value),
            Err(Halt::Limit(_)) => Err(Stop::Refused("a constant reached a limit")),
            Err(_) => Err(self.bail()),
        }
    }

    /// Runs `work` with code and facts of its own. Gives `None` if it never finishes.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<(Vec<Stmt>, Option<T>)> {
        let (outer, mark, top) = (std::mem::take(&mut self.code), self.terms.mark(), self.top);
        let result = crate::base::deep(|| work(self));
        self.terms.forget(mark);
        self.top = top;
        let code = std::mem::replace(&mut self.code, outer);
        match result {
            Ok(value) => Ok((code, Some(value))),
            Err(Stop::Dead) => Ok((code, None)),
            Err(refused) => Err(refused),
        }
    }

    /// Runs `work` for at most so many steps. If it is refused, what it did is undone, but for the locals
    /// that it bound.
    fn trial<T>(&mut self, steps: usize, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let (length, mark, top, narrowable) = (self.code.len(), self.terms.mark(), self.top, self.narrowable);
        let most_steps = self.most_steps;
        self.most_steps = most_steps.min(self.steps.saturating_add(steps));
        let result = work(self);
        self.most_steps = most_steps;
        if let Err(Stop::Refused(_)) = result {
            self.code.truncate(length);
            self.terms.forget(mark);
            (self.top, self.narrowable) = (top, narrowable);
        }
        result
    }

    fn arm(&mut self, condition: Term, truth: bool, work: impl FnOnce(&mut Self) -> Flow<PartialValue>) -> Flow<Arm> {
        let (mut bounds, mut top) = (FxHashMap::default(), self.top);
        self.nesting += 1;
        let result = self.scoped(|this| {
            this.terms.assume(condition, truth);
            let value = work(this)?;
            let mut note = |term: Term| bounds.extend([(term, this.terms.bounds(term))]);
            value.each_term(&mut note);
            if std::mem::replace(&mut top, this.top) != top {
                note(top);
            }
            Ok(value)
        });
        self.nesting -= 1;
        result.map(|(code, value)| Arm { code, value, bounds, top })
    }

    /// Runs `work` for each truth value that `condition` can have, and merges what it gives.
    fn branch(
        &mut self,
        condition: Term,
        mut work: impl FnMut(&mut Self, bool) -> Flow<PartialValue>,
    ) -> Flow<PartialValue> {
        if let Some(truth) = self.terms.truth(condition) {
            return work(self, truth);
        }
        let yes = self.arm(condition, true, |this| work(this, true))?;
        let no = self.arm(condition, false, |this| work(this, false))?;
        if !yes.code.is_empty() || !no.code.is_empty() {
            self.push(Stmt::If(condition, yes.code, no.code));
        }
        let (truth, value, bounds, top) = match (yes.value, no.value) {
            (Some(a), Some(b)) => {
                let bounds = [&yes.bounds, &no.bounds];
                self.top =
                    if yes.top == no.top { yes.top } else { self.merge_terms(condition, yes.top, no.top, bounds) };
                return self.merge(condition, &a, &b, bounds);
            }
            (Some(value), None) => (true, value, yes.bounds, yes.top),
            (None, Some(value)) => (false, value, no.bounds, no.top),
            (None, None) => return Err(Stop::Dead),
        };
        self.top = top;
        self.terms.assume(condition, truth);
        bounds.into_iter().for_each(|(term, bounds)| self.terms.refine(term, bounds));
        Ok(value)
    }

    /// What `work` gives where `condition` holds, and `otherwise` elsewhere.
    fn when(
        &mut self,
        condition: Term,
        otherwise: PartialValue,
        mut work: impl FnMut(&mut Self) -> Flow<PartialValue>,
    ) -> Flow<PartialValue> {
        self.branch(condition, |this, truth| if truth { work(this) } else { Ok(otherwise.clone()) })
    }

    /// Runs `work` where `condition` holds.
    fn only_if(&mut self, condition: Term, mut work: impl FnMut(&mut Self) -> Flow<()>) -> Flow<()> {
        self.when(condition, PartialValue::Unset, |this| work(this).map(|()| PartialValue::Unset)).map(drop)
    }

    fn constant_truth(&mut self, truth: bool) -> PartialValue {
        PartialValue::Bool(self.terms.constant(truth))
    }
}
