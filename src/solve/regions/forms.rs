//! The canonical forms of parts.

use super::SplitResult;
use super::parts::{Part, Parts};
use crate::cgt::{Arena, CanonicalForm, LEFT, RIGHT};

#[derive(Clone, Copy)]
enum Slot {
    Unknown,
    /// It is being worked out.
    Open,
    Known(CanonicalForm),
}

/// Serves one arena.
#[derive(Default)]
pub struct Forms {
    slots: Vec<Slot>,
}

impl Forms {
    pub fn is_known(&self, part: Part) -> bool {
        matches!(self.slots.get(part.index()), Some(Slot::Known(_)))
    }

    /// Declines if play can cycle.
    pub fn of(&mut self, parts: &mut Parts, arena: &mut Arena, part: Part) -> SplitResult<CanonicalForm> {
        if part.index() >= self.slots.len() {
            self.slots.resize(parts.count(), Slot::Unknown);
        }
        let form = match self.slots[part.index()] {
            Slot::Known(form) => form,
            Slot::Open => return Err(None),
            Slot::Unknown => {
                self.slots[part.index()] = Slot::Open;
                let form = crate::base::deep(|| self.work_out(parts, arena, part.plain()));
                self.slots[part.index()] = form.map_or(Slot::Unknown, Slot::Known);
                form?
            }
        };
        Ok(if part.is_negated() { arena.negate(form)? } else { form })
    }

    fn work_out(&mut self, parts: &mut Parts, arena: &mut Arena, part: Part) -> SplitResult<CanonicalForm> {
        let mut options = [Vec::new(), Vec::new()];
        for side in [LEFT, RIGHT] {
            for place in parts.moves(part, side)? {
                let mut total = CanonicalForm::ZERO;
                for left in parts.result(part, place)? {
                    let form = self.of(parts, arena, parts.results[left])?;
                    total = arena.add(total, form)?;
                }
                crate::base::fuel::burn(40);
                options[side].push(total);
            }
        }
        Ok(arena.game(options)?)
    }
}
