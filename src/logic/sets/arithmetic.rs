//! The sets that arithmetic starts from.

use super::{Automaton, Base, Letter, LinearExpr, Logic, NOT_LINEAR, Set, Var, Work, digit};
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
        if form.terms.iter().any(|(var, _)| (NOT_LINEAR..Var::MAX).contains(var)) {
            return Err(Obstacle::new("each side of a product depends on a number that grows"));
        }
        let set = match test {
            _ if let Some(all) = test.plainly(form) => {
                if all {
                    Automaton::everything()
                } else {
                    Automaton::nothing()
                }
            }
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
        self.among(var, &[value])
    }

    /// Where the variable has one of these values, which are not negative.
    pub fn among(&self, var: Var, values: &[i64]) -> Work<Set> {
        self.listed(vec![var], values.iter().map(std::slice::from_ref))
    }

    /// Where the variables, which ascend, have one of these tuples of values.
    pub fn listed<'t>(&self, vars: Vec<Var>, tuples: impl Iterator<Item = &'t [i64]>) -> Work<Set> {
        // A tree of the words, whose root reads the leading zeros.
        let (mut rows, mut accepts): (Vec<Vec<(Letter, usize)>>, _) = (vec![vec![(0, 0)]], vec![false]);
        for tuple in tuples {
            self.spend(64)?;
            let end = self.base.word(tuple).into_iter().fold(0, |node, letter| {
                rows[node].iter().find(|known| known.0 == letter).map(|known| known.1).unwrap_or_else(|| {
                    rows[node].push((letter, accepts.len()));
                    rows.push(Vec::new());
                    accepts.push(false);
                    accepts.len() - 1
                })
            });
            accepts[end] = true;
        }
        let row = |node: &usize, row: &mut Vec<(Letter, usize)>| {
            row.extend(&rows[*node]);
            Ok(())
        };
        self.of_rows(vars, 0, row, |node| accepts[*node])
    }

    /// The members in which these variables have these values.
    pub fn fix(&self, set: &Set, mut values: impl Iterator<Item = (Var, i64)>) -> Work<Set> {
        values.try_fold(set.clone(), |set, (var, value)| self.and(&set, &self.number(var, value)?))
    }

    /// A state is the form's value on the digits so far, until no later digits can change the answer.
    fn compare(&self, form: &LinearExpr, test: Test) -> Work<Set> {
        let (tracks, goal) = (form.terms.iter().map(|term| term.0).collect(), -i128::from(form.constant));
        let most = |sign: i128| -> i128 {
            let factors = form.terms.iter().map(|(_, factor)| (sign * i128::from(*factor)).max(0));
            factors.sum::<i128>() * i128::from(self.base.greatest_digit())
        };
        let (fall, rise) = (most(-1), most(1));
        // From such a state, digits of at least `-pull` never lower the value, and lead to such a state.
        let escapes = |value: i128, lower: i128, pull: i128| match self.base {
            Base::Binary => value >= pull,
            Base::Fibonacci => value >= 2 * pull && lower >= pull,
            Base::Pell => value >= pull && lower >= 0,
        };
        // The state `None` means that the value is above the goal, whatever digits follow.
        let step = |state: &Option<(i128, i128)>, letter: Letter| {
            let Some(state) = state else { return Some(None) };
            let (value, lower) = self.base.append(*state, worth(form, letter));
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
        let tracks = form.terms.iter().map(|term| term.0).collect();
        let step = |state: &(i128, i128), letter: Letter| {
            let (value, lower) = self.base.append(*state, worth(form, letter));
            Some((value.rem_euclid(divisor), lower.rem_euclid(divisor)))
        };
        self.build(tracks, (0, 0), step, |(value, _)| (value + i128::from(form.constant)) % divisor == 0)
    }

    /// Where each digit of the third variable follows from those of the first two; two zeros give a zero.
    pub fn digitwise(&self, vars: [Var; 3], rule: fn(u32, u32) -> u32) -> Work<Set> {
        let step =
            |_: &(), letter: Letter| (rule(digit(letter, 0), digit(letter, 1)) == digit(letter, 2)).then_some(());
        self.rename(&self.build(vec![0, 1, 2], (), step, |_| true)?, &vars)
    }

    /// Where the variable is written as a 1 and some multiple of `zeros` zeros.
    pub fn lone_one(&self, var: Var, zeros: u32) -> Work<Set> {
        let step = |seen: &Option<u32>, letter| match (seen, letter) {
            (None, 0) => Some(None),
            (None, _) => (letter == 1).then_some(Some(0)),
            (Some(count), _) => (letter == 0).then_some(Some((count + 1) % zeros)),
        };
        self.build(vec![var], None, step, |seen| *seen == Some(0))
    }

    /// Where the second variable is written as the first and then a zero.
    pub fn shifted(&self, vars: [Var; 2]) -> Work<Set> {
        let step = |owed: &u32, letter: Letter| (digit(letter, 0) == *owed).then_some(digit(letter, 1));
        self.rename(&self.build(vec![0, 1], 0, step, |owed| *owed == 0)?, &vars)
    }
}

/// What a letter on the form's tracks adds to its value.
fn worth(form: &LinearExpr, letter: Letter) -> i128 {
    form.terms
        .iter()
        .enumerate()
        .map(|(track, (_, factor))| i128::from(*factor) * i128::from(digit(letter, track)))
        .sum()
}
