//! Resolves the arguments of a move. A pattern becomes plain arguments, which is all that later layers know.

use super::Resolver;
use crate::base::diagnostic::Span;
use crate::lang::check::frame::Role;
use crate::lang::check::names::Names;
use crate::lang::rules::{Choice, Clause, Expr, ExprKind, HeadPart, Pattern, Slot, Statement, StatementKind};
use crate::lang::syntax::tree::{self, ExprKind as Written, MoveArg, Name};

/// One of the loops that the list of `[a, b] in LIST` is written as.
struct Loop<'t> {
    /// What the filters and the later loops call its item.
    binder: Option<&'t Name>,
    list: &'t tree::Expr,
    filters: Vec<&'t tree::Expr>,
}

#[derive(Default)]
pub(super) struct Head {
    pub parts: Vec<HeadPart>,
    /// One for each argument.
    pub choices: Vec<Choice>,
    /// The filters of the innermost loop, which the move's statements begin with.
    pub requires: Vec<Statement>,
}

/// The names of the arguments that `args` become. That of a whole item is its pattern's text, which no one can type.
pub fn argument_names(names: &Names, args: &[MoveArg]) -> Vec<Name> {
    let mut all = Vec::new();
    for arg in args {
        if let MoveArg::In { pattern: pattern @ tree::Pattern::List(parts, span), list } = arg
            && loops(names, parts, list).is_none()
        {
            all.push(Name { text: pattern.text(), span: *span });
        }
        all.extend(arg.names().into_iter().cloned());
    }
    all
}

/// A loop for each name, if `list` is `cartesian(xs, ys)` or `[[r, c] for r in xs, c in ys]`. Such a list need not
/// be built, nor searched for equal items.
fn loops<'t>(names: &Names, parts: &[tree::Pattern], list: &'t tree::Expr) -> Option<Vec<Loop<'t>>> {
    let mut loops = Vec::new();
    match &list.kind {
        Written::Call(name, args) if name.text == "cartesian" && !names.functions.contains_key("cartesian") => {
            for arg in args.iter().filter(|_| args.len() > 1) {
                loops.push(arg.key.is_none().then(|| Loop { binder: None, list: &arg.value, filters: Vec::new() })?);
            }
        }
        Written::Comprehension(item, clauses) => {
            let Written::List(items) = &item.kind else { return None };
            let (mut items, mut seen) = (items.iter(), rustc_hash::FxHashSet::default());
            for clause in clauses {
                match clause {
                    tree::Clause::Filter(condition) => loops.last_mut()?.filters.push(condition),
                    tree::Clause::Bind(tree::Pattern::Name(binder), list)
                        if matches!(&items.next()?.kind, Written::Name(item) if item.text == binder.text)
                            && seen.insert(&binder.text) =>
                    {
                        loops.push(Loop { binder: Some(binder), list, filters: Vec::new() })
                    }
                    tree::Clause::Bind(..) => return None,
                }
            }
            items.next().is_none().then_some(())?;
        }
        _ => return None,
    }
    (loops.len() == parts.len() && parts.iter().all(|part| matches!(part, tree::Pattern::Name(_)))).then_some(loops)
}

impl Resolver<'_> {
    pub(super) fn head(&mut self, args: &[MoveArg]) -> Head {
        argument_names(self.names, args).iter().for_each(|name| _ = self.reserve(name, Role::Chosen));
        let mut head = Head::default();
        for (place, arg) in args.iter().enumerate() {
            let first = head.choices.len();
            let part = match arg {
                MoveArg::From { name, variable } => {
                    head.choices.push(self.element(first, name, variable));
                    HeadPart::Plain(first)
                }
                MoveArg::In { pattern: tree::Pattern::Name(_), list } => {
                    head.choices.push(Choice::In(self.expr(list)));
                    HeadPart::Plain(first)
                }
                MoveArg::In { pattern: pattern @ tree::Pattern::List(parts, span), list } => {
                    match loops(self.names, parts, list) {
                        Some(loops) => self.looped(&loops, place + 1 == args.len(), &mut head),
                        None => self.unpacked(pattern, *span, list, &mut head.choices),
                    }
                }
            };
            let named = head.choices.len() - arg.names().len()..head.choices.len();
            named.for_each(|slot| self.reveal_unique(slot, 0, "arguments"));
            head.parts.push(part);
        }
        head
    }

    /// `whole in LIST, a in [whole[0]], b in [whole[1]]`
    fn unpacked(
        &mut self,
        pattern: &tree::Pattern,
        span: Span,
        list: &tree::Expr,
        choices: &mut Vec<Choice>,
    ) -> HeadPart {
        let whole = choices.len();
        choices.push(Choice::In(self.expr(list)));
        let (item, mut parts) = (Expr { kind: ExprKind::Local(whole), span }, Vec::new());
        let names = reads_of_parts(pattern, item.clone(), whole + 1, &mut parts);
        // The first name also has the item's shape tested.
        let unused = self.unnamed(&names);
        parts[0] = Expr { kind: ExprKind::Let(unused, Box::new(item), Box::new(parts[0].clone())), span };
        choices.extend(parts.into_iter().map(|part| Choice::In(Expr { kind: ExprKind::List(vec![part]), span })));
        HeadPart::Unpacked(whole, names)
    }

    /// A pattern of the same shape, with slots that nothing reads.
    fn unnamed(&mut self, pattern: &Pattern) -> Pattern {
        match pattern {
            Pattern::Slot(slot) => {
                let span = self.frame.locals[*slot].span;
                Pattern::Slot(self.reserve(&Name { text: String::new(), span }, Role::Let))
            }
            Pattern::List(parts, span) => {
                Pattern::List(parts.iter().map(|part| crate::base::deep(|| self.unnamed(part))).collect(), *span)
            }
        }
    }

    fn looped(&mut self, loops: &[Loop<'_>], is_last: bool, head: &mut Head) -> HeadPart {
        let slots = head.choices.len()..head.choices.len() + loops.len();
        for (slot, Loop { binder, list, filters }) in slots.clone().zip(loops) {
            let mut list = self.expr(list);
            let is_innermost = is_last && slot + 1 == slots.end;
            if let (Some(binder), Some(last), false) = (binder, filters.last(), is_innermost) {
                let span = list.span.to(last.span);
                let kind = self.scoped(|this| {
                    let item = this.reserve(binder, Role::Binder);
                    this.reveal(item);
                    let filters = filters.iter().map(|filter| Clause::Filter(this.expr(filter)));
                    let clauses = [Clause::Bind(Pattern::Slot(item), list)].into_iter().chain(filters).collect();
                    ExprKind::Comprehension(Box::new(Expr { kind: ExprKind::Local(item), span }), clauses)
                });
                list = Expr { kind, span };
            }
            head.choices.push(Choice::In(list));
            if let Some(binder) = binder {
                self.visible.entry(binder.text.clone()).or_default().push(slot);
            }
            for filter in filters.iter().filter(|_| is_innermost) {
                head.requires.push(Statement { kind: StatementKind::Require(self.expr(filter)), span: filter.span });
            }
        }
        for binder in loops.iter().filter_map(|each| each.binder) {
            self.visible.get_mut(&binder.text).and_then(Vec::pop);
        }
        HeadPart::Looped(slots)
    }
}

/// Adds to `reads` how each name's value is read from `item`. The names have the slots from `first` on.
fn reads_of_parts(pattern: &tree::Pattern, item: Expr, first: Slot, reads: &mut Vec<Expr>) -> Pattern {
    let tree::Pattern::List(parts, span) = pattern else {
        reads.push(item);
        return Pattern::Slot(first + reads.len() - 1);
    };
    let at = |kind| Expr { kind, span: *span };
    let part = |(place, part)| {
        let item = at(ExprKind::Index(Box::new(item.clone()), Box::new(at(ExprKind::Int(place)))));
        crate::base::deep(|| reads_of_parts(part, item, first, reads))
    };
    Pattern::List((0..).zip(parts).map(part).collect(), *span)
}
