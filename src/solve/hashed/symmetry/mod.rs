//! Gives all the images of a position under the declared symmetries one key.
//!
//! Nothing is taken on trust. Either the symmetries are proved of the compiled code, or whenever a
//! position is expanded, so is each of its images, and the image must have the same standing and the
//! images of the same moves. Positions that share a key are therefore bisimilar as far as any engine
//! has looked, and get the same answers.

mod candidates;
mod forms;
mod group;
mod proof;
mod witness;

pub use candidates::{declared, likely};
pub use proof::proved;

use super::space::{AGAIN, Space, UNKNOWN};
use super::{SearchResult, SearchStop, SolveContext};
use crate::base::fuel;
use crate::base::halt::{Halt, Run};
use crate::base::limits::MemoryClaim;
use crate::codegen::cells;
use crate::interp::{Interpreter, Position, Standing};
use group::SymmetryGroup;

/// What finding one image of a key burns.
const IMAGE_PRICE: u64 = 4;

/// For each byte of a packed key and each of its values, where those bits go.
type Shuffle = [[u64; 256]; 8];

pub struct Symmetric {
    pub inner: Space,
    group: SymmetryGroup,
    /// One for each element of the group, where keys are packed and moved cells are packed alike.
    shuffles: Vec<Shuffle>,
    /// Whether the symmetries hold wherever the compiled code runs, once that has been looked into.
    is_proved: Option<bool>,
    /// The moves of the last position expanded, as `Moves::words`.
    words: Vec<u64>,
    /// Moves with their scores: of a position, their images, and those of the position's image.
    lists: [Vec<(u64, u64)>; 3],
    rows: [Vec<i64>; 2],
    memory: MemoryClaim,
}

impl Space {
    /// Makes an unused space use the rules' symmetries. A strategy need not share them.
    pub fn use_symmetry(&mut self, interp: &mut Interpreter<'_>) -> Run<()> {
        if matches!(self, Space::Unused(_)) && !interp.rules.symmetries.is_empty() && interp.facts.strategy.is_none() {
            *self = Space::Symmetric(Box::new(Symmetric {
                inner: Space::new(interp.budget),
                group: SymmetryGroup::new(interp)?,
                shuffles: Vec::new(),
                is_proved: None,
                words: Vec::new(),
                lists: Default::default(),
                rows: Default::default(),
                memory: interp.budget.claim(),
            }));
        }
        Ok(())
    }
}

impl Symmetric {
    pub fn key(&mut self, interp: &Interpreter<'_>, position: &Position) -> SearchResult<u64> {
        let key = self.inner.key(interp, position)?;
        self.least_image(interp, key)
    }

    pub fn widen(&mut self, interp: &Interpreter<'_>, row: &[i64]) {
        self.inner.widen(interp, row);
        self.is_proved = None;
        self.shuffles = self.shuffles(interp, row).unwrap_or_default();
    }

    fn shuffles(&mut self, interp: &Interpreter<'_>, row: &[i64]) -> Option<Vec<Shuffle>> {
        let Space::Packed(packed) = &self.inner else { return None };
        let (fields, places) = (packed.rules.layout.fixed_fields()?, self.group.places(interp, row).ok()?);
        self.memory.set(size_of::<Shuffle>() * self.group.elements.len()).ok()?;
        let shuffle = |element: &group::Element| {
            let mut bits: [u32; 64] = std::array::from_fn(|bit| bit as u32);
            for (from, to) in element.images.iter().enumerate() {
                let (from, to) = (fields[places[from]], fields[places[*to as usize]]);
                (from.bounds == to.bounds).then_some(())?;
                (0..from.bits).for_each(|bit| bits[(from.shift + bit) as usize] = to.shift + bit);
            }
            let moved =
                |byte: usize, value: usize| (0..8).map(|bit| (value as u64 >> bit & 1) << bits[8 * byte + bit]).sum();
            Some(std::array::from_fn(|byte| std::array::from_fn(|value| moved(byte, value))))
        };
        self.group.elements.iter().map(shuffle).collect()
    }

    /// Of a key or a move's word.
    #[inline]
    fn image(&mut self, interp: &Interpreter<'_>, word: u64, element: usize) -> SearchResult<u64> {
        if word & !AGAIN == UNKNOWN {
            return Ok(word);
        }
        if let Some(shuffle) = self.shuffles.get(element) {
            return Ok(shuffle
                .iter()
                .zip(word.to_le_bytes())
                .fold(0, |image, (bits, byte)| image | bits[usize::from(byte)]));
        }
        let [row, image] = &mut self.rows;
        self.inner.read(word & !AGAIN, row);
        self.group.apply(interp, element, row, image)?;
        Ok(self.inner.key_of(interp, image)? | word & AGAIN)
    }

    pub fn least_image(&mut self, interp: &Interpreter<'_>, key: u64) -> SearchResult<u64> {
        (0..self.group.elements.len()).try_fold(key, |least, element| Ok(least.min(self.image(interp, key, element)?)))
    }

    /// As [`Space::expand`].
    pub fn expand(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        key: u64,
        most: u64,
        exact: bool,
    ) -> SearchResult<(Standing, &[u64])> {
        let step = 1 + usize::from(cx.interp.rules.for_points);
        let scored = |words: &[u64], list: &mut Vec<(u64, u64)>| {
            list.clear();
            list.extend(words.chunks_exact(step).map(|words| (words[0], words.get(1).copied().unwrap_or(0))));
        };
        let [mut own, mut expected, mut found] = std::mem::take(&mut self.lists);
        if own.capacity() == 0 {
            cx.costs.note("one key for all of a position's images, each checked to play alike, because of `symmetry`");
        }
        let (standing, words) = self.inner.expand(cx, key, most, exact).map_err(in_an_image)?;
        self.words.clear();
        self.words.extend(words);
        scored(words, &mut own);
        let is_proved = self.is_proved(cx, key);
        fuel::burn(IMAGE_PRICE * (own.len() * self.group.elements.len()) as u64);
        for element in 1..self.group.elements.len() {
            cx.interp.budget.poll()?;
            expected.clear();
            for (place, (word, score)) in own.iter().enumerate() {
                let image = self.image(cx.interp, *word, element)?;
                self.words[step * place] = self.words[step * place].min(image);
                expected.push((image, *score));
            }
            if is_proved {
                continue;
            }
            let image = self.image(cx.interp, key, element)?;
            let (other, words) = self.inner.expand(cx, image, most, exact).map_err(in_an_image)?;
            scored(words, &mut found);
            for list in [&mut expected, &mut found] {
                list.sort_unstable();
                if !exact {
                    list.dedup();
                }
            }
            if other != standing || expected != found {
                return Err(self.refute(cx.interp, key, element)?.into());
            }
        }
        self.lists = [own, expected, found];
        Ok((standing, &self.words))
    }

    /// Whether the images of the position that has just been expanded need no check.
    #[inline]
    fn is_proved(&mut self, cx: &mut SolveContext<'_, '_>, key: u64) -> bool {
        let Space::Packed(packed) = &self.inner else { return false };
        let mut prove = || {
            let layout = &packed.rules.layout;
            let generators = self.group.generators(cx.interp, &layout.row(&[key])).ok()?;
            (proved(cx.interp, layout.fixed_fields()?, generators.clone()) == generators).then_some(())?;
            cx.costs.note("no further check of a position's images, because they are proved to play alike");
            Some(())
        };
        packed.moves.was_compiled && *self.is_proved.get_or_insert_with(|| prove().is_some())
    }

    /// The elements before this one have passed, so its last step is the one at fault.
    fn refute(&mut self, interp: &mut Interpreter<'_>, key: u64, element: usize) -> SearchResult<Halt> {
        let (before, declared) = self.group.elements[element].made_from;
        let key = self.image(interp, key, before)?;
        self.inner.read(key, &mut self.rows[0]);
        let position = cells::unflatten(interp, &self.rows[0]);
        Ok(witness::explain(interp, declared, &self.group.declared[declared], &position)?.into())
    }
}

/// Even the position that stands for the others may be one that play does not reach.
fn in_an_image(stop: SearchStop) -> SearchStop {
    const NOTE: &str = "play reaches that position or an image of it; if only the image, a `symmetry` is wrong";
    match stop {
        SearchStop::Halt(halt) => halt.note(|| NOTE.into()).into(),
        other => other,
    }
}
