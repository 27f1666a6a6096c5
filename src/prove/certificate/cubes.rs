//! Short conditions that hold at some points and at none of some others.

use super::samples::{Axis, Point};
use crate::logic::formulas::{Atom, Formula, Sign, Sum};
use crate::logic::symbolic::Linear;

/// The most classes of one feature.
pub const MAX_CLASSES: i64 = 256;

/// Sorts points into classes, by how many of the cuts a term has reached.
#[derive(Clone, Debug)]
pub struct Feature {
    pub term: Sum,
    cuts: Vec<i64>,
    /// Each class is one value.
    is_discrete: bool,
}

/// A set of points, by their places.
#[derive(Clone)]
pub struct Bits(Vec<u64>);

impl Bits {
    pub fn of(truths: impl ExactSizeIterator<Item = bool>) -> Bits {
        let mut words = vec![0; truths.len().div_ceil(64)];
        truths.enumerate().for_each(|(place, truth)| words[place / 64] |= u64::from(truth) << (place % 64));
        Bits(words)
    }

    pub fn and(&self, other: &Bits) -> Bits {
        Bits(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    fn or(&self, other: &Bits) -> Bits {
        Bits(self.0.iter().zip(&other.0).map(|(a, b)| a | b).collect())
    }

    pub fn without(&self, other: &Bits) -> Bits {
        Bits(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }

    fn meets(&self, other: &Bits) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn last(&self) -> Option<usize> {
        self.0.iter().rposition(|word| *word != 0).map(|place| 64 * place + self.0[place].ilog2() as usize)
    }
}

impl Feature {
    /// A class for each value from `low` to `high`. Unless `is_discrete`, those two take in the values beyond them.
    pub fn values(term: Sum, low: i64, high: i64, is_discrete: bool) -> Feature {
        Feature { term, cuts: (low + 1..=high).collect(), is_discrete }
    }

    /// The numbers that have few values, and so many of the least values of each other one.
    pub fn of_axes(axes: &[Axis], edge: i64) -> Vec<Feature> {
        let of = |(var, axis): (usize, &Axis)| {
            Feature::values(
                Sum::var(var),
                axis.low,
                if axis.is_whole { axis.high } else { axis.low + edge },
                axis.is_whole,
            )
        };
        axes.iter().enumerate().map(of).filter(|feature| !feature.cuts.is_empty()).collect()
    }

    /// Adds to `features` until they decide each test of the formula.
    pub fn add_tests(features: &mut Vec<Feature>, formula: &Formula) {
        formula.each_test(&mut |test| {
            let Formula::Test(sum, sign) = test else { return };
            let (term, side) = sum.direction();
            let modulus = if let Some(Atom::Remainder(parts)) = term.as_atom() { parts[1].as_constant() } else { None };
            let place = features.iter().position(|feature| feature.term == term).unwrap_or(features.len());
            if place == features.len() {
                let modulus = modulus.filter(|modulus| (2..=MAX_CLASSES).contains(modulus));
                features.push(Feature::values(term, 0, modulus.map_or(0, |modulus| modulus - 1), modulus.is_some()));
            }
            let (Feature { cuts, is_discrete: false, .. }, bound) = (&mut features[place], -side * sum.constant) else {
                return;
            };
            match sign {
                Sign::NotNegative => cuts.push(bound + i64::from(side < 0)),
                _ => cuts.extend([bound, bound + 1]),
            }
            cuts.sort_unstable();
            cuts.dedup();
        });
    }

    pub fn class(&self, point: &[i64]) -> usize {
        let value = self.term.at(point);
        self.cuts.partition_point(|cut| *cut <= value)
    }

    /// That the term is in one of the classes that are `chosen`.
    fn formula(&self, chosen: &[bool]) -> Formula {
        let runs = |wanted: bool| {
            let (mut runs, last) = (Vec::new(), self.cuts.len());
            let starts =
                (0..=last).filter(|class| chosen[*class] == wanted && (*class == 0 || chosen[class - 1] != wanted));
            let is_one_run = starts.clone().count() == 1;
            for first in starts {
                let end = (first..=last).find(|class| chosen[*class] != wanted).unwrap_or(last + 1);
                let (low, high) =
                    (first.checked_sub(1).map(|cut| self.cuts[cut]), self.cuts.get(end - 1).map(|cut| cut - 1));
                let is = |value: i64| Formula::equal(&self.term, &value.into());
                match (low, high) {
                    _ if self.is_discrete && (end - first <= 2 || !is_one_run && end - first <= 8) => {
                        runs.extend((first..end).map(|class| is(self.cuts[0] - 1 + class as i64)))
                    }
                    (Some(low), Some(high)) if low == high => runs.push(is(low)),
                    _ => {
                        let low = low.map(|low| Formula::at_most(&low.into(), &self.term));
                        runs.push(Formula::all(
                            low.into_iter().chain(high.map(|high| Formula::at_most(&self.term, &high.into()))),
                        ));
                    }
                }
            }
            Formula::any(runs)
        };
        let (listed, others) = (runs(true), runs(false).negated());
        if others.size() < listed.size() { others } else { listed }
    }
}

/// Some classes of each of some features.
pub struct Cube {
    pub condition: Formula,
    /// The points at which the condition holds.
    pub inside: Bits,
    /// The places of the features.
    kept: Vec<usize>,
}

/// Points, sorted by some features.
pub struct Sorted {
    features: Vec<Feature>,
    /// By feature and class.
    members: Vec<Vec<Bits>>,
    all: Bits,
}

impl Sorted {
    pub fn new(mut features: Vec<Feature>, points: &[Point]) -> Sorted {
        features.retain(|feature| !feature.cuts.is_empty());
        let members = |feature: &Feature| {
            let mut members = vec![Bits(vec![0; points.len().div_ceil(64)]); feature.cuts.len() + 1];
            points
                .iter()
                .enumerate()
                .for_each(|(place, point)| members[feature.class(point)].0[place / 64] |= 1 << (place % 64));
            members
        };
        Sorted { members: features.iter().map(members).collect(), features, all: Bits::of(points.iter().map(|_| true)) }
    }

    /// About the steps that `widest` takes.
    pub fn work(&self) -> u64 {
        let (features, classes) = (self.features.len(), self.members.iter().map(Vec::len).sum::<usize>());
        ((4 * features * features + 4 * classes) * (8 + self.all.0.len())) as u64
    }

    /// A condition on the features that holds at the point and at no bad one, and at as many of the wanted ones as may
    /// be. The features tell the point from the bad ones. If it `prefers_short` terms, it has long ones only where needed.
    pub fn widest(&self, point: &[i64], bad: &Bits, wanted: &Bits, prefers_short: bool) -> Cube {
        let mut order: Vec<usize> = (0..self.features.len()).collect();
        let mut ways = Vec::new();
        for is_backwards in [false, true] {
            order.sort_by_key(|place| {
                let Feature { term, is_discrete, .. } = &self.features[*place];
                (
                    std::cmp::Reverse(term.size().max(2)),
                    *is_discrete != is_backwards,
                    (term.size() == 2) != is_backwards,
                    *place,
                )
            });
            ways.push(self.widened(point, bad, &order));
        }
        order.reverse();
        ways.extend((!prefers_short).then(|| self.widened(point, bad, &order)));
        let worth = |cube: &Cube| (cube.inside.and(wanted).count(), std::cmp::Reverse(cube.condition.size()));
        let first = ways.remove(0);
        ways.into_iter().fold(first, |best, next| if worth(&next) > worth(&best) { next } else { best })
    }

    /// The cube without classes that have no wanted point of it, wherever that makes it shorter.
    pub fn narrowed(&self, cube: &Cube, wanted: &Bits) -> Cube {
        let (core, mut inside) = (cube.inside.and(wanted), cube.inside.clone());
        for place in &cube.kept {
            if self.said(*place, &core).size() < self.said(*place, &inside).size() {
                let classes = self.members[*place].iter().filter(|class| !class.meets(&core));
                inside = classes.fold(inside, |inside, class| inside.without(class));
            }
        }
        self.cube(cube.kept.clone(), inside)
    }

    /// That a feature has one of the classes of these points.
    fn said(&self, place: usize, points: &Bits) -> Formula {
        self.features[place]
            .formula(&self.members[place].iter().map(|class| class.meets(points)).collect::<Vec<bool>>())
    }

    fn cube(&self, kept: Vec<usize>, inside: Bits) -> Cube {
        Cube { condition: Formula::all(kept.iter().map(|place| self.said(*place, &inside))), inside, kept }
    }

    /// Drops the features in this order where it can, and then lets each of the others take in more classes.
    fn widened(&self, point: &[i64], bad: &Bits, order: &[usize]) -> Cube {
        let mut sets: Vec<Option<Bits>> = self
            .features
            .iter()
            .zip(&self.members)
            .map(|(feature, members)| Some(members[feature.class(point)].clone()))
            .collect();
        let within =
            |sets: &[Option<Bits>], of: &Bits| sets.iter().flatten().fold(of.clone(), |inside, set| inside.and(set));
        for place in order {
            let own = sets[*place].take();
            if within(&sets, bad).count() > 0 {
                sets[*place] = own;
            }
        }
        for place in order {
            if sets[*place].take().is_some() {
                let near = within(&sets, bad);
                sets[*place] =
                    self.members[*place].iter().filter(|class| !class.meets(&near)).cloned().reduce(|a, b| a.or(&b));
            }
        }
        self.cube((0..sets.len()).filter(|place| sets[*place].is_some()).collect(), within(&sets, &self.all))
    }
}
