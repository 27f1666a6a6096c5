//! Each obligation as a lemma. Its refutation becomes a term, and each clash a small lemma of linear arithmetic.

use rustc_hash::FxHashMap;

use crate::base::deep;
use crate::logic::formulas::{Atom, Axiom, Fact, Formula, Names, Notation, Origin, Refutation, Step, Var};
use crate::prove::certificate::Obligation;

/// The lemmas so far.
#[derive(Default)]
pub struct Lemmas {
    pub text: String,
    /// The name of each small lemma, by its statement.
    known: FxHashMap<String, String>,
}

/// What the variables of an obligation are.
#[derive(Default)]
pub struct Scope {
    /// Those that are neither defined nor `stuck`, each with whether it is a statement and not an integer.
    pub free: Vec<(Var, bool)>,
    /// The variable of `stuck`, and its text.
    pub stuck: Option<(Var, String)>,
}

struct Writer<'w> {
    lemmas: &'w mut Lemmas,
    refutation: &'w Refutation,
    scope: &'w Scope,
    /// How many of the given formulas are hypotheses, and not axioms.
    hypotheses: usize,
}

impl Lemmas {
    /// Adds a lemma that concludes `False`. Gives its use, for these values of the free variables, up to the premises.
    pub fn add(&mut self, name: &str, obligation: &Obligation, scope: &Scope, values: &str) -> String {
        let (refutation, count) = (&obligation.refutation, obligation.premises.len() + obligation.definitions.len());
        let mut writer = Writer { lemmas: self, refutation, scope, hypotheses: count };
        let proof = writer.step(&refutation.root, 1);
        let name_of = |var: Var| writer.name(var);
        let names = Names::plain(Notation::Lean, &name_of);
        let vars = scope.free.iter().copied().chain(obligation.definitions.iter().map(|(var, _)| (*var, false)));
        let vars: String = vars
            .map(|(var, is_statement)| format!(" (v{var} : {})", if is_statement { "Prop" } else { "Int" }))
            .collect();
        let places = (obligation.premises.len()..count).chain(0..obligation.premises.len());
        let hypotheses: String = places
            .map(|place| format!("\n    (h{place} : {})", names.formula(&refutation.purified.formulas[place])))
            .collect();
        self.text += &format!("theorem {name}{vars}{hypotheses} : False :=\n  {proof}\n");
        let defined = obligation.definitions.len();
        format!("{name} {values}{}{}", " _".repeat(defined), " rfl".repeat(defined))
    }

    /// The name of a small lemma, which is added unless it is there.
    fn small(&mut self, statement: String, proof: &str) -> String {
        let name = format!("fact{}", self.known.len() + 1);
        let added = |statement: &String| {
            self.text += &format!("theorem {name} {statement} := by {proof}\n");
            name
        };
        self.known.entry(statement).or_insert_with_key(added).clone()
    }
}

/// The variables in the order in which the formulas read them.
fn in_order<'f>(formulas: impl Iterator<Item = &'f Formula>) -> Vec<Var> {
    let mut vars = Vec::new();
    for formula in formulas {
        formula.each_atom(&mut |atom| match atom {
            Atom::Var(var) if !vars.contains(var) => vars.push(*var),
            _ => {}
        });
    }
    vars
}

impl Writer<'_> {
    fn atom(&self, var: Var) -> Option<&Atom> {
        self.refutation.purified.atoms.get(var.checked_sub(self.refutation.purified.first)?)
    }

    fn name(&self, var: Var) -> String {
        match (self.atom(var), &self.scope.stuck) {
            (Some(atom), _) => format!("({})", Names::plain(Notation::Lean, &|var| self.name(var)).atom(atom)),
            (_, Some((stuck, text))) if *stuck == var => text.clone(),
            _ => format!("v{var}"),
        }
    }

    /// A term that proves a fact.
    fn fact(&mut self, place: usize) -> String {
        let facts = &self.refutation.facts;
        match facts[place].origin {
            Origin::Supposed => format!("f{place}"),
            Origin::Given(given) if given < self.hypotheses => format!("h{given}"),
            Origin::Given(given) => self.axiom(given),
            Origin::Unwrapped(whole) => match (&facts[whole].formula, facts[whole].is_true, self.fact(whole)) {
                (Formula::Not(_), false, term) => format!("(so {term})"),
                (Formula::Iff(_), is_true, term) => format!("({} {term})", if is_true { "agree" } else { "differ" }),
                (.., term) => term,
            },
            Origin::Part(whole, part) => {
                let Fact { formula, is_true, .. } = &facts[whole];
                let first = (part + 1 < formula.parts(*is_true).len()).then_some(true);
                std::iter::repeat_n(false, part).chain(first).fold(self.fact(whole), |term, is_first| match is_true {
                    true => format!("{term}.{}", if is_first { 1 } else { 2 }),
                    false => format!("({} {term})", if is_first { "head" } else { "tail" }),
                })
            }
        }
    }

    fn axiom(&mut self, given: usize) -> String {
        let (formula, axiom) =
            (&self.refutation.purified.formulas[given], &self.refutation.purified.axioms[given - self.hypotheses]);
        let own = match axiom {
            Axiom::Definition(var) | Axiom::Remainder(var) => std::slice::from_ref(var),
            Axiom::Remainders(both) => both,
        };
        let atoms: Vec<Formula> =
            own.iter().filter_map(|var| Some(Formula::Is(*var, self.atom(*var)?.clone().into()))).collect();
        let mut vars = in_order([formula].into_iter().chain(&atoms));
        vars.retain(|var| !own.contains(var));
        let plain = |var: Var| format!("x{}", vars.iter().position(|other| *other == var).unwrap_or(0));
        let inner = |var: Var| match self.atom(var).filter(|_| own.contains(&var)) {
            Some(atom) => format!("({})", Names::plain(Notation::Lean, &plain).atom(atom)),
            None => plain(var),
        };
        // Only the first of a pair can have the other inside.
        let name = |var: Var| match self.atom(var).filter(|_| own.contains(&var)) {
            Some(atom) => format!("({})", Names::plain(Notation::Lean, &inner).atom(atom)),
            None => plain(var),
        };
        let names = Names::plain(Notation::Lean, &name);
        let sides = own.iter().filter_map(|var| match self.atom(*var)? {
            Atom::Remainder(parts) => Some(parts.each_ref().map(|part| format!("({})", names.sum(part)))),
            _ => None,
        });
        let positive = |modulus: &str| format!("by_cases p : 0 < {modulus}; rotate_left; exact .inl (by omega)");
        let proof = match &sides.collect::<Vec<[String; 2]>>()[..] {
            [[a, m]] => {
                format!("{}; have := remainder {a} {m} p; have := multiple p (divides {a} {m}); omega", positive(m))
            }
            [[a, m], [b, n]] => {
                format!("{}; have := fun e => multiple p (remainders {a} {m} {b} {n} e); omega", positive(m))
            }
            _ => "arithmetic".into(),
        };
        let bound: Vec<String> = vars.iter().map(|var| plain(*var)).collect();
        let statement = format!("({} : Int) : {}", bound.join(" "), names.formula(formula));
        let values: Vec<String> = vars.iter().map(|var| self.name(*var)).collect();
        format!("({} {})", self.lemmas.small(statement, &proof), values.join(" "))
    }

    fn clash(&mut self, places: &[usize]) -> String {
        // In an order that does not depend on the search, so that one lemma serves for like clashes.
        let mut places = places.to_vec();
        places.sort_by_cached_key(|place| {
            let Fact { formula, is_true, .. } = &self.refutation.facts[*place];
            (Names::plain(Notation::Lean, &|_| "x".into()).formula(formula), *is_true)
        });
        let facts: Vec<&Fact> = places.iter().map(|place| &self.refutation.facts[*place]).collect();
        let terms: Vec<String> = places.iter().map(|place| self.fact(*place)).collect();
        match (&facts[0].formula, facts[0].is_true, &terms[..]) {
            (Formula::Any(_), _, [term]) => return term.clone(),
            (Formula::All(_), _, [term]) => return format!("{term} trivial"),
            (own, true, [yes, no]) | (own, false, [no, yes]) if *own == facts[1].formula => {
                return format!("absurd {yes} {no}");
            }
            _ => {}
        }
        let vars = in_order(facts.iter().map(|fact| &fact.formula));
        let name = |var: Var| format!("x{}", vars.iter().position(|other| *other == var).unwrap_or(0));
        let premise = |fact: &&Fact| {
            let formula = if fact.is_true { fact.formula.clone() } else { fact.formula.denied() };
            format!(" (_ : {})", Names::plain(Notation::Lean, &name).formula(&formula))
        };
        let bound: Vec<String> = vars.iter().map(|var| name(*var)).collect();
        let statement =
            format!("{{{} : Int}}{} : False", bound.join(" "), facts.iter().map(premise).collect::<String>());
        format!("{} {}", self.lemmas.small(statement, "arithmetic"), terms.join(" "))
    }

    /// A term that proves `False`.
    fn step(&mut self, step: &Step, depth: usize) -> String {
        let indent = format!("\n{}", " ".repeat(2 + depth.min(40)));
        let way = |this: &mut Self, (fact, step): &(usize, Step)| {
            format!("{indent}(fun f{fact} => {})", deep(|| this.step(step, depth + 1)))
        };
        match step {
            Step::Clash(facts) => self.clash(facts),
            Step::Cut(sides) => {
                let test = Names::plain(Notation::Lean, &|var| self.name(var))
                    .formula(&self.refutation.facts[sides[0].0].formula);
                format!("cut ({test}){}{}", way(self, &sides[0]), way(self, &sides[1]))
            }
            Step::Split(fact, ways) => {
                let (rule, mut whole) =
                    (if self.refutation.facts[*fact].is_true { "either" } else { "lacks" }, self.fact(*fact));
                let Some(((last, step), others)) = ways.split_last() else { return whole };
                let mut text = String::new();
                for (place, own) in others.iter().enumerate() {
                    let next = if place + 1 == others.len() { format!("f{last}") } else { format!("r{}", own.0) };
                    text += &format!("{rule} {whole}{}{indent}fun {next} => ", way(self, own));
                    whole = next;
                }
                if others.is_empty() {
                    text = format!("have f{last} := {whole}; ");
                }
                text + &deep(|| self.step(step, depth + 1))
            }
        }
    }
}
