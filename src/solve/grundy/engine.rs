//! Offers the table of single heaps to the planner.

use super::Heaps;
use crate::base::halt::Run;
use crate::ir;
use crate::solve::measure::Measure;
use crate::solve::{Answer, Cost, Lookup, SolveContext, Table};

/// Heaps up to this size are tabulated without a search first.
const SMALL_HEAP: u64 = 1 << 12;

impl Table for Heaps {
    fn cost(&self) -> Cost {
        Cost::LargestNumber
    }

    /// The look-up itself extends the table, as far as the work so far pays for.
    fn build(&mut self, cx: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>, _: bool) -> bool {
        is_nim_sum(cx, lookup)
    }

    fn look_up(&mut self, cx: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>) -> Run<Option<Answer>> {
        if !is_nim_sum(cx, lookup) {
            return Ok(None);
        }
        let most = cx.costs.affordable(true).max(SMALL_HEAP);
        Ok(self.value(cx, lookup.position, most)?.map(|value| lookup.property.of_grundy(value)))
    }
}

/// Whether the nim-sum of the heaps' values answers the question.
#[inline]
fn is_nim_sum(cx: &SolveContext<'_, '_>, lookup: &Lookup<'_>) -> bool {
    ir::heaps_of(cx.interp.rules, cx.interp.facts, lookup.position).is_some() && Measure::Grundy.covers(lookup.measure)
}
