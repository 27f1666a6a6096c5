//! Follows every path through the rules, to see which params and counters matter only by their difference.
//!
//! Every number is a linear expression. Those on which play depends are *observed*: the difference of the
//! two sides of a comparison, the operands of anything that is not linear, and the change that an update
//! makes. If adding one amount to a param and to a counter changes nothing observed, it does not change play.

use std::collections::{BTreeMap, BTreeSet};

use super::Race;
use super::affine::{Affine, Atom, implies};
use super::expressions::Symbolic;
use crate::base::deep;
use crate::ir::{Action, Body, Expr, Game, Kind, Source, Step, Transition};
use crate::lang::rules::{Builtin, Domain, Pattern, Rules, Type};

/// The expressions and inequalities that one scan may go through: some milliseconds.
const FUEL: usize = 50_000;

pub struct Scan<'r> {
    pub rules: &'r Rules,
    pub game: &'r Game,
    pub fuel: usize,
    pub path: Path,
    unknowns: u32,
    /// The params that may still prove to be goals. The scan gives up when none is left.
    goals: BTreeSet<usize>,
    observed: BTreeSet<Affine>,
    /// State variables that are used other than item by item, at fixed places.
    pub used_whole: BTreeSet<usize>,
    /// Numbers of the state that a move may lower, or take out of their type.
    unfit: BTreeSet<Atom>,
    /// The declared upper bound of each state variable that is one number, and has one.
    ceilings: BTreeMap<usize, Affine>,
    /// The upper ends of the arguments' ranges. With each, the numbers of the state that can be taken off it
    /// without losing a legal move: `taken`, for `k in 1..total` with `require taken + k <= total`.
    range_ends: Vec<(Affine, Vec<Atom>)>,
}

/// What is known at one point of a move.
#[derive(Clone, Default)]
pub struct Path {
    pub locals: Vec<Symbolic>,
    pub state: Vec<Symbolic>,
    /// Each is at least 0.
    pub facts: Vec<Affine>,
    /// The arguments that run through a range, each with an upper end of it.
    arguments: Vec<(Affine, Affine)>,
}

/// No two of the races share a goal or a counter. `None` where the scan gives up.
pub fn races(rules: &Rules, game: &Game, goals: BTreeSet<usize>) -> Option<Vec<Race>> {
    let (path, observed, used_whole, unfit, ceilings, range_ends) = Default::default();
    let mut scan =
        Scan { rules, game, fuel: FUEL, path, unknowns: 0, goals, observed, used_whole, unfit, ceilings, range_ends };
    scan.run()?;
    let mut races: Vec<Race> = Vec::new();
    for value in &scan.observed {
        for pair in value.atoms().flat_map(|goal| value.atoms().map(move |counter| (goal, counter))) {
            if let (Atom::Param(goal), Atom::State(variable, place)) = pair
                && races.iter().all(|race| race.goal != goal && (race.variable, race.place) != (variable, place))
                && scan.can_count(variable, place)
                && scan.is_unmoved_by(pair)
            {
                let ends_a_range = scan.range_ends.iter().any(|(end, _)| end.factor(pair.0) + end.factor(pair.1) != 0);
                races.push(Race { goal, variable, place, ends_a_range });
            }
        }
    }
    Some(races)
}

impl Scan<'_> {
    /// Whether this is a number that no move lowers, of a type that has room for it beside any goal.
    fn can_count(&self, variable: usize, place: Option<usize>) -> bool {
        let has_room = match (&self.game.domains[variable], place) {
            (Domain::Nat | Domain::Int, None) => true,
            (Domain::Between(..), None) => self.is_natural(variable),
            (Domain::List(items), Some(_)) => matches!(**items, Domain::Nat | Domain::Int),
            _ => false,
        };
        has_room && !self.used_whole.contains(&variable) && !self.unfit.contains(&Atom::State(variable, place))
    }

    /// Whether play stays the same when 1 is added to both.
    fn is_unmoved_by(&self, (goal, counter): (Atom, Atom)) -> bool {
        let drift = |value: &Affine| value.factor(goal) + value.factor(counter);
        self.observed.iter().all(|value| drift(value) == 0)
            && self.range_ends.iter().all(|(end, spare)| drift(end) == 0 || drift(end) == 1 && spare.contains(&counter))
    }

    fn run(&mut self) -> Option<()> {
        let game = self.game;
        for (index, variable) in self.rules.state.iter().enumerate() {
            let value = match variable.ty {
                Type::List(_) => Symbolic::Items(index, BTreeMap::new()),
                _ => Symbolic::Affine(self.cell(index, None)),
            };
            self.path.state.push(value);
            self.read_bounds(index, &game.domains[index], true)?;
        }
        let start = self.path.clone();
        for end in &game.ends {
            self.in_frame(Vec::new(), end.slots, |scan| {
                scan.condition(&end.condition).and(scan.observed(&end.outcome))
            })?;
        }
        for transition in &game.transitions {
            self.path = start.clone();
            self.in_frame(Vec::new(), transition.slots, |scan| scan.follow(transition))?;
        }
        Some(())
    }

    fn read_bounds(&mut self, variable: usize, domain: &Domain<Body>, is_whole: bool) -> Option<()> {
        match domain {
            Domain::List(items) => return deep(|| self.read_bounds(variable, items, false)),
            Domain::Between(low, high) => {
                self.in_frame(Vec::new(), low.slots, |scan| scan.observed(&low.expr))?;
                let mut room = self.in_frame(Vec::new(), high.slots, |scan| scan.affine(&high.expr))?;
                if is_whole {
                    self.ceilings.insert(variable, room.clone());
                    room = room.minus(&self.cell(variable, None))?;
                    self.path.facts.push(room.clone());
                }
                self.observe(&room);
            }
            _ => {}
        }
        Some(())
    }

    fn follow(&mut self, transition: &Transition) -> Option<()> {
        for binder in &transition.binders {
            let slot = Pattern::Slot(binder.slot);
            match &binder.source {
                Source::Values(list) => match &list.kind {
                    Kind::Range(first, last) => {
                        let argument = self.affine(first).and_then(|first| self.at_least(&first))?;
                        self.bound(&argument, last)?;
                        self.bind(&slot, Symbolic::Affine(argument))?;
                    }
                    _ => self.affine(list).and_then(|list| self.bind_item(&slot, &list))?,
                },
                Source::Places(_) => self.bind_item(&slot, &0.into())?,
            }
            binder.steps.iter().try_for_each(|step| self.step(step))?;
        }
        self.finish(&transition.body.iter().collect::<Vec<&Step>>(), transition)
    }

    /// Notes that an argument is at most `last`.
    fn bound(&mut self, argument: &Affine, last: &Expr) -> Option<()> {
        if let Kind::Function(Builtin::Min, ends) = &last.kind
            && ends.len() > 1
        {
            return deep(|| ends.iter().try_for_each(|end| self.bound(argument, end)));
        }
        let last = self.affine(last)?;
        self.path.facts.push(last.minus(argument)?);
        self.path.arguments.push((argument.clone(), last));
        Some(())
    }

    /// Runs what is left of a move. Each side of an `if` gets its own copy of the rest.
    fn finish(&mut self, steps: &[&Step], transition: &Transition) -> Option<()> {
        for (place, step) in steps.iter().enumerate() {
            let Action::If(condition, yes, no) = &step.action else {
                self.step(step)?;
                continue;
            };
            let (facts, before) = (self.condition(condition)?, self.path.clone());
            return facts.into_iter().zip([no, yes]).try_for_each(|(facts, side)| {
                self.fuel = self.fuel.checked_sub(before.facts.len() + steps.len())?;
                self.path = before.clone();
                self.path.facts.extend(facts);
                let rest: Vec<&Step> = side.iter().chain(steps[place + 1..].iter().copied()).collect();
                deep(|| self.finish(&rest, transition))
            });
        }
        self.condition(&transition.again).and(self.observed(&transition.score))?;
        self.arrive()
    }

    fn step(&mut self, step: &Step) -> Option<()> {
        match &step.action {
            Action::Guard(condition) => self.condition(condition).map(|[_, facts]| self.path.facts.extend(facts))?,
            // A guard that always passes is no part of play, so a `nat` that only rises can be a counter.
            Action::GuardNatural(value) => {
                let value = self.affine(value)?;
                if !self.shows(&value)? {
                    self.observe(&value);
                    self.path.facts.push(value);
                }
            }
            Action::Bind(pattern, value) => self.eval(value).and_then(|value| self.bind(pattern, value))?,
            Action::Update(variable, value) => {
                self.path.state[*variable] = match self.eval(value)? {
                    Symbolic::Items(list, items) if list == *variable => {
                        self.observe_changes(list, &items)?;
                        Symbolic::Items(list, items)
                    }
                    value => {
                        let value = self.as_affine(value)?;
                        self.observe(&value.minus(&Atom::State(*variable, None).into())?);
                        self.used_whole
                            .extend(matches!(self.rules.state[*variable].ty, Type::List(_)).then_some(*variable));
                        Symbolic::Affine(value)
                    }
                };
            }
            Action::If(..) | Action::For(..) => return None,
        }
        Some(())
    }

    /// The end of a legal move.
    fn arrive(&mut self) -> Option<()> {
        for (variable, value) in self.path.state.clone().into_iter().enumerate() {
            let numbers: Vec<(Option<usize>, Affine)> = match value {
                Symbolic::Affine(value) => vec![(None, value)],
                Symbolic::Items(_, items) => items.into_iter().map(|(place, item)| (Some(place), item)).collect(),
                Symbolic::Truth(_) => return None,
            };
            for (place, value) in numbers {
                let room = self.ceilings.get(&variable).map_or(Some(0.into()), |ceiling| ceiling.minus(&value))?;
                let before = Atom::State(variable, place);
                if !self.shows(&value.minus(&before.into())?)? || !self.shows(&room)? {
                    self.unfit.insert(before);
                }
            }
        }
        let is_natural = |atom: &Atom| matches!(atom, Atom::State(variable, _) if self.is_natural(*variable));
        let counters: BTreeSet<Atom> = self.path.facts.iter().flat_map(Affine::atoms).filter(is_natural).collect();
        for (argument, last) in std::mem::take(&mut self.path.arguments) {
            let mut spare = Vec::new();
            for counter in counters.iter().filter(|counter| last.constant().is_none() && last.factor(**counter) == 0) {
                spare.extend(self.shows(&last.minus(&argument)?.minus(&(*counter).into())?)?.then_some(*counter));
            }
            self.range_ends.push((last, spare));
        }
        Some(())
    }

    pub fn in_frame<T>(&mut self, mut locals: Vec<Symbolic>, slots: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        locals.resize(slots.max(locals.len()), Symbolic::Affine(0.into()));
        let outer = std::mem::replace(&mut self.path.locals, locals);
        let result = work(self);
        self.path.locals = outer;
        result
    }

    pub fn observe(&mut self, value: &Affine) {
        if !value.atoms().any(|atom| matches!(atom, Atom::State(..))) {
            self.goals.retain(|goal| value.factor(Atom::Param(*goal)) == 0);
            self.fuel *= usize::from(!self.goals.is_empty());
        }
        self.observed.insert(value.clone());
    }

    pub fn observe_changes(&mut self, variable: usize, items: &BTreeMap<usize, Affine>) -> Option<()> {
        for (place, item) in items {
            self.observe(&item.minus(&Atom::State(variable, Some(*place)).into())?);
        }
        Some(())
    }

    /// Whether `value` is shown to be at least 0 here.
    pub fn shows(&mut self, value: &Affine) -> Option<bool> {
        implies(&self.path.facts, value, &mut self.fuel)
    }

    /// A value that follows from what has been observed.
    pub fn unknown(&mut self, is_natural: bool) -> Affine {
        self.unknowns += 1;
        let atom = Atom::Other(self.unknowns);
        if is_natural { self.natural(atom) } else { atom.into() }
    }

    pub fn natural(&mut self, atom: Atom) -> Affine {
        self.fuel = self.fuel.saturating_sub(self.path.facts.len() / 16);
        if !self.path.facts.contains(&atom.into()) {
            self.path.facts.push(atom.into());
        }
        atom.into()
    }

    /// A number of the state before the move.
    pub fn cell(&mut self, variable: usize, place: Option<usize>) -> Affine {
        let atom = Atom::State(variable, place);
        if self.is_natural(variable) { self.natural(atom) } else { atom.into() }
    }

    /// Whether the variable's numbers start from 0.
    fn is_natural(&self, variable: usize) -> bool {
        match &self.game.domains[variable] {
            Domain::Between(low, _) => matches!(low.expr.kind, Kind::Int(0)),
            Domain::List(items) => matches!(**items, Domain::Nat),
            domain => matches!(domain, Domain::Nat),
        }
    }
}
