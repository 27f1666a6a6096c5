//! Finds the parts of a claim that make its counterexample false.

use super::Evaluator;
use crate::base::diagnostic::Span;
use crate::base::halt::Run;
use crate::interp::{Outcome, Overrides, Position, Standing, Value};
use crate::lang::rules::{Builtin, Claim, Clause, CompareOp, Expr, ExprKind, LogicOp, Question, Reads};
use crate::query::moves::Goal;
use crate::query::solution::{MAX_LINE, optional};
use crate::query::{Ending, Line};

const MAX_FACTS: usize = 8;
const MAX_ASKED: usize = 4;
/// How many calls deep an explanation goes.
const MAX_CALLS: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// The values of parts of the claim, such as the two sides of a comparison.
    pub facts: Vec<Fact>,
    /// Two lists that should be equal.
    pub unequal: Option<(Value, Value)>,
    pub defeat: Option<Defeat>,
    /// The positions that those parts ask about, each as its question's overrides.
    pub asked: Vec<Overrides>,
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub span: Span,
    pub value: Value,
    /// The value is a player, or `Nobody`.
    pub is_player: bool,
}

/// Play that keeps to a strategy, and does not win.
#[derive(Clone, Debug)]
pub struct Defeat {
    pub strategy: usize,
    pub start: Position,
    pub line: Line,
    /// How the rules end the game after the line, for the player to move; `None` if they do not.
    pub outcome: Option<Outcome>,
}

impl Explanation {
    /// What it has found stays, even if it halts.
    pub(super) fn fill(&mut self, interp: &mut Evaluator<'_>, claim: &Claim, case: &[Value]) -> Run<()> {
        interp.in_frame(claim.body.slots, |interp| {
            claim.binders.iter().zip(case).for_each(|((_, slot), value)| *interp.local(*slot) = value.clone());
            self.explain(interp, &claim.body.expr, false, 0)
        })
    }

    fn add(&mut self, expr: &Expr, value: Value) {
        fn is_literal(expr: &Expr) -> bool {
            match &expr.kind {
                ExprKind::Int(_) | ExprKind::Bool(_) => true,
                ExprKind::Negate(inner) => is_literal(inner),
                ExprKind::List(items) => items.iter().all(is_literal),
                _ => false,
            }
        }
        if self.facts.len() < MAX_FACTS && !is_literal(expr) && self.facts.iter().all(|fact| fact.span != expr.span) {
            let is_player = matches!(expr.kind, ExprKind::Ask(Question::Winner, _) | ExprKind::Turn | ExprKind::Last);
            self.facts.push(Fact { span: expr.span, value, is_player });
        }
    }

    /// Says why `expr` has the value `truth`.
    fn explain(&mut self, interp: &mut Evaluator<'_>, expr: &Expr, truth: bool, calls: usize) -> Run<()> {
        if self.facts.len() >= MAX_FACTS {
            return Ok(());
        }
        crate::base::deep(|| match &expr.kind {
            ExprKind::Not(inner) => self.explain(interp, inner, !truth, calls),
            ExprKind::Logic(op, left, right) => {
                let first = interp.truth(left)?;
                let (decided_by_left, both_matter) = match op {
                    LogicOp::And => (!first, truth),
                    LogicOp::Or => (first, !truth),
                    LogicOp::Implies => (!first, !truth),
                    LogicOp::Iff => (false, true),
                };
                if decided_by_left || both_matter {
                    self.explain(interp, left, first, calls)?;
                }
                let second = if *op == LogicOp::Iff { first == truth } else { truth };
                if decided_by_left { Ok(()) } else { self.explain(interp, right, second, calls) }
            }
            ExprKind::Compare(first, links) => self.comparison(interp, first, links, truth, calls),
            ExprKind::If(condition, yes, no) => {
                let arm = if interp.truth(condition)? { yes } else { no };
                self.find_asked(interp, condition, calls);
                self.explain(interp, arm, truth, calls)
            }
            ExprKind::Let(pattern, value, body) => {
                self.find_asked(interp, value, calls);
                let value = interp.eval(value)?;
                interp.bind(pattern, value)?;
                self.explain(interp, body, truth, calls)
            }
            ExprKind::Builtin(function, args) if *function == if truth { Builtin::Any } else { Builtin::All } => {
                let [Expr { kind: ExprKind::Comprehension(item, clauses), .. }] = &args[..] else {
                    self.add(expr, Value::Bool(truth));
                    self.find_asked(interp, expr, calls);
                    return Ok(());
                };
                // The binders keep the values of the case that decided it.
                interp.each_case(clauses, &mut |interp| Ok(interp.truth(item)? != truth))?;
                self.explain(interp, item, truth, calls)?;
                let mut seen = Vec::new();
                item.walk(&mut |inner| {
                    if let ExprKind::Local(slot) = inner.kind
                        && !seen.contains(&slot)
                        && clauses.iter().any(|clause| binds(clause, slot))
                    {
                        seen.push(slot);
                        self.add(inner, interp.local(slot).clone());
                    }
                });
                Ok(())
            }
            ExprKind::Call(def, args) if calls < MAX_CALLS => {
                self.add(expr, Value::Bool(truth));
                args.iter().for_each(|arg| self.find_asked(interp, arg, calls));
                in_call(interp, *def, args, |interp, body| self.explain(interp, body, truth, calls + 1))
            }
            ExprKind::Ask(question, overrides) => {
                self.add(expr, Value::Bool(truth));
                let mut asked = Overrides::new();
                for (target, value) in overrides {
                    asked.push((*target, interp.eval(value)?));
                    if !matches!(value.kind, ExprKind::Local(_)) {
                        asked.last().into_iter().for_each(|(_, number)| self.add(value, number.clone()));
                    }
                }
                self.add_asked(&asked);
                match question {
                    Question::WinsWith(strategy) if !truth => self.defeat(interp, *strategy, &asked),
                    _ => Ok(()),
                }
            }
            _ => {
                self.add(expr, Value::Bool(truth));
                self.find_asked(interp, expr, calls);
                Ok(())
            }
        })
    }

    /// The sides of the first false link, or of every link.
    fn comparison(
        &mut self,
        interp: &mut Evaluator<'_>,
        first: &Expr,
        links: &[(CompareOp, Expr)],
        truth: bool,
        calls: usize,
    ) -> Run<()> {
        let mut left = (first, interp.eval(first)?);
        for (op, next) in links {
            let right = (next, interp.eval(next)?);
            let holds = interp.holds(*op, &left.1, &right.1)?;
            if holds == truth {
                self.add(left.0, left.1.clone());
                self.add(right.0, right.1.clone());
                self.find_asked(interp, left.0, calls);
                self.find_asked(interp, right.0, calls);
            }
            if !holds {
                if *op == CompareOp::Equal && left.1.is_list() && self.unequal.is_none() {
                    self.unequal = Some((left.1, right.1));
                }
                break;
            }
            left = right;
        }
        Ok(())
    }

    fn add_asked(&mut self, asked: &Overrides) {
        if self.asked.len() < MAX_ASKED && !self.asked.contains(asked) {
            self.asked.push(asked.clone());
        }
    }

    /// Adds the positions that `expr` asks about. The explanation goes on even if they cannot be worked out.
    fn find_asked(&mut self, interp: &mut Evaluator<'_>, expr: &Expr, calls: usize) {
        if self.asked.len() < MAX_ASKED && Reads::of(expr, &interp.rules.defs).asks {
            let _ = crate::base::deep(|| self.follow_questions(interp, expr, calls));
        }
    }

    fn follow_questions(&mut self, interp: &mut Evaluator<'_>, expr: &Expr, calls: usize) -> Run<()> {
        match &expr.kind {
            ExprKind::Ask(_, overrides) => {
                let asked = overrides.iter().map(|(target, value)| Ok((*target, interp.eval(value)?)));
                self.add_asked(&asked.collect::<Run<Overrides>>()?);
            }
            // It asks about many positions, and none of them stands for the rest.
            ExprKind::Comprehension(..) => {}
            ExprKind::If(condition, yes, no) => {
                self.find_asked(interp, condition, calls);
                let arm = if interp.truth(condition)? { yes } else { no };
                self.find_asked(interp, arm, calls);
            }
            ExprKind::Logic(op, left, right) => {
                self.find_asked(interp, left, calls);
                if *op == LogicOp::Iff || interp.truth(left)? != (*op == LogicOp::Or) {
                    self.find_asked(interp, right, calls);
                }
            }
            ExprKind::Let(pattern, value, body) => {
                self.find_asked(interp, value, calls);
                let value = interp.eval(value)?;
                interp.bind(pattern, value)?;
                self.find_asked(interp, body, calls);
            }
            ExprKind::Call(def, args) if calls < MAX_CALLS => {
                args.iter().for_each(|arg| self.find_asked(interp, arg, calls));
                in_call(interp, *def, args, |interp, body| {
                    self.find_asked(interp, body, calls + 1);
                    Ok(())
                })?;
            }
            _ => expr.each_child(&mut |child| self.find_asked(interp, child, calls)),
        }
        Ok(())
    }

    /// Under a strategy the adversary makes every choice, so its best play is the line wanted.
    fn defeat(&mut self, interp: &mut Evaluator<'_>, strategy: usize, asked: &Overrides) -> Run<()> {
        let mut spot = interp.oracle.at(Some(strategy), asked)?;
        let outcome = spot.outcome()?;
        let plies = if outcome == Outcome::Win { optional(spot.cheap_plies())? } else { None };
        let goal = plies.map_or(Goal::Outcome(outcome), |plies| Goal::Plies(outcome, plies));
        let mut defeat = Defeat { strategy, start: spot.position.clone(), line: Line::default(), outcome: None };
        spot.follow(goal, 25 * MAX_LINE, &mut defeat.line)?;
        if let Ending::Over(_) = defeat.line.ending {
            let mut end = defeat.line.moves.last().map_or(&defeat.start, |(_, played)| &played.to).clone();
            let free = interp.oracle.at(None, asked)?;
            end.reduce(free.lister.facts);
            if let Standing::Over(outcome) = free.lister.expand(&end, &mut |_, _| Ok(false))? {
                defeat.outcome = Some(outcome);
            }
        }
        self.defeat.get_or_insert(defeat);
        Ok(())
    }
}

/// Runs `work` on a def's body, in a frame that holds the arguments.
fn in_call(
    interp: &mut Evaluator<'_>,
    def: usize,
    args: &[Expr],
    work: impl FnOnce(&mut Evaluator<'_>, &Expr) -> Run<()>,
) -> Run<()> {
    let body = &interp.rules.defs[def].body;
    let args = args.iter().map(|arg| interp.eval(arg)).collect::<Run<Vec<Value>>>()?;
    interp.in_frame(body.slots.max(args.len()), |interp| {
        args.into_iter().enumerate().for_each(|(slot, value)| *interp.local(slot) = value);
        work(interp, &body.expr)
    })
}

fn binds(clause: &Clause, slot: usize) -> bool {
    matches!(clause, Clause::Bind(pattern, _) if super::cases::slots(pattern).contains(&slot))
}
