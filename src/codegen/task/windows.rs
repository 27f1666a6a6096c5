//! Rewrites a loop so that each of its long binders runs only within a window, given at run time.
//!
//! With every window open it is the loop as written. With narrow ones, the same machine code goes
//! through a few cases, whose result the interpreter can afford to work out too.

use crate::base::diagnostic::Span;
use crate::base::halt::Run;
use crate::codegen::specialize::Inputs;
use crate::codegen::{LIMIT, Task};
use crate::interp::{Interpreter, Oracle, Value};
use crate::lang::rules::{BinaryOp, Builtin, Clause, Expr, ExprKind, Pattern, Reads, Slot};

/// A binder with no more values than this needs no window.
const FEW_VALUES: u64 = 16;
/// The steps that one look at the binders' lists may take.
const SURVEY_STEPS: u64 = 1 << 12;

/// The values that a binder over a range takes, or the places that it takes of another list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CaseWindow {
    pub first: i64,
    pub last: i64,
}

impl CaseWindow {
    pub const OPEN: CaseWindow = CaseWindow { first: -LIMIT, last: LIMIT };

    pub fn at(place: i64) -> CaseWindow {
        CaseWindow { first: place, last: place }
    }
}

/// A binder that has a window.
struct Binder {
    /// Its place among the clauses as written.
    clause: usize,
    slot: Slot,
    /// The slot of the number that the window bounds: its own, or that of its place in the list.
    counter: Slot,
}

enum Rewritten {
    Value(Expr),
    Every(Vec<Clause>, Expr),
}

pub struct Windowed<'a> {
    written: &'a [Clause],
    rewritten: Rewritten,
    binders: Vec<Binder>,
    /// The windows' ends lie in the slots from here on, two for each. The frame ends at `slots`.
    first_input: Slot,
    slots: usize,
}

/// One way down through the binders.
pub struct Descent {
    /// By clause, for the binders that it came to: the list, and the place taken in it.
    taken: Vec<Option<(Value, u64)>>,
}

impl<'a> Windowed<'a> {
    /// `None` if the task is neither a comprehension, a function of one, nor a claim.
    pub fn new<O: Oracle>(interp: &mut Interpreter<'_, O>, task: Task<'a>) -> Option<Windowed<'a>> {
        let written: &[Clause] = match task {
            Task::Every(clauses, _) => clauses,
            Task::Value(Expr { kind: ExprKind::Comprehension(_, clauses), .. }) => clauses,
            Task::Value(Expr { kind: ExprKind::Builtin(_, args), .. }) => match &args.first()?.kind {
                ExprKind::Comprehension(_, clauses) => clauses,
                _ => return None,
            },
            Task::Value(_) => return None,
        };
        let surveys = [0, 1, 2].map(|halves: u64| {
            let survey =
                |interp: &mut Interpreter<'_, O>| Descent::new(interp, written, &mut |len| (len - 1) / 2 * halves);
            interp.with_fuel(SURVEY_STEPS, survey).0
        });
        let long: Vec<usize> = (0..written.len()).filter(|clause| is_long(written, *clause, &surveys)).collect();
        let first_input = interp.frame().len();
        let (mut slots, mut clauses, mut binders) = (first_input + 2 * long.len(), Vec::new(), Vec::new());
        for (place, clause) in written.iter().enumerate() {
            match clause {
                Clause::Bind(Pattern::Slot(slot), list) if long.contains(&place) => {
                    let counter = bind_within(*slot, list, first_input + 2 * binders.len(), &mut slots, &mut clauses);
                    binders.push(Binder { clause: place, slot: *slot, counter });
                }
                _ => clauses.push(clause.clone()),
            }
        }
        let rewritten = match task {
            Task::Every(_, condition) => Rewritten::Every(clauses, condition.clone()),
            Task::Value(expr) => {
                let mut expr = expr.clone();
                let whole = match &mut expr.kind {
                    ExprKind::Builtin(_, args) => &mut args.first_mut()?.kind,
                    kind => kind,
                };
                let ExprKind::Comprehension(_, old) = whole else { return None };
                *old = clauses;
                Rewritten::Value(expr)
            }
        };
        Some(Windowed { written, rewritten, binders, first_input, slots })
    }

    pub fn task(&self) -> Task<'_> {
        match &self.rewritten {
            Rewritten::Value(expr) => Task::Value(expr),
            Rewritten::Every(clauses, condition) => Task::Every(clauses, condition),
        }
    }

    pub fn windows(&self) -> usize {
        self.binders.len()
    }

    /// The value that ends the loop early, if it is an `all` or an `any`.
    pub fn decisive(&self) -> Option<Value> {
        match &self.rewritten {
            Rewritten::Value(Expr { kind: ExprKind::Builtin(function @ (Builtin::All | Builtin::Any), _), .. }) => {
                Some(Value::Bool(*function == Builtin::Any))
            }
            _ => None,
        }
    }

    pub fn inputs(&self) -> Inputs {
        let watched = self.binders.iter().map(|binder| binder.counter).filter(|_| self.decisive().is_some());
        Inputs { count: 2 * self.windows(), slots: self.slots, watched: watched.collect() }
    }

    /// Windows of one case each, at the places that `choose` takes from lists of given lengths; and
    /// the length of the first binder's list.
    pub fn draw<O: Oracle>(
        &self,
        interp: &mut Interpreter<'_, O>,
        choose: &mut dyn FnMut(u64) -> u64,
    ) -> (Vec<CaseWindow>, u64) {
        let descent = Descent::new(interp, self.written, choose);
        let window = |binder: &Binder| match &descent.taken[binder.clause] {
            Some((list, place)) if binder.counter == binder.slot => list.get(*place).map_or(0, |item| item.int()),
            Some((_, place)) => *place as i64,
            None => 0,
        };
        let windows = self.binders.iter().map(|binder| CaseWindow::at(window(binder).clamp(-LIMIT, LIMIT))).collect();
        (windows, descent.taken.iter().flatten().next().map_or(0, |(list, _)| list.len()))
    }

    /// What the interpreter makes of the loop within these windows; `None` for a claim that fails there.
    pub fn interpret<O: Oracle>(&self, interp: &mut Interpreter<'_, O>, windows: &[CaseWindow]) -> Run<Option<Value>> {
        let outer = interp.frame()[..self.first_input].to_vec();
        let ends = windows.iter().flat_map(|window| [window.first, window.last]).map(Value::Int);
        interp.in_frame(self.slots, |interp| {
            outer.into_iter().chain(ends).enumerate().for_each(|(slot, value)| *interp.local(slot) = value);
            match &self.rewritten {
                Rewritten::Value(expr) => interp.eval(expr).map(Some),
                Rewritten::Every(clauses, condition) => {
                    let mut cases = 0;
                    let holds = interp.each_case(clauses, &mut |interp| {
                        cases += 1;
                        interp.truth(condition)
                    })?;
                    Ok(holds.then_some(Value::Int(cases)))
                }
            }
        })
    }

    /// `where n is 3 and m is 0..7`
    pub fn describe(&self, windows: &[CaseWindow], names: &[(String, Slot)]) -> String {
        let part = |(binder, CaseWindow { first, last }): (&Binder, &CaseWindow)| {
            let named = names.iter().find(|(_, slot)| *slot == binder.slot).map(|(name, _)| name.clone());
            let before = self.written[..binder.clause].iter().filter(|clause| matches!(clause, Clause::Bind(..)));
            let name = named.unwrap_or_else(|| format!("binder {}", before.count() + 1));
            let what = if binder.counter == binder.slot { name } else { format!("the place of {name} in its list") };
            if first == last { format!("{what} is {first}") } else { format!("{what} is {first}..{last}") }
        };
        let parts: Vec<String> = self.binders.iter().zip(windows).map(part).collect();
        if parts.is_empty() { "as a whole".into() } else { format!("where {}", parts.join(" and ")) }
    }
}

impl Descent {
    /// Binds each binder in turn. It asks no question, and ends early at a fault or an empty list.
    fn new<O: Oracle>(
        interp: &mut Interpreter<'_, O>,
        clauses: &[Clause],
        choose: &mut dyn FnMut(u64) -> u64,
    ) -> Descent {
        let mut taken = vec![None; clauses.len()];
        for (clause, taken) in clauses.iter().zip(&mut taken) {
            let Clause::Bind(pattern, list) = clause else { continue };
            let asks = Reads::of(list, &interp.rules.defs).asks;
            let Some(list) = (!asks).then(|| interp.eval(list).ok()).flatten().filter(|list| list.len() > 0) else {
                break;
            };
            let place = choose(list.len());
            if list.get(place).is_none_or(|item| interp.bind(pattern, item).is_err()) {
                break;
            }
            *taken = Some((list, place));
        }
        Descent { taken }
    }
}

/// Whether the clause binds numbers from a list that may be long.
fn is_long(clauses: &[Clause], clause: usize, surveys: &[Descent]) -> bool {
    let Clause::Bind(Pattern::Slot(_), list) = &clauses[clause] else { return false };
    let mut seen = surveys.iter().filter_map(|survey| survey.taken[clause].as_ref()).peekable();
    match seen.peek() {
        None => matches!(list.kind, ExprKind::Range(..)),
        Some(_) => seen.any(|(list, _)| list.len() > FEW_VALUES && matches!(list.get(0), Some(Value::Int(_)))),
    }
}

/// Appends clauses that bind `slot` to the items of `list` within the window whose ends are in the
/// slots `ends` and `ends + 1`. Returns the slot of the number that the window bounds.
fn bind_within(slot: Slot, list: &Expr, ends: Slot, slots: &mut usize, clauses: &mut Vec<Clause>) -> Slot {
    let span: Span = list.span;
    let expr = |kind: ExprKind| Expr { kind, span };
    let local = |slot: Slot| expr(ExprKind::Local(slot));
    let within = |low: Expr, high: Expr| {
        let low = expr(ExprKind::Builtin(Builtin::Max, vec![low, local(ends)]));
        let high = expr(ExprKind::Builtin(Builtin::Min, vec![high, local(ends + 1)]));
        expr(ExprKind::Range(low.into(), high.into()))
    };
    if let ExprKind::Range(low, high) = &list.kind {
        clauses.push(Clause::Bind(Pattern::Slot(slot), within((**low).clone(), (**high).clone())));
        return slot;
    }
    // `x in LIST` becomes `all in [LIST], place in 0..len(all) - 1, x in [all[place]]`.
    let (all, place) = (*slots, *slots + 1);
    *slots += 2;
    let length = expr(ExprKind::Builtin(Builtin::Len, vec![local(all)]));
    let last = expr(ExprKind::Binary(BinaryOp::Subtract, length.into(), expr(ExprKind::Int(1)).into()));
    let item = expr(ExprKind::Index(local(all).into(), local(place).into()));
    clauses.extend([
        Clause::Bind(Pattern::Slot(all), expr(ExprKind::List(vec![list.clone()]))),
        Clause::Bind(Pattern::Slot(place), within(expr(ExprKind::Int(0)), last)),
        Clause::Bind(Pattern::Slot(slot), expr(ExprKind::List(vec![item]))),
    ]);
    place
}
