//! A local name that looks as if it set the param or state variable of the same name.

use rustc_hash::FxHashMap;

use super::DefFacts;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::lang::check::diagnostics::Diagnostics;
use crate::lang::check::frame::{Frame, Local, Role, Unit};
use crate::lang::rules::{Clause, CompareOp, Expr, ExprKind, Pattern, Rules, Slot, StatementKind, Target};

/// How many of something the walk has met, and where the latest was.
#[derive(Clone, Copy, Default)]
struct Occurrences {
    count: usize,
    latest: Span,
}

/// A name that hides a target, and the counts at the start of its scope.
struct Shadowing {
    slot: Slot,
    target: Target,
    questions: usize,
    asking_calls: usize,
    settings: usize,
}

struct Walk<'a> {
    rules: &'a Rules,
    frame: &'a Frame,
    facts: &'a DefFacts,
    problems: &'a mut Diagnostics,
    /// The names in scope that hide each target, the innermost last.
    hiding: FxHashMap<Target, Vec<Slot>>,
    questions: Occurrences,
    /// Calls of defs that ask questions.
    asking_calls: Occurrences,
    /// For each bit of a `mark`: the count of `asking_calls` at the latest call that sets it.
    set_by_call: [usize; 128],
    /// How many questions have set each target.
    settings: FxHashMap<Target, usize>,
    /// For each slot: its value goes into a question.
    feeds_question: Vec<bool>,
    /// For each slot: it has been reported.
    reported: Vec<bool>,
}

/// One bit for a param or state variable. Two may share a bit, which can only hide a warning.
pub fn mark(target: Target) -> u128 {
    match target {
        Target::Param(index) => 1 << (index % 64),
        Target::State(index) => 1 << (64 + index % 64),
        _ => 0,
    }
}

pub fn unit(rules: &Rules, unit: Unit, frame: &Frame, facts: &DefFacts, problems: &mut Diagnostics) {
    let mut walk = Walk::new(rules, frame, facts, problems);
    match unit {
        _ if frame.locals.iter().all(|local| local.hides.is_none()) => {}
        Unit::Claim(index) => walk.cases(&rules.claims[index].clauses, &rules.claims[index].body.expr, false),
        Unit::Def(index) => {
            let opened = (0..rules.defs[index].arity).filter_map(|slot| walk.open(slot)).collect();
            walk.expr(&rules.defs[index].body.expr, false);
            walk.close(opened);
        }
        _ => unit.each_expr(rules, &mut |expr| walk.expr(expr, false)),
    }
    if let Unit::Move(index) = unit {
        rules.moves[index].each_statement(&mut |statement| {
            if let StatementKind::Let(Pattern::Slot(slot), _) = statement.kind {
                unread_let(&frame.locals[slot], problems);
            }
        });
    }
}

pub fn expression(rules: &Rules, expr: &Expr, frame: &Frame, facts: &DefFacts, problems: &mut Diagnostics) {
    Walk::new(rules, frame, facts, problems).expr(expr, false);
}

/// `let pile = pile - k`, with nothing reading the new name.
fn unread_let(local: &Local, problems: &mut Diagnostics) {
    if matches!(local.hides, Some(Target::State(_))) && !local.is_read {
        let name = &local.name;
        let problem =
            Diagnostic::warning(format!("this `let` makes a new `{name}`, and leaves the position unchanged"));
        problems.add(problem.at(local.span).help(format!("to change the state variable, drop `let`: `{name} = …`")));
    }
}

fn noun(target: Target) -> &'static str {
    if matches!(target, Target::Param(_)) { "param" } else { "state variable" }
}

/// The language refuses a binder or a def's argument; a `let` only earns a warning.
fn complaint(local: &Local, message: String) -> Diagnostic {
    if local.role == Role::Let { Diagnostic::warning(message) } else { Diagnostic::error(message) }
}

impl<'a> Walk<'a> {
    fn new(rules: &'a Rules, frame: &'a Frame, facts: &'a DefFacts, problems: &'a mut Diagnostics) -> Walk<'a> {
        Walk {
            rules,
            frame,
            facts,
            set_by_call: [0; 128],
            problems,
            hiding: FxHashMap::default(),
            questions: Occurrences::default(),
            asking_calls: Occurrences::default(),
            settings: FxHashMap::default(),
            feeds_question: vec![false; frame.locals.len()],
            reported: vec![false; frame.locals.len()],
        }
    }

    /// Walks an expression. `feeds` says whether its value goes into a question.
    fn expr(&mut self, expr: &Expr, feeds: bool) {
        crate::base::deep(|| match &expr.kind {
            ExprKind::Local(slot) => self.feeds_question[*slot] |= feeds,
            ExprKind::Comprehension(item, clauses) => self.cases(clauses, item, feeds),
            ExprKind::Let(pattern, value, body) => {
                let mut bound = Vec::new();
                pattern.each_slot(&mut |slot| bound.push(slot));
                let opened = bound.iter().filter_map(|slot| self.open(*slot)).collect();
                self.expr(body, feeds);
                self.close(opened);
                self.expr(value, feeds || bound.iter().any(|slot| self.feeds_question[*slot]));
            }
            ExprKind::Ask(_, overrides) => {
                self.questions = Occurrences { count: self.questions.count + 1, latest: expr.span };
                for (target, value) in overrides {
                    *self.settings.entry(*target).or_default() += 1;
                    self.expr(value, true);
                }
            }
            ExprKind::Call(def, args) => {
                let asks = self.rules.defs[*def].reads.asks;
                if asks {
                    self.asking_calls = Occurrences { count: self.asking_calls.count + 1, latest: expr.span };
                    for bit in (0..128).filter(|bit| self.facts.sets[*def] >> bit & 1 == 1) {
                        self.set_by_call[bit] = self.asking_calls.count;
                    }
                }
                self.call(*def, expr.span);
                args.iter().for_each(|arg| self.expr(arg, feeds || asks));
            }
            _ => {
                let feeds = feeds || self.looks_up_answer(expr);
                expr.each_child(&mut |child| self.expr(child, feeds))
            }
        })
    }

    /// `table[n]` or `n in table`, where the list comes from questions.
    fn looks_up_answer(&self, expr: &Expr) -> bool {
        let mut list = match &expr.kind {
            ExprKind::Index(list, _) | ExprKind::Slice(list, ..) => list,
            ExprKind::Compare(_, links) if matches!(links[0].0, CompareOp::In | CompareOp::NotIn) => &links[0].1,
            _ => return false,
        };
        while let ExprKind::Index(outer, _) = &list.kind {
            list = outer;
        }
        matches!(list.kind, ExprKind::Call(def, _) if self.rules.defs[def].reads.asks)
    }

    fn cases(&mut self, clauses: &[Clause], body: &Expr, feeds: bool) {
        let mut opened = Vec::new();
        for clause in clauses {
            self.expr(clause.expr(), feeds);
            let mut bound = Vec::new();
            clause.each_slot(&mut |slot| bound.push(slot));
            opened.extend(bound.into_iter().filter_map(|slot| self.open(slot)));
        }
        self.expr(body, feeds);
        self.close(opened);
    }

    fn open(&mut self, slot: Slot) -> Option<Shadowing> {
        let target = self.frame.locals[slot].hides?;
        self.hiding.entry(target).or_default().push(slot);
        let settings = *self.settings.entry(target).or_default();
        Some(Shadowing {
            slot,
            target,
            questions: self.questions.count,
            asking_calls: self.asking_calls.count,
            settings,
        })
    }

    /// Ends the scopes, and reports each name that the questions in its scope ignore.
    fn close(&mut self, opened: Vec<Shadowing>) {
        for Shadowing { slot, target, questions, asking_calls, settings } in opened {
            self.hiding.get_mut(&target).and_then(Vec::pop);
            if self.feeds_question[slot] || self.settings[&target] > settings || self.reported[slot] {
                continue;
            }
            let local = &self.frame.locals[slot];
            let (name, noun) = (&local.name, noun(target));
            let is_direct = self.questions.count > questions;
            let (question, pass) = match is_direct {
                true => (
                    self.questions.latest,
                    format!("add `{name}` to the question, which is short for `{name} = {name}`"),
                ),
                false if self.asking_calls.count == asking_calls => continue,
                false if self.set_by_call[mark(target).trailing_zeros() as usize] > asking_calls => continue,
                false => (self.asking_calls.latest, "pass it to the def, and on to its question".into()),
            };
            let message = format!("this `{name}` does not set the {noun} `{name}`");
            // A def's answer may be meant as a constant, beside which the name has a use of its own.
            let problem =
                if is_direct || !local.is_read { complaint(local, message) } else { Diagnostic::warning(message) };
            let problem = problem
                .label(local.span, "a new name, which no question sets or uses")
                .label(question, format!("asked with the {noun} as it starts"))
                .help(format!("{pass}; or give it another name"));
            self.problems.add(problem);
        }
    }

    /// Reports each hidden target that the def reads.
    fn call(&mut self, def: usize, span: Span) {
        let def = &self.rules.defs[def];
        let params = def.reads.params.iter().map(|index| Target::Param(*index));
        for target in params.chain(def.reads.state.iter().map(|index| Target::State(*index))) {
            let Some(&slot) = self.hiding.get(&target).and_then(|slots| slots.last()) else { continue };
            if std::mem::replace(&mut self.reported[slot], true) {
                continue;
            }
            let local = &self.frame.locals[slot];
            let (def, name, noun) = (&def.name, &local.name, noun(target));
            let problem =
                complaint(local, format!("`{def}` reads the {noun} `{name}`, not the `{name}` that is bound here"))
                    .label(span, format!("reads the {noun}"))
                    .label(local.span, format!("a new name, which `{def}` cannot see"))
                    .help(format!(
                        "give `{def}` an argument `{name}` and pass this one; or give this one another name"
                    ));
            self.problems.add(problem);
        }
    }
}
