//! Parts a position into its shape, of which a game has few, and its numbers, which automata read.

use super::pairs::{as_product, is_linear, product, value_at};
use super::{Digits, Forking, Stop, SymbolicPosition, Term, Try};
use crate::interp::{Position, Value};
use crate::lang::facts::{Keep, RuleFacts};
use crate::lang::rules::Domain;
use crate::logic::sets::{LinearExpr, Logic, Set, Test, Var, Work};
use crate::logic::symbolic::{Evaluator, Lists};

/// The most integers that vary in one shape.
const MAX_INTEGERS: usize = 6;
/// A type with at most so many values is part of the shape.
const FEW_VALUES: u64 = 8;

/// A kind of reduced position: all is fixed but `size` numbers, which are the variables below `size`. An integer is
/// one of them, or a pair of them; where it is negative, it is `-1` less that.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Those that play does not read are `false`.
    pub params: Vec<Term>,
    /// Of the pairs: each is a constant or one of the numbers.
    pub moduli: Vec<LinearExpr>,
    pub scene: SymbolicPosition,
    pub size: usize,
    /// The numbers and pairs of the state.
    pub counters: Vec<LinearExpr>,
}

/// A shape in the making.
#[derive(Default)]
struct Outline {
    /// The value of each of its numbers.
    numbers: Vec<LinearExpr>,
    /// The value of each of its moduli, and how the shape writes it.
    moduli: Vec<(LinearExpr, LinearExpr)>,
    /// The number or pair of each integer.
    integers: Vec<LinearExpr>,
}

impl Outline {
    fn number(&mut self, value: LinearExpr) -> Var {
        self.numbers.push(value);
        self.numbers.len() as Var - 1
    }

    fn pair(&mut self, [quotient, remainder]: [LinearExpr; 2], modulus: LinearExpr) -> Work<LinearExpr> {
        let index = self.moduli.iter().position(|(known, _)| *known == modulus).unwrap_or(self.moduli.len());
        if index == self.moduli.len() {
            let written =
                if modulus.terms.is_empty() { modulus.clone() } else { LinearExpr::var(self.number(modulus.clone())) };
            self.moduli.push((modulus, written));
        }
        product(index, self.number(quotient)).plus(&LinearExpr::var(self.number(remainder)))
    }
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
    /// Whether its params are fixed and it has no pairs, so that its numbers are those of a position.
    pub fn is_plain(&self) -> bool {
        self.moduli.is_empty() && !self.has_free_params()
    }

    pub fn has_free_params(&self) -> bool {
        self.params.iter().any(|param| param.at(&[]).is_err())
    }

    /// One of its forms in the terms of `theory`, where its numbers are these variables.
    pub fn form_at(&self, form: &LinearExpr, vars: &[Var], theory: &mut Digits<'_>) -> Work<LinearExpr> {
        let renamed = |var: Var| Ok(LinearExpr::var(vars[var as usize]));
        form.substitute(|var| match as_product(var) {
            Some((index, factor)) => theory.multiple(&renamed(factor)?, &self.moduli[index].substitute(renamed)?),
            None => renamed(var),
        })
    }

    pub fn position(&self, numbers: &[i64]) -> Work<Position> {
        self.scene.to_position(&mut |integer| value_at(integer, &self.moduli, numbers))
    }

    /// Gives the params that play reads their values.
    pub fn set_params(&self, facts: &RuleFacts, numbers: &[i64], params: &mut [Value]) -> Work<()> {
        for index in facts.params.iter().copied() {
            params[index] = self.params[index].to_value(&mut |integer| value_at(integer, &self.moduli, numbers))?;
        }
        Ok(())
    }

    /// The free params that are single integers, each with its place.
    pub fn goals(&self) -> impl Iterator<Item = (usize, LinearExpr)> {
        self.params.iter().map(Term::form).enumerate().filter(|(_, form)| !form.terms.is_empty())
    }

    /// Divides the positions in which `counter` is at most `goal`. Each part comes with the position's numbers, where the
    /// distance between those two stands for both.
    pub fn by_distance(
        &self,
        logic: &Logic,
        positions: &Set,
        goal: &LinearExpr,
        counter: &LinearExpr,
    ) -> Work<Vec<(Set, Vec<LinearExpr>)>> {
        let mut theory = Digits::on(logic, positions.clone());
        (theory.vars, theory.pairing.moduli) = (self.size as Var, self.moduli.clone());
        let own: Vec<Var> = goal
            .terms
            .iter()
            .chain(&counter.terms)
            .map(|(var, _)| as_product(*var).map_or(*var, |pair| pair.1))
            .collect();
        theory.explore(&mut |theory| {
            let distance = goal.minus(counter)?;
            theory.assume(&distance, Test::NotNegative)?;
            let numbers = match theory.modulus_of(&distance) {
                Some(modulus) => theory.carried(&distance, &modulus)?.ok_or(Stop::Empty)?.into(),
                None => vec![distance],
            };
            Ok((0..self.size as Var).filter(|var| !own.contains(var)).map(LinearExpr::var).chain(numbers).collect())
        })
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
    /// Reduces a position that its types allow, and parts it and the present params into a shape and its numbers.
    pub fn shape(&mut self, facts: &RuleFacts, scene: &SymbolicPosition) -> Try<(Shape, Vec<LinearExpr>)> {
        let (mut params, mut outline, mut of_goals) = (self.environment.params.clone(), Outline::default(), None);
        for (index, param) in params.iter_mut().enumerate() {
            if !facts.params.contains(&index) {
                *param = Term::Bool(false);
            } else if !self.theory.is_constant(param)? {
                of_goals = of_goals.or_else(|| self.theory.modulus_of(&param.form()));
                *param = self.theory.outline(param, &Domain::Int, None, &mut outline)?;
            }
        }
        let mut reduced = SymbolicPosition {
            turn: scene.turn * u8::from(facts.keeps_turn),
            repeats: scene.repeats && facts.keeps_last,
            opening: scene.opening && facts.keeps_opening,
            ..SymbolicPosition::default()
        };
        let before = outline.integers.len();
        for ((term, earlier), domain) in scene.state.iter().zip(&self.scene.state).zip(&self.environment.domains) {
            // A variable that has held a pair goes on doing so, and one that may rise towards a pair starts as one.
            let usual = earlier.numbers().iter().find_map(|number| self.theory.modulus_of(number)).or(of_goals.clone());
            reduced.state.push(self.theory.outline(term, domain.leaves(), usual.as_ref(), &mut outline)?);
        }
        let counters = outline.integers[before..].to_vec();
        for (index, keep) in facts.keeps_prev.iter().enumerate() {
            reduced.prev.push(match (scene.prev.get(index), keep) {
                (Some(Some(_)), Keep::Presence) => Some(Term::int(0)),
                (Some(Some(term)), Keep::Value) => Some(self.theory.outline(term, &Domain::Int, None, &mut outline)?),
                _ => None,
            });
        }
        let moduli = outline.moduli.into_iter().map(|(_, written)| written).collect();
        Ok((Shape { params, moduli, scene: reduced, size: outline.numbers.len(), counters }, outline.numbers))
    }

    /// Stands for the positions of this shape whose numbers are on the present fork.
    pub fn resume(&mut self, shape: &Shape) -> Try<()> {
        (self.scene, self.theory.vars) = (shape.scene.clone(), shape.size as Var);
        self.theory.pairing.moduli.clone_from(&shape.moduli);
        self.theory.frees_params = !shape.is_plain();
        self.set_params(shape.params.clone())
    }

    /// As `resume`, but keeps only the numbers that make a position which the types allow.
    pub fn enter(&mut self, shape: &Shape) -> Try<()> {
        let scene = &shape.scene;
        shape.moduli.iter().try_for_each(|modulus| self.theory.assume_at_most(&1.into(), modulus))?;
        let terms = shape.params.iter().chain(&scene.state).chain(scene.prev.iter().flatten());
        for (var, _) in terms.flat_map(Term::numbers).flat_map(|integer| integer.terms) {
            if let Some((index, quotient)) = as_product(var) {
                self.theory.assume_at_most(&LinearExpr::var(quotient + 1).offset(1)?, &shape.moduli[index])?;
            }
        }
        self.resume(shape)?;
        for (variable, [low, high]) in &self.environment.bounds {
            for number in scene.state[*variable].numbers() {
                self.theory.assume_at_most(low, &number)?;
                self.theory.assume_at_most(&number, high)?;
            }
        }
        let mut variables = scene.state.iter().zip(&self.environment.domains);
        variables.try_for_each(|(term, domain)| self.theory.assume_admitted(term, domain))
    }
}

impl Digits<'_> {
    /// `term` with numbers of the outline in the place of each integer. One without a modulus of its own gets `usual`
    /// if it can.
    fn outline(
        &mut self,
        term: &Term,
        leaves: &Domain<i64>,
        usual: Option<&LinearExpr>,
        outline: &mut Outline,
    ) -> Try<Term> {
        let form = match (term, leaves) {
            (Term::Bool(_), _) => return Ok(term.clone()),
            (Term::Int(form), Domain::Between(low, high)) if high.abs_diff(*low) < FEW_VALUES => {
                return self.bisect(form, *low, *high).map(Term::int);
            }
            (Term::Int(form), _) => form,
            (Term::Range(ends), _) => {
                let mut end = |end: &LinearExpr| self.outline(&Term::Int(end.clone()), leaves, usual, outline);
                return Ok(Term::range(end(&ends.0)?.form(), end(&ends.1)?.form()));
            }
            (Term::List(items), _) => {
                let items = items.iter().map(|item| self.outline(item, leaves, usual, outline));
                return items.collect::<Try<_>>().map(Term::list);
            }
        };
        if outline.integers.len() == MAX_INTEGERS {
            return Err(Stop::unsupported(format!("a position can hold more than {MAX_INTEGERS} numbers")));
        }
        let negative = *leaves != Domain::Nat && !self.passes(form, Test::NotNegative)?;
        let size = if negative { form.mirrored()? } else { form.clone() };
        let modulus = self.modulus_of(&size).or_else(|| usual.cloned());
        let integer = match modulus {
            Some(modulus) if let Some(pair) = self.carried(&size, &modulus)? => outline.pair(pair, modulus)?,
            _ if is_linear(&size) => LinearExpr::var(outline.number(size)),
            _ => LinearExpr::var(outline.number(LinearExpr::var(self.variable(&size)?))),
        };
        outline.integers.push(integer.clone());
        Ok(Term::Int(if negative { integer.mirrored()? } else { integer }))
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
