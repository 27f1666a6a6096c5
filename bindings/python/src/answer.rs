//! An answer, which writes itself as the command line would.

use std::io::ErrorKind;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use whowins::answer::{Claims, Proofs, Rows, Solved};
use whowins::{Format, Report};

use crate::columns;
use crate::errors::{Told, choice, told};

const FORMATS: [(&str, Format); 11] = [
    ("text", Format::Text),
    ("json", Format::Json),
    ("ron", Format::Ron),
    ("csv", Format::Csv),
    ("xlsx", Format::Xlsx),
    ("markdown", Format::Markdown),
    ("latex", Format::Latex),
    ("html", Format::Html),
    ("lean", Format::Lean),
    ("svg", Format::Svg),
    ("png", Format::Png),
];

pub fn format(name: &str) -> PyResult<Format> {
    choice("format", name, FORMATS)
}

/// Some kinds have more to tell than their formats.
pub enum Kind {
    Solved(Solved),
    Rows(Rows),
    Claims(Claims),
    Proofs(Proofs),
    Other(Box<dyn Report + Send + Sync>),
}

#[pyclass(frozen, module = "whowins._native")]
pub struct Answer(pub Kind);

impl Answer {
    pub fn of(report: impl Report + Send + Sync + 'static) -> Answer {
        Answer(Kind::Other(Box::new(report)))
    }

    fn report(&self) -> &dyn Report {
        match &self.0 {
            Kind::Solved(solved) => solved,
            Kind::Rows(rows) => rows,
            Kind::Claims(claims) => claims,
            Kind::Proofs(proofs) => proofs,
            Kind::Other(report) => &**report,
        }
    }
}

#[pymethods]
impl Answer {
    /// `None` if the answer has nothing in this format.
    fn render(&self, py: Python<'_>, name: &str) -> PyResult<Option<Vec<u8>>> {
        let (format, mut bytes) = (format(name)?, Vec::new());
        match py.detach(|| self.report().write(format, &mut bytes)) {
            Ok(()) => Ok(Some(bytes)),
            Err(error) if error.kind() == ErrorKind::Unsupported => Ok(None),
            Err(error) => Err(PyOSError::new_err(error.to_string())),
        }
    }

    fn is_complete(&self) -> bool {
        self.report().is_complete()
    }

    fn diagnostics(&self) -> Vec<Told> {
        self.report().diagnostics().iter().map(told).collect()
    }

    /// Of a solution: the length of best play, and its first moves.
    fn line(&self) -> (Option<i64>, Vec<String>) {
        let Kind::Solved(solved) = &self.0 else { return Default::default() };
        (solved.plies(), solved.line().map(|played| played.text).collect())
    }

    /// Of a table.
    fn columns(&self, py: Python<'_>) -> Vec<columns::Packed> {
        if let Kind::Rows(rows) = &self.0 { py.detach(|| columns::packed(rows)) } else { Vec::new() }
    }

    /// What `check` prints of each claim.
    fn claim_texts(&self) -> Vec<String> {
        let Kind::Claims(claims) = &self.0 else { return Vec::new() };
        claims.reports().iter().map(ToString::to_string).collect()
    }

    /// The text and the status of each claim that `prove` took.
    fn proved_claims(&self) -> Vec<(String, String)> {
        let Kind::Proofs(proofs) = &self.0 else { return Vec::new() };
        proofs.reports().iter().map(|it| (it.claim.clone(), format!("{:?}", it.status).to_lowercase())).collect()
    }

    /// Why the file for Lean leaves claims out.
    fn not_in_lean(&self) -> Vec<Told> {
        let Kind::Proofs(proofs) = &self.0 else { return Vec::new() };
        proofs.omissions(Format::Lean).iter().map(told).collect()
    }
}
