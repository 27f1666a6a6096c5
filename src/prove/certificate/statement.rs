//! A claim as a formula over its binders and the answers to its questions.

use super::{Goal, Layout, Obstacle, Role};
use crate::ir::{self, Clause};
use crate::lang::rules::{self, Claim, ExprKind, Pattern, Question};
use crate::logic::formulas::{Formula, Solver, Sum, Var, Work};
use crate::logic::paths::{Asked, PathEvaluator, Paths, Start, Term};
use crate::logic::symbolic::{Linear, Stop, Try};

/// Its variables are its own: first the binders, and then those of the questions.
#[derive(Clone, Debug)]
pub struct Statement {
    pub binders: Vec<String>,
    /// What the binders' lists and filters say.
    pub domain: Formula,
    pub body: Formula,
    pub asked: Vec<Asked>,
    /// The position of each question, once there is a layout.
    pub positions: Vec<Vec<Sum>>,
    pub vars: Var,
}

fn unlisted() -> Stop {
    Stop::unsupported("a binder of it stands for a list or a truth value, and not for a number")
}

impl Statement {
    pub fn read(goal: &Goal<'_>, claim: &Claim, solver: &Solver<'_>) -> Work<Statement> {
        if claim.clauses.iter().any(|clause| matches!(clause, rules::Clause::Lists { .. })) {
            return Err(Obstacle::new("it is about lists of any length, and not about a fixed row of numbers"));
        }
        let (lowered, interp) = (ir::Claim::of(goal.rules, claim), goal.start()?);
        let mut evaluator = PathEvaluator::with_theory(&interp, Paths::new(solver, goal.given, claim.binders.len()));
        let is_sound = |context: &Formula, faults: &Formula| match solver.excludes(&[context, faults])? {
            true => Ok(()),
            false => {
                Err(Obstacle::new("it could not be shown free of errors, and of moduli below 1, by a linear argument"))
            }
        };
        let (domain, [body, faults]) = evaluator.in_frame(Vec::new(), lowered.body.slots, |this| {
            for (var, (_, slot)) in claim.binders.iter().enumerate() {
                *this.local(*slot) = Term::Int(Sum::var(var));
            }
            for clause in &lowered.clauses {
                let [condition, faults] = match clause {
                    Clause::Filter(test) => this.written_out(test)?,
                    _ => {
                        let tree = this.explore(&mut |this| admitted(this, clause))?;
                        [tree.formula(&|it| it.clone().unwrap_or(Formula::FALSE)), tree.faults()]
                    }
                };
                is_sound(&this.theory.context(), &faults)?;
                this.theory.known.push(condition);
            }
            Work::Ok((this.theory.context(), this.written_out(&lowered.body.expr)?))
        })?;
        is_sound(&domain, &faults)?;
        let Paths { mut asked, vars, .. } = evaluator.theory;
        // `winner` is worked out from both answers, of which one says it all.
        let mut has_winner = false;
        claim.body.expr.walk(&mut |inner| has_winner |= matches!(inner.kind, ExprKind::Ask(Question::Winner, _)));
        let never_both = |asked: &Asked| Formula::Holds(asked.loses).and(&Formula::Holds(asked.wins)).negated();
        let never_both = Formula::all(asked.iter().filter(|_| has_winner).map(never_both));
        let (domain, body) =
            (solver.simplified(&domain, &never_both)?, solver.simplified(&body, &never_both.and(&domain))?);
        for asked in asked.iter_mut().filter(|asked| asked.grundy.is_some()) {
            asked.when = solver.simplified(&asked.when, &domain)?;
        }
        let binders = claim.binders.iter().map(|(name, _)| name.clone()).collect();
        Ok(Statement { binders, domain, body, asked, positions: Vec::new(), vars })
    }

    pub fn starts(&self) -> Vec<&Start> {
        self.asked.iter().flat_map(|asked| asked.start.leaves()).collect()
    }

    /// Works out the positions.
    pub fn place(&mut self, layout: &Layout, solver: &Solver<'_>) -> Work<()> {
        self.positions.clear();
        for asked in &self.asked {
            let confused =
                asked.start.formula(&|start| start.as_ref().map_or(Formula::FALSE, |it| layout.confuses(&it.1)));
            if !solver.excludes(&[&self.domain, &confused])? {
                return Err(Obstacle::new("it sets a `prev` that has no lower bound"));
            }
            let row = |(params, position): &Start| layout.row(params, position, asked.fullest().map(|start| &start.1));
            asked.start.leaves().into_iter().try_for_each(|start| row(start).map(drop)).map_err(Stop::into_obstacle)?;
            let mut position = asked.start.joined(solver, &self.domain, &|start| row(start).ok())?.sums;
            if position.is_empty() {
                return Err(Obstacle::fault());
            }
            layout.var(Role::Nim).into_iter().for_each(|nim| position[nim] = asked.grundy.map_or(0.into(), Sum::var));
            self.positions.push(position);
        }
        Ok(())
    }

    /// That each variable for a Grundy value is one, wherever it is asked for: with a heap of Nim of that size, the
    /// position is lost.
    pub fn grundy_values(&self) -> Vec<Formula> {
        let of = |asked: &Asked| {
            let is_value = Formula::at_most(&0.into(), &Sum::var(asked.grundy?)).and(&Formula::Holds(asked.loses));
            Some(asked.when.negated().or(&is_value))
        };
        self.asked.iter().filter_map(of).collect()
    }
}

/// That a binder, or each name of a pattern, has the values of an item of its list.
fn admitted(evaluator: &mut PathEvaluator<'_>, clause: &Clause) -> Try<Formula> {
    let list = evaluator.eval(clause.expr())?;
    let own = match clause {
        Clause::Bind(pattern, _) => bound(evaluator, pattern),
        Clause::Endless(slot, _) => evaluator.local(*slot).clone(),
        Clause::Filter(_) => return Err(unlisted()),
    };
    let above = |low: &Sum| Try::Ok(Formula::at_most(&0.into(), &own.form().subtract(low)?));
    match &list {
        Term::Int(low) => above(low),
        Term::Range(ends) => Ok(above(&ends.0)?.and(&Formula::at_most(&own.form(), ends.1.modest()?))),
        _ => list.built_items().iter().map(|item| is(&own, item)).collect::<Try<Vec<_>>>().map(Formula::any),
    }
}

fn bound(evaluator: &mut PathEvaluator<'_>, pattern: &Pattern) -> Term {
    match pattern {
        Pattern::Slot(slot) => evaluator.local(*slot).clone(),
        Pattern::List(parts, _) => Term::list(parts.iter().map(|part| bound(evaluator, part)).collect()),
    }
}

fn is(own: &Term, item: &Term) -> Try<Formula> {
    match (own, item) {
        (Term::Int(own), Term::Int(item)) => Ok(Formula::equal(own, item.modest()?)),
        (Term::List(parts), Term::List(items)) if parts.len() == items.len() => {
            parts.iter().zip(items.iter()).map(|(part, item)| is(part, item)).collect::<Try<Vec<_>>>().map(Formula::all)
        }
        _ => Err(unlisted()),
    }
}
