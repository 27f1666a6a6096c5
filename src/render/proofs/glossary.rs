//! What a reader needs to know of the words and signs in a theorem.

use super::theorem::Wording;
use super::wording::{marked, settings};
use crate::base::words::listed;
use crate::lang::rules::{Builtin, ExprKind, Question, Target};
use crate::query::proofs::questions;
use crate::render::paper::{Phrase, Prose};
use crate::render::words::player;

/// Each applies where a formula holds its first text.
const SIGNS: [(&str, &str); 13] = [
    (" mod ", "$a mod b$ is the remainder of $a$ divided by $b$"),
    ("⌊", "$⌊a⌋$ is $a$ rounded down"),
    (" xor ", "$a xor b$ is the nim-sum of $a$ and $b$: their sum in binary, without carrying"),
    ("nim_sum(", "$nim_sum$ adds numbers in binary, without carrying"),
    ("floor_phi(", "$floor_phi(a)$ is $a$ times the golden ratio 1.618…, rounded down"),
    ("isqrt(", "$isqrt(a)$ is the square root of $a$, rounded down"),
    ("sorted(", "$sorted$ puts a list in rising order"),
    (
        "in_recurrence(",
        "$in_recurrence(n, first, lag)$ says that $n$ is a term of the sequence that begins with the list $first$ and \
         goes on by $a(i) = a(i − 1) + a(i − lag)$",
    ),
    ("grundy(", "$grundy(…)$ is the Grundy value of the start, changed as the brackets say"),
    ("loses(", "$loses(…)$ says that the player to move loses from the start, changed as the brackets say"),
    ("wins(", "$wins(…)$ says that the player to move wins from the start, changed as the brackets say"),
    ("best(", "$best(…)$ lists the values that a move's argument has in the best moves"),
    ("best_options(", "$best_options(…)$ counts the best moves"),
];

/// Empty if there is nothing to say.
pub fn notes(wording: Wording<'_>, theorem: &Prose) -> Prose {
    let sentences = [start(wording), values(wording), signs(wording, theorem)];
    marked(sentences.into_iter().flatten().collect::<Vec<String>>().join(" "))
}

/// How the rest of the position starts.
fn start(wording: Wording<'_>) -> Option<String> {
    let (job, rules) = (wording.speller.job, wording.rules);
    let asked = Some(questions(rules, wording.speller.claim)).filter(|asked| !asked.is_empty())?;
    let is_set = |target: Target| asked.iter().any(|(_, asked)| asked.iter().any(|(other, _)| other.whole() == target));
    let is_named = |target: Target| asked.iter().all(|(_, asked)| asked.iter().any(|(other, _)| *other == target));
    let facts = job.program.facts(None);
    let mut history = [Target::Last, Target::Opening].into_iter().chain((0..rules.arguments.len()).map(Target::Prev));
    let is_fresh = !history.any(|target| is_set(target) || job.is_given(target));
    let mut parts = Vec::new();
    if is_fresh && (facts.keeps_opening || !facts.keeps_prev.is_empty()) {
        parts.push("no move has been made yet".to_string());
    }
    if facts.keeps_turn && !is_set(Target::Turn) && !job.is_given(Target::Turn) {
        parts.push(format!("{} is to move", player(rules, Some(0))));
    }
    let others: Vec<usize> = (0..rules.state.len()).filter(|index| !is_set(Target::State(*index))).collect();
    if !others.is_empty() && (0..rules.state.len()).any(|index| is_named(Target::State(index))) {
        let names: Vec<String> = others.iter().map(|index| format!("${}$", rules.state[*index].name)).collect();
        let start = if names.len() == 1 { "starts" } else { "start" };
        parts.push(format!("{} {start} as above", listed(&names, "and")));
    }
    (!parts.is_empty()).then(|| format!("In the positions meant, {}.", listed(&parts, "and")))
}

/// The params that a formula reads, or that play reads and no question sets.
fn values(wording: Wording<'_>) -> Option<String> {
    let (job, claim) = (wording.speller.job, wording.speller.claim);
    let (interp, reads) = (job.goal(claim).start().ok()?, wording.reads());
    let is_bound = |target: &Target| claim.binders.iter().any(|(name, _)| *name == job.rules.target_name(*target));
    let params = reads.params.iter().map(|index| (Target::Param(*index), interp.params()[*index].clone()));
    let state = reads.state.iter().map(|index| (Target::State(*index), interp.position.state[*index].clone()));
    let read: Vec<_> = params.chain(state).filter(|(target, _)| !is_bound(target)).collect();
    (!read.is_empty()).then(|| format!("The formulas have {}.", settings(job.rules, &read)))
}

fn signs(wording: Wording<'_>, theorem: &Prose) -> Option<String> {
    let rules = wording.rules;
    let is_written = |sign: &str| {
        let holds = |text: &str| {
            let is_name = |c: char| c.is_alphanumeric() || c == '_';
            text.match_indices(sign).any(|(at, _)| !sign.starts_with(is_name) || !text[..at].ends_with(is_name))
        };
        let is_own = rules.defs.iter().any(|def| sign.strip_suffix('(') == Some(&def.name));
        !is_own
            && theorem.0.iter().any(|phrase| matches!(phrase, Phrase::Math(text) | Phrase::Code(text) if holds(text)))
    };
    let mut meanings: Vec<String> = SIGNS.iter().filter(|(sign, _)| is_written(sign)).map(|it| it.1.into()).collect();
    wording.speller.claim.body.expr.walk(&mut |inner| {
        let meaning = match &inner.kind {
            ExprKind::Builtin(Builtin::IsPower, _) => "the powers begin with 1".into(),
            ExprKind::Call(def, _) if matches!(rules.defs[*def].body.expr.kind, ExprKind::Ask(Question::Grundy, _)) => {
                format!("${}$ is the Grundy value of the position that its `def` names", rules.defs[*def].name)
            }
            _ => return,
        };
        meanings.extend((!meanings.contains(&meaning)).then_some(meaning));
    });
    (!meanings.is_empty()).then(|| format!("Here {}.", meanings.join("; ")))
}
