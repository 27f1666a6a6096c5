//! Turns a guess into a pattern, by adding its claim to the file and deciding it as `check` would.

use rustc_hash::FxHashMap;

use super::guess::Guess;
use super::region::calls;
use super::subject::Subject;
use super::{ClaimText, Series, Standing};
use crate::base::fuel::Fuel;
use crate::base::halt::{Halt, Run};
use crate::base::limits::Limit;
use crate::lang::rules::{Claim, Clause};
use crate::prove::{self, Attempt, Obstacle, ObstacleKind};
use crate::query::Job;
use crate::query::claims::{Judge, Status, describe_case};

/// The work allowed for a proof about outcomes. One about other answers has a quarter of it.
const PROOF_FUEL: Fuel = Fuel::seconds(4);
/// How often a check that is too slow is tried again on half the range.
const SHORTER_TRIES: usize = 3;

pub enum Examined {
    Stands(ClaimText, Standing),
    /// With a sentence that says why.
    Fails(String),
    /// There is too little evidence.
    Open,
}

pub struct Examiner<'r> {
    job: &'r Job<'r>,
    /// `None` where proofs may take any amount of work.
    proof_fuel: Option<Fuel>,
    /// By the claim's text; with the counterexample in words.
    attempts: FxHashMap<String, (Attempt, String)>,
}

/// Runs `work` on `allowance`, if there is one; see [`Job::within`].
pub fn rationed<T>(job: &Job<'_>, allowance: Option<Fuel>, work: impl FnOnce() -> Run<T>) -> Run<T> {
    match allowance {
        Some(allowance) => job.within(allowance, work),
        None => work(),
    }
}

/// Down to a multiple of the largest power of ten that goes into it `times` times.
pub fn rounded(number: i64, times: i64) -> i64 {
    number - number.rem_euclid(10i64.pow((number / times).max(1).ilog10()))
}

impl<'r> Examiner<'r> {
    pub fn new(job: &'r Job<'r>, effort: Option<u32>) -> Examiner<'r> {
        Examiner { job, proof_fuel: effort.map(|effort| PROOF_FUEL * effort), attempts: FxHashMap::default() }
    }

    /// Gives `work` the claim as the last of the file's, in a job without overrides. `None` if the
    /// file is then refused, or has a def in the place of a function or question that the claim means.
    fn with_claim<T>(
        &self,
        subject: &Subject<'_>,
        claim: &ClaimText,
        work: impl for<'p> FnOnce(&'p Job<'p>, &'p Claim) -> T,
    ) -> Option<T> {
        let program = self.job.program.extended(&claim.to_string())?;
        let job = Job::new(&program, Vec::new(), self.job.setup);
        let claim = program.rules().claims.last()?;
        let has_filter = claim.clauses.iter().any(|clause| matches!(clause, Clause::Filter(_)));
        let meant = subject.region.as_ref().filter(|_| has_filter).map_or(0, |region| region.calls());
        (calls(claim.clauses.iter().map(Clause::expr).chain([&claim.body.expr])) <= meant).then(|| work(&job, claim))
    }

    /// Tries the endless claim.
    pub fn prove(&mut self, subject: &Subject<'_>, guess: &Guess, series: Series) -> Examined {
        let Some(text) = guess.claim(subject, None) else { return Examined::Open };
        if !self.attempts.contains_key(&text.to_string()) {
            let allowance =
                self.proof_fuel.map(|allowance| if series == Series::Outcome { allowance } else { allowance / 4 });
            let attempt = self.with_claim(subject, &text, |job, claim| {
                let attempt = rationed(job, allowance, || Ok(prove::claim(&job.goal(claim))));
                let case = if let Ok(Attempt::Refuted(case) | Attempt::RefutedSomewhere(case)) = &attempt {
                    describe_case(claim, case)
                } else {
                    String::new()
                };
                Some((attempt.ok()?, case))
            });

            let untried = || (Attempt::NoProof(Obstacle::new("the claim could not be tried").into()), String::new());
            self.attempts.insert(text.to_string(), attempt.flatten().unwrap_or_else(untried));
        }
        match &self.attempts[&text.to_string()] {
            (Attempt::Proved(proof), _) => Examined::Stands(text, Standing::Proved(proof.clone())),
            (Attempt::Refuted(_) | Attempt::RefutedSomewhere(_), case) => {
                Examined::Fails(format!("In the sizes solved {}, but that rule fails at {case}.", guess.title))
            }
            (Attempt::NoProof(obstacles), _) => match obstacles.of_kind(ObstacleKind::Contradiction) {
                Some(why) => Examined::Fails(format!("In the sizes solved {}, but {}.", guess.title, why.reason)),
                None => Examined::Open,
            },
        }
    }

    /// Checks the claim up to `bound`; or up to less, where each try needs more than `allowance`.
    pub fn check(
        &self,
        subject: &Subject<'_>,
        guess: &Guess,
        bound: i64,
        allowance: Option<Fuel>,
    ) -> Result<Examined, Limit> {
        let halved = |bound: &i64| {
            Some(subject.greatest_low().midpoint(*bound).max(guess.believable_from)).filter(|next| next < bound)
        };
        let bounds = std::iter::successors(Some(bound).filter(|bound| *bound >= guess.believable_from), halved);
        let mut verdict = Examined::Open;
        for bound in bounds.take(1 + SHORTER_TRIES) {
            // A bound that an allowance chose reads better round.
            let round = rounded(bound, 10);
            let bound = if allowance.is_some() && round >= guess.believable_from { round } else { bound };
            let Some(text) = guess.claim(subject, Some(bound)) else { break };
            let status = self.with_claim(subject, &text, |job, claim| {
                rationed(job, allowance, || {
                    let verdict = Judge::isolated(job).decide(claim)?;
                    verdict.limit().map_or(Ok(verdict.status), |limit| Err(limit.into()))
                })
            });
            let why = match status {
                Some(Ok(Status::Holds)) => return Ok(Examined::Stands(text, Standing::Checked(bound))),
                Some(Err(Halt::Limit(limit))) => return Err(limit),
                Some(Err(Halt::Paused)) => "checking its claim took too long",
                _ => "its claim does not pass in this file, which may use a built-in name for something else",
            };
            verdict = Examined::Fails(format!("It seems that {}, but {why}.", guess.title));
            if status != Some(Err(Halt::Paused)) {
                break;
            }
        }
        Ok(verdict)
    }
}
