//! A set of values that are evaluated together, and how such sets are divided.

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use super::form::SYMBOLS;
use super::{AffineForm, Meter, Obstacle, Stop, Try};
use crate::interp::numbers::gcd;
use crate::logic::symbolic::Split;

/// The most values of one symbol that are tried one by one.
const MAX_POINTS: i64 = 1 << 20;
const MAX_REMAINDERS: i64 = 1 << 16;
const STEPS_PER_CASE: u64 = 16;

/// A box of values: each symbol runs from 0 to its last value, whatever the others are.
#[derive(Clone)]
pub struct Case<'m> {
    pub meter: &'m Meter<'m>,
    /// `None` for an endless symbol. One whose last value is 0 is in no form, and free for use.
    last: Cell<[Option<i64>; SYMBOLS]>,
    /// For each call of `pick` so far, how far above its lower end the value lies.
    picks: RefCell<Vec<AffineForm>>,
    picked: Cell<usize>,
    fits: Cell<i64>,
}

/// Calls `visit` on cases until each choice of its picks has been in exactly one case for which it
/// returned `Ok`. `visit` must depend on the case alone, and must keep no result before its last `?`.
pub fn cover<'m>(meter: &'m Meter<'m>, visit: &mut dyn FnMut(&Case<'m>) -> Try<()>) -> Result<(), Obstacle> {
    let mut waiting = vec![Case::new(meter)];
    while let Some(case) = waiting.pop() {
        meter.spend(STEPS_PER_CASE)?;
        match visit(&case) {
            Ok(()) | Err(Stop::Empty) => {}
            Err(Stop::Split(split)) => case.divide_into(split, &mut waiting).map_err(Stop::into_obstacle)?,
            Err(stop) => return Err(stop.into_obstacle()),
        }
    }
    Ok(())
}

impl<'m> Case<'m> {
    /// A case without symbols, in which constants can be evaluated without a split.
    pub fn new(meter: &'m Meter<'m>) -> Case<'m> {
        let last = Cell::new([Some(0); SYMBOLS]);
        Case { meter, last, picks: RefCell::default(), picked: Cell::new(0), fits: Cell::new(i64::MAX) }
    }

    /// Pushes the parts, the one with the smallest values last.
    fn divide_into(&self, split: Split, parts: &mut Vec<Case<'m>>) -> Try<()> {
        let (last, of) = (self.last.get(), AffineForm::symbol);
        match split {
            Split::At(symbol, threshold) => {
                parts.push(self.part(
                    symbol,
                    of(symbol).plus(threshold)?,
                    last[symbol].map(|last| last - threshold),
                )?);
                parts.push(self.part(symbol, of(symbol), Some(threshold - 1))?);
            }
            Split::Remainders(symbol, modulus) => {
                let greatest = last[symbol].unwrap_or(i64::MAX).min(modulus - 1);
                if greatest >= MAX_REMAINDERS {
                    return Err(Obstacle::new(format!("there are too many remainders modulo {modulus} to try")).into());
                }
                for remainder in (0..=greatest).rev() {
                    self.meter.spend(STEPS_PER_CASE)?;
                    let value = of(symbol).times(modulus)?.plus(remainder)?;
                    parts.push(self.part(symbol, value, last[symbol].map(|last| (last - remainder) / modulus))?);
                }
            }
            Split::Order(first, second) => {
                parts.push(self.part(second, of(first).plus(of(second))?.plus(1)?, None)?);
                parts.push(self.part(first, of(first).plus(of(second))?, None)?);
            }
        }
        Ok(())
    }

    /// The case in which `value` stands for `symbol`, which now ends at `last`.
    fn part(&self, symbol: usize, mut value: AffineForm, last: Option<i64>) -> Try<Case<'m>> {
        if last == Some(0) {
            value.slopes[symbol] = 0;
        }
        let picks = self.picks.borrow().iter().map(|pick| pick.substitute(symbol, value)).collect::<Try<_>>()?;
        let part = Case { last: self.last.clone(), picks: RefCell::new(picks), ..Case::new(self.meter) };
        part.set_last(symbol, last);
        Ok(part)
    }

    pub fn last(&self, symbol: usize) -> Option<i64> {
        self.last.get()[symbol]
    }

    pub(super) fn set_last(&self, symbol: usize, last: Option<i64>) {
        let mut all = self.last.get();
        all[symbol] = last;
        self.last.set(all);
    }

    pub(super) fn free_symbol(&self) -> Try<usize> {
        (0..SYMBOLS).find(|symbol| self.last(*symbol) == Some(0)).ok_or_else(|| {
            let crowded = Obstacle::new(format!("more than {SYMBOLS} numbers vary at once"));
            self.one_by_one(0..SYMBOLS).unwrap_or(crowded.into())
        })
    }

    /// Any integer from `low` to `high`: the cases between them take every choice.
    pub fn pick(&self, low: AffineForm, high: Option<AffineForm>) -> Try<AffineForm> {
        let width = high.map(|high| high.minus(low)).transpose()?;
        if self.picked.get() == self.picks.borrow().len() {
            let offset = match width.and_then(|width| self.greatest(width)) {
                Some(..=0) => AffineForm::default(),
                last => {
                    let symbol = self.free_symbol()?;
                    self.set_last(symbol, last);
                    AffineForm::symbol(symbol)
                }
            };
            self.picks.borrow_mut().push(offset);
        }
        let offset = self.picks.borrow()[self.picked.replace(self.picked.get() + 1)];
        match width {
            Some(width) if !self.at_most(offset, width)? => Err(Stop::Empty),
            _ => low.plus(offset),
        }
    }

    /// For each pick, the least distance from its lower end. All are least where every symbol is 0.
    pub fn least_picks(&self) -> Vec<i64> {
        self.picks.borrow().iter().map(|pick| pick.base).collect()
    }

    /// The least and the greatest value, saturating.
    fn range(&self, form: AffineForm) -> (i128, i128) {
        form.symbols().fold((form.base.into(), form.base.into()), |(low, high): (i128, i128), symbol| {
            let slope = i128::from(form.slopes[symbol]);
            match (self.last(symbol).map(|last| slope * i128::from(last)), slope > 0) {
                (Some(reach), true) => (low, high.saturating_add(reach)),
                (Some(reach), false) => (low.saturating_add(reach), high),
                (None, true) => (low, i128::MAX),
                (None, false) => (i128::MIN, high),
            }
        })
    }

    /// The greatest value of `form` in the case; `None` if it grows past 64 bits.
    pub fn greatest(&self, form: AffineForm) -> Option<i64> {
        self.range(form).1.try_into().ok()
    }

    pub fn is_endless(&self, form: AffineForm) -> bool {
        form.symbols().any(|symbol| self.last(symbol).is_none())
    }

    /// The split that takes the first value off the shortest of `symbols`, if that is short enough.
    fn one_by_one(&self, symbols: impl Iterator<Item = usize>) -> Option<Stop> {
        let (last, symbol) = symbols.filter_map(|symbol| Some((self.last(symbol)?, symbol))).min()?;
        (last < MAX_POINTS).then_some(Stop::Split(Split::At(symbol, 1)))
    }

    /// The one value of `form`, which `what` describes.
    #[inline]
    pub fn fixed(&self, form: AffineForm, what: impl Display) -> Try<i64> {
        form.constant().ok_or_else(|| match self.is_endless(form) {
            true => Obstacle::new(format!("{what} grows without bound")).into(),
            false => self
                .one_by_one(form.symbols())
                .unwrap_or_else(|| Obstacle::new(format!("{what} takes too many values to try each")).into()),
        })
    }

    /// Splits until every symbol of `form` is endless.
    pub fn endless_only(&self, form: AffineForm) -> Try<()> {
        let bounded = form.symbols().find(|symbol| self.last(*symbol).is_some());
        bounded.map_or(Ok(()), |symbol| self.fixed(AffineForm::symbol(symbol), "a number below a threshold").map(drop))
    }

    pub fn at_most(&self, a: impl Into<AffineForm>, b: impl Into<AffineForm>) -> Try<bool> {
        let (a, b) = (a.into(), b.into());
        if a.slopes == b.slopes {
            return Ok(a.base <= b.base);
        }
        let gap = b.minus(a)?;
        match self.range(gap) {
            (0.., _) => Ok(true),
            (_, ..0) => Ok(false),
            _ => Err(Stop::Split(self.split_by_sign(gap)?)),
        }
    }

    /// A split that brings `gap` nearer to having one sign.
    fn split_by_sign(&self, gap: AffineForm) -> Try<Split> {
        if gap.symbols().count() > 1 {
            self.endless_only(gap)?;
        }
        let [rising, falling] = [1, -1].map(|sign| gap.symbols().find(|symbol| gap.slopes[*symbol].signum() == sign));
        let size = |symbol: usize| gap.slopes[symbol].unsigned_abs();
        let small = |number: u64| i64::try_from(number).map_err(|_| Obstacle::too_large());
        Ok(match (rising, falling) {
            (Some(up), None) => Split::At(up, small(gap.base.unsigned_abs().div_ceil(size(up)))?),
            (None, Some(down)) => Split::At(down, small(gap.base.unsigned_abs() / size(down) + 1)?),
            (Some(up), Some(down)) if size(up) == size(down) => Split::Order(up, down),
            (Some(up), Some(down)) => {
                let (slow, fast) = if size(up) < size(down) { (up, down) } else { (down, up) };
                Split::Remainders(slow, small(size(fast) / gcd(size(slow), size(fast)))?)
            }
            (None, None) => return Err(Obstacle::fault().into()),
        })
    }

    pub fn equal(&self, a: impl Into<AffineForm>, b: impl Into<AffineForm>) -> Try<bool> {
        let (a, b) = (a.into(), b.into());
        if a.slopes == b.slopes {
            return Ok(a.base == b.base);
        }
        let gap = b.minus(a)?;
        let step = gap.slopes.iter().fold(0, |step, slope| gcd(step, slope.unsigned_abs()));
        Ok(gap.base.unsigned_abs() % step == 0 && self.at_most(a, b)? && self.at_most(b, a)?)
    }

    /// `form // divisor` and `form % divisor`; the divisor is not zero.
    pub fn divide(&self, form: AffineForm, divisor: i64) -> Try<(AffineForm, AffineForm)> {
        if divisor < 0 {
            let (quotient, remainder) = self.divide(form.times(-1)?, AffineForm::from(divisor).times(-1)?.base)?;
            return Ok((quotient, remainder.times(-1)?));
        }
        let (mut quotient, mut remainder) = (AffineForm::from(form.base.div_euclid(divisor)), form);
        remainder.base = form.base.rem_euclid(divisor);
        for symbol in form.symbols().filter(|symbol| form.slopes[*symbol] % divisor == 0) {
            quotient.slopes[symbol] = std::mem::take(&mut remainder.slopes[symbol]) / divisor;
        }
        let (low, high) = self.range(remainder);
        match remainder.symbols().next() {
            Some(symbol) if low < 0 || high >= divisor.into() => {
                let shared = gcd(form.slopes[symbol].unsigned_abs(), divisor as u64) as i64;
                Err(Stop::Split(Split::Remainders(symbol, divisor / shared)))
            }
            _ => Ok((quotient, remainder)),
        }
    }

    /// Notes a number that the interpreter would hold in 64 bits.
    pub(super) fn held(&self, form: AffineForm) -> AffineForm {
        let slope = form.slopes.iter().fold(0u64, |sum, slope| sum.saturating_add(slope.unsigned_abs()));
        if let Some(room) = (i64::MAX as u64).saturating_sub(form.base.unsigned_abs()).checked_div(slope) {
            self.fits.set(self.fits.get().min(room as i64));
        }
        form
    }

    /// While no symbol is above this, all arithmetic so far fits in 64 bits.
    pub fn fits_up_to(&self) -> i64 {
        self.fits.get()
    }
}
