//! Least members. Projection would find them too, but can take exponentially many states.

use std::collections::VecDeque;

use super::{Automaton, Logic, Set, Var, Work, digit};
use crate::logic::Obstacle;

impl Logic {
    /// The member that is least in the variables `order`, as in a dictionary: the values of those below `count`.
    pub fn first(&self, set: &Set, order: &[Var], count: usize) -> Work<Option<Vec<i64>>> {
        let mut set = set.clone();
        for var in order.iter().copied() {
            if let (Ok(track), false) = (set.tracks.binary_search(&var), set.is_empty()) {
                set = self.and(&set, &self.number(var, self.least(&set, track)?)?)?;
            }
        }
        set.member(self.base, count)
    }

    /// Up to `most` members, those with fewer digits first, as values of the variables below `count`.
    pub fn members(&self, set: &Set, count: usize, most: usize) -> Work<Vec<Vec<i64>>> {
        let set = self.widened(set, &(0..count as Var).collect::<Vec<Var>>())?;
        let (mut members, mut words) = (Vec::new(), VecDeque::from([(0, Vec::new())]));
        while let Some((state, word)) = words.pop_front().filter(|_| members.len() < most) {
            if set.accepts[state as usize] {
                members.push(self.base.numbers(&word, count).ok_or_else(Obstacle::too_large)?);
            }
            for (letter, to) in set.row(state).iter().filter(|(letter, _)| *letter != 0 || !word.is_empty()) {
                self.spend(16)?;
                words.push_back((*to, [&word[..], &[*letter]].concat()));
            }
        }
        Ok(members)
    }

    /// The least number on one track of a set that is not empty.
    fn least(&self, set: &Automaton, track: usize) -> Work<i64> {
        let states = 0..set.accepts.len();
        // Where this digit on the track leads from some states.
        let after = |from: &[bool], wanted: u32| {
            let mut reached = vec![false; from.len()];
            for (letter, to) in states.clone().filter(|state| from[*state]).flat_map(|state| set.row(state as u32)) {
                reached[*to as usize] |= digit(*letter, track) == wanted;
            }
            self.spend(set.transitions.len() / 8).map(|()| reached)
        };
        let meet = |a: &[bool], b: &[bool]| a.iter().zip(b).any(|(a, b)| *a && *b);

        // The other numbers may be longer. The start loops on zeros, so this only grows.
        let mut here: Vec<bool> = states.clone().map(|state| state == 0).collect();
        while let Some(more) = Some(after(&here, 0)?).filter(|more| *more != here) {
            here = more;
        }
        // By the number of digits left: the states that can accept after just so many.
        let (mut finishing, mut earliest) = (Vec::new(), set.accepts.clone());
        while !meet(&here, &earliest) {
            self.spend(set.transitions.len() / 8)?;
            let leads_on = |state: usize| set.row(state as u32).iter().any(|(_, to)| earliest[*to as usize]);
            let before = states.clone().map(leads_on).collect();
            finishing.push(std::mem::replace(&mut earliest, before));
        }
        let mut word = Vec::new();
        for goal in finishing.iter().rev() {
            let mut digit = 0;
            while digit < self.base.greatest_digit() && !meet(&after(&here, digit)?, goal) {
                digit += 1;
            }
            here = after(&here, digit)?;
            word.push(digit);
        }
        self.base.numbers(&word, 1).map(|numbers| numbers[0]).ok_or_else(Obstacle::too_large)
    }
}
