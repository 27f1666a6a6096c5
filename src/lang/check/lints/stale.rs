//! A move that uses a def without arguments, changes what the def reads, and uses it again.

use std::collections::BTreeSet;

use crate::base::diagnostic::{Diagnostic, Span};
use crate::lang::check::diagnostics::Diagnostics;
use crate::lang::rules::{Choice, Expr, ExprKind, Move, Rules, Statement, StatementKind, Variable};

/// Only so many defs are followed through one move, since each takes a pass over it.
const MAX_FOLLOWED: usize = 32;

/// How much of use, change and second use has been seen, on the worst path to this statement.
#[derive(Clone, Copy)]
enum Staleness {
    Unused,
    Used(Span),
    Changed { used: Span, assigned: Span, variable: usize },
}

struct StaleUseFinder<'a> {
    rules: &'a Rules,
    rule: &'a Move,
    def: usize,
    stage: Staleness,
    found: Option<Diagnostic>,
}

pub fn rule(rules: &Rules, rule: &Move, problems: &mut Diagnostics) {
    let mut defs = BTreeSet::new();
    rule.each_expr(&mut |expr| {
        expr.walk(&mut |inner| match &inner.kind {
            ExprKind::Call(def, args) if args.is_empty() && !rules.defs[*def].reads.state.is_empty() => {
                defs.extend([*def])
            }
            _ => {}
        })
    });
    for def in defs.into_iter().take(MAX_FOLLOWED) {
        let mut follower = StaleUseFinder { rules, rule, def, stage: Staleness::Unused, found: None };
        for argument in &rule.args {
            if let Choice::In(list) = &argument.choice {
                follower.expr(list);
            }
        }
        follower.block(&rule.body, false);
        follower.found.into_iter().for_each(|problem| problems.add(problem));
    }
}

impl StaleUseFinder<'_> {
    fn block(&mut self, statements: &[Statement], in_loop: bool) {
        statements.iter().for_each(|statement| crate::base::deep(|| self.statement(statement, in_loop)));
    }

    fn statement(&mut self, statement: &Statement, in_loop: bool) {
        statement.each_expr(&mut |expr| self.expr(expr));
        match &statement.kind {
            StatementKind::Assign { variable: Variable::State(index), .. } => self.assign(*index, statement.span),
            StatementKind::Assign { variable: Variable::Held(argument), .. } | StatementKind::Split(argument, _) => {
                if let Choice::From(index) = self.rule.args[*argument].choice {
                    self.assign(index, statement.span);
                }
            }
            StatementKind::If(_, yes, no) => {
                let before = self.stage;
                self.block(yes, in_loop);
                let after_yes = std::mem::replace(&mut self.stage, before);
                self.block(no, in_loop);
                if matches!((after_yes, self.stage), (Staleness::Changed { .. }, _) | (_, Staleness::Unused)) {
                    self.stage = after_yes;
                }
            }
            // Two rounds of the outermost loop take every inner loop round twice as well.
            StatementKind::For(_, _, body) => (0..if in_loop { 1 } else { 2 }).for_each(|_| self.block(body, true)),
            _ => {}
        }
    }

    fn assign(&mut self, variable: usize, assigned: Span) {
        if let Staleness::Used(used) = self.stage
            && self.rules.defs[self.def].reads.state.contains(&variable)
        {
            self.stage = Staleness::Changed { used, assigned, variable };
        }
    }

    fn expr(&mut self, expr: &Expr) {
        expr.walk(&mut |inner| match (&inner.kind, self.stage) {
            (ExprKind::Call(def, _), Staleness::Unused) if *def == self.def => self.stage = Staleness::Used(inner.span),
            (ExprKind::Call(def, _), Staleness::Changed { used, assigned, variable })
                if *def == self.def && self.found.is_none() =>
            {
                let (name, variable) = (&self.rules.defs[*def].name, &self.rules.state[variable].name);
                let problem = Diagnostic::warning(format!("`{name}` may have changed since this move first used it"));
                let problem = match used == inner.span {
                    true => problem.label(used, format!("worked out again from the new `{variable}` in each round")),
                    false => problem
                        .label(inner.span, format!("worked out again from the new `{variable}`"))
                        .label(used, "first used here"),
                };
                let help = format!("to keep the first value, begin the move with `let {name} = {name}`");
                self.found = Some(problem.label(assigned, format!("`{variable}` changes here")).help(help));
            }
            _ => {}
        });
    }
}
