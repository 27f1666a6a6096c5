//! `pattern`

use std::io::{self, Write};

use super::context::Sealed;
use super::request::Column;
use super::{Context, Diagnostic, Error, Format, Report, Request, Rules, Style};
use crate::query::pattern::{self, Look, Series, Standing, Study};
use crate::render::patterns;

/// Looks for the rule for who wins at every size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pattern {
    /// The game, with what stays fixed.
    pub rules: Rules,
    /// The integers that grow, or one list whose items do.
    pub names: Vec<String>,
    /// Multiplies the usual few seconds of work, and the number of positions: from 1, the default, to a million.
    pub effort: u32,
    /// The least value of the names. By default it is the least from 0 at which the game can start.
    pub from: Option<i64>,
    /// Solves every size up to this, however long that takes.
    pub up_to: Option<i64>,
    /// Studies only the outcomes, the Grundy values or the margins. By default it studies all that the game has.
    pub column: Option<Column>,
    /// Studies only the positions at which this expression is true, such as `y <= z // k`. It may name what grows, and
    /// params. It becomes the filter of each claim.
    pub condition: Option<String>,
}

/// The answer to [`Pattern`]. Its formats are text, JSON and RON.
#[derive(Debug)]
pub struct Patterns {
    rules: Rules,
    study: Study,
}

/// A pattern whose claim has been proved, or checked on a finite range.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FoundPattern {
    /// The pattern in a sentence or two.
    pub words: String,
    /// A claim that can be added to the rule file.
    pub claim: String,
    /// The argument, if the claim is proved for every size.
    pub proof: Option<String>,
    /// The size up to which it is checked, if it is not proved.
    pub checked_up_to: Option<i64>,
}

impl Pattern {
    /// The columns that can be studied.
    pub(crate) const COLUMNS: [Column; 3] = [Column::Outcome, Column::Grundy, Column::Margin];
    pub(crate) const MAX_EFFORT: u32 = 1_000_000;
    /// Far enough from the ends of 64 bits that sums of a few sizes fit.
    pub(crate) const MAX_SIZE: u64 = 1_000_000_000_000_000;

    /// As these names grow, with the defaults.
    pub fn new(rules: &Rules, names: &[impl AsRef<str>]) -> Pattern {
        let names = names.iter().map(|name| name.as_ref().into()).collect();
        Pattern { rules: rules.clone(), names, effort: 1, from: None, up_to: None, column: None, condition: None }
    }

    fn look(&self) -> Result<Look<'_>, Diagnostic> {
        if self.from.iter().chain(&self.up_to).any(|size| size.unsigned_abs() > Pattern::MAX_SIZE) {
            return Err(Diagnostic::error("the sizes in a pattern are at most 10**15"));
        }
        let series = |column: Column| {
            let series = Series::ALL.into_iter().find(|series| series.name() == column.name());
            series.ok_or_else(|| Diagnostic::error("patterns are found only in outcomes, Grundy values and margins"))
        };
        let (effort, only) = (self.effort.clamp(1, Pattern::MAX_EFFORT), self.column.map(series).transpose()?);
        Ok(Look { effort, from: self.from, up_to: self.up_to, only, condition: self.condition.as_deref() })
    }
}

impl Request for Pattern {
    type Answer = Patterns;

    fn answer(&self, context: &mut Context, _: Sealed) -> Result<Patterns, Error> {
        let (rules, look, arguments) = (&self.rules, self.look()?, [&self.names[..], &self.rules.settings].concat());
        let study = context.call(&[rules], |setup| pattern::study(&rules.program, &arguments, look, setup))?;
        Ok(Patterns { rules: rules.clone(), study })
    }
}

impl Patterns {
    /// There may be none.
    pub fn found(&self) -> impl ExactSizeIterator<Item = FoundPattern> {
        self.study.patterns.iter().map(|pattern| {
            let (proof, checked_up_to) = match &pattern.standing {
                Standing::Proved(proof) => (Some(proof.reason.clone()), None),
                Standing::Checked(bound) => (None, Some(*bound)),
            };
            FoundPattern { words: pattern.words.clone(), claim: pattern.claim.to_string(), proof, checked_up_to }
        })
    }

    /// Whether not even the least size could be solved.
    pub(crate) fn is_blank(&self) -> bool {
        self.study.searched.iter().all(|searched| searched.up_to.is_none())
    }
}

impl Report for Patterns {
    fn write_styled(&self, format: Format, style: Style, out: &mut dyn Write, _: Sealed) -> io::Result<()> {
        format.write(out, || patterns::text(&self.rules.program, &self.study, style), || patterns::data(&self.study))
    }

    fn is_complete(&self) -> bool {
        self.study.stopped.is_none()
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.study.stopped.map_or(Vec::new(), |limit| Error::from(limit).diagnostics())
    }
}
