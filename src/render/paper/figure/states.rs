//! An automaton as rings and arrows.

use super::{Figure, Point, Shape, TEXT};
use crate::prove::automata::Drawing;
use crate::render::graph::place::{Link, place};
use crate::render::paper::automaton;
use crate::render::picture::colour::{INK, PAPER};
use crate::render::picture::{Align, Rect};

const RADIUS: f64 = 11.0;
/// How far a loop reaches from its ring.
const LOOP: f64 = 15.0;
/// The layout leaves more room between its layers than rings need.
const SQUEEZE: f64 = 0.55;
/// Room for the arrow to the start.
const MARGIN: f64 = 18.0;
/// A picture that must shrink by more is too small to read.
const LEAST_SCALE: f64 = 0.55;

/// The lines that name an arrow's digits.
struct Label(Vec<String>);

impl Label {
    fn new(digits: &[&str]) -> Label {
        let text = digits.join(",");
        let all: Vec<&str> = text.split_inclusive(',').collect();
        let abreast = if text.len() <= 5 { all.len() } else { all.len().div_ceil(4) };
        Label(all.chunks(abreast.max(1)).map(<[&str]>::concat).collect())
    }

    fn size(&self) -> Point {
        (self.0.iter().map(String::len).max().unwrap_or(0) as f64 * 6.0 + 3.0, self.0.len() as f64 * TEXT)
    }

    fn shapes(&self, (x, y): Point) -> impl Iterator<Item = Shape> {
        let (width, height) = self.size();
        let line = move |(place, line): (usize, &String)| {
            Shape::Text((x, y - height / 2.0 + (place as f64 + 0.5) * TEXT), Align::Middle, INK, line.clone())
        };
        [Shape::Patch(Rect::around((x, y), width, height), PAPER)]
            .into_iter()
            .chain(self.0.iter().enumerate().map(line))
    }
}

/// From left to right, or downwards if that is larger. `None` if it could not be read either way.
pub fn states(drawing: &Drawing) -> Option<Figure> {
    if !automaton::is_small(drawing) {
        return None;
    }
    let (across, down) = (laid_out(drawing, true), laid_out(drawing, false));
    let best = if across.scale() >= 0.75 * down.scale() && across.scale() >= LEAST_SCALE { across } else { down };
    Some(best).filter(|figure| figure.scale() >= LEAST_SCALE)
}

/// The layout runs downwards, so a figure that runs across has its two directions swapped.
fn laid_out(drawing: &Drawing, runs_across: bool) -> Figure {
    let turned = |(x, y): Point| if runs_across { (y, x) } else { (x, y) };
    let states = automaton::states(drawing);
    let index = |state: usize| states.binary_search(&state).unwrap_or(0);
    let arrows = automaton::arrows(drawing).into_iter();
    let (loops, arrows): (Vec<_>, Vec<_>) = arrows
        .map(|((from, to), digits)| (index(from), index(to), Label::new(&digits)))
        .partition(|(from, to, _)| from == to);
    let room = |state: usize| {
        let looped = loops.iter().find(|(from, ..)| *from == state);
        let beside = looped.map_or(-6.0, |(.., label)| LOOP + turned(label.size()).0 - 6.0);
        (2.0 * (RADIUS + beside), 2.0 * RADIUS / SQUEEZE)
    };
    let link = |(from, to, label): &(usize, usize, Label)| {
        let (wide, long) = turned(label.size());
        Link { from: *from, to: *to, label: (wide, long / SQUEEZE) }
    };
    let sizes: Vec<Point> = (0..states.len()).map(room).collect();
    let (boxes, routes) = place(&sizes, &arrows.iter().map(link).collect::<Vec<Link>>());
    let at = |(x, y): Point| (x + 8.0, y * SQUEEZE + MARGIN);
    let centres: Vec<Point> = boxes.iter().map(|rect| at(rect.centre())).collect();

    let arrow = |(from, curves): (Point, Vec<[Point; 3]>)| {
        Shape::Arrow(turned(from), curves.into_iter().map(|curve| curve.map(turned)).collect())
    };
    let (x, y) = centres[0];
    let (tail, tip) = ((x, y - RADIUS - MARGIN + 2.0), (x, y - RADIUS));
    let mut shapes = vec![arrow((tail, vec![[tail, (x, tip.1 - 4.0), tip]]))];
    let mut labels = Vec::new();
    for ((from, to, label), route) in arrows.iter().zip(&routes) {
        let mut bends: Vec<Point> = route.points.iter().copied().map(at).collect();
        if route.is_back {
            bends.reverse();
        }
        shapes.push(arrow(curves(centres[*from], &bends, centres[*to])));
        labels.extend(label.shapes(turned(at(route.label.centre()))));
    }
    for (state, _, label) in &loops {
        let (x, y) = centres[*state];
        let (near, far) = (x - 0.9 * RADIUS, x - RADIUS - 1.4 * LOOP);
        shapes.push(arrow(((near, y - 5.0), vec![[(far, y - 13.0), (far, y + 13.0), (near, y + 5.0)]])));
        labels.extend(label.shapes(turned((x - RADIUS - LOOP - 2.0 - turned(label.size()).0 / 2.0, y))));
    }
    shapes.append(&mut labels);
    for (state, centre) in states.iter().zip(centres.iter().copied().map(turned)) {
        shapes.push(Shape::Ring(centre, RADIUS));
        shapes.extend(drawing.accepting.contains(state).then_some(Shape::Ring(centre, RADIUS - 2.3)));
        shapes.push(Shape::Text(centre, Align::Middle, INK, state.to_string()));
    }
    let corners = boxes.iter().chain(routes.iter().map(|route| &route.label)).map(|rect| (rect.right(), rect.bottom()));
    let ends = corners.chain(routes.iter().flat_map(|route| route.points.iter().copied())).map(at);
    let size = ends.fold((0.0, 0.0), |size: Point, (x, y)| (size.0.max(x + 8.0), size.1.max(y + 2.0)));
    Figure { size: turned(size), shapes }
}

/// From the rim of one ring to that of another. It passes each bend in the direction of the layout.
fn curves(from: Point, bends: &[Point], to: Point) -> (Point, Vec<[Point; 3]>) {
    let (first, last) = (bends.first().unwrap_or(&to), bends.last().unwrap_or(&from));
    let towards = |(x, y): Point, other: &Point, length: f64| {
        let (dx, dy) = (other.0 - x, (other.1 - y) * 0.6);
        let part = length / dx.hypot(dy).max(1.0);
        (x + dx * part, y + dy * part)
    };
    let points = [&[towards(from, first, RADIUS)], bends, &[towards(to, last, RADIUS)]].concat();
    let curve = |pair: &[Point]| {
        let middle = pair[0].1.midpoint(pair[1].1);
        [(pair[0].0, middle), (pair[1].0, middle), pair[1]]
    };
    let mut curves: Vec<[Point; 3]> = points.windows(2).map(curve).collect();
    curves[0][0] = towards(from, first, RADIUS + 8.0);
    curves[bends.len()][1] = towards(to, last, RADIUS + 10.0);
    (points[0], curves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_automata_are_drawn_within_their_figures() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in (1..=16).flat_map(|count| [count; 6]) {
            let mut transitions: Vec<_> = (1..count).map(|to| (random.usize(..to), "00".into(), to)).collect();
            transitions.extend(
                (0..random.usize(..2 * count)).map(|_| (random.usize(..count), "01".into(), random.usize(..count))),
            );
            let (position, numbers, accepting) = (String::new(), Vec::new(), vec![0]);
            let drawing =
                Drawing { set: "losses", position, within: None, base: "binary", numbers, accepting, transitions };
            let Some(Figure { size, shapes }) = states(&drawing) else {
                assert!(count > 8, "{drawing:?}");
                continue;
            };
            for shape in shapes {
                if let Shape::Text((x, y), ..) = shape {
                    assert!((0.0..size.0).contains(&x) && (0.0..size.1).contains(&y), "{drawing:?}");
                }
            }
        }
    }
}
