//! `prove`

use std::fmt;
use std::io::{self, Write};

use serde_json::Value as Json;

use super::context::Sealed;
use super::{Context, Diagnostic, Error, Format, Report, Request, Rules, Status, Style, grouped, printable};
use crate::lang::rules::Claim;
use crate::query::claims::Judge;
use crate::query::pattern::{self, Look, Standing, Study};
use crate::query::proofs::{self as dossiers, Dossier};
use crate::query::{Job, Setup};
use crate::render::paper::{self, Paper};
use crate::render::{claims, lean, patterns, proofs};

/// Writes out the proofs of endless claims. A limit makes a claim undecided; a fault is an error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prove {
    /// The file that holds the claims.
    pub rules: Rules,
    /// Takes only the claim with this text, or else the one claim whose text contains it.
    pub claim: Option<String>,
    /// In place of the file's claims, takes the law that [`Pattern`](super::request::Pattern) finds as these names grow.
    pub find: Vec<String>,
    /// Only the file for Lean is wanted, which has no picture or strategy.
    pub(crate) is_bare: bool,
}

/// The answer to [`Prove`]. Its formats are text, Markdown, HTML, LaTeX, Lean, JSON and RON.
///
/// A format that would hold no claim is refused; see [`Proofs::has`].
#[derive(Default)]
pub struct Proofs {
    reports: Vec<ProofReport>,
    paper: Paper,
    data: Vec<Json>,
    lean: Option<String>,
    undecided: Vec<Diagnostic>,
    /// On each decided claim that the file for Lean leaves out.
    not_in_lean: Vec<Diagnostic>,
}

/// What became of one claim.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProofReport {
    /// The text in quotes.
    pub claim: String,
    /// Proved, refuted or undecided. An undecided claim is in no format.
    pub status: Status,
    /// Whether the file for Lean states and proves it.
    pub in_lean: bool,
}

impl Prove {
    /// For all the endless claims of these rules.
    pub fn new(rules: &Rules) -> Prove {
        Prove { rules: rules.clone(), claim: None, find: Vec::new(), is_bare: false }
    }

    fn chosen<'r>(&self, claims: &'r [Claim]) -> Result<Vec<&'r Claim>, Diagnostic> {
        let endless: Vec<&Claim> = claims.iter().filter(|claim| claim.is_endless()).collect();
        let Some(text) = self.claim.as_deref() else {
            let help = "add one, such as `claim \"…\" for n in 0..: loses(n) <=> n % 4 == 0`, or use --find NAME";
            let problem = Diagnostic::error("there is no endless claim to prove").help(help);
            return if endless.is_empty() { Err(problem) } else { Ok(endless) };
        };
        let listing = |problem: String, choices: &[&Claim]| {
            let note = |problem: Diagnostic, claim: &&Claim| problem.note(quoted(&claim.text));
            choices.iter().fold(Diagnostic::error(problem), note)
        };
        let is_exact = claims.iter().any(|claim| claim.text == text);
        let fits = |claim: &&Claim| if is_exact { claim.text == text } else { claim.text.contains(text) };
        let fitting: Vec<&Claim> = endless.iter().copied().filter(fits).collect();
        match (fitting.len(), claims.iter().find(fits)) {
            (0, Some(finite)) => {
                let problem = Diagnostic::error(format!("the claim {} is not endless", quoted(&finite.text)));
                Err(problem.help("`whowins check` tries all its cases; a proof is for a range such as `n in 0..`"))
            }
            (0, None) => Err(listing(format!("no claim's text contains {}", quoted(text)), &endless)
                .help(if endless.is_empty() { "the file has no endless claim" } else { "give --claim one of these" })),
            (2.., _) if !is_exact => Err(listing(format!("several claims' texts contain {}", quoted(text)), &fitting)
                .help("give --claim more of the text")),
            _ => Ok(fitting),
        }
    }

    fn proofs<'r>(
        &self,
        rules: &Rules,
        job: &'r Job<'r>,
        claims: impl Iterator<Item = &'r Claim>,
        max_cases: Option<u64>,
    ) -> Result<Proofs, Error> {
        let (mut judge, mut all, mut decided) = (Judge::new(job), Proofs::default(), Vec::new());
        judge.max_cases = max_cases;
        for claim in claims {
            let dossier =
                dossiers::gather(job, &mut judge, claim, self.is_bare).map_err(|halt| rules.program.error(halt))?;
            all.enter(rules, &dossier);
            decided.extend((dossier.verdict.status != Status::Undecided).then_some(dossier));
        }
        let decided: Vec<&Dossier<'_>> = decided.iter().collect();
        let certified =
            decided.iter().filter_map(|it| Some((it.verdict.claim, it.certificate.as_ref()?.as_ref().ok()?)));
        let certified: Vec<_> = certified.collect();
        all.lean = (!certified.is_empty()).then(|| lean::file(job.program, &certified));
        all.data = decided.iter().map(|dossier| proofs::data(job, dossier)).collect();
        all.paper = proofs::paper(job, &decided);
        Ok(all)
    }

    /// Adds the laws' claims to the file. They name the overrides themselves.
    fn found(&self, setup: &Setup) -> Result<Proofs, Error> {
        let (source, arguments) = (&self.rules.program.source, [&self.find[..], &self.rules.settings].concat());
        let look = Look { effort: setup.budget.effort.max(1), ..Look::default() };
        let study = pattern::study(&self.rules.program, &arguments, look, setup)?;
        let laws: Vec<String> = study.proved_laws().iter().map(ToString::to_string).collect();
        if laws.is_empty() {
            return Ok(Proofs { undecided: vec![no_law(&study)], ..Proofs::default() });
        }
        let rules = Rules::from_bytes(&source.name, format!("{}\n{}\n", source.text, laws.join("\n")).as_bytes())?;
        let job = rules.job(setup)?;
        let added = job.rules.claims.iter().skip(self.rules.program.rules().claims.len());
        self.proofs(&rules, &job, added, None)
    }
}

impl Request for Prove {
    type Answer = Proofs;

    fn answer(&self, context: &mut Context, _: Sealed) -> Result<Proofs, Error> {
        let (rules, max_cases) = (&self.rules, context.options.max_cases);
        if self.find.is_empty() {
            let claims = self.chosen(&rules.program.rules().claims)?;
            context.call(&[rules], |setup| self.proofs(rules, &rules.job(setup)?, claims.iter().copied(), max_cases))
        } else if self.claim.is_some() {
            Err(Diagnostic::error("a proof is of a claim or of a law that is found, not of both").into())
        } else {
            context.call(&[rules], |setup| self.found(setup))
        }
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text))
}

fn no_law(study: &Study) -> Diagnostic {
    let checked = study.patterns.iter().filter_map(|pattern| match pattern.standing {
        Standing::Checked(bound) => Some(format!("{} That is only checked, up to {}.", pattern.words, grouped(bound))),
        Standing::Proved(_) => None,
    });
    let unexplained = study.searched.iter().filter(|searched| !searched.found).map(patterns::nothing_found);
    let problem = match study.stopped {
        Some(limit) => Diagnostic::limited("no law was proved", limit),
        None => Diagnostic::error("no law was proved").help("--effort N looks further, and gives a proof more work"),
    };
    checked.chain(unexplained).fold(problem, Diagnostic::note)
}

impl Proofs {
    /// Adds a claim's report, and what is to be said where it is left out.
    fn enter(&mut self, rules: &Rules, Dossier { verdict, certificate, .. }: &Dossier<'_>) {
        let (status, text) = (verdict.status, quoted(&verdict.claim.text));
        let in_lean = matches!(certificate, Some(Ok(_)));
        self.reports.push(ProofReport { claim: verdict.claim.text.clone(), status, in_lean });
        if status == Status::Undecided {
            let problem = Diagnostic::error(format!("{text} is undecided, so nothing is written for it"));
            self.undecided
                .push(claims::why_unsettled(&rules.lines, verdict).into_iter().fold(problem, Diagnostic::note));
        } else if status == Status::Refuted {
            let report = claims::text(&rules.program, &rules.lines, verdict, Style::PLAIN);
            self.not_in_lean.push(Diagnostic::remark(report.trim_end()));
        } else if let Some(Err(obstacle)) = certificate {
            let problem = Diagnostic::error(format!("{text} is proved, but not in a way that can be written for Lean"));
            let help = "the other formats have its proof: .txt, .md, .html and .tex";
            self.not_in_lean.push(problem.note(&obstacle.reason).help(help));
        }
    }

    /// One for each claim that was taken, in the order of the file. There is none if no law was found.
    pub fn reports(&self) -> &[ProofReport] {
        &self.reports
    }

    /// Whether there is anything to write in `format`.
    pub fn has(&self, format: Format) -> bool {
        match format {
            Format::Lean => self.lean.is_some(),
            Format::Text | Format::Markdown | Format::Html | Format::Latex | Format::Json | Format::Ron => {
                self.reports.iter().any(|report| report.status != Status::Undecided)
            }
            _ => false,
        }
    }

    /// Why `format` leaves claims out. For Lean this includes the counterexamples.
    pub fn omissions(&self, format: Format) -> Vec<Diagnostic> {
        self.not_in_lean.iter().filter(|_| format == Format::Lean).chain(&self.undecided).cloned().collect()
    }
}

impl Report for Proofs {
    fn write_styled(&self, format: Format, style: Style, out: &mut dyn Write, _: Sealed) -> io::Result<()> {
        let text = match (format, format.notation()) {
            _ if !self.has(format) => return Err(format.refusal()),
            (_, Some(notation)) => return notation.write_list(out, &self.data),
            (Format::Lean, _) => self.lean.clone().unwrap_or_default(),
            (Format::Markdown, _) => paper::markdown(&self.paper),
            (Format::Html, _) => paper::html(&self.paper),
            (Format::Latex, _) => paper::latex(&self.paper),
            _ => paper::text(&self.paper, style),
        };
        out.write_all(text.as_bytes())
    }

    fn is_complete(&self) -> bool {
        self.undecided.is_empty()
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.undecided.clone()
    }
}

impl fmt::Debug for Proofs {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Proofs").field("reports", &self.reports).finish_non_exhaustive()
    }
}
