//! Shows that play always ends, by linear measures taken in order.
//!
//! A measure that no move raises, and that is bounded below, falls only finitely often. So endless
//! play would at last use only the moves that keep it level, and of those only the ones on a cycle
//! of shapes. Play ends if, measure by measure, no move is left.

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;

use super::game::{MoveRelation, PositionClass};
use crate::logic::Obstacle;
use crate::logic::sets::{LinearExpr, Logic, Test, Var, Work};
use crate::logic::translate::Shape;

/// A measure with negative weights must stay above minus this.
const FLOOR: i64 = 1 << 20;

/// `classes` have the places from `first` on; no move from an earlier class leads to one of them.
pub fn play_ends(logic: &Logic, classes: &[PositionClass], first: usize) -> Work<()> {
    let mut left: Vec<(usize, MoveRelation)> = Vec::new();
    for (from, class) in classes.iter().enumerate() {
        let inner = class.edges.iter().filter(|edge| edge.to >= first);
        left.extend(inner.map(|edge| (from, MoveRelation { to: edge.to - first, ..edge.clone() })));
    }
    let mut unused = candidates(classes.iter().map(|class| class.shape.in_state).max().unwrap_or(0));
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

/// Weights for the numbers of the state.
fn candidates(size: usize) -> Vec<Vec<i64>> {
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
    all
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
    weights: &[i64],
) -> Work<Option<Vec<(usize, MoveRelation)>>> {
    let measure = |shape: &Shape, vars: &[Var]| {
        let mut terms = vars[..shape.in_state].iter().zip(weights);
        terms.try_fold(LinearExpr::default(), |sum, (var, weight)| sum.plus_times(*weight, &LinearExpr::var(*var)))
    };
    let (mut level, mut falls) = (Vec::new(), false);
    for (from, edge) in edges {
        let always = |form: &LinearExpr, test: Test| -> Work<bool> {
            Ok(test.plainly(form) == Some(true) || logic.without(&edge.moves, &logic.test(form, test)?)?.is_empty())
        };
        let shape = &classes[*from].shape;
        let before = measure(shape, &(0..shape.size as Var).collect::<Vec<Var>>())?;
        let fall = before.minus(&measure(&classes[edge.to].shape, &edge.targets)?)?;
        if !always(&fall, Test::NotNegative)? || !always(&before.offset(FLOOR)?, Test::NotNegative)? {
            return Ok(None);
        }
        let moves = logic.and(&edge.moves, &logic.test(&fall, Test::Zero)?)?;
        falls = falls || moves.is_empty() || !always(&fall, Test::Zero)?;
        if !moves.is_empty() {
            level.push((*from, MoveRelation { moves, ..edge.clone() }));
        }
    }
    Ok(falls.then_some(level))
}
