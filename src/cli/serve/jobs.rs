//! Runs each question on a thread of its own, within limits, for as long as someone waits for it.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value as Json;
use tokio::sync::{Semaphore, oneshot};

use crate::base::audit::Trust;
use crate::base::limits::{Budget, Limit};
use crate::cli::{console, memory};
use crate::query::Setup;
use crate::render::pages::bench::Request;
use crate::solve::Engine;

/// How many questions run at once; others wait their turn.
const SOLVING: usize = 4;
const QUICK: usize = 2;
const STACK_BYTES: usize = 16 << 20;
const TICK: Duration = Duration::from_millis(20);

/// What one request may spend.
pub struct Allowance {
    pub timeout: Duration,
    pub max_memory: usize,
    pub max_positions: Option<u64>,
    pub engine: Engine,
    pub trust: Trust,
}

pub struct Jobs {
    allowance: Allowance,
    solving: Arc<Semaphore>,
    quick: Arc<Semaphore>,
}

/// The server drops a request when its connection closes, and this then stops the work.
struct StopOnDrop(Budget);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop(Limit::Interrupted);
    }
}

impl Jobs {
    pub fn new(allowance: Allowance) -> Jobs {
        Jobs { allowance, solving: Arc::new(Semaphore::new(SOLVING)), quick: Arc::new(Semaphore::new(QUICK)) }
    }

    /// `None` if the thread could not start, or ended without an answer.
    pub async fn run(&self, request: Request) -> Option<String> {
        let queue = if request.is_quick() { &self.quick } else { &self.solving };
        let turn = queue.clone().acquire_owned().await.ok()?;
        let Allowance { timeout, max_memory, max_positions, engine, trust } = self.allowance;
        let budget = StopOnDrop(Budget::new(Some(timeout), max_memory, max_positions));
        let setup = Setup { budget: budget.0.trusting(trust).running_on(engine.backend()), engine, ..Setup::default() };
        let (sender, mut answer) = oneshot::channel();
        let work = move || {
            let _turn = turn;
            let _ = sender.send(Json::to_string(&setup.audited(console::mismatch, |setup| request.answer(setup))));
        };
        let (before, mut company) = (memory::resident().unwrap_or(0), 1);
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok()?;
        loop {
            if let Ok(answer) = tokio::time::timeout(TICK, &mut answer).await {
                return answer.ok();
            }
            // The engines count their tables; this catches what the interpreter holds besides.
            company = company.max(SOLVING + QUICK - self.solving.available_permits() - self.quick.available_permits());
            if memory::resident().unwrap_or(0).saturating_sub(before) > max_memory.saturating_mul(company) {
                budget.0.stop(Limit::Memory);
            }
        }
    }
}
