//! Finds the pattern in a game's answers as some of its integers grow. No I/O.
//!
//! Positions are solved in order of size. Guesses are fitted to the smaller ones and tested on the
//! rest. A guess is reported only once its claim, added to the file, has been proved or checked.

mod beatty;
mod confirm;
mod finder;
mod formula;
mod grid;
mod guess;
mod laws;
mod names;
mod nim_sum;
mod numbers;
mod periodic;
mod reading;
mod recursion;
mod regex;
mod region;
mod rounds;
mod rule;
mod samples;
mod sequence;
mod sparse;
mod subject;
mod words;

pub(super) use names::fresh_beside;

use serde_json::Value as Json;

use crate::base::error::Error;
use crate::base::limits::Limit;
use crate::lang::rules::Question;
use crate::prove::Proof;
use crate::prove::automata::Drawing;
use crate::query::{Job, Program, Setup};
use rounds::Explorer;
use subject::Subject;

/// How far to look.
#[derive(Clone, Copy, Debug)]
pub struct Look<'a> {
    /// Multiplies the default work and number of positions. At least 1.
    pub effort: u32,
    /// The least value of the names; by default the least at which the game can start, from 0.
    pub from: Option<i64>,
    /// Solves the outcomes, or the series `only`, up to this value however long that takes.
    pub up_to: Option<i64>,
    /// Leaves the other series out.
    pub only: Option<Series>,
    /// Leaves out the points at which this expression is false.
    pub condition: Option<&'a str>,
}

impl Default for Look<'_> {
    fn default() -> Self {
        Look { effort: 1, from: None, up_to: None, only: None, condition: None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Study {
    /// The names that grow.
    pub names: Vec<String>,
    /// The overrides, each as `m = 7`.
    pub fixed: Vec<String>,
    pub condition: Option<String>,
    pub patterns: Vec<Pattern>,
    pub searched: Vec<Searched>,
    /// Sentences on guesses that failed, and on what ended the data.
    pub notes: Vec<String>,
    /// A limit that cut the study short.
    pub stopped: Option<Limit>,
}

/// One series of answers that was worked out.
#[derive(Clone, Debug)]
pub struct Searched {
    pub of: Series,
    /// What varied, such as `x and y` or `gaps = [a, b, c]`.
    pub over: String,
    /// What the positions were limited to.
    pub condition: Option<String>,
    /// The largest value up to which every position was solved.
    pub up_to: Option<i64>,
    pub found: bool,
    /// What is proved instead, where nothing was found.
    pub automaton: Option<Reading>,
}

/// A proved automaton that reads the answers off the digits of a position.
#[derive(Clone, Debug)]
pub struct Reading {
    pub drawing: Drawing,
    pub states: usize,
    /// A few sentences, to follow one that says that no formula was found.
    pub words: String,
    /// A regular expression for the digits of the losses from 1 on, where there is one number and a short expression.
    pub expression: Option<String>,
    /// The first losses.
    pub first: Vec<Vec<i64>>,
    /// A claim whose proof has the automaton, so that `check` can draw it.
    pub claim: Option<ClaimText>,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: Kind,
    pub of: Series,
    /// The numbers that define it, by name: `period`, `from`, `lag` and so on.
    pub facts: Vec<(&'static str, Json)>,
    /// One or two sentences.
    pub words: String,
    pub claim: ClaimText,
    pub standing: Standing,
}

/// A claim that passes `check` when added to the file, with no overrides.
#[derive(Clone, Debug)]
pub struct ClaimText {
    /// Up to and including the colon.
    pub head: String,
    /// Holds no string, so it may be broken at any space.
    pub body: String,
}

#[derive(Clone, Debug)]
pub enum Standing {
    Proved(Proof),
    /// The claim is finite, and goes up to this value.
    Checked(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A threshold is a period of 1.
    Period,
    ArithmeticPeriod,
    Recurrence,
    Recursion,
    Beatty,
    NimSum,
    Formula,
}

/// Which answers are studied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Outcome,
    Grundy,
    Margin,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Period => "period",
            Kind::ArithmeticPeriod => "arithmetic_period",
            Kind::Recurrence => "recurrence",
            Kind::Recursion => "recursion",
            Kind::Beatty => "beatty",
            Kind::NimSum => "nim_sum",
            Kind::Formula => "formula",
        }
    }
}

impl Series {
    pub const ALL: [Series; 3] = [Series::Outcome, Series::Grundy, Series::Margin];

    /// As a column of `table`.
    pub fn name(self) -> &'static str {
        match self {
            Series::Outcome => "outcome",
            Series::Grundy => "grundy",
            Series::Margin => "margin",
        }
    }

    /// The question whose answers make up the series.
    fn question(self) -> Question {
        match self {
            Series::Outcome => Question::Winner,
            Series::Grundy => Question::Grundy,
            Series::Margin => Question::Margin,
        }
    }

    /// Its plural takes an `s`.
    pub fn noun(self) -> &'static str {
        if self == Series::Grundy { "Grundy value" } else { self.name() }
    }
}

impl std::fmt::Display for ClaimText {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} {}", self.head, self.body)
    }
}

/// Studies the game as the named integers, or the items of one named list, grow. `arguments` are
/// the names, and overrides as `NAME=VALUE`, in any order. A limit is no error: see [`Study::stopped`].
pub fn study(program: &Program, arguments: &[impl AsRef<str>], look: Look<'_>, setup: &Setup) -> Result<Study, Error> {
    program.require_moves()?;
    let (overrides, names): (Vec<&str>, Vec<&str>) =
        arguments.iter().map(AsRef::as_ref).partition(|text| text.contains(['=', '＝']));
    let given = program.given(&overrides, true, setup)?;
    subject::refuse_sweeps(&given.swept)?;
    let setup =
        &Setup { budget: setup.budget.clone().with_effort(look.effort.max(setup.budget.effort)), ..setup.clone() };
    let job = Job::new(program, given.fixed, setup);
    let subjects = Subject::all(&job, &names, look)?;
    let mut search = Explorer::new(&job, look);
    (search.study.names, search.study.fixed) = (subjects[0].names(), subjects[0].fixed());
    search.study.condition = look.condition.map(|text| text.trim().into());
    for subject in subjects {
        search.run(subject).map_err(|halt| program.error_beside(halt, look.condition.unwrap_or_default()))?;
    }
    Ok(search.study)
}
