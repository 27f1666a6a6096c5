//! Builds an automaton from a rule for its transitions, and minimises it.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Automaton, Base, Letter, Logic, Obstacle, Set, Var, Work};

const MAX_TRACKS: usize = 11;
const MAX_STATES: usize = 1 << 16;
const MAX_TRANSITIONS: usize = 1 << 22;

/// The number of letters on so many tracks.
pub fn alphabet(tracks: usize) -> Work<usize> {
    match tracks {
        ..=MAX_TRACKS => Ok(1 << tracks),
        _ => Err(Obstacle::new(format!("more than {MAX_TRACKS} numbers vary at once"))),
    }
}

impl Logic {
    /// The well-formed words that lead from `start` to an accepting state; `step` gives `None` to
    /// reject. `tracks` ascend.
    pub fn build<S: Clone + Eq + Hash>(
        &self,
        tracks: Vec<Var>,
        start: S,
        mut step: impl FnMut(&S, Letter) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Work<Set> {
        let letters = alphabet(tracks.len())?;
        let remembered = if self.base == Base::Fibonacci { Letter::MAX } else { 0 };
        // `None` is the state that rejects everything.
        let mut states = vec![Some((start, 0))];
        let mut numbers: FxHashMap<(S, Letter), u32> = states.iter().flatten().map(|key| (key.clone(), 0)).collect();
        let (mut next, mut accepting, mut dead) = (Vec::new(), Vec::new(), None);
        while let Some(state) = states.get(accepting.len()).cloned() {
            self.spend(letters + 8)?;
            if states.len() > MAX_STATES || next.len() > MAX_TRANSITIONS {
                return Err(Obstacle::new("the automata grow too large"));
            }
            accepting.push(state.as_ref().is_some_and(|(state, _)| accepts(state)));
            for letter in 0..letters {
                let to = match &state {
                    Some((state, before)) if before & letter == 0 => step(state, letter),
                    _ => None,
                };
                let mut add = |state| {
                    states.push(state);
                    states.len() as u32 - 1
                };
                next.push(match to {
                    Some(to) => {
                        *numbers.entry((to, letter & remembered)).or_insert_with_key(|key| add(Some(key.clone())))
                    }
                    None => *dead.get_or_insert_with(|| add(None)),
                });
            }
        }
        let set = self.minimise(tracks, &accepting, &next)?;
        match set.next[0] {
            0 => Ok(Arc::new(set)),
            _ => Err(Obstacle::new("an automaton depends on leading zeros")),
        }
    }

    /// Moore's refinement. Every state can be reached.
    fn minimise(&self, tracks: Vec<Var>, accepts: &[bool], next: &[u32]) -> Work<Automaton> {
        let letters = 1 << tracks.len();
        let mut class: Vec<u32> = accepts.iter().map(|accepting| u32::from(*accepting != accepts[0])).collect();
        let mut count = 1 + usize::from(class.contains(&1));
        let mut rows = vec![0; next.len()];
        loop {
            self.spend(next.len() / 4 + class.len())?;
            for (entry, to) in rows.iter_mut().zip(next) {
                *entry = class[*to as usize];
            }
            let mut numbers: FxHashMap<(u32, &[u32]), u32> = FxHashMap::default();
            let mut firsts = Vec::new();
            for (state, row) in rows.chunks(letters).enumerate() {
                class[state] = *numbers.entry((class[state], row)).or_insert_with(|| {
                    firsts.push(state);
                    firsts.len() as u32 - 1
                });
            }
            if std::mem::replace(&mut count, firsts.len()) < firsts.len() {
                continue;
            }
            let row = |state: &usize| next[state * letters..][..letters].iter().map(|to| class[*to as usize]);
            let is_dead = |state: &&usize| !accepts[**state] && row(state).all(|to| to == class[**state]);
            return Ok(Automaton {
                tracks,
                accepts: firsts.iter().map(|state| accepts[*state]).collect(),
                next: firsts.iter().flat_map(row).collect(),
                dead: firsts.iter().find(is_dead).map(|state| class[*state]),
            });
        }
    }
}
