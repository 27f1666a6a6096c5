//! Holds values to the types of their state variables.

use super::Value;
use crate::base::halt::Run;
use crate::lang::rules::Domain;

impl Domain<i64> {
    /// Whether `value`, the variable's or a part of it, has a negative number where a `nat` belongs.
    pub fn goes_negative(&self, value: &Value) -> bool {
        *self.leaves() == Domain::Nat && first_outside(value, 0, i64::MAX).is_some()
    }

    /// A number in `value` that is outside the bounds of an `A..B` type, and those bounds.
    pub fn out_of_bounds(&self, value: &Value) -> Option<(i64, i64, i64)> {
        let Domain::Between(low, high) = *self.leaves() else { return None };
        first_outside(value, low, high).map(|number| (number, low, high))
    }

    /// Puts heaps in ascending order and drops the empty ones.
    pub fn tidy(&self, value: &mut Value) -> Run<()> {
        match self {
            Domain::Heaps => {
                let heaps = value.built_items();
                if !heaps.is_sorted_by_key(Value::int) || heaps.first().is_some_and(|heap| heap.int() == 0) {
                    let heaps = value.items_mut()?;
                    heaps.retain(|heap| heap.int() != 0);
                    heaps.sort_unstable_by_key(Value::int);
                }
                Ok(())
            }
            Domain::List(items) if items.has_heaps() => {
                value.items_mut()?.iter_mut().try_for_each(|item| items.tidy(item))
            }
            _ => Ok(()),
        }
    }

    pub fn has_heaps(&self) -> bool {
        match self {
            Domain::List(items) => items.has_heaps(),
            other => *other == Domain::Heaps,
        }
    }
}

fn first_outside(value: &Value, low: i64, high: i64) -> Option<i64> {
    let outside = |number: &i64| !(low..=high).contains(number);
    match value {
        Value::Int(number) => Some(*number).filter(outside),
        Value::Range(first, last) if first <= last => [*first, *last].into_iter().find(outside),
        _ => value.built_items().iter().find_map(|item| first_outside(item, low, high)),
    }
}
