//! Decides which parts of a partisan sum get their canonical forms.
//!
//! In some games the forms of all parts stay small, and in others they explode at a dozen cells. So the size up to
//! which parts get one follows what they have cost, and all of them together never take more than the search does.

use crate::base::fuel::{self, Fuel};
use crate::base::limits::Limit;

use super::SplitResult;

/// A part with at most this many cells always gets its form.
const TINY: usize = 4;
const FIRST_SIZE: usize = 7;

/// What forms may burn before the search has done anything, and the least work between two reviews.
const ADVANCE: Fuel = Fuel::millis(2);

#[derive(Clone, Copy, Default)]
struct Work {
    searching: Fuel,
    forming: Fuel,
}

pub struct FormAllowance {
    /// Parts with at most this many cells are tried.
    size: usize,
    total: Work,
    /// Since the last review.
    recent: Work,
    has_run_out: bool,
    /// The meter's reading up to which work has been counted.
    counted: Fuel,
}

impl FormAllowance {
    pub fn new() -> FormAllowance {
        let none = Work::default();
        FormAllowance { size: FIRST_SIZE, total: none, recent: none, has_run_out: false, counted: Fuel::used() }
    }

    /// To be called when the search goes on after other work.
    pub fn resume(&mut self) {
        self.counted = Fuel::used();
    }

    fn take_work(&mut self) -> Fuel {
        std::mem::replace(&mut self.counted, Fuel::used()).since()
    }

    /// Counts the search's work so far, and changes the size whenever that has grown by a tenth.
    pub fn review(&mut self) {
        let work = self.take_work();
        (self.total.searching, self.recent.searching) = (self.total.searching + work, self.recent.searching + work);
        if self.recent.searching < (self.total.searching / 10).max(ADVANCE / 32) {
            return;
        }
        let Work { searching, forming } = std::mem::take(&mut self.recent);
        if std::mem::take(&mut self.has_run_out) || forming > searching {
            self.size = (self.size - 1 - self.size / 16).max(TINY);
        } else if forming * 4 <= searching && self.total.forming * 2 < self.total.searching + ADVANCE {
            self.size = (self.size + 1 + self.size / 12).min(1 << 16);
        }
    }

    /// Runs `work`, which gives the form of a part with so many cells, if and as long as that is allowed.
    pub fn try_form<T>(&mut self, cells: usize, work: impl FnOnce() -> SplitResult<T>) -> SplitResult<Option<T>> {
        if cells <= TINY {
            return work().map(Some);
        }
        if cells > self.size || self.has_run_out {
            return Ok(None);
        }
        self.review();
        let credit = self.total.searching + ADVANCE;
        let form = (if self.total.forming < credit { credit / 2 } else { Fuel::default() }).allow(work);
        let work = self.take_work();
        (self.total.forming, self.recent.forming) = (self.total.forming + work, self.recent.forming + work);
        self.has_run_out = matches!(form, Err(Some(Limit::OutOfFuel))) && fuel::left() > 0;
        if self.has_run_out { Ok(None) } else { form.map(Some) }
    }
}
