//! Gives a variable to each atom that linear arithmetic lacks, with axioms for what it stands for.

use super::{Atom, Formula, Sum, Var};
use crate::logic::symbolic::Linear;

/// Multiples of a free modulus are told apart up to this many times it.
const NEAR: i64 = 3;

/// Formulas whose only atoms are variables, and remainders and quotients by constants.
#[derive(Clone, Debug, Default)]
pub struct Purified {
    /// Those given, exactly as they were written but for the new variables; and then one for each axiom.
    pub formulas: Vec<Formula>,
    pub axioms: Vec<Axiom>,
    /// What the variables from `first` on stand for. Each reads only earlier ones.
    pub atoms: Vec<Atom>,
    pub first: Var,
}

/// Why a formula about these new variables is true.
#[derive(Clone, Debug)]
pub enum Axiom {
    /// By the definition of `min`, `max` or `if`.
    Definition(Var),
    /// A remainder lies below its modulus, and differs from its number by a multiple of that.
    Remainder(Var),
    /// So where two moduli are equal, the difference of two such differences is a multiple too.
    Remainders([Var; 2]),
}

impl Purified {
    pub fn of(given: &[Formula]) -> Purified {
        let first = given.iter().filter_map(|formula| formula.vars().pop()).max().map_or(0, |last| last + 1);
        let first = given.iter().fold(first, |first, formula| first.max(after_named(formula)));
        let mut atoms: Vec<Atom> = Vec::new();
        let mut named = |atom: Atom| match &atom {
            Atom::Var(_) | Atom::Quotient(..) => atom,
            Atom::Remainder(parts) if parts[1].as_constant().is_some() => atom,
            _ => {
                let place = atoms.iter().position(|known| *known == atom).unwrap_or(atoms.len());
                atoms.extend((place == atoms.len()).then_some(atom));
                Atom::Var(first + place)
            }
        };
        let formulas = given.iter().map(|formula| formula.replaced(&mut named)).collect();
        let mut purified = Purified { formulas, axioms: Vec::new(), atoms, first };
        (0..purified.atoms.len()).for_each(|place| purified.explain(place));
        purified
    }

    fn explain(&mut self, place: usize) {
        let (var, own) = (self.first + place, Sum::var(self.first + place));
        let either = |condition: Formula, [yes, no]: &[Sum; 2]| {
            let arm = |condition: Formula, arm: &Sum| Formula::All(vec![condition, Formula::equal(&own, arm)]);
            (Formula::Any(vec![arm(condition.clone(), yes), arm(condition.denied(), no)]), Axiom::Definition(var))
        };
        let mut axioms = Vec::new();
        match &self.atoms[place] {
            Atom::Least(parts) => axioms.push(either(Formula::at_most(&parts[0], &parts[1]), parts)),
            Atom::Greatest(parts) => axioms.push(either(Formula::at_most(&parts[1], &parts[0]), parts)),
            Atom::If(parts) => axioms.push(either(parts.0.clone(), &parts.1)),
            Atom::Remainder(parts) => {
                let ([number, modulus], rest) = (&**parts, parts[0].minus(&own));
                let is_idle = Formula::at_most(modulus, &0.into());
                let range = [Formula::at_most(&0.into(), &own), Formula::at_most(&own.offset(1), modulus)];
                let sign = Formula::at_most(number, &(-1).into()).or(&Formula::at_most(&own, number));
                for fact in [Formula::all(range), sign, multiple(&rest, modulus)] {
                    axioms.push((is_idle.or(&fact), Axiom::Remainder(var)));
                }
                for (earlier, atom) in self.atoms[..place].iter().enumerate() {
                    let Atom::Remainder(other) = atom else { continue };
                    let gap = rest.minus(&other[0].minus(&Sum::var(self.first + earlier)));
                    let differ = Formula::equal(modulus, &other[1]).negated();
                    let fact = Formula::any([is_idle.clone(), differ, multiple(&gap, modulus)]);
                    axioms.push((fact, Axiom::Remainders([var, self.first + earlier])));
                }
            }
            Atom::Var(_) | Atom::Quotient(..) => {}
        }
        for (formula, axiom) in axioms {
            self.formulas.push(formula);
            self.axioms.push(axiom);
        }
    }
}

/// A named formula may be about variables that it does not read.
fn after_named(formula: &Formula) -> Var {
    match formula {
        Formula::Named(named) => named.1.iter().max().map_or(0, |last| last + 1),
        Formula::Not(inner) => after_named(inner),
        Formula::All(parts) | Formula::Any(parts) => parts.iter().map(after_named).max().unwrap_or(0),
        _ => 0,
    }
}

/// What can be said linearly of a multiple of a positive modulus.
fn multiple(number: &Sum, modulus: &Sum) -> Formula {
    let near = (1 - NEAR..NEAR).map(|times| Formula::equal(number, &modulus.times(times)));
    let far = [Formula::at_most(number, &modulus.times(-NEAR)), Formula::at_most(&modulus.times(NEAR), number)];
    Formula::any(near.chain(far))
}
