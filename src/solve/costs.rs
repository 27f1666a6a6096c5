//! What the engines of one solver have done so far.

use super::Engine;
use crate::interp::Interpreter;

/// Compiling a small game takes about as long as interpreting this many moves.
const WORTH_COMPILING: u64 = 1500;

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
    notes: Vec<String>,
    /// How many of `notes` have been taken.
    told: usize,
}

impl CostModel {
    pub fn new(engine: Engine) -> CostModel {
        let eager = engine.is_eager();
        let credit = if eager { EAGER_CREDIT } else { 0 };
        CostModel { eager, positions: credit, moves: credit, notes: Vec::new(), told: 0 }
    }

    /// Counts questions, each of which a search would spend a position on.
    #[inline]
    pub fn credit(&mut self, questions: u64) {
        self.positions = self.positions.saturating_add(questions).min(MOST_CREDIT);
        self.moves = self.moves.saturating_add(questions).min(MOST_CREDIT);
    }

    /// Whether rules on which the interpreter has made this many moves should be compiled.
    pub fn should_compile(&self, interpreted: u64) -> bool {
        self.eager || interpreted >= WORTH_COMPILING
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
