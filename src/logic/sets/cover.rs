//! Tests whether projections cover a set, without building them.
//!
//! It is the subset construction, run beside the set's automaton. A word that leaves fewer states of the covers is the
//! likelier to escape them, so only the least subsets are followed: the antichains of De Wulf, Doyen, Henzinger and Raskin.

use std::rc::Rc;

use super::{Letter, Logic, Obstacle, Set, Var, Work};

/// A state of the set, with those of the covers that one word leads to.
struct Reached {
    state: u32,
    covers: Rc<[u32]>,
    /// A bit for each of those, modulo 64.
    summary: u64,
    /// The earlier place and the last letter.
    from: Option<(usize, Letter)>,
    is_outdone: bool,
}

impl Reached {
    fn new(state: u32, covers: Rc<[u32]>, from: Option<(usize, Letter)>) -> Reached {
        let summary = covers.iter().fold(0, |summary, state| summary | 1 << (state % 64));
        Reached { state, covers, summary, from, is_outdone: false }
    }

    fn is_within(&self, other: &Reached) -> bool {
        let mut others = other.covers.iter();
        self.summary & !other.summary == 0
            && self.covers.len() <= other.covers.len()
            && self.covers.iter().all(|state| others.find(|other| *other >= state) == Some(state))
    }
}

impl Logic {
    /// A member of `set`, which has no variable from `count` on, that no values of such variables put into any of the covers.
    pub fn uncovered(&self, set: &Set, covers: &[Set], count: usize) -> Work<Option<Vec<i64>>> {
        let vars: Vec<Var> = (0..count as Var).collect();
        let (set, seen) = (self.widened(set, &vars)?, ((1u64 << (2 * count)) - 1) as Letter);
        // The covers' states are numbered on. Each has its letters on `vars` with their targets, as one word.
        let (mut rows, mut accepts, mut start): (Vec<Vec<u64>>, Vec<bool>, Vec<u32>) = Default::default();
        for cover in covers.iter().filter(|cover| !cover.is_empty()) {
            let (cover, first) = (self.widened(cover, &vars)?, rows.len() as u32);
            let word = |(letter, to): &(Letter, u32)| u64::from(letter & seen) << 32 | u64::from(first + to);
            rows.extend(cover.live_states().map(|state| cover.row(state).iter().map(word).collect::<Vec<u64>>()));
            accepts.extend(&cover.accepts);
            start.push(first);
        }
        let after = |states: &[u32]| {
            let mut words: Vec<u64> = states.iter().flat_map(|state| &rows[*state as usize]).copied().collect();
            self.spend(2 * words.len() + 16)?;
            words.sort_unstable();
            words.dedup();
            Work::Ok(words)
        };
        let by = |words: &[u64], letter: Letter| -> Rc<[u32]> {
            let run = &words[words.partition_point(|word| word >> 32 < u64::from(letter))..];
            run.iter().take_while(|word| *word >> 32 == u64::from(letter)).map(|word| *word as u32).collect()
        };
        // The hidden numbers may be longer than the others. Each start loops on zeros, so this only grows.
        let mut start: Rc<[u32]> = start.into();
        while let Some(more) = Some(by(&after(&start)?, 0)).filter(|more| more.len() > start.len()) {
            start = more;
        }
        let (mut reached, mut least) = (vec![Reached::new(0, start, None)], vec![Vec::new(); set.accepts.len()]);
        least[0].push(0);
        for mut place in 0.. {
            let Some(Reached { state, covers, is_outdone, .. }) = reached.get(place) else { break };
            if set.accepts[*state as usize] && !covers.iter().any(|state| accepts[*state as usize]) {
                let mut word = Vec::new();
                while let Some((before, letter)) = reached[place].from {
                    word.insert(0, letter);
                    place = before;
                }
                return self.base.numbers(&word, count).map(Some).ok_or_else(Obstacle::too_large);
            }
            if *is_outdone {
                continue;
            }
            let words = after(covers)?;
            for &(letter, to) in set.row(*state) {
                let (new, least) =
                    (Reached::new(to, by(&words, letter), Some((place, letter))), &mut least[to as usize]);
                self.spend(8 + least.len() * (1 + new.covers.len() / 16))?;
                if !least.iter().any(|known: &usize| reached[*known].is_within(&new)) {
                    least.retain(|known| {
                        reached[*known].is_outdone = new.is_within(&reached[*known]);
                        !reached[*known].is_outdone
                    });
                    least.push(reached.len());
                    reached.push(new);
                }
            }
        }
        Ok(None)
    }
}
