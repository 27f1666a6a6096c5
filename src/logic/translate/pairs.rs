//! Numbers written as a pair, `q * M + r` with `0 <= r < M`, where the modulus `M` may vary too.
//!
//! The product `q * M` is a variable without a track. A test of `Q * M + L` is still linear as long as `L` stays
//! within a few times `M`: a large `Q` decides it by its sign, and each small `Q` is a case of its own. With a
//! constant modulus nothing is gained in principle, but the automata no longer count remainders.

use super::{Digits, Forking, Stop, Try};
use crate::logic::Obstacle;
use crate::logic::sets::{Automaton, Base, LinearExpr, NOT_LINEAR, Set, Test, Var, Work};
use crate::logic::symbolic::Theory;

/// The bits of a product's variable that name its `q`. Those above name its modulus.
const FACTOR_BITS: u32 = 21;
const MAX_MODULI: usize = 16;
/// The multiples of the modulus within which the rest of a number is sought, in order.
const SPANS: [i64; 5] = [1, 2, 4, 16, 64];
/// Remainders by a constant below this are cheap enough as they are.
const LEAST_CONSTANT: i64 = 5;

#[derive(Default)]
pub struct Pairing {
    /// Those that products on this fork refer to. Each is linear, and positive on the whole fork.
    pub moduli: Vec<LinearExpr>,
    /// The variables of a claim's binders that the rules' params depend on.
    pub steady: Vec<Var>,
    /// The variables of binders that could be written as pairs if the claim were run again.
    pub unpaired: Vec<Var>,
    pub pairs_constants: bool,
    /// A question about free params takes their sum, or one more than the only one, as a modulus.
    pub guesses_modulus: bool,
    /// Set as the run stops, if it should be repeated.
    pub wish: Option<Wish>,
}

/// That some of the unpaired variables be pairs, for values like those on one fork.
pub struct Wish {
    pub vars: Vec<Var>,
    pub modulus: LinearExpr,
    pub path: Set,
}

/// The value of a form whose products have these moduli, where variable `i` is `values[i]`.
pub fn value_at(form: &LinearExpr, moduli: &[LinearExpr], values: &[i64]) -> Work<i64> {
    let written_out = |var: Var| match as_product(var) {
        Some((index, factor)) => LinearExpr::var(factor).times(moduli[index].at(values)?),
        None => Ok(LinearExpr::var(var)),
    };
    form.substitute(written_out)?.at(values)
}

/// The place of the modulus and the variable `q`, if `var` stands for their product.
pub fn as_product(var: Var) -> Option<(usize, Var)> {
    let index = (var.checked_sub(NOT_LINEAR)? >> FACTOR_BITS) as usize;
    (index < MAX_MODULI).then_some((index, var & ((1 << FACTOR_BITS) - 1)))
}

/// `factor` times the modulus at this place.
pub(super) fn product(index: usize, factor: Var) -> LinearExpr {
    LinearExpr::var(NOT_LINEAR + ((index as Var) << FACTOR_BITS) + factor)
}

pub(super) fn is_linear(form: &LinearExpr) -> bool {
    form.terms.iter().all(|(var, _)| *var < NOT_LINEAR)
}

fn out_of_step() -> Obstacle {
    Obstacle::new("a number is compared with one that is not within a few periods of it")
}

impl Digits<'_> {
    /// `factor * modulus`. Both are linear, and the modulus is positive on the whole fork.
    pub fn multiple(&mut self, factor: &LinearExpr, modulus: &LinearExpr) -> Work<LinearExpr> {
        let moduli = &mut self.pairing.moduli;
        let index = moduli.iter().position(|known| known == modulus).unwrap_or(moduli.len());
        if index == MAX_MODULI || !is_linear(modulus) || factor.terms.iter().any(|(var, _)| var >> FACTOR_BITS != 0) {
            return Err(Obstacle::new("each side of a product depends on a number that grows"));
        }
        moduli.extend((index == moduli.len()).then(|| modulus.clone()));
        LinearExpr { constant: 0, ..factor.clone() }
            .substitute(|var| Ok(product(index, var)))?
            .plus_times(factor.constant, modulus)
    }

    /// Stands for every natural number: as a pair of these variables where the modulus is positive, and else as the first.
    pub fn pair(&mut self, [quotient, remainder]: [Var; 2], modulus: &LinearExpr) -> Try<LinearExpr> {
        let (quotient, remainder) = (LinearExpr::var(quotient), LinearExpr::var(remainder));
        if !self.at_most(&1.into(), modulus)? {
            return Ok(quotient);
        }
        self.assume_at_most(&remainder.offset(1)?, modulus)?;
        Ok(self.multiple(&quotient, modulus)?.plus(&remainder)?)
    }

    /// The modulus of a number's products, preferring one that varies.
    pub(super) fn modulus_of(&self, number: &LinearExpr) -> Option<LinearExpr> {
        let moduli = number.terms.iter().filter_map(|(var, _)| self.pairing.moduli.get(as_product(*var)?.0));
        moduli.min_by_key(|modulus| modulus.terms.is_empty()).cloned()
    }

    /// `Q` and `L` for which the number is `Q * modulus + L`. Products with other constant moduli go into `L`, written out.
    fn parted(&self, number: &LinearExpr, modulus: Option<&LinearExpr>) -> Work<[LinearExpr; 2]> {
        let (mut quotient, mut rest) = (LinearExpr::default(), LinearExpr::from(number.constant));
        for &(var, factor) in &number.terms {
            match as_product(var).map(|(index, var)| (&self.pairing.moduli[index], LinearExpr::var(var))) {
                Some((own, var)) if Some(own) == modulus => quotient = quotient.plus_times(factor, &var)?,
                Some((own, var)) if own.terms.is_empty() => {
                    rest = rest.plus_times(factor, &var.times(own.constant)?)?
                }
                _ => rest = rest.plus_times(factor, &LinearExpr::var(var))?,
            }
        }
        Ok([quotient, rest])
    }

    /// A number `c` such that `rest` lies within `c * modulus` of 0 on the whole fork.
    fn span(&self, rest: &LinearExpr, modulus: &LinearExpr) -> Work<Option<i64>> {
        let (logic, mut most) = (self.logic, 0);
        if !is_linear(rest) {
            return Ok(None);
        }
        let is_read = |var: Var| rest.terms.iter().chain(&modulus.terms).any(|term| term.0 == var);
        let values = logic.exists(&self.path, |var| !is_read(var))?;
        'signs: for sign in [1, -1] {
            for span in SPANS {
                let room = modulus.times(span)?.plus_times(sign, rest)?;
                if logic.is_subset(&values, &logic.test(&room, Test::NotNegative)?)? {
                    most = most.max(span);
                    continue 'signs;
                }
            }
            return Ok(None);
        }
        Ok(Some(most))
    }

    /// A set that holds just those values on the fork for which the form passes the test.
    pub fn set_of(&self, form: &LinearExpr, test: Test) -> Work<Set> {
        let (logic, Some(modulus)) = (self.logic, self.modulus_of(form)) else { return self.logic.test(form, test) };
        let [quotient, rest] = self.parted(form, Some(&modulus))?;
        let mut set = Automaton::nothing();
        if let Test::MultipleOf(divisor) = test {
            let known = modulus.as_constant().map(|modulus| modulus % divisor);
            for remainder in known.map_or(0..divisor, |known| known..known + 1) {
                let case = logic.test(&modulus.offset(-remainder)?, test)?;
                set = logic.or(&set, &logic.such_that(&case, &rest.plus_times(remainder, &quotient)?, test)?)?;
            }
            return Ok(set);
        }
        let Some(span) = self.span(&rest, &modulus)? else {
            modulus.as_constant().ok_or_else(out_of_step)?;
            return logic.test(&self.parted(form, None)?[1], test);
        };
        if test == Test::NotNegative {
            set = logic.test(&quotient.offset(-span - 1)?, test)?;
        }
        for times in -span..=span {
            let case = logic.test(&quotient.offset(-times)?, Test::Zero)?;
            set = logic.or(&set, &logic.such_that(&case, &rest.plus_times(times, &modulus)?, test)?)?;
        }
        Ok(set)
    }

    /// The quotient and the remainder by a modulus that is positive on the whole fork. It forks by the carry, and
    /// gives `None` if that has no bound.
    pub(super) fn carried(&mut self, number: &LinearExpr, modulus: &LinearExpr) -> Try<Option<[LinearExpr; 2]>> {
        let [mut quotient, mut rest] = self.parted(number, Some(modulus))?;
        if !self.finds(|this| Ok(this.span(&rest, modulus)?.is_some()))? {
            return Ok(None);
        }
        while !self.at_most(&0.into(), &rest)? {
            (quotient, rest) = (quotient.offset(-1)?, rest.plus(modulus)?);
        }
        while self.at_most(modulus, &rest)? {
            (quotient, rest) = (quotient.offset(1)?, rest.minus(modulus)?);
        }
        Ok(Some([quotient, rest]))
    }

    /// See [`Theory::divided`].
    pub(super) fn divided_as_pair(
        &mut self,
        number: &LinearExpr,
        divisor: &LinearExpr,
    ) -> Try<Option<[LinearExpr; 2]>> {
        let own = self.modulus_of(number);
        let is_wanted = match divisor.as_constant() {
            Some(constant) => {
                let is_cheap =
                    constant < LEAST_CONSTANT || constant.count_ones() == 1 && self.logic.base == Base::Binary;
                own.as_ref() == Some(divisor) || self.pairing.pairs_constants && !is_cheap
            }
            None => {
                self.frees_params && is_linear(divisor) && !self.is_few(divisor)? && self.at_most(&1.into(), divisor)?
            }
        };
        if !is_wanted {
            return Ok(None);
        }
        let mut vars = Vec::new();
        for (var, _) in number.terms.iter().filter(|term| divisor.terms.iter().all(|other| other.0 != term.0)) {
            let may_pair =
                self.pairing.unpaired.contains(var) && !(divisor.terms.is_empty() && self.pairing.steady.contains(var));
            if may_pair && self.finds(|this| Ok(this.span(&LinearExpr::var(*var), divisor)?.is_none()))? {
                vars.push(*var);
            }
        }
        if !vars.is_empty() {
            self.pairing.wish = Some(Wish { vars, modulus: divisor.clone(), path: self.path.clone() });
            return Err(Stop::unsupported("a divisor depends on a number that grows"));
        }
        match own {
            Some(own) if self.always(&own.minus(divisor)?, Test::Zero)? => self.carried(number, &own),
            None if !divisor.terms.is_empty() => self.carried(number, divisor),
            _ => Ok(None),
        }
    }

    /// Wishes for pairs in the place of these numbers, by the modulus that is usual for such params.
    pub(super) fn guess_modulus(&mut self, params: &[LinearExpr], numbers: &[LinearExpr]) -> Try<()> {
        let is_steady = |form: &&LinearExpr| {
            !form.terms.is_empty() && form.terms.iter().all(|term| self.pairing.steady.contains(&term.0))
        };
        let (steady, goals): (Vec<&LinearExpr>, Vec<&LinearExpr>) = params.iter().partition(is_steady);
        let modulus =
            steady.iter().try_fold(i64::from(steady.len() == 1).into(), |sum: LinearExpr, param| sum.plus(param))?;
        goals
            .into_iter()
            .chain(numbers)
            .filter(|number| is_linear(number))
            .try_for_each(|number| self.divided_as_pair(number, &modulus).map(drop))
    }

    /// The product of two numbers that grow, if one of them depends only on the rules' params.
    pub(super) fn product_as_pair(&mut self, a: &LinearExpr, b: &LinearExpr) -> Try<Option<LinearExpr>> {
        let is_steady = |form: &LinearExpr| form.terms.iter().all(|(var, _)| self.pairing.steady.contains(var));
        let (modulus, factor) = if is_steady(a) { (a, b) } else { (b, a) };
        if !is_steady(modulus) || !is_linear(factor) {
            return Ok(None);
        }
        Ok(match self.at_most(&1.into(), modulus)? {
            true => Some(self.multiple(factor, modulus)?),
            false => None,
        })
    }
}
