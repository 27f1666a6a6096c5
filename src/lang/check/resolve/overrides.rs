//! Resolves what questions and the command line set.

use rustc_hash::FxHashMap;

use super::{Resolver, hints};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::lang::check::frame::Frame;
use crate::lang::check::names::{Global, twice};
use crate::lang::rules::{Body, Expr, Item, Target};
use crate::lang::syntax::tree::{self, Argument, ExprKind as Written};

impl Resolver<'_> {
    /// An expression given beside the file, as the value of `key` if there is one.
    pub fn inline(mut self, key: Option<&tree::Expr>, value: &tree::Expr) -> (Body, Frame) {
        let value = self.override_value(key, value);
        self.close(value)
    }

    pub(super) fn overrides(&mut self, question: &str, args: &[Argument]) -> Vec<(Target, Expr)> {
        let mut overrides = Vec::new();
        let mut seen = FxHashMap::default();
        let mut short_state: Option<(usize, Span)> = None;
        let mut swapped = false;
        for Argument { key, value } in args {
            let target = match key {
                Some(key) => self.target(key),
                None => self.short_target(question, value),
            };
            if target.is_none() && key.is_none() {
                continue;
            }
            let (span, value) = (key.as_ref().unwrap_or(value).span, self.override_value(key.as_ref(), value));
            let Some(target) = target else { continue };
            if let Some(first) = seen.insert(target, span) {
                let problem = twice(format!("`{question}` sets one name twice"), span, first);
                self.problems.add(problem.help("keep one of them"));
                continue;
            }
            if let (None, Target::State(index)) = (key, target)
                && let Some((earlier, first)) = short_state.replace((index, span))
                && earlier > index
                && !std::mem::replace(&mut swapped, true)
            {
                let (x, y) = (&self.names.state[index], &self.names.state[earlier]);
                let problem =
                    Diagnostic::error(format!("this reads as if `{y}` and `{x}` were swapped, but they are not"))
                        .label(first.to(span), format!("short for `{y} = {y}, {x} = {x}`"))
                        .help(format!(
                            "to swap them, write `{x} = {y}, {y} = {x}`; otherwise put `{x}` first, as declared"
                        ));
                self.problems.add(problem);
            }
            overrides.push((target, value));
        }
        for proviso in args.iter().flat_map(|arg| self.names.provisos(arg)) {
            proviso.unmet(|target| seen.contains_key(&target)).into_iter().for_each(|unmet| self.problems.add(unmet));
        }
        overrides
    }

    /// What `loses(pile)` sets.
    fn short_target(&mut self, question: &str, value: &tree::Expr) -> Option<Target> {
        let names = self.names;
        let global = if let Written::Name(name) = &value.kind { names.global(&name.text) } else { None };
        match &value.kind {
            Written::Turn | Written::Last | Written::Opening | Written::Prev(_) => return self.target(value),
            Written::Name(name) if global.is_none() && self.local(&name.text).is_none() => {
                self.unknown_value(name, None);
                return None;
            }
            Written::Name(name) if names.doubled_values.contains(&name.text) => return self.target(value),
            _ if global.and_then(Global::target).is_some() => return self.target(value),
            _ => {}
        }
        self.problems.add_with(|| {
            let problem =
                Diagnostic::error(format!("`{question}` cannot tell which param or state variable this is for"));
            problem.at(value.span).help(hints::unnamed(names, value, global))
        });
        None
    }

    /// What the key of an override sets.
    pub fn target(&mut self, key: &tree::Expr) -> Option<Target> {
        let names = self.names;
        let name = match &key.kind {
            Written::Turn => return Some(Target::Turn),
            Written::Last => return Some(Target::Last),
            Written::Opening => return Some(Target::Opening),
            Written::Prev(name) => return self.prev(name).map(Target::Prev),
            Written::Name(name) => name.text.as_str(),
            Written::Index(list, place) => return self.item(list, place, key.span),
            _ => {
                self.problems.add(Diagnostic::error("this cannot be set").at(key.span).help(names.settable()));
                return None;
            }
        };
        if names.doubled_values.contains(name) {
            self.frame.incomplete = true;
            return None;
        }
        let global = names.global(name);
        let target = global.and_then(Global::target);
        if target.is_none() {
            let message = match global {
                Some(global) => format!("`{name}` is {}, so it cannot be set", global.noun()),
                None => format!("there is no param or state variable named `{name}`"),
            };
            self.problems.add_once(message, key.span, |problem| problem.help(hints::target(names, name)));
        }
        target
    }

    /// What `list[place] = …` sets.
    fn item(&mut self, list: &tree::Expr, place: &tree::Expr, span: Span) -> Option<Target> {
        let list = crate::base::deep(|| self.target(list))?;
        let (message, span, help) = match place.kind {
            Written::Int(number) => match u32::try_from(number).map(|place| list.item(place)) {
                Ok(Some(item)) => return Some(item),
                Ok(None) if matches!(list, Target::Item(_)) => {
                    (format!("at most {} places can follow a name", Item::MAX_DEPTH), span, "set a whole list instead")
                }
                Ok(None) => ("this has no items to set".into(), span, "only a param or a state variable has"),
                Err(_) => (format!("no list has a place {number}"), place.span, "places count from 0"),
            },
            _ => (
                "the place of an item to set must be 0, 1, 2, …, written out".into(),
                place.span,
                "for a place that is worked out, set the whole list: `xs = with(xs, i, value)`",
            ),
        };
        self.problems.add(Diagnostic::error(message).at(span).help(help));
        None
    }
}
