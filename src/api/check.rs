//! `check`

use std::fmt;
use std::io::{self, Write};

use rustc_hash::FxHashSet;
use serde_json::Value as Json;

use super::context::Sealed;
use super::results::named;
use super::{Context, Diagnostic, Error, Failure, Format, Outlet, Report, Request, Rules, Status, Style, Value};
use crate::query::Job;
use crate::query::claims::{Judge, Verdict};
use crate::render::automata::{self, ClaimAutomata};
use crate::render::claims::{self, ClaimCounts};
use crate::render::data::List;

/// Decides each `claim` and `refute`, in order. A limit makes a claim undecided; a fault is an error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// The file that holds the claims.
    pub rules: Rules,
}

/// The answer to [`Check`]. Its formats are text, JSON and RON, and DOT for the automata behind its proofs.
pub struct Claims {
    rules: Rules,
    pub(super) reports: Vec<ClaimReport>,
    data: Vec<Json>,
    automata: Vec<ClaimAutomata>,
}

/// How a `claim` or a `refute` came out. It displays as `whowins check` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClaimReport {
    /// The text in quotes.
    pub claim: String,
    /// Whether the statement is true, whichever was expected.
    pub status: Status,
    /// A `claim` holds or is proved, or a `refute` is refuted.
    pub as_expected: bool,
    /// The name and value of each binder, in the first case that is false.
    pub counterexample: Option<Vec<(String, Value)>>,
    /// The argument, if the status is [`Status::Proved`].
    pub proof: Option<String>,
    text: String,
}

impl Check {
    /// For all the claims of these rules.
    pub fn new(rules: &Rules) -> Check {
        Check { rules: rules.clone() }
    }
}

fn judge<'r>(job: &'r Job<'r>, max_cases: Option<u64>) -> Judge<'r> {
    let mut judge = Judge::new(job);
    judge.max_cases = max_cases;
    judge
}

impl Request for Check {
    type Answer = Claims;

    fn answer(&self, context: &mut Context, _: Sealed) -> Result<Claims, Error> {
        let (rules, max_cases) = (&self.rules, context.options.max_cases);
        context.call(&[rules], |setup| {
            let job = rules.job(setup)?;
            let mut judge = judge(&job, max_cases);
            let mut all = Claims { rules: rules.clone(), reports: Vec::new(), data: Vec::new(), automata: Vec::new() };
            for claim in &job.rules.claims {
                let verdict = judge.decide(claim).map_err(|halt| rules.program.error(halt))?;
                all.reports.push(ClaimReport::new(rules, &verdict));
                all.data.push(claims::data(&rules.program, &rules.lines, &verdict));
                all.automata.extend(ClaimAutomata::of(&rules.program, &verdict));
            }
            Ok(all)
        })
    }
}

impl Claims {
    /// One for each claim, in the order of the file.
    pub fn reports(&self) -> &[ClaimReport] {
        &self.reports
    }
}

impl Report for Claims {
    fn write_styled(&self, format: Format, style: Style, out: &mut dyn Write, _: Sealed) -> io::Result<()> {
        match (format, format.notation()) {
            (_, Some(notation)) => notation.write_list(out, &self.data),
            (Format::Dot, _) => automata::dot(out, &self.automata),
            (Format::Text, _) => {
                let mut tally = ClaimCounts::default();
                out.write_all(claims::heading(&self.rules.program, style).as_bytes())?;
                for report in &self.reports {
                    tally.count(report.status, report.as_expected);
                    out.write_all(report.text.as_bytes())?;
                }
                out.write_all(tally.text().as_bytes())
            }
            _ => Err(format.refusal()),
        }
    }

    fn is_complete(&self) -> bool {
        self.reports.iter().all(|report| report.status != Status::Undecided)
    }
}

impl fmt::Debug for Claims {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Claims").field("reports", &self.reports).finish_non_exhaustive()
    }
}

impl ClaimReport {
    fn new(rules: &Rules, verdict: &Verdict<'_>) -> ClaimReport {
        let names = || verdict.claim.binders.iter().map(|(name, _)| name);
        ClaimReport {
            claim: verdict.claim.text.clone(),
            status: verdict.status,
            as_expected: verdict.as_expected(),
            counterexample: verdict.findings.counterexample.as_ref().map(|case| named(names(), case)),
            proof: verdict.proof.as_ref().map(|proof| proof.reason.clone()),
            text: claims::text(&rules.program, &rules.lines, verdict, Style::PLAIN),
        }
    }
}

impl fmt::Display for ClaimReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.text.trim_end())
    }
}

/// Checks one file after another, and writes each claim's report as soon as it is decided. A fault in one claim
/// does not end the file.
pub(crate) struct CheckRun {
    pub tally: ClaimCounts,
    /// `None` for text.
    list: Option<List>,
    /// `None` unless they are to be saved.
    automata: Option<Vec<ClaimAutomata>>,
}

impl CheckRun {
    pub fn new(format: Format, keeps_automata: bool) -> CheckRun {
        let (list, automata) = (format.notation().map(List::new), keeps_automata.then(Vec::new));
        CheckRun { tally: ClaimCounts::default(), list, automata }
    }

    /// After a failed audit, only this file is checked again.
    pub fn file(&mut self, context: &mut Context, rules: &Rules, out: &mut impl Outlet) -> Result<(), Failure> {
        let (list, tally, saved) = (self.list.clone(), self.tally, self.automata.as_ref().map_or(0, Vec::len));
        let max_cases = context.options.max_cases;
        context.stream(rules, out, |setup, out| {
            (self.list, self.tally) = (list.clone(), tally);
            self.automata.iter_mut().for_each(|automata| automata.truncate(saved));
            let job = rules.job(setup)?;
            Ok(self.decide(rules, judge(&job, max_cases), out)?)
        })
    }

    fn decide<'r>(&mut self, rules: &'r Rules, mut judge: Judge<'r>, out: &mut impl Outlet) -> io::Result<()> {
        let (program, style, mut faults) = (&*rules.program, out.style(), FxHashSet::default());
        if self.list.is_none() {
            out.write_all(claims::heading(program, style).as_bytes())?;
        }
        for claim in &program.rules().claims {
            match judge.decide(claim) {
                Ok(verdict) => {
                    match &mut self.list {
                        Some(list) => list.push(out, &claims::data(program, &rules.lines, &verdict))?,
                        None => out.write_all(claims::text(program, &rules.lines, &verdict, style).as_bytes())?,
                    }
                    out.flush()?;
                    self.automata.iter_mut().for_each(|automata| automata.extend(ClaimAutomata::of(program, &verdict)));
                    self.tally.count(verdict.status, verdict.as_expected());
                }
                Err(mut halt) => {
                    if self.list.is_none() {
                        out.write_all(claims::faulty(claim, style).as_bytes())?;
                    }
                    out.release()?;
                    // Many claims may meet the same fault in the rules, which is shown once.
                    let place = halt.problem_mut().and_then(|problem| problem.labels.first().cloned());
                    if place.is_none_or(|place| faults.insert(place)) {
                        match halt.problem_mut() {
                            Some(problem) => out.tell(&rules.locate(problem)),
                            None => program.error(halt).diagnostics().iter().for_each(|problem| out.tell(problem)),
                        }
                    }
                    self.tally.faulty += 1;
                }
            }
        }
        Ok(())
    }

    pub fn has_automata(&self) -> bool {
        self.automata.as_ref().is_some_and(|automata| !automata.is_empty())
    }

    /// As JSON or RON, or else as DOT.
    pub fn write_automata(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let automata = self.automata.as_deref().unwrap_or_default();
        match format.notation() {
            Some(notation) => notation.write(out, &automata),
            None => automata::dot(out, automata),
        }
    }

    /// Ends the report. It is an error if the files were sound but had no claim.
    pub fn finish(&mut self, out: &mut dyn Write) -> Result<(), Failure> {
        if self.tally.claims() == 0 && self.tally.bad_files == 0 {
            let problem = Diagnostic::error("there is no claim to check");
            return Err(problem.help("add one, such as `claim \"the first player wins\": wins()`").into());
        }
        Ok(match &mut self.list {
            Some(list) => list.end(out),
            None => out.write_all(self.tally.text().as_bytes()),
        }?)
    }
}
