//! The rules, as the file gives them, and how the game is played.

use super::wording::{paragraph, settings};
use crate::base::diagnostic::Span;
use crate::base::words::listed;
use crate::lang::rules::{
    Body, Claim, Clause, Domain, Expr, ExprKind, GameResult, Question, Reads, Rules, StatementKind, Target, Type,
};
use crate::lang::syntax::{parse_file, starts_comment, tree::DeclarationKind};
use crate::query::{Job, Program};
use crate::render::paper::Block;
use crate::render::words::player;

pub fn section(job: &Job<'_>, claims: &[&Claim]) -> Vec<Block> {
    let mut blocks = vec![Block::Heading(1, "The rules".into()), Block::Code(lines(job.program, claims))];
    let changes = (!job.given.is_empty()).then(|| {
        format!(
            "Wherever a statement below does not say otherwise, the game is played with {}.",
            settings(job.rules, &job.given)
        )
    });
    let sentences = [changes, Some(turns(job)), Some(moves(job.rules)), Some(ending(job)), Some(meaning(job))];
    blocks.push(paragraph(
        sentences.into_iter().flatten().filter(|it| !it.is_empty()).collect::<Vec<String>>().join(" "),
    ));
    blocks
}

/// The declarations that play or the claims need, each with the comment on its last line.
pub fn lines(program: &Program, claims: &[&Claim]) -> String {
    let (text, (defs, strategies)) = (&program.source.text, used(program.rules(), claims));
    let holds = |outer: Span, inner: Span| outer.start <= inner.start && inner.start < outer.end;
    let mut out = Vec::new();
    for declaration in parse_file(text).unwrap_or_default() {
        let is_needed = match &declaration.kind {
            DeclarationKind::Def { .. } | DeclarationKind::Permutation { .. } => {
                defs.iter().any(|span| holds(declaration.span, *span))
            }
            DeclarationKind::Strategy { name, .. } => strategies.contains(&name.text.as_str()),
            DeclarationKind::Game(_) | DeclarationKind::Claim { .. } => false,
            DeclarationKind::View { .. } | DeclarationKind::Symmetry { .. } => false,
            _ => true,
        };
        let after = text.get(declaration.span.end as usize..).and_then(|rest| rest.split(['\n', '\r']).next());
        let comment = after.filter(|after| after.trim_start().starts_with(starts_comment)).unwrap_or_default();
        out.extend(text.get(declaration.span.range()).filter(|_| is_needed).map(|own| format!("{own}{comment}\n")));
    }
    out.concat()
}

/// Where the defs that they use are declared, and the names of the strategies.
fn used<'r>(rules: &'r Rules, claims: &[&'r Claim]) -> (Vec<Span>, Vec<&'r str>) {
    let mut left: Vec<&Expr> = rules.params.iter().map(|param| &param.value.expr).collect();
    for variable in &rules.state {
        left.push(&variable.start.expr);
        if let Domain::Between(low, high) = variable.domain.leaves() {
            left.extend([low, high].map(|bound: &Body| &bound.expr));
        }
    }
    rules.moves.iter().for_each(|rule| rule.each_expr(&mut |expr| left.push(expr)));
    for end in &rules.ends {
        left.push(&end.condition);
        if let GameResult::Wins(who) | GameResult::Loses(who) = &end.result {
            left.push(who);
        }
    }
    left.extend(claims.iter().flat_map(|claim| claim.clauses.iter().map(Clause::expr).chain([&claim.body.expr])));
    let (mut seen, mut strategies) = (vec![false; rules.defs.len()], Vec::new());
    while let Some(expr) = left.pop() {
        expr.walk(&mut |inner| match inner.kind {
            ExprKind::Call(def, _) if !std::mem::replace(&mut seen[def], true) => left.push(&rules.defs[def].body.expr),
            ExprKind::Ask(Question::WinsWith(index), _)
                if !strategies.contains(&rules.strategies[index].name.as_str()) =>
            {
                strategies.push(rules.strategies[index].name.as_str());
                left.extend(rules.strategies[index].allows.iter().flatten().map(|body| &body.expr));
            }
            _ => {}
        });
    }
    (rules.defs.iter().zip(seen).filter(|(_, seen)| *seen).map(|(def, _)| def.span).collect(), strategies)
}

fn turns(job: &Job<'_>) -> String {
    let rules = job.rules;
    if rules.is_puzzle() {
        return "This is a puzzle: one player makes every move.".into();
    }
    let [first, second] = [0, 1].map(|index| player(rules, Some(index)));
    let mut sentence = match (first, second) {
        ("First", "Second") => "Two players, First and Second, take turns".into(),
        _ => format!("{first} and {second} take turns"),
    };
    if !job.is_given(Target::Turn) {
        sentence += &format!(", and {first} begins");
    }
    if job.program.facts(None).uses_again {
        sentence += "; but after `again` the same player moves once more";
    }
    sentence + "."
}

/// What the lines leave unsaid about the moves.
fn moves(rules: &Rules) -> String {
    let (mut reads, mut lenient, mut requires) = (Reads::default(), None, false);
    for rule in &rules.moves {
        rule.each_statement(&mut |statement| requires |= matches!(statement.kind, StatementKind::Require(_)));
        rule.each_expr(&mut |expr| {
            reads.add(expr, &rules.defs);
            expr.walk(&mut |inner| {
                lenient = lenient.or(if let ExprKind::Prev { argument, soft: true } = inner.kind {
                    Some(argument)
                } else {
                    None
                })
            });
        });
    }
    rules.ends.iter().for_each(|end| reads.add(&end.condition, &rules.defs));
    let naturals = rules.state.iter().filter(|variable| matches!(variable.domain.leaves(), Domain::Nat));
    let names = naturals.map(|it| format!("{}${}$", if it.ty == Type::Int { "" } else { "an item of " }, it.name));
    let negative = Some(listed(&names.collect::<Vec<String>>(), "or")).filter(|names| !names.is_empty());
    let bars = requires.then(|| "one of its `require` lines is false".to_string());
    let bars: Vec<String> =
        bars.into_iter().chain(negative.map(|names| format!("it would make {names} negative"))).collect();
    let mut sentences = Vec::new();
    sentences.extend((!bars.is_empty()).then(|| format!("A move is not allowed if {}.", bars.join(", or if "))));
    if let Some(name) = lenient.or(reads.prev.first().copied()).map(|argument| &rules.arguments[argument].name) {
        let missing =
            if lenient.is_some() { "; where there is none, a `require` ignores a condition on it" } else { "" };
        sentences.push(format!("`prev.{name}` is the `{name}` of the move before{missing}."));
    }
    let words = [
        (reads.turn, "`turn` is the player to move"),
        (reads.last, "`last` is the player who has just moved"),
        (reads.opening, "`opening` is true until the first move is made"),
    ];
    let words: Vec<&str> = words.iter().filter(|(is_read, _)| *is_read).map(|(_, meaning)| *meaning).collect();
    sentences.extend((!words.is_empty()).then(|| listed(&words, "and") + "."));
    sentences.join(" ")
}

fn ending(job: &Job<'_>) -> String {
    let rules = job.rules;
    if rules.for_points {
        return "When the game ends, the points decide it.".into();
    }
    let stuck = rules.ends.iter().position(|end| matches!(end.condition.kind, ExprKind::Stuck));
    let again = job.program.facts(None).uses_again;
    let for_stuck = |wins: bool, who: &Expr| match who.kind {
        ExprKind::Turn => Some(wins),
        ExprKind::Last if !again => Some(!wins),
        _ => None,
    };
    let stuck_wins = match (rules.ends.len(), rules.ends.first().filter(|_| stuck == Some(0)).map(|end| &end.result)) {
        _ if rules.is_puzzle() => {
            return "It ends at the first `when` line that is true, or when no move is left.".into();
        }
        (0, _) => Some(false),
        (1, Some(GameResult::Wins(who))) => for_stuck(true, who),
        (1, Some(GameResult::Loses(who))) => for_stuck(false, who),
        _ => None,
    };
    match (stuck_wins, stuck) {
        (Some(false), _) => "Whoever cannot move loses.",
        (Some(true), _) => "Whoever cannot move wins.",
        (None, Some(_)) => {
            "The first `when` line that is true ends the game; `stuck` means that the player to move has no move."
        }
        (None, None) => "The first `when` line that is true ends the game; if none is, whoever cannot move loses.",
    }
    .into()
}

fn meaning(job: &Job<'_>) -> String {
    let wins = "We say that a player wins if they can force a win, whatever the other does; the other then loses. ";
    format!("{}All numbers are whole numbers.", if job.rules.is_puzzle() { "" } else { wins })
}
