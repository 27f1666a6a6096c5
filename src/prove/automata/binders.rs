//! Runs a claim along every fork. Each binder is a variable, or a pair of them where the claim divides it by a modulus.

use super::games::Setting;
use crate::ir::{self, Clause};
use crate::lang::rules::{self, ExprKind, Reads, Target};
use crate::logic::sets::{LinearExpr, Logic, Set, Test, Var, Work};
use crate::logic::translate::{
    DigitEvaluator, Digits, Forking, Pairing, SetOracle, Stop, Subject, Supposed, Suppositions, Term, Try, Wish,
};
use crate::prove::{Goal, Obstacle, is_counterexample};

/// A binder with at most so many values is taken one by one.
const FEW_VALUES: i64 = 32;
/// So many values on each fork are tried for a case, with so many of the interpreter's steps for each.
const TRIED_CASES: usize = 16;
const CASE_STEPS: u64 = 1 << 18;

/// One way through the claim.
pub struct ClaimFork {
    pub holds: bool,
    /// The endless binders.
    pub endless: Vec<LinearExpr>,
    /// For each clause that binds, a constant or a number that grows with the item's place in its list.
    pub ranks: Vec<LinearExpr>,
    pub binders: Vec<Term>,
    pub vars: Var,
    /// Those that the products in its forms refer to.
    pub moduli: Vec<LinearExpr>,
    pub supposed: Vec<Supposed>,
}

/// The claim, run with every answer in turn.
pub struct Reading {
    pub forks: Vec<(Set, ClaimFork)>,
    /// Between them these hold every position that the claim can ask about.
    pub asked: Vec<(Subject, Set)>,
    /// The truth of the claim on each fork follows from the fork's suppositions alone.
    pub is_exact: bool,
    /// Something is supposed before the claim's condition, so a fork need not be a case.
    pub filters_ask: bool,
}

impl Reading {
    /// Whether some values of the binders are known to pass the filters.
    pub fn has_case(&self, goal: &Goal<'_>, logic: &Logic) -> Work<bool> {
        if !self.filters_ask {
            return Ok(!self.forks.is_empty());
        }
        let mut never = goal.claim.clone();
        never.body.expr.kind = ExprKind::Bool(false);
        for (path, fork) in &self.forks {
            let forms: Vec<LinearExpr> = fork.binders.iter().flat_map(Term::numbers).collect();
            for numbers in logic.members(&logic.image(path, &forms)?, forms.len(), TRIED_CASES)? {
                let mut numbers = numbers.into_iter();
                let case =
                    fork.binders.iter().map(|term| term.to_value(&mut |_| numbers.next().ok_or_else(Obstacle::fault)));
                if is_counterexample(&Goal { claim: &never, ..*goal }, &case.collect::<Work<Vec<_>>>()?, CASE_STEPS)
                    == Some(true)
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// The binder of clause `var` is a pair by `modulus` where the variables of other binders are in `when`.
struct PairedBinder {
    var: Var,
    modulus: LinearExpr,
    when: Set,
}

/// How much of a claim may vary.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Freedom {
    /// Params are fixed, and each number is one variable.
    Plain,
    /// Params may be free, and numbers are pairs where the claim divides them.
    General,
    /// They are also pairs by the modulus that is usual for the free params.
    GuessedModulus,
}

pub struct ClaimRunner<'a> {
    setting: Setting<'a>,
    lowered: ir::Claim,
    freedom: Freedom,
    /// A pair stands for every number only if its `modulus` and `when` read no variable of a pair.
    paired: Vec<PairedBinder>,
}

impl<'a> ClaimRunner<'a> {
    /// It serves for one base.
    pub fn new(setting: Setting<'a>, freedom: Freedom) -> ClaimRunner<'a> {
        ClaimRunner {
            setting,
            lowered: ir::Claim::of(setting.goal.rules, setting.goal.claim),
            freedom,
            paired: Vec::new(),
        }
    }

    pub fn has_pairs(&self) -> bool {
        !self.paired.is_empty()
    }

    /// Without an oracle, every answer is supposed in turn.
    pub fn read(&mut self, logic: &Logic, oracle: Option<&dyn SetOracle>) -> Work<Reading> {
        let (Setting { goal, interp, .. }, is_general) = (self.setting, self.freedom != Freedom::Plain);
        let endless = self.lowered.clauses.iter().filter(|clause| matches!(clause, Clause::Endless(..))).count();
        loop {
            let mut evaluator = DigitEvaluator::new(interp, logic);
            let theory = &mut evaluator.theory;
            (theory.given, theory.facts, theory.oracle, theory.frees_params) =
                (goal.given, goal.facts, oracle, is_general);
            theory.vars = 2 * self.lowered.clauses.len() as Var;
            theory.pairing = Pairing {
                steady: if is_general { steady_binders(goal) } else { Vec::new() },
                pairs_constants: is_general && endless > 1,
                guesses_modulus: self.freedom == Freedom::GuessedModulus,
                ..Pairing::default()
            };
            let (mut pinned, mut filters_ask) = (Vec::new(), false);
            let forks = evaluator.explore(&mut |evaluator| {
                evaluator.start(&goal.facts[0], &[])?;
                let slots = self.lowered.body.slots;
                evaluator.in_frame(Vec::new(), slots, |evaluator| self.run(evaluator, &mut pinned, &mut filters_ask))
            });
            if let Some(wish) = evaluator.theory.pairing.wish.take()
                && self.grant(logic, wish, &pinned)?
            {
                continue;
            }
            let Suppositions { asked, are_nested, .. } = evaluator.theory.suppositions;
            return Ok(Reading { forks: forks?, asked, is_exact: !are_nested, filters_ask });
        }
    }

    /// `pinned` are the variables of the binders that the wish's fork takes one by one.
    fn grant(&mut self, logic: &Logic, Wish { vars, modulus, path }: Wish, pinned: &[Var]) -> Work<bool> {
        let is_single = |var: Var| {
            (var as usize) < self.lowered.clauses.len()
                && !vars.contains(&var)
                && self.paired.iter().all(|binder| binder.var != var)
        };
        let in_modulus: Vec<Var> = modulus.terms.iter().map(|term| term.0).collect();
        if !in_modulus.iter().copied().all(is_single) {
            return Ok(false);
        }
        let when =
            logic.exists(&path, |var| !(is_single(var) && (in_modulus.contains(&var) || pinned.contains(&var))))?;
        self.paired.extend(vars.iter().map(|var| PairedBinder {
            var: *var,
            modulus: modulus.clone(),
            when: when.clone(),
        }));
        Ok(true)
    }

    fn run(&self, evaluator: &mut DigitEvaluator<'_>, pinned: &mut Vec<Var>, filters_ask: &mut bool) -> Try<ClaimFork> {
        let (mut endless, mut ranks) = (Vec::new(), Vec::new());
        pinned.clear();
        evaluator.theory.pairing.unpaired.clear();
        for (var, clause) in (0..).zip(&self.lowered.clauses) {
            let term = evaluator.eval(clause.expr())?;
            *filters_ask |= !evaluator.theory.suppositions.on_fork.is_empty();
            match clause {
                Clause::Filter(_) if term == Term::Bool(true) => {}
                Clause::Filter(_) => return Err(Stop::Empty),
                Clause::Bind(pattern, _) => {
                    let natural = self.natural(evaluator, var)?;
                    let (item, rank) = evaluator.theory.any_item(&term, FEW_VALUES, Some(natural.clone()))?;
                    if self.freedom != Freedom::Plain && rank.terms.is_empty() && natural.as_var().is_some() {
                        evaluator.theory.assume(&natural.minus(&rank)?, Test::Zero)?;
                        pinned.push(var);
                    }
                    evaluator.bind(pattern, item)?;
                    ranks.push(rank);
                }
                Clause::Endless(slot, _) => {
                    let natural = self.natural(evaluator, var)?;
                    let number = evaluator.theory.any_from(&term.form(), &natural)?;
                    *evaluator.local(*slot) = Term::Int(number.clone());
                    endless.push(number);
                    ranks.push(natural);
                }
            }
        }
        let holds = evaluator.truth(&self.lowered.body.expr)?;
        let binders = self.setting.goal.claim.binders.iter().map(|(_, slot)| evaluator.local(*slot).clone()).collect();
        let Digits { vars, pairing, suppositions, .. } = &evaluator.theory;
        Ok(ClaimFork {
            holds,
            endless,
            ranks,
            binders,
            vars: *vars,
            moduli: pairing.moduli.clone(),
            supposed: suppositions.on_fork.clone(),
        })
    }

    /// Stands for every natural number, in the variables of clause `var`.
    fn natural(&self, evaluator: &mut DigitEvaluator<'_>, var: Var) -> Try<LinearExpr> {
        for binder in self.paired.iter().filter(|binder| binder.var == var) {
            if evaluator.within(|_| Ok(binder.when.clone()))? {
                return evaluator.theory.pair([var, var + self.lowered.clauses.len() as Var], &binder.modulus);
            }
        }
        let reads_it = |binder: &PairedBinder| {
            binder.when.tracks.contains(&var) || binder.modulus.terms.iter().any(|term| term.0 == var)
        };
        if self.freedom != Freedom::Plain && !self.paired.iter().any(reads_it) {
            evaluator.theory.pairing.unpaired.push(var);
        }
        Ok(LinearExpr::var(var))
    }
}

/// The clauses whose binders appear in the values that questions give to the rules' params, goals of races aside.
pub fn steady_binders(goal: &Goal<'_>) -> Vec<Var> {
    let Goal { rules, facts, claim, .. } = *goal;
    let (mut read, races) = (facts[0].params.clone(), ir::races(rules, &facts[0]));
    read.retain(|param| races.iter().all(|race| race.goal != *param));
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
