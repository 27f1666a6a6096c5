//! Answers the questions of one thread, keeping a solver for each game that they concern.

use rustc_hash::FxHashMap;

use super::family::Family;
use super::spot::{Asker, GameSolver, Spot};
use super::{Job, Tables};
use crate::base::fuel::{self, price};
use crate::base::halt::{Halt, Run};
use crate::base::limits::Limit;
use crate::codegen::{Task, run_task};
use crate::interp::{Interpreter, NoQuestions, Oracle, Overrides, Value};
use crate::ir::{Goals, SharedGoals};
use crate::lang::rules::{Expr, Question, Slot, Target};
use crate::solve::Engine;

/// The strategy (-1 for none), then the values of the params that play reads.
pub(super) type GameKey = Vec<Value>;

/// Solvers that earlier questions used, and later ones may.
pub(super) type Idle<'r> = FxHashMap<GameKey, Box<GameSolver<'r>>>;

const MAX_IDLE: usize = 1024;

/// Compiling a loop takes about as long as interpreting this many cases.
const WORTH_COMPILING: u64 = 30_000;

pub struct Session<'r> {
    pub job: &'r Job<'r>,
    /// Works out each question's params and position.
    starter: Interpreter<'r>,
    /// The params that were asked for when `starter` last worked out its own; `None` if that failed.
    asked_params: Option<Vec<(Target, Value)>>,
    current: Option<(GameKey, Box<GameSolver<'r>>)>,
    idle: Idle<'r>,
    /// The game of the last question. It is reused, so that no question allocates.
    pub(super) key: GameKey,
    shared_goals: SharedGoals,
    /// `None` where the job's setup rules one out.
    family: Option<Box<Family<'r>>>,
    /// Whether the last question went to the family.
    is_in_family: bool,
    /// Counts changes of solver, to tell which was used longest ago.
    switches: u64,
    /// See [`Oracle::keep_to_solved_games`].
    solved_games_only: bool,
    /// Where solvers come from, and go to when the session ends.
    kept: Option<&'r Tables>,
}

impl<'r> Session<'r> {
    /// It shares solvers with earlier and later sessions, if the job's setup keeps tables.
    pub fn new(job: &'r Job<'r>) -> Session<'r> {
        let mut session = Session::isolated(job);
        session.kept = job.setup.tables.as_ref();
        session
    }

    /// It starts from nothing and leaves nothing, so how far it gets on an allowance is the same on every call.
    pub fn isolated(job: &'r Job<'r>) -> Session<'r> {
        let starter = Interpreter::new(job.rules, job.program.facts(None), job.budget, NoQuestions);
        Session {
            job,
            starter,
            asked_params: None,
            current: None,
            idle: Idle::default(),
            key: Vec::new(),
            shared_goals: SharedGoals::default(),
            family: Family::suits(job).then(Box::default),
            is_in_family: false,
            switches: 0,
            solved_games_only: false,
            kept: None,
        }
    }

    /// The position that `asked` and the job's overrides describe, with the solver of its game.
    pub fn at(&mut self, strategy: Option<usize>, asked: &[(Target, Value)]) -> Run<Spot<'_, 'r>> {
        self.locate(strategy, asked, false, false)
    }

    /// As `at`, or a position that plays alike in a game with larger goals, whose solver serves more questions.
    /// Only its answers are of use: a fault must be sought again with `at`.
    pub fn alike(&mut self, strategy: Option<usize>, asked: &[(Target, Value)]) -> Run<Spot<'_, 'r>> {
        self.locate(strategy, asked, true, false)
    }

    /// As `alike`, or the position in rules that serve for many small games at once, where it has further state
    /// variables. After a halt for which [`Session::may_differ`] holds, the question must be asked with `at`.
    pub fn pooled(&mut self, strategy: Option<usize>, asked: &[(Target, Value)]) -> Run<Spot<'_, 'r>> {
        self.locate(strategy, asked, true, true)
    }

    /// Whether `halt`, if it comes from the last [`Session::pooled`], may be due to the game that stood in.
    pub(super) fn may_differ(&self, halt: &Halt) -> bool {
        self.job.may_be_shifted(halt) || self.is_in_family && !matches!(halt, Halt::Limit(limit) if limit.ends_run())
    }

    /// A hint that questions are coming about so many games, which lie between these.
    pub(super) fn foresee(&mut self, games: u64, corners: &[Overrides]) {
        let mut found = Vec::new();
        for corner in corners {
            if self.find_game(None, corner, true).is_ok() {
                found.push((self.key.clone(), self.starter.position.clone()));
            }
        }
        if let Some(family) = &mut self.family {
            family.foresee(self.job, games, found);
        }
    }

    /// Sets `self.key` and the starter's position, and gives the player to move and any goals that stand in.
    #[inline]
    fn find_game(&mut self, strategy: Option<usize>, asked: &[(Target, Value)], shares: bool) -> Run<(u8, Goals)> {
        let facts = self.job.program.facts(strategy);
        fuel::burn(price::QUESTION);
        self.start(asked)?;
        let turn = self.starter.position.turn;
        self.starter.position.reduce(facts);
        let shares = shares && strategy.is_none() && !self.job.races().is_empty();
        let goals = shares.then(|| self.shared_goals.shift(&mut self.starter)).flatten().unwrap_or_default();

        self.key.clear();
        self.key.push(Value::Int(strategy.map_or(-1, |index| index as i64)));
        self.key.extend(facts.params.iter().map(|index| goals.param(&self.starter, *index)));
        Ok((turn, goals))
    }

    fn locate(
        &mut self,
        strategy: Option<usize>,
        asked: &[(Target, Value)],
        shares: bool,
        pools: bool,
    ) -> Run<Spot<'_, 'r>> {
        self.is_in_family = false;
        let (job, (turn, goals)) = (self.job, self.find_game(strategy, asked, shares)?);
        let is_current = self.current.as_ref().is_some_and(|(key, _)| *key == self.key);
        if !is_current {
            self.lay_aside();
            self.is_in_family = pools && strategy.is_none() && self.joins_family();
            if !self.is_in_family {
                self.current = Some(self.switch(strategy, asked, &goals)?);
            }
        }
        let own = self.current.as_mut().map(|(_, solver)| &mut **solver);
        let GameSolver { lister, engine, .. } = own.or_else(|| self.family.as_mut()?.solver()).ok_or(Halt::Paused)?;
        let asker = Asker { job, engine, idle: &mut self.idle };
        Ok(Spot { job, asker, lister, position: &self.starter.position, turn })
    }

    /// Whether the family takes the game at hand. One that has a solver of its own keeps to that.
    fn joins_family(&mut self) -> bool {
        let Some(family) = &mut self.family else { return false };
        (family.is_at(&self.key) || !self.idle.contains_key(&self.key))
            && (!self.solved_games_only || family.has_met(&self.key))
            && family.takes(self.job, &self.key, &mut self.starter)
    }

    /// Params may be long lists, so they are worked out only when the question changes one.
    fn start(&mut self, asked: &[(Target, Value)]) -> Run<()> {
        let params = asked.iter().filter(|(target, _)| matches!(target.whole(), Target::Param(_)));
        if self.asked_params.as_ref().is_some_and(|before| before.iter().eq(params.clone())) {
            return self.starter.restart(&self.job.given, asked);
        }
        let mut kept = self.asked_params.take().unwrap_or_default();
        self.starter.start(&self.job.given, asked)?;
        kept.clear();
        kept.extend(params.cloned());
        self.asked_params = Some(kept);
        Ok(())
    }

    fn lay_aside(&mut self) {
        let Some((key, mut solve)) = self.current.take() else { return };
        if let Some(family) = self.family.as_mut().filter(|_| solve.laid_aside == 0) {
            family.solved_apart(solve.effort().fuel);
        }
        self.switches += 1;
        solve.laid_aside = self.switches;
        self.idle.insert(key, solve);
    }

    /// Finds or makes the solver for `self.key`.
    fn switch(
        &mut self,
        strategy: Option<usize>,
        asked: &[(Target, Value)],
        goals: &Goals,
    ) -> Run<(GameKey, Box<GameSolver<'r>>)> {
        if let Some(family) = self.family.as_mut().filter(|family| family.is_at(&self.key)) {
            family.give_up();
        }
        if let Some(entry) = self.idle.remove_entry(&self.key) {
            return Ok(entry);
        }
        if self.solved_games_only {
            return Err(Halt::Paused);
        }
        let job = self.job;
        let mut interp = Interpreter::new(job.rules, job.program.facts(strategy), job.budget, NoQuestions);
        interp.start(&job.given, asked)?;
        if !goals.0.is_empty() {
            interp = goals.interpreter(&interp, &self.starter.position)?;
        }
        let kept = self.kept.and_then(|tables| tables.take(job, &self.key));
        let is_short = || job.budget.spare_memory() < job.budget.max_memory / 4 * 3;
        if self.idle.len() >= MAX_IDLE || kept.is_none() && is_short() {
            self.drop_older_half();
        }
        let solve = match kept {
            Some(kept) => GameSolver::attach(interp, kept),
            None => GameSolver::new(interp, job.setup.engine),
        };
        Ok((self.key.clone(), Box::new(solve)))
    }

    fn drop_older_half(&mut self) {
        let mut times: Vec<u64> = self.idle.values().map(|solve| solve.laid_aside).collect();
        times.sort_unstable();
        if let Some(middle) = times.get(times.len() / 2) {
            self.idle.retain(|_, solve| solve.laid_aside >= *middle);
        }
    }

    /// If the stop signal is up for want of memory, drops every solver and lowers it. Returns
    /// whether it did.
    #[inline]
    pub fn make_room(&mut self) -> bool {
        let is_short = self.job.budget.stopped() == Some(Limit::Memory);
        if is_short {
            (self.current, self.idle) = Default::default();
            self.family.iter_mut().for_each(|family| family.drop_solver());
            self.job.setup.tables.as_ref().map(Tables::clear);
            self.job.budget.resume(Limit::Memory);
        }
        is_short
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        let (job, audit) = (self.job, self.job.budget.audit());
        let mut solvers: Vec<_> = self.idle.drain().collect();
        solvers.sort_unstable_by_key(|(_, solve)| solve.laid_aside);
        solvers.extend(self.current.take());
        // A panic may have left a table half written.
        let is_sound = !audit.has_failed() && !std::thread::panicking();
        if job.setup.ends_on_stop && job.is_over() && !audit.has_mismatch() {
            std::mem::forget(solvers);
        } else if let Some(tables) = self.kept.filter(|_| is_sound && job.budget.stopped() != Some(Limit::Memory)) {
            solvers.into_iter().for_each(|(key, solve)| tables.put(job, key, solve.detach()));
        }
    }
}

impl Oracle for Session<'_> {
    fn answer(&mut self, question: Question, overrides: &[(Target, Value)]) -> Run<Value> {
        let strategy = if let Question::WinsWith(index) = question { Some(index) } else { None };
        // Values are found by the parts of a board or a list, which further state would hide.
        match self
            .locate(strategy, overrides, true, question != Question::Value)
            .and_then(|mut spot| spot.answer(question))
        {
            Err(halt) if self.may_differ(&halt) => self.at(strategy, overrides)?.answer(question),
            answer => answer,
        }
    }

    fn patience(&self) -> Option<u64> {
        match self.job.setup.engine {
            Engine::Reference => None,
            Engine::Compiled | Engine::Portable => Some(2),
            _ => Some(WORTH_COMPILING),
        }
    }

    fn take_over(interp: &mut Interpreter<'_, Self>, expr: &Expr) -> Option<Value> {
        run_compiled(interp, Task::Value(expr), &[])
    }

    fn keep_to_solved_games(&mut self, on: bool) {
        self.solved_games_only = on;
    }
}

/// The value of a long loop in a claim or an expression, unless it is left to the interpreter.
pub(super) fn run_compiled(
    interp: &mut Interpreter<'_, Session<'_>>,
    task: Task<'_>,
    names: &[(String, Slot)],
) -> Option<Value> {
    let value = run_task(interp, task, names);
    if let Some(on_note) = interp.oracle.job.setup.on_note {
        on_note(&match &value {
            Ok(_) => "compiled a long loop over cases".into(),
            Err(reason) => format!("interpreted a long loop over cases, because {reason}"),
        });
    }
    value.ok()
}
