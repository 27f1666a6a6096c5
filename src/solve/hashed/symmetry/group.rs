//! The group that the declared symmetries generate.

use rustc_hash::FxHashSet;

use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::halt::{Halt, Run};
use crate::base::limits::{MAX_POSITION_ITEMS, MemoryClaim};
use crate::codegen::cells::{self, Role};
use crate::interp::Interpreter;
use crate::interp::builtins::permutation_flaw;

/// Every image of every position is worked out, so a larger group could only slow a solve.
const MAX_ELEMENTS: usize = 1024;

/// It acts on the items of `lists`, numbered one list after another.
pub struct SymmetryGroup {
    /// The value of each of `Rules::symmetries`.
    pub declared: Vec<Vec<usize>>,
    lists: Vec<PermutedList>,
    /// The identity first.
    pub elements: Vec<Element>,
    _memory: MemoryClaim,
}

struct PermutedList {
    variable: usize,
    first: usize,
    len: usize,
    /// The permutation that gave it its length.
    span: Span,
}

pub struct Element {
    /// Where each item goes.
    pub images: Vec<u32>,
    /// It is this earlier element followed by this declared symmetry.
    pub made_from: (usize, usize),
}

impl SymmetryGroup {
    pub fn new(interp: &mut Interpreter<'_>) -> Run<SymmetryGroup> {
        let (rules, mut declared, mut lists) = (interp.rules, Vec::new(), Vec::<PermutedList>::new());
        for symmetry in &rules.symmetries {
            let span = symmetry.permutation.expr.span;
            let images = interp.evaluate(&symmetry.permutation).map_err(Halt::outside_move)?.to_ints()?;
            if let Some(flaw) = permutation_flaw(&images) {
                let problem = Diagnostic::error(format!("this symmetry is not a permutation: {flaw}")).at(span);
                return Err(problem.help("each place must go to a different place of the list").into());
            }
            for (variable, _) in symmetry.lists.iter() {
                let first = lists.last().map_or(0, |list| list.first + list.len);
                match lists.iter().find(|list| list.variable == *variable) {
                    None => lists.push(PermutedList { variable: *variable, first, len: images.len(), span }),
                    Some(list) if list.len == images.len() => {}
                    Some(list) => {
                        let problem = Diagnostic::error("two symmetries of one list differ in size");
                        let problem = problem.label(span, format!("{} places", images.len()));
                        let problem = problem.label(list.span, format!("{} places", list.len));
                        return Err(problem.help("give each as many places as the list has items").into());
                    }
                }
            }
            declared.push(images.into_iter().map(|place| place as usize).collect());
        }
        let mut group = SymmetryGroup { declared, lists, elements: Vec::new(), _memory: interp.budget.claim() };
        group.generate(interp).map(|()| group)
    }

    fn generate(&mut self, interp: &Interpreter<'_>) -> Run<()> {
        let size = self.lists.last().map_or(0, |list| list.first + list.len);
        if size > MAX_POSITION_ITEMS {
            return Err(crate::base::limits::Limit::PositionItems.into());
        }
        let identity: Vec<u32> = (0..size as u32).collect();
        let mut seen = FxHashSet::from_iter([identity.clone()]);
        self.elements.push(Element { images: identity, made_from: (0, 0) });
        let mut next = 0;
        while next < self.elements.len() {
            for (index, symmetry) in interp.rules.symmetries.iter().enumerate() {
                interp.budget.poll()?;
                let mut images = self.elements[next].images.clone();
                for list in self.lists.iter().filter(|list| symmetry.lists.iter().any(|own| own.0 == list.variable)) {
                    for image in &mut images[list.first..][..list.len] {
                        *image = (list.first + self.declared[index][*image as usize - list.first]) as u32;
                    }
                }
                if !seen.insert(images.clone()) {
                    continue;
                }
                if self.elements.len() == MAX_ELEMENTS {
                    let problem = Diagnostic::error(format!("these symmetries combine into more than {MAX_ELEMENTS}"));
                    let help = "declare fewer; piles whose order does not matter are better given the type `heaps`";
                    return Err(problem.at(symmetry.permutation.expr.span).help(help).into());
                }
                self._memory.add(8 * size + 128)?;
                self.elements.push(Element { images, made_from: (next, index) });
            }
            next += 1;
        }
        Ok(())
    }

    /// Where in `row` each item is.
    pub fn places(&self, interp: &Interpreter<'_>, row: &[i64]) -> Run<Vec<usize>> {
        let (mut cells, mut places) = (Vec::with_capacity(row.len()), Vec::with_capacity(row.len()));
        cells::describe(interp, row, &mut cells);
        for list in &self.lists {
            places.extend((0..row.len()).filter(|place| cells[*place].role == Role::State(list.variable)));
            if places.len() != list.first + list.len {
                let (name, items) = (&interp.rules.state[list.variable].name, places.len() - list.first);
                let position = cells::unflatten(interp, row).describe(interp.rules, interp.facts);
                let message = format!("this symmetry has {} places, but the length of `{name}` is {items}", list.len);
                let problem = Diagnostic::error(message).at(list.span).note(format!("in the position {position}"));
                return Err(problem.help("a symmetry needs a list of one length; take both sizes from a param").into());
            }
        }
        Ok(places)
    }

    /// For elements that generate the group: where each cell of `row` goes.
    pub fn generators(&self, interp: &Interpreter<'_>, row: &[i64]) -> Run<Vec<Vec<usize>>> {
        let places = self.places(interp, row)?;
        let on_cells = |element: &Element| {
            let mut to: Vec<usize> = (0..row.len()).collect();
            places.iter().zip(&element.images).for_each(|(place, image)| to[*place] = places[*image as usize]);
            to
        };
        Ok(self.elements[1..].iter().filter(|element| element.made_from.0 == 0).map(on_cells).collect())
    }

    pub fn apply(&self, interp: &Interpreter<'_>, element: usize, row: &[i64], image: &mut Vec<i64>) -> Run<()> {
        let places = self.places(interp, row)?;
        row.clone_into(image);
        for (from, to) in self.elements[element].images.iter().enumerate() {
            image[places[*to as usize]] = row[places[from]];
        }
        Ok(())
    }
}
