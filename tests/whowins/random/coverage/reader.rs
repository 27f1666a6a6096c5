//! Finds the goals that a file meets, by parsing it and following the code that is compiled.

use std::collections::{BTreeMap, BTreeSet};

use super::goals::Goal;
use super::grammar::{self, Pair, Rule};

/// From the loosest to the tightest, as far as lists are concerned.
const LEVELS: [&[&str]; 4] =
    [&["<=>", "=>", "or", "and"], &["==", "!=", "<", "<=", ">", ">=", "in", "not in"], &[".."], &["++"]];

/// What is known of an expression.
#[derive(Clone, Copy, Default)]
struct Seen<'a> {
    /// Its form, if it is a list.
    form: &'a str,
    /// 0 for a number or a truth value, 1 for a list of those, and so on.
    depth: usize,
    /// It reads the position, or a binder of a compiled loop. Other expressions are worked out beforehand.
    varies: bool,
}

/// The part of a file that a call compiles.
#[derive(Clone, Copy)]
pub enum Compiled<'a> {
    Play,
    Claims,
    /// A list of loops.
    Loops(&'a str),
}

#[derive(Default)]
struct Reader<'a> {
    met: BTreeSet<Goal>,
    names: BTreeMap<&'a str, Seen<'a>>,
    defs: BTreeMap<&'a str, Pair<'a>>,
    /// The defs whose calls are being followed.
    open: Vec<&'a str>,
}

/// `settings` are the call's `NAME=VALUE` arguments.
pub fn met<'a>(rules: &'a str, settings: &[String], compiled: Compiled<'a>) -> BTreeSet<Goal> {
    let (declarations, mut reader) = (grammar::declarations(rules), Reader::default());
    let in_play = matches!(compiled, Compiled::Play);
    for declaration in declarations.iter().filter(|pair| matches!(pair.as_rule(), Rule::def | Rule::permutation)) {
        reader.defs.insert(part(declaration, Rule::name).as_str(), declaration.clone());
    }
    for declaration in declarations.iter().filter(|pair| matches!(pair.as_rule(), Rule::state | Rule::param)) {
        let (depth, is_state) =
            (reader.expr(&part(declaration, Rule::expr)).depth, declaration.as_rule() == Rule::state);
        let seen = Seen { form: if is_state { "state" } else { "param" }, depth, varies: is_state && in_play };
        reader.names.insert(part(declaration, Rule::name).as_str(), seen);
    }
    reader.met.clear();

    // What has no place in play counts wherever it stands. So does a string, which in an expression is a
    // game value, and a range without end, which only a claim may have.
    let placed: BTreeSet<&str> = &grammar::in_play() - &BTreeSet::from(["string", "endless"]);
    let settings = settings.iter().flat_map(|setting| grammar::parse(Rule::whole_override, setting));
    for pair in declarations.iter().cloned().chain(settings) {
        reader.met.extend(syntax(&pair).filter(
            |goal| !matches!(goal, Goal::Production(name) | Goal::Word(name, _) if placed.contains(name.as_str())),
        ));
    }
    for declaration in &declarations {
        let first = declaration.as_str().split(' ').next().unwrap_or_default();
        reader
            .met
            .extend([Goal::Production("declaration_word".into()), Goal::Word("declaration_word".into(), first.into())]);
        match (declaration.as_rule(), compiled) {
            (Rule::move_rule | Rule::when, Compiled::Play) | (Rule::claim, Compiled::Claims) => {
                reader.compiled(declaration)
            }
            _ => {}
        }
    }
    if let Compiled::Loops(text) = compiled {
        let outer = part(&grammar::parse(Rule::whole_expression, text)[0], Rule::list);
        parts(&outer, Rule::expr).iter().for_each(|each| reader.compiled(&part(each, Rule::list)));
    }
    reader.met
}

fn parts<'a>(pair: &Pair<'a>, rule: Rule) -> Vec<Pair<'a>> {
    pair.clone().into_inner().filter(|inner| inner.as_rule() == rule).collect()
}

fn part<'a>(pair: &Pair<'a>, rule: Rule) -> Pair<'a> {
    parts(pair, rule).into_iter().next().unwrap_or_else(|| panic!("no {rule:?} in {}", pair.as_str()))
}

/// The productions and words within `pair`.
fn syntax(pair: &Pair<'_>) -> impl Iterator<Item = Goal> {
    [pair.clone()].into_iter().chain(pair.clone().into_inner().flatten()).flat_map(|inner| {
        let name = format!("{:?}", inner.as_rule());
        [Goal::Production(name.clone()), Goal::Word(name, inner.as_str().into())]
    })
}

impl<'a> Reader<'a> {
    fn compiled(&mut self, pair: &Pair<'a>) {
        self.met.extend(syntax(pair));
        match pair.as_rule() {
            // The binders of a claim or of an outermost loop are what varies.
            Rule::list | Rule::claim => {
                parts(pair, Rule::clauses).iter().for_each(|clauses| drop(self.clauses(clauses, true)));
                self.expr(&part(pair, Rule::expr));
            }
            _ => self.statement(pair),
        }
    }

    fn statement(&mut self, pair: &Pair<'a>) {
        let inner: Vec<Pair<'a>> = pair.clone().into_inner().collect();
        match pair.as_rule() {
            Rule::expr => _ = self.expr(pair),
            Rule::let_statement => _ = self.define(pair),
            Rule::move_arg if inner[1].as_rule() == Rule::kw_from => self.bind(&inner[0], 0, true),
            Rule::move_arg | Rule::for_statement => {
                let (list, is_loop) = (self.expr(&part(pair, Rule::expr)), pair.as_rule() == Rule::for_statement);
                self.nest(if is_loop { "for statement" } else { "move argument" }, list);
                self.bind(&inner[usize::from(is_loop)], list.depth.saturating_sub(1), list.varies);
                parts(pair, Rule::block).iter().for_each(|block| self.statement(block));
            }
            _ => inner.iter().for_each(|inner| self.statement(inner)),
        }
    }

    /// A param is the one form that cannot vary, so it counts as it is.
    fn nest(&mut self, holder: &str, inner: Seen<'a>) {
        if inner.depth > 0 && (inner.varies || inner.form == "param") {
            self.met.insert(Goal::Nested(holder.into(), inner.form.into()));
        }
    }

    /// An expression of this form and depth, made of these parts.
    fn made(&mut self, form: &'a str, depth: usize, parts: &[Seen<'a>]) -> Seen<'a> {
        parts.iter().for_each(|part| self.nest(form, *part));
        Seen { form, depth, varies: parts.iter().any(|part| part.varies) }
    }

    fn bind(&mut self, pattern: &Pair<'a>, depth: usize, varies: bool) {
        match pattern.as_rule() {
            Rule::name => _ = self.names.insert(pattern.as_str(), Seen { form: "name", depth, varies }),
            _ => pattern.clone().into_inner().for_each(|inner| self.bind(&inner, depth.saturating_sub(1), varies)),
        }
    }

    /// A `let`; gives the value, unless it is unpacked.
    fn define(&mut self, head: &Pair<'a>) -> Seen<'a> {
        let (pattern, value) =
            (head.clone().into_inner().nth(1).expect("a pattern"), self.expr(&part(head, Rule::expr)));
        self.bind(&pattern, value.depth, value.varies);
        if pattern.as_rule() == Rule::unpack { self.made("unpack", 0, &[value]) } else { value }
    }

    /// The form of a comprehension with these clauses, and what they hold.
    fn clauses(&mut self, clauses: &Pair<'a>, is_loop: bool) -> (&'a str, Vec<Seen<'a>>) {
        let mut held = Vec::new();
        for clause in clauses.clone().into_inner().filter(|pair| matches!(pair.as_rule(), Rule::binder | Rule::filter))
        {
            let seen = self.expr(&part(&clause, Rule::expr));
            if let Some(pattern) = clause.clone().into_inner().next().filter(|_| clause.as_rule() == Rule::binder) {
                self.bind(&pattern, seen.depth.saturating_sub(1), seen.varies || is_loop);
            }
            held.push(seen);
        }
        let form = match (parts(clauses, Rule::binder).len(), parts(clauses, Rule::filter).len()) {
            (1, 0) => "comprehension",
            (1, _) => "filtered comprehension",
            (_, 0) => "several binders",
            _ => "several filtered binders",
        };
        (form, held)
    }

    fn comprehension(&mut self, item: &Pair<'a>, clauses: &Pair<'a>) -> Seen<'a> {
        let (form, mut held) = self.clauses(clauses, false);
        let item = self.expr(item);
        held.push(Seen { depth: 0, ..item });
        self.made(form, item.depth + 1, &held)
    }

    fn expr(&mut self, expr: &Pair<'a>) -> Seen<'a> {
        self.run(&expr.clone().into_inner().collect::<Vec<_>>())
    }

    /// Part of an expression, whose operands and operators the grammar leaves flat.
    fn run(&mut self, run: &[Pair<'a>]) -> Seen<'a> {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        if matches!(first.as_rule(), Rule::if_head | Rule::let_head) {
            let (form, mut held) = match first.as_rule() {
                Rule::let_head => ("let", vec![self.define(first)]),
                _ => ("if", parts(first, Rule::expr).iter().map(|expr| self.expr(expr)).collect()),
            };
            let rest = self.run(&run[1..]);
            held.push(rest);
            // The `let` of a number is no list, whatever it names.
            return self.made(if rest.depth > 0 { form } else { "" }, rest.depth, &held);
        }
        let level =
            |pair: &Pair<'_>| LEVELS.iter().position(|level| level.contains(&pair.as_str())).unwrap_or(LEVELS.len());
        let operators = run.iter().enumerate().filter(|(_, pair)| pair.as_rule() == Rule::infix);
        let loosest = operators.min_by_key(|(_, pair)| level(pair));
        if first.as_str() == "not" && loosest.is_none_or(|(_, operator)| level(operator) > 0) {
            return self.run(&run[1..]);
        }
        if let Some((place, operator)) = loosest {
            let (left, right) = (self.run(&run[..place]), self.run(&run[place + 1..]));
            return match operator.as_str() {
                "++" => self.made("++", left.depth.max(right.depth), &[left, right]),
                ".." => self.made("range", 1, &[left, right]),
                "==" | "!=" => self.made("==", 0, &[left, right]),
                "in" | "not in" => self.made("in", 0, &[Seen { depth: 0, ..left }, right]),
                _ => self.made("", 0, &[left, right]),
            };
        }
        match (first.as_rule(), last.as_rule()) {
            (Rule::prefix, _) => self.run(&run[1..]),
            (_, Rule::index) => {
                let (list, place) = (self.run(&run[..run.len() - 1]), self.expr(&part(last, Rule::expr)));
                let (form, depth) =
                    if place.depth > 0 { ("slice", list.depth) } else { ("index", list.depth.saturating_sub(1)) };
                self.made(form, depth, &[list, Seen { depth: 0, ..place }])
            }
            (_, Rule::arguments) => self.call(first.as_str(), last),
            (Rule::group, _) => self.expr(&part(first, Rule::expr)),
            (Rule::list, _) => match (parts(first, Rule::expr), parts(first, Rule::clauses).first()) {
                (items, Some(clauses)) => self.comprehension(&items[0], clauses),
                (items, None) => {
                    let items: Vec<Seen<'a>> = items.iter().map(|item| self.expr(item)).collect();
                    self.made("written list", items.first().map_or(0, |item| item.depth) + 1, &items)
                }
            },
            (Rule::name, _) if self.defs.contains_key(first.as_str()) => self.def(first.as_str(), &[]),
            (Rule::name, _) => self.names.get(first.as_str()).copied().unwrap_or_default(),
            (rule, _) => Seen { varies: rule == Rule::member, ..Seen::default() },
        }
    }

    fn call(&mut self, name: &'a str, arguments: &Pair<'a>) -> Seen<'a> {
        let exprs: Vec<Pair<'a>> = parts(arguments, Rule::argument).iter().map(|each| part(each, Rule::expr)).collect();
        let args: Vec<Seen<'a>> = match parts(arguments, Rule::clauses).first() {
            Some(clauses) => vec![self.comprehension(&exprs[0], clauses)],
            None => exprs.iter().map(|expr| self.expr(expr)).collect(),
        };
        if self.defs.contains_key(name) {
            return self.def(name, &args);
        }
        self.met.insert(Goal::Function(name.into()));
        self.met.extend(args.iter().any(|arg| arg.varies).then(|| Goal::Varying(name.into())));
        let first = args.first().copied().unwrap_or_default();
        let depth = match name {
            "sorted" | "reversed" | "with" | "permute" | "inverse" | "compose" | "remove" | "remove_at" => first.depth,
            "cartesian" => first.depth + usize::from(args.len() > 1),
            "links" | "neighbours" | "rows" => 2,
            "repeat" | "subsets" | "cycles" => first.depth + 1,
            "indices" | "divisors" | "digits" | "best" | "reachable" | "cells" => 1,
            _ => 0,
        };
        // Only the first argument is the list that the function works on.
        let others = args.iter().skip(1).map(|arg| Seen { depth: 0, ..*arg });
        self.made(name, depth, &others.chain([first]).collect::<Vec<_>>())
    }

    /// Follows a call into the def, as the compiler does unless the def calls itself.
    fn def(&mut self, name: &'a str, args: &[Seen<'a>]) -> Seen<'a> {
        let (def, mut held) = (self.defs[name].clone(), args.to_vec());
        if def.as_rule() == Rule::permutation || self.open.contains(&name) {
            return self.made("", usize::from(def.as_rule() == Rule::permutation), args);
        }
        let body = part(&def, Rule::expr);
        let (outer, before) =
            (self.names.clone(), body.as_str().contains(&format!("{name}(")).then(|| self.met.clone()));
        let names = parts(&def, Rule::names).iter().flat_map(|names| parts(names, Rule::name)).collect::<Vec<_>>();
        names.iter().zip(args).for_each(|(name, arg)| self.bind(name, arg.depth, arg.varies));
        self.met.extend(syntax(&body));
        self.open.push(name);
        held.push(self.expr(&body));
        self.open.pop();
        self.names = outer;
        if let Some(before) = before {
            self.met = before;
        }
        self.made("def", held[args.len()].depth, &held)
    }
}
