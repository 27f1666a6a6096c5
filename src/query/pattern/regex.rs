//! A regular expression for what an automaton over one number accepts.

use std::collections::BTreeMap;
use std::fmt;

use crate::prove::automata::Drawing;

/// Larger automata give expressions that nobody would read.
const MAX_STATES: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Regex {
    Digit(char),
    /// With no parts it matches the empty word.
    Row(Vec<Regex>),
    Either(Vec<Regex>),
    Repeated(Box<Regex>),
}

const EMPTY: Regex = Regex::Row(Vec::new());

impl Regex {
    /// For the accepted digits that do not begin with a 0; `None` if there are none, or too many states.
    pub fn of(drawing: &Drawing, states: usize) -> Option<Regex> {
        (drawing.numbers.len() == 1 && states <= MAX_STATES).then_some(())?;
        let (start, end, mut arrows) = (states, states + 1, BTreeMap::new());
        let add = |arrows: &mut BTreeMap<(usize, usize), Regex>, ends, label: Regex| {
            let label = if let Some(other) = arrows.remove(&ends) { other.or(label) } else { label };
            arrows.insert(ends, label);
        };
        for (from, digits, to) in &drawing.transitions {
            let digit = Regex::Digit(digits.chars().next()?);
            if *from == 0 && digits != "0" {
                add(&mut arrows, (start, *to), digit.clone());
            }
            add(&mut arrows, (*from, *to), digit);
        }
        drawing.accepting.iter().for_each(|state| add(&mut arrows, (*state, end), EMPTY));
        // States are taken out one by one, first those that the fewest paths go through.
        let mut left: Vec<usize> = (0..states).collect();
        while !left.is_empty() {
            let paths = |state: usize| {
                let others = || arrows.keys().filter(|(from, to)| from != to);
                others().filter(|ends| ends.0 == state).count() * others().filter(|ends| ends.1 == state).count()
            };
            let state = left.remove((0..left.len()).min_by_key(|place| paths(left[*place]))?);
            let round = arrows.remove(&(state, state)).map_or(EMPTY, |label| Regex::Repeated(Box::new(label)));
            let touching: Vec<_> = arrows.extract_if(.., |(from, to), _| *from == state || *to == state).collect();
            for ((from, _), before) in touching.iter().filter(|((_, to), _)| *to == state) {
                for ((_, to), after) in touching.iter().filter(|((from, _), _)| *from == state) {
                    add(
                        &mut arrows,
                        (*from, *to),
                        Regex::row([before, &round, after].into_iter().flat_map(Regex::parts)),
                    );
                }
            }
        }
        arrows.remove(&(start, end))
    }

    fn parts(&self) -> &[Regex] {
        if let Regex::Row(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    fn row<'a>(parts: impl IntoIterator<Item = &'a Regex>) -> Regex {
        let mut parts: Vec<Regex> = parts.into_iter().cloned().collect();
        if parts.len() == 1 { parts.swap_remove(0) } else { Regex::Row(parts) }
    }

    /// What both begin or end with is written once.
    fn or(self, other: Regex) -> Regex {
        let (one, two) = (self.parts(), other.parts());
        let head = one.iter().zip(two).take_while(|(a, b)| a == b).count();
        let tail = one[head..].iter().rev().zip(two[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        let choices = [one, two].into_iter().flat_map(|parts| match Regex::row(&parts[head..parts.len() - tail]) {
            Regex::Either(choices) => choices,
            only => vec![only],
        });
        let either = Regex::Either(choices.collect());
        Regex::row(one[..head].iter().chain([&either]).chain(&one[one.len() - tail..]))
    }
}

impl fmt::Display for Regex {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = |inner: &Regex| match inner {
            Regex::Digit(_) => inner.to_string(),
            Regex::Either(choices) if !choices.contains(&EMPTY) => inner.to_string(),
            _ => format!("({inner})"),
        };
        match self {
            Regex::Digit(digit) => write!(out, "{digit}"),
            Regex::Row(parts) => parts.iter().try_for_each(|part| part.fmt(out)),
            Regex::Repeated(inner) => write!(out, "{}*", unit(inner)),
            Regex::Either(choices) => {
                let others: Vec<&Regex> = choices.iter().filter(|choice| **choice != EMPTY).collect();
                let mark = if others.len() < choices.len() { "?" } else { "" };
                match others[..] {
                    [only] => write!(out, "{}{mark}", unit(only)),
                    _ => write!(out, "({}){mark}", super::words::joined(others, "|")),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Where a match that begins at one of these places can end.
    fn ends(regex: &Regex, word: &[char], starts: BTreeSet<usize>) -> BTreeSet<usize> {
        match regex {
            Regex::Digit(digit) => starts.iter().filter(|at| word.get(**at) == Some(digit)).map(|at| at + 1).collect(),
            Regex::Row(parts) => parts.iter().fold(starts, |starts, part| ends(part, word, starts)),
            Regex::Either(choices) => choices.iter().flat_map(|choice| ends(choice, word, starts.clone())).collect(),
            Regex::Repeated(inner) => {
                word.iter().fold(starts, |starts, _| &starts | &ends(inner, word, starts.clone()))
            }
        }
    }

    #[test]
    fn the_expression_matches_what_the_automaton_accepts() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let states = random.usize(1..5);
            let arrows = (0..states).flat_map(|from| ["0", "1"].map(|digit| (from, digit.to_string())));
            let mut transitions: Vec<_> = arrows.map(|(from, digit)| (from, digit, random.usize(..=states))).collect();
            transitions.retain(|(.., to)| *to < states);
            let (accepting, numbers) = ((0..states).filter(|_| random.bool()).collect(), vec!["n0".into()]);
            let drawing = Drawing {
                set: "losses",
                position: String::new(),
                within: None,
                base: "binary",
                numbers,
                accepting,
                transitions,
            };
            let regex = Regex::of(&drawing, states);
            for number in 1..64 {
                let word: Vec<char> = format!("{number:b}").chars().collect();
                let step = |state: usize, digit: &char| {
                    drawing.transitions.iter().find(|it| it.0 == state && it.1 == digit.to_string()).map(|it| it.2)
                };
                let accepts = word.iter().try_fold(0, step).is_some_and(|state| drawing.accepting.contains(&state));
                let matches = regex.as_ref().is_some_and(|regex| ends(regex, &word, [0].into()).contains(&word.len()));
                assert_eq!(matches, accepts, "{number} in {drawing:?}");
            }
        }
    }
}
