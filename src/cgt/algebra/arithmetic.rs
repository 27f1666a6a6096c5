//! Sums, negatives and multiples.

use rustc_hash::FxHashMap;

use super::{Arena, Bounded, CanonicalForm, ENTRY_BYTES, LEFT, RIGHT, Structure};

impl Arena {
    pub fn add(&mut self, a: CanonicalForm, b: CanonicalForm) -> Bounded<CanonicalForm> {
        let (a, b) = (a.min(b), a.max(b));
        if a == CanonicalForm::ZERO {
            return Ok(b);
        }
        if let Some(sum) = self.sums.get(&(a, b)) {
            return Ok(*sum);
        }
        self.charge(ENTRY_BYTES)?;
        let sum = if let (Some(a), Some(b)) = (self.as_simple(a), self.as_simple(b)) {
            self.simple(a.plus(b)?)?
        } else {
            let mut options = [Vec::new(), Vec::new()];
            for (part, rest) in [(a, b), (b, a)] {
                // A number only shifts the options of a game that is not one.
                if self.as_number(part).is_none() {
                    for side in [LEFT, RIGHT] {
                        options[side].extend(self.map_options(part, side, |arena, option| arena.add(option, rest))?);
                    }
                }
            }
            self.game(options)?
        };
        self.sums.insert((a, b), sum);
        Ok(sum)
    }

    pub fn negate(&mut self, form: CanonicalForm) -> Bounded<CanonicalForm> {
        if let Some(simple) = self.as_simple(form) {
            return self.simple(simple.negated());
        }
        if let Some(negative) = self.negatives.get(&form) {
            return Ok(*negative);
        }
        self.charge(2 * ENTRY_BYTES)?;
        let options = [self.map_options(form, RIGHT, Arena::negate)?, self.map_options(form, LEFT, Arena::negate)?];
        let negative = self.game(options)?;
        self.negatives.extend([(form, negative), (negative, form)]);
        Ok(negative)
    }

    pub fn subtract(&mut self, a: CanonicalForm, b: CanonicalForm) -> Bounded<CanonicalForm> {
        let negative = self.negate(b)?;
        self.add(a, negative)
    }

    /// The sum of `count` copies.
    pub fn times(&mut self, form: CanonicalForm, count: i64) -> Bounded<CanonicalForm> {
        let (size, mut total) = (count.unsigned_abs(), CanonicalForm::ZERO);
        for bit in (0..u64::BITS - size.leading_zeros()).rev() {
            total = self.add(total, total)?;
            if size >> bit & 1 == 1 {
                total = self.add(total, form)?;
            }
        }
        if count < 0 { self.negate(total) } else { Ok(total) }
    }

    /// The same game as `form` is in `other`.
    pub fn copy_from(&mut self, other: &Arena, form: CanonicalForm) -> Bounded<CanonicalForm> {
        self.copy(other, form, &mut FxHashMap::default())
    }

    fn copy(
        &mut self,
        other: &Arena,
        form: CanonicalForm,
        copies: &mut FxHashMap<CanonicalForm, CanonicalForm>,
    ) -> Bounded<CanonicalForm> {
        let options = match (&other.node(form).structure, copies.get(&form)) {
            (Structure::Simple(simple), _) => return self.simple(*simple),
            (_, Some(copy)) => return Ok(*copy),
            (Structure::Options(options), None) => options,
        };
        let mut side = |options: &[CanonicalForm]| -> Bounded<Vec<CanonicalForm>> {
            options.iter().map(|option| crate::base::deep(|| self.copy(other, *option, copies))).collect()
        };
        let options = [side(&options[LEFT])?, side(&options[RIGHT])?];
        let copy = self.game(options)?;
        copies.insert(form, copy);
        Ok(copy)
    }
}
