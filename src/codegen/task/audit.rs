//! Runs a compiled loop on small windows of its cases, and compares with the interpreter.

use super::windows::{CaseWindow, Windowed};
use super::{CLOSER_LOOK, CompiledLoop};
use crate::base::halt::{Halt, Run};
use crate::base::limits::Limit;
use crate::codegen::Auditor;
use crate::codegen::{LIMIT, Refusal, Task};
use crate::interp::{Interpreter, Oracle, Value};
use crate::lang::rules::{Reads, Slot};

/// The most steps that the first case may take. A loop of longer cases is left to the interpreter,
/// and the loops within them are compiled one by one.
const MAX_CASE_STEPS: u64 = 1 << 20;
/// CompiledLoop code takes at least a nanosecond for this many steps of the interpreter.
const STEPS_PER_NANOSECOND: u64 = 16;
/// How many values beyond its first the window of the innermost binder has.
const WIDENING: i64 = 3;

/// The interpreter's result for the first case, which is always compared.
pub struct FirstCase<'a> {
    windowed: &'a Windowed<'a>,
    first: Vec<CaseWindow>,
    expected: Run<Option<Value>>,
    steps: u64,
    /// How many values the first binder takes.
    rounds: u64,
}

impl<'a> FirstCase<'a> {
    pub fn new<O: Oracle>(
        interp: &mut Interpreter<'_, O>,
        windowed: &'a Windowed<'a>,
    ) -> Result<FirstCase<'a>, Refusal> {
        let ((first, rounds), _) = interp.with_fuel(MAX_CASE_STEPS, |interp| windowed.draw(interp, &mut |_| 0));
        let (expected, steps) = interp.with_fuel(MAX_CASE_STEPS, |interp| windowed.interpret(interp, &first));
        match expected {
            Err(Halt::Paused) => Err("one case is too long to audit"),
            Ok(None) | Err(Halt::Limit(_)) => Err(CLOSER_LOOK),
            _ => Ok(FirstCase { windowed, first, expected, steps, rounds }),
        }
    }

    /// `value` is what `compiled` has just given for all the cases.
    pub fn audit<O: Oracle>(
        &self,
        interp: &mut Interpreter<'_, O>,
        compiled: &mut CompiledLoop<'_>,
        value: &Value,
        names: &[(String, Slot)],
    ) -> Result<(), Limit> {
        // Solving a game afresh for one case could take as long as the loop did.
        interp.oracle.keep_to_solved_games(true);
        let found = self.find_disagreement(interp, compiled, value);
        interp.oracle.keep_to_solved_games(false);
        let Some(windows) = found else { return interp.budget.poll() };
        Err(Auditor::object(interp, format!("in a loop over cases, {}", self.windowed.describe(&windows, names))))
    }

    fn find_disagreement<O: Oracle>(
        &self,
        interp: &mut Interpreter<'_, O>,
        compiled: &mut CompiledLoop<'_>,
        value: &Value,
    ) -> Option<Vec<CaseWindow>> {
        let (windowed, mut auditor) = (self.windowed, Auditor::of_program(interp.budget, compiled.code.instructions));
        let ended_early = windowed.decisive().as_ref() == Some(value);
        if ended_early {
            let witness: Vec<CaseWindow> = compiled.stopped_at.iter().map(|place| CaseWindow::at(*place)).collect();
            let (expected, _) = interp.with_fuel(MAX_CASE_STEPS, |interp| windowed.interpret(interp, &witness));
            if differs(&expected, || Some(value.clone())) {
                return Some(witness);
            }
        }
        if differs(&self.expected, || compiled.run(interp, &self.first)) {
            return Some(self.first.clone());
        }
        // Cases beyond the one that ended the loop may ask questions that are far too hard.
        let asks = matches!(windowed.task(), Task::Value(expr) if Reads::of(expr, &interp.rules.defs).asks);
        if windowed.windows() == 0 || ended_early && asks {
            return None;
        }
        let cases = match (windowed.task(), value) {
            _ if ended_early => 0,
            (Task::Every(..), cases) => cases.int() as u64,
            (_, Value::List(_)) => value.len(),
            _ => self.rounds,
        };
        auditor.earn(cases.saturating_mul(self.steps) / STEPS_PER_NANOSECOND);
        self.sample(&mut auditor, interp, compiled)
    }

    /// Goes by turns to the last cases, to the first ones, to any, and to those of any size.
    fn sample<O: Oracle>(
        &self,
        auditor: &mut Auditor,
        interp: &mut Interpreter<'_, O>,
        compiled: &mut CompiledLoop<'_>,
    ) -> Option<Vec<CaseWindow>> {
        for round in 0u64.. {
            if !auditor.is_funded() || interp.budget.poll().is_err() {
                break;
            }
            let (mut random, mut windows) = (auditor.fork(), Vec::new());
            let mut choose = |len: u64| match round % 4 {
                0 => (len - 1).saturating_sub(WIDENING as u64 * (1 + round / 4)),
                1 => (round / 4 * (1 + WIDENING as u64)).min(len - 1),
                2 => random.any_below(len),
                _ => random.any_size_below(len),
            };
            let expected = auditor.metered(interp, |interp| {
                windows = self.windowed.draw(interp, &mut choose).0;
                windows.last_mut().into_iter().for_each(|inner| inner.last = (inner.last + WIDENING).min(LIMIT));
                self.windowed.interpret(interp, &windows)
            });
            if differs(&expected, || compiled.run(interp, &windows)) {
                return Some(self.narrowed(interp, compiled, windows));
            }
        }
        None
    }

    /// The single case of the innermost window that shows the disagreement, if one does.
    fn narrowed<O: Oracle>(
        &self,
        interp: &mut Interpreter<'_, O>,
        compiled: &mut CompiledLoop<'_>,
        windows: Vec<CaseWindow>,
    ) -> Vec<CaseWindow> {
        let Some((inner, outer)) = windows.split_last() else { return windows };
        let mut singles = (inner.first..=inner.last).map(|place| [outer, &[CaseWindow::at(place)]].concat());
        let shows = |single: &Vec<CaseWindow>| {
            let (expected, _) = interp.with_fuel(MAX_CASE_STEPS, |interp| self.windowed.interpret(interp, single));
            differs(&expected, || compiled.run(interp, single))
        };
        singles.find(shows).unwrap_or(windows)
    }
}

/// CompiledLoop code may decline to give a value, but one that it gives must be the interpreter's.
fn differs(expected: &Run<Option<Value>>, compiled: impl FnOnce() -> Option<Value>) -> bool {
    match expected {
        Err(Halt::Paused | Halt::Limit(_)) => false,
        _ => compiled().is_some_and(|found| !matches!(expected, Ok(Some(value)) if *value == found)),
    }
}
