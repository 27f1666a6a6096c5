//! Gives all the images of a packed position one name: the least of their keys.
//!
//! A symmetry only moves the bits of a key about, so the images of a move's target follow from those of its source and
//! the few bits that the move changes.

use rustc_hash::FxHashSet;

use crate::base::limits::{Budget, MemoryClaim};
use crate::solve::keys::BitField;

pub struct Images<const N: usize> {
    /// The elements of the group, without the identity.
    pub count: usize,
    /// For each bit of a key and then each element, the key that has only that bit's image.
    bits: Vec<[u64; N]>,
    _memory: MemoryClaim,
}

/// Holds the images of one position.
pub struct Namer<const N: usize> {
    key: [u64; N],
    images: Vec<[u64; N]>,
    scratch: Vec<[u64; N]>,
}

impl<const N: usize> Images<N> {
    /// Each generator says where each field goes, which is to one of the same bounds. The last ones are left out if
    /// the group would have more than `most` elements. `None` if they move nothing.
    pub fn new(budget: &Budget, fields: &[BitField], generators: &[Vec<usize>], most: usize) -> Option<Images<N>> {
        let elements = (1..=generators.len()).rev().find_map(|kept| generated(&generators[..kept], most))?;
        let (count, mut memory) = (elements.len(), budget.claim());
        memory.set(64 * N * count * size_of::<[u64; N]>()).ok()?;
        let mut bits = vec![[0; N]; 64 * N * count];
        for (element, places) in elements.iter().enumerate() {
            for (from, to) in fields.iter().zip(places.iter().map(|place| fields[*place])) {
                for bit in 0..from.bits {
                    let row = 64 * from.word + (from.shift + bit) as usize;
                    bits[row * count + element][to.word] = 1 << (to.shift + bit);
                }
            }
        }
        (count > 0).then_some(Images { count, bits, _memory: memory })
    }

    /// Turns the images of `from` into those of `to`.
    #[inline]
    fn change(&self, images: &mut [[u64; N]], from: &[u64; N], to: &[u64; N]) {
        for word in 0..N {
            let mut changed = from[word] ^ to[word];
            while changed != 0 {
                let row = 64 * word + changed.trailing_zeros() as usize;
                let moved = self.bits[row * self.count..][..self.count].as_flattened();
                images.as_flattened_mut().iter_mut().zip(moved).for_each(|(image, bit)| *image ^= bit);
                changed &= changed - 1;
            }
        }
    }
}

/// All that the generators combine into but the identity, unless that is too many.
fn generated(generators: &[Vec<usize>], most: usize) -> Option<Vec<Vec<usize>>> {
    let mut elements = vec![(0..generators[0].len()).collect::<Vec<usize>>()];
    let (mut seen, mut next) = (FxHashSet::from_iter(elements.clone()), 0);
    while next < elements.len() {
        for generator in generators {
            let element: Vec<usize> = elements[next].iter().map(|place| generator[*place]).collect();
            elements.extend(seen.insert(element.clone()).then_some(element));
        }
        if elements.len() > most {
            return None;
        }
        next += 1;
    }
    Some(elements.split_off(1))
}

impl<const N: usize> Default for Namer<N> {
    fn default() -> Namer<N> {
        Namer { key: [0; N], images: Vec::new(), scratch: Vec::new() }
    }
}

impl<const N: usize> Namer<N> {
    #[inline]
    pub fn stand_at(&mut self, group: &Images<N>, key: &[u64; N]) {
        if self.images.is_empty() {
            (self.images, self.scratch) = (vec![[0; N]; group.count], vec![[0; N]; group.count]);
        }
        group.change(&mut self.images, &self.key, key);
        self.key = *key;
    }

    /// The name of a position near the one at which it stands.
    #[inline]
    pub fn name(&mut self, group: &Images<N>, key: &[u64; N]) -> [u64; N] {
        self.scratch.copy_from_slice(&self.images);
        group.change(&mut self.scratch, &self.key, key);
        self.scratch.iter().fold(*key, |least, image| least.min(*image))
    }
}
