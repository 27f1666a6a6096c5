//! Parts a position into its shape, of which a game has few, and its numbers, which automata read.

use super::{Digits, Stop, SymbolicPosition, Term, Try};
use crate::interp::{Position, Value};
use crate::lang::facts::Keep;
use crate::lang::rules::Domain;
use crate::logic::sets::{LinearExpr, Test, Var, Work};
use crate::logic::symbolic::Evaluator;

/// The most numbers that vary in one shape.
const MAX_NUMBERS: usize = 6;
/// A type with at most so many values is part of the shape.
const FEW_VALUES: u64 = 8;

/// A kind of reduced position: all is fixed but `size` numbers. Number `i` appears once, as
/// variable `i` or, where it is negative, as `-1` less that variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub scene: SymbolicPosition,
    pub size: usize,
    /// How many of the numbers are in the state; they come first.
    pub in_state: usize,
}

impl Term {
    /// The value where variable `i` is `values[i]`.
    pub fn at(&self, values: &[i64]) -> Work<Value> {
        self.to_value(&mut |number| number.at(values))
    }

    /// Whether this part of a shape can be `value`. Adds the variables' values to `numbers`.
    fn fits(&self, value: &Value, numbers: &mut Vec<i64>) -> bool {
        match (self, value) {
            (Term::Int(form), Value::Int(number)) if form.terms.is_empty() => form.constant == *number,
            (Term::Int(form), Value::Int(number)) => {
                numbers.push(if *number < 0 { -1 - number } else { *number });
                (*number < 0) == (form.constant < 0)
            }
            (Term::Bool(a), Value::Bool(b)) => a == b,
            (Term::List(items), Value::List(values)) => {
                items.len() == values.len()
                    && items.iter().zip(&**values).all(|(item, value)| item.fits(value, numbers))
            }
            _ => false,
        }
    }
}

impl Shape {
    pub fn position(&self, numbers: &[i64]) -> Work<Position> {
        self.scene.to_position(&mut |number| number.at(numbers))
    }

    /// The numbers of a reduced position, if it has this shape.
    pub fn numbers(&self, position: &Position) -> Option<Vec<i64>> {
        let (scene, mut numbers) = (&self.scene, Vec::new());
        let fits = (scene.turn, scene.repeats, scene.opening) == (position.turn, position.repeats, position.opening)
            && scene.state.iter().zip(&position.state).all(|(term, value)| term.fits(value, &mut numbers))
            && scene.prev.iter().enumerate().all(|(index, term)| {
                match (term, position.prev.get(index).and_then(Option::as_ref)) {
                    (Some(term), Some(value)) => term.fits(value, &mut numbers),
                    (term, value) => term.is_none() && value.is_none(),
                }
            });
        fits.then_some(numbers)
    }
}

impl Evaluator<'_, Digits<'_>> {
    /// Reduces a position that its types allow, and parts it into its shape and its numbers.
    pub fn shape(&mut self, scene: &SymbolicPosition) -> Try<(Shape, Vec<LinearExpr>)> {
        let (facts, mut numbers) = (self.facts, Vec::new());
        let mut reduced = SymbolicPosition {
            turn: scene.turn * u8::from(facts.keeps_turn),
            repeats: scene.repeats && facts.keeps_last,
            opening: scene.opening && facts.keeps_opening,
            ..SymbolicPosition::default()
        };
        for (term, domain) in scene.state.iter().zip(&self.environment.domains) {
            reduced.state.push(self.theory.outline(term, domain.leaves(), &mut numbers)?);
        }
        let in_state = numbers.len();
        for (index, keep) in facts.keeps_prev.iter().enumerate() {
            reduced.prev.push(match (scene.prev.get(index), keep) {
                (Some(Some(_)), Keep::Presence) => Some(Term::int(0)),
                (Some(Some(term)), Keep::Value) => Some(self.theory.outline(term, &Domain::Int, &mut numbers)?),
                _ => None,
            });
        }
        Ok((Shape { scene: reduced, size: numbers.len(), in_state }, numbers))
    }

    /// Stands for every position of this shape that the types allow.
    pub fn enter(&mut self, shape: &Shape) -> Try<()> {
        (self.scene, self.theory.vars) = (shape.scene.clone(), shape.size as Var);
        let mut variables = shape.scene.state.iter().zip(&self.environment.domains);
        variables.try_for_each(|(term, domain)| self.theory.assume_admitted(term, domain))
    }
}

impl Digits<'_> {
    /// `term` with a variable in the place of each number, which is added to `numbers`. It holds no range.
    fn outline(&mut self, term: &Term, leaves: &Domain<i64>, numbers: &mut Vec<LinearExpr>) -> Try<Term> {
        let form = match (term, leaves) {
            (Term::Bool(_), _) => return Ok(term.clone()),
            (Term::Int(form), Domain::Between(low, high)) if high.abs_diff(*low) < FEW_VALUES => {
                return self.bisect(form, *low, *high).map(Term::int);
            }
            (Term::Int(form), _) => form,
            _ => {
                let items = term.built_items().iter().map(|item| self.outline(item, leaves, numbers));
                return items.collect::<Try<_>>().map(Term::list);
            }
        };
        if numbers.len() == MAX_NUMBERS {
            return Err(Stop::unsupported(format!("a position can hold more than {MAX_NUMBERS} numbers")));
        }
        let var = LinearExpr::var(numbers.len() as Var);
        let negative = *leaves != Domain::Nat && !self.passes(form, Test::NotNegative)?;
        numbers.push(if negative { form.mirrored()? } else { form.clone() });
        Ok(Term::Int(if negative { var.mirrored()? } else { var }))
    }

    fn assume_admitted(&mut self, term: &Term, domain: &Domain<i64>) -> Try<()> {
        match domain {
            Domain::Between(low, high) => {
                self.assume_at_most(&(*low).into(), &term.form())?;
                self.assume_at_most(&term.form(), &(*high).into())
            }
            Domain::List(items) => term.built_items().iter().try_for_each(|part| self.assume_admitted(part, items)),
            Domain::Heaps => {
                let chain: Vec<LinearExpr> = [1.into()].into_iter().chain(term.numbers()).collect();
                chain.windows(2).try_for_each(|pair| self.assume_at_most(&pair[0], &pair[1]))
            }
            _ => Ok(()),
        }
    }
}
