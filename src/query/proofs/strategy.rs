//! Writes the winning strategy as a block of the rule language, and has `wins_with` decide it.

use super::law::{Law, Promise, starts_with_first};
use super::source::{Speller, direct_questions, first_outcome, is_about_outcome, questions};
use crate::base::fuel::Fuel;
use crate::base::halt::Halt;
use crate::lang::rules::{Claim, Clause, Question};
use crate::prove::certificate::Certificate;
use crate::prove::{self, Attempt, Proof};
use crate::query::Job;

/// For each spelling of each player's claim.
const FUEL: Fuel = Fuel::seconds(2);
/// A claim that is longer than this has its condition on a line of its own.
const WIDTH: usize = 80;

/// Declarations to be added to the file.
pub struct StrategyBlock {
    pub text: String,
    /// Each player who has a strategy in it, and whether it also holds a proved claim that the strategy wins.
    pub players: Vec<(u8, bool)>,
    /// Where the theorem is about any number of heaps, the claims are about this many.
    pub heaps: Option<&'static str>,
}

/// What came of the claim that one player's strategy wins.
enum Trial {
    Proved(String),
    Refuted,
    Open,
}

struct Writer<'r> {
    speller: Speller<'r>,
    law: Option<Law<'r>>,
    promise: Option<Promise>,
    def: String,
}

/// A strategy is given without a proof by `wins_with` only where it follows from the theorem.
pub fn find<'r>(
    job: &'r Job<'r>,
    claim: &'r Claim,
    proof: &Proof,
    certificate: Option<&Certificate>,
) -> Option<StrategyBlock> {
    let asked = questions(job.rules, claim);
    if !asked.iter().any(|(question, _)| is_about_outcome(*question))
        || asked.iter().any(|(question, _)| matches!(question, Question::WinsWith(_)))
    {
        return None;
    }
    let speller = Speller { job, claim };
    let writer = Writer { speller, law: Law::of(speller), promise: Promise::of(speller), def: speller.fresh("losing") };
    let takes_turns = !job.program.facts(None).uses_again && !job.rules.is_puzzle();
    let certified = certificate.and_then(|it| writer.block(&it.losses()?, takes_turns && it.law.is_whole));
    certified.or_else(|| {
        let law = writer.law.as_ref()?;
        writer.block(&law.losses()?, law.is_complete() && proof.evidence.shows_an_end())
    })
}

impl Writer<'_> {
    fn block(&self, losses: &str, follows: bool) -> Option<StrategyBlock> {
        let (rules, def) = (self.speller.job.rules, folded(&format!("def {} = {losses}\n", self.def)));
        let heaps = self.heaps().map(|(word, _)| word);
        let (mut strategies, mut claims, mut players) = (String::new(), String::new(), Vec::new());
        let is_promised = |player: &u8| self.promise.as_ref().is_none_or(|promise| promise.player == *player);
        for player in (0..rules.players.len() as u8).filter(is_promised) {
            let name = self.speller.fresh(&format!("{}_plan", rules.players[usize::from(player)].to_lowercase()));
            let name = if strategies.contains(&format!(" {name} ")) { self.speller.fresh("other_plan") } else { name };
            let Some(strategy) = self.strategy(&name, player) else { continue };
            let declared = format!("{def}{strategy}");
            self.speller.job.program.extended(&declared)?;
            match self.trial(&declared, &name, player) {
                Trial::Proved(claim) if follows || heaps.is_none() => {
                    claims += &claim;
                    players.push((player, true));
                }
                Trial::Open if follows => players.push((player, false)),
                _ => continue,
            }
            strategies += &strategy;
        }
        let text = format!("{def}{strategies}{claims}");
        self.speller.job.program.extended(&text).filter(|_| !players.is_empty())?;
        Some(StrategyBlock { text, players, heaps })
    }

    /// `wins_with` has no proof for a list of any length, so a few heaps stand for it.
    fn heaps(&self) -> Option<(&'static str, &'static [&'static str])> {
        let clauses = &self.speller.claim.clauses;
        clauses.iter().find(|clause| matches!(clause, Clause::Lists { .. }))?;
        let is_alone = clauses.iter().filter_map(Clause::endless_slot).count() == 1;
        Some(if is_alone { ("three", &["a", "b", "c"]) } else { ("two", &["a", "b"]) })
    }

    /// `None` for a player who has no move.
    fn strategy(&self, name: &str, player: u8) -> Option<String> {
        let (job, def) = (self.speller.job, &self.def);
        let owner = &job.rules.players[usize::from(player)];
        let condition = match job.program.facts(None).uses_again {
            _ if job.rules.is_puzzle() => format!("not after({def})"),
            true => format!("after(if turn == {owner} then not {def} else {def})"),
            false => format!("after({def})"),
        };
        let mut entries = Vec::new();
        for rule in job.rules.moves.iter().filter(|rule| rule.player.is_none_or(|only| only == player)) {
            let entry = format!("{}: {condition}", rule.name);
            entries.extend((!entries.contains(&entry)).then_some(entry));
        }
        let head = format!("strategy {name} for {owner}");
        let line = format!("{head} {{ {} }}\n", entries.join("; "));
        let joint = if entries.join("; ").chars().count() + 4 <= WIDTH { "; " } else { "\n    " };
        let lines = || format!("{head} {{\n    {}\n}}\n", entries.join(joint));
        (!entries.is_empty()).then(|| if line.chars().count() <= WIDTH { line } else { lines() })
    }

    fn trial(&self, declared: &str, name: &str, player: u8) -> Trial {
        for claim in self.claims(name, player) {
            let attempt = self.speller.with_added(&format!("{declared}{claim}"), |job, claim| {
                // The file may have a def of its own in the place of a question.
                let is_meant = |(question, _): &(Question, _)| matches!(question, Question::WinsWith(_));
                let is_meant = direct_questions(claim).iter().any(is_meant);
                let allowance = FUEL * job.budget.effort;
                job.within(allowance, || is_meant.then(|| prove::claim(&job.goal(claim))).ok_or(Halt::Paused))
            });
            match attempt {
                Some(Ok(Attempt::Proved(_))) => return Trial::Proved(claim),
                Some(Ok(Attempt::Refuted(_) | Attempt::RefutedSomewhere(_))) => return Trial::Refuted,
                _ => {}
            }
        }
        Trial::Open
    }

    /// Ways to claim that the strategy wins wherever its player can, among the starts that the theorem is about.
    fn claims(&self, name: &str, player: u8) -> Vec<String> {
        let Speller { job, claim } = self.speller;
        let Some(asked) = self.law.as_ref().map(|law| law.asked).or_else(|| first_outcome(claim)) else {
            return Vec::new();
        };
        let (owner, overrides) = (&job.rules.players[usize::from(player)], self.speller.overrides(asked));
        // A file may have a def in the place of `winner`.
        let has_winner = job.rules.defs.iter().all(|def| def.name != "winner");
        let mut premises =
            Vec::from_iter(has_winner.then(|| Some(format!("winner({}) == {owner}", overrides.join(", ")))));
        if let Some(promise) = &self.promise {
            premises = vec![promise.premise.clone()];
        } else if let Some(law) = self.law.as_ref().filter(|_| starts_with_first(job, asked)) {
            // A claim that states the law is quicker to prove, but a long one is hard to read.
            let premise = law.premise(player == 0);
            premises.insert(if premise.chars().count() <= WIDTH / 2 { 0 } else { premises.len() }, Some(premise));
        }
        let heaps: Vec<String> =
            self.heaps().iter().flat_map(|(_, names)| *names).map(|name| self.speller.fresh(name)).collect();
        let few = |list: &str, items: String| {
            let each: Vec<String> = heaps.iter().map(|heap| format!("{heap} in {items}, ")).collect();
            format!("{}{list} in [[{}]]", each.concat(), heaps.join(", "))
        };

        let text = match (self.heaps(), &self.promise) {
            (Some((word, _)), _) => format!("{name} wins with {word} heaps"),
            (_, Some(_)) => format!("{name} wins for {owner}"),
            _ => format!("{name} wins when {owner} can"),
        };
        let head = format!("claim \"{text}\" {}:", self.speller.binders(&few));
        let wins = format!("wins_with({})", [vec![name.to_string()], overrides].concat().join(", "));
        let written = |premise: &Option<String>| {
            let body = premise.as_ref().map_or(wins.clone(), |premise| format!("{premise} => {wins}"));
            match premise {
                _ if head.chars().count() + body.chars().count() < WIDTH => format!("{head} {body}\n"),
                Some(premise) if body.chars().count() + 4 > WIDTH => format!("{head}\n    {premise}\n    => {wins}\n"),
                _ => format!("{head}\n    {body}\n"),
            }
        };
        premises.iter().map(written).collect()
    }
}

/// A long declaration, broken before each `or` that is outside all brackets.
fn folded(text: &str) -> String {
    if text.chars().count() <= WIDTH || text.contains(['#', '\r', '"', '“']) {
        return text.into();
    }
    let (mut out, mut depth) = (String::new(), 0);
    for part in text.split_inclusive(" or ") {
        depth += part.matches(['(', '[']).count() as i64 - part.matches([')', ']']).count() as i64;
        match part.strip_suffix(" or ") {
            Some(before) if depth == 0 => out.extend([before, "\n    or "]),
            _ => out += part,
        }
    }
    out
}
