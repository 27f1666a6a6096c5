//! Resolves calls: defs, built-in functions, questions and their overrides.

use rustc_hash::FxHashMap;

use super::{After, Resolver, hints};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::lang::check::diagnostics::{Diagnostics, listed};
use crate::lang::check::infer::usage;
use crate::lang::check::names::{Family, Global, Names, twice};
use crate::lang::rules::{Builtin, Expr, ExprKind, Question, Target};
use crate::lang::syntax::tree::{self, Argument, ExprKind as Written, Name};

impl Resolver<'_> {
    pub(super) fn call(&mut self, name: &Name, args: &[Argument], span: Span) -> ExprKind {
        let text = name.text.as_str();
        let kind = if self.names.doubled_functions.contains(text) {
            None
        } else if let Some((def, _)) = self.names.functions.get(text) {
            let names = &self.names.def_arguments[*def];
            let usage = || format!("{text}({})", names[..names.len().min(12)].join(", "));
            self.plain(name, args, (names.len(), names.len()), usage, span).map(|args| ExprKind::Call(*def, args))
        } else if let Some(&function) = Builtin::ALL.iter().find(|function| function.name() == text) {
            let (arity, usage) = usage(function);
            let soft = self.soft && !matches!(function, Builtin::All | Builtin::Any);
            let args = self.with_soft(soft, |this| this.plain(name, args, arity, || usage, span));
            args.map(|args| ExprKind::Builtin(function, args))
        } else if let Some(question) = Question::PLAIN.iter().find(|question| question.name() == text) {
            Some(ExprKind::Ask(*question, self.overrides(text, args)))
        } else {
            match (text, self.names.global(text)) {
                ("best", _) => self.best(args, span),
                ("wins_with", _) => self.wins_with(args, span),
                (_, Some(Global::Def(def))) if args.is_empty() && self.local(text).is_none() => {
                    Some(ExprKind::Call(def, Vec::new()))
                }
                ("value", _) => Some(ExprKind::Ask(Question::Value, self.overrides(text, args))),
                ("has", _) => self.has(args, span),
                ("after", _) => self.after(name, args, span),
                _ => self.unknown_function(name, args),
            }
        };
        kind.unwrap_or_else(|| self.unknown(span))
    }

    /// The arguments of a function that is not a question, if there are from `least` to `most`.
    fn plain(
        &mut self,
        name: &Name,
        args: &[Argument],
        (least, most): (usize, usize),
        usage: impl FnOnce() -> String,
        span: Span,
    ) -> Option<Vec<Expr>> {
        let values: Vec<Expr> = args.iter().map(|arg| self.expr(&arg.value)).collect();
        let key = args.iter().find_map(|arg| arg.key.as_ref());
        if key.is_none() && (least..=most).contains(&values.len()) {
            return Some(values);
        }
        let (text, is_builtin) = (&name.text, !self.names.functions.contains_key(&name.text));
        self.problems.add_with(|| {
            let usage = usage();
            if let Some(key) = key {
                return Diagnostic::error(format!("`{text}` takes its arguments in order, without names"))
                    .at(key.span)
                    .help(format!("write `{usage}`; to compare, write `==`; only a question takes `name = value`"));
            }
            let wanted = match (least, most) {
                (1, 1) => "1 argument".into(),
                (_, usize::MAX) => "a list, or several numbers".into(),
                _ if least == most => format!("{least} arguments"),
                _ => format!("{least} or {most} arguments"),
            };
            let got = if values.is_empty() { "none".into() } else { values.len().to_string() };
            let help = match is_builtin && usage.ends_with("(xs)") && values.len() > 1 {
                true => format!("put them in one list: `{text}([a, b])`"),
                false => format!("write `{usage}`"),
            };
            Diagnostic::error(format!("`{text}` takes {wanted}, but got {got}")).at(span).help(help)
        });
        None
    }

    fn unknown_function(&mut self, name: &Name, args: &[Argument]) -> Option<ExprKind> {
        let (names, text) = (self.names, name.text.as_str());
        let is_value = self.local(text).is_some() || names.values.contains_key(text);
        let message = match is_value {
            true => format!("`{text}` is a value, not a function"),
            false => format!("there is no function named `{text}`"),
        };
        let explain = |problem: Diagnostic| problem.help(hints::function(names, text, args, is_value));
        match text {
            // Each of these names from other languages gets its own advice.
            "range" => self.problems.add_with(|| explain(Diagnostic::error(message).at(name.span))),
            _ => self.problems.add_once(message, name.span, explain),
        }
        // It may be a misspelt question, whose first argument need not be a value.
        let is_subject = |value: &tree::Expr| match &value.kind {
            Written::Name(name) => names.strategies.contains_key(&name.text),
            kind => matches!(kind, Written::Member(..)),
        };
        for arg in args.iter().filter(|arg| !is_subject(&arg.value)) {
            self.expr(&arg.value);
        }
        None
    }

    fn has(&mut self, args: &[Argument], span: Span) -> Option<ExprKind> {
        if let [Argument { key: None, value: tree::Expr { kind: Written::Prev(name), .. } }] = args {
            return self.prev(name).map(ExprKind::HasPrev);
        }
        let help = "write `has(prev.k)` to ask whether the previous move had a `k`; to search a list, write `x in xs`";
        Some(self.refuse(span, "`has` takes one `prev.` argument", help))
    }

    fn after(&mut self, name: &Name, args: &[Argument], span: Span) -> Option<ExprKind> {
        let outer = self.after;
        if outer == After::Allowed {
            self.after = After::Inside;
        }
        let value = self.plain(name, args, (1, 1), || "after(value)".into(), span);
        self.after = outer;
        Some(match outer {
            After::Allowed => ExprKind::After(Box::new(value?.pop()?)),
            After::Inside => {
                self.refuse(span, "`after` cannot look further than one move", "drop the inner `after`")
            }
            After::OutsideStrategy => self.refuse(
                span,
                "`after` can be used only in the conditions of a `strategy`",
                "in a move, a statement already sees the assignments above it; in a strategy, write `after(f(…))` around a def",
            ),
        })
    }

    fn best(&mut self, args: &[Argument], span: Span) -> Option<ExprKind> {
        let Some((Argument { key: None, value: tree::Expr { kind: Written::Member(rule, name), .. } }, rest)) =
            args.split_first()
        else {
            self.problems.add_with(|| {
                Diagnostic::error("`best` needs to know which argument to list").at(span).help(hints::best(self.names))
            });
            return None;
        };
        let overrides = self.overrides("best", rest);
        let names = self.names;
        let first = *moves_named(names, rule, self.problems).first()?;
        let argument = names.arguments.get(&name.text).copied();
        match argument.filter(|&argument| names.families.contains_key(&Family { rule: Some(first), argument })) {
            Some(argument) => Some(ExprKind::Ask(Question::Best { rule: first, argument }, overrides)),
            None => {
                self.problems.add_with(|| {
                    let own = &names.move_heads[first].1;
                    let help = match own.is_empty() {
                        true => "it has no arguments; `best_options()` counts the best moves".into(),
                        false => format!("it has {}", listed(own.iter().map(|arg| arg.text.as_str()), "and")),
                    };
                    Diagnostic::error(format!("the move `{}` has no argument `{}`", rule.text, name.text))
                        .at(name.span)
                        .help(help)
                });
                None
            }
        }
    }

    fn wins_with(&mut self, args: &[Argument], span: Span) -> Option<ExprKind> {
        let strategies = &self.names.strategies;
        let Some((Argument { key: None, value: tree::Expr { kind: Written::Name(name), .. } }, rest)) =
            args.split_first()
        else {
            self.problems.add_with(|| {
                let example = strategies.keys().next().map_or("NAME", String::as_str);
                let help = format!("name a `strategy` of this file first, as in `wins_with({example})`");
                Diagnostic::error("`wins_with` needs to know which strategy to follow").at(span).help(help)
            });
            return None;
        };
        let overrides = self.overrides("wins_with", rest);
        if let Some((strategy, _)) = strategies.get(&name.text) {
            return Some(ExprKind::Ask(Question::WinsWith(*strategy), overrides));
        }
        self.problems.add_once(format!("there is no strategy named `{}`", name.text), name.span, |problem| {
            problem.help(hints::one_of(&name.text, strategies.keys().map(String::as_str), "strategies"))
        });
        None
    }

    fn overrides(&mut self, question: &str, args: &[Argument]) -> Vec<(Target, Expr)> {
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
            let (span, value) = (key.as_ref().unwrap_or(value).span, self.expr(value));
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
}

/// The moves of this name. If there is none, that is reported.
pub fn moves_named<'a>(names: &'a Names, name: &Name, problems: &mut Diagnostics) -> &'a [usize] {
    names.moves.get(&name.text).map(Vec::as_slice).unwrap_or_else(|| {
        problems.add_once(format!("there is no move named `{}`", name.text), name.span, |problem| {
            problem.help(hints::one_of(&name.text, names.moves.keys().map(String::as_str), "moves"))
        });
        &[]
    })
}
