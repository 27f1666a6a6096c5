//! Intervals of integers.

/// Every value that the rules compute in compiled code is at most this large, so that the sum or
/// difference of two cannot wrap.
pub const LIMIT: i64 = 1 << 61;

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub low: i128,
    pub high: i128,
}

/// Stands for "no bound"; a sum of millions of these still fits.
const FAR: i128 = 1 << 100;

impl Bounds {
    pub const ANY: Bounds = Bounds { low: -FAR, high: FAR };
    pub const WORD: Bounds = Bounds { low: i64::MIN as i128, high: i64::MAX as i128 };
    pub const VALUE: Bounds = Bounds { low: -(LIMIT as i128), high: LIMIT as i128 };
    pub const TRUTH: Bounds = Bounds { low: 0, high: 1 };

    pub fn new(low: impl Into<i128>, high: impl Into<i128>) -> Bounds {
        Bounds { low: low.into(), high: high.into() }
    }

    pub fn point(value: impl Into<i128> + Copy) -> Bounds {
        Bounds::new(value, value)
    }

    pub fn at_least(low: impl Into<i128>) -> Bounds {
        Bounds::new(low, FAR)
    }

    pub fn at_most(high: impl Into<i128>) -> Bounds {
        Bounds::new(-FAR, high)
    }

    pub fn only(self) -> Option<i64> {
        i64::try_from(self.low).ok().filter(|_| self.low == self.high)
    }

    /// How many integers it holds.
    pub fn count(self) -> u64 {
        (self.high - self.low + 1).clamp(0, u64::MAX.into()) as u64
    }

    pub fn magnitude(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }

    pub fn holds(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value.into())
    }

    pub fn within(self, outer: Bounds) -> bool {
        outer.low <= self.low && self.high <= outer.high
    }

    pub fn hull(self, other: Bounds) -> Bounds {
        Bounds::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Bounds that exclude each other belong to code that never runs; `self` is then kept.
    pub fn meet(self, other: Bounds) -> Bounds {
        let both = Bounds::new(self.low.max(other.low), self.high.min(other.high));
        if both.low <= both.high { both } else { self }
    }

    pub fn plus(self, other: Bounds) -> Bounds {
        let low = if self.low.min(other.low) <= -FAR { -FAR } else { self.low + other.low };
        let high = if self.high.max(other.high) >= FAR { FAR } else { self.high + other.high };
        Bounds::new(low, high).capped()
    }

    pub fn times(self, other: Bounds) -> Bounds {
        let corners = [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)];
        let products = corners.map(|(a, b)| a.saturating_mul(b));
        Bounds::new(products.into_iter().fold(FAR, i128::min), products.into_iter().fold(-FAR, i128::max)).capped()
    }

    /// The integers whose multiple by `factor`, which is not zero, lies within `self`.
    pub fn over(self, factor: i64) -> Bounds {
        let upright = self.times(Bounds::point(factor.signum()));
        let size = i128::from(factor).abs();
        Bounds::new(
            if upright.low <= -FAR { -FAR } else { -(-upright.low).div_euclid(size) },
            if upright.high >= FAR { FAR } else { upright.high.div_euclid(size) },
        )
    }

    /// The bounds of a machine word that holds this value, wrapped if it must be.
    pub fn wrapped(self) -> Bounds {
        if self.within(Bounds::WORD) { self } else { Bounds::WORD }
    }

    fn capped(self) -> Bounds {
        Bounds::new(self.low.clamp(-FAR, FAR / 2), self.high.clamp(-FAR / 2, FAR))
    }
}
