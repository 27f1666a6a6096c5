//! Finds the pattern in a game's answers as some of its integers grow. No I/O.
//!
//! Positions are solved in order of size. Guesses are fitted to the smaller ones and tested on the
//! rest. A guess is reported only once its claim, added to the file, has been proved or checked.

mod beatty;
mod confirm;
mod formula;
mod grid;
mod guess;
mod nim_sum;
mod periodic;
mod rounds;
mod samples;
mod sequence;
mod sparse;
mod subject;
mod words;

use serde_json::Value as Json;

use crate::base::error::Error;
use crate::base::limits::Limit;
use crate::lang::rules::Question;
use crate::prove::Proof;
use crate::query::{Job, Program, Setup};
use rounds::Explorer;
use subject::Subject;

/// How far to look.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// Multiplies the default work and number of positions. At least 1.
    pub effort: u32,
    /// The least value of the names; by default the least at which the game can start, from 0.
    pub from: Option<i64>,
    /// Solves the outcomes, or the series `only`, up to this value however long that takes.
    pub up_to: Option<i64>,
    /// Leaves the other series out.
    pub only: Option<Series>,
}

impl Default for Look {
    fn default() -> Look {
        Look { effort: 1, from: None, up_to: None, only: None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Study {
    /// The names that grow.
    pub names: Vec<String>,
    /// The overrides, each as `m = 7`.
    pub fixed: Vec<String>,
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
    /// The largest value up to which every position was solved.
    pub up_to: Option<i64>,
    pub found: bool,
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
pub fn study(program: &Program, arguments: &[impl AsRef<str>], look: Look, setup: &Setup) -> Result<Study, Error> {
    program.require_moves()?;
    let (overrides, names): (Vec<&str>, Vec<&str>) =
        arguments.iter().map(AsRef::as_ref).partition(|text| text.contains(['=', '＝']));
    let given = program.given(&overrides, true, setup)?;
    subject::refuse_sweeps(&given.swept)?;
    let job = Job::new(program, given.fixed, setup);
    let subjects = Subject::all(&job, &names, look)?;
    let mut search = Explorer::new(&job, look);
    (search.study.names, search.study.fixed) = (subjects[0].names(), subjects[0].fixed());
    for subject in subjects {
        search.run(subject).map_err(|halt| program.error(halt))?;
    }
    Ok(search.study)
}
