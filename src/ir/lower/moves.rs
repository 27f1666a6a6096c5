//! Lowers a move to a guarded transition.

use super::Lowering;
use crate::base::deep;
use crate::ir::{Action, Binder, Expr, Kind, Operator, Relation, Source, Step, Transition};
use crate::lang::rules::{
    self, BinaryOp, Builtin, Choice, Domain, ExprKind, LogicOp, Move, Pattern, Slot, Statement, StatementKind, Type,
    Variable,
};

/// The slots in which a move gathers what it reports at its end.
#[derive(Clone, Copy)]
struct Results {
    again: Slot,
    score: Slot,
}

impl Lowering<'_> {
    pub(super) fn transition(mut self, rule: &Move) -> Transition {
        self.span = rule.span;
        let results = Results { again: self.new_slot(), score: self.new_slot() };
        let picked = self.place_slots(rule);
        // A `split` moves the elements after it. The binders' own slots must outlast that, for the next choice.
        let moving = if picked.iter().flatten().count() > 1 { self.place_slots(rule) } else { picked.clone() };
        let variables = self.slots;

        self.held.clone_from(&picked);
        let binders = (0..rule.args.len()).map(|index| self.binder(rule, index)).collect();
        self.held.clone_from(&moving);
        let mut body = Vec::new();
        for ((_, from), (_, to)) in picked.iter().flatten().zip(moving.iter().flatten()).filter(|(a, b)| a != b) {
            body.push(self.set(*to, self.local(*from)));
        }
        let (mut repeats, mut scores) = (false, false);
        rule.each_statement(&mut |statement| {
            repeats |= matches!(statement.kind, StatementKind::Again);
            scores |= matches!(statement.kind, StatementKind::Score(_));
        });
        let (mut again, mut score) = (self.truth(self.rules.is_puzzle()), self.int(0));
        for (is_used, slot, result) in [(repeats, results.again, &mut again), (scores, results.score, &mut score)] {
            if is_used {
                body.push(self.set(slot, std::mem::replace(result, self.local(slot))));
            }
        }
        body.extend(self.statements(&rule.body, results));
        Transition { span: rule.span, player: rule.player, binders, body, again, score, variables, slots: self.slots }
    }

    /// For each `from` argument: its state variable, and a new slot.
    fn place_slots(&mut self, rule: &Move) -> Vec<Option<(usize, Slot)>> {
        let slot = |argument: &rules::MoveArgument| match argument.choice {
            Choice::From(variable) => Some((variable, self.new_slot())),
            Choice::In(_) => None,
        };
        rule.args.iter().map(slot).collect()
    }

    pub(super) fn held(&self, argument: usize) -> (usize, Slot) {
        self.held[argument].expect("the checker lets only a `from` argument be held")
    }

    fn binder(&mut self, rule: &Move, index: usize) -> Binder {
        let name = rule.args[index].name;
        if let Choice::In(list) = &rule.args[index].choice {
            return Binder { name, slot: index, source: Source::Values(self.expr(list)), steps: Vec::new() };
        }
        let (variable, slot) = self.held(index);
        let element = |place: Expr| self.node(Kind::Index(self.node(Kind::State(variable)), place));
        let taken = |place: &Expr| {
            let earlier = self.held[..index].iter().flatten().filter(|(other, _)| *other == variable);
            let is_taken = |(_, slot): &(usize, Slot)| self.compare(Relation::Equal, place.clone(), self.local(*slot));
            earlier.map(is_taken).fold(self.truth(false), |any, one| self.or(any, one))
        };
        let place = self.local(slot);
        let mut free = self.not(taken(&place));
        // Heaps are in order, so equal ones are neighbours. Of those, the first one not yet taken stands for all.
        if matches!(self.rules.state[variable].domain, Domain::Heaps) {
            let before = self.arithmetic(Operator::Subtract, place.clone(), self.int(1));
            let is_first = self.compare(Relation::Equal, place.clone(), self.int(0));
            let differs = self.not(self.compare(Relation::Equal, element(before.clone()), element(place.clone())));
            free = self.and(free, self.or(is_first, self.or(taken(&before), differs)));
        }
        let steps = vec![self.step(Action::Guard(free)), self.set(index, element(place))];
        Binder { name, slot, source: Source::Places(variable), steps }
    }

    fn statements(&mut self, statements: &[Statement], results: Results) -> Vec<Step> {
        let mut steps = Vec::new();
        for statement in statements {
            let outer = std::mem::replace(&mut self.span, statement.span);
            deep(|| self.statement(statement, results, &mut steps));
            self.span = outer;
        }
        steps
    }

    fn statement(&mut self, statement: &Statement, results: Results, steps: &mut Vec<Step>) {
        let action = match &statement.kind {
            StatementKind::Require(condition) => return self.require(condition, steps),
            StatementKind::Assign { variable, places, op, value } => {
                return self.assign(*variable, places, *op, value, steps);
            }
            StatementKind::Split(argument, parts) => return self.split(*argument, parts, steps),
            StatementKind::Let(pattern, value) => Action::Bind(pattern.clone(), self.expr(value)),
            StatementKind::If(condition, yes, no) => {
                Action::If(self.expr(condition), self.statements(yes, results), self.statements(no, results))
            }
            StatementKind::For(pattern, list, body) => {
                Action::For(pattern.clone(), self.expr(list), self.statements(body, results))
            }
            StatementKind::Again => Action::Bind(Pattern::Slot(results.again), self.truth(true)),
            StatementKind::Score(points) => {
                let points = self.expr(points);
                let total = self.arithmetic(Operator::Add, self.local(results.score), points);
                Action::Bind(Pattern::Slot(results.score), total)
            }
        };
        steps.push(self.step(action));
    }

    /// `require a and b` is two guards.
    fn require(&mut self, condition: &rules::Expr, steps: &mut Vec<Step>) {
        if let ExprKind::Logic(LogicOp::And, a, b) = &condition.kind {
            return deep(|| [a, b].into_iter().for_each(|part| self.require(part, steps)));
        }
        let condition = self.lenient(condition);
        steps.push(self.step(Action::Guard(condition)));
    }

    fn assign(
        &mut self,
        variable: Variable,
        places: &[rules::Expr],
        op: Option<BinaryOp>,
        value: &rules::Expr,
        steps: &mut Vec<Step>,
    ) {
        let (whole, mut path) = match variable {
            Variable::Local(slot) => (self.local(slot), Vec::new()),
            Variable::State(index) => (self.node(Kind::State(index)), Vec::new()),
            Variable::Held(argument) => {
                let (index, place) = self.held(argument);
                (self.node(Kind::State(index)), vec![self.local(place)])
            }
        };
        for place in self.exprs(places) {
            path.push(self.stored(place, steps));
        }
        // The lists on the way down to the item that is assigned to.
        let (mut lists, mut old) = (Vec::new(), whole.clone());
        for place in &path {
            lists.push(old.clone());
            old = self.node(Kind::Index(old, place.clone()));
        }
        let value = self.expr(value);
        let mut new = op.map_or(value.clone(), |op| self.binary(op, old.clone(), value));
        if matches!(whole.kind, Kind::State(index) if self.is_natural(index)) {
            // A place outside its list is a fault even where the new value makes the move illegal.
            if op.is_none() && !places.is_empty() {
                self.stored(old, steps);
            }
            new = self.stored(new, steps);
            steps.push(self.step(Action::GuardNatural(new.clone())));
        }
        for (list, place) in lists.into_iter().zip(path).rev() {
            new = self.node(Kind::Function(Builtin::With, vec![list, place, new]));
        }
        steps.push(match variable {
            Variable::Local(slot) => self.set(slot, new),
            Variable::State(index) => self.step(Action::Update(index, new)),
            Variable::Held(argument) => self.step(Action::Update(self.held(argument).0, new)),
        });
    }

    fn split(&mut self, argument: usize, parts: &[rules::Expr], steps: &mut Vec<Step>) {
        let ((variable, place), more) = (self.held(argument), parts.len() as i64 - 1);
        let parts = self.exprs(parts);
        let parts = self.stored(self.node(Kind::List(parts)), steps);
        if self.is_natural(variable) || self.rules.state[variable].ty == Type::List(Box::new(Type::Int)) {
            steps.push(self.step(Action::GuardNatural(parts.clone())));
        }
        let spliced = self.node(Kind::Splice(self.node(Kind::State(variable)), self.local(place), parts));
        steps.push(self.step(Action::Update(variable, spliced)));
        for (_, other) in self.held.iter().flatten().filter(|held| held.0 == variable && held.1 != place) {
            let stays = self.compare(Relation::AtMost, self.local(*other), self.local(place));
            let moved = self.arithmetic(Operator::Add, self.local(*other), self.int(more));
            steps.push(self.set(*other, self.node(Kind::If(stays, self.local(*other), moved))));
        }
    }

    /// Evaluates `value` now, into a temporary unless it is an atom.
    fn stored(&mut self, value: Expr, steps: &mut Vec<Step>) -> Expr {
        if value.is_atom() {
            return value;
        }
        let slot = self.new_slot();
        steps.push(self.set(slot, value));
        self.local(slot)
    }

    fn set(&self, slot: Slot, value: Expr) -> Step {
        self.step(Action::Bind(Pattern::Slot(slot), value))
    }

    fn step(&self, action: Action) -> Step {
        Step { action, span: self.span }
    }
}
