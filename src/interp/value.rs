//! The interpreter's values.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::base::fuel::{self, price};
use crate::base::halt::Run;
use crate::base::limits::{Limit, MAX_LIST_ITEMS, MAX_POSITION_ITEMS};
use crate::cgt::GameValue;

/// The checker has agreed the types, so an accessor of the wrong kind is never called; if one
/// were, it gives zero or an empty list.
#[derive(Clone, Debug)]
pub enum Value {
    Int(i64),
    Bool(bool),
    List(Arc<Vec<Value>>),
    /// A list that has not been built; both ends included. Equal to the list of the same items.
    Range(i64, i64),
    /// A game value that is not an integer.
    Game(GameValue),
}

impl Value {
    pub fn list(items: Vec<Value>) -> Value {
        burn_items(items.len());
        Value::List(Arc::new(items))
    }

    pub fn ints(items: impl IntoIterator<Item = i64>) -> Value {
        Value::list(items.into_iter().map(Value::Int).collect())
    }

    /// A truth value gives 0 or 1.
    #[inline]
    pub fn int(&self) -> i64 {
        match self {
            Value::Int(n) => *n,
            Value::Bool(truth) => i64::from(*truth),
            _ => 0,
        }
    }

    #[inline]
    pub fn truth(&self) -> bool {
        matches!(self, Value::Bool(true))
    }

    pub fn is_game(&self) -> bool {
        matches!(self, Value::Game(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Value::List(_) | Value::Range(..))
    }

    /// Saturates for the range of all 64-bit integers.
    #[inline]
    pub fn len(&self) -> u64 {
        match self {
            Value::List(items) => items.len() as u64,
            Value::Range(low, high) if low <= high => high.abs_diff(*low).saturating_add(1),
            _ => 0,
        }
    }

    #[inline]
    pub fn get(&self, place: u64) -> Option<Value> {
        match self {
            Value::List(items) => items.get(usize::try_from(place).ok()?).cloned(),
            Value::Range(low, high) => low.checked_add_unsigned(place).filter(|n| n <= high).map(Value::Int),
            _ => None,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> + '_ {
        (0..=u64::MAX).map_while(|place| self.get(place))
    }

    /// The items of a list that has been built; none for a range.
    pub fn built_items(&self) -> &[Value] {
        match self {
            Value::List(items) => items,
            _ => &[],
        }
    }

    pub fn to_vec(&self) -> Run<Vec<Value>> {
        let mut items = Vec::with_capacity(list_size(self.len())?);
        items.extend(self.iter());
        Ok(items)
    }

    pub fn to_ints(&self) -> Run<Vec<i64>> {
        list_size(self.len())?;
        Ok(self.iter().map(|item| item.int()).collect())
    }

    pub fn items_mut(&mut self) -> Run<&mut Vec<Value>> {
        match self {
            Value::List(items) => Ok(Arc::make_mut(items)),
            _ => {
                *self = Value::list(self.to_vec()?);
                self.items_mut()
            }
        }
    }

    pub fn place_of(&self, item: &Value) -> Option<u64> {
        match self {
            Value::Range(..) if item.is_game() => None,
            Value::Range(low, high) => (*low..=*high).contains(&item.int()).then(|| item.int().abs_diff(*low)),
            _ => {
                let place = self.built_items().iter().position(|other| other == item);
                burn_items(place.unwrap_or(self.built_items().len()));
                place.map(|place| place as u64)
            }
        }
    }

    /// Builds every range inside, taking one from `room` for each item, so that the value can
    /// be part of a position.
    pub fn settle(&mut self, room: &mut usize) -> Run<()> {
        let nested = self.built_items().first().is_some_and(Value::is_list);
        if nested {
            return self.items_mut()?.iter_mut().try_for_each(|item| item.settle(room));
        }
        let size = if self.is_list() { usize::try_from(self.len().max(1)).unwrap_or(usize::MAX) } else { 1 };
        *room = room.checked_sub(size).ok_or(Limit::PositionItems)?;
        burn_items(size);
        if matches!(self, Value::Range(..)) {
            self.items_mut()?;
        }
        Ok(())
    }

    /// Roughly the bytes it holds beyond itself.
    pub fn heap_bytes(&self) -> usize {
        match self {
            Value::List(items) => 64 + items.iter().map(|item| size_of::<Value>() + item.heap_bytes()).sum::<usize>(),
            _ => 0,
        }
    }

    /// As the language writes it, with the middle of a long list left out.
    pub fn brief(&self) -> String {
        let shown = |places: std::ops::Range<u64>| -> String {
            places.filter_map(|place| self.get(place)).map(|item| item.brief()).collect::<Vec<String>>().join(", ")
        };
        match self.len() {
            _ if !self.is_list() => self.to_string(),
            len @ ..=40 => format!("[{}]", shown(0..len)),
            len => format!("[{}, … {} more …, {}]", shown(0..24), len - 30, shown(len - 6..len)),
        }
    }
}

#[inline]
fn burn_items(items: usize) {
    fuel::burn(price::LIST_ITEM * items as u64);
}

/// `len` as a size, if a list may be that long.
pub fn list_size(len: u64) -> Result<usize, Limit> {
    usize::try_from(len).ok().filter(|len| *len <= MAX_LIST_ITEMS).ok_or(Limit::ListItems)
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::List(a), Value::List(b)) => {
                burn_items(if a.len() == b.len() && !Arc::ptr_eq(a, b) { a.len() } else { 0 });
                a == b
            }
            (Value::Game(a), Value::Game(b)) => a == b,
            (Value::Range(..), Value::Range(..)) => self.len() == other.len() && self.get(0) == other.get(0),
            _ => {
                self.is_list()
                    && other.is_list()
                    && self.len() == other.len()
                    && self.iter().inspect(|_| burn_items(1)).eq(other.iter())
            }
        }
    }
}

impl Eq for Value {}

/// Lists go by their items, as in a dictionary.
impl Ord for Value {
    fn cmp(&self, other: &Value) -> std::cmp::Ordering {
        match (self, other) {
            (Value::Range(..), Value::Range(..)) => (self.get(0), self.len()).cmp(&(other.get(0), other.len())),
            _ if self.is_list() => self.iter().cmp(other.iter()),
            (Value::Game(a), Value::Game(b)) => a.cmp(b),
            _ => (self.is_game(), self.int()).cmp(&(other.is_game(), other.int())),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if let Value::Game(game) = self {
            return game.hash(hasher);
        }
        if !self.is_list() {
            return hasher.write_i64(self.int());
        }
        hasher.write_u64(self.len());
        burn_items(self.len().min(MAX_POSITION_ITEMS as u64) as usize);
        match self {
            Value::List(items) => items.iter().take(MAX_POSITION_ITEMS).for_each(|item| item.hash(hasher)),
            _ => self.iter().take(MAX_POSITION_ITEMS).for_each(|item| item.hash(hasher)),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Int(n) => write!(out, "{n}"),
            Value::Bool(truth) => write!(out, "{truth}"),
            Value::Game(game) => game.fmt(out),
            _ => {
                out.write_str("[")?;
                for (place, item) in self.iter().enumerate() {
                    write!(out, "{}{item}", if place == 0 { "" } else { ", " })?;
                }
                out.write_str("]")
            }
        }
    }
}
