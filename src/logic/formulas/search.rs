//! Goes through the ways in which formulas could all hold, until one has a solution or each has a clash.

use std::collections::BTreeSet;

use super::literals::{Literal, Literals};
use super::{Atom, Formula, Purified, Sum, Var, Work};
use crate::base::deep;
use crate::logic::cases::Meter;

/// How many values of a free modulus are tried for an example.
const MODULI: i64 = 8;

pub struct Solver<'b> {
    pub meter: Meter<'b>,
}

pub enum Verdict {
    /// A value for each variable. Remainders by a free modulus are known only in part, so with those it may be no solution.
    Solved(Vec<i64>),
    Refuted(Refutation),
}

/// Why some formulas cannot all hold.
#[derive(Clone, Debug, Default)]
pub struct Refutation {
    pub purified: Purified,
    pub facts: Vec<Fact>,
    pub root: Step,
}

/// A formula, or its negation, that holds at some step.
#[derive(Clone, Debug)]
pub struct Fact {
    pub formula: Formula,
    pub is_true: bool,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub enum Origin {
    /// This one of `Purified::formulas`.
    Given(usize),
    /// It is what this fact says, with a name or a `Not` taken off or an `Iff` spelled out.
    Unwrapped(usize),
    /// The fact is a conjunction, and this is its part at this place.
    Part(usize, usize),
    /// It is supposed by a step.
    Supposed,
}

#[derive(Clone, Debug)]
pub enum Step {
    /// These facts are tests that contradict one another, or one that is plainly false.
    Clash(Vec<usize>),
    /// The fact is a disjunction. Each of its parts is supposed in turn.
    Split(usize, Vec<(usize, Step)>),
    /// A test is supposed to be true, and then false.
    Cut(Box<[(usize, Step); 2]>),
}

impl Default for Step {
    fn default() -> Step {
        Step::Clash(Vec::new())
    }
}

/// A fact as the search sees it. Facts and nodes have the same numbers.
enum Node {
    Literal(Literal),
    All(Vec<usize>),
    Any(Vec<usize>),
}

/// What holds at one step: tests, and the disjunctions that are yet to be split.
#[derive(Clone, Default)]
struct Branch {
    tests: Vec<(usize, Literal)>,
    open: Vec<usize>,
    values: Vec<i64>,
}

/// A step, with the suppositions that it rests on; or the values that solve it all.
type Searched = Result<(Step, BTreeSet<usize>), Vec<i64>>;

struct Search<'a> {
    meter: &'a Meter<'a>,
    literals: Literals,
    facts: Vec<Fact>,
    nodes: Vec<Node>,
    /// Whether facts keep their formulas.
    explains: bool,
}

impl Solver<'_> {
    /// Values for which all may hold; see [`Verdict::Solved`].
    pub fn solution(&self, formulas: &[&Formula]) -> Work<Option<Vec<i64>>> {
        let formulas: Vec<Formula> = formulas.iter().copied().cloned().collect();
        Ok(if let Verdict::Solved(values) = self.decide(&formulas, false)? { Some(values) } else { None })
    }

    /// As `solution`; but where that is none, it looks for a true one among a few values of the free moduli.
    pub fn example(&self, formulas: &[&Formula]) -> Work<Option<Vec<i64>>> {
        let is_true = |values: &Vec<i64>| formulas.iter().all(|formula| formula.holds(values));
        let Some(found) = self.solution(formulas)? else { return Ok(None) };
        let (all, mut free) = (Formula::all(formulas.iter().copied().cloned()), Vec::new());
        all.each_atom(&mut |atom| {
            if let Atom::Remainder(parts) = atom {
                free.extend(parts[1].vars());
            }
        });
        for step in (0..if is_true(&found) { 0 } else { MODULI }).map(|step| step - MODULI / 4) {
            let value = |var: Var| free.contains(&var).then(|| found[var] + step);
            if let Some(mut values) = self.solution(&[&all.with(&|var| value(var).map_or(Sum::var(var), Sum::from))])? {
                values.resize(found.len(), 0);
                (0..found.len()).for_each(|var| values[var] = value(var).unwrap_or(values[var]));
                if is_true(&values) {
                    return Ok(Some(values));
                }
            }
        }
        Ok(Some(found))
    }

    pub fn excludes(&self, formulas: &[&Formula]) -> Work<bool> {
        Ok(self.solution(formulas)?.is_none())
    }

    pub fn implies(&self, premise: &Formula, conclusion: &Formula) -> Work<bool> {
        self.excludes(&[premise, &conclusion.denied()])
    }

    /// Unless it `explains`, the facts of a refutation lack their formulas.
    pub fn decide(&self, formulas: &[Formula], explains: bool) -> Work<Verdict> {
        let purified = Purified::of(formulas);
        let literals = Literals::new(purified.first + purified.atoms.len());
        let mut search = Search { meter: &self.meter, literals, facts: Vec::new(), nodes: Vec::new(), explains };
        let given = purified.formulas.iter().enumerate();
        let roots: Vec<usize> = given.map(|(place, formula)| search.add(formula, true, Origin::Given(place))).collect();
        self.meter.spend(200 * search.nodes.len() as u64)?;
        Ok(match search.suppose(&Branch::default(), &roots)? {
            Ok((root, _)) => Verdict::Refuted(Refutation { purified, facts: search.facts, root }),
            Err(mut values) => {
                values.truncate(purified.first);
                Verdict::Solved(values)
            }
        })
    }
}

impl Search<'_> {
    fn add(&mut self, formula: &Formula, is_true: bool, origin: Origin) -> usize {
        let fact = self.facts.len();
        self.facts.push(Fact { formula: if self.explains { formula.clone() } else { Formula::TRUE }, is_true, origin });
        self.nodes.push(Node::All(Vec::new()));
        let mut unwrapped =
            |inner: &Formula, is_true| Node::All(vec![self.add(inner, is_true, Origin::Unwrapped(fact))]);
        self.nodes[fact] = deep(|| match formula {
            Formula::Named(named) => Some(unwrapped(&named.2, is_true)),
            Formula::Not(inner) => Some(unwrapped(inner, !is_true)),
            Formula::Iff(sides) => {
                let [a, b] = &**sides;
                let [with, without] = if is_true { [b.clone(), b.denied()] } else { [b.denied(), b.clone()] };
                let ways = vec![Formula::All(vec![a.clone(), with]), Formula::All(vec![a.denied(), without])];
                Some(unwrapped(&Formula::Any(ways), true))
            }
            _ => None,
        })
        .unwrap_or_else(|| match formula {
            Formula::All(parts) | Formula::Any(parts) => {
                let is_all = matches!(formula, Formula::All(_)) == is_true;
                let origin = |place: usize| if is_all { Origin::Part(fact, place) } else { Origin::Supposed };
                let parts =
                    parts.iter().enumerate().map(|(place, part)| deep(|| self.add(part, is_true, origin(place))));
                if is_all { Node::All(parts.collect()) } else { Node::Any(parts.collect()) }
            }
            test => Node::Literal(self.literals.of(test, is_true)),
        });
        fact
    }

    /// The given formula or the supposition that a fact is part of.
    fn root(&self, mut fact: usize) -> usize {
        while let Origin::Unwrapped(whole) | Origin::Part(whole, _) = self.facts[fact].origin {
            fact = whole;
        }
        fact
    }

    fn clash(&self, facts: Vec<usize>) -> Searched {
        let roots = facts.iter().map(|fact| self.root(*fact)).collect();
        Ok((Step::Clash(facts), roots))
    }

    fn suppose(&mut self, outer: &Branch, facts: &[usize]) -> Work<Searched> {
        let (mut branch, mut waiting) = (outer.clone(), facts.iter().rev().copied().collect::<Vec<usize>>());
        self.meter.spend(60 + 4 * (branch.tests.len() + branch.open.len()) as u64)?;
        while let Some(fact) = waiting.pop() {
            match &self.nodes[fact] {
                Node::All(parts) => waiting.extend(parts.iter().rev()),
                Node::Any(parts) if parts.is_empty() => return Ok(self.clash(vec![fact])),
                Node::Any(_) => branch.open.push(fact),
                Node::Literal(literal) => match branch.tests.iter().find(|(_, known)| known.excludes(literal)) {
                    Some((other, _)) => return Ok(self.clash(vec![*other, fact])),
                    None => branch.tests.push((fact, *literal)),
                },
            }
        }
        let is_solved = |(_, literal): &(usize, Literal)| self.literals.holds(literal, &branch.values);
        if branch.values.is_empty() || !branch.tests.iter().all(is_solved) {
            match self.literals.solve(self.meter, &branch.tests)? {
                Ok(values) => branch.values = values,
                Err(facts) => return Ok(self.clash(self.fewest(facts, &branch)?)),
            }
        }
        deep(|| self.go_on(branch))
    }

    /// A clash that is to be shown has no needless test, so that it is easily checked and often serves again.
    fn fewest(&self, facts: Vec<usize>, branch: &Branch) -> Work<Vec<usize>> {
        let mut tests: Vec<(usize, Literal)> =
            branch.tests.iter().filter(|(fact, _)| facts.contains(fact)).copied().collect();
        for place in (0..if self.explains { tests.len() } else { 0 }).rev() {
            let own = tests.remove(place);
            if self.literals.solve(self.meter, &tests)?.is_ok() {
                tests.insert(place, own);
            }
        }
        Ok(tests.into_iter().map(|(fact, _)| fact).collect())
    }

    /// Takes the disjunction that has the fewest ways left, of those that the present values fail.
    fn go_on(&mut self, mut branch: Branch) -> Work<Searched> {
        let mut best: Option<(usize, Vec<usize>)> = None;
        for (place, fact) in branch.open.iter().enumerate() {
            let Node::Any(parts) = &self.nodes[*fact] else { continue };
            self.meter.spend(parts.len() as u64 * 12)?;
            if !self.holds(*fact, &branch.values) {
                self.meter.spend((parts.len() * branch.tests.len()) as u64)?;
                let live: Vec<usize> = parts.iter().copied().filter(|part| self.is_possible(*part, &branch)).collect();
                if best.as_ref().is_none_or(|(_, fewest)| live.len() < fewest.len()) {
                    best = Some((place, live));
                }
            }
        }
        let Some((place, live)) = best else { return Ok(Err(branch.values)) };
        let test = live.iter().find_map(|part| match self.nodes[*part] {
            Node::Literal(literal) if live.len() > 1 && branch.open.len() > 1 => Some((*part, literal)),
            _ => None,
        });
        if let Some((part, literal)) = test {
            let ways = [true, false].map(|is_kept| {
                let Fact { formula, is_true, .. } = &self.facts[part];
                self.facts.push(Fact {
                    formula: formula.clone(),
                    is_true: *is_true == is_kept,
                    origin: Origin::Supposed,
                });
                self.nodes.push(Node::Literal(if is_kept { literal } else { literal.negated() }));
                self.facts.len() - 1
            });
            return self.each(&branch, &ways, None);
        }
        let fact = branch.open.remove(place);
        let Node::Any(parts) = &self.nodes[fact] else { return Ok(Err(branch.values)) };
        self.each(&branch, &parts.clone(), Some(fact))
    }

    /// Refutes each of the ways, which are the parts of a disjunction or the two sides of a test. A refutation that
    /// does not rest on its own way serves for all.
    fn each(&mut self, branch: &Branch, ways: &[usize], disjunction: Option<usize>) -> Work<Searched> {
        let (mut steps, mut rests_on) = (Vec::new(), BTreeSet::from_iter(disjunction.map(|fact| self.root(fact))));
        for way in ways {
            match self.suppose(branch, &[*way])? {
                Ok((step, mut roots)) if roots.contains(way) => {
                    roots.remove(way);
                    rests_on.append(&mut roots);
                    steps.push((*way, step));
                }
                other => return Ok(other),
            }
        }
        let step = match (disjunction, <[(usize, Step); 2]>::try_from(steps)) {
            (None, Ok(mut sides)) => {
                sides.sort_by_key(|(fact, _)| !self.facts[*fact].is_true);
                Step::Cut(Box::new(sides))
            }
            (fact, steps) => Step::Split(fact.unwrap_or_default(), steps.map_or_else(|steps| steps, Vec::from)),
        };
        Ok(Ok((step, rests_on)))
    }

    fn holds(&self, fact: usize, values: &[i64]) -> bool {
        self.evaluates(fact, &|literal| self.literals.holds(literal, values))
    }

    /// False only where the tests plainly rule the fact out.
    fn is_possible(&self, fact: usize, branch: &Branch) -> bool {
        self.evaluates(fact, &|literal| !branch.tests.iter().any(|(_, known)| known.excludes(literal)))
    }

    fn evaluates(&self, fact: usize, truth: &dyn Fn(&Literal) -> bool) -> bool {
        match &self.nodes[fact] {
            Node::Literal(literal) => truth(literal),
            Node::All(parts) => deep(|| parts.iter().all(|part| self.evaluates(*part, truth))),
            Node::Any(parts) => deep(|| parts.iter().any(|part| self.evaluates(*part, truth))),
        }
    }
}
