//! Decides from counted work whether many games are better solved together or apart.
//!
//! Each game that a family takes earns it what a game has lately cost apart. A family in debt takes none, and only
//! a small part of the work done apart pays its debt off, so one that does not suit the games wastes little.

use crate::base::fuel::Fuel;

/// Compiling is a small part of a game that takes longer than this.
pub const SMALL_GAME: Fuel = Fuel::millis(6);

/// So many games are solved apart first: fewer where many are known to be coming.
const TRIAL_GAMES: u64 = 16;
const FEW_TRIAL_GAMES: u64 = 4;

/// What a family may spend on compiling before it has earned anything.
const FIRST_LOAN: Fuel = Fuel::millis(15);

/// It may borrow one part in this many of what the announced games would cost apart, and one part in this many of
/// the work done apart goes to its debt.
const PARTS: u64 = 8;

/// A question about a game that the family has met before earns it this much, which covers a look-up.
const QUESTION: u64 = 500;

#[derive(Default)]
pub struct Ledger {
    apart: u64,
    /// What a game costs apart: an average in which the latest count most.
    usual: u64,
    earned: u64,
    repaid: u64,
    spent: u64,
    /// Games that are known to be coming.
    pub announced: u64,
}

impl Ledger {
    pub fn solved_apart(&mut self, cost: Fuel) {
        self.apart += 1;
        let weight = self.apart.min(FEW_TRIAL_GAMES);
        self.usual = self.usual - self.usual / weight + cost.units() / weight;
        self.repaid = self.repaid.saturating_add(cost.units() / PARTS);
    }

    pub fn are_small(&self) -> bool {
        let trial = if self.announced > 0 { FEW_TRIAL_GAMES } else { TRIAL_GAMES };
        self.apart >= trial && self.usual <= SMALL_GAME.units()
    }

    pub fn earn(&mut self, is_new: bool) {
        self.earned = self.earned.saturating_add(if is_new { self.usual } else { QUESTION });
    }

    pub fn spend(&mut self, cost: Fuel) {
        self.spent = self.spent.saturating_add(cost.units());
    }

    /// What the announced games would cost apart.
    pub fn foreseen(&self) -> u64 {
        self.announced.saturating_mul(self.usual)
    }

    /// What the family may still burn.
    fn left(&self) -> u64 {
        let income = [self.earned, self.repaid, FIRST_LOAN.units(), self.foreseen() / PARTS];
        income.into_iter().fold(0, u64::saturating_add).saturating_sub(self.spent)
    }

    /// What it may burn on the next question; `None` while it is in debt. A table is filled in large steps, so
    /// this is more than it has.
    pub fn allowance(&self) -> Option<Fuel> {
        (self.left() > 0).then(|| Fuel::of_units(self.left().saturating_add(self.earned)) + FIRST_LOAN)
    }
}
