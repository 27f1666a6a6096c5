//! Searches the values of a claim's first binder side by side, where each makes another game.

use rustc_hash::FxHashSet;

use super::cases::{Cases, slots};
use super::{Evaluator, Findings, evaluator};
use crate::base::halt::Run;
use crate::lang::rules::{Claim, Clause, Expr, ExprKind, Slot};
use crate::query::ordered::Emit;
use crate::query::{Job, Session};

/// A worker takes several values at a time where there would be more units than this.
const MAX_UNITS: u64 = 1024;

/// Whether each value of the first binder makes another game, so that threads would not repeat one another.
pub fn spans_games(job: &Job<'_>, claim: &Claim) -> bool {
    let Some(Clause::Bind(pattern, _)) = claim.clauses.first() else { return false };
    let (outer, mut entered) = (slots(pattern), FxHashSet::default());
    let mut exprs = claim.clauses[1..].iter().map(Clause::expr).chain([&claim.body.expr]);
    exprs.any(|expr| changes_rules(job, expr, &outer, &mut entered))
}

/// For a claim that [`spans_games`]. Returns false, having searched nothing, where there is only one worker.
pub fn search(interp: &mut Evaluator<'_>, claim: &Claim, findings: &mut Findings) -> Run<bool> {
    let job = interp.oracle.job;
    let Some(Clause::Bind(pattern, list)) = claim.clauses.first() else { return Ok(false) };
    let values = interp.in_frame(claim.body.slots, |interp| interp.eval(list))?;
    let (workers, size) = (job.workers(values.len()), values.len().div_ceil(MAX_UNITS));
    if workers < 2 {
        return Ok(false);
    }
    let work = |interp: &mut Run<Evaluator<'_>>, unit: u64, emit: &mut Emit<'_, Run<Findings>>| {
        let mut found = Findings::default();
        let mut cases = Cases::new(claim, &mut found);
        let values = (unit * size..).take(size as usize).map_while(|place| values.get(place));
        let searched = interp.as_mut().map_err(|halt| halt.clone()).and_then(|interp| {
            interp.in_frame(claim.body.slots, |interp| {
                values.map(|value| cases.beginning(interp, pattern, value)).find(|go_on| *go_on != Ok(true)).transpose()
            })
        });
        emit(searched.map(|_| found));
    };
    let begin = || {
        let mut interp = evaluator(Session::isolated(job));
        interp.start(&job.given, &[]).map(|()| interp)
    };
    let mut fault = None;
    job.in_order(workers, 0..values.len().div_ceil(size), begin, work, &mut |found| {
        let Ok(found) = found.map_err(|halt| fault = Some(halt)) else { return false };
        findings.held += found.held;
        findings.open += found.open;
        findings.first_open = findings.first_open.take().or(found.first_open);
        (findings.stopped, findings.counterexample) = (found.stopped, found.counterexample);
        findings.stopped.is_none() && findings.counterexample.is_none()
    });
    fault.map_or(Ok(true), Err)
}

/// Whether a question in `expr` sets a param that play reads, from one of these slots.
fn changes_rules(job: &Job<'_>, expr: &Expr, slots: &[Slot], entered: &mut FxHashSet<(usize, Slot)>) -> bool {
    let depends = |value: &Expr| {
        let mut depends = false;
        value.walk(&mut |inner| depends |= matches!(inner.kind, ExprKind::Local(slot) if slots.contains(&slot)));
        depends
    };
    let mut changes = false;
    expr.walk(&mut |inner| match &inner.kind {
        ExprKind::Ask(_, overrides) => {
            changes |= overrides.iter().any(|(target, value)| depends(value) && job.changes_solver(*target));
        }
        ExprKind::Call(def, args) if job.rules.defs[*def].reads.asks => {
            for (slot, _) in args.iter().enumerate().filter(|(_, arg)| depends(arg)) {
                changes |= entered.insert((*def, slot))
                    && crate::base::deep(|| changes_rules(job, &job.rules.defs[*def].body.expr, &[slot], entered));
            }
        }
        _ => {}
    });
    changes
}
