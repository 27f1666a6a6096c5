//! Solves the small positions of a claim that is about one or two growing numbers.

use super::source::{first_outcome, locals};
use crate::base::fuel::Fuel;
use crate::base::halt::{Halt, Run};
use crate::interp::{Interpreter, Outcome, Overrides, Value};
use crate::lang::rules::{Claim, Clause, Expr, ExprKind, Pattern, Slot, Target};
use crate::query::{Job, Session};

const FUEL: Fuel = Fuel::millis(300);
/// The positions along one number alone, and along each of two.
const SIDES: [i64; 2] = [24, 14];

/// The file's own value is sought among so many of a binder's.
const MAX_TRIED: usize = 256;

type Evaluator<'r> = Interpreter<'r, Session<'r>>;

pub struct Picture {
    /// Each growing binder's name and first value.
    pub axes: Vec<(String, i64)>,
    /// The values of the other binders.
    pub fixed: Vec<(String, Value)>,
    /// The overrides that make a position of the binders.
    pub asked: Vec<(Target, Expr)>,
    /// By the second axis, then the first. `None` for a draw, and where the claim has no case.
    pub losses: Vec<Vec<Option<bool>>>,
}

/// `None` unless it comes cheaply, and shows a loss.
pub fn draw<'r>(job: &'r Job<'r>, claim: &'r Claim) -> Option<Picture> {
    let asked = first_outcome(claim).filter(|_| !job.rules.is_puzzle())?;
    let axes = Some(growing(job, claim, asked)?).filter(|axes| matches!(axes.len(), 1 | 2))?;
    let mut interp = Interpreter::new(job.rules, job.program.facts(None), job.budget, Session::isolated(job));
    let solved = job.within(FUEL, || {
        interp.start(&job.given, &[])?;
        interp.in_frame(claim.body.slots, |interp| solve(interp, claim, asked, &axes))
    });
    solved.ok().filter(|picture| picture.losses.iter().flatten().any(|cell| *cell == Some(true)))
}

/// The binders that grow within one game; or else those that grow at all.
fn growing(job: &Job<'_>, claim: &Claim, asked: &[(Target, Expr)]) -> Option<Vec<Slot>> {
    let mut slots = Vec::new();
    for clause in &claim.clauses {
        match clause {
            Clause::Lists { .. } => return None,
            Clause::Endless(slot, _) => slots.push(*slot),
            Clause::Bind(Pattern::Slot(slot), Expr { kind: ExprKind::Range(_, last), .. }) => {
                slots.extend(locals(last).iter().any(|read| slots.contains(read)).then_some(*slot));
            }
            _ => {}
        }
    }
    let is_read = |slot: &Slot, by: &dyn Fn(Target) -> bool| {
        asked.iter().any(|(target, value)| by(*target) && locals(value).contains(slot))
    };
    slots.retain(|slot| is_read(slot, &|_| true));
    let in_one_game = slots.iter().filter(|slot| !is_read(slot, &|target| job.changes_solver(target)));
    Some(Some(in_one_game.copied().collect::<Vec<Slot>>()).filter(|some| !some.is_empty()).unwrap_or(slots))
}

fn solve(interp: &mut Evaluator<'_>, claim: &Claim, asked: &[(Target, Expr)], axes: &[Slot]) -> Run<Picture> {
    choose_first(interp, claim, asked, axes)?;
    let (mut named, mut fixed) = (Vec::new(), Vec::new());
    for (name, slot) in &claim.binders {
        match interp.local(*slot).clone() {
            first if axes.contains(slot) => named.push((name.clone(), first.int())),
            value if asked.iter().any(|(_, expr)| locals(expr).contains(slot)) => fixed.push((name.clone(), value)),
            _ => {}
        }
    }
    let (side, mut losses) = (SIDES[axes.len() - 1], Vec::new());
    for up in 0..if axes.len() == 2 { side } else { 1 } {
        let mut cell = |across: i64| {
            for ((slot, (_, first)), step) in axes.iter().zip(&named).zip([across, up]) {
                *interp.local(*slot) = Value::Int(first.checked_add(step).ok_or(Halt::Paused)?);
            }
            if !is_case(interp, claim)? {
                return Ok(None);
            }
            let overrides = asked.iter().map(|(target, value)| Ok((*target, interp.eval(value)?)));
            let overrides = overrides.collect::<Run<Overrides>>()?;
            let outcome = interp.oracle.at(None, &overrides)?.outcome()?;
            Ok((outcome != Outcome::Draw).then_some(outcome == Outcome::Lose))
        };
        losses.push((0..side).map(&mut cell).collect::<Run<_>>()?);
    }
    Ok(Picture { axes: named, fixed, asked: asked.to_vec(), losses })
}

/// Gives each binder its first value; but one that is held fixed and stands for a param gets the file's, if it may.
fn choose_first(interp: &mut Evaluator<'_>, claim: &Claim, asked: &[(Target, Expr)], axes: &[Slot]) -> Run<()> {
    let own = |(target, value): &(Target, Expr)| match (target, &value.kind) {
        (Target::Param(index), ExprKind::Local(slot)) if !axes.contains(slot) => {
            Some((*slot, interp.params()[*index].clone()))
        }
        _ => None,
    };
    let own: Vec<(Slot, Value)> = asked.iter().filter_map(own).collect();
    for clause in claim.clauses.iter().filter(|clause| !matches!(clause, Clause::Filter(_))) {
        let (range, mut wanted) = (interp.eval(clause.expr())?, Vec::new());
        clause.each_slot(&mut |slot| wanted.extend(own.iter().filter(|(other, _)| *other == slot)));
        match clause {
            Clause::Endless(slot, _) => {
                let own = wanted.first().map(|(_, value)| value.int());
                *interp.local(*slot) = Value::Int(own.map_or(range.int(), |own| own.max(range.int())));
            }
            Clause::Bind(pattern, _) => {
                let is_wanted = |value: &Value| {
                    interp.bind(pattern, value.clone()).is_ok()
                        && wanted.iter().all(|(slot, own)| interp.local(*slot) == own)
                };
                let value = range.iter().take(MAX_TRIED).find(is_wanted).or(range.get(0));
                interp.bind(pattern, value.ok_or(Halt::Paused)?)?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether the binders' present values are a case of the claim.
fn is_case(interp: &mut Evaluator<'_>, claim: &Claim) -> Run<bool> {
    for clause in &claim.clauses {
        let value = interp.eval(clause.expr())?;
        let passes = match clause {
            Clause::Filter(_) => value.truth(),
            Clause::Endless(slot, _) => interp.local(*slot).int() >= value.int(),
            Clause::Bind(Pattern::Slot(slot), _) => value.place_of(interp.local(*slot)).is_some(),
            // The list of a pattern is the one that its values came from, unless it reads a binder.
            _ => locals(clause.expr()).is_empty(),
        };
        if !passes {
            return Ok(false);
        }
    }
    Ok(true)
}
