//! What the engines of one solver have done so far.

use std::cell::Cell;

use super::Engine;
use crate::base::fuel::Fuel;
use crate::interp::Interpreter;

/// What a compiled search burns for a move, as a rule.
pub const FUEL_PER_MOVE: u64 = 32;

/// Compiling a small game takes about as long as interpreting this many moves.
const WORTH_COMPILING: u64 = 300;

/// Moves can be far dearer than that. Once the searches have burnt this much, a few are reason enough.
const LONG_SEARCH: Fuel = Fuel::millis(1);
const FEW_MOVES: u64 = 8;

/// Planning a table and compiling its loop take about as long as interpreting this many moves.
const WORTH_TABULATING: u64 = 1500;

/// So much of the searches' fuel is taken to have gone on compiling, and pays for no table.
const COMPILING: Fuel = Fuel::millis(2);

/// Searching one position costs about as much as filling this many entries of a table.
const ENTRIES_PER_POSITION: u64 = 24;

/// The entries that one searched move pays for, where an entry goes through its moves and where it does not.
const ENTRIES_PER_MOVE: u64 = 2;
const QUICK_ENTRIES_PER_MOVE: u64 = 16;

/// An engine that compiles every job starts with this much work to its credit, so that small games get tables too.
const EAGER_CREDIT: u64 = 1 << 12;

/// Counts stop here, far enough below the end of 64 bits that searches may go on adding to them.
const MOST_CREDIT: u64 = 1 << 56;

/// What every engine works with during one call.
pub struct SolveContext<'a, 'r> {
    pub interp: &'a mut Interpreter<'r>,
    pub costs: &'a mut CostModel,
}

pub struct CostModel {
    eager: bool,
    /// Positions that have been searched or asked about, and their moves. A table is built once
    /// it would cost about as much as these did.
    pub positions: u64,
    pub moves: u64,
    /// The part of those that is questions, asked or announced.
    questions: u64,
    /// What the searches have burnt in their finished runs, and where the meter stood as the present run began.
    searched: Fuel,
    searching_since: Option<Fuel>,
    /// The interpreted moves that were first found worth compiling for.
    worth_compiling: Cell<Option<u64>>,
    notes: Vec<String>,
    /// How many of `notes` have been taken.
    told: usize,
}

impl CostModel {
    pub fn new(engine: Engine) -> CostModel {
        let eager = engine.is_eager();
        let credit = if eager { EAGER_CREDIT } else { 0 };
        CostModel {
            eager,
            positions: credit,
            moves: credit,
            questions: credit,
            searched: Fuel::default(),
            searching_since: None,
            worth_compiling: Cell::new(None),
            notes: Vec::new(),
            told: 0,
        }
    }

    /// Counts questions, each of which a search would spend a position on.
    #[inline]
    pub fn credit(&mut self, questions: u64) {
        self.positions = self.positions.saturating_add(questions).min(MOST_CREDIT);
        self.moves = self.moves.saturating_add(questions).min(MOST_CREDIT);
        self.questions = self.questions.saturating_add(questions).min(MOST_CREDIT);
    }

    pub fn begin_search(&mut self, now: Fuel) {
        self.searching_since = Some(now);
    }

    pub fn end_search(&mut self) {
        (self.searched, self.searching_since) = (self.searched(), None);
    }

    fn searched(&self) -> Fuel {
        self.searched + self.searching_since.map_or(Fuel::default(), Fuel::since)
    }

    /// Counts at least `moves`, and at least as many as the searches' fuel would have listed at the usual price.
    pub fn catch_up(&mut self, moves: u64) {
        let by_fuel = self.searched.units().saturating_sub(COMPILING.units()) / FUEL_PER_MOVE;
        self.moves = self.moves.max(moves.max(by_fuel).min(MOST_CREDIT));
    }

    /// Whether rules on which the interpreter has made this many moves should be compiled.
    pub fn should_compile(&self, interpreted: u64) -> bool {
        let is_due = || interpreted >= WORTH_COMPILING || interpreted >= FEW_MOVES && self.searched() >= LONG_SEARCH;
        if self.worth_compiling.get().is_none() && is_due() {
            self.worth_compiling.set(Some(interpreted));
        }
        self.eager || self.worth_compiling.get().is_some_and(|moves| interpreted >= moves)
    }

    /// Whether work of this many moves is worth a look for a table.
    pub fn should_tabulate(&self, moves: u64) -> bool {
        self.eager || moves >= WORTH_TABULATING
    }

    /// What may be burnt on a plan for a table that will probably be too large; `None` for no bound.
    pub fn planning_allowance(&self) -> Option<Fuel> {
        (!self.eager).then(|| Fuel::of_units(self.moves.saturating_mul(FUEL_PER_MOVE) / 4))
    }

    /// As [`CostModel::affordable`], for a table of which a search is likely to need only a small part, and whose
    /// entries each burn `price`.
    pub fn affordable_at(&self, price: u64) -> u64 {
        let searched = self.moves.saturating_mul(FUEL_PER_MOVE);
        self.questions.saturating_mul(ENTRIES_PER_POSITION).max(searched.saturating_add(searched / 4) / price.max(1))
    }

    /// The size of the largest table that the work so far pays for. In a `quick` one, a position
    /// costs the same however many moves it has.
    pub fn affordable(&self, quick: bool) -> u64 {
        let per_move = if quick { QUICK_ENTRIES_PER_MOVE } else { ENTRIES_PER_MOVE };
        self.positions.saturating_mul(ENTRIES_PER_POSITION).max(self.moves.saturating_mul(per_move))
    }

    /// Says which engine runs and why, unless that has been said.
    pub fn note(&mut self, text: impl AsRef<str>) {
        if !self.notes.iter().any(|note| note == text.as_ref()) {
            self.notes.push(text.as_ref().into());
        }
    }

    pub fn take_notes(&mut self) -> Vec<String> {
        self.notes[std::mem::replace(&mut self.told, self.notes.len())..].to_vec()
    }
}
