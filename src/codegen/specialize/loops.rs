//! Loops over a move's arguments, and the guards that narrow them.
//!
//! A guard moves into a loop's bounds only while the loop has run nothing but guards, so no round
//! that would have faulted is skipped.

use super::{Flow, Specializer, Stop};
use crate::codegen::{Bounds, LIMIT, Loop, Node, Op, Stmt, Term, Unary};

/// What is known so far of the values that an argument runs through.
pub(super) struct Header {
    variable: Term,
    conditions: Vec<Term>,
    lows: Vec<Term>,
    highs: Vec<Term>,
    caps: Vec<Term>,
    /// The variable leaves the same remainder as the term, divided by the number.
    congruent: Option<(Term, i64)>,
}

impl Specializer<'_, '_> {
    /// Runs `body` for each value from `first` to `last`.
    pub(super) fn argument_loop(
        &mut self,
        first: Term,
        last: Term,
        body: impl FnOnce(&mut Self, Term) -> Flow<()>,
    ) -> Flow<()> {
        let variable = self.counter(first, last);
        let mut hull = self.terms.bounds(variable);
        let (caps, mut highs): (Vec<Term>, Vec<Term>) =
            self.terms.flattened(Op::Min, last).into_iter().partition(|bound| self.is_cap(*bound));
        if caps.is_empty() {
            highs = vec![last];
        } else {
            highs.push(self.terms.constant(hull.high as i64));
        }
        let header =
            Header { variable, conditions: Vec::new(), lows: vec![first], highs: highs.clone(), caps, congruent: None };
        self.loops.push(header);
        let result = self.scoped(|this| {
            for high in highs {
                let inside = this.between(first, variable, high);
                this.terms.assume(inside, true);
            }
            body(this, variable).inspect(|()| hull = this.terms.bounds(variable))
        });
        let (Some(header), (body, _)) = (self.loops.pop(), result?) else { return Ok(()) };
        let repeat = self.close(header, hull, body);
        self.push(Stmt::Loop(Box::new(repeat)));
        Ok(())
    }

    fn is_cap(&self, bound: Term) -> bool {
        self.capped_by.is_some_and(|prev| self.terms.depends(bound, prev))
    }

    fn caps(&self) -> usize {
        self.loops.iter().map(|header| header.caps.len()).sum()
    }

    fn close(&mut self, header: Header, hull: Bounds, body: Vec<Stmt>) -> Loop {
        let Header { variable, conditions, lows, mut highs, caps, congruent } = header;
        let mut first = lows.iter().fold(lows[0], |first, low| self.terms.extreme(Op::Max, first, *low));
        if matches!(body[..], [Stmt::Set(..), Stmt::Exit(_)]) && congruent.is_none() {
            // It only looks for a first move, so a bound that allows one makes no difference.
            let top = self.terms.bounds(variable).high as i64;
            let parts = highs.iter().flat_map(|high| self.terms.flattened(Op::Min, *high)).collect::<Vec<Term>>();
            highs = parts.into_iter().filter(|high| self.terms.gap(*high, first).low < 0).collect();
            highs.push(self.terms.constant(top));
        }
        let last = highs.iter().fold(highs[0], |last, high| self.terms.extreme(Op::Min, last, *high));
        let always = self.terms.constant(true);
        let mut enter = conditions.into_iter().fold(always, |all, condition| self.terms.and(all, condition));
        let rounds = Bounds::new(0, self.terms.gap(last, first).high).count().min(self.terms.bounds(variable).count());
        if let Some((like, step)) = congruent {
            let (step, limit) = (self.terms.constant(step), self.terms.constant(LIMIT));
            let sane = self.terms.terms.extreme(Op::Min, first, limit);
            let sane = self.terms.equal(sane, first);
            enter = self.terms.and(enter, sane);
            let behind = self.terms.subtract(like, first);
            let behind = self.terms.remainder(behind, step);
            first = self.terms.add(first, behind);
        }
        let step = congruent.map_or(1, |(_, step)| step);
        Loop { variable, enter, first, last, step, only: None, hull, rounds, caps, body }
    }

    /// The move is illegal unless `condition` holds.
    pub(super) fn guard(&mut self, condition: Term) -> Flow<()> {
        for part in self.terms.flattened(Op::And, condition) {
            match self.terms.truth(part) {
                Some(true) => continue,
                truth if let Some(label) = self.illegal => {
                    self.push(Stmt::If(part, Vec::new(), vec![Stmt::Exit(label)]));
                    self.terms.assume(part, true);
                    truth.is_none().then_some(()).ok_or(Stop::Dead)?;
                    continue;
                }
                Some(false) => {
                    self.code.push(Stmt::Guard(self.terms.constant(false)));
                    return Err(Stop::Dead);
                }
                None => {}
            }
            let caps = self.caps();
            if self.nesting > 0 || self.narrow(part).is_none() {
                self.code.push(Stmt::Guard(part));
            }
            if caps == self.caps() {
                self.terms.assume(part, true);
            }
        }
        Ok(())
    }

    /// Moves `condition` into the header of a loop, if it can.
    fn narrow(&mut self, condition: Term) -> Option<()> {
        let innermost = self.loops.iter().rposition(|header| self.terms.depends(condition, header.variable));
        // It is tested once, before the first loop that it does not depend on.
        let next = innermost.map_or(0, |level| level + 1).max(self.narrowable);
        let bounded =
            innermost.filter(|level| *level >= self.narrowable).and_then(|level| self.bound(level, condition));
        bounded.or_else(|| {
            let header =
                self.loops.get_mut(next).filter(|header| self.terms.newest(condition) < Some(header.variable))?;
            header.conditions.push(condition);
            Some(())
        })
    }

    fn bound(&mut self, level: usize, condition: Term) -> Option<()> {
        let variable = self.loops[level].variable;
        let options = self.terms.flattened(Op::Or, condition);
        let (tests, excuses): (Vec<Term>, Vec<Term>) =
            options.iter().partition(|part| self.terms.depends(**part, variable));
        let [test] = tests[..] else { return None };
        let Node::Unary(op @ (Unary::NotNegative | Unary::Zero), number) = *self.terms.node(test) else { return None };
        let Some((slope, rest)) = self.terms.along(number, variable) else {
            return (op == Unary::Zero && excuses.is_empty()).then(|| self.stride(level, number))?;
        };
        if !(1..=LIMIT as u64).contains(&slope.unsigned_abs()) || !self.terms.bounds(rest).within(Bounds::VALUE) {
            return None;
        }
        let size = self.terms.constant(slope.abs());
        // `slope * variable + rest` is not negative; for an equation, neither is its negative.
        for sign in if op == Unary::Zero { &[1, -1][..] } else { &[1] } {
            let rest = self.terms.scale(rest, *sign);
            let whole = self.terms.quotient(rest, size);
            let is_low = slope * sign > 0;
            let mut bound = if is_low { self.terms.scale(whole, -1) } else { whole };
            let none = self.terms.constant(if is_low { -LIMIT } else { LIMIT });
            for excuse in &excuses {
                bound = self.terms.select(*excuse, none, bound);
            }
            let is_cap = op == Unary::NotNegative && self.is_cap(bound);
            let header = &mut self.loops[level];
            match (is_low, is_cap) {
                (true, _) => header.lows.push(bound),
                (false, true) => header.caps.push(bound),
                (false, false) => header.highs.push(bound),
            }
        }
        Some(())
    }

    /// Narrows by `(variable + shift) % step - wanted == 0`, with a known `step` and `wanted`.
    fn stride(&mut self, level: usize, number: Term) -> Option<()> {
        let (parts, constant) = self.terms.as_sum(number);
        let [(remainder, sign @ (1 | -1))] = parts[..] else { return None };
        let Node::Binary(Op::Remainder(_), dividend, step) = *self.terms.node(remainder) else { return None };
        let (step, wanted) = (self.terms.known(step)?, constant.checked_mul(-sign)?);
        let (slope @ (1 | -1), shift) = self.terms.along(dividend, self.loops[level].variable)? else { return None };
        let fits = step <= i32::MAX.into() && self.terms.bounds(shift).within(Bounds::VALUE);
        if !fits || !(0..step).contains(&wanted) || self.loops[level].congruent.is_some() {
            return None;
        }
        let like = self.terms.offset(shift, -wanted);
        self.loops[level].congruent = Some((self.terms.scale(like, -slope), step));
        Some(())
    }
}
