//! Decides claims: case by case, or by a proof where the cases have no end.

mod cases;
mod explain;
mod parallel;

pub use explain::{Defeat, Explanation, Fact};

use super::session::run_compiled;
use super::{Job, Session};
use crate::base::audit::Trust;
use crate::base::diagnostic::Diagnostic;
use crate::base::fuel::{self, Fuel};
use crate::base::halt::{Halt, Run};
use crate::base::limits::Limit;
use crate::codegen::Auditor;
use crate::codegen::Task;
use crate::interp::{Interpreter, Oracle, Value};
use crate::lang::rules::{Claim, Clause, Reads};
use crate::prove::{self, Attempt, Obstacle, Obstacles, Proof};
use cases::Cases;

type Evaluator<'r> = Interpreter<'r, Session<'r>>;

/// How far an endless claim without a proof is searched, unless the user says.
const DEFAULT_CASES: u64 = 1_000_000;
const DEFAULT_FUEL: Fuel = Fuel::seconds(3);

/// The interpreter's steps for working a counterexample out again: a few milliseconds at least, a
/// second at most, and between these about what the cases before it took.
const LEAST_CONFIRMING_STEPS: u64 = 250_000;
const MOST_CONFIRMING_STEPS: u64 = 60_000_000;
const CONFIRMING_STEPS_A_CASE: u64 = 64;
/// After this many counterexamples that take it too long, it is asked about no more of finite claims.
const MAX_UNCONFIRMED: u32 = 16;

/// How a claim came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// True on the whole finite range.
    Holds,
    /// True on an endless range, by a proof.
    Proved,
    /// A counterexample was found.
    Refuted,
    /// Neither true nor false, within the limits.
    Undecided,
}

impl Status {
    /// `holds`, `proved`, `refuted` or `undecided`.
    pub fn name(self) -> &'static str {
        match self {
            Status::Holds => "holds",
            Status::Proved => "proved",
            Status::Refuted => "refuted",
            Status::Undecided => "undecided",
        }
    }
}

/// What a search of cases has found. A case is a value for each of the claim's binders.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// Cases found true.
    pub held: u64,
    /// Cases that a limit left unknown.
    pub open: u64,
    /// The first of those, with the values that were bound when the limit was met.
    pub first_open: Option<(Vec<Value>, Limit)>,
    /// A limit that ended the search.
    pub stopped: Option<Limit>,
    pub counterexample: Option<Vec<Value>>,
    /// Every case in which no endless binder is above this, or a list with more or larger items, has been tried.
    pub bound: Option<i64>,
    /// The search of an endless claim ended where the claim's own numbers left 64 bits.
    pub overflowed: bool,
}

#[derive(Clone, Debug)]
pub struct Verdict<'r> {
    pub claim: &'r Claim,
    pub status: Status,
    pub findings: Findings,
    pub proof: Option<Proof>,
    pub obstacle: Option<Obstacles>,
    /// Why the counterexample is one.
    pub explanation: Explanation,
}

impl Verdict<'_> {
    pub fn as_expected(&self) -> bool {
        self.status != Status::Undecided && (self.status == Status::Refuted) == self.claim.expects_counterexample
    }

    /// The limit that is to blame for an undecided claim.
    pub fn limit(&self) -> Option<Limit> {
        self.findings.stopped.or(self.findings.first_open.as_ref().map(|(_, limit)| *limit))
    }
}

/// Decides one file's claims, which share their solves.
pub struct Judge<'r> {
    job: &'r Job<'r>,
    interp: Evaluator<'r>,
    /// How many cases of an endless claim to search, however long that takes.
    pub max_cases: Option<u64>,
    /// Counterexamples that the interpreter alone could not get through.
    unconfirmed: u32,
    history: History,
}

/// What the evaluator's tables depend on, besides the claims so far.
#[derive(Clone, Copy, PartialEq)]
enum History {
    Nothing,
    EarlierCalls,
    /// One thread leaves in them the games that several threads solve elsewhere.
    Threads,
}

impl<'r> Judge<'r> {
    pub fn new(job: &'r Job<'r>) -> Judge<'r> {
        let history = if job.setup.tables.is_some() { History::EarlierCalls } else { History::Nothing };
        Judge { job, interp: evaluator(Session::new(job)), max_cases: None, unconfirmed: 0, history }
    }

    /// It makes no use of kept tables; see [`Session::isolated`].
    pub fn isolated(job: &'r Job<'r>) -> Judge<'r> {
        Judge { interp: evaluator(Session::isolated(job)), history: History::Nothing, ..Judge::new(job) }
    }

    /// Lets go of tables that could change how far an allowance reaches from one run to the next.
    fn isolate(&mut self) -> Run<()> {
        if self.history == History::Nothing {
            return Ok(());
        }
        (self.interp, self.history) = (evaluator(Session::isolated(self.job)), History::Nothing);
        self.start()
    }

    /// Halts only for a fault; a limit makes the claim undecided.
    pub fn decide(&mut self, claim: &'r Claim) -> Run<Verdict<'r>> {
        let began = Fuel::used();
        self.job.setup.progress.begin(0);
        let (findings, explanation) = Default::default();
        let mut verdict =
            Verdict { claim, status: Status::Undecided, findings, proof: None, obstacle: None, explanation };
        let is_endless = claim.is_endless();
        let searched = self.start().and_then(|()| match is_endless {
            true => self.prove_or_search(&mut verdict),
            false => self.search(claim, &mut verdict.findings),
        });
        match searched {
            Err(Halt::Limit(limit)) => verdict.findings.stopped = Some(limit),
            other => other?,
        }
        let findings = &verdict.findings;
        verdict.status = match &findings.counterexample {
            Some(case) => {
                // The prover has confirmed its own, and the search of an endless claim may take seconds anyway.
                match (is_endless, &verdict.obstacle) {
                    (true, None) => {}
                    (true, Some(_)) => self.confirm(claim, case, MOST_CONFIRMING_STEPS),
                    (false, _) if self.unconfirmed >= MAX_UNCONFIRMED => {}
                    (false, _) => {
                        let steps = findings.held.saturating_mul(CONFIRMING_STEPS_A_CASE);
                        self.confirm(claim, case, steps.clamp(LEAST_CONFIRMING_STEPS, MOST_CONFIRMING_STEPS));
                    }
                }
                // The verdict stands even where a closer look meets a limit.
                let _ = self.explain(claim, case, began.since(), &mut verdict.explanation);
                Status::Refuted
            }
            None if verdict.proof.is_some() => Status::Proved,
            None if is_endless || verdict.limit().is_some() => Status::Undecided,
            None if findings.held == 0 => return Err(no_cases(claim)),
            None => Status::Holds,
        };
        Ok(verdict)
    }

    /// The explanation may take a few times the work that `found` the counterexample.
    fn explain(&mut self, claim: &'r Claim, case: &[Value], mut found: Fuel, into: &mut Explanation) -> Run<()> {
        if self.history == History::Threads {
            // Which thread solved the case differs from run to run, so it is solved and measured here.
            self.isolate()?;
            let began = Fuel::used();
            self.interp.in_frame(claim.body.slots, |interp| {
                claim.binders.iter().zip(case).for_each(|((_, slot), value)| *interp.local(*slot) = value.clone());
                interp.eval(&claim.body.expr)
            })?;
            found = began.since();
        }
        self.job.within(DEFAULT_FUEL.max(found * 4), || into.fill(&mut self.interp, claim, case))
    }

    /// Where compiled code may have had a part in a counterexample, has the interpreter alone work
    /// it out again, if that takes at most `steps` steps.
    fn confirm(&mut self, claim: &Claim, case: &[Value], steps: u64) {
        let job = self.job;
        if job.budget.trust != Trust::Sampled || job.budget.audit().programs() == 0 {
            return;
        }
        match fuel::exempt(|| prove::is_counterexample(&job.goal(claim), case, steps)) {
            Some(true) => {}
            Some(false) => {
                let case = if case.is_empty() { String::new() } else { format!(", at {}", describe_case(claim, case)) };
                Auditor::object(&self.interp, format!("in the claim \"{}\"{case}", claim.text));
            }
            None => self.unconfirmed += 1,
        }
    }

    fn start(&mut self) -> Run<()> {
        self.interp.oracle.make_room();
        self.job.budget.poll()?;
        self.interp.start(&self.job.given, &[])
    }

    fn search(&mut self, claim: &Claim, findings: &mut Findings) -> Run<()> {
        if !fuel::is_rationed() && parallel::spans_games(self.job, claim) {
            self.history = History::Threads;
            if parallel::search(&mut self.interp, claim, findings)? {
                return Ok(());
            }
        }
        self.interp.in_frame(claim.body.slots, |interp| match compiled_cases(interp, claim) {
            Some(held) => {
                findings.held = held;
                Ok(())
            }
            None => Cases::new(claim, findings).all(interp),
        })
    }

    fn prove_or_search(&mut self, verdict: &mut Verdict<'r>) -> Run<()> {
        let (job, claim) = (self.job, verdict.claim);
        let attempt = prove::claim(&job.goal(claim));
        self.interp.oracle.make_room();
        match attempt {
            Attempt::Proved(proof) => verdict.proof = Some(proof),
            Attempt::Refuted(case) => verdict.findings.counterexample = Some(case),
            Attempt::RefutedSomewhere(case) => {
                let searched = self.search_growing(verdict);
                match verdict.findings.counterexample {
                    Some(_) => {
                        verdict.obstacle = Some(Obstacle::new("the first counterexample was searched for").into())
                    }
                    None => verdict.findings.counterexample = Some(case),
                }
                return searched;
            }
            Attempt::NoProof(obstacle) => {
                verdict.obstacle = Some(obstacle);
                return self.search_growing(verdict);
            }
        }
        Ok(())
    }

    fn search_growing(&mut self, verdict: &mut Verdict<'r>) -> Run<()> {
        self.isolate()?;
        let (claim, most) = (verdict.claim, self.max_cases.unwrap_or(DEFAULT_CASES));
        let mut cases = Cases::new(claim, &mut verdict.findings);
        let mut search = || self.interp.in_frame(claim.body.slots, |interp| cases.growing(interp, most));
        match self.max_cases {
            Some(_) => search(),
            None => self
                .job
                .within(DEFAULT_FUEL, search)
                .or_else(|halt| if halt == Halt::Paused { Ok(()) } else { Err(halt) }),
        }
    }
}

fn evaluator(session: Session<'_>) -> Evaluator<'_> {
    let job = session.job;
    Interpreter::new(job.rules, job.program.facts(None), job.budget, session)
}

/// The number of cases of a claim that has many, if compiled code finds that they all hold.
fn compiled_cases(interp: &mut Evaluator<'_>, claim: &Claim) -> Option<u64> {
    // Filters are left out of the count, since they may ask questions.
    let binders: Vec<Clause> =
        claim.clauses.iter().filter(|clause| !matches!(clause, Clause::Filter(_))).cloned().collect();
    let asks = binders.iter().any(|clause| Reads::of(clause.expr(), &interp.rules.defs).asks);
    let mut left = interp.oracle.patience().filter(|_| !asks)?;
    let few = interp.each_case(&binders, &mut |_| Ok(left.checked_sub(1).inspect(|less| left = *less).is_some()));
    (few == Ok(false))
        .then(|| run_compiled(interp, Task::Every(&claim.clauses, &claim.body.expr), &claim.binders))?
        .map(|cases| cases.int() as u64)
}

fn no_cases(claim: &Claim) -> Halt {
    let place = claim.clauses.iter().map(|clause| clause.expr().span).reduce(|first, last| first.to(last));
    Diagnostic::error("this claim has no cases, so it checks nothing")
        .label(place.unwrap_or(claim.text_span), "no values get through")
        .help("a range runs upwards, as in `1..20`, and a filter must let some values through")
        .into()
}

/// `i = 2, n = 53`
pub fn describe_case(claim: &Claim, case: &[Value]) -> String {
    let parts = claim.binders.iter().zip(case).map(|((name, _), value)| format!("{name} = {}", value.brief()));
    parts.collect::<Vec<String>>().join(", ")
}
