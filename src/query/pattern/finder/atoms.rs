//! The simplest conditions, each with the points of a sample at which it holds.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::points::{POINT, Point, Points};
use super::term::{Condition, Relation, Term};

/// A term that costs more than this is compared with few numbers.
const PLAIN: usize = 8;
/// The largest number that a plain term is compared with, and that any other is.
const MAX_CONSTANT: i64 = 32;
const MAX_RARE_CONSTANT: i64 = 4;

#[derive(Clone)]
pub struct Atom {
    pub condition: Condition,
    pub cost: usize,
    pub bits: Bits,
}

/// Some points, to which a law is fitted.
pub struct Sample<'a> {
    pub data: &'a Points<'a>,
    pub points: &'a [Point<'a>],
    pub all: Bits,
    /// Where the law is to hold.
    pub wanted: Bits,
    /// Where it may be wrong, at the cost of an exception.
    pub corner: Bits,
    /// No two hold at the same points.
    pub atoms: Vec<Atom>,
}

impl Atom {
    pub fn new(condition: Condition, bits: Bits) -> Atom {
        Atom { cost: condition.cost(), condition, bits }
    }
}

impl<'a> Sample<'a> {
    /// The corner is below the height `corner`.
    pub fn new(data: &'a Points<'a>, points: &'a [Point<'a>], corner: i64, terms: &[Term]) -> Option<Sample<'a>> {
        let mut sample = Sample {
            data,
            points,
            all: Bits::of(points, |_| true),
            wanted: Bits::of(points, |(_, answer)| *answer == 1),
            corner: Bits::of(points, |(point, _)| data.height(point) < corner),
            atoms: Vec::new(),
        };
        let mut places: FxHashMap<Bits, usize> = FxHashMap::default();
        for term in terms {
            data.spend(points.len() * POINT)?;
            for atom in sample.comparisons(term) {
                match places.entry(atom.bits.clone()) {
                    Entry::Occupied(place) if atom.cost < sample.atoms[*place.get()].cost => {
                        sample.atoms[*place.get()] = atom;
                    }
                    Entry::Occupied(_) => {}
                    Entry::Vacant(place) => {
                        place.insert(sample.atoms.len());
                        sample.atoms.push(atom);
                    }
                }
            }
        }
        Some(sample)
    }

    /// The numbers that a law may compare this term with. They are small beside the data, so that it cannot just
    /// list what it has seen.
    pub fn constants(&self, term: &Term) -> std::ops::RangeInclusive<i64> {
        if let Term::Remainder(parts) = term
            && let Some(modulus) = parts[1].as_constant()
        {
            return 0..=modulus - 1;
        }
        let most = (self.data.span / 4).clamp(2, if term.cost() <= PLAIN { MAX_CONSTANT } else { MAX_RARE_CONSTANT });
        let first = Some(term.at(&self.data.lows)).filter(|first| first.abs() > MAX_RARE_CONSTANT).unwrap_or(0);
        first - most..=first + most
    }

    fn comparisons(&self, term: &Term) -> Vec<Atom> {
        let (constants, none) = (self.constants(term), Bits::none(self.points.len()));
        let (mut below, mut equal) = (none.clone(), vec![none; constants.clone().count()]);
        for (place, (point, _)) in self.points.iter().enumerate() {
            match usize::try_from(term.at(point) - constants.start()) {
                Ok(index) => equal.get_mut(index).into_iter().for_each(|bits| bits.insert(place)),
                Err(_) => below.insert(place),
            }
        }
        // The order of remainders means little, unless they are those of an axis.
        let is_ordered = !matches!(term, Term::Remainder(parts) if !matches!(parts[0], Term::Axis(_)));
        let (term, mut atoms) = (Rc::new(term.clone()), Vec::new());
        for (number, equal) in constants.zip(equal).filter(|(_, equal)| !equal.is_empty()) {
            let mut add = |relation: Relation, bits: Bits| {
                if bits != self.all && !bits.and(&self.wanted).is_empty() {
                    atoms.push(Atom::new(Condition::Compare(term.clone(), relation, number), bits));
                }
            };
            add(Relation::Equal, equal.clone());
            if is_ordered {
                add(Relation::AtLeast, self.all.without(&below));
                below = below.or(&equal);
                add(Relation::AtMost, below.clone());
            }
            if number.abs() <= MAX_RARE_CONSTANT {
                add(Relation::NotEqual, self.all.without(&equal));
            }
        }
        atoms
    }

    /// Where all of these hold.
    pub fn meet(&self, clause: &[Atom]) -> Bits {
        clause.iter().fold(self.all.clone(), |bits, atom| bits.and(&atom.bits))
    }
}
