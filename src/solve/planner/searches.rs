//! Shares time among the searches of one game, by the fuel that they really burn.
//!
//! A turn pays each search fuel for its share of the moves. One whose moves are dear is offered fewer of them, and
//! one that has overspent sits out until later turns have paid its debt.

use crate::base::fuel::Fuel;
use crate::base::halt::{Halt, Run};
use crate::base::limits::{Budget, Limit};
use crate::interp::Position;
use crate::solve::costs::FUEL_PER_MOVE;
use crate::solve::hashed::Space;
use crate::solve::measure::Measure;
use crate::solve::search::{FIRST_TURN, LaterSearches, Search, SearchResult, SearchStop, Turn};
use crate::solve::{Answer, Census, Property, SolveContext};

/// The winner of a race runs alone for so many times the race's cost: the least at first, and twice as many after
/// each further race that it wins.
const LEAST_LEAD: u64 = 2;
const MOST_LEAD: u64 = 16;

/// Play is taken to be endless once its numbers have grown so many times, if the earlier searches doubt themselves
/// enough to leave one part in `DOUBT` of a turn.
const ENDLESS_GROWTH: u64 = 256;
const DOUBT: u64 = 16;

/// The searches of one game, and how they stand on the question at hand.
pub struct Searches {
    entries: Vec<Entry>,
    keys: Space,
    /// The limit that last made one of them give up.
    pub limit: Option<Limit>,
    /// The moves offered so far to whichever search was the first still running.
    pub offered: u64,
    measure: Option<Measure>,
    lead: Option<Lead>,
    /// The largest number of the first position that did not fit the keys, and of any.
    misfits: Option<(u64, u64)>,
}

struct Entry {
    search: Box<dyn Search>,
    standing: Standing,
}

#[derive(Default)]
struct Standing {
    is_running: bool,
    last_fuel: Option<u64>,
    /// The fuel that turns have paid it, and the fuel that it has burnt.
    paid: u64,
    burnt: u64,
    /// What one move of its last share burnt.
    price: u64,
}

/// The search that answered the last question. It takes the next ones of that kind alone for a while.
#[derive(Clone, Copy)]
struct Lead {
    place: usize,
    measure: Option<Measure>,
    fuel_left: u64,
    factor: u64,
}

impl Standing {
    /// Pays for `share` moves at the usual price, and gives the moves that the balance buys at its own.
    fn pay(&mut self, share: u64) -> u64 {
        self.paid = self.paid.saturating_add(share.saturating_mul(FUEL_PER_MOVE));
        if self.paid == u64::MAX {
            return share;
        }
        self.paid.saturating_sub(self.burnt) / self.price.max(FUEL_PER_MOVE)
    }

    /// What it has left of its pay is not saved up.
    fn charge(&mut self, moves: u64, burnt: u64) {
        self.burnt = self.burnt.saturating_add(burnt);
        self.paid = self.paid.min(self.burnt);
        self.price = burnt / moves;
    }
}

impl Searches {
    pub fn new(budget: &Budget, searches: Vec<Box<dyn Search>>) -> Searches {
        let entries = searches.into_iter().map(|search| Entry { search, standing: Standing::default() }).collect();
        Searches {
            entries,
            keys: Space::new(budget),
            limit: None,
            offered: 0,
            measure: None,
            lead: None,
            misfits: None,
        }
    }

    pub fn begin(&mut self, cx: &SolveContext<'_, '_>, property: Property) {
        (self.limit, self.offered, self.measure) = (None, 0, Measure::of(property, cx.interp));
        for entry in &mut self.entries {
            entry.standing = Standing { is_running: entry.search.accepts(cx, property), ..Standing::default() };
        }
    }

    /// Whether a second search has had a good part of the time.
    pub fn is_close(&self) -> bool {
        let burnt =
            || self.running().filter(|entry| !entry.search.is_for_endless_games()).map(|entry| entry.standing.burnt);
        let most = burnt().max().unwrap_or(0);
        burnt().filter(|burnt| *burnt > most / 3).count() > 1
    }

    fn running(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.standing.is_running)
    }

    /// The place of the search that has this turn to itself.
    fn leader(&self) -> Option<usize> {
        let lead = self.lead.filter(|lead| lead.fuel_left > 0 && lead.measure == self.measure)?;
        self.entries[lead.place].standing.is_running.then_some(lead.place)
    }

    /// Runs each search that is still working on the question. Fails once limits have stopped them all.
    pub fn take_turn(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        position: &Position,
        property: Property,
        moves: u64,
    ) -> Run<Option<Answer>> {
        if self.running().next().is_none() {
            self.offered = self.offered.saturating_add(moves);
            return self
                .limit
                .or((moves == u64::MAX).then_some(Limit::Positions))
                .map_or(Ok(None), |it| Err(it.into()));
        }
        let leader = self.leader();
        let mut turn = Turn { moves, share: moves, is_first: true, last_fuel: None };
        for place in 0..self.entries.len() {
            if self.entries[place].standing.is_running && leader.is_none_or(|leader| leader == place) {
                if self.entries[place].search.is_for_endless_games() && self.looks_endless(&turn) {
                    (turn.share, turn.is_first) = (moves.saturating_mul(2), true);
                }
                if let Some(answer) = self.offer(place, cx, position, property, turn, leader.is_some())? {
                    return Ok(Some(answer));
                }
                let Entry { search, standing } = &self.entries[place];
                if standing.is_running && standing.last_fuel.is_some() {
                    turn.share = search.share_left(&Turn { last_fuel: standing.last_fuel, ..turn });
                }
            }
            turn.is_first &= !self.entries[place].standing.is_running;
        }
        Ok(None)
    }

    fn looks_endless(&self, turn: &Turn) -> bool {
        (turn.moves / DOUBT..turn.moves).contains(&turn.share)
            && self.misfits.is_some_and(|(first, largest)| largest / ENDLESS_GROWTH > first)
    }

    /// Gives one search its share of a turn.
    fn offer(
        &mut self,
        place: usize,
        cx: &mut SolveContext<'_, '_>,
        position: &Position,
        property: Property,
        turn: Turn,
        is_alone: bool,
    ) -> Run<Option<Answer>> {
        let is_first = is_alone || self.entries[..place].iter().all(|entry| !entry.standing.is_running);
        let Entry { search, standing } = &mut self.entries[place];
        let share = standing.pay(turn.share);
        // A run has costs of its own, which a very short one does not repay.
        let is_due = share > 0 && (standing.last_fuel.is_none() || share >= FIRST_TURN / 8);
        self.offered = self.offered.saturating_add(if is_due && is_first { share } else { 0 });
        let turn = Turn { share, last_fuel: standing.last_fuel, ..turn };
        let Some(fuel) = is_due.then(|| search.fuel(&turn)).flatten() else {
            if let Some(lead) = self.lead.as_mut().filter(|_| is_alone && is_due) {
                lead.fuel_left = lead.fuel_left.saturating_sub(turn.moves.saturating_mul(FUEL_PER_MOVE));
            }
            return Ok(None);
        };
        standing.last_fuel = Some(fuel);
        let began = Fuel::used();
        cx.costs.begin_search(began);
        let result = self.run(place, cx, |search, cx, keys| search.run(cx, keys, position, property, fuel));
        cx.costs.end_search();
        let burnt = began.since().units().max(1);
        self.entries[place].standing.charge(share, burnt);
        if let Some(lead) = self.lead.as_mut().filter(|_| is_alone) {
            lead.fuel_left = lead.fuel_left.saturating_sub(burnt);
        }
        let stop = match result {
            Ok(answer) if is_alone => return Ok(Some(answer)),
            Ok(answer) => {
                self.crown(place);
                return Ok(Some(answer));
            }
            Err(stop) => stop,
        };
        cx.interp.budget.poll()?;
        match stop {
            SearchStop::Halt(Halt::Paused) => {}
            SearchStop::Halt(Halt::Limit(limit)) => self.give_up(place, Some(limit), cx.interp.budget),
            SearchStop::Halt(halt) => return Err(halt),
            SearchStop::Declined | SearchStop::Misfit(_) => self.give_up(place, None, cx.interp.budget),
        }
        Ok(None)
    }

    /// Gives the lead to the search that has won a race. One that answered before any other ran has won none.
    fn crown(&mut self, place: usize) {
        let cost = self.entries.iter().fold(0, |cost: u64, entry| cost.saturating_add(entry.standing.burnt));
        let again = self.lead.filter(|lead| lead.place == place && lead.measure == self.measure);
        let factor = again.map_or(LEAST_LEAD, |lead| MOST_LEAD.min(2 * lead.factor));
        let was_raced = cost > self.entries[place].standing.burnt;
        let fuel_left = if was_raced { cost.saturating_mul(factor) } else { 0 };
        self.lead = Some(Lead { place, measure: self.measure, fuel_left, factor });
    }

    /// The count of the first search that does not decline. The last in the list never does.
    pub fn census(&mut self, cx: &mut SolveContext<'_, '_>, position: &Position, solve: bool) -> Run<Census> {
        for place in 0..self.entries.len() {
            match self.run(place, cx, |search, cx, keys| search.census(cx, keys, position, solve)) {
                Ok(census) => return Ok(census),
                Err(SearchStop::Halt(halt)) => return Err(halt),
                Err(SearchStop::Declined | SearchStop::Misfit(_)) => {}
            }
        }
        Err(Limit::Positions.into())
    }

    /// Runs `work` on one search, and again with wider keys for as long as a position does not fit them.
    #[inline]
    fn run<T>(
        &mut self,
        place: usize,
        cx: &mut SolveContext<'_, '_>,
        mut work: impl FnMut(&mut dyn Search, &mut SolveContext<'_, '_>, &mut Space) -> SearchResult<T>,
    ) -> SearchResult<T> {
        loop {
            match work(&mut *self.entries[place].search, cx, &mut self.keys) {
                Err(SearchStop::Misfit(row)) => {
                    let number = row.iter().map(|cell| cell.unsigned_abs()).max().unwrap_or(0);
                    let (_, largest) = self.misfits.get_or_insert((number, number));
                    *largest = number.max(*largest);
                    self.keys.widen(cx.interp, &row);
                }
                result => return result,
            }
            self.forget_keys(cx.interp.budget);
        }
    }

    /// Takes one search off the question. `own` is the limit that stopped it, if any.
    fn give_up(&mut self, place: usize, own: Option<Limit>, budget: &Budget) {
        self.entries[place].standing.is_running = false;
        self.limit = own.or(self.limit);
        let Some(later) = self.limit.and_then(|_| self.entries[place].search.after_limit(own)) else { return };
        self.keys = Space::new(budget);
        self.forget_keys(budget);
        if later != LaterSearches::Continue {
            self.entries[place + 1..]
                .iter_mut()
                .for_each(|entry| entry.standing.is_running = later == LaterSearches::Restart);
        }
    }

    fn forget_keys(&mut self, budget: &Budget) {
        self.entries.iter_mut().for_each(|entry| entry.search.forget_keys(budget));
    }
}
