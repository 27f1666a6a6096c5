//! Goes through a claim's cases in order, until one is false.

use super::{Evaluator, Findings, describe_case, no_cases};
use crate::base::halt::{Halt, Run};
use crate::interp::{Value, list_size};
use crate::lang::rules::{Claim, Clause, Expr, ExprKind, Pattern};
use crate::query::job::GiveUpRule;

/// Every method runs in the claim's frame; those that return a truth value return whether to go on.
pub struct Cases<'a> {
    claim: &'a Claim,
    findings: &'a mut Findings,
    give_up: GiveUpRule,
    /// Cases that may yet be tried, counting those that a filter drops.
    left: u64,
    /// The largest value of the endless binders, in the cases at hand.
    level: i64,
    /// The least greater level at which there can be a case.
    next_level: Option<i64>,
}

impl<'a> Cases<'a> {
    pub fn new(claim: &'a Claim, findings: &'a mut Findings) -> Cases<'a> {
        Cases { claim, findings, give_up: GiveUpRule::default(), left: u64::MAX, level: i64::MIN, next_level: None }
    }

    /// For a claim without endless binders.
    pub fn all(&mut self, interp: &mut Evaluator<'_>) -> Run<()> {
        self.clauses(interp, 0, false).map(drop)
    }

    /// The cases in which the first binder takes this value.
    pub fn beginning(&mut self, interp: &mut Evaluator<'_>, pattern: &Pattern, value: Value) -> Run<bool> {
        interp.bind(pattern, value)?;
        self.clauses(interp, 1, false)
    }

    /// Up to `most` cases, by the growing largest value of the endless binders.
    pub fn growing(&mut self, interp: &mut Evaluator<'_>, most: u64) -> Run<()> {
        self.left = most;
        for clause in &self.claim.clauses {
            if let Clause::Endless(_, first) = clause
                && !reads_locals(first)
            {
                self.level = self.level.max(interp.int(first)?);
            } else if let Clause::Lists { .. } = clause {
                self.level = self.level.max(0);
            }
        }
        while self.left > 0 {
            interp.oracle.make_room();
            interp.budget.poll()?;
            let left = self.left;
            match self.clauses(interp, 0, false) {
                // Every endless claim comes to this at last.
                Err(Halt::Overflow(_)) if self.findings.held > 0 => self.findings.overflowed = true,
                Ok(true) => {
                    self.findings.bound = Some(self.level).filter(|_| self.findings.held + self.findings.open > 0);
                    self.left = self.left.min(left - 1);
                    if let Some(level) = self.next_level.take() {
                        self.level = level;
                        continue;
                    }
                    self.findings.overflowed = self.level == i64::MAX;
                    if self.findings.held + self.findings.open == 0 {
                        return Err(no_cases(self.claim));
                    }
                }
                other => drop(other?),
            }
            break;
        }
        Ok(())
    }

    /// Binds the clauses from `index` on. `at_level`: an endless binder has reached the level.
    fn clauses(&mut self, interp: &mut Evaluator<'_>, index: usize, at_level: bool) -> Run<bool> {
        let clauses = &self.claim.clauses;
        let expr = clauses.get(index).map_or(&self.claim.body.expr, Clause::expr);
        if self.left == 0 {
            return Ok(false);
        }
        let attempt =
            |interp: &mut Evaluator<'_>| interp.budget.poll().map_err(Halt::from).and_then(|()| interp.eval(expr));
        // Memory that ran out between questions may have been held by earlier cases' solvers.
        let retry =
            |halt, interp: &mut Evaluator<'_>| if interp.oracle.make_room() { attempt(interp) } else { Err(halt) };
        let value = match attempt(interp).or_else(|halt| retry(halt, interp)) {
            Ok(value) => value,
            Err(halt) => return self.halted(interp, index, halt),
        };
        let mut go_on = true;
        match clauses.get(index) {
            None => return Ok(self.decided(interp, value.truth())),
            Some(Clause::Filter(_)) if value.truth() => {
                return crate::base::deep(|| self.clauses(interp, index + 1, at_level));
            }
            Some(Clause::Filter(_)) => self.left -= 1,
            Some(Clause::Bind(pattern, _)) => crate::base::deep(|| {
                for item in value.iter() {
                    interp.bind(pattern, item)?;
                    go_on = self.clauses(interp, index + 1, at_level)?;
                    if !go_on {
                        break;
                    }
                }
                Run::Ok(())
            })?,
            Some(Clause::Endless(slot, _)) => {
                let next = self.level.checked_add(1).map(|next| next.max(value.int()));
                self.next_level = self.next_level.into_iter().chain(next).min();
                let first =
                    if self.is_last_endless(index) && !at_level { value.int().max(self.level) } else { value.int() };
                for number in first..=self.level {
                    *interp.local(*slot) = Value::Int(number);
                    let at_level = at_level || number == self.level;
                    if !crate::base::deep(|| self.clauses(interp, index + 1, at_level))? {
                        return Ok(false);
                    }
                }
            }
            Some(Clause::Lists { slot, is_endless, .. }) => {
                self.next_level = self.next_level.into_iter().chain(self.level.checked_add(1)).min();
                return self.lists(interp, index, *slot, (!is_endless).then_some(&value).ok_or(value.int()), at_level);
            }
        }
        Ok(go_on)
    }

    fn is_last_endless(&self, index: usize) -> bool {
        self.claim.clauses[index + 1..].iter().all(|clause| clause.endless_slot().is_none())
    }

    /// Binds clause `index` to each list of at most `level` items, the shorter first. `items` lists what they can be, or
    /// else gives the least, and then each level admits one more.
    fn lists(
        &mut self,
        interp: &mut Evaluator<'_>,
        index: usize,
        slot: usize,
        items: Result<&Value, i64>,
        at_level: bool,
    ) -> Run<bool> {
        let (items, newest) = match items {
            Ok(items) => (items.clone(), None),
            Err(first) => {
                let last = self.level.saturating_add(first.max(0));
                (Value::Range(first, last), Some(Value::Int(last)))
            }
        };
        for length in 0..=if items.len() == 0 { 0 } else { self.level } {
            let mut places = vec![0; list_size(length as u64)?];
            loop {
                let list: Vec<Value> = places.iter().filter_map(|place| items.get(*place)).collect();
                let at_level = at_level || length == self.level || newest.iter().any(|newest| list.contains(newest));
                interp.budget.poll()?;
                *interp.local(slot) = Value::list(list);
                if (at_level || !self.is_last_endless(index))
                    && !crate::base::deep(|| self.clauses(interp, index + 1, at_level))?
                {
                    return Ok(false);
                }
                let Some(raised) = places.iter().rposition(|place| place + 1 < items.len()) else { break };
                places[raised] += 1;
                places[raised + 1..].fill(0);
            }
        }
        Ok(true)
    }

    fn decided(&mut self, interp: &mut Evaluator<'_>, holds: bool) -> bool {
        self.left -= 1;
        self.give_up.answered();
        self.findings.held += u64::from(holds);
        if self.findings.held.is_multiple_of(256) {
            interp.oracle.job.setup.progress.advance(256);
        }
        if !holds {
            self.findings.counterexample = Some(self.case(interp, self.claim.clauses.len()));
        }
        holds
    }

    /// Clause `index`, or the claim's body after the last, gave no value.
    #[cold]
    fn halted(&mut self, interp: &mut Evaluator<'_>, index: usize, halt: Halt) -> Run<bool> {
        let (case, job) = (self.case(interp, index), interp.oracle.job);
        let limit = match halt {
            Halt::Limit(limit) if !job.is_called_off(&halt) => limit,
            _ if case.is_empty() => return Err(halt),
            _ => return Err(halt.note(|| format!("in the case {}", describe_case(self.claim, &case)))),
        };
        self.left -= 1;
        self.findings.open += 1;
        self.findings.first_open.get_or_insert((case, limit));
        interp.oracle.make_room();
        if !self.give_up.goes_on_after(limit) {
            self.findings.stopped = Some(limit);
        }
        Ok(self.findings.stopped.is_none())
    }

    /// The values that the first `clauses` have bound.
    fn case(&self, interp: &mut Evaluator<'_>, clauses: usize) -> Vec<Value> {
        let mut bound = 0;
        self.claim.clauses[..clauses].iter().for_each(|clause| clause.each_slot(&mut |_| bound += 1));
        self.claim.binders.iter().take(bound).map(|(_, slot)| interp.local(*slot).clone()).collect()
    }
}

/// The slots that a pattern binds.
pub fn slots(pattern: &Pattern) -> Vec<usize> {
    match pattern {
        Pattern::Slot(slot) => vec![*slot],
        Pattern::List(parts, _) => parts.iter().flat_map(slots).collect(),
    }
}

fn reads_locals(expr: &Expr) -> bool {
    let mut reads = false;
    expr.walk(&mut |inner| reads |= matches!(inner.kind, ExprKind::Local(_)));
    reads
}
