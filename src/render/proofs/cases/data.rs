//! A certificate as data. Its formulas have the operators of the rule language.

use serde_json::{Value as Json, json};

use super::table::label;
use super::wording::Wording;
use crate::lang::rules::Rules;
use crate::prove::certificate::{Certificate, Reply, Role};

pub fn data(rules: &Rules, certificate: &Certificate) -> Json {
    let (wording, Certificate { game, law, .. }) = (Wording::new(rules, certificate).typed(), certificate);
    let numbers = game.layout.numbers.iter().map(|number| {
        let kind = match number.role {
            Role::Param => "param",
            Role::State => "state",
            Role::Heap { .. } => "heap",
            Role::Truth | Role::Again | Role::Opening | Role::HasPrev(_) => "truth",
            Role::Turn => "player",
            Role::Prev(_) => return json!({"name": number.name, "kind": "prev", "none": game.layout.none}),
            Role::Nim => "nim_heap",
        };
        json!({"name": number.name, "kind": kind})
    });
    let moves = game.moves.iter().map(|own| {
        let (guard, to) = wording.about(Some(own), |it| {
            (it.formula(&own.guard), own.to.iter().map(|sum| it.sum(sum)).collect::<Vec<String>>())
        });
        json!({"move": wording.written(own, None), "if": guard, "to": to})
    });
    let leads = |reply: &Reply| {
        let wins = reply.wins.iter().map(|place| label('W', *place, law.wins.len()));
        let losses = reply.losses.iter().map(|place| label('L', *place, law.losses.len()));
        let to: Vec<String> = wins.chain(losses).chain(reply.ends.then(|| "end".into())).collect();
        json!({"move": wording.written(&game.moves[reply.kind], reply.args.as_deref()), "to": to})
    };
    let case = |name: String, condition, outcome: &str, replies: &[Reply]| json!({"case": name, "if": wording.formula(condition), "outcome": outcome, "moves": replies.iter().map(leads).collect::<Json>()});
    let losses = law
        .losses
        .iter()
        .enumerate()
        .map(|(place, it)| case(label('L', place, law.losses.len()), &it.condition, "lose", &it.replies));
    let wins = law.wins.iter().enumerate().map(|(place, it)| {
        case(label('W', place, law.wins.len()), &it.condition, "win", &certificate.answers[place..=place])
    });
    json!({
        "position": numbers.collect::<Json>(),
        "within": wording.formula(&game.valid),
        "moves": moves.collect::<Json>(),
        "over": wording.formula(&certificate.over),
        "won": wording.formula(&certificate.won),
        "measures": certificate.measures.iter().map(|sum| wording.sum(sum)).collect::<Json>(),
        "losses": wording.formula(&law.lost),
        "complete": law.is_whole,
        "cases": losses.chain(wins).collect::<Json>(),
    })
}
