//! Follows what a move can learn of the lists from which it picks one item.
//!
//! The other items may be carried along, as in `xs[0..i - 1] ++ [x] ++ xs[i + 1..len(xs) - 1]`, but
//! nothing may depend on them, and each must end up in its list exactly once.
//!
//! A value that is sought in the list is taken to be the picked item. If it is not, seeking it in a list of
//! that item alone is a fault, and nothing is concluded from a part whose moves have one.

mod expressions;

use super::Placing;
use crate::base::deep;
use crate::ir::{Action, Clause, Expr, Kind, Source, Step, Transition};
use crate::lang::rules::{Pattern, Rules};

/// What a value is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Seen {
    /// It depends on nothing that changes, but for the picked item.
    Own,
    Number(i64),
    /// The picked place plus a number.
    Place(i64),
    /// The place of some item that equals the picked one as it was before the move.
    PlaceOfEqual,
    /// The list's length plus a number.
    Length(i64),
    /// All the list's places.
    Places,
    /// This variable's list, in which only the picked item may have changed.
    List {
        variable: usize,
        is_changed: bool,
    },
    /// Items of the move's own making, with or without all those before the picked one, and all those after it.
    Others {
        before: bool,
        after: bool,
    },
    Unknown,
}

const ALL_OTHERS: Seen = Seen::Others { before: true, after: true };

/// How far a move has changed its lists.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Untouched,
    Changed,
    /// The picked item has been replaced by any number of others, so places mean nothing now.
    Replaced,
}

pub(super) struct Scan<'r> {
    rules: &'r Rules,
    variables: &'r [usize],
    /// The lists keep their lengths, so the move may know those and the place.
    keeps_places: bool,
    has_binder: bool,
    /// The binder picks an item's value, which stands for the first item that has it.
    is_by_value: bool,
    /// Without a binder: the one place that the move spells out.
    literal: Option<i64>,
    reads_place: bool,
    /// For each slot, what covers all the values that it has been given so far.
    slots: Vec<Option<Seen>>,
    progress: Progress,
    steps: usize,
}

impl<'r> Scan<'r> {
    /// If the move picks any item of the one list and sees nothing else of it: whether it can split that item.
    pub fn item(rules: &'r Rules, variables: &'r [usize], transition: &Transition) -> Option<bool> {
        let scan = |index| Scan::of(rules, variables, transition, false, Some(index));
        (0..transition.binders.len()).find_map(scan).map(|scan| scan.progress == Progress::Replaced)
    }

    /// Where the move is made, if it reads and changes the lists at one place only.
    pub fn place(rules: &'r Rules, variables: &'r [usize], transition: &Transition) -> Option<Placing> {
        let scan = |picker| Scan::of(rules, variables, transition, true, picker);
        let by_argument = |index| Some(Placing::Argument { index, matters: scan(Some(index))?.reads_place });
        (0..transition.binders.len()).find_map(by_argument).or_else(|| scan(None)?.literal.map(Placing::Only))
    }

    /// Goes through a move in which the binder at `picker` is taken to pick the item.
    fn of(
        rules: &'r Rules,
        variables: &'r [usize],
        transition: &Transition,
        keeps_places: bool,
        picker: Option<usize>,
    ) -> Option<Scan<'r>> {
        let mut scan = Scan {
            rules,
            variables,
            keeps_places,
            has_binder: picker.is_some(),
            is_by_value: false,
            literal: None,
            reads_place: false,
            slots: vec![None; transition.slots],
            progress: Progress::Untouched,
            steps: 0,
        };
        for (index, binder) in transition.binders.iter().enumerate() {
            let seen = match (&binder.source, picker == Some(index)) {
                (Source::Places(variable), true) if variables.contains(variable) && !keeps_places => {
                    // This binder's steps only name the item, and skip a heap that equals the one before.
                    scan.slots[index] = Some(Seen::Own);
                    scan.slots[binder.slot] = Some(Seen::Place(0));
                    continue;
                }
                (Source::Places(variable), false) if !variables.contains(variable) => Seen::Own,
                (Source::Places(_), _) => return None,
                (Source::Values(list), false) => scan.own(list)?,
                (Source::Values(list), true) if keeps_places => scan.chosen_place(list)?,
                (Source::Values(list), true) => scan.picked_from(list)?,
            };
            scan.slots[binder.slot] = Some(seen);
            scan.run(&binder.steps)?;
        }
        scan.run(&transition.body)?;
        Some(scan)
    }

    /// An item of `list`, if that is the places or the items of the one list, or those that pass a test of their own.
    fn picked_from(&mut self, list: &Expr) -> Option<Seen> {
        if let Kind::Comprehension(cases) = &list.kind {
            let [Clause::Bind(Pattern::Slot(slot), all), tests @ ..] = &cases.clauses[..] else { return None };
            matches!(cases.item.kind, Kind::Local(local) if local == *slot).then_some(())?;
            let picked = deep(|| self.picked_from(all))?;
            let outer = self.slots[*slot].replace(picked);
            for test in tests {
                matches!(test, Clause::Filter(_)).then(|| self.own(test.expr()))??;
            }
            self.slots[*slot] = outer;
            return Some(picked);
        }
        match self.eval(list)? {
            Seen::Places => Some(Seen::Place(0)),
            Seen::List { .. } => {
                self.is_by_value = true;
                Some(Seen::Own)
            }
            _ => None,
        }
    }

    /// The list of places must be the same for both players, whatever the earlier arguments are.
    fn chosen_place(&mut self, list: &Expr) -> Option<Seen> {
        fn reads_turn(rules: &Rules, expr: &Expr) -> bool {
            matches!(expr.kind, Kind::Turn)
                || matches!(expr.kind, Kind::Call(def, ..) if rules.defs[def].reads.turn)
                || deep(|| expr.kind.operands().into_iter().any(|operand| reads_turn(rules, operand)))
        }
        let unset = vec![None; self.slots.len()];
        let slots = std::mem::replace(&mut self.slots, unset);
        self.own(list)?;
        self.slots = slots;
        (!reads_turn(self.rules, list)).then_some(Seen::Place(0))
    }

    fn run(&mut self, steps: &[Step]) -> Option<()> {
        steps.iter().try_for_each(|step| deep(|| self.step(step)))
    }

    fn step(&mut self, step: &Step) -> Option<()> {
        let seen = self.eval(step.expr())?;
        match (&step.action, seen) {
            // The value is on its way to a list of naturals, so the other items pass.
            (Action::GuardNatural(_), Seen::List { .. } | Seen::Others { .. }) => {}
            (Action::Guard(_) | Action::GuardNatural(_), _) => self.learn(seen).map(drop)?,
            (Action::Bind(pattern, _), _) => self.bind(pattern, seen)?,
            (Action::Update(target, _), Seen::List { variable, .. }) if *target == variable => {
                self.progress = self.progress.max(Progress::Changed);
            }
            (Action::Update(..), ALL_OTHERS) if !self.keeps_places => self.progress = Progress::Replaced,
            (Action::Update(..), _) => return None,
            (Action::If(_, yes, no), _) => {
                self.learn(seen)?;
                let before = self.progress;
                self.run(yes)?;
                let after_yes = std::mem::replace(&mut self.progress, before);
                self.run(no)?;
                self.progress = self.progress.max(after_yes);
            }
            (Action::For(pattern, _, body), _) => {
                let item = self.learn(seen)?;
                self.bind(pattern, item)?;
                loop {
                    let before = (self.slots.clone(), self.progress);
                    self.run(body)?;
                    if before.0 == self.slots && before.1 == self.progress {
                        break;
                    }
                }
            }
        }
        Some(())
    }

    fn bind(&mut self, pattern: &Pattern, seen: Seen) -> Option<()> {
        match pattern {
            Pattern::Slot(slot) => {
                self.slots[*slot] = Some(self.slots[*slot].map_or(seen, |old| self.either(old, seen)))
            }
            Pattern::List(parts, _) => {
                let item = self.learn(seen)?;
                parts.iter().try_for_each(|part| deep(|| self.bind(part, item)))?;
            }
        }
        Some(())
    }

    fn either(&mut self, a: Seen, b: Seen) -> Seen {
        match (a, b) {
            _ if a == b => a,
            (Seen::List { variable, .. }, Seen::List { variable: other, .. }) if variable == other => {
                Seen::List { variable, is_changed: true }
            }
            _ => self.learn(a).and_then(|_| self.learn(b)).unwrap_or(Seen::Unknown),
        }
    }

    /// `Seen::Own`, if the move may depend on such a value.
    fn learn(&mut self, seen: Seen) -> Option<Seen> {
        match seen {
            Seen::Own | Seen::Number(_) => {}
            Seen::Place(_) if self.keeps_places => self.reads_place = true,
            Seen::Length(_) | Seen::Places if self.keeps_places => {}
            _ => return None,
        }
        Some(Seen::Own)
    }

    fn own(&mut self, expr: &Expr) -> Option<Seen> {
        let seen = self.eval(expr)?;
        self.learn(seen)
    }
}
