//! The condition of `--where`. It is evaluated as the filter of a claim that is added to the file, so it lets
//! through just the points that the printed claim does.

use super::formula::Formula;
use super::subject::Subject;
use super::words::{joined, listed};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Error;
use crate::base::halt::{Halt, Run};
use crate::interp::{Interpreter, NoQuestions, Value};
use crate::lang::check;
use crate::lang::rules::{Claim, Clause, Expr, ExprKind, Reads, Rules, Target};
use crate::lang::syntax::{self, tree};
use crate::query::Program;

/// Whether a point meets the condition.
pub type Test<'a> = dyn FnMut(&[i64]) -> Run<bool> + 'a;

pub struct Region {
    /// As it was given.
    pub text: String,
    /// It is an `if` or a `let`.
    is_open: bool,
    /// Binders for the overrides that it reads, which come before the axes; and for the list, which comes after.
    before: Vec<String>,
    after: Option<String>,
    /// The file, with a claim that has this filter.
    program: Program,
    /// Where the condition begins in that.
    offset: usize,
}

/// How many calls of defs there are in these.
pub fn calls<'e>(exprs: impl IntoIterator<Item = &'e Expr>) -> usize {
    let mut calls = 0;
    for expr in exprs {
        expr.walk(&mut |inner| calls += usize::from(matches!(inner.kind, ExprKind::Call(..))));
    }
    calls
}

/// Makes the places from `offset` on those of text given beside the file.
fn relocate(problem: &mut Diagnostic, offset: usize, text: &str) {
    let (offset, end) = (offset as u32, text.len() as u32);
    for (span, _) in problem.labels.iter_mut().filter(|(span, _)| !span.inline && span.end > offset) {
        [span.start, span.end] = [span.start, span.end].map(|place| place.saturating_sub(offset).min(end));
        span.inline = true;
    }
}

impl Region {
    pub fn new(subject: &Subject<'_>, text: &str) -> Result<Region, Error> {
        let source = &subject.job.program.source;
        let invalid = |problems| Error::invalid(problems, source, text);
        let parsed = syntax::parse_expression(text).map_err(|problem| invalid(vec![problem]))?;
        let refuse = |message: &str, help: String| invalid(vec![Diagnostic::error(message).at(parsed.span).help(help)]);
        if text.contains(|sign: char| sign.is_control() || syntax::starts_comment(sign)) {
            let help = "write it on one line, with no comment, since it becomes part of a claim";
            return Err(refuse("the condition has a line break or a comment", help.into()));
        }
        let is_open = matches!(parsed.kind, tree::ExprKind::If(..) | tree::ExprKind::Let(..));
        let may_name = format!("the condition may name {}, and params", listed(&subject.condition_names(), "and"));
        let load = |before: Vec<String>, after: Option<String>| {
            let axes = subject.axes.iter().map(|axis| format!("{} in 0..", axis.binder));
            let binders = joined(before.iter().cloned().chain(axes).chain(after.clone()), ", ");
            let start = format!("{}\nclaim \"\" for {binders} if (", source.text);
            let (whole, offset) = (format!("{start}{text}): true\n"), start.len());
            if let Err(mut problems) = syntax::parse_file(&whole).and_then(|tree| check::check(&tree)) {
                for problem in &mut problems {
                    problem
                        .labels
                        .retain(|(span, _)| span.end as usize > offset || span.end as usize <= source.text.len());
                    relocate(problem, offset, text);
                    problem.notes.push(may_name.clone());
                }
                return Err(invalid(problems));
            }
            let program = Program::load(&source.name, whole.as_bytes())?;
            Ok(Region { text: text.into(), is_open, before, after, program, offset })
        };
        let mut named = Vec::new();
        load(Vec::new(), None)?.filter().walk(&mut |inner| match inner.kind {
            ExprKind::Param(index) => named.push(Target::Param(index)),
            ExprKind::State(index) => named.push(Target::State(index)),
            _ => {}
        });
        let bind = |name: &str, value: &Formula| format!("{name} in [{value}]");
        let before = subject.given().into_iter().filter(|(target, _)| named.contains(target));
        let list = subject
            .settings(&subject.binders())
            .into_iter()
            .find(|(target, _)| subject.is_list && named.contains(target));
        let region = load(before.map(|(_, it)| bind(&it.0, &it.1)).collect(), list.map(|(_, it)| bind(&it.0, &it.1)))?;

        let (rules, reads) = (region.program.rules(), all_reads(region.program.rules(), region.filter()));
        if reads.asks || reads.history() || reads.stuck {
            return Err(refuse("the condition asks about play", may_name));
        }
        let is_read = |target: &Target| match target.whole() {
            Target::Param(index) => reads.params.contains(&index),
            Target::State(index) => reads.state.contains(&index),
            _ => false,
        };
        match subject.job.given.iter().map(|(target, _)| *target).chain(subject.targets.iter().copied()).find(is_read) {
            Some(target) => {
                let name = rules.target_name(target.whole());
                let message = format!("the condition would read `{name}` as the file has it, and not as it is here");
                Err(refuse(&message, format!("{may_name}; pass a def what it needs as arguments")))
            }
            None => Ok(region),
        }
    }

    fn claim(&self) -> &Claim {
        let claims = &self.program.rules().claims;
        &claims[claims.len() - 1]
    }

    fn filter(&self) -> &Expr {
        self.claim().clauses[self.claim().clauses.len() - 1].expr()
    }

    /// How often it calls the file's defs.
    pub fn calls(&self) -> usize {
        calls([self.filter()])
    }

    /// What follows `for` in a claim that has these binders for the axes, and perhaps a filter of its own.
    pub fn clauses(&self, axes: Vec<String>, own: Option<&Formula>) -> String {
        let (binders, text) = (joined(self.before.iter().chain(&axes).chain(&self.after), ", "), self.text.trim());
        match own {
            Some(own) => format!("{binders} if ({text}) and {own}"),
            None if self.is_open => format!("{binders} if ({text})"),
            None => format!("{binders} if {text}"),
        }
    }

    /// If the condition has no value at this point: an axis along which it has one a step further.
    pub fn way_out(&self, subject: &Subject<'_>, point: &[i64]) -> Option<usize> {
        let further = |axis: usize| [&point[..axis], &[point[axis] + 1], &point[axis + 1..]].concat();
        let search = |test: &mut Test<'_>| {
            let faults = point.len() == subject.axes.len() && test(point).is_err();
            Ok((0..point.len()).find(|axis| faults && test(&further(*axis)).is_ok()))
        };
        self.testing(subject, search).ok()?
    }

    /// Gives `work` the test.
    pub fn testing<T>(&self, subject: &Subject<'_>, work: impl FnOnce(&mut Test<'_>) -> Run<T>) -> Run<T> {
        let (program, claim) = (&self.program, self.claim());
        let mut interp = Interpreter::new(program.rules(), program.facts(None), subject.job.budget, NoQuestions);
        interp.start(&[], &[])?;
        interp.in_frame(claim.body.slots, |interp| {
            work(&mut |point| {
                let axes = claim.binders[self.before.len()..].iter().zip(point);
                axes.for_each(|((_, slot), value)| *interp.local(*slot) = Value::Int(*value));
                let (mut clauses, mut is_met) = (claim.clauses.iter(), Ok(true));
                while let (Some(clause), Ok(true)) = (clauses.next(), &is_met) {
                    if !matches!(clause, Clause::Endless(..)) {
                        is_met = interp.each_case(std::slice::from_ref(clause), &mut |_| Ok(false)).map(|none| !none);
                    }
                }
                is_met.map_err(|mut halt: Halt| {
                    halt.problem_mut().into_iter().for_each(|problem| relocate(problem, self.offset, &self.text));
                    halt
                })
            })
        })
    }
}

/// What the expression reads, with what the starts of those read.
fn all_reads(rules: &Rules, expr: &Expr) -> Reads {
    let mut reads = Reads::of(expr, &rules.defs);
    for (index, variable) in rules.state.iter().enumerate().rev() {
        if reads.state.contains(&index) {
            reads.add(&variable.start.expr, &rules.defs);
        }
    }
    for (index, param) in rules.params.iter().enumerate().rev() {
        if reads.params.contains(&index) {
            reads.add(&param.value.expr, &rules.defs);
        }
    }
    reads
}
