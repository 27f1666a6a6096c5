//! Sets the search up for one game: the keys, the compiled code and the symmetries.

use super::code::Code;
use super::keyed::KeyedRules;
use super::order::Leanings;
use super::searcher::{AnySearcher, Source, searcher, width};
use super::walk::Counts;
use crate::base::fuel::Fuel;
use crate::base::limits::Limit;
use crate::codegen::{Auditor, cells};
use crate::interp::{Interpreter, Position};
use crate::solve::hashed::{Space, symmetry};
use crate::solve::keys::{Layout, MAX_WORDS};
use crate::solve::search::{SearchResult, SearchStop};
use crate::solve::{Answer, Property, SolveContext};

/// Symmetries that are not declared are looked for once the search has cost this many times its compiling.
const SEARCH_BEFORE_GUESSING: u32 = 1;

/// Each image of each target takes time, so a larger group has to be declared.
const MAX_GUESSED_IMAGES: usize = 64;

pub struct Game {
    searcher: Box<dyn AnySearcher>,
    /// `None` where positions have the keys that the other searches share.
    keyed: Option<Keyed>,
    /// What the runs have burnt, and the part of that which went on compiling.
    pub spent: Fuel,
    pub compiling: Fuel,
}

struct Keyed {
    rules: KeyedRules,
    auditor: Auditor,
    row: Vec<i64>,
    /// The next step in setting up, and what `Game::spent` must be before it.
    next: Option<(Step, Fuel)>,
    may_use_symmetry: bool,
}

#[derive(Clone, Copy)]
enum Step {
    Compile,
    GuessSymmetries,
}

impl Game {
    /// Interprets for `wait` before it compiles, since the first positions often show that the layout is too narrow.
    pub fn keyed(interp: &Interpreter<'_>, layout: Layout, wait: Fuel, may_use_symmetry: bool) -> Result<Game, Limit> {
        let searcher = searcher(interp.budget, layout.words(), leanings(interp, false))?;
        let (rules, auditor) = (KeyedRules { layout, code: None, needs_code: false }, Auditor::new(interp.budget));
        let keyed = Keyed { rules, auditor, row: Vec::new(), next: Some((Step::Compile, wait)), may_use_symmetry };
        Ok(Game { searcher, keyed: Some(keyed), spent: Fuel::default(), compiling: Fuel::default() })
    }

    pub fn shared(interp: &Interpreter<'_>) -> Result<Game, Limit> {
        let searcher = searcher(interp.budget, 1, leanings(interp, true))?;
        Ok(Game { searcher, keyed: None, spent: Fuel::default(), compiling: Fuel::default() })
    }

    pub fn layout(&self) -> Option<&Layout> {
        self.keyed.as_ref().map(|keyed| &keyed.rules.layout)
    }

    /// Whether its layout cannot be widened for `row`.
    pub fn cannot_hold(&self, interp: &Interpreter<'_>, row: &[i64]) -> bool {
        self.layout().is_some_and(|layout| Layout::new(interp, row, Some(layout)).is_none())
    }

    pub fn uses_symmetry(&self) -> bool {
        self.keyed.as_ref().is_some_and(|keyed| keyed.rules.needs_code)
    }

    pub fn counts(&self) -> Counts {
        self.searcher.counts()
    }

    /// Gives `None` once `until` is used up, or earlier.
    pub fn run(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        keys: &mut Space,
        position: &Position,
        property: Property,
        until: Fuel,
    ) -> SearchResult<Option<Answer>> {
        let (began, before) = (Fuel::used(), self.counts());
        let result = self.search(cx, keys, position, property, until);
        let after = self.counts();
        self.spent = self.spent + began.since();
        cx.interp.budget.count_positions((after.positions - before.positions) as usize);
        if self.keyed.is_some() {
            cx.costs.positions += after.positions - before.positions;
            cx.costs.moves += after.moves - before.moves + after.positions - before.positions;
        }
        if after.positions.saturating_sub(after.repeats) > cx.interp.budget.max_positions {
            return Err(Limit::Positions.into());
        }
        result
    }

    fn search(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        keys: &mut Space,
        position: &Position,
        property: Property,
        mut until: Fuel,
    ) -> SearchResult<Option<Answer>> {
        if cx.interp.budget.max_positions != u64::MAX {
            until = until.min(Fuel::used() + Fuel::millis(1) / 16);
        }
        let Some(keyed) = &mut self.keyed else {
            keys.use_symmetry(cx.interp)?;
            let root = keys.key(cx.interp, position)?;
            return self.searcher.run(cx, Source::Shared(keys), &[root], property, until);
        };
        let mut root = [0; MAX_WORDS];
        cells::flatten(cx.interp.rules, cx.interp.facts, position, &mut keyed.row);
        if !keyed.rules.layout.pack(&keyed.row, &mut root[..keyed.rules.layout.words()]) {
            return Err(SearchStop::Misfit(keyed.row.clone()));
        }
        if let Some((step, _)) = keyed.next.filter(|(_, due)| self.spent >= *due) {
            let began = Fuel::used();
            keyed.take(step, cx, &mut *self.searcher, self.spent)?;
            self.compiling = self.compiling + began.since();
        }
        if let Some((_, due)) = keyed.next {
            until = until.min(Fuel::used() + due / 4);
        }
        self.searcher.run(cx, Source::Keyed(&keyed.rules, &mut keyed.auditor), &root, property, until)
    }
}

impl Keyed {
    fn take(
        &mut self,
        step: Step,
        cx: &mut SolveContext<'_, '_>,
        searcher: &mut dyn AnySearcher,
        spent: Fuel,
    ) -> SearchResult<()> {
        let (budget, layout, began) = (cx.interp.budget, &self.rules.layout, Fuel::used());
        let mut generators = symmetry::declared(cx.interp, &self.row)?;
        match step {
            Step::Compile => {
                let code = Code::compile(cx.interp, layout, width(layout.words()));
                // A stop says nothing about the rules, so a later question tries again.
                code.as_ref().map(drop).or_else(|_| budget.poll())?;
                cx.costs.note(match &code {
                    Ok(_) => "compiled moves for the search that prunes, because a position fits a few words".into(),
                    Err(reason) => format!("interpreted moves for the search that prunes, because {reason}"),
                });
                self.rules.code = code.ok();
                self.next = None;
                let Some(code) = &self.rules.code else { return Ok(()) };
                self.auditor = Auditor::of_program(budget, code.instructions());
                if generators.is_empty() {
                    self.next = Some((Step::GuessSymmetries, spent + began.since() * (1 + SEARCH_BEFORE_GUESSING)));
                }
            }
            Step::GuessSymmetries => (self.next, generators) = (None, symmetry::likely(cx.interp, &self.row)),
        }
        let Some(fields) = layout.fixed_fields().filter(|_| self.may_use_symmetry) else { return Ok(()) };
        let generators = symmetry::proved(cx.interp, fields, generators);
        let most = if matches!(step, Step::Compile) { usize::MAX } else { MAX_GUESSED_IMAGES };
        if let Some(count) = searcher.use_symmetries(budget, fields, &generators, most) {
            cx.costs.note(format!("one entry for {count} images of a position, because they are proved to play alike"));
            self.rules.needs_code = true;
        }
        Ok(())
    }
}

fn leanings(interp: &Interpreter<'_>, by_place: bool) -> Leanings {
    // Where the game ends only when a player is stuck, a move that changes more leaves less to search.
    let is_race_to_move = !by_place && !interp.rules.for_points && interp.rules.ends.is_empty();
    Leanings { again: 1.0, point: 0.2, change: if is_race_to_move { 0.2 } else { 0.0 }, by_place }
}
