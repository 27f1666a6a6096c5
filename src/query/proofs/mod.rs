//! Gathers all that a written proof needs.

use super::Job;
use super::claims::{Judge, Status, Verdict};
use crate::base::halt::Run;
use crate::lang::rules::Claim;
use crate::prove::Obstacle;
use crate::prove::certificate::{self, Certificate};

/// What is known about one claim.
pub struct Dossier<'r> {
    pub verdict: Verdict<'r>,
    /// `None` unless the claim is proved.
    pub certificate: Option<Result<Certificate, Obstacle>>,
}

/// Halts only for a fault.
pub fn gather<'r>(job: &'r Job<'r>, judge: &mut Judge<'r>, claim: &'r Claim) -> Run<Dossier<'r>> {
    let verdict = judge.decide(claim)?;
    let certificate = (verdict.status == Status::Proved).then(|| certificate::find(&job.goal(claim)));
    Ok(Dossier { verdict, certificate })
}
