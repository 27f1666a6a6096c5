//! Partisan sums, by the canonical forms of their parts.

use std::cmp::Ordering;
use std::sync::Arc;

use super::kind::with_rules;
use super::moves::Parts;
use super::split::Splitter;
use super::values::Values;
use super::{LESSER_SHARE, Pace, is_full, is_small};
use crate::base::fuel::Fuel;
use crate::base::halt::Run;
use crate::base::limits::{Budget, Limit};
use crate::cgt::{Arena, CanonicalForm, Dyadic, LEFT, RIGHT};
use crate::interp::{Interpreter, Outcome, Position};
use crate::ir::{self, Sum};
use crate::solve::costs::CostModel;
use crate::solve::hashed::Space;
use crate::solve::search::{Search, SearchResult, SearchStop, Turn};
use crate::solve::{Answer, Engine, Property, SolveContext};

const BY_FORMS: &str = "canonical forms part by part, because no move sees two parts";

/// The forms of one game's parts, all in one arena.
struct Forms {
    splitter: Splitter<(Parts, Values<CanonicalForm>)>,
    /// Those of the last position's parts, as far as they are known.
    found: Vec<CanonicalForm>,
}

impl Forms {
    fn new(budget: &Budget, sum: Arc<Sum>) -> Forms {
        Forms { splitter: Splitter::new(budget, sum), found: Vec::new() }
    }

    fn find(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        pace: &Pace,
        arena: &mut Arena,
        position: &Position,
    ) -> SearchResult<()> {
        let (Forms { splitter, found }, budget) = (self, cx.interp.budget);
        let keep = &mut |kind| (Parts::new(budget, kind), Values::new(budget, CanonicalForm::ZERO));
        found.clear();
        splitter.split(cx.interp, position, keep)?;
        for (kind, cells) in &splitter.parts {
            let (parts, values) = &mut splitter.kinds[*kind];
            let part = parts.store.number(budget, &splitter.cells[cells.clone()])? as usize;
            found.push(match (values.get(part), parts.kind.rules.clone()) {
                (Some(form), _) => form,
                (None, None) => values.find(cx, pace, parts, arena, part)?,
                (None, Some(rules)) => {
                    let interp = &mut with_rules(cx.interp, &rules);
                    let form = values.find(&mut SolveContext { interp, costs: cx.costs }, pace, parts, arena, part);
                    cx.interp.fuel = interp.fuel;
                    form?
                }
            });
        }
        // Equal forms come together, and their multiples are often simple.
        found.sort_unstable();
        Ok(())
    }
}

fn total(arena: &mut Arena, forms: &[CanonicalForm]) -> Result<CanonicalForm, Limit> {
    forms.iter().try_fold(CanonicalForm::ZERO, |sum, form| arena.add(sum, *form))
}

/// How the sum compares with zero, without its own form, which may be far larger than those of its halves.
fn sign(arena: &mut Arena, forms: &[CanonicalForm]) -> Result<Option<Ordering>, Limit> {
    let stop = |side: usize| forms.iter().try_fold(Dyadic::ZERO, |sum, form| sum.plus(arena.stops(*form)[side]));
    if stop(RIGHT)? > Dyadic::ZERO {
        return Ok(Some(Ordering::Greater));
    }
    if stop(LEFT)? < Dyadic::ZERO {
        return Ok(Some(Ordering::Less));
    }
    let (first, second) = forms.split_at(forms.len() / 2);
    let (first, second) = (total(arena, first)?, total(arena, second)?);
    let opposite = arena.negate(first)?;
    arena.compare(second, opposite)
}

/// Reads the outcome off the sum of the forms.
pub struct PartisanSum {
    forms: Forms,
    arena: Arena,
    /// The last run went mostly on few parts' moves, and not on forms that grow.
    is_promising: bool,
}

impl PartisanSum {
    pub fn new(budget: &Budget, sum: Arc<Sum>) -> PartisanSum {
        PartisanSum { forms: Forms::new(budget, sum), arena: Arena::new(budget), is_promising: false }
    }

    fn outcome(&mut self, cx: &mut SolveContext<'_, '_>, position: &Position, pace: &Pace) -> SearchResult<Outcome> {
        let PartisanSum { forms, arena, is_promising } = self;
        arena.budget = cx.interp.budget.clone();
        let listing = |forms: &Forms| forms.splitter.kinds.iter().fold(Fuel::default(), |sum, kind| sum + kind.0.burnt);
        let (before, found) = (listing(forms), forms.find(cx, pace, arena, position));
        let Splitter { parts, cells, .. } = &forms.splitter;
        *is_promising = found.is_err()
            && listing(forms) >= before + pace.began.since() / 8
            && parts.iter().all(|(_, part)| is_small(&cells[part.clone()]));
        found?;
        let lost = if position.turn == 0 { Ordering::Less } else { Ordering::Greater };
        let sign = pace.within(|| Ok(sign(arena, &forms.found)?))?;
        cx.costs.note(BY_FORMS);
        Ok(if sign.is_some_and(|sign| sign == lost || sign.is_eq()) { Outcome::Lose } else { Outcome::Win })
    }
}

impl Search for PartisanSum {
    fn accepts(&self, _: &SolveContext<'_, '_>, property: Property) -> bool {
        property.is_outcome()
    }

    /// Counts moves.
    fn fuel(&self, turn: &Turn) -> Option<u64> {
        Some(turn.share)
    }

    fn run(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        _: &mut Space,
        position: &Position,
        property: Property,
        fuel: u64,
    ) -> SearchResult<Answer> {
        let outcome = self.outcome(cx, position, &Pace::of_moves(fuel));
        if is_full(&outcome) {
            self.forms.splitter.clear(cx.interp.budget);
            self.arena = Arena::new(cx.interp.budget);
            return Err(SearchStop::Declined);
        }
        Ok(property.of_outcome(outcome?))
    }

    fn share_left(&self, turn: &Turn) -> u64 {
        if self.is_promising { 2 * turn.share / LESSER_SHARE } else { turn.share }
    }
}

/// The values of partisan sums, for a caller that always brings the same arena.
pub struct PartValues {
    forms: Forms,
    costs: CostModel,
}

impl PartValues {
    /// `None` unless the rules are a sum.
    pub fn new(interp: &Interpreter<'_>, engine: Engine) -> Option<PartValues> {
        let sum = Arc::new(ir::sum(interp.rules, interp.facts)?);
        Some(PartValues { forms: Forms::new(interp.budget, sum), costs: CostModel::new(engine) })
    }

    /// `None` where only a search of whole positions can tell the value, or why there is none.
    pub fn value(
        &mut self,
        interp: &mut Interpreter<'_>,
        arena: &mut Arena,
        position: &Position,
    ) -> Run<Option<CanonicalForm>> {
        let cx = &mut SolveContext { interp, costs: &mut self.costs };
        match self.forms.find(cx, &Pace::of_moves(u64::MAX), arena, position) {
            Ok(()) => cx.costs.note(BY_FORMS),
            Err(SearchStop::Halt(halt)) => return Err(halt),
            Err(_) => return Ok(None),
        }
        Ok(Some(total(arena, &self.forms.found)?))
    }

    pub fn take_notes(&mut self) -> Vec<String> {
        self.costs.take_notes()
    }
}
