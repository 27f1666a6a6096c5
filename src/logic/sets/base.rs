//! The two ways of writing numbers with the digits 0 and 1.

use super::Letter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Binary,
    /// Zeckendorf's system: places are worth 1, 2, 3, 5, 8, …, and no two neighbours are both 1.
    Fibonacci,
}

impl Base {
    pub fn name(self) -> &'static str {
        match self {
            Base::Binary => "binary",
            Base::Fibonacci => "Fibonacci",
        }
    }

    /// Appends a digit to a number. A number comes with what it would be if each place were worth
    /// as much as the one below, which only the Fibonacci system needs.
    pub(super) fn append(self, (value, lower): (i128, i128), digit: i128) -> (i128, i128) {
        match self {
            Base::Binary => (2 * value + digit, 0),
            Base::Fibonacci => (value + lower + digit, value + digit),
        }
    }

    /// Whether `letter` may come after `before`.
    pub fn allows(self, before: Letter, letter: Letter) -> bool {
        self == Base::Binary || before & letter == 0
    }

    /// The shortest word for numbers that are not negative.
    pub fn word(self, numbers: &[i64]) -> Vec<Letter> {
        let largest = numbers.iter().copied().max().unwrap_or(0);
        let places = std::iter::successors(Some(self.append((0, 0), 1)), |place| Some(self.append(*place, 0)));
        let worths: Vec<i64> =
            places.map_while(|(worth, _)| i64::try_from(worth).ok().filter(|worth| *worth <= largest)).collect();
        let mut word = vec![0; worths.len()];
        for (track, mut rest) in numbers.iter().copied().enumerate() {
            for (letter, worth) in word.iter_mut().zip(worths.iter().rev()) {
                if rest >= *worth {
                    rest -= worth;
                    *letter |= 1 << track;
                }
            }
        }
        word
    }

    /// The numbers that a word spells; `None` if one does not fit in 64 bits.
    pub fn numbers(self, word: &[Letter], tracks: usize) -> Option<Vec<i64>> {
        let number = |track: usize| {
            let append = |number, letter: &Letter| {
                Some(self.append(number, (letter >> track & 1) as i128)).filter(|(value, _)| *value <= i64::MAX.into())
            };
            word.iter().try_fold((0, 0), append).map(|(value, _)| value as i64)
        };
        (0..tracks).map(number).collect()
    }
}
