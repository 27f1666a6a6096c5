//! Positions: where a question starts, what the types allow, and which shape a position has.

use super::{LinearExpr, Runner, Shape, Spot, Term, Test, Try, Var, blocked, fault};
use crate::lang::facts::Keep;
use crate::lang::rules::{Body, Domain, Target};

/// The most numbers that vary in one shape.
const MAX_NUMBERS: usize = 6;
/// A type with at most so many values is part of the shape.
const FEW_VALUES: u64 = 8;

impl Runner<'_> {
    /// As `Interpreter::start`. The params that play reads get fixed values.
    pub fn start(&mut self, asked: &[(Target, Term)]) -> Try<()> {
        let given: Vec<(Target, Term)> = self.given.iter().map(|(target, value)| (*target, Term::of(value))).collect();
        let set = |target: Target| given.iter().chain(asked).rfind(|(other, _)| *other == target).map(|(_, term)| term);
        let set_or = |runner: &mut Self, target, written: &Body| match set(target) {
            Some(term) => Ok(term.clone()),
            None => runner.evaluate(written),
        };
        let rules = self.rules;
        (self.scene.params, self.scene.domains, self.scene.spot) = Default::default();
        for (index, param) in rules.params.iter().enumerate() {
            let mut term = set_or(self, Target::Param(index), &param.value)?;
            if self.facts.params.contains(&index) {
                term = Term::of(&self.value(&term, &format!("the param `{}`, which the rules read,", param.name))?);
            }
            self.scene.params.push(term);
        }
        for (index, variable) in rules.state.iter().enumerate() {
            let domain = self.bounds(&variable.domain)?;
            let term = set_or(self, Target::State(index), &variable.start)?;
            let term = self.settled(&term)?;
            for form in term.leaves().into_iter().filter(|_| *domain.leaves() == Domain::Nat) {
                if !self.passes(form, Test::NotNegative)? {
                    return fault(&format!("`{}` starts below 0", variable.name));
                }
            }
            let term = self.admit(&term, &domain)?;
            self.scene.spot.state.push(term);
            self.scene.domains.push(domain);
        }

        let turn = set(Target::Turn).map_or(Ok(0), |term| self.player(term))?;
        let last = set(Target::Last).map(|term| self.player(term)).transpose()?;
        let opens = (Target::Opening, Term::Bool(true));
        let mut prev = vec![None; rules.arguments.len()];
        for (target, term) in given.iter().filter(|_| !asked.contains(&opens)).chain(asked) {
            if let Target::Prev(argument) = target {
                prev[*argument] = Some(self.settled(term)?);
            }
        }
        let contradicts = |overrides: &[(Target, Term)]| {
            overrides.contains(&opens) && overrides.iter().any(|(target, _)| matches!(target, Target::Prev(_)))
        };
        if contradicts(&given) || contradicts(asked) {
            return fault("there is no previous move at the opening");
        }
        let opening = prev.iter().all(Option::is_none) && set(Target::Opening).is_none_or(|term| *term == opens.1);
        let state = std::mem::take(&mut self.scene.spot.state);
        self.scene.spot = Spot { state, turn, repeats: last == Some(turn), opening, prev };
        Ok(())
    }

    fn bounds(&mut self, domain: &Domain<Body>) -> Try<Domain<i64>> {
        let mut bound = |body| {
            let term = self.evaluate(body)?;
            self.fixed(term.form()?, "a type's bound")
        };
        Ok(match domain {
            Domain::Between(low, high) => Domain::Between(bound(low)?, bound(high)?),
            Domain::List(items) => Domain::List(Box::new(self.bounds(items)?)),
            Domain::Heaps => Domain::Heaps,
            Domain::Bool => Domain::Bool,
            Domain::Int => Domain::Int,
            Domain::Nat => Domain::Nat,
        })
    }

    pub(super) fn player(&mut self, term: &Term) -> Try<u8> {
        match self.fixed(term.form()?, "a player")? {
            player if (0..self.rules.players.len() as i64).contains(&player) => Ok(player as u8),
            _ => fault("a number is not a player"),
        }
    }

    /// With every range written out.
    pub(super) fn settled(&mut self, term: &Term) -> Try<Term> {
        match term {
            Term::Int(_) | Term::Bool(_) => Ok(term.clone()),
            _ => self.items(term)?.iter().map(|item| self.settled(item)).collect::<Try<_>>().map(Term::List),
        }
    }

    /// Checks the bounds of a settled term, puts its heaps in order and drops the empty ones.
    pub(super) fn admit(&mut self, term: &Term, domain: &Domain<i64>) -> Try<Term> {
        match domain {
            Domain::Between(low, high) if !self.is_between(term.form()?, *low, *high)? => {
                fault(&format!("a number leaves its type {low}..{high}"))
            }
            Domain::List(items) => {
                term.parts().iter().map(|part| self.admit(part, items)).collect::<Try<_>>().map(Term::List)
            }
            Domain::Heaps if term.parts().len() > 2 * MAX_NUMBERS => too_many(),
            Domain::Heaps => {
                let mut heaps = Vec::new();
                for heap in term.parts() {
                    if !self.passes(heap.form()?, Test::Zero)? {
                        heaps.push(heap.clone());
                    }
                }
                self.sorted(heaps).map(Term::List)
            }
            _ => Ok(term.clone()),
        }
    }

    /// Reduces an admitted position, and parts it into its shape and its numbers.
    pub fn shape(&mut self, spot: &Spot) -> Try<(Shape, Vec<LinearExpr>)> {
        let (facts, mut numbers) = (self.facts, Vec::new());
        let mut reduced = Spot {
            turn: spot.turn * u8::from(facts.keeps_turn),
            repeats: spot.repeats && facts.keeps_last,
            opening: spot.opening && facts.keeps_opening,
            ..Spot::default()
        };
        for (term, domain) in spot.state.iter().zip(self.scene.domains.clone()) {
            reduced.state.push(self.outline(term, domain.leaves(), &mut numbers)?);
        }
        let in_state = numbers.len();
        for (index, keep) in facts.keeps_prev.iter().enumerate() {
            reduced.prev.push(match (spot.prev.get(index), keep) {
                (Some(Some(_)), Keep::Presence) => Some(0.into()),
                (Some(Some(term)), Keep::Value) => Some(self.outline(term, &Domain::Int, &mut numbers)?),
                _ => None,
            });
        }
        Ok((Shape { spot: reduced, size: numbers.len(), in_state }, numbers))
    }

    fn outline(&mut self, term: &Term, leaves: &Domain<i64>, numbers: &mut Vec<LinearExpr>) -> Try<Term> {
        let form = match (term, leaves) {
            (Term::Bool(_), _) => return Ok(term.clone()),
            (Term::Int(form), Domain::Between(low, high)) if high.abs_diff(*low) < FEW_VALUES => {
                return Ok(self.bisect(form, *low, *high)?.into());
            }
            (Term::Int(form), _) => form,
            _ => {
                let items = self.items(term)?;
                return items
                    .iter()
                    .map(|item| self.outline(item, leaves, numbers))
                    .collect::<Try<_>>()
                    .map(Term::List);
            }
        };
        if numbers.len() == MAX_NUMBERS {
            return too_many();
        }
        let var = LinearExpr::var(numbers.len() as Var);
        let negative = *leaves != Domain::Nat && !self.passes(form, Test::NotNegative)?;
        numbers.push(if negative { form.mirrored()? } else { form.clone() });
        Ok(Term::Int(if negative { var.mirrored()? } else { var }))
    }

    /// Stands for every position of this shape that the types allow.
    pub fn enter(&mut self, shape: &Shape) -> Try<()> {
        (self.scene.spot, self.scene.vars) = (shape.spot.clone(), shape.size as Var);
        let domains = self.scene.domains.clone();
        shape.spot.state.iter().zip(&domains).try_for_each(|(term, domain)| self.assume_admitted(term, domain))
    }

    fn assume_admitted(&mut self, term: &Term, domain: &Domain<i64>) -> Try<()> {
        match domain {
            Domain::Between(low, high) => {
                self.assume_at_most(&(*low).into(), term.form()?)?;
                self.assume_at_most(term.form()?, &(*high).into())
            }
            Domain::List(items) => term.parts().iter().try_for_each(|part| self.assume_admitted(part, items)),
            Domain::Heaps => {
                let one = LinearExpr::from(1);
                let chain: Vec<&LinearExpr> = [&one].into_iter().chain(term.leaves()).collect();
                chain.windows(2).try_for_each(|pair| self.assume_at_most(pair[0], pair[1]))
            }
            _ => Ok(()),
        }
    }
}

fn too_many<T>() -> Try<T> {
    blocked(format!("a position can hold more than {MAX_NUMBERS} numbers"))
}
