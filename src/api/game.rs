//! A short way to ask the commonest questions, each in a context of its own.

use super::request::{Check, Eval, Solve};
use super::{ClaimReport, Context, Error, Options, Outcome, Rules, Shell, Solution, Style, Value};

/// Checked rules, with overrides and options. Clones are cheap, and can go to other threads.
///
/// Each call solves afresh, and the questions within one call share their work. So to ask about
/// many positions, give [`Game::eval`] a comprehension, or use a [`Context`].
#[derive(Clone)]
pub struct Game {
    rules: Rules,
    options: Options,
}

impl Game {
    /// Reads rules from text.
    pub fn parse(rules: &str) -> Result<Game, Error> {
        Rules::parse(rules).map(Game::new)
    }

    /// Reads the bytes of a rule file, which messages call `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Game, Error> {
        Rules::from_bytes(name, bytes).map(Game::new)
    }

    /// One of the games that `whowins list` names.
    pub fn shipped(name: &str) -> Result<Game, Error> {
        Rules::shipped(name).map(Game::new)
    }

    fn new(rules: Rules) -> Game {
        Game { rules, options: Options::default() }
    }

    /// The same rules with one name set, as by `NAME=VALUE` on the command line. `value` may be a
    /// number, a truth value, a [`Value`], or the text of an expression.
    pub fn with(&self, name: &str, value: impl std::fmt::Display) -> Result<Game, Error> {
        let rules = self.rules.with(name, value);
        let mut fixed = self.context().call(&[&rules], |setup| rules.job(setup).map(|job| job.given))?;
        if let Some(new) = fixed.pop() {
            fixed.retain(|(target, _)| *target != new.0);
            fixed.push(new);
        }
        Ok(Game { rules: rules.fixing(fixed), ..self.clone() })
    }

    /// The same rules and overrides, solved with other options.
    pub fn with_options(&self, options: Options) -> Game {
        Game { options, ..self.clone() }
    }

    /// What the `game` declaration says.
    pub fn title(&self) -> Option<&str> {
        self.rules.title()
    }

    /// One name or two. In a [`Value`] a player is a place in this list.
    pub fn players(&self) -> &[String] {
        self.rules.players()
    }

    /// Messages on what is allowed in the rules but probably not meant. If a call has found
    /// compiled code wrong on these rules, and so has answered with the interpreter, the last says where.
    pub fn warnings(&self) -> Vec<String> {
        let warnings = self.rules.program.checked.warnings.iter();
        let rendered = warnings.map(|warning| self.rules.locate(warning).styled(Style::PLAIN));
        rendered.chain(self.rules.mismatch().map(ToString::to_string)).collect()
    }

    /// How the game ends for the player to move at the start.
    pub fn outcome(&self) -> Result<Outcome, Error> {
        self.context().outcome(&self.rules)
    }

    /// Who wins from the start, and with which moves.
    pub fn solve(&self) -> Result<Solution, Error> {
        let solved = self.context().ask(&Solve { line: false, ..Solve::new(&self.rules) })?;
        Ok(Solution {
            outcome: solved.outcome(),
            winner: solved.winner().map(String::from),
            margin: solved.margin(),
            best_moves: solved.best_moves().collect(),
            all_best_moves: solved.has_all_best_moves(),
        })
    }

    /// The value of an expression of the rule language, which may ask questions.
    pub fn eval(&self, expression: &str) -> Result<Value, Error> {
        Ok(self.context().ask(&Eval::new(&self.rules, expression))?.value())
    }

    /// Decides each `claim` and `refute`, in order. A limit makes a claim undecided; a fault is an error.
    pub fn check(&self) -> Result<Vec<ClaimReport>, Error> {
        Ok(self.context().ask(&Check::new(&self.rules))?.reports)
    }

    fn context(&self) -> Context {
        Context::for_shell(self.options.clone(), Shell { forgets: true, ..Shell::default() })
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Game").field("title", &self.rules.program.title()).finish_non_exhaustive()
    }
}
