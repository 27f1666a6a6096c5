//! Finds the games that are sums: each element of one list is a game of its own.

use super::{Action, End, Expr, Game, Kind, LinearTerm, Source, Step, Transition};
use crate::base::deep;
use crate::interp::{Outcome, Position};
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{Builtin, Pattern, Rules, Slot, Type};

/// The state variable whose elements are impartial games, played side by side.
pub fn independent_heaps(rules: &Rules, facts: &RuleFacts) -> Option<usize> {
    Game::of(rules).heaps.filter(|_| facts.not_impartial.is_none())
}

/// As [`independent_heaps`], from this position on. They are not independent where the mover is said
/// to have moved last too, since `last wins` then makes being stuck a win.
pub fn heaps_of(rules: &Rules, facts: &RuleFacts, position: &Position) -> Option<usize> {
    independent_heaps(rules, facts).filter(|_| !position.repeats)
}

/// The list of integers of which every move picks one element, and sees nothing else of the position.
/// If there is one, each move is made to pick by `Source::Places`, however it was written.
pub(super) fn find(rules: &Rules, transitions: &mut [Transition], ends: &[End]) -> Option<usize> {
    let variable = Element::picked_by(transitions.first()?)?.variable;
    let is_local = |transition: &Transition| {
        Element::picked_by(transition).is_some_and(|one| one.variable == variable && one.is_all_of(transition))
    };
    let of_integers = rules.state[variable].ty == Type::List(Box::new(Type::Int));
    if !(of_integers && ends.iter().all(is_normal_play) && transitions.iter().all(is_local)) {
        return None;
    }
    for transition in transitions {
        let binder = Element::picked_by(transition)?.binder;
        transition.binders[binder].source = Source::Places(variable);
    }
    Some(variable)
}

/// Whether the end says that a stuck player loses, unless that player also moved last.
fn is_normal_play(end: &End) -> bool {
    let loses = |outcome: &Expr| matches!(outcome.kind, Kind::Int(number) if number == Outcome::Lose as i64);
    matches!(end.condition.kind, Kind::Stuck)
        && match &end.outcome.kind {
            Kind::If(condition, _, otherwise) => matches!(condition.kind, Kind::Repeats) && loses(otherwise),
            _ => loses(&end.outcome),
        }
}

/// The element of a state variable at the place that a binder picks.
struct Element {
    binder: usize,
    variable: usize,
    place: Slot,
}

impl Element {
    /// For the first binder that runs through all the places of a state variable.
    fn picked_by(transition: &Transition) -> Option<Element> {
        transition.binders.iter().enumerate().find_map(|(index, binder)| {
            let variable = match &binder.source {
                Source::Places(variable) => *variable,
                Source::Values(list) => places_of(list)?,
            };
            Some(Element { binder: index, variable, place: binder.slot })
        })
    }

    /// Whether the transition reads and changes nothing of the position but this element, and reads
    /// the element's place only to reach it.
    fn is_all_of(&self, transition: &Transition) -> bool {
        // This binder's own steps only name the element, and skip a heap that equals the one before.
        let mut others = transition.binders.iter().enumerate().filter(|(index, _)| *index != self.binder);
        others.all(|(_, binder)| matches!(&binder.source, Source::Values(list) if self.sees_no_more(list)))
            && !transition.body.iter().any(|step| step.any(&mut |step| !self.touches_no_more(step)))
    }

    fn touches_no_more(&self, step: &Step) -> bool {
        match (&step.action, &step.expr().kind) {
            (Action::Update(variable, _), _) if *variable != self.variable => false,
            (Action::Update(..), Kind::Splice(list, place, new)) => self.is(list, place) && self.sees_no_more(new),
            (Action::Update(..), Kind::Function(Builtin::With, args)) => {
                self.is(&args[0], &args[1]) && self.sees_no_more(&args[2])
            }
            (Action::Update(..), _) => false,
            (Action::Bind(Pattern::Slot(slot), _), _) if *slot == self.place => false,
            _ => self.sees_no_more(step.expr()),
        }
    }

    fn sees_no_more(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Index(list, place) if self.is(list, place) => true,
            Kind::Local(slot) => *slot != self.place,
            kind => !kind.is_position() && deep(|| kind.operands().into_iter().all(|part| self.sees_no_more(part))),
        }
    }

    fn is(&self, list: &Expr, place: &Expr) -> bool {
        matches!((&list.kind, &place.kind), (Kind::State(variable), Kind::Local(slot))
            if (*variable, *slot) == (self.variable, self.place))
    }
}

/// The state variable `v`, if the list is `0..len(v) - 1`.
fn places_of(list: &Expr) -> Option<usize> {
    let Kind::Range(first, last) = &list.kind else { return None };
    let (first, last) = (LinearTerm::of(first), LinearTerm::of(last));
    let (Some(0), -1, [(length, 1)]) = (first.as_constant(), last.constant, &last.parts[..]) else { return None };
    let Kind::Function(Builtin::Len, args) = &length.kind else { return None };
    if let Kind::State(variable) = args[0].kind { Some(variable) } else { None }
}
