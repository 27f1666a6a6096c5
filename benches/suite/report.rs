//! Prints Markdown tables row by row, and then the failures.

use std::error::Error;
use std::process::ExitCode;

use crate::measure::{Measured, Measurement, if_finished};

/// The cell for a figure that does not apply or could not be computed.
pub const BLANK: &str = "-";

#[derive(Default)]
pub struct Report {
    /// The heading and header of a table that has no row yet.
    pending: Option<String>,
    failures: Vec<String>,
}

impl Report {
    /// Starts a table, which is left out if it gets no row.
    pub fn table(&mut self, title: &str, columns: &[&str]) {
        self.pending =
            Some(format!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len())));
    }

    pub fn row(&mut self, cells: &[&str]) {
        if let Some(header) = self.pending.take() {
            println!("{header}");
        }
        println!("| {} |", cells.join(" | "));
    }

    /// Passes a measurement on, or records why `program` gave none in `row`.
    pub fn check<T>(&mut self, row: &str, program: &str, measured: Result<T, Box<dyn Error>>) -> Option<T> {
        measured.map_err(|error| self.failures.push(format!("{row}, {program}: {error}"))).ok()
    }

    /// As `check`, but a run of `whowins` that meets a limit only misses its target.
    pub fn finished(&mut self, row: &str, program: &str, measured: Measured) -> Option<Measurement> {
        self.check(row, program, if_finished(measured)).flatten()
    }

    pub fn finish(self) -> ExitCode {
        println!();
        for failure in &self.failures {
            eprintln!("error: {failure}");
        }
        if self.failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

pub fn seconds(run: &Option<Measurement>) -> String {
    run.as_ref().map_or("no answer".into(), |run| format!("{:.3}", run.seconds))
}

pub fn mebibytes(run: &Option<Measurement>) -> String {
    peak(run).map_or(BLANK.into(), |peak| format!("{peak:.0}"))
}

/// The peak memory, beside its target in MiB if there is one.
pub fn mebibytes_within(run: &Option<Measurement>, target: Option<f64>) -> String {
    target.map_or(mebibytes(run), |target| format!("{} ({})", mebibytes(run), at_most(target, peak(run))))
}

fn peak(run: &Option<Measurement>) -> Option<f64> {
    run.as_ref().map(|run| run.peak_bytes as f64 / f64::from(1 << 20))
}

/// The time of `run` over that of `base`.
pub fn ratio(run: &Option<Measurement>, base: &Option<Measurement>) -> Option<f64> {
    Some(run.as_ref()?.seconds / base.as_ref()?.seconds)
}

/// A ratio, with a third decimal if it is below 1.
pub fn factor(ratio: Option<f64>) -> String {
    ratio.map_or(BLANK.into(), |ratio| format!("{ratio:.*}", if ratio < 1.0 { 3 } else { 2 }))
}

pub fn at_most(target: f64, figure: Option<f64>) -> String {
    format!("≤ {target}: {}", verdict(figure.map(|figure| figure <= target)))
}

pub fn at_least(target: f64, figure: Option<f64>) -> String {
    format!("≥ {target}: {}", verdict(figure.map(|figure| figure >= target)))
}

fn verdict(met: Option<bool>) -> &'static str {
    match met {
        Some(true) => "met",
        Some(false) => "**missed**",
        None => "unknown",
    }
}
