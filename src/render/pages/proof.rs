//! One claim's proof in every format, for the workbench to show and to offer as downloads.

use serde_json::{Value as Json, json};

use crate::base::diagnostic::Diagnostic;
use crate::base::halt::Run;
use crate::lang::rules::Claim;
use crate::query::claims::Judge;
use crate::query::{Job, proofs as dossiers};
use crate::render::data::Notation;
use crate::render::{Style, lean, paper, proofs};

/// The files go by their endings.
pub fn json<'r>(job: &'r Job<'r>, claim: &'r Claim) -> Run<Json> {
    let dossier = dossiers::gather(job, &mut Judge::new(job), claim, false)?;
    let Some(certificate) = &dossier.certificate else {
        return Err(dossier.verdict.limit().map_or(Diagnostic::error("this claim has no proof").into(), Into::into));
    };
    let written = proofs::paper(job, &[&dossier]);
    let mut data = Vec::new();
    let listed = Notation::Json.write_list(&mut data, [proofs::data(job, &dossier)]);
    listed.map_err(|error| Diagnostic::error(error.to_string()))?;
    Ok(json!({
        "files": {
            "txt": paper::text(&written, Style::PLAIN),
            "md": paper::markdown(&written),
            "html": paper::html(&written),
            "tex": paper::latex(&written),
            "json": String::from_utf8_lossy(&data),
            "lean": certificate.as_ref().ok().map(|certificate| lean::file(job.program, &[(claim, certificate)])),
        },
        "whyNoLean": certificate.as_ref().err().map(|obstacle| &obstacle.reason),
    }))
}
