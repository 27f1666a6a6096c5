//! The partial order of games.

use std::cmp::Ordering;

use super::{Arena, Bounded, CanonicalForm, ENTRY_BYTES, LEFT, RIGHT, Side, Structure};

impl Arena {
    /// `None` where the two are confused: whoever starts wins their difference.
    pub fn compare(&mut self, a: CanonicalForm, b: CanonicalForm) -> Bounded<Option<Ordering>> {
        Ok(match (self.at_most(a, b)?, self.at_most(b, a)?) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        })
    }

    /// Whether `side` likes `a` at least as well as `b`.
    #[inline]
    pub fn as_good(&mut self, side: Side, a: CanonicalForm, b: CanonicalForm) -> Bounded<bool> {
        if side == LEFT { self.at_most(b, a) } else { self.at_most(a, b) }
    }

    #[inline]
    fn at_most(&mut self, a: CanonicalForm, b: CanonicalForm) -> Bounded<bool> {
        let (first, second) = (self.node(a), self.node(b));
        if first.stops[LEFT] > second.stops[LEFT] || first.stops[RIGHT] > second.stops[RIGHT] {
            return Ok(false);
        }
        match (&first.structure, &second.structure) {
            _ if a == b || first.stops[LEFT] < second.stops[RIGHT] => Ok(true),
            (Structure::Simple(a), Structure::Simple(b)) => Ok(a.at_most(*b)),
            _ => self.play_difference(a, b),
        }
    }

    /// Whether Right, starting, loses `b - a`. One of the two is not a number.
    fn play_difference(&mut self, a: CanonicalForm, b: CanonicalForm) -> Bounded<bool> {
        let on_trial = a == CanonicalForm::TRIAL || b == CanonicalForm::TRIAL;
        if let Some(known) = if on_trial { &self.trial_comparisons } else { &self.comparisons }.get(&(a, b)) {
            return Ok(*known);
        }
        self.charge(if on_trial { 0 } else { ENTRY_BYTES })?;
        // By the number avoidance theorem, no move in a number is needed while the other part is not one.
        let refutes = |arena: &mut Arena, side: Side, part: CanonicalForm, other: CanonicalForm| -> Bounded<bool> {
            Ok(arena.as_number(part).is_none()
                && arena.find_option(part, side, |arena, option| arena.as_good(side, option, other))?.is_some())
        };
        let holds = crate::base::deep(|| Bounded::Ok(!refutes(self, LEFT, a, b)? && !refutes(self, RIGHT, b, a)?))?;
        if on_trial { &mut self.trial_comparisons } else { &mut self.comparisons }.insert((a, b), holds);
        Ok(holds)
    }
}
