//! Runs the long loops of claims and `eval` as compiled code.

mod audit;
mod windows;

use super::specialize::{TaskCode, specialize_task};
use super::{Executable, Refusal, Task};
use crate::base::audit::Trust;
use crate::base::limits::MAX_LIST_ITEMS;
use crate::interp::{Interpreter, Oracle, Value};
use crate::lang::rules::Slot;
use audit::FirstCase;
use windows::{CaseWindow, Windowed};

const CLOSER_LOOK: Refusal = "a case needs a closer look";

/// A compiled loop, which can be run on all its cases or on a few.
struct CompiledLoop<'r> {
    code: Executable,
    is_list: bool,
    is_truth: bool,
    /// Works out what the code leaves to the interpreter.
    helper: Interpreter<'r>,
    words: Vec<i64>,
    /// For an `all` or `any`: where each window's binder stood when the loop ended.
    stopped_at: Vec<i64>,
}

/// The value of a loop within `interp`'s frame. Whatever keeps compiled code from giving it, a
/// fault or a false case included, leaves the loop to the interpreter. `names` are those of the
/// binders, where they are known.
pub fn run_task<O: Oracle>(
    interp: &mut Interpreter<'_, O>,
    task: Task<'_>,
    names: &[(String, Slot)],
) -> Result<Value, Refusal> {
    match interp.budget.trust {
        Trust::Sampled => {}
        Trust::Verified => return Err("every case is to be verified"),
        Trust::InterpreterOnly => return Err(super::DISTRUSTED),
    }
    let windowed = Windowed::new(interp, task).ok_or("it is no loop")?;
    let first_case = FirstCase::new(interp, &windowed)?;
    let mut helper = interp.without_questions();
    let TaskCode { terms, code, is_list, is_truth } =
        specialize_task(&mut helper, interp.frame().to_vec(), windowed.task(), &windowed.inputs())?;
    let code = Executable::compile(interp.budget, &terms, &code)?;
    // Pages that are never written cost nothing.
    let words = vec![0i64; if is_list { MAX_LIST_ITEMS.min(interp.budget.spare_memory() / 64) } else { 1 }];
    let stopped_at = vec![0; windowed.windows()];
    let mut compiled = CompiledLoop { code, is_list, is_truth, helper, words, stopped_at };
    let value = compiled.run(interp, &vec![CaseWindow::OPEN; windowed.windows()]).ok_or(CLOSER_LOOK)?;
    crate::base::fuel::exempt(|| first_case.audit(interp, &mut compiled, &value, names))
        .map_err(|_| "the work was stopped")?;
    Ok(value)
}

impl CompiledLoop<'_> {
    fn run<O: Oracle>(&mut self, interp: &mut Interpreter<'_, O>, windows: &[CaseWindow]) -> Option<Value> {
        let mut ends: Vec<i64> = windows.iter().flat_map(|window| [window.first, window.last]).collect();
        let buffers = &mut [&mut self.words, &mut ends, &mut self.stopped_at].map(|words| words.as_mut_slice().into());
        let written = self.code.run_asking(&mut self.helper, &mut interp.oracle, buffers).ok()?;
        let typed = |word: &i64| if self.is_truth { Value::Bool(*word != 0) } else { Value::Int(*word) };
        let mut values = self.words[..written as usize].iter().map(typed);
        if self.is_list { Some(Value::list(values.collect())) } else { values.next() }
    }
}
