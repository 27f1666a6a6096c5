//! Questions about the start: `solve`, `eval` and `stats`.

use std::io::{self, Write};

use super::context::Sealed;
use super::{Context, Error, Format, Move, Outcome, Report, Request, Rules, Style, Value};
use crate::interp;
use crate::query::solution::{self as inner, Wanted};
use crate::render::{solution, totals};

/// Who wins from the start, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solve {
    /// The game and its start.
    pub rules: Rules,
    /// Goes on until every best move is known, however long that takes. Off by default.
    pub all_moves: bool,
    /// Also looks for the length of best play and a line of it, which the text shows. On by default.
    pub line: bool,
}

/// The answer to [`Solve`]. Its formats are text, JSON and RON.
#[derive(Debug)]
pub struct Solved {
    rules: Rules,
    solved: inner::Solved,
}

impl Solve {
    /// With the defaults.
    pub fn new(rules: &Rules) -> Solve {
        Solve { rules: rules.clone(), all_moves: false, line: true }
    }
}

impl Request for Solve {
    type Answer = Solved;

    fn answer(&self, context: &mut Context, _: Sealed) -> Result<Solved, Error> {
        let wanted = if self.line { Wanted::TEXT } else { Wanted::DATA };
        let wanted = Wanted { patience: wanted.patience.filter(|_| !self.all_moves), ..wanted };
        context.run(&self.rules, |job| {
            Ok(Solved { rules: self.rules.fixing(job.given.clone()), solved: job.solve(wanted)? })
        })
    }
}

impl Solved {
    /// For the player to move.
    pub fn outcome(&self) -> Outcome {
        self.solved.outcome
    }

    /// The winner's name; `None` for a draw, and for a puzzle that cannot be solved.
    pub fn winner(&self) -> Option<&str> {
        self.solved.winner.map(|player| self.rules.players()[usize::from(player)].as_str())
    }

    /// In a game for points: the points of the player to move, minus the opponent's.
    pub fn margin(&self) -> Option<i64> {
        self.solved.margin
    }

    /// The moves that keep the win, the draw or the margin, in move order.
    pub fn best_moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.solved.best.moves.iter().map(|played| Move::new(&self.rules, played))
    }

    /// False if some moves stayed unknown, so that there may be more best moves.
    pub fn has_all_best_moves(&self) -> bool {
        self.solved.best.complete
    }

    /// The number of moves to the end under best play, if it came cheaply.
    pub fn plies(&self) -> Option<i64> {
        self.solved.story.plies
    }

    /// The first moves of a line of play that keeps the outcome, as far as they came cheaply.
    pub fn line(&self) -> impl ExactSizeIterator<Item = Move> {
        self.solved.story.line.moves.iter().map(|(_, played)| Move::new(&self.rules, played))
    }
}

impl Report for Solved {
    fn write_styled(&self, format: Format, style: Style, out: &mut dyn Write, _: Sealed) -> io::Result<()> {
        let Rules { program, fixed, .. } = &self.rules;
        let text = || solution::text(program, fixed, &self.solved, style);
        format.write(out, text, || solution::SolvedData(program.rules(), &self.solved))
    }

    fn is_complete(&self) -> bool {
        self.has_all_best_moves()
    }
}

/// The value of an expression of the rule language, which may ask questions such as `wins(pile = 7)`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Eval {
    /// The names that the expression can use.
    pub rules: Rules,
    /// As it would be written in a rule file.
    pub expression: String,
}

/// The answer to [`Eval`]. Its formats are text, JSON and RON.
#[derive(Debug)]
pub struct Evaluated(interp::Value);

impl Eval {
    /// For this expression.
    pub fn new(rules: &Rules, expression: &str) -> Eval {
        Eval { rules: rules.clone(), expression: expression.into() }
    }
}

impl Request for Eval {
    type Answer = Evaluated;

    fn answer(&self, context: &mut Context, _: Sealed) -> Result<Evaluated, Error> {
        context.call(&[&self.rules], |setup| self.rules.job(setup)?.eval(&self.expression).map(Evaluated))
    }
}

impl Evaluated {
    /// A copy of the value, in which a range is a list.
    pub fn value(&self) -> Value {
        Value::new(&self.0)
    }
}

impl Report for Evaluated {
    fn write_styled(&self, format: Format, _: Style, out: &mut dyn Write, _: Sealed) -> io::Result<()> {
        match format.notation() {
            Some(notation) => notation.write(out, &self.0),
            None if format == Format::Text => writeln!(out, "{}", self.0),
            None => Err(format.refusal()),
        }
    }
}

/// Solves every position that play can reach from the start, and counts them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stats {
    /// The game and its start.
    pub rules: Rules,
    /// Counts as one the positions that the file's `symmetry` takes to one another. Off by default.
    pub up_to_symmetry: bool,
}

/// The answer to [`Stats`]. Its formats are text, JSON and RON.
#[derive(Debug)]
pub struct Census {
    request: Stats,
    census: crate::solve::Census,
}

impl Stats {
    /// With the defaults.
    pub fn new(rules: &Rules) -> Stats {
        Stats { rules: rules.clone(), up_to_symmetry: false }
    }
}

impl Request for Stats {
    type Answer = Census;

    fn answer(&self, context: &mut Context, _: Sealed) -> Result<Census, Error> {
        let census = context
            .run(&self.rules, |job| if self.up_to_symmetry { job.census_up_to_symmetry() } else { job.census() });
        Ok(Census { request: self.clone(), census: census? })
    }
}

impl Census {
    /// How many positions there are.
    pub fn positions(&self) -> u64 {
        self.census.outcomes.iter().sum()
    }

    /// How many have this outcome for the player to move.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.census.outcomes[outcome as usize]
    }

    /// How many are first reached after 0, 1, 2, … moves.
    pub fn by_depth(&self) -> &[u64] {
        &self.census.by_depth
    }
}

impl Report for Census {
    fn write_styled(&self, format: Format, _: Style, out: &mut dyn Write, _: Sealed) -> io::Result<()> {
        let text = || totals::census_text(&self.request.rules.program, &self.census, self.request.up_to_symmetry);
        format.write(out, text, || totals::census_data(&self.census))
    }
}
