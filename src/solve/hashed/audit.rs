//! Compares the moves that compiled code has listed with the interpreter's.

use super::space::{AGAIN, Moves};
use crate::base::limits::Limit;
use crate::codegen::Auditor;
use crate::codegen::cells;
use crate::interp::{Interpreter, Standing};

/// The nanoseconds that an engine spends on a position, and on each of its moves, at least.
const POSITION_TIME: u64 = 30;
const MOVE_TIME: u64 = 8;

/// What compiled code found for one position.
pub struct Listed<'a> {
    pub row: &'a [i64],
    pub standing: Standing,
    /// As `Moves::words`.
    pub words: &'a [u64],
    /// A move may stand in `words` more often than it can be made.
    pub may_repeat: bool,
}

impl Moves {
    /// The least time that listing and using these moves takes, which an auditor gets as credit.
    #[inline]
    pub fn time(&self) -> u64 {
        POSITION_TIME + MOVE_TIME * self.used as u64
    }
}

impl Listed<'_> {
    /// `key` gives the key of the position with some cells, if it has one.
    #[cold]
    pub fn audit(
        &self,
        auditor: &mut Auditor,
        interp: &mut Interpreter<'_>,
        key: &mut dyn FnMut(&[i64]) -> Option<u64>,
    ) -> Result<(), Limit> {
        let (position, rules, facts) = (cells::unflatten(interp, self.row), interp.rules, interp.facts);
        auditor.check(interp, &position, |interp| {
            interp.spend(self.words.len() as u64 / 2)?;
            let scored = |words: &[u64]| (words[0], words.get(1).map_or(0, |score| *score as i64));
            // For each move: how often it was listed, and how often the interpreter has made it.
            let mut counts = rustc_hash::FxHashMap::<(u64, i64), [u64; 2]>::default();
            for words in self.words.chunks(1 + usize::from(rules.for_points)) {
                counts.entry(scored(words)).or_default()[0] += 1;
            }
            let (mut row, mut all_listed) = (Vec::new(), true);
            let standing = interp.expand(&position, &mut |_, step| {
                let target = step.to.and_then(|to| {
                    cells::flatten(rules, facts, &to, &mut row);
                    key(&row)
                });
                let word = target.map(|target| if step.again { target | AGAIN } else { target });
                match word.and_then(|word| counts.get_mut(&(word, step.score))) {
                    Some([_, made]) => *made += 1,
                    None => all_listed = false,
                }
                Ok(all_listed)
            })?;
            let matches = |[listed, made]: &[u64; 2]| listed == made || self.may_repeat && *made > 0;
            Ok(all_listed && standing == self.standing && counts.values().all(matches))
        })
    }
}
