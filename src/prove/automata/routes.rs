//! The order in which the arguments by automata are tried on one claim.

use super::binders::{ClaimRunner, Freedom, Reading, steady_binders};
use super::games::{ClaimGames, Setting, Source, unsettled};
use super::{LEARNING_STEPS, caps, claims, matching, reason, stated};
use crate::lang::rules::{Builtin, Claim, Expr, ExprKind, Rules};
use crate::logic::sets::{Base, Logic, Work};
use crate::logic::translate::Supposed;
use crate::prove::goal::{Decision, unconfirmed};
use crate::prove::{Attempt, Obstacle, ObstacleKind, is_counterexample};

/// The work allowed for checking a law that is stated in full. A wrong one seldom takes long.
const STATED_STEPS: u64 = 800_000_000;
/// The interpreter's steps for confirming a counterexample of which no automaton can tell it.
const CONFIRMING_STEPS: u64 = 1 << 25;

impl Setting<'_> {
    pub fn attempt(self) -> Work<Attempt> {
        let (bases, mut unread) = (bases(self.goal.rules, self.goal.claim), None);
        for (place, &base) in bases.iter().enumerate() {
            let (logic, mut runner) = (self.logic(base, STATED_STEPS), ClaimRunner::new(self, Freedom::General));
            match runner.read(&logic, None) {
                Ok(reading) => return self.with_reading(&bases[place..], &logic, &mut runner, &reading),
                Err(obstacle) if obstacle.kind == ObstacleKind::Unsupported => unread = unread.or(Some(obstacle)),
                Err(obstacle) => {
                    unread = Some(obstacle);
                    break;
                }
            }
        }
        // What stopped the reading may lie where only a wrong answer leads.
        let learned = self.learned_in(&bases, Source::LearnedWhole);
        learned.map_err(|unlearned| unread.filter(|_| !steady_binders(self.goal).is_empty()).unwrap_or(unlearned))
    }

    fn logic(self, base: Base, steps: u64) -> Logic {
        Logic::new(base, self.goal.budget, steps)
    }

    /// The reading is in the first of the bases, which is that of `logic`.
    fn with_reading(
        self,
        bases: &[Base],
        logic: &Logic,
        runner: &mut ClaimRunner<'_>,
        reading: &Reading,
    ) -> Work<Attempt> {
        let mut supposed = reading.forks.iter().flat_map(|(_, fork)| &fork.supposed);
        if supposed.any(|supposed| matches!(supposed, Supposed::Term(..))) {
            let games = ClaimGames::new(self, logic, Source::Stated);
            if !reading.has_case(self.goal, logic)? {
                return Err(Obstacle::new(
                    "no case was found that passes the filters; try a filter as a premise, before `=>`",
                ));
            }
            return games.reach(logic, &reading.asked).and_then(|()| caps::prove(&games, reading)).map(Attempt::Proved);
        }
        let stated = self.stated(logic, runner, reading);
        let Err(unstated) = stated else { return stated };
        let (base, has_pairs) = (logic.base, runner.has_pairs());
        let in_pairs = |runner: &mut ClaimRunner<'_>| self.learned(base, Source::LearnedInReach, runner);
        if reading.asked.iter().any(|(subject, _)| subject.shape.has_free_params()) {
            let guessing = |obstacle| {
                if has_pairs { Err(obstacle) } else { in_pairs(&mut ClaimRunner::new(self, Freedom::GuessedModulus)) }
            };
            let attempt = self.matched(base, reading).or_else(|_| in_pairs(runner)).or_else(guessing);
            return attempt.map_err(|unlearned| if unstated == unsettled() { unlearned } else { unstated });
        }
        // Pairs suit bounded moves, and can be a burden with others.
        if has_pairs && unstated.kind != ObstacleKind::Contradiction {
            let (logic, runner) = (&self.logic(base, STATED_STEPS / 4), &mut ClaimRunner::new(self, Freedom::Plain));
            if let Ok(proved) = runner.read(logic, None).and_then(|reading| self.stated(logic, runner, &reading)) {
                return Ok(proved);
            }
        }
        self.learned_in(bases, Source::LearnedWhole).or_else(|unlearned| {
            let attempt = self
                .matched(base, reading)
                .or_else(|obstacle| if has_pairs { in_pairs(runner) } else { Err(obstacle) });
            attempt
                .or_else(|_| self.learned_in(bases, Source::LearnedInReach))
                .map_err(|_| if unstated.kind == ObstacleKind::Contradiction { unstated } else { unlearned })
        })
    }

    /// By the law that the claim states. It refutes nothing.
    fn stated(self, logic: &Logic, runner: &mut ClaimRunner<'_>, reading: &Reading) -> Work<Attempt> {
        if !reading.asked.is_empty() && !stated::states_a_law(reading) {
            return Err(unsettled());
        }
        let games = ClaimGames::new(self, logic, Source::Stated);
        games.reach(&self.logic(logic.base, 4 * LEARNING_STEPS), &reading.asked)?;
        stated::establish(&games, reading, &self.logic(logic.base, LEARNING_STEPS))?;
        match claims::decide(runner, &games)? {
            Decision::Holds { cases } => Ok(Attempt::Proved(reason::proof(&games, cases))),
            Decision::Fails(_) => Err(unsettled()),
        }
    }

    /// With fixed params and no pairs. It gives the first base's obstacle if all fail.
    fn learned_in(self, bases: &[Base], source: Source) -> Work<Attempt> {
        let mut attempts =
            bases.iter().map(|base| self.learned(*base, source, &mut ClaimRunner::new(self, Freedom::Plain)));
        let first = attempts.next().unwrap_or_else(|| Err(Obstacle::fault()));
        first.or_else(|obstacle| attempts.find(Result::is_ok).unwrap_or(Err(obstacle)))
    }

    fn learned(self, base: Base, source: Source, runner: &mut ClaimRunner<'_>) -> Work<Attempt> {
        let (logic, mut is_plain) = (&self.logic(base, 2 * LEARNING_STEPS), true);
        let games = ClaimGames::new(self, logic, source);
        if source == Source::LearnedInReach {
            let asked = runner.read(logic, None)?.asked;
            is_plain = !runner.has_pairs() && asked.iter().all(|(subject, _)| subject.shape.is_plain());
            games.reach(logic, &asked)?;
            if is_plain && games.is_whole()? {
                return Err(Obstacle::new("play reaches every position"));
            }
        }
        match claims::decide(runner, &games)? {
            Decision::Holds { cases } => Ok(Attempt::Proved(reason::proof(&games, cases))),
            Decision::Fails(values) if is_plain => {
                self.goal.confirm(values, &games).map_err(|cause| Obstacle { kind: cause.kind, ..unconfirmed() })
            }
            Decision::Fails(values) => match is_counterexample(self.goal, &values, CONFIRMING_STEPS) {
                Some(true) => Ok(Attempt::RefutedSomewhere(values)),
                _ => Err(unconfirmed()),
            },
        }
    }

    fn matched(self, base: Base, reading: &Reading) -> Work<Attempt> {
        let logic = &self.logic(base, LEARNING_STEPS);
        let games = ClaimGames::new(self, logic, Source::Stated);
        (matching::equates_answers(logic, reading)? && reading.has_case(self.goal, logic)?)
            .then_some(())
            .ok_or_else(unsettled)?;
        games.reach(logic, &reading.asked).and_then(|()| matching::prove(&games, reading)).map(Attempt::Proved)
    }
}

/// The bases to try, first the one that the claim's functions suggest.
fn bases(rules: &Rules, claim: &Claim) -> Vec<Base> {
    let mut left: Vec<&Expr> = claim.clauses.iter().map(|clause| clause.expr()).chain([&claim.body.expr]).collect();
    let (mut seen, mut bases) = (vec![false; rules.defs.len()], vec![Base::Binary, Base::Fibonacci]);
    while let Some(expr) = left.pop() {
        expr.walk(&mut |inner| match inner.kind {
            ExprKind::Builtin(Builtin::IsFibonacci | Builtin::FloorPhi, _) => {
                bases = vec![Base::Fibonacci, Base::Binary]
            }
            ExprKind::Builtin(Builtin::Isqrt, _) if !bases.contains(&Base::Pell) => bases.push(Base::Pell),
            ExprKind::Call(def, _) if !std::mem::replace(&mut seen[def], true) => left.push(&rules.defs[def].body.expr),
            _ => {}
        });
    }
    bases
}
