//! `diff`

use std::io::{self, Write};

use super::context::Sealed;
use super::table::{Cell, Column, Gaps, Row};
use super::{Context, Diagnostic, Error, Format, Report, Request, Rules, Style};
use crate::query::table::{Comparison, Table, compare};
use crate::render::differences;
use crate::render::rows::TableHeader;

/// Finds the first positions at which two games' answers differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diff {
    /// The two games. They must sweep the same names over the same values.
    pub rules: [Rules; 2],
    /// What is compared: the outcome by default.
    pub column: Column,
    /// Stops after this many differences: 10 by default, and at least 1.
    pub first: u64,
}

/// The answer to [`Diff`]. Its formats are text, JSON and RON.
#[derive(Debug)]
pub struct Differences {
    layouts: [TableHeader; 2],
    comparison: Comparison,
}

impl Diff {
    /// With the defaults.
    pub fn new(a: &Rules, b: &Rules) -> Diff {
        Diff { rules: [a.clone(), b.clone()], column: Column::Outcome, first: 10 }
    }
}

impl Request for Diff {
    type Answer = Differences;

    fn answer(&self, context: &mut Context, _: Sealed) -> Result<Differences, Error> {
        let ([a, b], column) = (&self.rules, self.column.inner());
        self.rules.iter().try_for_each(Rules::require_moves)?;
        context.call(&[a, b], |setup| {
            let ((job_a, swept_a), (job_b, swept_b)) = (a.sweep(setup)?, b.sweep(setup)?);
            let [values_a, values_b] = [&swept_a, &swept_b].map(|all| all.iter().map(|it| (&it.name, &it.values)));
            if !values_a.eq(values_b) {
                let problem = Diagnostic::error("the two games would be swept over different values");
                return Err(problem.help("write the ranges in numbers, and give -a and -b single values").into());
            }
            let table_a = Table::new(&job_a, swept_a, vec![column]).map_err(|halt| a.program.error(halt))?;
            let table_b = Table::new(&job_b, swept_b, vec![column]).map_err(|halt| b.program.error(halt))?;
            let layouts = [TableHeader::of(&a.program, &table_a), TableHeader::of(&b.program, &table_b)];
            Ok(Differences { layouts, comparison: compare([&table_a, &table_b], self.first.max(1))? })
        })
    }
}

impl Differences {
    /// The rows in which both games' answers are known, and differ. Each has one cell for each game.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Row> {
        self.comparison.differences.iter().map(|(at, cells)| Row {
            at: at.clone(),
            cells: self.layouts.iter().zip(cells).map(|(layout, cell)| Cell::new(layout.rules(), cell)).collect(),
        })
    }

    /// The number of rows that were gone through, and known in both games.
    pub fn compared(&self) -> u64 {
        self.comparison.finish.visited - self.comparison.finish.gaps.unknown
    }
}

impl Report for Differences {
    fn write_styled(&self, format: Format, _: Style, out: &mut dyn Write, _: Sealed) -> io::Result<()> {
        let (layouts, comparison) = (self.layouts.each_ref(), &self.comparison);
        format.write(out, || differences::text(layouts, comparison), || differences::data(layouts, comparison))
    }

    fn is_complete(&self) -> bool {
        self.comparison.finish.gaps.limit.is_none()
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        let finish = &self.comparison.finish;
        Gaps::of(finish, if finish.stopped.is_some() { self.layouts[0].rows } else { finish.visited }).diagnostics
    }
}
