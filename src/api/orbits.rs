//! `orbits`

use std::io::{self, Write};

use super::context::Sealed;
use super::{Context, Diagnostic, Error, Format, Report, Request, Rules, Style, Value, counted, grouped};
use crate::query::teach::orbits as inner;
use crate::render::orbits;

/// Follows rules with one move a position to their fixed points and cycles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Orbits {
    /// The game. There is one start for each combination of the swept values.
    pub rules: Rules,
    /// A start is given up after this many new positions: a million by default.
    pub steps: u64,
}

/// The answer to [`Orbits`]. Its formats are text, JSON and RON.
#[derive(Debug)]
pub struct Cycles {
    rules: Rules,
    steps: u64,
    found: inner::Orbits,
}

impl Orbits {
    /// With the defaults.
    pub fn new(rules: &Rules) -> Orbits {
        Orbits { rules: rules.clone(), steps: 1_000_000 }
    }
}

impl Request for Orbits {
    type Answer = Cycles;

    fn answer(&self, context: &mut Context, _: Sealed) -> Result<Cycles, Error> {
        let Orbits { rules, steps } = self;
        rules.require_moves()?;
        context.call(&[rules], |setup| {
            let (job, swept) = rules.sweep(setup)?;
            let found = inner::orbits(&job, &swept, *steps).map_err(|halt| rules.program.error(halt))?;
            Ok(Cycles { rules: rules.fixing(job.given), steps: *steps, found })
        })
    }
}

impl Cycles {
    /// Each cycle's positions in the order of play, each as the name and value of its state variables.
    /// A fixed point is a cycle of one.
    pub fn cycles(&self) -> impl ExactSizeIterator<Item = Vec<Vec<(String, Value)>>> {
        self.found.cycles.iter().map(|cycle| cycle.positions.iter().map(|at| self.rules.state(at)).collect())
    }

    /// How many starts take 0, 1, 2, … moves to reach a cycle or a position without a move.
    pub fn by_tail(&self) -> &[u64] {
        &self.found.by_tail
    }

    /// How many starts were given up.
    pub fn unknown(&self) -> u64 {
        self.found.unknown
    }
}

impl Report for Cycles {
    fn write_styled(&self, format: Format, _: Style, out: &mut dyn Write, _: Sealed) -> io::Result<()> {
        let Rules { program, fixed, .. } = &self.rules;
        format.write(out, || orbits::text(program, fixed, &self.found), || orbits::data(program.rules(), &self.found))
    }

    fn is_complete(&self) -> bool {
        self.found.unknown == 0
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        let inner::Orbits { starts, unknown, first_unknown: Some((first, limit)), .. } = &self.found else {
            return Vec::new();
        };
        let what = format!("{} of {} stayed unknown", grouped(unknown), counted(*starts, "start"));
        let mut problem = match limit {
            Some(limit) => Diagnostic::limited(&what, *limit),
            None => Diagnostic::error(format!("{what}: no position came twice in {}", counted(self.steps, "move")))
                .help("raise it with --steps"),
        };
        if *starts > 1 {
            problem = problem.note(format!("the first is {}", orbits::start(self.rules.program.rules(), first)));
        }
        vec![problem]
    }
}
