//! Takes a position apart, and sorts its parts into kinds that play by the same rules.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::kind::{Holder, Kind, push_cells};
use super::spent;
use crate::base::fuel::{self, price};
use crate::base::halt::Halt;
use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::interp::{Interpreter, Position, Value};
use crate::ir::{Division, Placing, Sum, Summand};
use crate::lang::rules::{Body, Choice, Domain, Expr, ExprKind, Rules};
use crate::solve::search::{SearchResult, SearchStop};

/// Past so many kinds, all are dropped before another position is taken apart.
const MAX_KINDS: usize = 4096;

/// About what a kind takes before it has stored anything, and the fuel for making it.
const KIND_BYTES: usize = 1 << 14;
const KIND_FUEL: u64 = 5000;

/// `T` is what an engine keeps for each kind.
pub struct Splitter<T> {
    sum: Arc<Sum>,
    pub kinds: Vec<T>,
    /// By the fixed variables' values and the lengths that cannot change: for each summand its kind,
    /// or that of each place at which there are moves.
    settings: FxHashMap<Vec<Value>, Vec<Vec<(usize, usize)>>>,
    /// The parts of the last position: each one's kind, and where its cells are.
    pub parts: Vec<(usize, Range<usize>)>,
    pub cells: Vec<i64>,
    memory: MemoryClaim,
}

impl<T> Splitter<T> {
    pub fn new(budget: &Budget, sum: Arc<Sum>) -> Splitter<T> {
        let (kinds, settings, memory) = (Vec::new(), FxHashMap::default(), budget.claim());
        Splitter { sum, kinds, settings, parts: Vec::new(), cells: Vec::new(), memory }
    }

    pub fn clear(&mut self, budget: &Budget) {
        *self = Splitter::new(budget, self.sum.clone());
    }

    /// Fills `parts`. Declines a position that is one part for good, which is for the other engines.
    pub fn split(
        &mut self,
        interp: &mut Interpreter<'_>,
        position: &Position,
        keep: &mut dyn FnMut(Kind) -> T,
    ) -> SearchResult<()> {
        if position.repeats {
            return Err(SearchStop::Declined);
        }
        let mut setting: Vec<Value> = self.sum.fixed.iter().map(|fixed| position.state[*fixed].clone()).collect();
        for summand in self.sum.summands.iter().filter(|summand| matches!(summand.division, Division::Places(_))) {
            setting.extend(summand.variables.iter().map(|list| Value::Int(position.state[*list].len() as i64)));
        }
        if !self.settings.contains_key(&setting) {
            if self.kinds.len() > MAX_KINDS {
                self.clear(interp.budget);
            }
            let sum = self.sum.clone();
            sum.ends.iter().try_for_each(|end| spent::check_stuck(interp, &sum, position, end))?;
            let kinds = sum.summands.iter().map(|summand| self.add_kinds(interp, position, summand, keep));
            let kinds = kinds.collect::<SearchResult<_>>()?;
            self.settings.insert(setting.clone(), kinds);
        }
        let Splitter { sum, settings, parts, cells, .. } = self;
        parts.clear();
        cells.clear();
        let mut add = |kind: usize, values: &mut dyn Iterator<Item = &Value>| {
            let start = cells.len();
            values.for_each(|value| push_cells(value, cells));
            parts.push((kind, start..cells.len()));
        };
        for (summand, kinds) in sum.summands.iter().zip(&settings[&setting]) {
            let values = || summand.variables.iter().map(|variable| &position.state[*variable]);
            let is_empty = matches!(summand.division, Division::Items { .. }) && values().all(|list| list.len() == 0);
            if is_empty || kinds.is_empty() {
                spent::check_idle(interp, summand, position)?;
            }
            for &(place, kind) in kinds {
                match summand.division {
                    Division::Whole => add(kind, &mut values()),
                    Division::Places(_) => add(kind, &mut values().map(|list| &list.built_items()[place])),
                    Division::Items { .. } => {
                        values().flat_map(Value::built_items).for_each(|item| add(kind, &mut std::iter::once(item)));
                    }
                }
            }
        }
        fuel::burn(price::INTERNED_POSITION + price::LIST_ITEM * cells.len() as u64);
        let splits = |summand: &Summand| matches!(summand.division, Division::Items { splits: true });
        if parts.len() > 1 || sum.summands.iter().any(splits) { Ok(()) } else { Err(SearchStop::Declined) }
    }

    /// The places of a summand, each with its kind. Where places do not matter, there is one.
    fn add_kinds(
        &mut self,
        interp: &mut Interpreter<'_>,
        position: &Position,
        summand: &Summand,
        keep: &mut dyn FnMut(Kind) -> T,
    ) -> SearchResult<Vec<(usize, usize)>> {
        let (rules, lone) = (interp.rules, self.emptied(interp, position, summand));
        let is_all = self.sum.summands.len() == 1;
        let mut add = |interp: &Interpreter<'_>, rules: Option<Rules>, holder: Holder| -> Result<usize, Limit> {
            fuel::burn(KIND_FUEL);
            self.memory.add(KIND_BYTES + lone.bytes())?;
            self.kinds.push(keep(Kind::new(interp, rules, lone.clone(), summand.variables.clone(), holder)));
            Ok(self.kinds.len() - 1)
        };
        let Division::Places(placings) = &summand.division else {
            let holder = if matches!(summand.division, Division::Whole) { Holder::Variables } else { Holder::Item };
            let rules = (!is_all).then(|| with_moves(rules, summand.moves.iter().map(|index| (*index, None))));
            return Ok(vec![(0, add(interp, rules, holder)?)]);
        };
        let (mut kinds, mut alike) = (Vec::new(), FxHashMap::default());
        for (place, made) in moves_by_place(interp, position, summand, placings)? {
            let matters = made.iter().any(|one| matches!(placings[*one], Placing::Argument { matters: true, .. }));
            let key = (made, matters.then_some(place));
            let pinned = |one: &usize| match placings[*one] {
                Placing::Argument { index, .. } => (summand.moves[*one], Some((index, place))),
                Placing::Only(_) => (summand.moves[*one], None),
            };
            let kind = match alike.get(&key) {
                Some(kind) => *kind,
                None if alike.len() >= MAX_KINDS => return Err(SearchStop::Declined),
                None => add(interp, Some(with_moves(rules, key.0.iter().map(pinned))), Holder::Place(place))?,
            };
            alike.insert(key, kind);
            kinds.push((place, kind));
        }
        Ok(kinds)
    }

    /// The position with the smallest values in the place of all that can change.
    fn emptied(&self, interp: &Interpreter<'_>, position: &Position, summand: &Summand) -> Position {
        fn least(domain: &Domain<i64>) -> Value {
            match domain {
                Domain::Nat | Domain::Int => Value::Int(0),
                Domain::Between(low, _) => Value::Int(*low),
                Domain::Bool => Value::Bool(false),
                Domain::Heaps | Domain::List(_) => Value::list(Vec::new()),
            }
        }
        let mut lone = Position { turn: 0, ..position.clone() };
        for (variable, (value, domain)) in lone.state.iter_mut().zip(interp.domains()).enumerate() {
            let keeps_length = matches!(summand.division, Division::Places(_)) && summand.variables.contains(&variable);
            match domain {
                _ if self.sum.fixed.contains(&variable) => {}
                Domain::List(items) if keeps_length => *value = Value::list(vec![least(items); value.len() as usize]),
                _ => *value = least(domain),
            }
        }
        lone
    }
}

/// For each place, those of the summand's moves that can be made there. Declines where one is outside a list.
fn moves_by_place(
    interp: &mut Interpreter<'_>,
    position: &Position,
    summand: &Summand,
    placings: &[Placing],
) -> SearchResult<BTreeMap<usize, Vec<usize>>> {
    let length = summand.variables.iter().map(|list| position.state[*list].len()).min().unwrap_or(0);
    let mut by_place = BTreeMap::<usize, Vec<usize>>::new();
    interp.position.clone_from(position);
    for (one, placing) in placings.iter().enumerate() {
        let rule = &interp.rules.moves[summand.moves[one]];
        let places = match *placing {
            Placing::Only(place) => Value::Range(place, place),
            Placing::Argument { index, .. } => {
                let Choice::In(list) = &rule.args[index].choice else { return Err(SearchStop::Declined) };
                interp.evaluate(&Body { expr: list.clone(), slots: rule.slots }).map_err(declining)?
            }
        };
        for place in places.iter() {
            let place = u64::try_from(place.int()).ok().filter(|place| *place < length).ok_or(SearchStop::Declined)?;
            let made = by_place.entry(place as usize).or_default();
            made.extend((made.last() != Some(&one)).then_some(one));
        }
    }
    Ok(by_place)
}

/// The rules with these moves only. An argument that is given with a place takes no other value.
pub fn with_moves(rules: &Rules, moves: impl Iterator<Item = (usize, Option<(usize, usize)>)>) -> Rules {
    let pinned = |(index, pin): (usize, Option<(usize, usize)>)| {
        let mut rule = rules.moves[index].clone();
        if let Some((argument, place)) = pin {
            let place = Expr { kind: ExprKind::Int(place as i64), span: rule.span };
            rule.args[argument].choice = Choice::In(Expr { kind: ExprKind::List(vec![place]), span: rule.span });
        }
        rule
    };
    let moves = moves.map(pinned).collect();
    Rules { moves, claims: Vec::new(), strategies: Vec::new(), symmetries: Vec::new(), ..rules.clone() }
}

/// What goes wrong in a part may be out of reach in the whole, so it is left to an engine for whole positions.
pub fn declining(halt: Halt) -> SearchStop {
    match halt {
        Halt::Limit(limit) if limit.is_stop() || limit == Limit::Positions => limit.into(),
        Halt::Paused => halt.into(),
        _ => SearchStop::Declined,
    }
}
