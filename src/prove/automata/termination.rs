//! Shows that play always ends, by measures taken in order.
//!
//! A measure that no move raises, and that is bounded below, falls only finitely often. So endless
//! play would at last use only the moves that keep it level, and of those only the ones on a cycle
//! of shapes. Play ends if, measure by measure, no move is left.

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;

use super::game::{MoveRelation, PositionClass};
use crate::logic::sets::{Automaton, LinearExpr, Logic, Var, Work};
use crate::logic::symbolic::{Lists, Theory};
use crate::logic::translate::{Digits, Forking, Shape, Stop, Term, Try};
use crate::logic::{Obstacle, ObstacleKind};

/// A measure with negative weights must stay above minus this.
const FLOOR: i64 = 1 << 62;

/// A weighted sum of a position's counters.
struct Measure {
    weights: Vec<i64>,
    /// The counters are taken from the largest down, and not by their places.
    by_size: bool,
    /// A free param that is added.
    goal: Option<usize>,
}

/// `classes` have the places from `first` on; no move from an earlier class leads to one of them.
pub fn play_ends(logic: &Logic, classes: &[PositionClass], first: usize) -> Work<()> {
    let mut left: Vec<(usize, MoveRelation)> = Vec::new();
    for (from, class) in classes.iter().enumerate() {
        let inner = class.edges.iter().filter(|edge| edge.to >= first);
        left.extend(inner.map(|edge| (from, MoveRelation { to: edge.to - first, ..edge.clone() })));
    }
    let size = classes.iter().map(|class| class.shape.counters.len()).max().unwrap_or(0);
    let mut unused = candidates(size);
    for (goal, _) in classes.iter().take(1).flat_map(|class| class.shape.goals()) {
        let each = (0..size).map(|place| (0..size).map(|other| -i64::from(other == place)).collect());
        unused.extend(each.chain([vec![-1; size]]).map(|weights| Measure {
            weights,
            by_size: false,
            goal: Some(goal),
        }));
    }
    'rounds: loop {
        keep_cycles(&mut left);
        if left.is_empty() {
            return Ok(());
        }
        for place in 0..unused.len() {
            if let Some(level) = level_moves(logic, classes, &left, &unused[place])? {
                left = level;
                unused.remove(place);
                continue 'rounds;
            }
        }
        return Err(Obstacle::new("no measure was found that every move lowers, so play may not end"));
    }
}

/// For positions with up to `size` counters, the likeliest first.
fn candidates(size: usize) -> Vec<Measure> {
    let only = |weights: &[(usize, i64)]| {
        (0..size).map(|place| weights.iter().find(|pair| pair.0 == place).map_or(0, |pair| pair.1)).collect()
    };
    let pairs = || (0..size).flat_map(|a| (0..size).filter(move |b| a != *b).map(move |b| (a, b)));
    let mut all = vec![vec![1; size]];
    all.extend((0..size).map(|place| only(&[(place, 1)])));
    all.extend([(1..=size as i64).collect(), (1..=size as i64).rev().collect()]);
    all.extend(pairs().filter(|(a, b)| a < b).map(|(a, b)| only(&[(a, 1), (b, 1)])));
    all.extend((0..size).map(|place| only(&[(place, -1)])));
    all.extend(pairs().map(|(a, b)| only(&[(a, 1), (b, -1)])));
    // Potentials: of stones that spread along a row, and of trades between a few piles.
    let along = |weight: &dyn Fn(i64) -> i64| (1..=size as i64).map(weight).collect::<Vec<i64>>();
    for weights in [along(&|at| at * at), along(&|at| 1 << at), along(&|at| 4i64.pow(at as u32))] {
        all.extend([weights.iter().rev().copied().collect(), weights]);
    }
    all.push(along(&|at| at * (size as i64 + 1 - at)));
    all.extend(
        (0..if size <= 3 { 1 << (2 * size) } else { 0 }).map(|code| along(&|at| 1 + (code >> (2 * at - 2) & 3))),
    );
    // Each counter in order of size, from `max` to `min`. The last two fall as piles are levelled or drawn apart, and so do
    // what a sum of squares would.
    let ranked = (0..size).map(|place| only(&[(place, 1)])).chain([along(&|at| size as i64 - at), along(&|at| at - 1)]);
    let by_place = all.into_iter().map(|weights| Measure { weights, by_size: false, goal: None });
    by_place.chain(ranked.map(|weights| Measure { weights, by_size: true, goal: None })).collect()
}

impl Measure {
    /// Its value in a position of this shape whose numbers are these variables.
    fn of(&self, theory: &mut Digits<'_>, shape: &Shape, vars: &[Var]) -> Try<LinearExpr> {
        let counters = shape.counters.iter().map(|counter| shape.form_at(counter, vars, theory).map(Term::Int));
        let mut counters = counters.collect::<Work<Vec<Term>>>()?;
        if self.by_size {
            theory.sort(&mut counters)?;
            counters.reverse();
        }
        let mut terms = counters.iter().zip(&self.weights);
        let goal = self
            .goal
            .map_or(Ok(LinearExpr::default()), |goal| shape.form_at(&shape.params[goal].form(), vars, theory))?;
        Ok(terms.try_fold(goal, |sum, (counter, weight)| sum.plus_times(*weight, &counter.form()))?)
    }
}

fn keep_cycles(edges: &mut Vec<(usize, MoveRelation)>) {
    let graph = DiGraph::<(), ()>::from_edges(edges.iter().map(|(from, edge)| (*from as u32, edge.to as u32)));
    let mut component = vec![0; graph.node_count()];
    for (index, nodes) in tarjan_scc(&graph).iter().enumerate() {
        nodes.iter().for_each(|node| component[node.index()] = index);
    }
    edges.retain(|(from, edge)| component[*from] == component[edge.to]);
}

/// The moves that keep the measure level; `None` if it is no measure, or no move lowers it.
fn level_moves(
    logic: &Logic,
    classes: &[PositionClass],
    edges: &[(usize, MoveRelation)],
    measure: &Measure,
) -> Work<Option<Vec<(usize, MoveRelation)>>> {
    let (mut level, mut falls) = (Vec::new(), false);
    for (from, edge) in edges {
        let shape = &classes[*from].shape;
        let forks = Digits::on(logic, edge.moves.clone()).explore(&mut |theory| {
            let before = measure.of(theory, shape, &(0..shape.size as Var).collect::<Vec<Var>>())?;
            let after = measure.of(theory, &classes[edge.to].shape, &edge.targets)?;
            let fails = theory.at_most(&before.offset(1)?, &after)?
                || !theory.at_most(&0.into(), &before)? && theory.at_most(&before, &(-FLOOR).into())?;
            if fails { Err(Stop::unsupported("the measure can rise")) } else { theory.equal(&before, &after) }
        });
        let forks = match forks {
            Err(obstacle) if obstacle.kind == ObstacleKind::Unsupported => return Ok(None),
            forks => forks?,
        };
        let mut moves = Automaton::nothing();
        for (path, is_level) in forks {
            falls |= !is_level;
            moves = if is_level { logic.or(&moves, &path)? } else { moves };
        }
        if !moves.is_empty() {
            level.push((*from, MoveRelation { moves, ..edge.clone() }));
        }
    }
    Ok(falls.then_some(level))
}
