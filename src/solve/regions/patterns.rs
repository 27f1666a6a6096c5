//! Moves as patterns: each of a few cells must hold one of some values, and then gets a value that depends on its own.

use rustc_hash::FxHashMap;

use crate::base::fuel;
use crate::base::limits::{Budget, Limit};

/// The most values that a cell may take. They are numbered from 0.
pub const MAX_VALUES: usize = 15;

/// A set of one cell's values, as bits.
pub type ValueSet = u16;

/// The places of the bits that are set.
#[inline]
pub fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set: u64 = set.into();
    std::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        place
    })
}

/// What a pattern does with one cell. Each value has four bits: 0 if it is not allowed, else 1 + the new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Effect(pub u64);

impl Effect {
    #[inline]
    pub fn of(steps: impl Iterator<Item = (usize, usize)>) -> Effect {
        Effect(steps.fold(0, |all, (from, to)| all | (to as u64 + 1) << (4 * from)))
    }

    /// Allows these values, and changes none.
    pub fn keeping(values: ValueSet) -> Effect {
        Effect::of(bits(values).map(|value| (value, value)))
    }

    #[inline]
    pub fn after(self, value: usize) -> Option<usize> {
        ((self.0 >> (4 * value) & 15) as usize).checked_sub(1)
    }

    /// Each allowed value, with what it becomes.
    pub fn steps(self) -> impl Iterator<Item = (usize, usize)> {
        (0..(u64::BITS - self.0.leading_zeros()).div_ceil(4) as usize)
            .filter_map(move |from| Some((from, self.after(from)?)))
    }

    pub fn allowed(self) -> ValueSet {
        self.steps().fold(0, |set, (from, _)| set | 1 << from)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Move,
    /// The game is over, and lost for the player to move.
    Loss,
    /// A move gives the cell this value, which is outside its range.
    Misfit(usize, i64),
    /// Anything else: a fault, another end, or a list that changes its length.
    Beyond,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    /// In ascending order of the cells.
    pub items: Vec<(usize, Effect)>,
    pub kind: Kind,
    pub side: usize,
}

impl Pattern {
    /// Whether no position matches both.
    pub fn excludes(&self, other: &Pattern) -> bool {
        self.items.iter().any(|(cell, effect)| {
            let theirs = other.items.binary_search_by_key(cell, |item| item.0);
            theirs.is_ok_and(|place| other.items[place].1.allowed() & effect.allowed() == 0)
        })
    }
}

/// Joins patterns that differ only in the values that they allow in one cell, and drops what asks nothing of a cell.
/// That undoes the choices which the spelling of the rules made and the moves do not depend on.
pub fn join(budget: &Budget, patterns: &mut Vec<Pattern>, counts: &[usize]) -> Result<(), Limit> {
    let idle: Vec<Effect> = counts.iter().map(|count| Effect::keeping((1 << count) - 1)).collect();
    loop {
        patterns.iter_mut().for_each(|pattern| pattern.items.retain(|(cell, effect)| *effect != idle[*cell]));
        patterns.sort_unstable();
        patterns.dedup();
        let mut users = vec![Vec::new(); counts.len()];
        for (index, pattern) in patterns.iter().enumerate() {
            pattern.items.iter().enumerate().for_each(|(place, (cell, _))| users[*cell].push((index, place)));
        }
        let mut is_gone = vec![false; patterns.len()];
        for users in users {
            let mut by_rest = FxHashMap::default();
            for (index, place) in users {
                budget.poll()?;
                if is_gone[index] {
                    continue;
                }
                let mut rest = patterns[index].clone();
                fuel::burn(100 + 4 * rest.items.len() as u64);
                let effect = std::mem::replace(&mut rest.items[place].1, Effect(0));
                let first: usize = *by_rest.entry(rest).or_insert(index);
                let joined = &mut patterns[first].items[place].1;
                if first != index && effect.steps().all(|(from, to)| joined.after(from).is_none_or(|it| it == to)) {
                    joined.0 |= effect.0;
                    is_gone[index] = true;
                }
            }
        }
        if !is_gone.contains(&true) {
            return Ok(());
        }
        let mut is_gone = is_gone.into_iter();
        patterns.retain(|_| is_gone.next() == Some(false));
    }
}

/// Renumbers each cell's values so that those which play cannot tell apart are one, such as the colours of dominoes.
/// Returns the new number of each old value.
pub fn merge_values(patterns: &mut [Pattern], counts: &mut [usize]) -> Vec<Vec<usize>> {
    let mut effects = vec![Vec::new(); counts.len()];
    patterns.iter().flat_map(|pattern| &pattern.items).for_each(|(cell, effect)| effects[*cell].push(*effect));
    let classes_of = |(mut effects, count): (Vec<Effect>, &mut usize)| {
        effects.sort_unstable();
        effects.dedup();
        let mut classes = vec![0; *count];
        loop {
            let mut seen = FxHashMap::default();
            let class = |value: usize| {
                let fate = effects.iter().map(|effect| effect.after(value).map(|to| classes[to]));
                let next = seen.len();
                *seen.entry((classes[value], fate.collect::<Vec<_>>())).or_insert(next)
            };
            let finer: Vec<usize> = (0..classes.len()).map(class).collect();
            fuel::burn(200 * classes.len() as u64);
            if finer == classes {
                *count = seen.len();
                return classes;
            }
            classes = finer;
        }
    };
    let classes: Vec<Vec<usize>> = effects.into_iter().zip(counts).map(classes_of).collect();
    for (cell, effect) in patterns.iter_mut().flat_map(|pattern| &mut pattern.items) {
        *effect = Effect::of(effect.steps().map(|(from, to)| (classes[*cell][from], classes[*cell][to])));
    }
    classes
}
