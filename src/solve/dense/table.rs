//! A table that compiled code fills slab by slab, as far as questions need it.

use super::entries::Entries;
use super::entry::FillCode;
use super::plan::Plan;
use crate::base::limits::{Limit, MemoryClaim};
use crate::codegen::Auditor;
use crate::codegen::{Buffer, Stopped, cells};
use crate::interp::Interpreter;

/// Entries that one call of the code fills, unless a slab is larger.
const BATCH: u64 = 1 << 16;

pub struct EntryTable {
    filling: FillCode,
    pub entries: Entries,
    scratch: Vec<i64>,
    /// The entries before this one are final.
    pub filled: u64,
    /// A fill was cut short, which leaves the entries after `filled` in no known state.
    is_poisoned: bool,
    _memory: MemoryClaim,
}

impl EntryTable {
    pub fn new(interp: &Interpreter<'_>, filling: FillCode, plan: &Plan) -> Result<EntryTable, Limit> {
        let mut memory = interp.budget.claim();
        let words = usize::try_from(filling.scratch).map_err(|_| Limit::Memory)?;
        memory.set(words.saturating_mul(8))?;
        let entries = Entries::new(plan.size, filling.width, &mut memory)?;
        Ok(EntryTable { filling, entries, scratch: vec![0; words], filled: 0, is_poisoned: false, _memory: memory })
    }

    pub fn instructions(&self) -> usize {
        self.filling.code.instructions
    }

    /// The last entry that a fill up to `index` makes final. It goes a little further than it must,
    /// since questions tend to come in order.
    #[inline]
    pub fn reach(&self, plan: &Plan, index: u64) -> u64 {
        if index < self.filled {
            index
        } else {
            (index.max(self.filled + self.filled / 16) + 1).next_multiple_of(plan.slab()).min(plan.size) - 1
        }
    }

    /// Makes the entries up to `index` final, and returns whether they are. The code gets
    /// `borrowed`, if given, in the place of its scratch memory.
    #[inline]
    pub fn fill(
        &mut self,
        interp: &mut Interpreter<'_>,
        plan: &Plan,
        index: u64,
        mut borrowed: Option<&mut [u8]>,
    ) -> Result<bool, Limit> {
        let reach = self.reach(plan, index);
        while self.filled <= reach && !self.is_poisoned {
            let (slab, first) = (plan.slab(), self.filled / plan.slab());
            let last = (reach / slab).min(first + BATCH / slab);
            let scratch: Buffer<'_> = borrowed.as_deref_mut().map_or(self.scratch.as_mut_slice().into(), Buffer::from);
            let mut slabs = [first, last];
            let buffers = &mut [slabs.as_mut_slice().into(), self.entries.bytes.as_mut_slice().into(), scratch];
            let result = self.filling.code.run(interp, buffers);
            let calm = interp.budget.poll();
            self.is_poisoned = result.is_err() || calm.is_err();
            calm?;
            match result {
                Ok(_) => {
                    interp.budget.count_positions(((last + 1) * slab - self.filled) as usize);
                    self.filled = (last + 1) * slab;
                }
                // Another thread has lowered the signal since.
                Err(Stopped::Signal) => {}
                // Sound code stays within its buffers, and marks an entry where a check fails.
                Err(_) => {
                    let position = cells::unflatten(interp, &plan.row(self.filled));
                    let position = position.describe(interp.rules, interp.facts);
                    return Err(Auditor::object(interp, format!("in a table, at or after the position {position}")));
                }
            }
        }
        Ok(self.filled > index)
    }

    /// An entry that has been filled; `None` if it has no value.
    #[inline]
    pub fn get(&self, index: u64) -> Option<i64> {
        Some(self.entries.get(index)).filter(|entry| *entry != self.filling.none)
    }
}
