//! Takes a position apart into its counter and the rest.

use crate::interp::{Position, Value};
use crate::ir::Race;
use crate::lang::rules::{Domain, Rules};
use crate::logic::cases::{AffineForm, Case, SymbolicPosition, Term, Try};

/// One integer of the state, or the distance that is left in a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub variable: usize,
    place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Whole,
    /// A place in a list, and the list's length.
    Item(usize, usize),
    /// The only one of `heaps`; 0 where there is none.
    OnlyHeap,
}

impl Counter {
    /// Every integer of `state` that can be a counter.
    pub fn all<'a>(domains: &'a [Domain<i64>], state: &'a [Value]) -> impl Iterator<Item = Counter> + 'a {
        state.iter().zip(domains).enumerate().flat_map(|(variable, (value, domain))| {
            let items = value.built_items();
            let places = match (value, items.first()) {
                (Value::Int(_), _) => vec![Place::Whole],
                _ if *domain == Domain::Heaps => vec![Place::OnlyHeap; usize::from(items.len() <= 1)],
                (_, Some(Value::Int(_))) => (0..items.len()).map(|place| Place::Item(place, items.len())).collect(),
                _ => Vec::new(),
            };
            places.into_iter().map(move |place| Counter { variable, place })
        })
    }

    pub(super) fn lone_heap(domains: &[Domain<i64>], variable: usize) -> Counter {
        Counter {
            variable,
            place: if domains[variable] == Domain::Heaps { Place::OnlyHeap } else { Place::Item(0, 1) },
        }
    }

    pub(super) fn is_whole(self, variable: usize) -> bool {
        self == Counter { variable, place: Place::Whole }
    }

    /// Its place, if it is an item of a list.
    pub fn item(self) -> Option<usize> {
        if let Place::Item(place, _) = self.place { Some(place) } else { None }
    }

    /// Whether this is the race's counter.
    pub fn runs_in(self, race: Race) -> bool {
        (race.variable, race.place) == (self.variable, self.item())
    }

    /// `` `pile` ``, `` `gaps[1]` ``, `` `total - taken` ``, `` the heap in `rows` ``.
    pub fn name(self, rules: &Rules, races: &[Race]) -> String {
        let mut name = rules.state[self.variable].name.to_string();
        if let Some(race) = races.iter().find(|race| self.runs_in(**race)) {
            name = format!("{} - {name}", rules.params[race.goal].name);
        }
        match self.place {
            Place::Whole => format!("`{name}`"),
            Place::Item(place, _) => format!("`{name}[{place}]`"),
            Place::OnlyHeap => format!("the heap in `{name}`"),
        }
    }

    /// `None` if the variable has another shape.
    pub(super) fn read(self, position: &Position) -> Option<i64> {
        let value = &position.state[self.variable];
        match (self.place, value.built_items()) {
            (Place::Whole, _) => Some(value.int()),
            (Place::Item(place, len), items) if items.len() == len => Some(items[place].int()),
            (Place::OnlyHeap, items @ ([] | [_])) => Some(items.first().map_or(0, Value::int)),
            _ => None,
        }
    }

    /// The layer and the rest. A position with a negative counter is a rest of its own, in layer 0.
    pub(super) fn take(self, mut position: Position) -> Option<(i64, Position)> {
        let size = self.read(&position)?;
        let value = &mut position.state[self.variable];
        match self.place {
            Place::Whole => *value = Value::Int(size.min(0)),
            Place::Item(place, _) => value.items_mut().ok()?[place] = Value::Int(size.min(0)),
            Place::OnlyHeap => *value = Value::ints([]),
        }
        Some((size.max(0), position))
    }

    /// The position of which `take` gives this layer and rest, if there is one.
    pub(super) fn in_layer(self, rest: &Position, layer: i64) -> Option<Position> {
        let mut position = rest.clone();
        let value = &mut position.state[self.variable];
        match self.place {
            _ if layer == 0 => {}
            _ if self.read(rest)? < 0 => return None,
            Place::Whole => *value = Value::Int(layer),
            Place::Item(place, _) => value.items_mut().ok()?[place] = Value::Int(layer),
            Place::OnlyHeap => *value = Value::ints([layer]),
        }
        Some(position)
    }

    /// The counter's value in a scene; `None` if the variable has another shape.
    pub fn form(self, scene: &SymbolicPosition) -> Option<AffineForm> {
        let term = &scene.state[self.variable];
        match (self.place, term.built_items()) {
            (Place::Whole, _) => Some(term.form()),
            (Place::Item(place, len), items) => items.get(place).filter(|_| items.len() == len).map(Term::form),
            (Place::OnlyHeap, items) => (items.len() <= 1).then(|| items.first().map_or(0.into(), Term::form)),
        }
    }

    /// Sets the counter of a scene in which `form` finds one.
    pub fn put(self, case: &Case<'_>, scene: &mut SymbolicPosition, size: AffineForm) -> Try<()> {
        let term = &mut scene.state[self.variable];
        *term = match self.place {
            Place::Whole => Term::Int(size),
            Place::Item(place, _) => {
                let mut items = term.built_items().to_vec();
                items[place] = Term::Int(size);
                Term::list(items)
            }
            Place::OnlyHeap => Term::list(vec![Term::Int(size); usize::from(!case.equal(size, 0)?)]),
        };
        Ok(())
    }

    /// Splits until everything in the scene but the counter is constant.
    pub fn fix_rest(self, case: &Case<'_>, rules: &Rules, scene: &SymbolicPosition) -> Try<()> {
        let mut rest = scene.clone();
        self.put(case, &mut rest, 0.into())?;
        for (term, variable) in rest.state.iter().zip(&rules.state) {
            case.value(term, format_args!("a second number, in `{}`,", variable.name))?;
        }
        for (term, argument) in rest.prev.iter().zip(&rules.arguments) {
            term.as_ref().map(|term| case.value(term, format_args!("`prev.{}`", argument.name))).transpose()?;
        }
        Ok(())
    }
}
