//! Divides the values of a claim's binders into cases, and evaluates the claim in each.

use crate::interp::{Interpreter, Value};
use crate::ir::{self, Clause};
use crate::lang::rules::Claim;
use crate::logic::Obstacle;
use crate::logic::cases::{CaseEvaluator, CaseOracle, Meter, Stop, Term, Try, cover};
use crate::prove::evidence::Cycle;
use crate::prove::goal::Decision;

/// A place in the search order: the largest endless binder, then each binder's place in its list.
type Rank = (i64, Vec<i64>);

/// `interp` has been started with the job's overrides. With `level`, no endless binder goes above it.
pub fn decide(
    claim: &Claim,
    level: Option<i64>,
    interp: &Interpreter<'_>,
    oracle: &mut dyn CaseOracle,
    meter: &Meter<'_>,
) -> Result<(Decision, Option<Cycle>), Obstacle> {
    let (lowered, mut cases) = (ir::Claim::of(interp.rules, claim), 0);
    let mut first: Option<(Rank, Vec<Value>)> = None;
    let mut cycle = (claim.binders.len() == 1).then_some(Cycle::EMPTY);
    cover(meter, &mut |case| {
        let mut evaluator = CaseEvaluator::new(interp, case);
        evaluator.theory.oracle = Some(&mut *oracle);
        evaluator.in_frame(Vec::new(), lowered.body.slots, |evaluator| -> Try<()> {
            // The rank of the case's first member, in which every symbol is 0.
            let mut largest = i64::MIN;
            for clause in &lowered.clauses {
                let term = evaluator.eval(clause.expr())?;
                match clause {
                    Clause::Filter(_) if term.truth() => {}
                    Clause::Filter(_) => return Err(Stop::Empty),
                    Clause::Bind(pattern, _) => evaluator.bind(pattern, case.pick_from(&term)?)?,
                    Clause::Endless(slot, start) => {
                        let value = case.pick(term.form(), level.map(Into::into))?;
                        if value.slopes.iter().any(|slope| *slope < 0) {
                            case.fixed(term.form(), "a number that lowers the start of an endless range")
                                .map_err(|stop| stop.or_at(start.span))?;
                        }
                        largest = largest.max(value.base);
                        *evaluator.local(*slot) = Term::Int(value);
                    }
                }
                if first.as_ref().is_some_and(|((earlier, _), _)| *earlier < largest) {
                    return Ok(());
                }
            }
            let rank = (largest, case.least_picks());
            if first.as_ref().is_some_and(|(earlier, _)| *earlier < rank) {
                return Ok(());
            }
            if !evaluator.truth(&lowered.body.expr)? {
                first = Some((rank, claim.binders.iter().map(|(_, slot)| evaluator.local(*slot).base()).collect()));
            }
            cycle = cycle.and_then(|cycle| match evaluator.local(claim.binders[0].1) {
                Term::Int(number) => cycle.with(case, *number),
                _ => None,
            });
            cases += 1;
            Ok(())
        })
    })?;
    Ok((Decision::of(first.map(|(_, values)| values), cases)?, cycle))
}
