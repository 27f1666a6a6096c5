//! The sets that arithmetic starts from.

use super::build::alphabet;
use super::{Base, Letter, LinearExpr, Logic, Set, Var, Work};
use crate::logic::Obstacle;

/// A condition on the value of a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Zero,
    NotNegative,
    /// The value is a multiple of this positive number.
    MultipleOf(i64),
}

/// A larger constant is read from a track of its own, so that it costs states only by its length.
const SMALL: u64 = 16;

impl Test {
    /// The answer, if the signs in the form show that it is the same everywhere.
    pub fn plainly(self, form: &LinearExpr) -> Option<bool> {
        let (rises, falls) = (form.terms.iter().any(|term| term.1 > 0), form.terms.iter().any(|term| term.1 < 0));
        match self {
            Test::MultipleOf(divisor) => {
                form.terms.iter().all(|term| term.1 % divisor == 0).then_some(form.constant % divisor == 0)
            }
            _ if !rises && form.constant < 0 => Some(false),
            Test::NotNegative => (!falls && form.constant >= 0).then_some(true),
            Test::Zero if !falls && form.constant > 0 => Some(false),
            Test::Zero => (!rises && !falls).then_some(true),
        }
    }
}

impl Logic {
    /// Where the form passes the test.
    pub fn test(&self, form: &LinearExpr, test: Test) -> Work<Set> {
        let key = (form.clone(), test);
        if let Some(set) = self.tests.borrow().get(&key) {
            return Ok(set.clone());
        }
        let set = match test {
            Test::MultipleOf(divisor) => self.multiples(form, divisor.into())?,
            _ if form.constant.unsigned_abs() <= SMALL => self.compare(form, test)?,
            _ => {
                let mut terms = form.terms.clone();
                terms.push((Var::MAX, form.constant.signum()));
                let size = self.number(Var::MAX, form.constant.checked_abs().ok_or_else(Obstacle::too_large)?)?;
                let both = self.and(&self.test(&LinearExpr { constant: 0, terms }, test)?, &size)?;
                self.exists(&both, |var| var == Var::MAX)?
            }
        };
        self.tests.borrow_mut().insert(key, set.clone());
        Ok(set)
    }

    /// Where the variable has this value, which is not negative.
    pub fn number(&self, var: Var, value: i64) -> Work<Set> {
        let word = self.base.word(&[value]);
        let step = |read: &usize, letter| match (*read, letter) {
            (0, 0) => Some(0),
            _ => (word.get(*read) == Some(&letter)).then_some(read + 1),
        };
        self.build(vec![var], 0, step, |read| *read == word.len())
    }

    /// The members in which these variables have these values.
    pub fn fix(&self, set: &Set, mut values: impl Iterator<Item = (Var, i64)>) -> Work<Set> {
        values.try_fold(set.clone(), |set, (var, value)| self.and(&set, &self.number(var, value)?))
    }

    /// A state is the form's value on the digits so far, until no later digits can change the answer.
    fn compare(&self, form: &LinearExpr, test: Test) -> Work<Set> {
        let (tracks, digits) = digits(form)?;
        let goal = -i128::from(form.constant);
        let (fall, rise) = digits.iter().fold((0, 0), |(fall, rise), digit| (fall.max(-digit), rise.max(*digit)));
        // From such a state, digits of at least `-pull` never lower the value, and lead to such a state.
        let escapes = |value: i128, lower: i128, pull: i128| match self.base {
            Base::Binary => value >= pull,
            Base::Fibonacci => value >= 2 * pull && lower >= pull,
        };
        // The state `None` means that the value is above the goal, whatever digits follow.
        let step = |state: &Option<(i128, i128)>, letter: Letter| {
            let Some(state) = state else { return Some(None) };
            let (value, lower) = self.base.append(*state, digits[letter]);
            if value > goal && escapes(value, lower, fall) {
                return (test == Test::NotNegative).then_some(None);
            }
            (value >= goal || !escapes(-value, -lower, rise)).then_some(Some((value, lower)))
        };
        self.build(tracks, Some((0, 0)), step, |state| {
            state.is_none_or(|(value, _)| value == goal || value > goal && test == Test::NotNegative)
        })
    }

    fn multiples(&self, form: &LinearExpr, divisor: i128) -> Work<Set> {
        let (tracks, digits) = digits(form)?;
        let step = |state: &(i128, i128), letter: Letter| {
            let (value, lower) = self.base.append(*state, digits[letter]);
            Some((value.rem_euclid(divisor), lower.rem_euclid(divisor)))
        };
        self.build(tracks, (0, 0), step, |(value, _)| (value + i128::from(form.constant)) % divisor == 0)
    }

    /// Where each digit of the third variable follows from those of the first two; two zeros give a zero.
    pub fn digitwise(&self, vars: [Var; 3], rule: fn(usize, usize) -> usize) -> Work<Set> {
        let step = |_: &(), letter: Letter| (rule(letter & 1, letter >> 1 & 1) == letter >> 2).then_some(());
        self.rename(&self.build(vec![0, 1, 2], (), step, |_| true)?, &vars)
    }

    /// Where the variable is written as a 1 and some multiple of `zeros` zeros.
    pub fn lone_one(&self, var: Var, zeros: u32) -> Work<Set> {
        let step = |seen: &Option<u32>, letter| match (seen, letter) {
            (None, 0) => Some(None),
            (None, _) => Some(Some(0)),
            (Some(count), _) => (letter == 0).then_some(Some((count + 1) % zeros)),
        };
        self.build(vec![var], None, step, |seen| *seen == Some(0))
    }

    /// Where the second variable is written as the first and then a zero.
    pub fn shifted(&self, vars: [Var; 2]) -> Work<Set> {
        let step = |owed: &usize, letter: Letter| (letter & 1 == *owed).then_some(letter >> 1);
        self.rename(&self.build(vec![0, 1], 0, step, |owed| *owed == 0)?, &vars)
    }
}

/// The form's tracks, and what each letter adds to its value.
fn digits(form: &LinearExpr) -> Work<(Vec<Var>, Vec<i128>)> {
    let mut digits = Vec::with_capacity(alphabet(form.terms.len())?);
    digits.push(0);
    for (_, factor) in &form.terms {
        for letter in 0..digits.len() {
            digits.push(digits[letter] + i128::from(*factor));
        }
    }
    Ok((form.terms.iter().map(|term| term.0).collect(), digits))
}
