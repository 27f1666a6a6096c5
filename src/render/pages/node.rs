//! Positions as a page plays them: each with its player, its picture and what is known of it.

use serde_json::{Value as Json, json};

use super::picture::pictures;
use super::rounds::in_rounds;
use crate::base::fuel::Fuel;
use crate::base::halt::{Halt, Run};
use crate::base::limits::Limit;
use crate::interp::{Interpreter, Outcome, Position, Step, Value};
use crate::lang::facts::Keep;
use crate::lang::rules::{Choice, Domain, Rules};
use crate::query::teach::guide::{Guide, Stage};
use crate::query::{Program, Spot};
use crate::solve::{Answer, Property};

/// A longer list is written out in brief, not drawn.
const MAX_DRAWN_ITEMS: u64 = 400;

#[derive(Clone)]
pub struct PagePosition {
    pub stage: Stage,
    is_over: bool,
    /// For the player to move. In a game for points it is the sign of the margin from here on.
    outcome: Option<Outcome>,
    /// The margin in a game for points, and else the plies.
    measure: Option<i64>,
}

pub struct PageMove {
    pub text: String,
    pub score: i64,
    /// `None` where the move overflows.
    pub to: Option<Stage>,
}

/// The first legal moves, at most `most` and with about `bytes` in all, and whether there are more.
pub fn moves(guide: &mut Guide<'_>, from: &Stage, most: usize, mut bytes: usize) -> Run<(Vec<PageMove>, bool)> {
    let (rules, mut edges, mut more) = (guide.job.rules, Vec::new(), false);
    guide.spot(from)?.lister.expand(&from.position, &mut |chosen, Step { to, again, score }| {
        more = edges.len() >= most || bytes == 0;
        if !more {
            bytes = bytes.saturating_sub(to.as_ref().map_or(0, Position::bytes));
            let to = to.map(|position| Stage { position, turn: if again { from.turn } else { 1 - from.turn } });
            edges.push(PageMove { text: chosen.describe(rules), score, to });
        }
        Ok(!more)
    })?;
    Ok((edges, more))
}

impl PagePosition {
    pub fn new(stage: Stage) -> PagePosition {
        PagePosition { stage, is_over: false, outcome: None, measure: None }
    }

    /// Finds whether the game is over here, and the outcome if so.
    pub fn apply_ends(&mut self, guide: &mut Guide<'_>) -> Run<()> {
        if let Some(outcome) = guide.end(&self.stage)? {
            (self.is_over, self.outcome, self.measure) = (true, Some(outcome), Some(0));
        }
        Ok(())
    }

    fn json(&self, lister: &Interpreter<'_>, picture: Json) -> Json {
        let (rules, Stage { position, turn }) = (lister.rules, &self.stage);
        let mut node = json!({"turn": turn, "state": position.state.iter().map(value).collect::<Json>()});
        let prev = rules.arguments.iter().zip(&position.prev).zip(&lister.facts.keeps_prev);
        let mut memory: Vec<String> = prev
            .filter(|(_, keep)| **keep == Keep::Value)
            .filter_map(|((argument, value), _)| Some(format!("prev.{} = {}", argument.name, value.as_ref()?.brief())))
            .collect();
        memory.extend(position.opening.then(|| "no move made yet".into()));
        put(&mut node, "memory", (!memory.is_empty()).then(|| memory.join(", ")));
        put(&mut node, "over", self.is_over.then_some(true));
        put(&mut node, "picture", picture);
        self.tell(rules, &mut node);
        node
    }

    /// Adds what is known of its outcome to its JSON.
    pub fn tell(&self, rules: &Rules, node: &mut Json) {
        put(node, "outcome", self.outcome.map(Outcome::name));
        put(node, if rules.for_points { "margin" } else { "plies" }, self.measure.map(|number| number.to_string()));
    }
}

/// Leaves a null out, which keeps an exported page small.
fn put(object: &mut Json, key: &str, value: impl Into<Json>) {
    let value = value.into();
    if !value.is_null() {
        object[key] = value;
    }
}

/// Finds the nodes' outcomes, or their margins. Returns a limit that left some unknown.
pub fn solve(guide: &mut Guide<'_>, nodes: &mut [PagePosition]) -> Run<Option<Limit>> {
    in_rounds(nodes.len(), |index, effort| {
        let node = &mut nodes[index];
        let verdict = guide.attempt(&node.stage, effort)?;
        (node.outcome, node.measure) = (Some(verdict.outcome), verdict.margin.or(node.measure));
        Ok(())
    })
}

/// Finds the plies of the solved nodes that have them.
pub fn measure(guide: &mut Guide<'_>, nodes: &mut [PagePosition]) -> Run<Option<Limit>> {
    in_rounds(nodes.len(), |index, effort| {
        let node = &mut nodes[index];
        guide.job.budget.poll()?;
        if node.measure.is_none() && node.outcome.is_some_and(|outcome| outcome != Outcome::Draw) {
            let plies = guide.spot(&node.stage)?.asker.attempt(&node.stage.position, Property::Plies, effort);
            match plies {
                Ok(Answer::Number(plies)) => node.measure = Some(plies),
                Ok(_) | Err(Halt::Undefined(_)) => {}
                Err(halt) => return Err(halt),
            }
        }
        Ok(())
    })
}

/// `nodes` is not empty, and `allowance` is for their pictures.
pub fn json(guide: &mut Guide<'_>, nodes: &[PagePosition], allowance: Fuel) -> Run<Vec<Json>> {
    let Spot { job, lister, .. } = guide.spot(&nodes[0].stage)?;
    let pictures = pictures(job, lister, nodes.iter().map(|node| &node.stage.position), allowance);
    Ok(nodes.iter().zip(pictures).map(|(node, picture)| node.json(lister, picture)).collect())
}

/// Lists are arrays, and everything else is text.
pub fn value(of: &Value) -> Json {
    let mut items = 0;
    match crate::query::count_items(of, &mut items) {
        Ok(()) if of.is_list() && items <= MAX_DRAWN_ITEMS => of.iter().map(|item| value(&item)).collect(),
        _ => of.brief().into(),
    }
}

/// Whether a state variable is a pile or a list of piles, not a place, a remainder or a board.
pub fn is_pile(rules: &Rules, variable: usize) -> bool {
    let mut arguments = rules.moves.iter().flat_map(|rule| &rule.args);
    match &rules.state[variable].domain {
        Domain::Nat | Domain::Heaps => true,
        Domain::List(items) if matches!(**items, Domain::Nat) => {
            arguments.any(|argument| matches!(argument.choice, Choice::From(list) if list == variable))
        }
        _ => false,
    }
}

/// The facts about the game that are the same in every position.
pub fn game(program: &Program) -> Json {
    let rules = program.rules();
    let variables = rules.state.iter().enumerate();
    let variables = variables.map(|(index, variable)| json!({"name": variable.name, "pile": is_pile(rules, index)}));
    json!({
        "title": program.title(),
        "players": rules.players,
        "forPoints": rules.for_points,
        "variables": variables.collect::<Json>(),
    })
}
