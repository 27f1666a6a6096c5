//! Sets of the points of a sample.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bits(Vec<u64>);

/// The words of a set that are not 0, each with its place.
#[derive(Clone, Debug, Default)]
pub struct Sparse(Vec<(usize, u64)>);

impl Bits {
    pub fn none(size: usize) -> Bits {
        Bits(vec![0; size.div_ceil(64)])
    }

    pub fn of<T>(items: &[T], test: impl Fn(&T) -> bool) -> Bits {
        let word = |chunk: &[T]| chunk.iter().rev().fold(0, |word, item| word << 1 | u64::from(test(item)));
        Bits(items.chunks(64).map(word).collect())
    }

    pub fn insert(&mut self, place: usize) {
        self.0[place / 64] |= 1 << (place % 64);
    }

    pub fn contains(&self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }

    pub fn and(&self, other: &Bits) -> Bits {
        self.join(other, |one, other| one & other)
    }

    pub fn or(&self, other: &Bits) -> Bits {
        self.join(other, |one, other| one | other)
    }

    pub fn without(&self, other: &Bits) -> Bits {
        self.join(other, |one, other| one & !other)
    }

    fn join(&self, other: &Bits, word: impl Fn(u64, u64) -> u64) -> Bits {
        Bits(self.0.iter().zip(&other.0).map(|(one, other)| word(*one, *other)).collect())
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|word| *word == 0)
    }

    pub fn sparse(&self) -> Sparse {
        Sparse(self.0.iter().copied().enumerate().filter(|(_, word)| *word != 0).collect())
    }
}

impl Sparse {
    /// The place must be beyond those that it has.
    pub fn push(&mut self, place: usize) {
        match self.0.last_mut() {
            Some((last, word)) if *last == place / 64 => *word |= 1 << (place % 64),
            _ => self.0.push((place / 64, 1 << (place % 64))),
        }
    }

    pub fn and(&self, other: &Bits) -> Sparse {
        Sparse(self.0.iter().map(|(at, word)| (*at, word & other.0[*at])).filter(|(_, word)| *word != 0).collect())
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|(_, word)| word.count_ones() as usize).sum()
    }

    pub fn count_in(&self, other: &Bits) -> usize {
        self.0.iter().map(|(at, word)| (word & other.0[*at]).count_ones() as usize).sum()
    }

    pub fn meets(&self, other: &Bits) -> bool {
        self.0.iter().any(|(at, word)| word & other.0[*at] != 0)
    }

    pub fn is_within(&self, other: &Bits) -> bool {
        self.0.iter().all(|(at, word)| word & !other.0[*at] == 0)
    }

    /// The work of going through it.
    pub fn words(&self) -> usize {
        self.0.len()
    }
}
