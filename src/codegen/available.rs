//! Available expressions: the terms that every path to a point in the code has computed.

use rustc_hash::FxHashMap;

use super::{Term, Terms};

/// Something that has been computed.
#[derive(Clone)]
pub enum Key {
    Word(Term),
    /// The term as a truth value, for a back end that holds those apart from words.
    Condition(Term),
    /// These parts of a sum, and its constant.
    Part(Term, Vec<(Term, i64)>, i64),
}

struct Entry<V> {
    /// `None` hides what was known of the term before.
    value: Option<(Key, V)>,
    /// The term, and whether it is wanted as a condition.
    name: (Term, bool),
    /// The place of the previous entry with this name.
    hides: Option<usize>,
}

/// `V` is where a back end holds a value.
pub struct Available<V> {
    /// The latest comes last.
    entries: Vec<Entry<V>>,
    /// For each name, its latest place in `entries`.
    latest: FxHashMap<(Term, bool), usize>,
}

impl<V> Default for Available<V> {
    fn default() -> Available<V> {
        Available { entries: Vec::new(), latest: FxHashMap::default() }
    }
}

impl<V: Copy> Available<V> {
    pub fn remember(&mut self, key: Key, value: V) {
        let (Key::Word(term) | Key::Condition(term) | Key::Part(term, ..)) = key;
        self.push((term, matches!(key, Key::Condition(_))), Some((key, value)));
    }

    fn push(&mut self, name: (Term, bool), value: Option<(Key, V)>) {
        let hides = self.latest.insert(name, self.entries.len());
        self.entries.push(Entry { value, name, hides });
    }

    pub fn recall(&self, term: Term, as_condition: bool) -> Option<(Key, V)> {
        self.entries[*self.latest.get(&(term, as_condition))?].value.clone()
    }

    /// A point to which [`Available::forget`] can go back.
    pub fn mark(&self) -> usize {
        self.entries.len()
    }

    pub fn forget(&mut self, mark: usize) {
        for Entry { name, hides, .. } in self.entries.drain(mark..).rev() {
            match hides {
                Some(earlier) => self.latest.insert(name, earlier),
                None => self.latest.remove(&name),
            };
        }
    }

    /// Hides what was computed from variables that a `With` gives other values. The hoisted parts
    /// of a sum stay, since they depend on no variable that is set within their loop.
    pub fn hide_dependents(&mut self, terms: &Terms, rebound: &[(Term, V)]) {
        let is_stale = |entry: &&Entry<V>| {
            matches!(entry.value, Some((Key::Word(_) | Key::Condition(_), _)))
                && rebound.iter().any(|(variable, _)| terms.depends(entry.name.0, *variable))
        };
        let stale: Vec<(Term, bool)> =
            self.latest.values().map(|place| &self.entries[*place]).filter(is_stale).map(|entry| entry.name).collect();
        stale.into_iter().for_each(|name| self.push(name, None));
    }
}
