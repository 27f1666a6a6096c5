//! The ways of writing numbers.

use super::{Letter, Obstacle, Work, digit};

/// A set that is built letter by letter has no larger alphabet.
const MAX_LETTERS: usize = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Binary,
    /// Zeckendorf's system: places are worth 1, 2, 3, 5, 8, …, and no two neighbours are both 1.
    Fibonacci,
    /// Places are worth 1, 2, 5, 12, 29, …; the digits are 0, 1 and 2, and a 0 follows each 2.
    Pell,
}

impl Base {
    pub fn name(self) -> &'static str {
        match self {
            Base::Binary => "binary",
            Base::Fibonacci => "Fibonacci",
            Base::Pell => "Pell",
        }
    }

    /// Appends a digit to a number. A number comes with what it would be if each place were worth
    /// as much as the one below, which the binary system does not need.
    pub(super) fn append(self, (value, lower): (i128, i128), digit: i128) -> (i128, i128) {
        match self {
            Base::Binary => (2 * value + digit, 0),
            Base::Fibonacci => (value + lower + digit, value + digit),
            Base::Pell => (2 * value + lower + digit, value),
        }
    }

    pub(super) fn greatest_digit(self) -> u32 {
        if self == Base::Pell { 2 } else { 1 }
    }

    /// Every letter on so many tracks, in ascending order.
    pub fn letters(self, tracks: usize) -> Work<Vec<Letter>> {
        let mut letters = vec![0];
        for track in 0..tracks {
            if letters.len() * (self.greatest_digit() as usize + 1) > MAX_LETTERS {
                return Err(Obstacle::new(format!("more than {track} numbers vary at once")));
            }
            let with = |digit: u32| letters.iter().map(move |letter| letter | digit << (2 * track));
            letters = (0..=self.greatest_digit()).flat_map(with).collect();
        }
        Ok(letters)
    }

    /// The bits that must be clear in the letter after this one.
    pub(super) fn barred_by(self, letter: Letter) -> Letter {
        match self {
            Base::Binary => 0,
            Base::Fibonacci => letter,
            Base::Pell => (letter >> 1 & 0x5555_5555) * 3,
        }
    }

    /// Whether a word may end where these bits are barred.
    pub(super) fn may_end(self, barred: Letter) -> bool {
        self != Base::Pell || barred == 0
    }

    pub fn is_well_formed(self, word: &[Letter]) -> bool {
        let barred = word.iter().try_fold(0, |barred, letter| (barred & letter == 0).then(|| self.barred_by(*letter)));
        barred.is_some_and(|barred| self.may_end(barred))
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
                while rest >= *worth {
                    rest -= worth;
                    *letter += 1 << (2 * track);
                }
            }
        }
        word
    }

    /// The numbers that a word spells; `None` if one does not fit in 64 bits.
    pub fn numbers(self, word: &[Letter], tracks: usize) -> Option<Vec<i64>> {
        let number = |track: usize| {
            let append = |number, letter: &Letter| {
                Some(self.append(number, digit(*letter, track).into())).filter(|(value, _)| *value <= i64::MAX.into())
            };
            word.iter().try_fold((0, 0), append).map(|(value, _)| value as i64)
        };
        (0..tracks).map(number).collect()
    }
}
