//! The declarations of a file.

use super::build::{Built, Parts, TreeBuilder};
use super::grammar::{Pair, Pairs, Rule};
use super::limits::{MAX_NESTING, too_deep};
use super::tokens::quoted;
use super::tree::{Declaration, DeclarationKind, Domain, ExprKind, GameResult, MoveArg, Name, Pattern};
use crate::base::diagnostic::Diagnostic;

impl TreeBuilder<'_> {
    pub fn declaration(&mut self, pairs: Pairs) -> Built<Declaration> {
        let pair = Parts::new(pairs).required();
        let (rule, span) = (pair.as_rule(), self.span(&pair));
        let mut parts = Parts::of(pair);
        let kind = match rule {
            Rule::game => DeclarationKind::Game(self.string(&parts.required())?),
            Rule::players => DeclarationKind::Players(parts.map(|part| self.name(part)).collect()),
            Rule::param => {
                DeclarationKind::Param { name: self.name(parts.required()), value: self.expr(parts.required())? }
            }
            Rule::state => DeclarationKind::State {
                name: self.name(parts.required()),
                domain: parts.optional(Rule::domain).map(|domain| self.domain(domain)).transpose()?,
                value: self.expr(parts.required())?,
            },
            Rule::def => DeclarationKind::Def {
                name: self.name(parts.required()),
                args: self.names(&mut parts),
                body: self.expr(parts.required())?,
            },
            Rule::permutation => DeclarationKind::Permutation {
                name: self.name(parts.required()),
                args: self.names(&mut parts),
                size: self.expr(parts.required())?,
                place: self.name(parts.required()),
                image: self.expr(parts.required())?,
            },
            Rule::move_rule => DeclarationKind::Move {
                name: self.name(parts.required()),
                args: parts.optional(Rule::move_args).map_or(Ok(Vec::new()), |args| self.move_args(args))?,
                player: parts.optional(Rule::name).map(|player| self.name(player)),
                body: self.block(parts.required())?,
            },
            Rule::when => {
                let condition = self.expr(parts.required())?;
                let result = parts.required();
                DeclarationKind::When { condition, result_span: self.span(&result), result: self.result(result)? }
            }
            Rule::symmetry => DeclarationKind::Symmetry {
                lists: std::iter::from_fn(|| parts.optional(Rule::name)).map(|list| self.name(list)).collect(),
                permutations: parts.map(|permutation| self.expr(permutation)).collect::<Built<_>>()?,
            },
            Rule::claim => self.claim(parts)?,
            Rule::view => DeclarationKind::View {
                kind: self.name(parts.required()),
                parts: Parts::of(parts.required()).map(|part| self.expr(part)).collect::<Built<_>>()?,
            },
            _ => self.strategy(parts)?,
        };
        Ok(Declaration { kind, span })
    }

    fn names(&self, parts: &mut Parts) -> Option<Vec<Name>> {
        parts.optional(Rule::names).map(|names| Parts::of(names).map(|part| self.name(part)).collect())
    }

    fn domain(&mut self, pair: Pair) -> Built<Domain> {
        let mut parts = Parts::of(pair);
        let mut lists = 0;
        while let Some(list) = parts.optional(Rule::list_of) {
            if lists == MAX_NESTING {
                return Err(too_deep(self.span(&list)));
            }
            lists += 1;
        }
        let pair = parts.required();
        let text = pair.as_str().trim_end();
        let written = self.expr(pair)?;
        let item = match (text, written.kind) {
            ("nat", _) => Domain::Nat,
            ("int", _) => Domain::Int,
            ("bool", _) => Domain::Bool,
            ("heaps", _) => Domain::Heaps,
            (_, ExprKind::Range(low, Some(high))) => Domain::Between(*low, *high),
            _ => {
                return Err(Diagnostic::error(format!("{} is not a type", quoted(text)))
                    .at(written.span)
                    .help("a type is `nat`, `int`, `bool`, `heaps`, a range such as `0..9`, or `list of` a type"));
            }
        };
        Ok((0..lists).fold(item, |item, _| Domain::List(Box::new(item))))
    }

    fn move_args(&mut self, pair: Pair) -> Built<Vec<MoveArg>> {
        Parts::of(pair)
            .map(|arg| {
                let mut parts = Parts::of(arg);
                match (self.pattern(parts.required()), parts.optional(Rule::name).map(|name| self.name(name))) {
                    (pattern, None) => Ok(MoveArg::In { pattern, list: self.expr(parts.required())? }),
                    (Pattern::Name(name), Some(variable)) => Ok(MoveArg::From { name, variable }),
                    (ref pattern @ Pattern::List(_, span), Some(Name { text, .. })) => {
                        let help = format!(
                            "to change the element, write `item from {text}`, and `let {} = item` in the move; \
                             only to read it, write `in`",
                            pattern.text()
                        );
                        Err(Diagnostic::error("`from` gives one name to a whole element").at(span).help(help))
                    }
                }
            })
            .collect()
    }

    fn result(&mut self, pair: Pair) -> Built<GameResult> {
        let mut parts = Parts::of(pair);
        let first = parts.required();
        Ok(match parts.next().as_ref().unwrap_or(&first).as_str() {
            "wins" => GameResult::Wins(self.expr(first)?),
            "loses" => GameResult::Loses(self.expr(first)?),
            "draw" => GameResult::Draw,
            "solved" => GameResult::Solved,
            _ => GameResult::MostPoints,
        })
    }

    fn claim(&mut self, mut parts: Parts) -> Built<DeclarationKind> {
        let expects_counterexample = parts.required().as_str() == "refute";
        let text = parts.required();
        Ok(DeclarationKind::Claim {
            text: self.string(&text)?,
            text_span: self.span(&text),
            expects_counterexample,
            clauses: parts.optional(Rule::clauses).map_or(Ok(Vec::new()), |clauses| self.clauses(clauses))?,
            body: self.expr(parts.required())?,
        })
    }

    fn strategy(&mut self, mut parts: Parts) -> Built<DeclarationKind> {
        Ok(DeclarationKind::Strategy {
            name: self.name(parts.required()),
            player: self.name(parts.required()),
            allows: parts
                .map(Parts::of)
                .map(|mut allow| Ok((self.name(allow.required()), self.expr(allow.required())?)))
                .collect::<Built<_>>()?,
        })
    }
}
