//! The built-in functions on graphs. A graph is a list in which place `v` holds the vertices one step from `v`.

use rustc_hash::FxHashSet;

use super::builtins::BuiltinCall;
use super::value::{Value, list_size};
use crate::base::fuel::{self, price};
use crate::base::halt::Run;

/// Up, left, right and down, so that a cell's neighbours are ascending.
const SIDES: [[i64; 2]; 4] = [[-1, 0], [0, -1], [0, 1], [1, 0]];

impl BuiltinCall<'_> {
    pub fn reachable(&self) -> Run<Value> {
        let (from, within, links) = (&self.args[0], &self.args[1], self.args[2].built_items());
        let listed: FxHashSet<i64> = within.built_items().iter().map(Value::int).collect();
        fuel::burn(price::LIST_ITEM * listed.len() as u64);
        let is_within = |vertex: i64| match within {
            Value::Range(low, high) => (*low..=*high).contains(&vertex),
            _ => listed.contains(&vertex),
        };
        let (mut reached, mut pending) = (FxHashSet::default(), vec![from]);
        while let Some(vertices) = pending.pop() {
            for vertex in vertices.iter().map(|vertex| vertex.int()) {
                self.budget.poll()?;
                fuel::burn(price::LIST_ITEM);
                if is_within(vertex) && reached.insert(vertex) {
                    pending.push(usize::try_from(vertex).ok().and_then(|place| links.get(place)).ok_or_else(|| {
                        let complaint =
                            format!("comes to {vertex}, which is not among {}", counted_from_0(links.len()));
                        self.problem(complaint).help("the links need a list for each vertex, and vertices count from 0")
                    })?);
                }
            }
        }
        let mut reached: Vec<i64> = reached.into_iter().collect();
        reached.sort_unstable();
        Ok(Value::ints(reached))
    }

    pub fn neighbours(&self) -> Run<Value> {
        let (rows, cols) = (self.natural(self.args[0].int())?, self.natural(self.args[1].int())?);
        let step = |step: &Value| match (step.len(), step.get(0), step.get(1)) {
            (2, Some(down), Some(right)) => Ok([down.int(), right.int()]),
            _ => Err(self
                .problem(format!("needs steps of two numbers, but got {}", step.brief()))
                .help("a step is `[dr, dc]`: so many rows down and columns to the right")),
        };
        let steps = match self.args.get(2) {
            Some(steps) => steps.built_items().iter().map(step).collect::<Result<_, _>>()?,
            None => SIDES.to_vec(),
        };
        let cells = list_size((rows as u64).saturating_mul(cols as u64))?;
        self.make_room(cells, cells.saturating_mul(steps.len()))?;
        let around = |cell: i64| {
            self.budget.poll()?;
            let moved = |at: i64, by: i64, size: i64| at.checked_add(by).filter(|to| (0..size).contains(to));
            Ok(Value::ints(steps.iter().filter_map(|[down, right]| {
                Some(moved(cell / cols, *down, rows)? * cols + moved(cell % cols, *right, cols)?)
            })))
        };
        (0..cells as i64).map(around).collect::<Run<_>>().map(Value::list)
    }

    pub fn links(&self) -> Run<Value> {
        let (vertices, edges) = (list_size(self.natural(self.args[0].int())? as u64)?, self.args[1].built_items());
        self.make_room(vertices, 2 * edges.len())?;
        let mut links = vec![Vec::new(); vertices];
        for edge in edges {
            let (Some(a), Some(b)) = (edge.get(0), edge.get(1)) else {
                let problem = self.problem(format!("needs edges with two ends, but got {}", edge.brief()));
                return Err(problem.help("an edge is `[u, v]`; further items, such as a colour, may follow").into());
            };
            let place = |end: &Value| {
                usize::try_from(end.int()).ok().filter(|place| *place < vertices).ok_or_else(|| {
                    let known = counted_from_0(vertices);
                    let problem =
                        self.problem(format!("got the edge {}, but {end} is not among {known}", edge.brief()));
                    problem.help("the first argument is the number of vertices, and vertices count from 0")
                })
            };
            let (from, to) = (place(&a)?, place(&b)?);
            links[from].push(b);
            if from != to {
                links[to].push(a);
            }
        }
        Ok(Value::list(links.into_iter().map(Value::list).collect()))
    }
}

fn counted_from_0(vertices: usize) -> String {
    match vertices {
        0 => "the vertices, since there are none".into(),
        _ => format!("the vertices 0..{}", vertices - 1),
    }
}
