//! Partial evaluation of the intermediate form: runs it on a position of unknown cells, and keeps as
//! code what cannot be worked out beforehand.
//!
//! Lists must have lengths that are known beforehand, so that they turn into their items. Rules that
//! need more than that are refused, and stay with the interpreter.

mod builtins;
mod calls;
mod expressions;
mod folds;
mod lists;
mod loops;
mod moves;
mod numbers;
mod partial;
mod statements;
mod tasks;

use rustc_hash::FxHashMap;

use super::cells::{self, Role};
use super::{Bounds, Builder, Program, Refusal, Stmt, Term};
use crate::base::audit::Trust;
use crate::base::fuel::{self, price};
use crate::base::halt::{Halt, Run};
use crate::interp::Interpreter;
use crate::ir;
use crate::lang::rules::{Slot, Type};
use loops::Header;
use partial::PartialValue;
pub use tasks::{Inputs, Task, TaskCode, specialize_task};

/// The most expressions and statements that one program may go through, and terms that it may have.
const MAX_STEPS: usize = 600_000;
const MAX_TERMS: usize = 60_000;

/// Why a path through the rules has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stop {
    /// The code so far never gets here.
    Dead,
    Refused(Refusal),
}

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
    call_depth: usize,
    steps: usize,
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
}

/// Specializes the rules for the positions whose cells lie within `bounds`, in which each length is
/// a single number. With `cap`, the place of a cell, see [`super::Loop::caps`]. The program's
/// terms are added to `terms`.
pub fn specialize(
    interp: &mut Interpreter<'_>,
    bounds: &[Bounds],
    cap: Option<usize>,
    mut terms: Builder,
) -> Result<Program, Refusal> {
    if interp.budget.trust == Trust::InterpreterOnly {
        return Err(super::DISTRUSTED);
    }
    if interp.facts.strategy.is_some() {
        return Err("play follows a strategy");
    }
    if !bounds.iter().all(|cell| cell.within(Bounds::VALUE)) {
        return Err("the position holds numbers past 2**61");
    }
    if bounds.len() > 1024 {
        return Err("the position has too many items");
    }
    let mut cell =
        |bounds: &Bounds| bounds.only().map(|only| terms.constant(only)).unwrap_or_else(|| terms.variable(*bounds));
    let cells: Vec<Term> = bounds.iter().map(&mut cell).collect();
    let mut this = Specializer { capped_by: cap.map(|place| cells[place]), cells, ..Specializer::new(interp, terms) };
    this.read_cells();
    let goes_on = finishes(this.ends())?;
    let ends = std::mem::take(&mut this.code);
    if goes_on {
        finishes(this.moves(None))?;
    }
    this.terms.forget(0);
    let budget = this.interp.budget.clone();
    Ok(Program { budget, builder: this.terms, cells: this.cells, ends, moves: this.code, may_repeat: this.may_repeat })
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
        // An argument that may be a place in the state is better known than looped over.
        let has_places =
            ir::independent_heaps(interp.rules, interp.facts).is_none() && ir::has_varying_places(interp.rules);
        let zero = terms.constant(0);
        Specializer {
            game: ir::Game::of(interp.rules),
            interp,
            terms,
            code: Vec::new(),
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
            call_depth: 0,
            steps: 0,
            may_repeat: false,
            unrolled_folds: 64,
            unrolled_arguments: if has_places { 128 } else { 4 },
            runs_ahead: true,
            watched: Vec::new(),
        }
    }

    fn read_cells(&mut self) {
        let mut next = 0;
        for variable in &self.interp.rules.state {
            let value = self.read(&variable.ty, &mut next);
            self.store.state.push(value);
        }
        for role in cells::kept_flags(self.interp.facts) {
            *match role {
                Role::Turn => &mut self.turn,
                Role::Repeats => &mut self.repeats,
                _ => &mut self.opening,
            } = self.cells[next];
            next += 1;
        }
        for (argument, ty) in cells::kept_prev(self.interp.rules, self.interp.facts) {
            let present = self.cells[next];
            next += 1;
            let value = ty.map_or(PartialValue::Unset, |ty| self.read(ty, &mut next));
            self.prev.insert(argument, (present, value));
        }
    }

    fn read(&mut self, ty: &Type, next: &mut usize) -> PartialValue {
        let cell = self.cells[*next];
        *next += 1;
        match ty {
            Type::Int => PartialValue::Int(cell),
            Type::Bool => PartialValue::Bool(cell),
            Type::List(items) => {
                self.lengths.push(*next - 1);
                PartialValue::list((0..self.terms.known(cell).unwrap_or(0)).map(|_| self.read(items, next)).collect())
            }
        }
    }

    fn step(&mut self) -> Flow<()> {
        self.steps += 1;
        fuel::burn(price::SPECIALIZER_STEP);
        if self.steps > MAX_STEPS || self.terms.count() > MAX_TERMS {
            return Err(Stop::Refused("the code would be too long"));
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
    fn computed(&mut self, result: Run<crate::interp::Value>) -> Flow<PartialValue> {
        match result {
            Ok(value) => self.partial(value),
            Err(Halt::Limit(_)) => Err(Stop::Refused("a constant reached a limit")),
            Err(_) => Err(self.bail()),
        }
    }

    /// Runs `work` with code and facts of its own. Gives `None` if it never finishes.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<(Vec<Stmt>, Option<T>)> {
        let (outer, mark) = (std::mem::take(&mut self.code), self.terms.mark());
        let result = crate::base::deep(|| work(self));
        self.terms.forget(mark);
        let code = std::mem::replace(&mut self.code, outer);
        match result {
            Ok(value) => Ok((code, Some(value))),
            Err(Stop::Dead) => Ok((code, None)),
            Err(refused) => Err(refused),
        }
    }

    fn arm(&mut self, condition: Term, truth: bool, work: impl FnOnce(&mut Self) -> Flow<PartialValue>) -> Flow<Arm> {
        let mut bounds = FxHashMap::default();
        self.nesting += 1;
        let result = self.scoped(|this| {
            this.terms.assume(condition, truth);
            let value = work(this)?;
            value.each_term(&mut |term| bounds.extend([(term, this.terms.bounds(term))]));
            Ok(value)
        });
        self.nesting -= 1;
        result.map(|(code, value)| Arm { code, value, bounds })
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
        let (truth, value, bounds) = match (yes.value, no.value) {
            (Some(a), Some(b)) => return self.merge(condition, &a, &b, [&yes.bounds, &no.bounds]),
            (Some(value), None) => (true, value, yes.bounds),
            (None, Some(value)) => (false, value, no.bounds),
            (None, None) => return Err(Stop::Dead),
        };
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

    fn constant_truth(&mut self, truth: bool) -> PartialValue {
        PartialValue::Bool(self.terms.constant(truth))
    }
}
