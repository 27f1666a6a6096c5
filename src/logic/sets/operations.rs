//! Union, intersection, difference, renaming and projection.

use std::cell::Cell;
use std::sync::Arc;

use super::build::alphabet;
use super::{Automaton, Letter, Logic, Set, Var, Work};

/// For each letter on `tracks`, the letter that it gives on `vars`, which are among them.
fn readings(tracks: &[Var], vars: &[Var]) -> Work<Vec<Letter>> {
    let mut table = Vec::with_capacity(alphabet(tracks.len())?);
    table.push(0);
    for track in tracks {
        let bits: Letter = vars.iter().enumerate().filter(|(_, var)| *var == track).map(|(bit, _)| 1 << bit).sum();
        for letter in 0..table.len() {
            table.push(table[letter] | bits);
        }
    }
    Ok(table)
}

fn ascending(mut vars: Vec<Var>) -> Vec<Var> {
    vars.sort_unstable();
    vars.dedup();
    vars
}

impl Automaton {
    pub fn everything() -> Set {
        Arc::new(Automaton { tracks: Vec::new(), accepts: vec![true], next: vec![0], dead: None })
    }

    pub fn nothing() -> Set {
        Arc::new(Automaton { tracks: Vec::new(), accepts: vec![false], next: vec![0], dead: Some(0) })
    }
}

impl Logic {
    pub fn and(&self, a: &Set, b: &Set) -> Work<Set> {
        self.product(a, b, [false, false, true])
    }

    pub fn or(&self, a: &Set, b: &Set) -> Work<Set> {
        if a.is_empty() { Ok(b.clone()) } else { self.product(a, b, [true, true, true]) }
    }

    pub fn without(&self, a: &Set, b: &Set) -> Work<Set> {
        if b.is_empty() { Ok(a.clone()) } else { self.product(a, b, [true, false, false]) }
    }

    /// What is in just one of the two.
    pub fn differ(&self, a: &Set, b: &Set) -> Work<Set> {
        self.product(a, b, [true, true, false])
    }

    fn product(&self, a: &Set, b: &Set, [only_a, only_b, both]: [bool; 3]) -> Work<Set> {
        let tracks = ascending([&a.tracks[..], &b.tracks[..]].concat());
        let (in_a, in_b) = (readings(&tracks, &a.tracks)?, readings(&tracks, &b.tracks)?);
        // A state past the last stands for one that has rejected.
        const OUT: u32 = u32::MAX;
        let follow = |set: &Automaton, state, letter| if state == OUT { None } else { set.step(state, letter) };
        let step = |&(x, y): &(u32, u32), letter: Letter| match (follow(a, x, in_a[letter]), follow(b, y, in_b[letter]))
        {
            (Some(x), Some(y)) => Some((x, y)),
            (Some(x), None) if only_a => Some((x, OUT)),
            (None, Some(y)) if only_b => Some((OUT, y)),
            _ => None,
        };
        let has = |set: &Automaton, state: u32| usize::from(state != OUT && set.accepts[state as usize]);
        self.build(tracks, (0, 0), step, |&(x, y)| [false, only_a, only_b, both][has(a, x) + 2 * has(b, y)])
    }

    /// Puts `vars[i]` in the place of variable `i`. They need not differ.
    pub fn rename(&self, set: &Set, vars: &[Var]) -> Work<Set> {
        let vars: Vec<Var> = set.tracks.iter().map(|var| vars[*var as usize]).collect();
        let tracks = ascending(vars.clone());
        if tracks == vars {
            return Ok(Arc::new(Automaton { tracks, ..Automaton::clone(set) }));
        }
        let old = readings(&tracks, &vars)?;
        self.build(tracks, 0, |state, letter| set.step(*state, old[letter]), |state| set.accepts[*state as usize])
    }

    /// Where some values of the `hidden` variables give a member.
    pub fn exists(&self, set: &Set, hidden: impl Fn(Var) -> bool) -> Work<Set> {
        let mut set = set.clone();
        while let Some(track) = set.tracks.iter().rposition(|var| hidden(*var)) {
            set = self.project(&set, track)?;
        }
        Ok(set)
    }

    /// The subset construction.
    fn project(&self, set: &Automaton, track: usize) -> Work<Set> {
        let mut tracks = set.tracks.clone();
        tracks.remove(track);
        let bit = 1 << track;
        let failure = Cell::new(None);
        let step = |states: &Vec<u32>, letter: Letter| {
            if let Err(obstacle) = self.spend(2 + states.len()) {
                failure.set(Some(obstacle));
                return None;
            }
            let wide = (letter & (bit - 1)) | (letter & !(bit - 1)) << 1;
            let mut reached = Vec::new();
            for state in states {
                reached.extend(set.step(*state, wide));
                reached.extend(set.step(*state, wide | bit));
            }
            (!reached.is_empty()).then(|| ascending(reached))
        };
        // The hidden number may be longer than the others. The start loops on zeros, so this only grows.
        let mut start = vec![0];
        while let Some(more) = step(&start, 0).filter(|more| more.len() > start.len()) {
            start = more;
        }
        let built = self.build(tracks, start, step, |states| states.iter().any(|state| set.accepts[*state as usize]));
        failure.take().map_or(built, Err)
    }
}
