//! Covers the wanted points outside the corner with clauses, the most useful first. A clause holds where all its
//! atoms do, and at no unwanted point outside the corner.

use rustc_hash::FxHashMap;

use super::atoms::{Atom, Sample};
use super::bits::{Bits, Sparse};
use super::term::{Condition, Relation, Term};

pub type Clause = Vec<Atom>;

pub const MAX_ATOMS: usize = 5;
/// The fuel for going through one word of a set.
pub const WORD: usize = 3;
/// How many unfinished clauses are followed at once.
const BEAM: usize = 12;
const MAX_CLAUSES: usize = 14;
const MAX_ROWS: usize = 100;
/// The most comparisons beside a table, and the greatest cost of one.
const MAX_GUARDS: usize = 3;
const GUARD_COST: usize = 11;
/// Added to a clause's cost when clauses are ranked, so that few large ones come before many small ones.
const OVERHEAD: usize = 16;

pub fn cost(clause: &[Atom]) -> usize {
    clause.iter().map(|atom| atom.cost).sum()
}

fn merit(covered: usize, cost: usize) -> f64 {
    covered as f64 / (cost + OVERHEAD) as f64
}

/// The best clause so far.
#[derive(Default)]
struct Best {
    merit: f64,
    clause: Clause,
}

/// A clause that still holds at some unwanted points.
struct Draft<'s> {
    atoms: Vec<&'s Atom>,
    cost: usize,
    wanted: Sparse,
    unwanted: Sparse,
}

/// The points at which the terms of a table have some values.
struct Row {
    values: Vec<i64>,
    wanted: Sparse,
    unwanted: Sparse,
}

/// `None` if that takes too many clauses, or more than `most` in cost.
pub fn cover(sample: &Sample<'_>, keys: &[Vec<Term>], most: usize) -> Option<Vec<Clause>> {
    let unwanted = sample.all.without(&sample.wanted).without(&sample.corner);
    let mut left = sample.wanted.without(&sample.corner);
    let tables: Vec<Vec<Row>> = keys.iter().map(|key| rows(sample, key)).collect::<Option<_>>()?;
    let is_guard = |atom: &&Atom| match &atom.condition {
        Condition::Compare(term, relation, _) => {
            atom.cost <= GUARD_COST
                && *relation != Relation::NotEqual
                && !term.has(&|term| matches!(term, Term::Remainder(_) | Term::Xor(_)))
        }
        Condition::Among(..) => false,
    };
    let (guards, mut clauses) = (sample.atoms.iter().filter(is_guard).collect::<Vec<&Atom>>(), Vec::<Clause>::new());
    while !left.is_empty() {
        let mut best = Best::default();
        conjunction(sample, &left, &unwanted, &mut best)?;
        for (key, rows) in keys.iter().zip(&tables) {
            table(sample, key, rows, &guards, &left, &mut best)?;
        }
        left = left.without(&sample.meet(&best.clause));
        clauses.push(best.clause);
        let spent: usize = clauses.iter().map(|clause| cost(clause)).sum();
        // Later clauses cover less for their cost.
        let least = spent as f64 + left.count() as f64 / best.merit / 4.0;
        (best.merit > 0.0 && clauses.len() <= MAX_CLAUSES && least <= most as f64).then_some(())?;
    }
    Some(clauses)
}

/// A beam search, which follows the drafts that best tell wanted points from unwanted ones.
fn conjunction(sample: &Sample<'_>, left: &Bits, unwanted: &Bits, best: &mut Best) -> Option<()> {
    let purity = |wanted: usize, unwanted: usize| (wanted as f64 / (wanted + unwanted) as f64).ln();
    let first = purity(left.count(), unwanted.count());
    let mut drafts = vec![Draft { atoms: Vec::new(), cost: 0, wanted: left.sparse(), unwanted: unwanted.sparse() }];
    for _ in 0..MAX_ATOMS {
        let mut longer = Vec::new();
        for draft in &drafts {
            let (before, mut words) = (draft.unwanted.count(), sample.atoms.len() * draft.wanted.words());
            for atom in &sample.atoms {
                let (wanted, cost) = (draft.wanted.count_in(&atom.bits), draft.cost + atom.cost);
                if merit(wanted, cost) <= best.merit {
                    continue;
                }
                words += draft.unwanted.words();
                match draft.unwanted.count_in(&atom.bits) {
                    0 => {
                        let clause = draft.atoms.iter().copied().chain([atom]).cloned().collect();
                        *best = Best { merit: merit(wanted, cost), clause };
                    }
                    unwanted if unwanted < before => {
                        let gain = merit(wanted, cost + OVERHEAD) * (purity(wanted, unwanted) - first);
                        longer.push((gain, [wanted, unwanted], draft, atom));
                    }
                    _ => {}
                }
            }
            sample.data.spend(words * WORD)?;
        }
        longer.retain(|(_, [wanted, _], draft, atom)| merit(*wanted, draft.cost + atom.cost + 4) > best.merit);
        longer.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (mut seen, mut next) = (Vec::new(), Vec::new());
        for (_, counts, draft, atom) in longer {
            // Drafts that differ in a threshold alone would crowd out the others.
            let term = if let Condition::Compare(term, ..) = &atom.condition { Some(term) } else { None };
            let alike = seen.iter().filter(|(_, other)| *other == term).count();
            if next.len() < BEAM && alike < 3 && seen.iter().all(|(other, _)| *other != counts) {
                seen.push((counts, term));
                next.push(Draft {
                    atoms: [&draft.atoms[..], &[atom]].concat(),
                    cost: draft.cost + atom.cost,
                    wanted: draft.wanted.and(&atom.bits),
                    unwanted: draft.unwanted.and(&atom.bits),
                });
            }
        }
        drafts = next;
    }
    Some(())
}

/// The values that these terms have at some wanted point outside the corner, in order.
fn rows(sample: &Sample<'_>, key: &[Term]) -> Option<Vec<Row>> {
    sample.data.spend(sample.points.len() * (key.len() + 1) * super::points::POINT)?;
    let ranges: Vec<_> = key.iter().map(|term| sample.constants(term)).collect();
    let (mut rows, mut values) = (FxHashMap::<Vec<i64>, [Sparse; 2]>::default(), Vec::new());
    for (place, (point, answer)) in sample.points.iter().enumerate().filter(|(at, _)| !sample.corner.contains(*at)) {
        values.clear();
        values.extend(key.iter().map(|term| term.at(point)));
        if let Some(row) = rows.get_mut(&values) {
            row[*answer as usize].push(place);
        } else if values.iter().zip(&ranges).all(|(value, range)| range.contains(value)) {
            rows.entry(values.clone()).or_default()[*answer as usize].push(place);
        }
    }
    let rows = rows.into_iter().map(|(values, [unwanted, wanted])| Row { values, wanted, unwanted });
    let mut rows: Vec<Row> = rows.filter(|row| row.wanted.words() > 0).collect();
    rows.sort_by(|one, other| one.values.cmp(&other.values));
    Some(rows)
}

/// Lists the rows that have no unwanted point, under the comparisons that make the most of them.
fn table(
    sample: &Sample<'_>,
    key: &[Term],
    rows: &[Row],
    guards: &[&Atom],
    left: &Bits,
    best: &mut Best,
) -> Option<()> {
    let mut open: Vec<(&Row, Sparse, Sparse)> =
        rows.iter().map(|row| (row, row.wanted.and(left), row.unwanted.clone())).collect();
    open.retain(|(_, wanted, _)| wanted.words() > 0);
    let most = open.iter().map(|(_, wanted, _)| wanted.count()).sum();
    if open.len() > 4 * MAX_ROWS || merit(most, Condition::table_cost(key, 2)) <= best.merit {
        return Some(());
    }
    let (mut clause, empty, each) = (Clause::new(), Condition::table_cost(key, 0), key.len() + 1);
    let judge = |open: &[(&Row, Sparse, Sparse)], bits: &Bits, cost: usize| {
        let pure = open.iter().filter(|(_, _, unwanted)| !unwanted.meets(bits));
        let counts = pure.map(|(_, wanted, _)| wanted.count_in(bits)).filter(|count| *count > 0);
        let (rows, covered) = counts.fold((0, 0), |(rows, covered), count| (rows + 1, covered + count));
        if rows <= MAX_ROWS { merit(covered, cost + empty + rows * each) } else { 0.0 }
    };
    let mut reached = judge(&open, &sample.all, 0);
    while clause.len() < MAX_GUARDS {
        sample.data.spend(guards.len() * open.len() * 2 * WORD)?;
        let judged = guards.iter().rev().map(|guard| (judge(&open, &guard.bits, cost(&clause) + guard.cost), guard));
        let better = judged.filter(|(merit, _)| *merit > reached).max_by(|one, other| one.0.total_cmp(&other.0));
        let Some((merit, guard)) = better else { break };
        for (_, wanted, unwanted) in &mut open {
            (*wanted, *unwanted) = (wanted.and(&guard.bits), unwanted.and(&guard.bits));
        }
        clause.push(Atom::clone(guard));
        reached = merit;
    }
    if reached > best.merit {
        open.retain(|(_, wanted, unwanted)| wanted.words() > 0 && unwanted.words() == 0);
        let condition = Condition::Among(key.to_vec(), open.iter().map(|(row, ..)| row.values.clone()).collect());
        let bits = Bits::of(sample.points, |(point, _)| condition.holds(point));
        clause.push(Atom::new(condition, bits));
        *best = Best { merit: reached, clause };
    }
    Some(())
}
