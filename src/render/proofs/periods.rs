//! A proof by periods: why the answers repeat, and how the claim follows.

use super::formula::signed;
use super::wording::{Aim, marked, paragraph, settings};
use super::{octal, window};
use crate::base::words::grouped;
use crate::lang::rules::{Claim, Rules};
use crate::prove::evidence::{Cycle, Layers, OctalValues, Periods, Repetition, Variant};
use crate::render::paper::{Block, Prose};
use crate::render::words::player;

/// `claim` is `None` for a lemma. Where `is_shown`, an earlier proof has given the first repetition.
pub fn argument(rules: &Rules, claim: Option<&Claim>, periods: &Periods, cases: u64, is_shown: bool) -> Vec<Block> {
    let (mut blocks, aim) = (Vec::new(), if claim.is_some() { Aim::Theorem } else { Aim::Lemma });
    if let Some((variant, repetition)) = periods.shown.first() {
        if periods.repetitions > 1 {
            let (count, first) = (grouped(periods.repetitions), name(rules, variant));
            let first = if first.is_empty() { first } else { format!(", which is for {first}") };
            blocks.push(paragraph(format!("We need {count} tables of answers, and begin with the first{first}.")));
        }
        blocks.extend(match repetition {
            Repetition::Window(Layers { start, period, .. }) if is_shown => vec![recalled("answers", *start, *period)],
            Repetition::Octal(OctalValues { values, .. }) if is_shown => {
                vec![recalled("Grundy values of a single heap", values.start(), values.period())]
            }
            Repetition::Window(layers) => window::argument(rules, variant, layers, aim),
            Repetition::Octal(values) => octal::argument(values, aim),
        });
    }
    if periods.repetitions > 1 {
        blocks.extend(others(rules, periods));
    }
    blocks.push(paragraph(conclusion(claim, aim, periods, cases)));
    blocks
}

fn recalled(what: &str, start: i64, period: i64) -> Block {
    paragraph(format!(
        "An earlier proof above found the {what}, and showed that they repeat with period {period} from size {start} \
         on."
    ))
}

/// `$m = 3$`, for `marked`.
fn name(rules: &Rules, variant: &Variant) -> String {
    let strategy = variant.strategy.map(|index| {
        let strategy = &rules.strategies[index];
        format!("{} keeping to `{}`", player(rules, Some(strategy.player)), strategy.name)
    });
    let params = Some(settings(rules, &variant.params)).filter(|params| !params.is_empty());
    params.into_iter().chain(strategy).collect::<Vec<String>>().join(", with ")
}

fn others(rules: &Rules, periods: &Periods) -> Vec<Block> {
    let row = |(variant, repetition): &(Variant, Repetition)| {
        let (by, period, start) = match repetition {
            Repetition::Window(layers) => ("two equal windows", layers.period, layers.start),
            Repetition::Octal(octal) => ("Guy and Smith", octal.values.period(), octal.values.start()),
        };
        let game = Some(name(rules, variant)).filter(|name| !name.is_empty()).unwrap_or("the same rules".into());
        vec![marked(game), period.to_string().into(), start.to_string().into(), by.into()]
    };
    let left_out = periods.repetitions - periods.shown.len();
    let cut = if left_out > 0 { format!(" (the last {} are left out here)", grouped(left_out)) } else { String::new() };
    vec![
        paragraph(format!("The computer showed that the other tables repeat too{cut}:")),
        Block::Table {
            head: ["Game", "Period", "From size", "Shown by"].map(Prose::from).into(),
            rows: periods.shown.iter().skip(1).map(row).collect(),
        },
    ]
}

fn conclusion(claim: Option<&Claim>, aim: Aim, periods: &Periods, cases: u64) -> String {
    let (aim, mut text) = (aim.name(), String::new());
    text += match (periods.repetitions, periods.solved_singly) {
        (0, false) => "No position has to be solved.",
        (0, true) => "Only finitely many positions matter, and the computer solved each.",
        (_, false) => "So we know the answer for every size.",
        (_, true) => {
            "So we know the answer for every size there, and the computer solved the other positions one by one."
        }
    };
    let number = claim.and_then(|claim| claim.binders.first()).map(|(name, _)| name);
    text + &match periods.cycle.zip(number) {
        Some((Cycle { from, period }, number)) if let Some(last) = from.checked_add(period - 1) => {
            let (from, last) = (signed(from), signed(last));
            format!(
                " From ${number} = {from}$ on, every answer and every comparison in {aim} comes out the same for \
                 ${number} + {period}$ as for ${number}$. So it is enough to check {aim} up to ${number} = {last}$, \
                 and there it holds."
            )
        }
        _ if cases == 1 => {
            format!(" The computer checked {aim} for all values of its numbers at once, by calculating with letters.")
        }
        _ => format!(
            " The numbers that grow enter {aim} only through sums, comparisons and remainders. So their values fall \
             into {} cases, by size and by remainder, and the computer checked that it holds throughout each.",
            grouped(cases),
        ),
    }
}
