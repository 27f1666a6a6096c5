//! Syntax tree to checked rules, with all of a file's errors at once.
//!
//! The passes run in this order: `resolve` looks up names, `order` works out what each def reads,
//! `placement` holds each part of the file to what it may read, `infer` agrees the types, and
//! `lints` looks for what is well-formed but cannot be meant. Each runs whatever the earlier ones
//! found, and is silent about what they have reported.

mod diagnostics;
mod frame;
mod infer;
mod lints;
mod names;
mod order;
mod placement;
mod resolve;
#[cfg(test)]
mod tests;

use crate::base::diagnostic::Diagnostic;
use crate::lang::rules::{Body, Expr, ExprKind, Rules, Target};
use crate::lang::syntax::tree::{self, Declaration};
use diagnostics::Diagnostics;
use infer::{Fit, Typing};
use names::Names;
use resolve::Resolver;

/// A file that has no errors.
#[derive(Clone, Debug)]
pub struct Checked {
    pub rules: Rules,
    pub warnings: Vec<Diagnostic>,
    names: Names,
    typing: Typing,
    facts: lints::DefFacts,
}

/// A checked `NAME=VALUE`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub target: Target,
    /// Has the target's type; where `sweeps`, it is a list of such values.
    pub value: Body,
    /// An integer target was given a list.
    pub sweeps: bool,
}

/// On failure, gives the errors in the order of the file.
pub fn check(declarations: &[Declaration]) -> Result<Checked, Vec<Diagnostic>> {
    if declarations.is_empty() {
        let help = "a game needs a position and a move, such as `state pile = 20` and \
                    `move take(k in 1..3) { pile -= k }`";
        return Err(vec![Diagnostic::error("this file declares nothing").help(help)]);
    }
    let mut problems = Diagnostics::default();
    let names = Names::declare(declarations, &mut problems);
    let (mut rules, frames) = resolve::file(declarations, &names, &mut problems);
    let groups = order::groups(&rules);
    if let Err(problem) = order::fill_reads(&mut rules, &frames) {
        problems.add(problem);
        return Err(problems.into_errors());
    }
    order::refuse_circles(&rules, &mut problems);
    placement::file(&rules, &frames, &mut problems);
    let typing = infer::file(&mut rules, &names, &frames, &groups, &mut problems);
    placement::clashes(&rules, &frames, &mut problems);
    let facts = lints::DefFacts::of(&rules, &groups);
    lints::file(&rules, &frames, &facts, &mut problems);
    let warnings = problems.finish()?;
    Ok(Checked { rules, warnings, names, typing, facts })
}

impl Checked {
    /// Checks an expression given beside the file. It may ask questions.
    pub fn expression(&self, expr: &tree::Expr) -> Result<Body, Vec<Diagnostic>> {
        let mut problems = Diagnostics::default();
        let (body, _) = self.inline(expr, None, &mut problems);
        problems.finish().map(|_| body)
    }

    /// Checks an override given beside the file. A lone item for a list is wrapped in a list.
    pub fn setting(&self, argument: &tree::Argument, may_sweep: bool) -> Result<Setting, Vec<Diagnostic>> {
        let mut problems = Diagnostics::default();
        let Some(key) = &argument.key else {
            let problem = Diagnostic::error("this does not say what to set").at(argument.value.span);
            return Err(vec![problem.help(format!("write NAME=VALUE; {}", self.names.settable()))]);
        };
        let target = Resolver::new(&self.names, &mut problems).target(key);
        let (mut value, fit) = self.inline(&argument.value, target.map(|target| (target, may_sweep)), &mut problems);
        let Some(target) = target.filter(|_| problems.errors() == 0) else { return Err(problems.into_errors()) };
        if fit == Fit::Item {
            value.expr = Expr { span: value.expr.span, kind: ExprKind::List(vec![value.expr]) };
        }
        Ok(Setting { target, value, sweeps: fit == Fit::Sweep })
    }

    fn inline(&self, expr: &tree::Expr, sets: Option<(Target, bool)>, problems: &mut Diagnostics) -> (Body, Fit) {
        let (body, frame) = Resolver::new(&self.names, problems).body(expr);
        placement::inline(&self.rules, &body.expr, problems);
        let fit = infer::inline(self, &body.expr, &frame, sets, problems);
        lints::inline(&self.rules, &body.expr, &frame, &self.facts, problems);
        (body, fit)
    }
}
