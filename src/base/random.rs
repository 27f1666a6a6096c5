//! Seeded draws that are the same on every system. Those of `fastrand` depend on the width of `usize`.

use fastrand::Rng;

pub fn shuffle<T>(random: &mut Rng, items: &mut [T]) {
    for place in 1..items.len() {
        items.swap(place, random.u64(..=place as u64) as usize);
    }
}

pub fn any_of<T>(random: &mut Rng, items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) -> Option<T> {
    let mut items = items.into_iter();
    let count = Some(items.len() as u64).filter(|count| *count > 0)?;
    items.nth(random.u64(0..count) as usize)
}
