//! The repeated window: answers for every size of one counter, from a finite table.
//!
//! It fits rules in which one number of the state never rises, falls by bounded steps and is read
//! only against thresholds and remainders, while the rest of the position takes finitely many
//! values. Above the last threshold a layer (all positions with one value of the counter) is
//! decided by the counter's remainder and the few layers below it. Once those recur, all does.
//!
//! - [`Window::find`] establishes this from the rules, for the largest number in a position; for
//!   independent heaps, for one heap, and so for any number of them.
//! - [`Window::answer`] then gives outcomes and Grundy values, by look-up, of that position with any
//!   counter and of all that play reaches from there.
//! - [`Window::tally`] counts them along the counter, in time independent of the range.
//!
//! The counter of a race rises, but its distance from the goal falls. Every position that a window
//! takes holds distances in the place of its races' counters; see [`countdown`].
//!
//! `None` never means more than "ask another engine": no fault or limit is reported from here.

mod confirm;
pub mod countdown;
mod counter;
mod engine;
mod layers;
mod periodic;
mod survey;
#[cfg(test)]
mod tests;

pub use counter::Counter;
pub use engine::WindowTable;
pub use periodic::Periodic;

use rustc_hash::FxHashMap;

use super::{Answer, Axis, Property, Tally};
use crate::base::limits::MemoryClaim;
use crate::interp::{Interpreter, Outcome, Position, Value};
use crate::ir::{self, Race};
use crate::logic::Obstacle;
use crate::logic::cases::Meter;
use survey::Survey;

/// Below this, another engine is done before a window is found.
const LEAST_WORTHWHILE: i64 = 32;

pub struct Window {
    pub counter: Counter,
    pub races: Vec<Race>,
    /// From this counter on, the moves depend only on its remainder modulo `modulus`, and lower it
    /// by at most `span`.
    pub threshold: i64,
    pub modulus: i64,
    pub span: i64,
    /// The columns hold Grundy values; otherwise `Outcome as u32`.
    pub holds_grundy: bool,
    /// Up to this counter the rules' arithmetic fits in 64 bits.
    largest: i64,
    /// How many layers were solved before a window recurred.
    layers: i64,
    /// For each rest, the answers by counter.
    columns: FxHashMap<Position, Periodic>,
    /// For independent heaps, the rest of a single heap.
    lone_heap: Option<Position>,
    _memory: MemoryClaim,
}

impl Window {
    /// A window that answers `property` about the reduced `position`. It gives up after `effort` steps
    /// of some 30 ns each; a small game takes a few thousand, and a growing range or a function
    /// that is not linear ends the attempt within a few dozen. It does not try unless one number is
    /// at least 32 and, heaps aside, the square of every other. For a sweep, pass its last position.
    pub fn find(
        interp: &mut Interpreter<'_>,
        races: &[Race],
        position: &Position,
        property: Property,
        effort: u64,
    ) -> Option<Window> {
        let meter = Meter::new(interp.budget, effort);
        let answers = |window: &Window| window.answer(position, property).is_some();
        if !property.is_outcome() && property != Property::Grundy {
            return None;
        }
        if let Some(variable) = ir::heaps_of(interp.rules, interp.facts, position) {
            position.state[variable].built_items().iter().find(|heap| heap.int() >= LEAST_WORTHWHILE)?;
            let window = Window::of_heaps(interp, position, &meter).ok()?;
            if answers(&window) {
                return Some(window);
            }
        }
        let counter = Counter::all(interp.domains(), &position.state).max_by_key(|counter| counter.read(position))?;
        let size = counter.read(position).filter(|size| *size >= LEAST_WORTHWHILE)?;
        let rivals = |other: Counter| other != counter && other.read(position) > Some(size.isqrt());
        if Counter::all(interp.domains(), &position.state).any(rivals) {
            return None;
        }
        Window::along(interp, races, counter, position, property == Property::Grundy, &meter).ok().filter(answers)
    }

    /// The Grundy values of one of the independent heaps of `position`.
    pub fn of_heaps(interp: &mut Interpreter<'_>, position: &Position, meter: &Meter<'_>) -> Result<Window, Obstacle> {
        let variable = ir::heaps_of(interp.rules, interp.facts, position)
            .ok_or_else(|| Obstacle::new("the heaps are not independent"))?;
        let mut lone = position.clone();
        lone.state[variable] = Value::ints([1]);
        let counter = Counter::lone_heap(interp.domains(), variable);
        let window = Window::along(interp, &[], counter, &lone, true, meter)?;
        Ok(Window { lone_heap: counter.take(lone).map(|(_, rest)| rest), ..window })
    }

    /// The answers about `position` with any value of `counter`.
    pub fn along(
        interp: &mut Interpreter<'_>,
        races: &[Race],
        counter: Counter,
        position: &Position,
        holds_grundy: bool,
        meter: &Meter<'_>,
    ) -> Result<Window, Obstacle> {
        if interp.rules.for_points {
            return Err(Obstacle::new("this is a game for points"));
        }
        if let Some(reason) = interp.facts.not_impartial.filter(|_| holds_grundy) {
            return Err(Obstacle::new(format!("there are no Grundy values, as {reason}")));
        }
        let survey = Survey::of(interp, races, counter, position, meter)?;
        let mut memory = interp.budget.claim();
        let (columns, layers) = layers::columns(&survey, holds_grundy, interp.facts.must_finish, meter, &mut memory)?;
        let Survey { threshold, modulus, span, largest, rests, races, .. } = survey;
        let columns = rests.into_iter().zip(columns).collect();
        Ok(Window {
            counter,
            races,
            threshold,
            modulus,
            span,
            holds_grundy,
            largest,
            layers,
            columns,
            lone_heap: None,
            _memory: memory,
        })
    }

    /// The answers about `position` as its counter runs from 0.
    pub fn column(&self, position: &Position) -> Option<&Periodic> {
        self.columns.get(&self.counter.take(position.clone())?.1)
    }

    /// Each rest whose counter is not negative, with its answers; in no order.
    pub fn columns(&self) -> impl Iterator<Item = (&Position, &Periodic)> {
        self.columns.iter().filter(|(rest, _)| self.counter.read(rest) == Some(0))
    }

    /// For a window of heaps, the Grundy values of one heap.
    pub fn heap_values(&self) -> Option<&Periodic> {
        self.columns.get(self.lone_heap.as_ref()?)
    }

    pub fn answer(&self, position: &Position, property: Property) -> Option<Answer> {
        let entry = |column: &Periodic, size: i64| column.get(size).filter(|_| size <= self.largest);
        let value = match self.heap_values() {
            Some(_) if position.repeats => return None,
            Some(column) => {
                let heaps = position.state[self.counter.variable].built_items();
                heaps.iter().try_fold(0, |sum, heap| Some(sum ^ entry(column, heap.int())?))?
            }
            None => entry(self.column(position)?, self.counter.read(position)?.max(0))?,
        };
        self.decode(value, property)
    }

    /// What an entry of a column says about `property`.
    pub fn decode(&self, entry: u32, property: Property) -> Option<Answer> {
        match (self.holds_grundy, property.is_outcome()) {
            (true, is_outcome) if is_outcome || property == Property::Grundy => Some(property.of_grundy(entry.into())),
            (false, true) => Some(property.of_outcome([Outcome::Win, Outcome::Lose, Outcome::Draw][entry as usize])),
            _ => None,
        }
    }

    /// As `Solver::tally`, for one axis.
    pub fn tally(&self, base: &Position, axis: Axis, property: Property) -> Option<Tally> {
        self.decode(0, property)?;
        if !self.counter.is_whole(axis.variable) || axis.low < 0 || axis.high > self.largest {
            return None;
        }
        let mut first = base.clone();
        first.state[axis.variable] = Value::Int(axis.low);
        let mut counts = self.column(&first)?.count(axis.low, axis.high)?;
        if self.holds_grundy {
            let tally = Tally::of_grundy(counts);
            return Some(if property == Property::Grundy { tally } else { Tally { by_grundy: Vec::new(), ..tally } });
        }
        counts.resize(3, 0);
        Some(Tally { outcomes: counts.try_into().ok()?, by_grundy: Vec::new() })
    }
}
