//! The library's public face. Its types are its own, so that the layers below are free to change.

mod results;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use results::{ClaimReport, Move, Solution, Value};

use crate::base::audit::{Mismatch, Trust};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Error;
use crate::base::limits::{Budget, DEFAULT_MAX_MEMORY};
use crate::interp::{Outcome, Overrides};
use crate::lang::shipped;
use crate::query::claims::Judge;
use crate::query::solution::Wanted;
use crate::query::{Job, Program, Session, Setup};
use crate::render::page::Page;
use crate::render::{Style, diagnostic};
use crate::solve::Engine;

/// How a [`Game`] is solved. The limits apply to each call on it.
///
/// ```
/// let mut options = whowins::Options::default();
/// options.timeout = Some(std::time::Duration::from_secs(10));
/// let game = whowins::Game::shipped("siege")?.with_options(options);
/// # Ok::<(), whowins::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// [`Engine::Auto`] by default.
    pub engine: Engine,
    /// None by default.
    pub timeout: Option<Duration>,
    /// The bytes that the solvers' tables may take: 4 GiB by default.
    pub max_memory: usize,
    /// The positions that one solve may meet: any number by default.
    pub max_positions: Option<u64>,
    /// How many cases of an endless claim without a proof are searched. By default a million, or
    /// as many as three seconds allow.
    pub max_cases: Option<u64>,
    /// Whether the interpreter checks every result of compiled code, and not only a sample. Off by default.
    pub verify: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            engine: Engine::Auto,
            timeout: None,
            max_memory: DEFAULT_MAX_MEMORY,
            max_positions: None,
            max_cases: None,
            verify: false,
        }
    }
}

/// Checked rules, with overrides and options. Clones are cheap, and can go to other threads.
///
/// Each call solves afresh, and the questions within one call share their work. So to ask about
/// many positions, give [`Game::eval`] a comprehension.
#[derive(Clone)]
pub struct Game {
    program: Arc<Program>,
    given: Overrides,
    options: Options,
    /// Once an audit has failed on these rules, they are compiled no more.
    mismatch: Arc<OnceLock<Mismatch>>,
}

impl Game {
    /// Reads rules from text.
    pub fn parse(rules: &str) -> Result<Game, Error> {
        Game::from_bytes("rules", rules.as_bytes())
    }

    /// Reads the bytes of a rule file, which messages call `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Game, Error> {
        let program = Arc::new(Program::load(name, bytes)?);
        Ok(Game { program, given: Vec::new(), options: Options::default(), mismatch: Arc::default() })
    }

    /// One of the games that `whowins list` names.
    pub fn shipped(name: &str) -> Result<Game, Error> {
        Game::from_bytes(name, shipped::require(name).map_err(Diagnostic::unplaced)?.text.as_bytes())
    }

    /// The same rules with one name set, as by `NAME=VALUE` on the command line. `value` may be a
    /// number, a truth value, a [`Value`], or the text of an expression.
    pub fn with(&self, name: &str, value: impl std::fmt::Display) -> Result<Game, Error> {
        let mut game = self.clone();
        for (target, value) in self.program.given(&[format!("{name}={value}")], false, &self.setup())?.fixed {
            game.given.retain(|(other, _)| *other != target);
            game.given.push((target, value));
        }
        Ok(game)
    }

    /// The same rules and overrides, solved with other options.
    pub fn with_options(&self, options: Options) -> Game {
        Game { options, ..self.clone() }
    }

    /// What the `game` declaration says.
    pub fn title(&self) -> Option<&str> {
        self.program.rules().title.as_deref()
    }

    /// One name or two. In a [`Value`] a player is a place in this list.
    pub fn players(&self) -> &[String] {
        &self.program.rules().players
    }

    /// Messages on what is allowed in the rules but probably not meant. If a call has found
    /// compiled code wrong on these rules, and so has answered with the interpreter, the last says where.
    pub fn warnings(&self) -> Vec<String> {
        let warnings = self.program.checked.warnings.iter();
        let rendered = warnings.map(|warning| diagnostic::render(warning, &self.program.source, "", Style::PLAIN));
        rendered.chain(self.mismatch.get().map(Mismatch::to_string)).collect()
    }

    /// How the game ends for the player to move at the start.
    pub fn outcome(&self) -> Result<Outcome, Error> {
        self.program.require_moves()?;
        self.run(|job| {
            Session::new(job).at(None, &[]).and_then(|mut spot| spot.outcome()).map_err(|halt| job.program.error(halt))
        })
    }

    /// Who wins from the start, and with which moves.
    pub fn solve(&self) -> Result<Solution, Error> {
        self.program.require_moves()?;
        self.run(|job| Ok(Solution::new(job.rules, &job.solve(Wanted::DATA).map_err(|halt| job.program.error(halt))?)))
    }

    /// The value of an expression of the rule language, which may ask questions.
    pub fn eval(&self, expression: &str) -> Result<Value, Error> {
        self.run(|job| job.eval(expression)).map(|value| Value::new(&value))
    }

    /// Decides each `claim` and `refute`, in order. A limit makes a claim undecided; a fault is an error.
    pub fn check(&self) -> Result<Vec<ClaimReport>, Error> {
        self.run(|job| {
            let (mut judge, page) = (Judge::new(job), Page::new(&job.program.source));
            judge.max_cases = self.options.max_cases;
            let verdicts =
                job.rules.claims.iter().map(|claim| judge.decide(claim).map_err(|halt| job.program.error(halt)));
            verdicts.map(|verdict| Ok(ClaimReport::new(job.program, &page, &verdict?))).collect()
        })
    }

    fn setup(&self) -> Setup {
        let Options { engine, timeout, max_memory, max_positions, verify, .. } = self.options;
        let trust = if self.mismatch.get().is_some() { Trust::InterpreterOnly } else { Trust::verifying(verify) };
        Setup {
            budget: Budget::new(timeout, max_memory, max_positions).trusting(trust).running_on(engine.backend()),
            engine,
            ..Setup::default()
        }
    }

    fn run<T>(&self, work: impl for<'r> Fn(&'r Job<'r>) -> T) -> T {
        let warn = |mismatch| drop(self.mismatch.set(mismatch));
        self.setup().audited(warn, |setup| work(&Job::new(&self.program, self.given.clone(), setup)))
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Game").field("title", &self.program.title()).finish_non_exhaustive()
    }
}
