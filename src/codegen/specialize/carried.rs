//! Runs a `for` statement as a loop. What its body assigns to is carried from round to round in registers.

use super::partial::{PartialValue, UNKNOWN_LENGTH};
use super::{Flow, Specializer, Stop};
use crate::codegen::{Bounds, Register, Sort, Stmt, Term};
use crate::ir::{Action, Step};
use crate::lang::rules::{Pattern, Slot};

/// A list of known length is carried item by item up to so many words.
const MAX_ROW: usize = 64;

const UNSETTLED: Stop = Stop::Refused("a loop's values have no bounds");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Variable {
    State(usize),
    Local(Slot),
}

/// With the values that it can have at the start of a round; `None` if no round reads what it had before.
type Carried = (Variable, Option<Sort>);

impl Specializer<'_, '_> {
    pub(super) fn run_loop(&mut self, pattern: &Pattern, list: &PartialValue, body: &[Step]) -> Flow<()> {
        let mut carried: Vec<Carried> = Vec::new();
        for variable in assigned(pattern, body) {
            let value = self.variable(variable).clone();
            let is_live =
                value != PartialValue::Unset && !matches!(variable, Variable::Local(slot) if slot >= self.variables);
            carried.push((variable, is_live.then(|| self.row_sort(&value)).transpose()?));
        }
        // The sorts widen until a round stays within them.
        loop {
            let (store, before) = (self.store.clone(), carried.clone());
            match self.trial(usize::MAX, |this| this.rounds(pattern, list, body, &mut carried)) {
                Err(UNSETTLED) if carried != before => self.store = store,
                flow => return flow,
            }
        }
    }

    fn rounds(&mut self, pattern: &Pattern, list: &PartialValue, body: &[Step], carried: &mut [Carried]) -> Flow<()> {
        let sorts = carried.to_vec();
        let words = 1 + sorts.iter().flat_map(|(_, sort)| sort).map(Sort::width).sum::<usize>();
        let registers: Vec<Register> = (0..words).map(|_| self.terms.register()).collect();
        self.hand_on(&sorts, &registers)?;
        let (outer, label, is_legal) = (self.illegal, self.terms.label(), self.terms.register());
        self.illegal = outer.or(Some(label));
        let code = self.scoped(|this| {
            let (first, last) = this.counted_over(list)?;
            this.counted(first, last, |this, counter| {
                this.take_over(&sorts, &registers)?;
                let item = this.looped_item(list, counter)?;
                this.bind(pattern, item)?;
                this.run_steps(body)?;
                for (variable, sort) in carried.iter_mut().filter(|(_, sort)| sort.is_some()) {
                    let value = this.variable(*variable).clone();
                    let found = (value != PartialValue::Unset).then(|| this.row_sort(&value)).transpose()?;
                    *sort = sort.as_ref().zip(found).and_then(|(sort, found)| sort.widened(&found));
                }
                if *carried == sorts { this.hand_on(&sorts, &registers) } else { Err(UNSETTLED) }
            })
        });
        self.illegal = outer;
        let mut code = code?.0;
        code.push(self.terms.set(is_legal, 1));
        self.set(is_legal, 0);
        self.push(Stmt::Block(label, code));
        let is_legal = self.terms.get(&mut self.code, is_legal, Bounds::TRUTH);
        self.guard(is_legal)?;
        self.take_over(&sorts, &registers)
    }

    fn variable(&mut self, variable: Variable) -> &mut PartialValue {
        match variable {
            Variable::State(index) => &mut self.store.state[index],
            Variable::Local(slot) => &mut self.store.locals[slot],
        }
    }

    /// The value's sort, in which a short list of known length is a row. It emits no code.
    fn row_sort(&mut self, value: &PartialValue) -> Flow<Sort> {
        if matches!(value, PartialValue::List(_))
            || self.value(value).is_some_and(|list| list.is_list() && list.len() <= MAX_ROW as u64)
        {
            let row = Sort::Row(self.items(value)?.iter().map(|item| self.row_sort(item)).collect::<Flow<_>>()?);
            if row.width() <= MAX_ROW {
                return Ok(row);
            }
        }
        Ok(self.scoped(|this| this.words(value))?.1.ok_or(UNKNOWN_LENGTH)?.1)
    }

    fn row_words(&mut self, value: &PartialValue, sort: &Sort, words: &mut Vec<Term>) -> Flow<()> {
        let Sort::Row(sorts) = sort else { return self.words(value).map(|(more, _)| words.extend(more)) };
        self.items(value)?.iter().zip(sorts).try_for_each(|(item, sort)| self.row_words(item, sort, words))
    }

    /// Puts the carried values, and then the top of the scratch memory, in the registers.
    fn hand_on(&mut self, carried: &[Carried], registers: &[Register]) -> Flow<()> {
        let mut words = Vec::new();
        for (variable, sort) in carried {
            let value = self.variable(*variable).clone();
            sort.iter().try_for_each(|sort| self.row_words(&value, sort, &mut words))?;
        }
        words.push(self.top);
        registers.iter().zip(words).for_each(|(register, word)| self.push(Stmt::Set(*register, word)));
        Ok(())
    }

    fn take_over(&mut self, carried: &[Carried], registers: &[Register]) -> Flow<()> {
        let mut next = 0;
        let mut word = |this: &mut Self, bounds: Bounds| {
            next += 1;
            let only = bounds.only().map(|only| this.terms.constant(only));
            only.unwrap_or_else(|| this.terms.get(&mut this.code, registers[next - 1], bounds))
        };
        for (variable, sort) in carried {
            *self.variable(*variable) = match sort {
                Some(sort) => self.assemble(sort, &mut word)?,
                None => PartialValue::Unset,
            };
        }
        self.top = word(self, Sort::LENGTHS);
        Ok(())
    }
}

/// What the loop can assign to, each once.
fn assigned(pattern: &Pattern, body: &[Step]) -> Vec<Variable> {
    fn add(pattern: &Pattern, all: &mut Vec<Variable>) {
        match pattern {
            Pattern::Slot(slot) => all.push(Variable::Local(*slot)),
            Pattern::List(parts, _) => parts.iter().for_each(|part| add(part, all)),
        }
    }
    let mut all = Vec::new();
    add(pattern, &mut all);
    for step in body {
        step.any(&mut |step| {
            match &step.action {
                Action::Bind(pattern, _) | Action::For(pattern, ..) => add(pattern, &mut all),
                Action::Update(variable, _) => all.push(Variable::State(*variable)),
                _ => {}
            }
            false
        });
    }
    all.sort_unstable();
    all.dedup();
    all
}
