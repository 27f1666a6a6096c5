//! Turns what depends only on the params and on a few small numbers into look-ups.

use super::partial::PartialValue;
use super::{Flow, Specializer};
use crate::codegen::{Bounds, Term};
use crate::interp::Value;

/// The interpreter's steps for all the entries of one table.
const MAX_WORK: u64 = 1 << 21;

/// The depth of calls for one entry. A def often calls itself without end on arguments that play never gives it.
const MAX_DEPTH: usize = 128;

/// A list with more items than this is not searched one by one.
const SHORT: usize = 8;

/// A def, and for each argument its value or else its bounds.
pub(super) type Arguments = (usize, Vec<Result<Value, Bounds>>);

/// Whether it is a built list of truth values, or of numbers that compiled code may hold.
pub(super) fn is_table(list: &Value) -> bool {
    let items = list.built_items();
    !items.is_empty() && items.iter().all(|item| !item.is_list() && !item.is_game() && Bounds::VALUE.holds(item.int()))
}

impl Specializer<'_, '_> {
    /// How many values these arguments can have together; `None` if a list is not known.
    pub(super) fn cases(&self, args: &[PartialValue]) -> Option<u64> {
        let count = |arg: &PartialValue| match arg.term() {
            Ok(term) => Some(self.terms.bounds(term).count()),
            Err(_) => self.value(arg).map(|_| 1),
        };
        args.iter().try_fold(1, |all: u64, arg| all.checked_mul(count(arg)?))
    }

    /// Looks up what a def that does not read the position gives, if it has a value in each of the `cases`.
    pub(super) fn tabulated(&mut self, def: usize, args: &[PartialValue]) -> Option<Flow<PartialValue>> {
        let (count, mut place, mut axes) = (self.cases(args)?, self.terms.constant(0), Vec::new());
        for arg in args.iter().rev() {
            let axis = self.value(arg).ok_or_else(|| arg.term().map_or(Bounds::TRUTH, |term| self.terms.bounds(term)));
            if let (Err(bounds), Ok(term)) = (&axis, arg.term()) {
                let (outer, own) =
                    (self.terms.scale(place, bounds.count() as i64), self.terms.offset(term, -(bounds.low as i64)));
                place = self.terms.add(outer, own);
            }
            axes.insert(0, axis);
        }
        let key = (def, axes);
        if !self.tabulated.contains_key(&key) {
            let values = |mut case: u64| {
                key.1.iter().zip(args).map(move |(axis, arg)| {
                    axis.clone().unwrap_or_else(|bounds| {
                        let number = bounds.low as i64 + (case % bounds.count()) as i64;
                        case /= bounds.count();
                        if let PartialValue::Bool(_) = arg { Value::Bool(number != 0) } else { Value::Int(number) }
                    })
                })
            };
            let (table, _) = self.interp.with_fuel(MAX_WORK, |interp| {
                let entry = |case| interp.with_depth(MAX_DEPTH, |interp| interp.call_with(def, values(case)).ok());
                (0..count).map(entry).collect::<Option<Vec<Value>>>()
            });
            let is_small = |table: &Vec<Value>| table.iter().map(Value::len).fold(0, u64::saturating_add) <= 1 << 15;
            self.tabulated.insert(key.clone(), table.filter(is_small).map(Value::list));
        }
        let table = PartialValue::Known(self.tabulated[&key].clone()?);
        Some(self.trial(usize::MAX, |this| this.item(&table, place)))
            .filter(|item| !matches!(item, Err(super::Stop::Refused(_))))
    }

    /// The item of a known list at a place that is within it, if look-ups can give it.
    pub(super) fn looked_up(&mut self, list: &Value, place: Term) -> Option<PartialValue> {
        let (items, first) = (list.built_items(), list.built_items().first()?);
        if is_table(list) {
            let item = self.terms.lookup(items.iter().map(Value::int).collect(), place);
            return Some(if let Value::Bool(_) = first { PartialValue::Bool(item) } else { PartialValue::Int(item) });
        }
        let width = Some(first.len()).filter(|width| *width <= 16)?;
        items.iter().all(|item| item.is_list() && item.len() == width).then_some(())?;
        let column =
            |at: u64| self.looked_up(&Value::list(items.iter().filter_map(|item| item.get(at)).collect()), place);
        (0..width).map(column).collect::<Option<_>>().map(PartialValue::list)
    }

    /// Whether a number, or a row of numbers, is in a known list; `None` where a search is as good.
    pub(super) fn is_listed(&mut self, list: &Value, item: &PartialValue) -> Option<Term> {
        let numbers: Vec<Term> = match item {
            PartialValue::List(items) => items.iter().map(|item| item.term().ok()).collect::<Option<_>>()?,
            _ => vec![item.term().ok()?],
        };
        let row = |entry: &Value| match entry.is_list() {
            true => (entry.len() == numbers.len() as u64).then(|| entry.iter().map(|item| item.int()).collect()),
            false => Some(vec![entry.int()]),
        };
        let reach: Vec<Bounds> = numbers.iter().map(|number| Bounds::VALUE.meet(self.terms.bounds(*number))).collect();
        let is_possible = |row: &Vec<i64>| row.iter().zip(&reach).all(|(number, bounds)| bounds.holds(*number));
        (list.built_items().len() > SHORT).then_some(())?;
        let rows: Vec<Vec<i64>> = list.built_items().iter().filter_map(row).filter(is_possible).collect();
        let Some(first) = rows.first() else { return Some(self.terms.constant(false)) };
        // One more entry on each side answers for all that lies beyond.
        let axis = |(at, reach): (usize, &Bounds)| {
            let hull = rows.iter().fold(Bounds::point(first[at]), |hull, row| hull.hull(Bounds::point(row[at])));
            reach.meet(Bounds::new(hull.low - 1, hull.high + 1))
        };
        let axes: Vec<Bounds> = reach.iter().enumerate().map(axis).collect();
        let size = axes.iter().fold(1, |size: u64, axis| size.saturating_mul(axis.count()));
        if size > (1 << 12).max(256 * rows.len() as u64).min(1 << 20) {
            return (numbers.len() == 1).then(|| self.bisected(rows.concat(), numbers[0]));
        }
        let (mut table, mut place) = (vec![0; size as usize], self.terms.constant(0));
        for row in &rows {
            let at = |at: u64, (number, axis): (&i64, &Bounds)| at * axis.count() + number.abs_diff(axis.low as i64);
            table[row.iter().zip(&axes).fold(0, at) as usize] = 1;
        }
        for (number, axis) in numbers.iter().zip(&axes) {
            let number = self.terms.clamp(*number, axis.low as i64, axis.high as i64);
            let (outer, own) =
                (self.terms.scale(place, axis.count() as i64), self.terms.offset(number, -(axis.low as i64)));
            place = self.terms.add(outer, own);
        }
        Some(self.terms.lookup(table.into(), place))
    }

    /// A binary search without a branch.
    fn bisected(&mut self, mut numbers: Vec<i64>, wanted: Term) -> Term {
        numbers.sort_unstable();
        let (mut left, table) = (numbers.len() as i64, std::sync::Arc::<[i64]>::from(numbers));
        let mut place = self.terms.constant(0);
        while left > 1 {
            let middle = self.terms.offset(place, left / 2);
            let found = self.terms.lookup(table.clone(), middle);
            let is_later = self.terms.at_most(found, wanted);
            (place, left) = (self.terms.select(is_later, middle, place), left - left / 2);
        }
        let found = self.terms.lookup(table, place);
        self.terms.equal(found, wanted)
    }
}
