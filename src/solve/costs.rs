//! What the engines of one solver have done so far.

use super::Engine;
use crate::interp::Interpreter;

/// Compiling a small game takes about as long as interpreting this many moves.
const WORTH_COMPILING: u64 = 1500;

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
    told: usize,
}

impl CostModel {
    pub fn new(engine: Engine) -> CostModel {
        let eager = engine.is_eager();
        let credit = if eager { 1 << 12 } else { 0 };
        CostModel { eager, positions: credit, moves: credit, notes: Vec::new(), told: 0 }
    }

    /// Counts questions, each of which a search would spend a position on.
    #[inline]
    pub fn credit(&mut self, questions: u64) {
        self.positions = self.positions.saturating_add(questions).min(1 << 56);
        self.moves = self.moves.saturating_add(questions).min(1 << 56);
    }

    /// Whether rules on which the interpreter has made this many moves should be compiled.
    pub fn should_compile(&self, interpreted: u64) -> bool {
        self.eager || interpreted >= WORTH_COMPILING
    }

    /// The size of the largest table that the work so far pays for. In a `quick` one, a position
    /// costs the same however many moves it has.
    pub fn affordable(&self, quick: bool) -> u64 {
        self.positions.saturating_mul(24).max(self.moves.saturating_mul(if quick { 16 } else { 2 }))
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
