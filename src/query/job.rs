//! One piece of work on one rule file: its overrides, its limits and its threads' common ground.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::{Program, Session};
use crate::base::audit::{Mismatch, Trust};
use crate::base::halt::{Halt, Run};
use crate::base::limits::{Budget, Limit};
use crate::interp::{Interpreter, Overrides};
use crate::lang::rules::{Claim, Reads, Rules, Target};
use crate::prove::Goal;
use crate::solve::Engine;

/// How jobs are run, whatever the file.
#[derive(Clone, Default)]
pub struct Setup {
    pub budget: Budget,
    pub engine: Engine,
    /// Gets each line on which engine ran and why.
    pub on_note: Option<fn(&str)>,
    pub progress: Arc<Progress>,
    /// The process ends when time is up, so that freeing tables then would only delay it.
    pub ends_on_stop: bool,
}

impl Setup {
    /// Runs `work`. If an audit finds compiled code wrong meanwhile, the result is dropped, `warn` is
    /// told, and `work` runs again with the interpreter alone. The limits cover both runs together.
    pub fn audited<T>(&self, warn: impl FnOnce(Mismatch), mut work: impl FnMut(&Setup) -> T) -> T {
        let result = work(self);
        let Some(mismatch) = self.budget.take_mismatch() else { return result };
        drop(result);
        warn(mismatch);
        work(&self.interpreting())
    }

    /// The same, but nothing is compiled.
    pub fn interpreting(&self) -> Setup {
        Setup { budget: self.budget.trusting(Trust::InterpreterOnly), ..self.clone() }
    }
}

/// Rows or cases, for a progress display.
#[derive(Debug, Default)]
pub struct Progress {
    pub done: AtomicU64,
    /// 0 where it is not known.
    pub total: AtomicU64,
}

impl Progress {
    pub fn begin(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub fn advance(&self, more: u64) {
        self.done.fetch_add(more, Relaxed);
    }
}

pub struct Job<'p> {
    pub program: &'p Program,
    pub rules: &'p Rules,
    pub given: Overrides,
    pub setup: &'p Setup,
    pub budget: &'p Budget,
    /// The work in progress is no longer wanted.
    recalled: AtomicBool,
}

impl<'p> Job<'p> {
    pub fn new(program: &'p Program, given: Overrides, setup: &'p Setup) -> Job<'p> {
        Job { program, rules: program.rules(), given, setup, budget: &setup.budget, recalled: AtomicBool::new(false) }
    }

    /// An interpreter at the start, which answers questions from a session of its own.
    pub fn evaluator(&self) -> Run<Interpreter<'_, Session<'_>>> {
        let mut interp = Interpreter::new(self.rules, self.program.facts(None), self.budget, Session::new(self));
        interp.start(&self.given, &[])?;
        Ok(interp)
    }

    /// One of the file's claims, as the provers take it.
    pub fn goal<'a>(&'a self, claim: &'a Claim) -> Goal<'a> {
        let (facts, engine) = (self.program.all_facts(), self.setup.engine);
        Goal { rules: self.rules, facts, claim, given: &self.given, budget: self.budget, engine }
    }

    pub fn is_given(&self, target: Target) -> bool {
        self.given.iter().any(|(other, _)| *other == target)
    }

    /// Whether another value of `target` can make another game, with a solve of its own.
    pub fn changes_rules(&self, target: Target) -> bool {
        let Target::Param(wanted) = target else { return false };
        let mut read = self.program.facts(None).params.clone();
        for (index, param) in self.rules.params.iter().enumerate().rev() {
            if read.contains(&index) && !self.is_given(Target::Param(index)) {
                read.extend(Reads::of(&param.value.expr, &self.rules.defs).params);
            }
        }
        read.contains(&wanted)
    }

    /// Time is up, or the user has interrupted.
    pub fn is_over(&self) -> bool {
        matches!(self.budget.poll(), Err(Limit::Time | Limit::Interrupted))
    }

    /// Calls off the work on every thread, until [`Job::end_recall`]. Engines see it as the stop
    /// signal for memory, which is the one that can be lowered again.
    pub(super) fn recall(&self) {
        self.recalled.store(true, SeqCst);
        self.budget.stop(Limit::Memory);
    }

    pub(super) fn end_recall(&self) {
        if self.recalled.swap(false, SeqCst) {
            self.budget.resume();
        }
    }

    /// Whether `halt` comes of a recall.
    pub(super) fn was_recalled(&self, halt: &Halt) -> bool {
        matches!(halt, Halt::Limit(Limit::Memory) | Halt::Paused) && self.recalled.load(SeqCst)
    }

    /// Lowers the stop signal once memory has been given back. A recall stays in force.
    pub(super) fn resume(&self) {
        self.budget.resume();
        if self.recalled.load(SeqCst) {
            self.budget.stop(Limit::Memory);
        }
    }

    /// Runs work that an answer can do without. It halts with `Halt::Paused` when `time` is up.
    pub fn within<T>(&self, time: Duration, work: impl FnOnce() -> Run<T>) -> Run<T> {
        let (alive, waiting) = mpsc::channel::<()>();
        let result = std::thread::scope(|scope| {
            let alarm = move || {
                if waiting.recv_timeout(time) == Err(mpsc::RecvTimeoutError::Timeout) {
                    self.recall();
                }
            };
            let _alive = alive;
            std::thread::Builder::new().spawn_scoped(scope, alarm).map_err(|_| Halt::Paused)?;
            work()
        });
        let result = result.map_err(|halt| if self.was_recalled(&halt) { Halt::Paused } else { halt });
        self.end_recall();
        result
    }
}

/// Decides when a batch of questions stops trying, after some have run into limits.
#[derive(Default)]
pub(super) struct Stamina {
    out_of_memory: u32,
}

impl Stamina {
    /// Filling the memory takes long, and the questions that follow are seldom smaller.
    const MEMORY_FAILURES_IN_A_ROW: u32 = 3;

    pub fn answered(&mut self) {
        self.out_of_memory = 0;
    }

    /// Whether the next question is worth asking, after one that met `limit`.
    pub fn outlasts(&mut self, limit: Limit) -> bool {
        self.out_of_memory += u32::from(limit == Limit::Memory);
        !matches!(limit, Limit::Time | Limit::Interrupted) && self.out_of_memory < Self::MEMORY_FAILURES_IN_A_ROW
    }
}
