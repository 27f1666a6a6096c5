//! Reads a claim's parts, and spells them again for further claims in the same file.

use crate::base::diagnostic::Span;
use crate::lang::rules::{Claim, Clause, Expr, ExprKind, Pattern, Question, Rules, Slot, Target};
use crate::lang::syntax::{self, tree};
use crate::query::Job;

/// A question and its overrides.
pub type Asked<'r> = (Question, &'r [(Target, Expr)]);

/// Every question that the claim may ask, also through defs.
pub fn questions<'r>(rules: &'r Rules, claim: &'r Claim) -> Vec<Asked<'r>> {
    let mut left: Vec<&Expr> = claim.clauses.iter().map(Clause::expr).chain([&claim.body.expr]).collect();
    let (mut seen, mut found) = (vec![false; rules.defs.len()], Vec::new());
    while let Some(expr) = left.pop() {
        expr.walk(&mut |inner| match &inner.kind {
            ExprKind::Ask(question, overrides) => found.push((*question, &overrides[..])),
            ExprKind::Call(def, _) if !std::mem::replace(&mut seen[*def], true) => {
                left.push(&rules.defs[*def].body.expr)
            }
            _ => {}
        });
    }
    found
}

/// The questions in the claim's condition whose overrides read no local name but its binders.
pub fn direct_questions(claim: &Claim) -> Vec<Asked<'_>> {
    let (mut found, is_binder) = (Vec::new(), |slot: &Slot| claim.binders.iter().any(|(_, other)| other == slot));
    claim.body.expr.walk(&mut |inner| {
        if let ExprKind::Ask(question, overrides) = &inner.kind
            && overrides.iter().all(|(_, value)| locals(value).iter().all(is_binder))
        {
            found.push((*question, &overrides[..]));
        }
    });
    found
}

pub fn is_about_outcome(question: Question) -> bool {
    matches!(question, Question::Wins | Question::Loses | Question::Draws | Question::Winner)
}

/// The overrides of the first direct question about who wins.
pub fn first_outcome(claim: &Claim) -> Option<&[(Target, Expr)]> {
    direct_questions(claim).into_iter().find(|(question, _)| is_about_outcome(*question)).map(|(_, asked)| asked)
}

pub fn locals(expr: &Expr) -> Vec<Slot> {
    let mut slots = Vec::new();
    expr.walk(&mut |inner| slots.extend(if let ExprKind::Local(slot) = inner.kind { Some(slot) } else { None }));
    slots
}

/// One claim of a job's file, as text.
#[derive(Clone, Copy)]
pub struct Speller<'r> {
    pub job: &'r Job<'r>,
    pub claim: &'r Claim,
}

impl<'r> Speller<'r> {
    /// On one line, unless a comment or a text in quotes would suffer.
    pub fn text(self, span: Span) -> String {
        let text = self.job.program.source.text.get(span.range()).unwrap_or_default();
        if text.contains(['#', '＃', '"', '“']) {
            text.into()
        } else {
            text.split_whitespace().collect::<Vec<_>>().join(" ")
        }
    }

    pub fn binder(self, slot: Slot) -> Option<&'r str> {
        self.claim.binders.iter().find(|(_, other)| *other == slot).map(|(name, _)| name.as_str())
    }

    pub fn pattern(self, pattern: &Pattern) -> String {
        match pattern {
            Pattern::Slot(slot) => self.binder(*slot).unwrap_or_default().into(),
            Pattern::List(_, span) => self.text(*span),
        }
    }

    /// `for m in 1.., n in 0.. if n > m`. What stands for a binder over lists is up to `lists`, which gets its
    /// name and the range of its items.
    pub fn binders(self, lists: &dyn Fn(&str, String) -> String) -> String {
        let mut out = String::new();
        for clause in &self.claim.clauses {
            let (name, text) =
                (clause.endless_slot().and_then(|slot| self.binder(slot)), self.text(clause.expr().span));
            let (name, joint) = (name.unwrap_or_default(), if out.is_empty() { "for" } else { "," });
            out += &match clause {
                Clause::Filter(_) => format!(" if {text}"),
                Clause::Bind(pattern, _) => format!("{joint} {} in {text}", self.pattern(pattern)),
                Clause::Endless(..) => format!("{joint} {name} in {text}.."),
                Clause::Lists { is_endless: true, .. } => format!("{joint} {}", lists(name, text + "..")),
                Clause::Lists { .. } => format!("{joint} {}", lists(name, text)),
            };
        }
        out
    }

    /// The `i` and `j` of the `f(… for i in …, j in …)` at `span`.
    pub fn looped_names(self, span: Span) -> Option<Vec<String>> {
        let tree::ExprKind::Call(_, args) = syntax::parse_expression(&self.text(span)).ok()?.kind else { return None };
        let tree::ExprKind::Comprehension(_, clauses) = &args.first()?.value.kind else { return None };
        let name = |clause: &tree::Clause| {
            if let tree::Clause::Bind(pattern, _) = clause { Some(pattern.text()) } else { None }
        };
        Some(clauses.iter().filter_map(name).collect())
    }

    /// Each as it stands in a question: `pile`, `m = 5`.
    pub fn overrides(self, asked: &[(Target, Expr)]) -> Vec<String> {
        let one = |(target, value): &(Target, Expr)| match self.job.rules.target_name(*target) {
            name if self.is_namesake(*target, value) => name,
            name => format!("{name} = {}", self.text(value.span)),
        };
        asked.iter().map(one).collect()
    }

    /// Whether the value is the binder that has the target's name.
    pub fn is_namesake(self, target: Target, value: &Expr) -> bool {
        let name = self.job.rules.target_name(target);
        matches!(value.kind, ExprKind::Local(slot) if self.binder(slot) == Some(&name))
    }

    /// `wanted`, with a number after it if the file has that name for anything.
    pub fn fresh(self, wanted: &str) -> String {
        let rules = self.job.rules;
        let mut taken: Vec<&String> = rules.arguments.iter().map(|argument| &argument.name).collect();
        taken.extend(rules.strategies.iter().map(|strategy| &strategy.name));
        taken.extend(self.claim.binders.iter().map(|(name, _)| name));
        crate::query::pattern::fresh_beside(rules, &taken, wanted)
    }

    /// Gives `work` the last claim of the file with `added` at its end, under the job's overrides. `None` if that
    /// file is refused, or `added` does not hold exactly one claim.
    pub fn with_added<T>(self, added: &str, work: impl for<'p> FnOnce(&'p Job<'p>, &'p Claim) -> T) -> Option<T> {
        let program = self.job.program.extended(added)?;
        let job = Job::new(&program, self.job.given.clone(), self.job.setup);
        let [claim] = program.rules().claims.get(self.job.rules.claims.len()..)? else { return None };
        Some(work(&job, claim))
    }
}
