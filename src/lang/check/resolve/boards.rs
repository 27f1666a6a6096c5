//! Resolves boards typed as text.

use super::Resolver;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::lang::check::boards::{Layout, Symbols, USAGE};
use crate::lang::rules::{Expr, ExprKind};
use crate::lang::syntax::tree::{self, Argument, ExprKind as Written, Name, Text};

impl Resolver<'_> {
    /// A call of `cells` or `rows`.
    pub(super) fn board(&mut self, name: &Name, layout: Layout, args: &[Argument], span: Span) -> ExprKind {
        let texts = args.iter().map(|arg| match arg {
            Argument { key: None, value: tree::Expr { kind: Written::Text(text), .. } } => Some(text),
            _ => None,
        });
        let needs = |what: &str| Diagnostic::error(format!("`{}` needs {what}", name.text)).at(span).help(USAGE);
        let board = match texts.collect::<Option<Vec<&Text>>>().as_deref() {
            Some([text, symbols]) => Symbols::read(symbols).and_then(|symbols| symbols.board(text, layout, span)),
            Some([text]) => match self.names.only_symbols() {
                Some(symbols) => symbols.board(text, layout, span),
                None => Err(needs("to be told the symbols")),
            },
            _ => Err(needs("a board and its symbols, each written out in quotes")),
        };
        self.or_reported(board, span)
    }

    /// The value that an override gives to `key`. Text is a board if the name is declared as one.
    pub(super) fn override_value(&mut self, key: Option<&tree::Expr>, value: &tree::Expr) -> Expr {
        let Some((board, text)) = self.names.typed_board(key, value) else { return self.expr(value) };
        let span = value.span;
        Expr { kind: self.or_reported(board.symbols.board(text, board.layout, span), span), span }
    }

    fn or_reported(&mut self, board: Result<ExprKind, Diagnostic>, span: Span) -> ExprKind {
        board.unwrap_or_else(|problem| {
            self.problems.add(problem);
            self.unknown(span)
        })
    }
}
