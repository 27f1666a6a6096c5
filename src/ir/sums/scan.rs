//! Follows what a move can learn of the lists from which it picks one item.
//!
//! The other items may be carried along, as in `xs[0..i - 1] ++ [x] ++ xs[i + 1..len(xs) - 1]`, but
//! nothing may depend on them, and each must end up in its list exactly once.

use super::Placing;
use crate::base::deep;
use crate::ir::{Action, Clause, Comprehension, Expr, Game, Kind, Operator, Relation, Source, Step, Transition};
use crate::lang::rules::{Builtin, Pattern, Rules};

/// Defs are followed call by call, so the work needs a bound.
const MAX_STEPS: usize = 50_000;

/// What a value is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Seen {
    /// It depends on nothing that changes, but for the picked item.
    Own,
    Number(i64),
    /// The picked item, as it was before the move.
    Item,
    /// The picked place plus a number.
    Place(i64),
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
                (Source::Values(list), true) => match scan.eval(list)? {
                    Seen::Places => Seen::Place(0),
                    Seen::List { .. } => Seen::Item,
                    _ => return None,
                },
            };
            scan.slots[binder.slot] = Some(seen);
            scan.run(&binder.steps)?;
        }
        scan.run(&transition.body)?;
        Some(scan)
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
            Seen::Own | Seen::Number(_) | Seen::Item => {}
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

    fn is_picked(&mut self, place: Seen) -> bool {
        match place {
            Seen::Number(number) if !self.has_binder => *self.literal.get_or_insert(number) == number,
            _ => place == Seen::Place(0),
        }
    }

    fn eval(&mut self, expr: &Expr) -> Option<Seen> {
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
            (Kind::Compare(Relation::In, ..), [Place(0), Places]) if !self.keeps_places => Own,
            (Kind::Function(Builtin::IndexOf, _), [List { is_changed: false, .. }, Item]) => Place(0),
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
            (Kind::Function(Builtin::Sorted | Builtin::Reversed, _), [ALL_OTHERS]) => ALL_OTHERS,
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

    /// Whether it is `[xs[j] for j in indices(xs) if j != i]`, where `i` is the picked place.
    fn lists_the_others(&mut self, cases: &Comprehension) -> bool {
        let [Clause::Bind(Pattern::Slot(slot), places), Clause::Filter(filter)] = &cases.clauses[..] else {
            return false;
        };
        let (Kind::Index(list, place), Kind::Not(same)) = (&cases.item.kind, &filter.kind) else { return false };
        let Kind::Compare(Relation::Equal, a, b) = &same.kind else { return false };
        let is_bound = |expr: &Expr| matches!(expr.kind, Kind::Local(local) if local == *slot);
        let picked = if is_bound(a) { b } else { a };
        !self.keeps_places
            && is_bound(place)
            && is_bound(a) != is_bound(b)
            && self.eval(places) == Some(Seen::Places)
            && self.eval(picked) == Some(Seen::Place(0))
            && matches!(self.eval(list), Some(Seen::List { .. }))
    }
}
