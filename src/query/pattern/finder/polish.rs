//! Shortens a cover. Each mistake in the corner counts as the exception that it would need.

use super::atoms::{Atom, Sample};
use super::bits::{Bits, Sparse};
use super::cover::{Clause, MAX_ATOMS, WORD, cost};
use super::term::Condition;

const BEAM: usize = 8;

/// A clause in the making, with the points that it has wrong, and those of the corner that it has right.
struct Draft<'s> {
    atoms: Vec<&'s Atom>,
    cost: usize,
    forbidden: Sparse,
    extra: Sparse,
    welcome: Sparse,
}

impl Sample<'_> {
    fn exception_cost(&self) -> usize {
        self.data.axes() + 2
    }

    fn union(&self, clauses: &[Clause]) -> Bits {
        clauses.iter().fold(Bits::none(self.points.len()), |bits, clause| bits.or(&self.meet(clause)))
    }

    /// The cost of the clauses and their exceptions.
    pub fn price(&self, clauses: &[Clause]) -> usize {
        let covered = self.union(clauses);
        let exceptions = |wrong: Bits| if wrong.is_empty() { 0 } else { 2 + wrong.count() * self.exception_cost() };
        clauses.iter().map(|clause| cost(clause) + 2).sum::<usize>()
            + exceptions(covered.without(&self.wanted))
            + exceptions(self.wanted.without(&covered))
    }

    /// Takes any step that lowers the price, until there is none.
    pub fn polish(&self, mut clauses: Vec<Clause>) -> Option<Vec<Clause>> {
        loop {
            let (price, count) = (self.price(&clauses), clauses.len());
            let singles = (0..count).rev().map(|place| vec![place]);
            let pairs = (0..count).rev().flat_map(|second| (0..second).map(move |first| vec![first, second]));
            let mut steps =
                singles.chain(pairs).chain([Vec::new()]).flat_map(|places| self.replaced(&clauses, &places));
            match steps.find(|other| self.price(other) < price) {
                Some(shorter) => clauses = shorter,
                None => return self.data.spend(0).map(|()| clauses),
            }
        }
    }

    /// The covers that have at most one clause for those at these places. With no places, they have one more clause.
    fn replaced(&self, clauses: &[Clause], places: &[usize]) -> Vec<Vec<Clause>> {
        let others = clauses.iter().enumerate().filter(|(place, _)| !places.contains(place));
        let others: Vec<Clause> = others.map(|(_, clause)| clause.clone()).collect();
        let covered = self.union(&others);
        let left = self.wanted.without(&covered);
        let needed = if places.is_empty() { left } else { left.without(&self.corner) };
        let mut atoms: Vec<Atom> = places.iter().flat_map(|place| clauses[*place].clone()).collect();
        if let [first, second] = places {
            for one in &clauses[*first] {
                let either =
                    |other: &Atom| Some(Atom::new(one.condition.or(&other.condition)?, one.bits.or(&other.bits)));
                atoms.extend(clauses[*second].iter().filter_map(either));
            }
        }
        atoms.retain(|atom| matches!(atom.condition, Condition::Among(..)));
        let trimmed: Vec<Atom> = atoms.iter().filter_map(|table| self.trimmed(table, &needed)).collect();
        atoms.extend(trimmed);
        if needed.is_empty() && !places.is_empty() {
            return vec![others];
        }
        let with = |clause: Clause| {
            let mut all = others.clone();
            all.insert(places.first().copied().unwrap_or(all.len()), clause);
            all
        };
        let mut choices: Vec<Clause> = self.cheapest(&needed, &covered, &atoms).into_iter().collect();
        if let [only] = *places {
            let (clause, forbidden) = (&clauses[only], self.all.without(&self.wanted).without(&self.corner));
            let shorter = (0..clause.len()).map(|place| [&clause[..place], &clause[place + 1..]].concat());
            choices.extend(shorter.filter(|clause| self.meet(clause).and(&forbidden).is_empty()));
        }
        choices.into_iter().map(with).collect()
    }

    /// The table without the rows that no needed point has.
    fn trimmed(&self, table: &Atom, needed: &Bits) -> Option<Atom> {
        let Condition::Among(terms, rows) = &table.condition else { return None };
        needed.sparse().is_within(&table.bits).then_some(())?;
        self.data.spend(self.points.len() * terms.len() * super::points::POINT)?;
        let points = self.points.iter().enumerate().filter(|(place, _)| needed.contains(*place));
        let mut used: Vec<Vec<i64>> =
            points.map(|(_, (at, _))| terms.iter().map(|term| term.at(at)).collect()).collect();
        used.sort_unstable();
        used.dedup();
        let condition = (used.len() < rows.len()).then(|| Condition::Among(terms.clone(), used))?;
        let bits = Bits::of(self.points, |(point, _)| condition.holds(point));
        Some(Atom::new(condition, bits))
    }

    /// A cheap clause that holds at all the needed points, beside others that hold at the `covered` ones.
    fn cheapest(&self, needed: &Bits, covered: &Bits, tables: &[Atom]) -> Option<Clause> {
        let (needed, unwanted) = (needed.sparse(), self.all.without(&self.wanted));
        (needed.words() > 0).then_some(())?;
        self.data.spend(self.atoms.len() * 2 * WORD)?;
        let usable: Vec<&Atom> = self.atoms.iter().chain(tables).filter(|atom| needed.is_within(&atom.bits)).collect();
        let (forbidden, open) = (unwanted.without(&self.corner).sparse(), self.corner.without(covered));
        (usable.iter().fold(forbidden.clone(), |left, atom| left.and(&atom.bits)).words() == 0).then_some(())?;
        let (extra, welcome) = (open.and(&unwanted).sparse(), open.and(&self.wanted).sparse());
        let (possible, mut best) = (welcome.count(), (usize::MAX, Vec::new()));
        let mut drafts = vec![Draft { atoms: Vec::new(), cost: 0, forbidden, extra, welcome }];
        for _ in 0..=MAX_ATOMS {
            let mut longer = Vec::new();
            for draft in &drafts {
                let before = [draft.forbidden.count(), draft.extra.count()];
                self.data.spend(usable.len() * (draft.forbidden.words() + draft.extra.words() + 8) * WORD)?;
                for atom in usable.iter().copied() {
                    let sure = draft.cost
                        + atom.cost
                        + (possible - draft.welcome.count_in(&atom.bits)) * self.exception_cost();
                    if sure >= best.0 {
                        continue;
                    }
                    let wrong = [draft.forbidden.count_in(&atom.bits), draft.extra.count_in(&atom.bits)];
                    let price = sure + wrong[1] * self.exception_cost();
                    if wrong[0] == 0 && price < best.0 {
                        best = (price, [&draft.atoms[..], &[atom]].concat());
                    }
                    if wrong != before && wrong != [0, 0] {
                        let ahead = 3.0 * ((1 + wrong[0] + wrong[1]) as f64).log2();
                        longer.push((sure as f64 + ahead, wrong, draft, atom));
                    }
                }
            }
            longer.sort_by(|one, other| one.0.total_cmp(&other.0));
            longer.dedup_by_key(|(_, wrong, ..)| *wrong);
            // A table is dear, and would never be followed for its rank.
            let is_followed = |rank: usize, atom: &Atom| rank < BEAM || matches!(atom.condition, Condition::Among(..));
            let followed = longer.into_iter().enumerate().filter(|(rank, (.., atom))| is_followed(*rank, atom));
            drafts = followed
                .take(2 * BEAM)
                .map(|(_, (.., draft, atom))| Draft {
                    atoms: [&draft.atoms[..], &[atom]].concat(),
                    cost: draft.cost + atom.cost,
                    forbidden: draft.forbidden.and(&atom.bits),
                    extra: draft.extra.and(&atom.bits),
                    welcome: draft.welcome.and(&atom.bits),
                })
                .collect();
        }
        (!best.1.is_empty()).then(|| best.1.into_iter().cloned().collect())
    }
}
