//! Lays boxes out in layers, from the top down, with the `layout` crate.

use std::iter::successors;

use layout::adt::dag::{DAG, NodeHandle};
use layout::core::base::Orientation;
use layout::core::geometry::{Point, Position};
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;
use layout::topo::placer::Placer;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use crate::render::picture::Rect;

type Size = (f64, f64);

/// Passes over the layers, down and up in turn, in search of fewer crossings.
const SWEEPS: usize = 12;

/// An arrow between two different boxes, and the size of its label.
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub label: Size,
}

pub struct Route {
    /// The points that it passes between its boxes, from the top down; the label is at one.
    pub points: Vec<(f64, f64)>,
    pub label: Rect,
    /// It closes a cycle, and so runs upwards.
    pub is_back: bool,
}

/// Places the boxes, which must all be reachable from the first, and routes the links. No coordinate is negative.
pub fn place(boxes: &[Size], links: &[Link]) -> (Vec<Rect>, Vec<Route>) {
    let mut graph = VisualGraph::new(Orientation::TopToBottom);
    // The crate's test for a cycle tries every path, so each link is added before any that leaves its target.
    graph.dag.set_validate(false);
    let mut add = |(width, height): Size, halo: Point| {
        let size = Point::new(width, height);
        let mut element = Element::create(ShapeKind::new_box(""), StyleAttr::simple(), Orientation::TopToBottom, size);
        element.pos = Position::new(Point::zero(), size, Point::zero(), halo);
        graph.add_node(element)
    };
    let nodes: Vec<_> = boxes.iter().map(|size| add(*size, Point::new(24.0, 56.0))).collect();
    let labels: Vec<_> = links.iter().map(|link| add(link.label, Point::new(10.0, 10.0))).collect();
    let rank = ranks(boxes.len(), links);
    let ends = |link: &Link| if rank[link.from] < rank[link.to] { (link.from, link.to) } else { (link.to, link.from) };
    let mut order: Vec<usize> = (0..links.len()).collect();
    order.sort_by_key(|index| rank[ends(&links[*index]).0]);
    for index in &order {
        let (upper, lower) = ends(&links[*index]);
        graph.add_edge(Arrow::default(), nodes[upper], labels[*index]);
        graph.add_edge(Arrow::default(), labels[*index], nodes[lower]);
    }
    graph.to_valid_dag();
    graph.split_long_edges(true);
    untangle(&mut graph.dag);
    Placer::new(&mut graph).layout(false);
    reshape(&mut graph);

    let left = graph.iter_nodes().map(|node| graph.pos(node).left(false)).fold(f64::MAX, f64::min);
    let top = graph.iter_nodes().map(|node| graph.pos(node).top(false)).fold(f64::MAX, f64::min);
    let moved = |point: Point| (point.x - left, point.y - top);
    let rect = |node, (width, height): Size| Rect::around(moved(graph.pos(node).center()), width, height);
    let route = |(link, label): (&Link, &NodeHandle)| {
        let bend = |next: Option<NodeHandle>| next.filter(|next| graph.is_connector(*next));
        let mut passed: Vec<NodeHandle> = successors(Some(*label), |at| bend(graph.dag.single_pred(*at))).collect();
        passed.reverse();
        passed.extend(successors(Some(*label), |at| bend(graph.dag.single_succ(*at))).skip(1));
        let points = passed.into_iter().map(|at| moved(graph.pos(at).center())).collect();
        Route { points, label: rect(*label, link.label), is_back: ends(link).0 != link.from }
    };
    let rects = nodes.iter().zip(boxes).map(|(node, size)| rect(*node, *size)).collect();
    (rects, links.iter().zip(&labels).map(route).collect())
}

/// Sorts each layer by the mean place of its neighbours, and keeps the order with the fewest
/// crossings. The crate's own search takes minutes for a few hundred arrows.
fn untangle(dag: &mut DAG) {
    let (mut layers, mut places, mut fewest) = (dag.ranks().clone(), vec![0.0; dag.len()], usize::MAX);
    for sweep in 0..SWEEPS {
        let is_down = sweep % 2 == 0;
        for step in 0..layers.len() {
            let level = if is_down { step } else { layers.len() - 1 - step };
            let mean = |node: &NodeHandle| match if is_down { dag.predecessors(*node) } else { dag.successors(*node) } {
                near if near.is_empty() => places[node.get_index()],
                near => near.iter().map(|other| places[other.get_index()]).sum::<f64>() / near.len() as f64,
            };
            let layer = &mut layers[level];
            layer.sort_by(|a, b| mean(a).total_cmp(&mean(b)));
            for (place, node) in layer.iter().enumerate() {
                places[node.get_index()] = (place as f64 + 0.5) / layer.len() as f64;
            }
        }
        let count = layers.iter().map(|layer| crossings(dag, layer, &places)).sum();
        if count < fewest {
            fewest = count;
            dag.ranks_mut().clone_from(&layers);
        }
    }
}

/// Counts the crossings among the links that leave a layer downwards.
fn crossings(dag: &DAG, layer: &[NodeHandle], places: &[f64]) -> usize {
    let (mut earlier, mut count) = (Vec::<f64>::new(), 0);
    for node in layer {
        let ends = dag.successors(*node).iter().map(|end| places[end.get_index()]);
        count += ends.clone().map(|end| earlier.len() - earlier.partition_point(|other| *other <= end)).sum::<usize>();
        ends.for_each(|end| earlier.insert(earlier.partition_point(|other| *other <= end), end));
    }
    count
}

/// Closes the gaps in each layer, and moves the layers of a wide layout apart, so that arrows are not flat.
fn reshape(graph: &mut VisualGraph) {
    let layers = graph.dag.ranks().clone();
    let packed = |layer: &Vec<NodeHandle>| layer.iter().map(|node| graph.pos(*node).size(true).x).sum::<f64>();
    let across = || graph.iter_nodes().map(|node| graph.pos(node).center().x);
    let width = across().fold(f64::MIN, f64::max) - across().fold(f64::MAX, f64::min);
    let wanted = width.min(1.25 * layers.iter().map(packed).fold(0.0, f64::max));
    let (squeeze, stretch) = (wanted / width.max(1.0), (wanted / 1200.0).clamp(1.0, 2.5));
    for layer in &layers {
        // Runs of boxes that touch: how many, and the sum of where each would have the layer begin.
        let (mut runs, mut offsets, mut used) = (Vec::<(usize, f64)>::new(), Vec::new(), 0.0);
        for position in layer.iter().map(|node| graph.pos(*node)) {
            let offset = used + position.size(true).x / 2.0;
            let (mut count, mut sum) = (1, position.center().x * squeeze - offset);
            while let Some((more, rest)) = runs.pop_if(|(more, rest)| *rest / *more as f64 > sum / count as f64) {
                (count, sum) = (count + more, sum + rest);
            }
            runs.push((count, sum));
            offsets.push(offset);
            used += position.size(true).x;
        }
        let starts = runs.into_iter().flat_map(|(count, sum)| std::iter::repeat_n(sum / count as f64, count));
        for ((node, offset), start) in layer.iter().zip(offsets).zip(starts) {
            let y = graph.pos(*node).center().y * stretch;
            graph.pos_mut(*node).move_to(Point::new(start + offset, y));
        }
    }
}

/// An order of the boxes that only links on a cycle go against. Within a cycle it is their own order.
fn ranks(count: usize, links: &[Link]) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::from_edges(links.iter().map(|link| (link.from as u32, link.to as u32)));
    if links.is_empty() {
        graph.add_node(());
    }
    let (mut parts, mut ranks) = (kosaraju_scc(&graph), vec![0; count]);
    parts.iter_mut().for_each(|part| part.sort_unstable());
    parts.iter().rev().flatten().enumerate().for_each(|(rank, node)| ranks[node.index()] = rank);
    ranks
}
