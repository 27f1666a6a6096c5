//! Which declarations depend on which, and what each def can read.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::diagnostics::{Diagnostics, listed};
use super::frame::{Frames, Unit};
use crate::base::diagnostic::Diagnostic;
use crate::lang::rules::{Expr, ExprKind, Reads, Rules, Target};

/// The most names that all the calls of a file may read between them. Later layers, too, take
/// time and memory in proportion to this.
const MAX_READS: usize = 20_000_000;

/// Params, starts and defs that depend on each other, in file order.
pub type Group = Vec<Unit>;

/// Every param, start and def; a group comes after those it depends on.
pub fn groups(rules: &Rules) -> Vec<Group> {
    let (params, state) = (rules.params.len(), rules.state.len());
    let units = (0..params).map(Unit::Param).chain((0..state).map(Unit::Start));
    let units: Vec<Unit> = units.chain((0..rules.defs.len()).map(Unit::Def)).collect();
    components(rules, &units, |expr, needs| match &expr.kind {
        ExprKind::Param(index) => needs(*index),
        ExprKind::State(index) => needs(params + index),
        ExprKind::Call(index, _) => needs(params + state + index),
        ExprKind::Ask(_, overrides) => overrides.iter().for_each(|(target, _)| match target {
            Target::Param(index) => needs(*index),
            Target::State(index) => needs(params + index),
            _ => {}
        }),
        _ => {}
    })
}

/// `edges` names the places in `units` that an expression depends on.
fn components(rules: &Rules, units: &[Unit], edges: impl Fn(&Expr, &mut dyn FnMut(usize))) -> Vec<Group> {
    let mut graph = DiGraph::<Unit, ()>::new();
    let nodes: Vec<NodeIndex> = units.iter().map(|unit| graph.add_node(*unit)).collect();
    for (unit, node) in units.iter().zip(&nodes) {
        unit.walk(rules, &mut |expr| {
            edges(expr, &mut |other| {
                graph.add_edge(*node, nodes[other], ());
            })
        });
    }
    let sorted = |mut component: Vec<NodeIndex>| {
        component.sort_unstable();
        component.into_iter().map(|node| graph[node]).collect()
    };
    kosaraju_scc(&graph).into_iter().map(sorted).collect()
}

/// The defs that can call each other through calls that `counts`, callees first.
fn def_groups(rules: &Rules, counts: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let units: Vec<Unit> = (0..rules.defs.len()).map(Unit::Def).collect();
    let groups = components(rules, &units, |expr, needs| match expr.kind {
        ExprKind::Call(def, _) if counts(def) => needs(def),
        _ => {}
    });
    groups.iter().map(|group| defs_in(group).collect()).collect()
}

pub fn defs_in(group: &[Unit]) -> impl Iterator<Item = usize> {
    group.iter().filter_map(|unit| if let Unit::Def(index) = unit { Some(*index) } else { None })
}

fn is_circle(rules: &Rules, group: &[usize]) -> bool {
    let mut calls_itself = false;
    Unit::Def(group[0]).walk(rules, &mut |expr| {
        calls_itself |= matches!(expr.kind, ExprKind::Call(def, _) if def == group[0]);
    });
    calls_itself || group.len() > 1
}

/// Sets `Def::reads` and `Def::recursive`.
pub fn fill_reads(rules: &mut Rules, frames: &Frames) -> Result<(), Diagnostic> {
    let size = |reads: &Reads| reads.params.len() + reads.state.len() + reads.prev.len() + reads.has_prev.len();
    let calls = |rules: &Rules, unit: Unit| {
        let mut total = 0usize;
        unit.walk(rules, &mut |expr| {
            if let ExprKind::Call(def, _) = expr.kind {
                total = total.saturating_add(size(&rules.defs[def].reads));
            }
        });
        total
    };
    // A part of the count, made on the way, so that a file far past the limit is refused early.
    let mut counted = 0;
    for group in def_groups(rules, |_| true) {
        let mut reads = Reads::default();
        for def in &group {
            counted = count_reads(counted, calls(rules, Unit::Def(*def)))?;
            reads.add(&rules.defs[*def].body.expr, &rules.defs);
        }
        // Each def of a circle is called from within it, at least once.
        if group.len() > 1 {
            counted = count_reads(counted, size(&reads).saturating_mul(group.len()))?;
        }
        let recursive = is_circle(rules, &group);
        for def in &group {
            (rules.defs[*def].reads, rules.defs[*def].recursive) = (reads.clone(), recursive);
        }
    }
    frames.keys().try_fold(0, |total, unit| count_reads(total, calls(rules, *unit))).map(drop)
}

fn count_reads(total: usize, more: usize) -> Result<usize, Diagnostic> {
    Some(total.saturating_add(more)).filter(|total| *total <= MAX_READS).ok_or_else(|| {
        Diagnostic::error("this file is too tangled to check: its calls of defs read more than 20,000,000 names in all")
            .help("keep related params or state variables in one list")
    })
}

/// A def without arguments that needs its own value can never be worked out.
pub fn refuse_circles(rules: &Rules, problems: &mut Diagnostics) {
    for group in def_groups(rules, |def| rules.defs[def].arity == 0) {
        let first = &rules.defs[group[0]];
        if first.arity > 0 || !is_circle(rules, &group) {
            continue;
        }
        let names = listed(group.iter().map(|def| rules.defs[*def].name.as_str()), "and");
        let problem = match group.len() {
            1 => Diagnostic::error(format!("{names} is defined by itself")),
            _ => Diagnostic::error(format!("{names} are defined by each other")),
        };
        let problem = group.iter().take(4).fold(problem, |problem, def| problem.at(rules.defs[*def].span));
        problems.add(problem.help(
            "a def can call itself only with arguments that lead to a last case; a value that changes in play is `state`",
        ));
    }
}
