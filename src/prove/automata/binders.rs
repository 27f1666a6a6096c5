//! Runs a claim along every fork. Each binder is a variable, or a pair of them where the claim divides it by a modulus.

use crate::interp::Interpreter;
use crate::ir::{self, Clause};
use crate::lang::rules::{self, ExprKind, Reads, Target};
use crate::logic::sets::{LinearExpr, Logic, Set, Var, Work};
use crate::logic::translate::{DigitEvaluator, Forking, SetOracle, Stop, Subject, Supposed, Term, Try};
use crate::prove::Goal;

/// A binder with at most so many values is taken one by one.
const FEW_VALUES: i64 = 32;

/// One way through the claim.
pub struct ClaimFork {
    pub holds: bool,
    /// The endless binders.
    pub endless: Vec<LinearExpr>,
    /// For each clause that binds, a constant or a number that grows with the item's place in its list.
    pub ranks: Vec<LinearExpr>,
    pub binders: Vec<Term>,
    pub vars: Var,
    pub supposed: Vec<Supposed>,
}

/// The claim, run with every answer in turn.
pub struct Reading {
    pub forks: Vec<(Set, ClaimFork)>,
    /// Between them these hold every position that the claim can ask about.
    pub asked: Vec<(Subject, Set)>,
    /// Each fork is a case of the claim, whose truth follows from the fork's suppositions alone.
    pub is_exact: bool,
}

/// The binder of clause `var` is a pair by `modulus`, where the binders before it have these fixed places.
struct PairedBinder {
    places: Vec<Option<i64>>,
    var: Var,
    modulus: LinearExpr,
}

pub struct ClaimRunner<'a> {
    goal: &'a Goal<'a>,
    /// Started with the goal's overrides.
    interp: &'a Interpreter<'a>,
    lowered: ir::Claim,
    /// Params may be free, and numbers pairs.
    is_general: bool,
    paired: Vec<PairedBinder>,
}

impl<'a> ClaimRunner<'a> {
    pub fn new(goal: &'a Goal<'a>, interp: &'a Interpreter<'a>, is_general: bool) -> ClaimRunner<'a> {
        ClaimRunner { goal, interp, lowered: ir::Claim::of(goal.rules, goal.claim), is_general, paired: Vec::new() }
    }

    /// Without an oracle, every answer is supposed in turn.
    pub fn read(&mut self, logic: &Logic, oracle: Option<&dyn SetOracle>) -> Work<Reading> {
        let endless = self.lowered.clauses.iter().filter(|clause| matches!(clause, Clause::Endless(..))).count();
        loop {
            let mut evaluator = DigitEvaluator::new(self.interp, logic);
            let theory = &mut evaluator.theory;
            (theory.given, theory.facts, theory.oracle) = (self.goal.given, self.goal.facts, oracle);
            (theory.frees_params, theory.pairing.pairs_constants) = (self.is_general, self.is_general && endless > 1);
            theory.pairing.steady = if self.is_general { steady_binders(self.goal) } else { Vec::new() };
            theory.vars = 2 * self.lowered.clauses.len() as Var;
            let (mut places, mut filters_ask) = (Vec::new(), false);
            let forks = evaluator.explore(&mut |evaluator| {
                evaluator.start(&self.goal.facts[0], &[])?;
                let slots = self.lowered.body.slots;
                evaluator.in_frame(Vec::new(), slots, |evaluator| self.run(evaluator, &mut places, &mut filters_ask))
            });
            if let Some((vars, modulus)) = evaluator.theory.pairing.wish.take()
                && modulus.terms.iter().all(|(var, _)| self.can_be_in_modulus(*var))
            {
                let pair =
                    |var: Var| PairedBinder { places: places[..var as usize].to_vec(), var, modulus: modulus.clone() };
                self.paired.extend(vars.into_iter().map(pair));
                continue;
            }
            let suppositions = evaluator.theory.suppositions;
            return Ok(Reading {
                forks: forks?,
                asked: suppositions.asked,
                is_exact: !suppositions.are_nested && !filters_ask,
            });
        }
    }

    /// A pair stands for every number only if its modulus depends on no pair.
    fn can_be_in_modulus(&self, var: Var) -> bool {
        (var as usize) < self.lowered.clauses.len() && self.paired.iter().all(|binder| binder.var != var)
    }

    /// `places` gets, for each clause so far, the place of its item if that is fixed.
    fn run(
        &self,
        evaluator: &mut DigitEvaluator<'_>,
        places: &mut Vec<Option<i64>>,
        filters_ask: &mut bool,
    ) -> Try<ClaimFork> {
        let (mut endless, mut ranks) = (Vec::new(), Vec::new());
        places.clear();
        evaluator.theory.pairing.unpaired.clear();
        for (var, clause) in (0..).zip(&self.lowered.clauses) {
            let term = evaluator.eval(clause.expr())?;
            *filters_ask |= !evaluator.theory.suppositions.on_fork.is_empty();
            match clause {
                Clause::Filter(_) if term == Term::Bool(true) => {}
                Clause::Filter(_) => return Err(Stop::Empty),
                Clause::Bind(pattern, _) => {
                    let natural = self.natural(evaluator, var, places)?;
                    let (item, rank) = evaluator.theory.any_item(&term, FEW_VALUES, Some(natural))?;
                    evaluator.bind(pattern, item)?;
                    ranks.push(rank);
                }
                Clause::Endless(slot, _) => {
                    let natural = self.natural(evaluator, var, places)?;
                    let number = evaluator.theory.any_from(&term.form(), &natural)?;
                    *evaluator.local(*slot) = Term::Int(number.clone());
                    endless.push(number);
                    ranks.push(natural);
                }
            }
            places.push(ranks.last().and_then(LinearExpr::as_constant));
        }
        let holds = evaluator.truth(&self.lowered.body.expr)?;
        let binders = self.goal.claim.binders.iter().map(|(_, slot)| evaluator.local(*slot).clone()).collect();
        let (vars, supposed) = (evaluator.theory.vars, evaluator.theory.suppositions.on_fork.clone());
        Ok(ClaimFork { holds, endless, ranks, binders, vars, supposed })
    }

    /// Stands for every natural number, in the variables of clause `var`.
    fn natural(&self, evaluator: &mut DigitEvaluator<'_>, var: Var, places: &[Option<i64>]) -> Try<LinearExpr> {
        if let Some(binder) = self.paired.iter().find(|binder| binder.var == var && binder.places == places) {
            return evaluator.theory.pair([var, var + self.lowered.clauses.len() as Var], &binder.modulus);
        }
        let pairing = &mut evaluator.theory.pairing;
        let mut in_moduli = self.paired.iter().flat_map(|binder| &binder.modulus.terms);
        if self.is_general && !pairing.steady.contains(&var) && in_moduli.all(|term| term.0 != var) {
            pairing.unpaired.push(var);
        }
        Ok(LinearExpr::var(var))
    }
}

/// The clauses whose binders appear in the values that questions give to the rules' params, goals of races aside.
pub fn steady_binders(goal: &Goal<'_>) -> Vec<Var> {
    let Goal { rules, facts, claim, .. } = *goal;
    let mut read = facts[0].params.clone();
    read.retain(|param| ir::races(rules, &facts[0]).iter().all(|race| race.goal != *param));
    for (index, param) in rules.params.iter().enumerate().rev() {
        if read.contains(&index) {
            read.extend(Reads::of(&param.value.expr, &rules.defs).params);
        }
    }
    let mut slots = Vec::new();
    claim.body.expr.walk(&mut |expr| {
        let ExprKind::Ask(_, overrides) = &expr.kind else { return };
        let is_read = |target: Target| matches!(target.whole(), Target::Param(index) if read.contains(&index));
        for (_, value) in overrides.iter().filter(|(target, _)| is_read(*target)) {
            value.walk(&mut |inner| {
                slots.extend(if let ExprKind::Local(slot) = inner.kind { Some(slot) } else { None })
            });
        }
    });
    let is_steady = |clause: &rules::Clause| match clause {
        rules::Clause::Bind(rules::Pattern::Slot(slot), _) | rules::Clause::Endless(slot, _) => slots.contains(slot),
        _ => false,
    };
    (0..).zip(&claim.clauses).filter(|(_, clause)| is_steady(clause)).map(|(var, _)| var).collect()
}
