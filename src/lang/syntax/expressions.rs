//! Expressions, apart from the precedence of their operators.

use super::build::{Built, Parts, TreeBuilder};
use super::grammar::{Pair, Pairs, Rule};
use super::limits::{MAX_CHAIN, MAX_NESTING, too_deep, too_long};
use super::tokens::quoted;
use super::tree::{Argument, Clause, Expr, ExprKind, Pattern};
use crate::base::diagnostic::Diagnostic;

/// `if C then A else` or `let x = E;`, before the expression that completes it.
enum Head {
    If(Box<Expr>, Box<Expr>),
    Let(Pattern, Box<Expr>),
}

impl TreeBuilder<'_> {
    pub fn whole_expression(&mut self, pairs: Pairs) -> Built<Expr> {
        self.expr(Parts::new(pairs).required())
    }

    pub fn whole_override(&mut self, pairs: Pairs) -> Built<Argument> {
        let mut parts = Parts::new(pairs);
        let key = Some(self.key(parts.required(), &mut parts)?);
        let values = parts.required();
        let span = self.span(&values);
        let value = if values.clone().into_inner().any(|part| part.as_rule() == Rule::comma) {
            Expr { kind: ExprKind::List(self.exprs(Parts::of(values))?), span }
        } else {
            self.expr(Parts::of(values).required())?
        };
        Ok(Argument { key, value })
    }

    pub fn exprs(&mut self, parts: Parts) -> Built<Vec<Expr>> {
        parts.map(|part| self.expr(part)).collect()
    }

    pub fn expr(&mut self, pair: Pair) -> Built<Expr> {
        self.subtree(|this| {
            let whole = this.span(&pair);
            let mut parts = Parts::of(pair);
            let mut heads = Vec::new();
            let mut lets = 0;
            while let Some(pair) = parts.optional(Rule::if_head).or_else(|| parts.optional(Rule::let_head)) {
                let span = this.span(&pair);
                lets += usize::from(pair.as_rule() == Rule::let_head);
                if lets > MAX_NESTING {
                    return Err(too_deep(span));
                }
                if heads.len() + 1 - lets > MAX_CHAIN {
                    return Err(too_long(span, "branches"));
                }
                heads.push((this.head(pair)?, span));
            }
            let last = this.operators(&mut parts)?;
            this.rise(heads.len(), whole)?;
            Ok(heads.into_iter().rfold(last, |rest, (head, span)| {
                let kind = match head {
                    Head::If(condition, then) => ExprKind::If(condition, then, Box::new(rest)),
                    Head::Let(pattern, value) => ExprKind::Let(pattern, value, Box::new(rest)),
                };
                Expr { kind, span: span.to(whole) }
            }))
        })
    }

    fn head(&mut self, pair: Pair) -> Built<Head> {
        let is_if = pair.as_rule() == Rule::if_head;
        let mut parts = Parts::of(pair);
        Ok(if is_if {
            Head::If(Box::new(self.expr(parts.required())?), Box::new(self.expr(parts.required())?))
        } else {
            Head::Let(self.pattern(parts.required()), Box::new(self.expr(parts.required())?))
        })
    }

    /// Takes one operand, with its arguments and indices, from `parts`.
    pub fn operand(&mut self, parts: &mut Parts) -> Built<Expr> {
        let pair = parts.required();
        let operand = match parts.optional(Rule::arguments) {
            Some(arguments) => {
                let span = self.span(&pair).to(self.span(&arguments));
                Expr { kind: ExprKind::Call(self.name(pair), self.arguments(arguments)?), span }
            }
            None => self.primary(pair)?,
        };
        self.indexed(operand, parts)
    }

    /// Takes the indices that follow `operand` from `parts`.
    fn indexed(&mut self, mut operand: Expr, parts: &mut Parts) -> Built<Expr> {
        let mut operands = 1;
        while let Some(index) = parts.optional(Rule::index) {
            if operands == MAX_CHAIN {
                return Err(too_long(self.span(&index), "operands"));
            }
            operands += 1;
            let span = operand.span.to(self.span(&index));
            let place = self.expr(Parts::of(index).required())?;
            self.rise(1, span)?;
            operand = Expr { kind: ExprKind::Index(Box::new(operand), Box::new(place)), span };
        }
        Ok(operand)
    }

    fn primary(&mut self, pair: Pair) -> Built<Expr> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::number => ExprKind::Int(self.integer(&pair)?),
            Rule::string => ExprKind::Text(self.text(&pair)?),
            Rule::member => self.member(&pair),
            Rule::group => self.expr(Parts::of(pair).required())?.kind,
            Rule::list => self.list(pair)?,
            _ => match pair.as_str() {
                "true" => ExprKind::Bool(true),
                "false" => ExprKind::Bool(false),
                "turn" => ExprKind::Turn,
                "last" => ExprKind::Last,
                "opening" => ExprKind::Opening,
                "stuck" => ExprKind::Stuck,
                _ => ExprKind::Name(self.name(pair)),
            },
        };
        Ok(Expr { kind, span })
    }

    fn member(&self, pair: &Pair) -> ExprKind {
        let range = self.range(pair);
        let (owner, field) = pair.as_str().split_once('.').unwrap_or_default();
        let owner = self.name_at(range.start..range.start + owner.trim_end().len());
        let field = self.name_at(range.end - field.trim_start().len()..range.end);
        if owner.text == "prev" { ExprKind::Prev(field) } else { ExprKind::Member(owner, field) }
    }

    fn list(&mut self, pair: Pair) -> Built<ExprKind> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let mut items = Vec::new();
        while let Some(part) = parts.next() {
            let item = self.expr(part)?;
            if let Some(clauses) = parts.optional(Rule::clauses) {
                return Ok(self.comprehension(item, clauses)?.kind);
            }
            items.push(item);
        }
        self.rise(1, span)?;
        Ok(ExprKind::List(items))
    }

    fn comprehension(&mut self, item: Expr, clauses: Pair) -> Built<Expr> {
        let span = item.span.to(self.span(&clauses));
        let clauses = self.clauses(clauses)?;
        self.rise(clauses.len(), span)?;
        Ok(Expr { kind: ExprKind::Comprehension(Box::new(item), clauses), span })
    }

    pub fn clauses(&mut self, pair: Pair) -> Built<Vec<Clause>> {
        let mut clauses = Vec::new();
        for clause in Parts::of(pair) {
            if clauses.len() == MAX_CHAIN {
                return Err(too_long(self.span(&clause), "binders and filters"));
            }
            let is_filter = clause.as_rule() == Rule::filter;
            let mut parts = Parts::of(clause);
            clauses.push(if is_filter {
                Clause::Filter(self.expr(parts.required())?)
            } else {
                Clause::Bind(self.pattern(parts.required()), self.expr(parts.required())?)
            });
        }
        Ok(clauses)
    }

    fn arguments(&mut self, pair: Pair) -> Built<Vec<Argument>> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let mut arguments = Vec::new();
        while let Some(part) = parts.next() {
            let mut argument = self.argument(part)?;
            if let Some(clauses) = parts.optional(Rule::clauses) {
                if let Some(key) = argument.key {
                    return Err(Diagnostic::error("`=` gives a name a value, and cannot come before `for`")
                        .at(key.span.to(argument.value.span))
                        .help("to compare, write `==`; to pass a list, write `name = [… for …]`"));
                }
                argument.value = self.comprehension(argument.value, clauses)?;
            }
            arguments.push(argument);
        }
        self.rise(1, span)?;
        Ok(arguments)
    }

    fn argument(&mut self, pair: Pair) -> Built<Argument> {
        let mut parts = Parts::of(pair);
        let first = parts.required();
        let (key, value) = match first.as_rule() {
            Rule::expr => (None, first),
            _ => (Some(self.key(first, &mut parts)?), parts.required()),
        };
        Ok(Argument { key, value: self.expr(value)? })
    }

    fn key(&mut self, pair: Pair, rest: &mut Parts) -> Built<Expr> {
        let text = pair.as_str();
        let key = self.primary(pair)?;
        match key.kind {
            ExprKind::Name(_) | ExprKind::Turn | ExprKind::Last | ExprKind::Opening | ExprKind::Prev(_) => {
                self.indexed(key, rest)
            }
            _ => Err(Diagnostic::error(format!("{} cannot be given a value", quoted(text)))
                .at(key.span)
                .help("you can set a param, a state variable, `turn`, `last`, `opening` or `prev.k`")),
        }
    }
}
