//! Lists moves between packed keys, by compiled code where there is some, and audits that code.

use rustc_hash::FxHashSet;

use super::code::Code;
use super::listing::{Lister, Listing, Mark};
use crate::base::fuel;
use crate::base::halt::Halt;
use crate::base::limits::Limit;
use crate::codegen::{Auditor, cells};
use crate::interp::{Interpreter, Position, Standing};
use crate::solve::keys::{Layout, MAX_WORDS};
use crate::solve::search::{SearchResult, SearchStop};

/// The nanoseconds that the search spends on a position, and on each word of its moves, at least.
const POSITION_TIME: u64 = 30;
const WORD_TIME: u64 = 3;

/// What the threads of a search share.
#[repr(align(128))]
pub struct KeyedRules {
    pub layout: Layout,
    pub code: Option<Code>,
    /// The search rests on a proof about the code, so it cannot go on from a position that the code does not take.
    pub needs_code: bool,
}

pub struct KeyedLister<'a, 'r> {
    pub rules: &'a KeyedRules,
    pub interp: &'a mut Interpreter<'r>,
    pub auditor: &'a mut Auditor,
}

impl Lister for KeyedLister<'_, '_> {
    fn list(&mut self, key: &[u64], is_open: bool, listing: &mut Listing) -> SearchResult<Standing> {
        if let Some(code) = &self.rules.code {
            if let Some(standing) = code.list(self.interp, key, is_open, listing)? {
                fuel::burn(code.price(listing.used >> (key.len() + 1).ilog2()));
                if self.auditor.is_due(POSITION_TIME + WORD_TIME * listing.used as u64) {
                    self.audit(key, standing, &listing.words[..listing.used])?;
                }
                return Ok(standing);
            }
            self.interp.budget.poll()?;
        }
        let standing = self.interpret(key, listing)?;
        if self.rules.needs_code { Err(SearchStop::Declined) } else { Ok(standing) }
    }
}

impl KeyedRules {
    fn position(&self, interp: &Interpreter<'_>, key: &[u64]) -> Position {
        cells::unflatten(interp, &self.layout.row(&key[..self.layout.words()]))
    }
}

impl KeyedLister<'_, '_> {
    #[cold]
    fn interpret(&mut self, key: &[u64], listing: &mut Listing) -> SearchResult<Standing> {
        let (Interpreter { rules, facts, .. }, layout) = (&*self.interp, &self.rules.layout);
        let (rules, facts, position) = (*rules, *facts, self.rules.position(self.interp, key));
        let (mut row, mut target, mut stop) = (Vec::new(), [0; MAX_WORDS], None);
        listing.used = 0;
        let standing = self.interp.expand(&position, &mut |_, step| {
            let listed = step.to.ok_or(SearchStop::Declined).and_then(|to| {
                cells::flatten(rules, facts, &to, &mut row);
                if !layout.pack(&row, &mut target[..layout.words()]) {
                    return Err(SearchStop::Misfit(row.clone()));
                }
                listing.push(&target[..key.len()], Mark::new(step.again, step.score)?)
            });
            stop = listed.err();
            Ok(stop.is_none())
        });
        let standing = match standing {
            Err(Halt::Limit(Limit::CallDepth | Limit::ListItems | Limit::PositionItems)) => Err(SearchStop::Declined),
            standing => stop.map_or(Ok(standing?), Err),
        }?;
        if !rules.ends.is_empty() && !rules.for_points {
            self.mark_ends(&mut listing.words[..listing.used], key.len());
        }
        Ok(standing)
    }

    /// A target with a fault stays untested, so that the fault shows only if the search needs that target.
    fn mark_ends(&mut self, words: &mut [u64], width: usize) {
        for words in words.chunks_exact_mut(width + 1) {
            let target = self.rules.position(self.interp, words);
            match self.interp.expand(&target, &mut |_, _| Ok(false)) {
                Ok(Standing::Over(outcome)) => words[width] = Mark(words[width]).with_standing(outcome as i64).0,
                Ok(Standing::Open) => {}
                Err(_) => return,
            }
        }
    }

    /// A target that is marked as open is compared when its own moves are listed.
    #[cold]
    fn audit(&mut self, key: &[u64], standing: Standing, words: &[u64]) -> Result<(), Limit> {
        let (keyed, width, position) = (self.rules, key.len(), self.rules.position(self.interp, key));
        self.auditor.check(self.interp, &position, |interp| {
            interp.spend(words.len() as u64 / 4)?;
            let (rules, facts, moves) = (interp.rules, interp.facts, || words.chunks_exact(width + 1));
            let untested = |words: &[u64]| (words[..width].to_vec(), Mark(words[width]).with_standing(Mark::UNTESTED));
            let listed: FxHashSet<(Vec<u64>, Mark)> = moves().map(untested).collect();
            let (mut made, mut row, mut all_listed) = (FxHashSet::default(), Vec::new(), true);
            let found = interp.expand(&position, &mut |_, step| {
                let mut target = vec![0; width];
                let fits = step.to.is_some_and(|to| {
                    cells::flatten(rules, facts, &to, &mut row);
                    keyed.layout.pack(&row, &mut target[..keyed.layout.words()])
                });
                let entry = Mark::new(step.again, step.score).ok().map(|mark| (target, mark));
                let entry = entry.filter(|entry| fits && listed.contains(entry));
                all_listed = entry.is_some();
                made.extend(entry);
                Ok(all_listed)
            })?;
            if !all_listed || found != standing || made.len() != listed.len() {
                return Ok(false);
            }
            for (words, outcome) in moves().filter_map(|words| Some((words, Mark(words[width]).outcome()?))) {
                if interp.expand(&keyed.position(interp, words), &mut |_, _| Ok(false))? != Standing::Over(outcome) {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }
}
