//! Union, intersection, difference, renaming and projection.

use std::rc::Rc;
use std::sync::Arc;

use super::build::room_for;
use super::{Automaton, Letter, Logic, Set, Var, Work, digit};

/// Stands for the state of an operand that has rejected.
const OUT: u32 = u32::MAX;

/// Moves digits between tracks: each pair is a track of the old letter, and one of the new.
struct Rewiring(Vec<(usize, usize)>);

impl Rewiring {
    /// From letters on `from` to letters on `to`, for the variables that both have.
    fn between(from: &[Var], to: &[Var]) -> Rewiring {
        Rewiring(from.iter().enumerate().filter_map(|(old, var)| Some((old, to.binary_search(var).ok()?))).collect())
    }

    #[inline]
    fn of(&self, letter: Letter) -> Letter {
        self.0.iter().fold(0, |new, (from, to)| new | digit(letter, *from) << (2 * to))
    }

    /// The bits of the new letter that it fills.
    fn mask(&self) -> Letter {
        self.of(Letter::MAX)
    }
}

fn ascending(mut vars: Vec<Var>) -> Vec<Var> {
    vars.sort_unstable();
    vars.dedup();
    vars
}

impl Automaton {
    pub fn everything() -> Set {
        Arc::new(Automaton { tracks: Vec::new(), accepts: vec![true], rows: vec![0, 1], transitions: vec![(0, 0)] })
    }

    pub fn nothing() -> Set {
        Arc::new(Automaton { tracks: Vec::new(), accepts: vec![false], rows: vec![0, 0], transitions: Vec::new() })
    }

    fn has(&self, state: u32) -> bool {
        state != OUT && self.accepts[state as usize]
    }

    fn row_or_none(&self, state: u32) -> &[(Letter, u32)] {
        if state == OUT { &[] } else { self.row(state) }
    }

    /// The same transitions on more tracks, each row in the order of the digits under `shared`.
    fn rewired(&self, rewiring: &Rewiring, shared: Letter) -> Automaton {
        let mut wide = self.clone();
        wide.transitions.iter_mut().for_each(|(letter, _)| *letter = rewiring.of(*letter));
        for row in wide.rows.windows(2).filter(|_| shared != rewiring.mask()) {
            wide.transitions[row[0] as usize..row[1] as usize].sort_unstable_by_key(|(letter, _)| letter & shared);
        }
        wide
    }
}

impl Logic {
    pub fn and(&self, a: &Set, b: &Set) -> Work<Set> {
        if let Some(plain) = [a, b].into_iter().position(|set| set.is_empty() || set.tracks.is_empty()) {
            return Ok([a, b][if [a, b][plain].is_empty() { plain } else { 1 - plain }].clone());
        }
        let tracks = ascending([&a.tracks[..], &b.tracks[..]].concat());
        room_for(tracks.len())?;
        self.spend((a.transitions.len() + b.transitions.len()) / 2)?;
        let [of_a, of_b] = [a, b].map(|set| Rewiring::between(&set.tracks, &tracks));
        let shared = of_a.mask() & of_b.mask();
        let (a, b) = (a.rewired(&of_a, shared), b.rewired(&of_b, shared));
        let row = |&(x, y): &(u32, u32), row: &mut Vec<(Letter, (u32, u32))>| {
            let (left, mut right) = (a.row(x), b.row(y));
            for (letter, to) in left {
                right = &right[right.iter().take_while(|(other, _)| other & shared < letter & shared).count()..];
                let matching = right.iter().take_while(|(other, _)| other & shared == letter & shared);
                row.extend(matching.map(|(other, also_to)| (letter | other, (*to, *also_to))));
            }
            self.spend((left.len() + b.row(y).len()) / 8)
        };
        self.of_rows(tracks, (0, 0), row, |&(x, y)| a.has(x) && b.has(y))
    }

    pub fn or(&self, a: &Set, b: &Set) -> Work<Set> {
        self.merge(a, b, true)
    }

    /// What is in just one of the two.
    pub fn differ(&self, a: &Set, b: &Set) -> Work<Set> {
        self.merge(a, b, false)
    }

    pub fn without(&self, a: &Set, b: &Set) -> Work<Set> {
        if a.is_empty() || b.is_empty() {
            return Ok(a.clone());
        }
        let a = self.widened(a, &b.tracks)?;
        let narrowing = Rewiring::between(&a.tracks, &b.tracks);
        let narrow: Vec<Letter> = a.transitions.iter().map(|(letter, _)| narrowing.of(*letter)).collect();
        let row = |&(x, y): &(u32, u32), row: &mut Vec<(Letter, (u32, u32))>| {
            let follow = |letter: &Letter| if y == OUT { OUT } else { b.step(y, *letter).unwrap_or(OUT) };
            let both = a.row(x).iter().zip(&narrow[a.rows[x as usize] as usize..]);
            row.extend(both.map(|((letter, to), narrow)| (*letter, (*to, follow(narrow)))));
            Ok(())
        };
        self.of_rows(a.tracks.clone(), (0, 0), row, |&(x, y)| a.has(x) && !b.has(y))
    }

    /// Whether every member of `a` is in `b`.
    pub fn is_subset(&self, a: &Set, b: &Set) -> Work<bool> {
        Ok(self.without(a, b)?.is_empty())
    }

    /// What is in one of the two, or with `both` in either.
    fn merge(&self, a: &Set, b: &Set, both: bool) -> Work<Set> {
        if a.is_empty() || b.is_empty() {
            return Ok(if a.is_empty() { b.clone() } else { a.clone() });
        }
        let (a, b) = (self.widened(a, &b.tracks)?, self.widened(b, &a.tracks)?);
        let row = |&(x, y): &(u32, u32), row: &mut Vec<(Letter, (u32, u32))>| {
            let mut right = b.row_or_none(y).iter().peekable();
            for (letter, to) in a.row_or_none(x) {
                while let Some((other, to)) = right.next_if(|(other, _)| other < letter) {
                    row.push((*other, (OUT, *to)));
                }
                row.push((*letter, (*to, right.next_if(|(other, _)| other == letter).map_or(OUT, |(_, to)| *to))));
            }
            row.extend(right.map(|(letter, to)| (*letter, (OUT, *to))));
            Ok(())
        };
        self.of_rows(a.tracks.clone(), (0, 0), row, |&(x, y)| a.has(x) != b.has(y) || both && a.has(x))
    }

    /// The same set, with tracks for these variables too.
    pub fn widened(&self, set: &Set, vars: &[Var]) -> Work<Set> {
        match vars.iter().copied().filter(|var| !set.tracks.contains(var)).collect::<Vec<Var>>() {
            more if more.is_empty() => Ok(set.clone()),
            more => self.and(set, &self.build(more, (), |_, _| Some(()), |_| true)?),
        }
    }

    /// Puts `vars[i]` in the place of variable `i`. They need not differ.
    pub fn rename(&self, set: &Set, vars: &[Var]) -> Work<Set> {
        self.rename_by(set, |var| vars[var as usize])
    }

    pub fn rename_by(&self, set: &Set, name: impl Fn(Var) -> Var) -> Work<Set> {
        let vars: Vec<Var> = set.tracks.iter().copied().map(name).collect();
        let tracks = ascending(vars.clone());
        if tracks == vars {
            self.spend(set.transitions.len() / 16)?;
            return Ok(Arc::new(Automaton { tracks, ..Automaton::clone(set) }));
        }
        let forth = Rewiring::between(&vars, &tracks);
        let back = Rewiring(forth.0.iter().map(|(old, new)| (*new, *old)).collect());
        let row = |state: &u32, row: &mut Vec<(Letter, u32)>| {
            // Tracks that are merged must have equal digits.
            let agreeing = set.row(*state).iter().filter(|(letter, _)| back.of(forth.of(*letter)) == *letter);
            row.extend(agreeing.map(|(letter, to)| (forth.of(*letter), *to)));
            Ok(())
        };
        self.of_rows(tracks, 0, row, |state| set.has(*state))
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
        let below: Letter = (1 << (2 * track)) - 1;
        let mut reached: Vec<u64> = Vec::new();
        let mut row = |states: &Rc<[u32]>, row: &mut Vec<(Letter, Rc<[u32]>)>| {
            reached.clear();
            for (letter, to) in states.iter().flat_map(|state| set.row(*state)) {
                reached.push(u64::from(letter & below | letter >> 2 & !below) << 32 | u64::from(*to));
            }
            self.spend(2 * reached.len())?;
            reached.sort_unstable();
            reached.dedup();
            for run in reached.chunk_by(|a, b| a >> 32 == b >> 32) {
                row.push(((run[0] >> 32) as Letter, run.iter().map(|pair| *pair as u32).collect()));
            }
            Ok(())
        };
        // The hidden number may be longer than the others. The start loops on zeros, so this only grows.
        let mut start: Rc<[u32]> = Rc::new([0]);
        loop {
            let mut listed = Vec::new();
            row(&start, &mut listed)?;
            match listed.into_iter().next().filter(|(_, more)| more.len() > start.len()) {
                Some((_, more)) => start = more,
                None => return self.of_rows(tracks, start, row, |states| states.iter().any(|state| set.has(*state))),
            }
        }
    }
}
