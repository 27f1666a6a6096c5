//! Specializes the ends and the moves of a game, each as long code if that fits and else as loops.

use super::positions::Form;
use super::{Flow, MAX_STEPS, MAX_TERMS, Specializer, Stop, TOO_LONG, finishes};
use crate::base::audit::Trust;
use crate::codegen::{Bounds, Builder, DISTRUSTED, Program, Refusal, Shape, Stmt, cells};
use crate::interp::Interpreter;
use crate::ir;
use crate::lang::rules::Type;

const MAX_CELLS: usize = 1024;

/// Specializes the rules for the positions whose cells lie within `bounds`, in which each length is
/// a single number. Each move must lead to lengths that are known beforehand. With `cap`, the place
/// of a cell, see [`crate::codegen::Loop::caps`]. The program's terms are added to `terms`.
pub fn specialize(
    interp: &mut Interpreter<'_>,
    bounds: &[Bounds],
    cap: Option<usize>,
    terms: Builder,
) -> Result<Program, Refusal> {
    fn shape(ty: &Type, cells: &mut std::slice::Iter<'_, Bounds>) -> Shape {
        let cell = cells.next().copied().unwrap_or(Bounds::WORD);
        let Type::List(items) = ty else { return Shape::Number(cell) };
        Shape::Fixed((0..cell.only().unwrap_or(0)).map(|_| shape(items, cells)).collect())
    }
    let cells = &mut bounds.iter();
    let shapes: Vec<Shape> = cells::parts(interp).map(|part| shape(part.ty, cells)).collect();
    program(interp, Form::Lengths, &shapes, cap, &terms)
}

/// As [`specialize`], for the positions that have these shapes, one for each of [`cells::parts`]. Each
/// move gives its target in the same cells, with its heaps in order; a list that does not fit fails a `Check`.
pub fn specialize_shaped(interp: &mut Interpreter<'_>, shapes: &[Shape], terms: Builder) -> Result<Program, Refusal> {
    program(interp, Form::Shapes, shapes, None, &terms)
}

/// The code reads a row of numbers within `reach` from buffer 0. The two cells of a move say where its
/// target's row lies in the scratch memory, and how long that is.
pub fn specialize_rows(interp: &mut Interpreter<'_>, reach: Bounds) -> Result<Program, Refusal> {
    program(interp, Form::Rows(reach), &[], None, &Builder::default())
}

fn program(
    interp: &mut Interpreter<'_>,
    form: Form,
    shapes: &[Shape],
    cap: Option<usize>,
    terms: &Builder,
) -> Result<Program, Refusal> {
    if interp.budget.trust == Trust::InterpreterOnly {
        return Err(DISTRUSTED);
    }
    if interp.facts.strategy.is_some() {
        return Err("play follows a strategy");
    }
    if shapes.iter().map(Shape::size).fold(0, usize::saturating_add) > MAX_CELLS {
        return Err("the position has too many items");
    }
    let mut bounds = Vec::new();
    shapes.iter().for_each(|shape| shape.cells(&mut bounds));
    if !bounds.iter().all(|cell| cell.within(Bounds::VALUE))
        || matches!(form, Form::Rows(reach) if !reach.within(Bounds::VALUE))
    {
        return Err("the position holds numbers past 2**61");
    }
    // Whether the ends, and the moves, have proved too long.
    let mut compact = [false; 2];
    loop {
        let mut terms = terms.clone();
        let mut cell =
            |bounds: &Bounds| bounds.only().map(|only| terms.constant(only)).unwrap_or_else(|| terms.variable(*bounds));
        let cells: Vec<_> = bounds.iter().map(&mut cell).collect();
        let capped_by = cap.map(|place| cells[place]);
        let mut this =
            Specializer { form, shapes: shapes.to_vec(), capped_by, cells, ..Specializer::new(interp, terms) };
        let (ends, mut flow) = this.half(compact[0], Specializer::ends);
        let (mut moves, last) = (Vec::new(), usize::from(flow.is_ok()));
        if flow.is_ok() {
            (moves, flow) = this.half(compact[1], |this| this.moves(None));
        }
        if flow == Err(TOO_LONG) && !std::mem::replace(&mut compact[last], true) {
            continue;
        }
        finishes(flow)?;
        this.terms.forget(0);
        let (budget, may_repeat) = (this.interp.budget.clone(), this.may_repeat);
        return Ok(Program { budget, builder: this.terms, cells: this.cells, ends, moves, may_repeat });
    }
}

impl Specializer<'_, '_> {
    /// The code of the ends or of the moves. Neither relies on what the other has stored.
    fn half(&mut self, is_compact: bool, work: impl FnOnce(&mut Self) -> Flow<()>) -> (Vec<Stmt>, Flow<()>) {
        let (rules, facts) = (self.interp.rules, self.interp.facts);
        // A number that may be a place in the state is better known than looped over.
        let has_places = ir::independent_heaps(rules, facts).is_none() && ir::has_varying_places(rules);
        (self.unrolled_folds, self.unrolled_arguments) = match (is_compact, self.form) {
            (true, _) => (4, 1),
            (_, Form::Rows(_)) => (16, 4),
            _ if has_places => (400, 128),
            _ => (64, 4),
        };
        (self.most_steps, self.most_terms) = (self.steps + MAX_STEPS, self.terms.count() + MAX_TERMS);
        self.is_compact = is_compact;
        self.long_lists.clear();
        let top = self.top;
        let flow = self.read_position().and_then(|()| {
            let start = self.code.len();
            work(self)?;
            if self.code.len() == start {
                self.code.clear();
            }
            Ok(())
        });
        self.top = top;
        (std::mem::take(&mut self.code), flow)
    }

    /// Refuses at once where `left` more cases, like the `done` ones since step `since`, would be far too long.
    pub(super) fn foresee(&self, since: usize, done: usize, left: usize) -> Result<(), Stop> {
        let spent = self.steps - since;
        let is_hopeless = spent > MAX_STEPS / 32 && spent / done * left > 2 * MAX_STEPS;
        if is_hopeless { Err(TOO_LONG) } else { Ok(()) }
    }
}
