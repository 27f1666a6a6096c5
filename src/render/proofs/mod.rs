//! Proofs, written for a reader.

pub mod cases;

use super::paper::{Block, Paper};
use crate::query::Job;
use crate::query::proofs::Dossier;

/// The rules, and then a section for each claim that is proved or refuted.
pub fn paper(job: &Job<'_>, dossiers: &[&Dossier<'_>]) -> Paper {
    let mut blocks = Vec::new();
    for dossier in dossiers {
        blocks.push(Block::Heading(1, dossier.verdict.claim.text.as_str().into()));
        if let Some(Ok(certificate)) = &dossier.certificate {
            blocks.extend(cases::argument(job.rules, certificate));
        }
    }
    Paper { title: job.rules.title.clone().unwrap_or_else(|| job.rules.file.clone()), blocks }
}
