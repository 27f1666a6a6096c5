//! Builds an automaton from a rule for its transitions, and minimises it.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Automaton, Letter, Logic, Obstacle, ObstacleKind, Set, Var, Work};

/// A letter has room for so many digits.
const MAX_TRACKS: usize = 16;
/// At an effort of 1.
const MAX_STATES: usize = 1 << 18;
const MAX_TRANSITIONS: usize = 1 << 23;
/// More effort than this adds no room, so that memory stays within about 2 GiB.
const MAX_ROOM: usize = 8;

pub(super) fn room_for(tracks: usize) -> Work<()> {
    (tracks <= MAX_TRACKS)
        .then_some(())
        .ok_or_else(|| Obstacle::new(format!("more than {MAX_TRACKS} numbers vary at once")))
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
        let (base, letters) = (self.base, self.base.letters(tracks.len())?);
        let row = |(state, barred): &(S, Letter), row: &mut Vec<(Letter, (S, Letter))>| {
            for letter in letters.iter().copied().filter(|letter| letter & barred == 0) {
                row.extend(step(state, letter).map(|to| (letter, (to, base.barred_by(letter)))));
            }
            self.spend(letters.len() / 2)
        };
        self.of_rows(tracks, (start, 0), row, |(state, barred)| base.may_end(*barred) && accepts(state))
    }

    /// As `build`, where `row` lists a state's transitions, in any order, and admits only well-formed words.
    pub(super) fn of_rows<S: Clone + Eq + Hash>(
        &self,
        tracks: Vec<Var>,
        start: S,
        mut row: impl FnMut(&S, &mut Vec<(Letter, S)>) -> Work<()>,
        accepts: impl Fn(&S) -> bool,
    ) -> Work<Set> {
        let mut numbers: FxHashMap<S, u32> = FxHashMap::from_iter([(start.clone(), 0)]);
        let (mut states, mut listed, room) = (vec![start], Vec::new(), (self.budget.effort as usize).min(MAX_ROOM));
        let mut built = Automaton { tracks, accepts: Vec::new(), rows: vec![0], transitions: Vec::new() };
        while let Some(state) = states.get(built.accepts.len()) {
            if states.len() > MAX_STATES * room || built.transitions.len() > MAX_TRANSITIONS * room {
                return Err(Obstacle::of(ObstacleKind::OutOfFuel, "the automata grow too large"));
            }
            built.accepts.push(accepts(state));
            row(state, &mut listed)?;
            self.spend(listed.len() + 8)?;
            let first = built.transitions.len();
            for (letter, to) in listed.drain(..) {
                let number = numbers.entry(to).or_insert_with_key(|to| {
                    states.push(to.clone());
                    states.len() as u32 - 1
                });
                built.transitions.push((letter, *number));
            }
            built.transitions[first..].sort_unstable();
            built.rows.push(built.transitions.len() as u32);
        }
        let set = self.minimise(built)?;
        match set.is_empty() && !set.accepts[0] || set.step(0, 0) == Some(0) {
            true => Ok(Arc::new(set)),
            false => Err(Obstacle::new("an automaton depends on leading zeros")),
        }
    }

    /// Moore's refinement. Every state can be reached.
    fn minimise(&self, mut built: Automaton) -> Work<Automaton> {
        let mut class = distances(&built);
        self.spend(built.transitions.len() / 2)?;
        if class[0] == DEAD {
            return Ok(Automaton { tracks: built.tracks, ..Automaton::clone(&Automaton::nothing()) });
        }
        drop_dead_ends(&mut built, &class);
        let live: Vec<usize> = (0..class.len()).filter(|state| class[*state] != DEAD).collect();
        let (mut count, mut signatures) = (0, vec![0u64; built.transitions.len()]);
        loop {
            self.spend(signatures.len() / 4 + 2 * live.len())?;
            for (signature, (letter, to)) in signatures.iter_mut().zip(&built.transitions) {
                *signature = u64::from(*letter) << 32 | u64::from(class[*to as usize]);
            }
            let mut numbers: FxHashMap<(u32, &[u64]), u32> = FxHashMap::default();
            numbers.reserve(count);
            for state in live.iter().copied() {
                let (row, new) = (built.rows[state] as usize..built.rows[state + 1] as usize, numbers.len() as u32);
                class[state] = *numbers.entry((class[state], &signatures[row])).or_insert(new);
            }
            if std::mem::replace(&mut count, numbers.len()) == numbers.len() || count == live.len() {
                return Ok(merged(built, &class, count));
            }
        }
    }
}

/// The distance of a state from which nothing is accepted.
const DEAD: u32 = u32::MAX;

/// For each state, the length of the shortest word that it accepts.
fn distances(built: &Automaton) -> Vec<u32> {
    let states = built.accepts.len();
    // The sources of the transitions, grouped by their targets.
    let mut starts = vec![0; states + 1];
    built.transitions.iter().for_each(|(_, to)| starts[*to as usize] += 1);
    (0..states).for_each(|state| starts[state + 1] += starts[state]);
    let mut sources = vec![0; built.transitions.len()];
    for from in 0..states as u32 {
        for (_, to) in built.row(from) {
            starts[*to as usize] -= 1;
            sources[starts[*to as usize]] = from;
        }
    }
    let mut distances: Vec<u32> = built.accepts.iter().map(|accepts| if *accepts { 0 } else { DEAD }).collect();
    let (mut queue, mut done): (Vec<usize>, _) = ((0..states).filter(|state| built.accepts[*state]).collect(), 0);
    while let Some(&state) = queue.get(done) {
        for from in sources[starts[state]..starts[state + 1]].iter().map(|from| *from as usize) {
            if distances[from] == DEAD {
                distances[from] = distances[state] + 1;
                queue.push(from);
            }
        }
        done += 1;
    }
    distances
}

fn drop_dead_ends(built: &mut Automaton, distances: &[u32]) {
    let (mut kept, mut first) = (0, 0);
    for end in &mut built.rows[1..] {
        for place in first..*end as usize {
            built.transitions[kept] = built.transitions[place];
            kept += usize::from(distances[built.transitions[kept].1 as usize] != DEAD);
        }
        first = std::mem::replace(end, kept as u32) as usize;
    }
    built.transitions.truncate(kept);
}

/// One state for each class, numbered breadth first, so that equal sets on equal tracks have equal automata.
fn merged(built: Automaton, class: &[u32], classes: usize) -> Automaton {
    let (mut numbers, mut members) = (vec![None; classes], vec![0]);
    let (mut accepts, mut rows, mut transitions) = (Vec::new(), vec![0], Vec::new());
    numbers[class[0] as usize] = Some(0);
    while let Some(&state) = members.get(accepts.len()) {
        accepts.push(built.accepts[state as usize]);
        for &(letter, to) in built.row(state) {
            let number = numbers[class[to as usize] as usize].get_or_insert_with(|| {
                members.push(to);
                members.len() as u32 - 1
            });
            transitions.push((letter, *number));
        }
        rows.push(transitions.len() as u32);
    }
    Automaton { tracks: built.tracks, accepts, rows, transitions }
}
