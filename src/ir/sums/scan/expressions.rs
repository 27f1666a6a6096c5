//! What is known of an expression's value. `None` stands for one that may depend on the other items.

use super::{ALL_OTHERS, Progress, Scan, Seen};
use crate::base::deep;
use crate::ir::{Clause, Comprehension, Expr, Game, Kind, Operator, Relation};
use crate::lang::rules::{Builtin, Pattern};

/// Defs are followed call by call, so the work needs a bound.
const MAX_STEPS: usize = 50_000;

impl Scan<'_> {
    fn is_picked(&mut self, place: Seen) -> bool {
        match place {
            Seen::Number(number) if !self.has_binder => *self.literal.get_or_insert(number) == number,
            _ => place == Seen::Place(0),
        }
    }

    pub(super) fn eval(&mut self, expr: &Expr) -> Option<Seen> {
        self.steps += 1;
        (self.steps < MAX_STEPS).then_some(())?;
        deep(|| match &expr.kind {
            Kind::Int(number) => Some(Seen::Number(*number)),
            Kind::Local(slot) => self.slots[*slot],
            Kind::State(variable) if self.variables.contains(variable) => (self.progress < Progress::Replaced)
                .then_some(Seen::List { variable: *variable, is_changed: self.progress > Progress::Untouched }),
            Kind::Let(pattern, value, body) => {
                let value = self.eval(value)?;
                self.bind(pattern, value)?;
                self.eval(body)
            }
            Kind::Checked(condition, _, value) => self.own(condition).and_then(|_| self.eval(value)),
            Kind::If(condition, yes, no) => {
                self.own(condition)?;
                let (yes, no) = (self.eval(yes)?, self.eval(no)?);
                Some(self.either(yes, no))
            }
            Kind::Comprehension(cases) if self.lists_the_others(cases) => Some(ALL_OTHERS),
            Kind::Comprehension(cases) | Kind::Fold(_, cases) => {
                for clause in &cases.clauses {
                    let item = self.own(clause.expr())?;
                    if let Clause::Bind(pattern, _) = clause {
                        self.bind(pattern, item)?;
                    }
                }
                self.own(&cases.item)
            }
            kind => {
                let operands = kind.operands().into_iter().map(|operand| self.eval(operand));
                let operands: Vec<Seen> = operands.collect::<Option<_>>()?;
                self.apply(kind, &operands)
            }
        })
    }

    fn apply(&mut self, kind: &Kind, operands: &[Seen]) -> Option<Seen> {
        use Seen::*;
        let moved = |seen: Seen, by: i64| match seen {
            Place(offset) if (-2..=2).contains(&by) => Place(offset + by),
            Length(offset) if (-2..=2).contains(&by) => Length(offset + by),
            _ => Unknown,
        };
        Some(match (kind, operands) {
            (Kind::Arithmetic(Operator::Add, ..), &([near, Number(by)] | [Number(by), near]))
                if moved(near, by) != Unknown =>
            {
                moved(near, by)
            }
            (Kind::Arithmetic(Operator::Subtract, ..), &[near, Number(by @ 0..)]) if moved(near, -by) != Unknown => {
                moved(near, -by)
            }
            (Kind::Function(Builtin::Len, _), [List { .. }]) => Length(0),
            (Kind::Range(..), [Number(0), Length(-1)]) => Places,
            (Kind::Compare(Relation::In, ..), [Place(0) | PlaceOfEqual, Places]) if !self.keeps_places => Own,
            (Kind::Function(Builtin::IndexOf, _), &[List { is_changed: false, .. }, value]) if !self.keeps_places => {
                self.learn(value).map(|_| if self.is_by_value { Place(0) } else { PlaceOfEqual })?
            }
            (Kind::Function(Builtin::Remove, _), &[List { is_changed: false, .. }, value]) if !self.keeps_places => {
                self.learn(value).map(|_| ALL_OTHERS)?
            }
            (Kind::Index(..), &[List { .. }, place]) if self.is_picked(place) => Own,
            (Kind::Function(Builtin::With, _), &[List { variable, .. }, place, item]) if self.is_picked(place) => {
                self.learn(item).map(|_| List { variable, is_changed: true })?
            }
            (Kind::Splice(..), &[List { .. }, Place(0), items]) => self.learn(items).map(|_| ALL_OTHERS)?,
            (Kind::Slice(..), [List { .. }, Number(0), Place(-1)]) => Others { before: true, after: false },
            (Kind::Slice(..), [List { .. }, Place(1), Length(-1)]) => Others { before: false, after: true },
            (Kind::Join(..), &[Others { before, after }, Others { before: also_before, after: also_after }]) => {
                (before != also_before && after != also_after).then_some(ALL_OTHERS)?
            }
            (Kind::Join(..), &([others @ Others { .. }, new] | [new, others @ Others { .. }])) => {
                self.learn(new).map(|_| others)?
            }
            // The order of the items makes no difference.
            (Kind::Function(Builtin::Sorted | Builtin::Reversed, _), [ALL_OTHERS | List { .. }]) => ALL_OTHERS,
            (Kind::Call(def, ..), _) => self.call(*def, operands)?,
            _ => operands.iter().try_fold(Own, |_, operand| self.learn(*operand))?,
        })
    }

    fn call(&mut self, index: usize, args: &[Seen]) -> Option<Seen> {
        let def = &self.rules.defs[index];
        if !self.variables.iter().any(|variable| def.reads.state.contains(variable))
            && args.iter().all(|arg| self.learn(*arg).is_some())
        {
            return Some(Seen::Own);
        }
        (!def.recursive && !def.is_permutation).then_some(())?;
        let body = &Game::of(self.rules).defs[index];
        let mut frame: Vec<Option<Seen>> = args.iter().copied().map(Some).collect();
        frame.resize(body.slots.max(args.len()), None);
        let outer = std::mem::replace(&mut self.slots, frame);
        let value = self.eval(&body.expr);
        self.slots = outer;
        value
    }

    /// Whether it is `[xs[j] for j in indices(xs) if j != i]`, where `i` is the place of the picked item or its like.
    fn lists_the_others(&mut self, cases: &Comprehension) -> bool {
        let [names @ .., Clause::Bind(Pattern::Slot(slot), places), Clause::Filter(filter)] = &cases.clauses[..] else {
            return false;
        };
        let (Kind::Index(list, place), Kind::Not(same)) = (&cases.item.kind, &filter.kind) else { return false };
        let Kind::Compare(Relation::Equal, a, b) = &same.kind else { return false };
        let is_bound = |expr: &Expr| matches!(expr.kind, Kind::Local(local) if local == *slot);
        let picked = if is_bound(a) { b } else { a };
        // A binder over one item only names it.
        let picked = match (names, &picked.kind) {
            ([], _) => picked,
            ([Clause::Bind(Pattern::Slot(name), only)], Kind::Local(local)) if name == local => match &only.kind {
                Kind::List(items) if items.len() == 1 => &items[0],
                _ => return false,
            },
            _ => return false,
        };
        // An earlier name in this slot must not pass for the loop's own.
        let earlier = self.slots[*slot].take();
        let are_the_others = !self.keeps_places
            && is_bound(place)
            && is_bound(a) != is_bound(b)
            && self.eval(places) == Some(Seen::Places)
            && matches!(
                (self.eval(picked), self.eval(list)),
                (Some(Seen::Place(0)), Some(Seen::List { .. }))
                    | (Some(Seen::PlaceOfEqual), Some(Seen::List { is_changed: false, .. }))
            );
        self.slots[*slot] = earlier;
        are_the_others
    }
}
