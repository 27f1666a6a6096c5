//! Decides how much of a compiled program's work the interpreter repeats.
//!
//! The program earns credit for its work, counted in the nanoseconds that such work takes at least,
//! and the interpreter's steps spend it. No clock takes part, so on one thread the sample is the same on every run.

use crate::base::audit::{Mismatch, Trust};
use crate::base::halt::{Halt, Run};
use crate::base::limits::{Budget, Limit};
use crate::interp::{Interpreter, Oracle, Position};

/// The credit that one step of the interpreter costs. The step itself takes under 3% of that time.
const STEP_PRICE: u64 = 1400;
/// The credit for compiling a program to machine code: once, and for each instruction. A program
/// on the VM gets as much, so that the sample is the same on both back ends.
const COMPILING: u64 = 600_000;
const EACH_INSTRUCTION: u64 = 1_500;
/// The credit for starting a job. Its first program gets all of this, the second half as much, and so on.
const STARTING: u64 = 3_000_000;
/// The steps that the first check may take.
const FIRST_STEP_LIMIT: u64 = 128;
/// Setting up a check is charged as this many steps.
const OVERHEAD: u64 = 16;
/// Once the credit is there, a check waits for at most this many uses of the program.
const LONGEST_WAIT: u64 = 64;
const SEED: u64 = 0x5eed;

pub struct Auditor {
    checks_all: bool,
    random: fastrand::Rng,
    credit: u64,
    /// The steps that the next check may take. It doubles when they are too few, so that credit is
    /// saved up for large positions.
    step_limit: u64,
    /// Calls of [`Auditor::is_due`], and the count at which the next check may come.
    uses: u64,
    next_use: u64,
}

impl Auditor {
    /// An auditor without credit, such as for a further thread that runs a program which is already audited.
    pub fn new(budget: &Budget) -> Auditor {
        let (checks_all, random) = (budget.trust == Trust::Verified, fastrand::Rng::with_seed(SEED));
        Auditor { checks_all, random, credit: 0, step_limit: FIRST_STEP_LIMIT, uses: 0, next_use: 0 }
    }

    /// The auditor of a new program with this many instructions. It starts with the credit for compiling.
    pub fn of_program(budget: &Budget, instructions: usize) -> Auditor {
        let credit = STARTING / budget.audit().count_program() + COMPILING + EACH_INSTRUCTION * instructions as u64;
        Auditor { credit, ..Auditor::new(budget) }
    }

    pub fn checks_all(&self) -> bool {
        self.checks_all
    }

    #[inline]
    pub fn earn(&mut self, nanoseconds: u64) {
        self.credit = self.credit.saturating_add(nanoseconds);
    }

    /// Whether the credit pays for another check.
    #[inline]
    pub fn is_funded(&self) -> bool {
        self.credit >= self.step_limit * STEP_PRICE
    }

    /// Counts one use of the program, and says whether to check its result. The first uses are all
    /// checked, and later ones at growing, random intervals.
    #[inline]
    pub fn is_due(&mut self, nanoseconds: u64) -> bool {
        self.earn(nanoseconds);
        self.uses += 1;
        self.checks_all || self.uses >= self.next_use && self.is_funded() && self.set_next_use()
    }

    #[cold]
    fn set_next_use(&mut self) -> bool {
        self.next_use = self.uses + 1 + self.random.u64(0..=(self.uses / 4).min(LONGEST_WAIT));
        true
    }

    /// An auditor without credit, which can draw random numbers while this one is borrowed for a check.
    pub fn fork(&mut self) -> Auditor {
        Auditor { random: self.random.fork(), credit: 0, ..*self }
    }

    /// A number below `count`, which is not 0, each as likely as any other.
    pub fn any_below(&mut self, count: u64) -> u64 {
        self.random.u64(0..count)
    }

    /// A number below `count`, which is not 0, with each number of digits about as likely as any other.
    pub fn any_size_below(&mut self, count: u64) -> u64 {
        let dropped_digits = self.random.u32(0..=count.ilog2());
        self.random.u64(0..count >> dropped_digits)
    }

    /// Runs `work` on the interpreter, which halts with `Halt::Paused` at the step limit.
    pub fn metered<'r, O: Oracle, T>(
        &mut self,
        interp: &mut Interpreter<'r, O>,
        work: impl FnOnce(&mut Interpreter<'r, O>) -> Run<T>,
    ) -> Run<T> {
        let host = interp.budget.host();
        let (began, step_limit) = (host.now(), if self.checks_all { u64::MAX } else { self.step_limit });
        // The size of a sample depends on what other threads have compiled, so it burns no fuel.
        let check = || interp.with_fuel(step_limit, work);
        let (result, spent) = if self.checks_all { check() } else { crate::base::fuel::exempt(check) };
        self.credit = self.credit.saturating_sub((spent + OVERHEAD).saturating_mul(STEP_PRICE));
        if spent == step_limit {
            self.step_limit *= 2;
        }
        interp.budget.audit().count_check(host.now().saturating_sub(began));
        result
    }

    /// Checks what compiled code found for a position. `agrees` compares it with what the
    /// interpreter finds. Compiled code met no fault there, so a fault is a disagreement too.
    pub fn check<'r>(
        &mut self,
        interp: &mut Interpreter<'r>,
        position: &Position,
        agrees: impl FnOnce(&mut Interpreter<'r>) -> Run<bool>,
    ) -> Result<(), Limit> {
        match self.metered(interp, agrees) {
            Err(Halt::Limit(stop)) if stop.is_stop() => Err(stop),
            Ok(true) | Err(Halt::Paused | Halt::Limit(_)) => Ok(()),
            Ok(false) | Err(_) => {
                let Interpreter { rules, facts, .. } = *interp;
                let param =
                    |index: &usize| format!(", {} = {}", rules.params[*index].name, interp.params()[*index].brief());
                let params: String = facts.params.iter().map(param).collect();
                Err(Auditor::object(interp, format!("in the position {}{params}", position.describe(rules, facts))))
            }
        }
    }

    /// Records a disagreement and stops the job. Returns the limit with which the work unwinds.
    #[cold]
    pub fn object<O>(interp: &Interpreter<'_, O>, place: String) -> Limit {
        interp.budget.stop_for(Mismatch { file: interp.rules.file.clone(), place })
    }
}
