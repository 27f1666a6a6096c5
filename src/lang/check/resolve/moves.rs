//! Resolves moves, and follows which `from` arguments are still held.

use rustc_hash::FxHashMap;

use super::Resolver;
use super::heads::Head;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::lang::check::frame::{Clash, Frame, Role};
use crate::lang::check::names::Global;
use crate::lang::rules::{Choice, Expr, Move, MoveArgument, Pattern, Slot, Statement, StatementKind, Variable};
use crate::lang::syntax::tree::{self, MoveArg, Name, StatementKind as Written};

/// The most assignments to a held list that are reported in one move, since each takes a search of its arguments.
const MAX_CLASHES: usize = 20;

#[derive(Clone, Copy)]
struct Split {
    span: Span,
    /// The state variable whose element is split.
    variable: Option<usize>,
    /// The split happens on every path to this statement.
    surely: bool,
}

#[derive(Default)]
pub struct Holdings {
    /// The `from` arguments of each state variable.
    holders: FxHashMap<usize, Vec<Slot>>,
    split: FxHashMap<Slot, Split>,
    /// The keys of `split`, oldest first.
    log: Vec<Slot>,
    /// For each state variable, how many of its holders are surely split.
    released: FxHashMap<Option<usize>, usize>,
    in_loop: bool,
}

impl Holdings {
    fn record(&mut self, slot: Slot, split: Split) {
        self.split.entry(slot).or_insert_with(|| {
            self.log.push(slot);
            *self.released.entry(split.variable).or_default() += usize::from(split.surely);
            split
        });
    }

    /// Takes back the splits made since the log had this length.
    fn rewind(&mut self, length: usize) -> FxHashMap<Slot, Split> {
        let undone: FxHashMap<_, _> =
            self.log.drain(length..).filter_map(|slot| self.split.remove_entry(&slot)).collect();
        for split in undone.values() {
            *self.released.entry(split.variable).or_default() -= usize::from(split.surely);
        }
        undone
    }
}

impl Resolver<'_> {
    pub(super) fn rule(
        mut self,
        name: &Name,
        args: &[MoveArg],
        player: Option<u8>,
        body: &[tree::Statement],
    ) -> (Move, Frame) {
        let Head { parts: head, choices, requires: mut statements } = self.head(args);
        let names = self.frame.locals.iter().map(|local| self.names.arguments[&local.name]);
        let args = choices.into_iter().zip(names).map(|(choice, name)| MoveArgument { name, choice }).collect();
        statements.extend(self.block(body));
        let (frame, Name { text, span }) = (self.finish(), name.clone());
        (Move { name: text, span, args, head, player, body: statements, slots: frame.locals.len() }, frame)
    }

    /// The choice of `name from variable`, which has this slot.
    pub(super) fn element(&mut self, slot: Slot, name: &Name, variable: &Name) -> Choice {
        let index = self.source(name, variable);
        self.frame.locals[slot].role = Role::Held(index);
        index.into_iter().for_each(|index| self.holdings.holders.entry(index).or_default().push(slot));
        let span = variable.span;
        index.map_or_else(|| Choice::In(Expr { kind: self.unknown(span), span }), Choice::From)
    }

    /// The state variable in `name from variable`.
    fn source(&mut self, name: &Name, variable: &Name) -> Option<usize> {
        if self.is_doubled(variable) {
            return None;
        }
        let (name, text) = (&name.text, &variable.text);
        let noun = match (self.local(text), self.names.global(text)) {
            (None, Some(Global::State(index))) => return Some(index),
            (None, None) => {
                self.unknown_value(variable, None);
                return None;
            }
            (None, Some(global)) => global.noun(),
            (Some(_), _) => "an argument of this move",
        };
        let problem =
            Diagnostic::error(format!("`from` needs a state variable, but `{text}` is {noun}")).at(variable.span);
        self.problems
            .add(problem.help(format!("to choose one of its values without changing it, write `{name} in {text}`")));
        None
    }

    fn block(&mut self, statements: &[tree::Statement]) -> Vec<Statement> {
        self.scoped(|this| {
            let resolve = |statement: &tree::Statement| {
                let kind = crate::base::deep(|| this.statement(statement));
                Statement { kind, span: statement.span }
            };
            statements.iter().map(resolve).collect()
        })
    }

    fn statement(&mut self, statement: &tree::Statement) -> StatementKind {
        match &statement.kind {
            Written::Require(condition) => StatementKind::Require(self.with_soft(true, |this| this.expr(condition))),
            Written::Assign { target, places, op, value } => {
                let variable = self.variable(target).unwrap_or_else(|| Variable::Local(self.unknown_slot(target.span)));
                let places = places.iter().map(|place| self.expr(place)).collect();
                StatementKind::Assign { variable, places, op: *op, value: self.expr(value) }
            }
            Written::Let(pattern, value) => {
                let value = self.expr(value);
                StatementKind::Let(self.pattern(pattern, Role::Let), value)
            }
            Written::If(condition, yes, no) => {
                let (condition, before) = (self.expr(condition), self.holdings.log.len());
                let (yes, in_yes) = (self.block(yes), self.holdings.rewind(before));
                let (no, in_no) = (self.block(no), self.holdings.rewind(before));
                for (slot, split) in in_yes.iter().chain(&in_no) {
                    let surely = [&in_yes, &in_no].iter().all(|arm| arm.get(slot).is_some_and(|split| split.surely));
                    self.holdings.record(*slot, Split { surely, ..*split });
                }
                StatementKind::If(condition, yes, no)
            }
            Written::For(pattern, list, body) => {
                let list = self.expr(list);
                let outer = std::mem::replace(&mut self.holdings.in_loop, true);
                let (pattern, body) = self.scoped(|this| (this.pattern(pattern, Role::Loop), this.block(body)));
                self.holdings.in_loop = outer;
                StatementKind::For(pattern, list, body)
            }
            Written::Split(name, parts) => {
                let parts = parts.iter().map(|part| self.expr(part)).collect();
                match self.split(name, statement.span) {
                    Some(slot) => StatementKind::Split(slot, parts),
                    None => {
                        let nothing = Expr { kind: self.unknown(name.span), span: name.span };
                        StatementKind::Let(Pattern::Slot(self.unknown_slot(name.span)), nothing)
                    }
                }
            }
            Written::Again => StatementKind::Again,
            Written::Score(points) => StatementKind::Score(self.expr(points)),
        }
    }

    fn split(&mut self, name: &Name, span: Span) -> Option<Slot> {
        let (text, local) = (&name.text, self.local(&name.text));
        let Some((slot, Role::Held(variable))) = local.map(|slot| (slot, self.frame.locals[slot].role)) else {
            if local.is_none() && !self.names.values.contains_key(text) {
                self.unknown_value(name, None);
                return None;
            }
            let problem = Diagnostic::error(format!("`{text}` cannot be split, because it is not a `from` argument"));
            let help = "keep the piles in a list and pick one: `move cut(h from piles, k in 1..h - 1) { split h into k, h - k }`";
            self.problems.add(problem.at(name.span).help(help));
            return None;
        };
        self.use_held(slot, name.span);
        if self.holdings.in_loop {
            let problem = Diagnostic::error(format!("`{text}` can be split only once, but this is in a loop")).at(span);
            self.problems.add(problem.help("work out the parts with `let`, and split after the loop"));
        } else {
            self.holdings.record(slot, Split { span, variable, surely: true });
        }
        Some(slot)
    }

    /// Refuses a use of a `from` argument that may have been split.
    pub(super) fn use_held(&mut self, slot: Slot, span: Span) {
        let Some(split) = self.holdings.split.get(&slot) else { return };
        let name = &self.frame.locals[slot].name;
        let verb = if split.surely { "is" } else { "may be" };
        let problem = Diagnostic::error(format!("`{name}` {verb} gone here, because it was split"))
            .label(span, "used here")
            .label(split.span, "its parts took its place here")
            .help(format!("use `{name}` before the `split`, or keep its value first: `let size = {name}`"));
        self.problems.add(problem);
    }

    /// What an assignment to `name` changes.
    fn variable(&mut self, name: &Name) -> Option<Variable> {
        if self.is_doubled(name) {
            return None;
        }
        let text = &name.text;
        let copy = format!("work on a copy instead: `let rest = {text}`");
        let (noun, origin, help) = match (self.local(text), self.names.values.get(text)) {
            (Some(slot), global) => {
                let local = &self.frame.locals[slot];
                let (noun, help) = match local.role {
                    Role::Let => return Some(Variable::Local(slot)),
                    Role::Held(_) => {
                        self.use_held(slot, name.span);
                        return Some(Variable::Held(slot));
                    }
                    Role::Chosen => (
                        "an `in` argument",
                        format!("to change an element of a list, pick it with `{text} from …`; or {copy}"),
                    ),
                    _ => (
                        "a loop's copy of an item",
                        "to change a list, go through its places: `for i in indices(xs) { xs[i] = … }`".into(),
                    ),
                };
                let help = match global {
                    Some((Global::State(_), _)) => {
                        format!("it hides the state variable `{text}`; give it another name")
                    }
                    _ => help,
                };
                (noun, Some(local.span), help)
            }
            (None, Some((Global::State(index), _))) => {
                self.note_if_held(*index, name.span);
                return Some(Variable::State(*index));
            }
            (None, Some((global, origin))) => {
                let help = match global {
                    Global::Player(_) => "keep what a player owns in a list, as in `held[turn] += 1`".into(),
                    _ => format!("only the position changes in play; declare it as `state {text} = …`"),
                };
                (global.noun(), *origin, help)
            }
            (None, None) => {
                let advice =
                    format!("write `let {text} = …` for a name within this move, or declare `state {text} = …`");
                self.unknown_value(name, Some(advice));
                return None;
            }
        };
        let problem =
            Diagnostic::error(format!("`{text}` is {noun}, so a move cannot change it")).at(name.span).help(help);
        self.problems.add(origin.into_iter().fold(problem, |problem, origin| problem.label(origin, "declared here")));
        None
    }

    fn note_if_held(&mut self, variable: usize, span: Span) {
        let Holdings { holders, split, released, .. } = &self.holdings;
        let released = released.get(&Some(variable)).copied().unwrap_or(0);
        if self.frame.clashes.len() < MAX_CLASHES
            && let Some(slots) = holders.get(&variable).filter(|slots| slots.len() > released)
            && let Some(&holder) = slots.iter().find(|slot| !split.get(*slot).is_some_and(|split| split.surely))
        {
            self.frame.clashes.push(Clash { variable, holder, span });
        }
    }
}
