//! Gathers all that a written proof needs.

mod law;
mod one_heap;
mod picture;
mod refutation;
mod source;
mod strategy;

pub use one_heap::OneHeap;
pub use picture::Picture;
pub use refutation::Witness;
pub use source::{Speller, questions};
pub use strategy::StrategyBlock;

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
    /// For a proof about any number of heaps.
    pub one_heap: Option<OneHeap>,
    pub picture: Option<Picture>,
    pub strategy: Option<StrategyBlock>,
    /// For a refuted claim: the truth about the positions that its counterexample asks about.
    pub witnesses: Vec<Witness>,
}

/// Halts only for a fault. A dossier that `is_bare` has just the verdict and the certificate.
pub fn gather<'r>(job: &'r Job<'r>, judge: &mut Judge<'r>, claim: &'r Claim, is_bare: bool) -> Run<Dossier<'r>> {
    let verdict = judge.decide(claim)?;
    let certificate = (verdict.status == Status::Proved).then(|| certificate::find(&job.goal(claim)));
    let mut dossier =
        Dossier { verdict, certificate, one_heap: None, picture: None, strategy: None, witnesses: Vec::new() };
    if is_bare {
        return Ok(dossier);
    }
    if let Some(proof) = &dossier.verdict.proof {
        let certificate = dossier.certificate.iter().flatten().next();
        dossier.one_heap = one_heap::find(job, claim, proof);
        dossier.picture = picture::draw(job, claim);
        dossier.strategy = strategy::find(job, claim, proof, certificate);
    } else if dossier.verdict.status == Status::Refuted {
        dossier.witnesses = refutation::witnesses(job, &dossier.verdict);
    }
    Ok(dossier)
}
