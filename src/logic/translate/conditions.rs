//! Works a long condition out as one set, so that its forks do not multiply with those of what follows.

use super::{Digits, Forking, Try};
use crate::base::deep;
use crate::ir::{Expr, Kind, Operator};
use crate::lang::rules::Builtin;
use crate::logic::symbolic::{Evaluator, Theory};

/// A condition that may fork more often than this is merged.
const PLAIN_FORKS: usize = 2;

impl Evaluator<'_, Digits<'_>> {
    pub(super) fn merged_truth(&mut self, expr: &Expr) -> Try<bool> {
        match self.forks_in(expr)? {
            Some(forks) if forks > PLAIN_FORKS => self.can(&mut |this| Ok(this.eval(expr)?.truth())),
            _ => Ok(self.eval(expr)?.truth()),
        }
    }

    /// About how often the expression forks. `None` if it may suppose an answer, which must stay on its own fork, or
    /// calls a def whose results are best remembered.
    fn forks_in(&mut self, expr: &Expr) -> Try<Option<usize>> {
        let (mut forks, mut inner) = (0, expr.kind.operands());
        match &expr.kind {
            Kind::Ask(..) | Kind::Function(Builtin::InRecurrence, _) => return Ok(None),
            Kind::Call(def, ..) if self.rules.defs[*def].recursive => return Ok(None),
            Kind::Call(def, ..) => inner.push(&self.game.defs[*def].expr),
            Kind::Compare(..) => forks = 1,
            Kind::Arithmetic(Operator::Remainder, ..) | Kind::Function(..) | Kind::Fold(..) => forks = 2,
            _ => {}
        }
        self.theory.spend(inner.len() as u64 / 2)?;
        for part in inner {
            let Some(more) = deep(|| self.forks_in(part))? else { return Ok(None) };
            forks += more;
        }
        Ok(Some(forks))
    }
}
