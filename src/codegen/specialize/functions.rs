//! Compiles a def that calls itself as a function. The parts of the position that it reads are further arguments.
//!
//! The checked rules do not keep a def's types. So its body is specialized again and again, with wider
//! sorts for the arguments and the result, until its own calls stay within them.

use rustc_hash::FxHashSet;

use super::partial::{PartialValue, UNKNOWN_LENGTH};
use super::{Flow, Specializer, Stop};
use crate::codegen::{Bounds, Callee, Function, LIMIT, Sort, Stmt, Term, scratch};

/// A recursion is written out, with no call, if that takes at most so many steps.
const MAX_UNFOLDING: usize = 4000;

/// The calls that one call from outside may lead to, before the interpreter takes the position. It
/// remembers the results of a def that does not read the position, and so may need far fewer.
const MAX_CALLS: i64 = 1 << 16;
const MAX_REMEMBERED_CALLS: i64 = 1 << 12;

#[derive(Default)]
pub(super) struct Recursion {
    /// In the order of their places in `Terms::functions`.
    versions: Vec<Version>,
    /// The defs that could not be written out.
    called: FxHashSet<usize>,
    is_unfolding: bool,
    /// Within a function: how deeply calls are nested.
    depth: Option<Term>,
}

/// A def, compiled for inputs of some sorts.
struct Version {
    def: usize,
    function: usize,
    inputs: Vec<Sort>,
    result: Sort,
    /// While its body is being specialized: the inputs that the calls in it need.
    needed: Option<Vec<Sort>>,
}

impl Specializer<'_, '_> {
    pub(super) fn call_recursive(&mut self, def: usize, args: Vec<PartialValue>) -> Flow<PartialValue> {
        if !self.recursion.called.contains(&def) {
            if std::mem::replace(&mut self.recursion.is_unfolding, true) {
                return self.inline(def, args);
            }
            let unfolded = self.trial(MAX_UNFOLDING, |this| this.inline(def, args.clone()));
            self.recursion.is_unfolding = false;
            if !matches!(unfolded, Err(Stop::Refused(_))) {
                return unfolded;
            }
            self.recursion.called.insert(def);
        }
        if self.interp.rules.defs[def].reads.stuck {
            return Err(Stop::Refused("a def that reads `stuck` calls itself"));
        }
        let inputs = [args, self.position_read_by(def, None)?].concat();
        let (words, sorts): (Vec<Vec<Term>>, Vec<Sort>) =
            inputs.iter().map(|input| self.words(input)).collect::<Flow<_>>()?;
        let version = self.version(def, sorts)?;
        let Version { function, ref result, .. } = self.recursion.versions[version];
        let result = result.clone();
        if result == Sort::Nothing {
            return Err(self.bail());
        }
        let depth = self.recursion.depth.map(|depth| self.terms.offset(depth, 1)).unwrap_or_else(|| {
            let (calls, zero) = (self.terms.constant(scratch::CALLS), self.terms.constant(0));
            self.write(calls, &[zero]);
            zero
        });
        let found = self.terms.variable(Bounds::new(-LIMIT, 2 * LIMIT));
        self.push(Stmt::Invoke(found, Callee::Function(function), [vec![self.top, depth], words.concat()].concat()));
        self.check_within(found, Bounds::at_least(0))?;
        let word = self.terms.offset(found, -LIMIT);
        self.result(word, &result)
    }

    /// The parts of the position that the def reads. With `new`, they are given those values.
    fn position_read_by(
        &mut self,
        def: usize,
        mut new: Option<&mut dyn Iterator<Item = PartialValue>>,
    ) -> Flow<Vec<PartialValue>> {
        let (reads, mut old) = (&self.interp.rules.defs[def].reads, Vec::new());
        let mut exchange = |value: PartialValue| {
            old.push(value.clone());
            new.as_mut().and_then(|new| new.next()).unwrap_or(value)
        };
        reads.state.iter().for_each(|index| self.store.state[*index] = exchange(self.store.state[*index].clone()));
        let flags = [
            (reads.turn || reads.last, &mut self.turn),
            (reads.last, &mut self.repeats),
            (reads.opening, &mut self.opening),
        ];
        for (_, flag) in flags.into_iter().filter(|(is_read, _)| *is_read) {
            *flag = exchange(PartialValue::Bool(*flag)).term()?;
        }
        for argument in reads.prev.union(&reads.has_prev) {
            let (present, value) = self.prev.get_mut(argument).ok_or(UNKNOWN_LENGTH)?;
            *present = exchange(PartialValue::Bool(*present)).term()?;
            if reads.prev.contains(argument) {
                *value = exchange(value.clone());
            }
        }
        Ok(old)
    }

    /// The place of a version that takes inputs of these sorts.
    fn version(&mut self, def: usize, mut inputs: Vec<Sort>) -> Flow<usize> {
        let widened = |old: &[Sort], new: &[Sort]| -> Flow<Vec<Sort>> {
            old.iter().zip(new).map(|(old, new)| old.widened(new).ok_or(UNKNOWN_LENGTH)).collect()
        };
        let versions = &mut self.recursion.versions;
        let fits =
            |version: &Version| version.def == def && version.inputs.iter().zip(&inputs).all(|(a, b)| a.covers(b));
        if let Some(place) = versions.iter().rposition(fits) {
            return Ok(place);
        }
        if let Some(needed) = versions.iter_mut().filter(|it| it.def == def).find_map(|it| it.needed.as_mut()) {
            *needed = widened(needed, &inputs)?;
            return Err(self.bail());
        }
        // Two versions may keep what is special about their inputs, such as one for each player.
        if let Some(latest) = versions.iter().filter(|version| version.def == def).skip(1).last() {
            inputs = widened(&latest.inputs, &inputs).unwrap_or(inputs);
        }
        let (place, function, mut result) = (versions.len(), self.terms.functions.len(), Sort::Nothing);
        loop {
            let needed = Some(inputs.clone());
            self.recursion.versions.push(Version {
                def,
                function,
                inputs: inputs.clone(),
                result: result.clone(),
                needed,
            });
            self.terms.functions.push(Function::default());
            let defined = self.define(def, &inputs);
            let needed = self.recursion.versions[place].needed.take().unwrap_or_default();
            let found = defined.map(|(code, found)| {
                self.terms.functions[function] = code;
                result.widened(&found)
            });
            if needed == inputs && matches!(&found, Ok(Some(found)) if *found == result) {
                return Ok(place);
            }
            self.recursion.versions.truncate(place);
            self.terms.functions.truncate(function);
            (inputs, result) = (needed, found?.ok_or(UNKNOWN_LENGTH)?);
        }
    }

    /// The def's function, and the sort of what it gives. It returns its word plus `LIMIT`, which is not negative.
    fn define(&mut self, def: usize, inputs: &[Sort]) -> Flow<(Function, Sort)> {
        let [top, depth] = [(); 2].map(|()| self.terms.variable(Sort::LENGTHS));
        let mut parameters = vec![top, depth];
        let outer = (self.store.state.clone(), self.turn, self.repeats, self.opening, self.prev.clone());
        let (outer_depth, was_unfolding) =
            (self.recursion.depth.replace(depth), std::mem::take(&mut self.recursion.is_unfolding));
        let defined = self.scoped(|this| {
            let mut parameter = |this: &mut Self, bounds: Bounds| {
                parameters.push(this.terms.variable(bounds));
                this.terms.folded(parameters[parameters.len() - 1])
            };
            let inputs: Vec<PartialValue> =
                inputs.iter().map(|sort| this.assemble(sort, &mut parameter)).collect::<Flow<_>>()?;
            let (mut inputs, rules) = (inputs.into_iter(), this.interp.rules);
            let args = inputs.by_ref().take(rules.defs[def].arity).collect();
            this.position_read_by(def, Some(&mut inputs))?;
            this.top = top;
            this.count_call(depth, if rules.defs[def].reads.position() { MAX_CALLS } else { MAX_REMEMBERED_CALLS })?;
            let value = this.inline(def, args)?;
            let (words, sort) = this.words(&value)?;
            let word = if let [number] = words[..] {
                number
            } else {
                let one = this.terms.constant(1);
                this.allocate(one, 2).inspect(|at| this.write(*at, &words))?
            };
            let word = this.terms.offset(word, LIMIT);
            this.push(Stmt::Return(word));
            Ok(sort)
        });
        (self.store.state, self.turn, self.repeats, self.opening, self.prev) = outer;
        (self.recursion.depth, self.recursion.is_unfolding) = (outer_depth, was_unfolding);
        defined.map(|(code, sort)| (Function { parameters, code }, sort.unwrap_or(Sort::Nothing)))
    }

    fn count_call(&mut self, depth: Term, most: i64) -> Flow<()> {
        self.check_within(depth, Bounds::at_most(Function::MAX_DEPTH - 1))?;
        let place = self.terms.constant(scratch::CALLS);
        let calls = self.load(place, Bounds::VALUE);
        self.check_within(calls, Bounds::at_most(most))?;
        let calls = self.terms.offset(calls, 1);
        self.write(place, &[calls]);
        Ok(())
    }
}
