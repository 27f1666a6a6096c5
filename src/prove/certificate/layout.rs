//! A position as a fixed row of integers, which are the first variables of every formula about it.

use super::Obstacle;
use crate::interp::Value;
use crate::lang::facts::{Keep, RuleFacts};
use crate::lang::rules::{Domain, Rules, Type};
use crate::logic::formulas::{Formula, Sum, Var, Work};
use crate::logic::paths::{PathEvaluator, Start, SymbolicPosition, Term};
use crate::logic::symbolic::{Linear, Lists, Stop, Try};

const MAX_NUMBERS: usize = 9;

#[derive(Clone, Debug)]
pub struct Number {
    /// As the file would write it: `gaps[1]`, `prev.k`. A heap is `piles_1`, since `piles[0]` would be the least.
    pub name: String,
    pub role: Role,
}

/// Whatever is true or false is 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One that play reads and the claim leaves free.
    Param,
    State,
    /// One of so many heaps, in any order. Those that are gone count as 0.
    Heap {
        variable: usize,
        place: usize,
        of: usize,
    },
    Truth,
    Turn,
    /// The player to move also moved last.
    Again,
    Opening,
    /// The argument of the previous move, or `Layout::none`.
    Prev(usize),
    /// The previous move had this argument.
    HasPrev(usize),
    /// A heap of Nim that is played beside the game, to measure its Grundy value.
    Nim,
}

impl Role {
    pub fn is_truth(self) -> bool {
        matches!(self, Role::Truth | Role::Again | Role::Opening | Role::HasPrev(_))
    }
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub numbers: Vec<Number>,
    /// The params that play reads and that have one value.
    pub fixed: Vec<(String, Value)>,
    /// Stands for a missing `prev`, and is less than any that is there.
    pub none: i64,
    pub players: Vec<String>,
    /// The params and the state, with a variable for each integer and truth value that varies.
    params: Vec<Term>,
    state: Vec<Term>,
    /// By state variable: its name, if it is of heaps.
    pub(super) heaps: Vec<Option<String>>,
    reads_param: Vec<bool>,
    prevs: usize,
}

fn changing() -> Obstacle {
    Obstacle::new("its lists change their lengths, so a position is no fixed row of numbers")
}

fn leaves(term: &Term, into: &mut Vec<Sum>) {
    match term {
        Term::Int(_) | Term::Bool(_) => into.push(term.form()),
        _ => term.built_items().iter().for_each(|item| leaves(item, into)),
    }
}

/// Each integer or truth value of the template, with that of the term.
fn paired(template: &Term, term: &Term, into: &mut Vec<[Sum; 2]>) -> Work<()> {
    match (template, term) {
        (Term::List(places), Term::List(items)) if places.len() == items.len() => {
            places.iter().zip(items.iter()).try_for_each(|(place, item)| paired(place, item, into))
        }
        _ if template.is_list() && template == term => Ok(()),
        _ if template.is_list() || term.is_list() => Err(changing()),
        _ => {
            into.push([template.form(), term.form()]);
            Ok(())
        }
    }
}

/// The heaps, one for each of `own`: each in the place of itself, or else in a free one, with 0 for the others.
fn lined_up(own: &[Sum], mut heaps: Vec<Sum>) -> Work<Term> {
    let mut places: Vec<Option<Sum>> = vec![None; own.len()];
    for must_match in [true, false] {
        heaps.retain(|heap| {
            let free = (0..own.len()).find(|place| places[*place].is_none() && (!must_match || own[*place] == *heap));
            free.map(|place| places[place] = Some(heap.clone())).is_none()
        });
    }
    let lined = places.into_iter().map(|heap| Term::Int(heap.unwrap_or_default()));
    heaps.is_empty().then(|| Term::list(lined.collect())).ok_or_else(changing)
}

impl Layout {
    /// One that has room for each of the starts.
    pub fn of(rules: &Rules, facts: &RuleFacts, starts: &[&Start], has_nim: bool, none: i64) -> Work<Layout> {
        let (numbers, fixed, params, state) = Default::default();
        let heaps = rules.state.iter().map(|it| matches!(it.domain, Domain::Heaps).then(|| it.name.clone())).collect();
        let reads_param = (0..rules.params.len()).map(|index| facts.params.contains(&index)).collect();
        let (players, prevs) = (rules.players.clone(), facts.keeps_prev.len());
        let mut layout = Layout { numbers, fixed, none, players, params, state, heaps, reads_param, prevs };
        let first = starts.first().ok_or_else(|| Obstacle::new("it asks about no position"))?;
        for (index, param) in rules.params.iter().enumerate() {
            let (own, is_read) = (&first.0[index], layout.reads_param[index]);
            let value = own.to_value(&mut |number| number.as_constant().ok_or(())).ok();
            let term = match value.filter(|_| starts.iter().all(|start| start.0[index] == *own)) {
                _ if !is_read => Term::int(0),
                Some(value) => {
                    layout.fixed.push((param.name.clone(), value));
                    own.clone()
                }
                None => layout.template(own, &param.name, Role::Param)?,
            };
            layout.params.push(term);
        }
        for (variable, declared) in rules.state.iter().enumerate() {
            let term = match layout.heaps[variable] {
                None => layout.template(&first.1.state[variable], &declared.name, Role::State)?,
                Some(_) => {
                    let of = starts.iter().map(|start| start.1.state[variable].built_items().len()).max().unwrap_or(0);
                    let heap = |place| {
                        layout.add(format!("{}_{}", declared.name, place + 1), Role::Heap { variable, place, of })
                    };
                    Term::list((0..of).map(heap).collect())
                }
            };
            layout.state.push(term);
        }
        for (index, keep) in facts.keeps_prev.iter().enumerate() {
            let (name, ty) = (&rules.arguments[index].name, &rules.arguments[index].ty);
            match keep {
                Keep::Nothing => continue,
                Keep::Presence => layout.add(format!("has(prev.{name})"), Role::HasPrev(index)),
                Keep::Value if *ty == Some(Type::Int) => layout.add(format!("prev.{name}"), Role::Prev(index)),
                Keep::Value => return Err(Obstacle::new(format!("`prev.{name}` is not a number"))),
            };
        }
        let repeats = facts.uses_again || facts.keeps_last && starts.iter().any(|start| start.1.repeats);
        let hidden = [
            (facts.keeps_turn, "turn", Role::Turn),
            (repeats && !rules.is_puzzle(), "again", Role::Again),
            (facts.keeps_opening, "opening", Role::Opening),
            (has_nim, "g", Role::Nim),
        ];
        for (_, name, role) in hidden.into_iter().filter(|(is_kept, ..)| *is_kept) {
            let is_taken = |name: &String| role == Role::Nim && layout.numbers.iter().any(|it| it.name == *name);
            let name =
                std::iter::successors(Some(name.to_string()), |name| Some(format!("{name}g"))).find(|it| !is_taken(it));
            layout.add(name.unwrap_or_default(), role);
        }
        match layout.numbers.len() {
            1..=MAX_NUMBERS => Ok(layout),
            count => Err(Obstacle::new(format!(
                "a position has {count} numbers, and a table of cases covers 1 to {MAX_NUMBERS}"
            ))),
        }
    }

    fn add(&mut self, name: String, role: Role) -> Term {
        self.numbers.push(Number { name, role });
        Term::Int(Sum::var(self.numbers.len() - 1))
    }

    fn template(&mut self, term: &Term, name: &str, role: Role) -> Work<Term> {
        match term {
            Term::Int(_) => Ok(self.add(name.into(), role)),
            Term::Bool(_) => Ok(self.add(name.into(), Role::Truth)),
            Term::Range(_) => Err(changing()),
            Term::List(items) => {
                let items = items
                    .iter()
                    .enumerate()
                    .map(|(place, item)| self.template(item, &format!("{name}[{place}]"), role));
                items.collect::<Work<_>>().map(Term::list)
            }
        }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn var(&self, role: Role) -> Option<Var> {
        self.numbers.iter().position(|number| number.role == role)
    }

    /// The variables of a state variable, in order.
    pub fn vars_of(&self, variable: usize) -> Vec<Var> {
        let mut sums = Vec::new();
        leaves(&self.state[variable], &mut sums);
        sums.iter().filter_map(Sum::as_var).collect()
    }

    /// What the declared types say.
    pub fn types(&self, evaluator: &mut PathEvaluator<'_>) -> Try<Formula> {
        evaluator.set_params(self.params.clone())?;
        let (mut facts, environment) = (Vec::new(), &evaluator.environment);
        let mut bound = |var: Var, low: Sum, high: Option<Sum>| {
            facts.push(Formula::at_most(low.modest()?, &Sum::var(var)));
            facts.extend(high.filter(|high| high.modest().is_ok()).map(|high| Formula::at_most(&Sum::var(var), &high)));
            Try::Ok(())
        };
        for (variable, domain) in environment.domains.iter().enumerate() {
            let varying = environment.bounds.iter().find(|(other, _)| *other == variable);
            for var in self.vars_of(variable) {
                match (varying, domain.leaves()) {
                    (Some((_, [low, high])), _) => bound(var, low.clone(), Some(high.clone()))?,

                    (_, Domain::Between(low, high)) => bound(var, (*low).into(), Some((*high).into()))?,
                    (_, Domain::Nat) => bound(var, 0.into(), None)?,
                    _ => {}
                }
            }
        }
        for (var, number) in self.numbers.iter().enumerate() {
            match number.role {
                Role::Param | Role::State | Role::Heap { .. } => {}
                Role::Nim => bound(var, 0.into(), None)?,
                Role::Prev(_) => bound(var, self.none.into(), None)?,
                _ => bound(var, 0.into(), Some(1.into()))?,
            }
        }
        Ok(Formula::all(facts))
    }

    /// Puts the evaluator in the position that the variables stand for, by forking on all but its integers.
    pub fn enter(&self, evaluator: &mut PathEvaluator<'_>) -> Try<()> {
        let mut scene = SymbolicPosition { prev: vec![None; self.prevs], ..SymbolicPosition::default() };
        for (var, number) in self.numbers.iter().enumerate() {
            let mut is = |value: i64| evaluator.theory.decide(Formula::is(var, value));
            match number.role {
                Role::Turn => scene.turn = u8::from(!is(0)?),
                Role::Again => scene.repeats = is(1)?,
                Role::Opening => scene.opening = is(1)?,
                Role::Prev(argument) if !is(self.none)? => scene.prev[argument] = Some(Term::Int(Sum::var(var))),
                Role::HasPrev(argument) if is(1)? => scene.prev[argument] = Some(Term::int(0)),
                _ => {}
            }
        }
        let mut filled =
            |terms: &[Term]| terms.iter().map(|term| self.filled(term, evaluator)).collect::<Try<Vec<Term>>>();
        let (params, state) = (filled(&self.params)?, filled(&self.state)?);
        evaluator.scene = SymbolicPosition { state, ..scene };
        evaluator.set_params(params)
    }

    fn filled(&self, template: &Term, evaluator: &mut PathEvaluator<'_>) -> Try<Term> {
        let role = |term: &Term| Some(self.numbers[term.numbers().first()?.as_var()?].role);
        if let Term::List(places) = template {
            let mut list = Term::list(places.iter().map(|place| self.filled(place, evaluator)).collect::<Try<_>>()?);
            if matches!(role(template), Some(Role::Heap { .. })) {
                evaluator.theory.tidy(&mut list, &Domain::Heaps)?;
            }
            return Ok(list);
        }
        match role(template) {
            Some(Role::Truth) => evaluator.theory.decide(Formula::equal(&template.form(), &1.into())).map(Term::Bool),
            _ => Ok(template.clone()),
        }
    }

    /// Each variable or constant of the layout, with what a position has in its place. The heap of Nim is left out.
    /// Heaps are lined up with those of `like`, or else with the layout's own.
    pub fn places(
        &self,
        params: &[Term],
        position: &SymbolicPosition,
        like: Option<&SymbolicPosition>,
    ) -> Work<Vec<[Sum; 2]>> {
        let mut pairs = Vec::new();
        for (index, template) in self.params.iter().enumerate().filter(|(index, _)| self.reads_param[*index]) {
            paired(template, &params[index], &mut pairs)?;
        }
        for (variable, (template, term)) in self.state.iter().zip(&position.state).enumerate() {
            let mut own = like.map_or(template, |like| &like.state[variable]).numbers();
            own.sort();
            own.resize(template.numbers().len(), 0.into());
            let heaps = self.heaps[variable].as_ref().map(|_| lined_up(&own, term.numbers())).transpose()?;
            paired(template, heaps.as_ref().unwrap_or(term), &mut pairs)?;
        }
        for (var, number) in self.numbers.iter().enumerate() {
            let prev = |argument: usize| position.prev.get(argument).and_then(Option::as_ref);
            let value = match number.role {
                Role::Turn => i64::from(position.turn).into(),
                Role::Again => i64::from(position.repeats).into(),
                Role::Opening => i64::from(position.opening).into(),
                Role::Prev(argument) => prev(argument).map_or(self.none.into(), Term::form),
                Role::HasPrev(argument) => i64::from(prev(argument).is_some()).into(),
                _ => continue,
            };
            pairs.push([Sum::var(var), value]);
        }
        Ok(pairs)
    }

    /// The value of each variable in a position; that of the heap of Nim is itself.
    pub fn row(&self, params: &[Term], position: &SymbolicPosition, like: Option<&SymbolicPosition>) -> Try<Vec<Sum>> {
        let mut row: Vec<Sum> = (0..self.len()).map(Sum::var).collect();
        for [place, value] in self.places(params, position, like).map_err(Stop::from)? {
            place.as_var().into_iter().for_each(|var| row[var] = value.clone());
            value.modest()?;
        }
        Ok(row)
    }

    /// As `row`, after a move from the state `before`. Its heaps are as the move left them, and stay in their places.
    pub fn moved(&self, params: &[Term], before: &[Term], to: &SymbolicPosition) -> Try<Vec<Sum>> {
        let mut row = self.row(params, to, None)?;
        for variable in (0..before.len()).filter(|variable| self.heaps[*variable].is_some()) {
            let (old, new) = (before[variable].numbers(), to.state[variable].numbers());
            if old.len() == new.len() {
                for var in self.vars_of(variable) {
                    row[var] =
                        old.iter().position(|heap| heap.as_var() == Some(var)).map_or(0.into(), |at| new[at].clone());
                }
            } else if new.len() > old.len() || !new.iter().all(|heap| old.contains(heap)) {
                return Err(changing().into());
            }
        }
        Ok(row)
    }

    /// Where a `prev` of the position would be taken for a missing one, or be less.
    pub fn confuses(&self, position: &SymbolicPosition) -> Formula {
        Formula::any(self.numbers.iter().filter_map(|number| match number.role {
            Role::Prev(argument) => {
                let value = position.prev.get(argument)?.as_ref()?.form();
                Some(value.modest().map_or(Formula::TRUE, |value| Formula::at_most(value, &self.none.into())))
            }
            _ => None,
        }))
    }
}
