//! The report of `pattern`.

use serde_json::{Value as Json, json};

use super::words::{grouped, printable, wrapped};
use super::{Ink, Style};
use crate::query::Program;
use crate::query::pattern::{ClaimText, Pattern, Reading, Searched, Series, Standing, Study};

const WIDTH: usize = 100;
const PROVED: &str = "This is proved.";
const TO_DRAW: &str = "To have it drawn, add this claim and run `whowins check FILE --automata drawing.dot`.";

pub fn data(study: &Study) -> Json {
    json!({
        "patterns": study.patterns.iter().map(pattern_data).collect::<Json>(),
        "searched": study.searched.iter().map(searched_data).collect::<Json>(),
        "notes": study.notes,
    })
}

fn searched_data(searched: &Searched) -> Json {
    let Searched { of, over, up_to, found, automaton, .. } = searched;
    let mut data = json!({"of": of.name(), "over": over, "up_to": up_to, "found": found});
    if let Some(Reading { drawing, states, expression, first, claim, .. }) = automaton {
        let mut automaton = json!(drawing);
        (automaton["states"], automaton["words"]) = (json!(states), json!(nothing_found(searched)));
        (automaton["expression"], automaton["first_losses"]) = (json!(expression), json!(first));
        automaton["claim"] = json!(claim.as_ref().map(ClaimText::to_string));
        data["automaton"] = automaton;
    }
    data
}

fn pattern_data(pattern: &Pattern) -> Json {
    let mut data = json!({"kind": pattern.kind.name(), "of": pattern.of.name()});
    pattern.facts.iter().for_each(|(name, value)| data[name] = value.clone());
    match &pattern.standing {
        Standing::Proved(proof) => (data["status"], data["reason"]) = ("proved".into(), proof.reason.as_str().into()),
        Standing::Checked(bound) => (data["status"], data["checked_up_to"]) = ("checked".into(), (*bound).into()),
    }
    (data["words"], data["claim"]) = (pattern.words.as_str().into(), pattern.claim.to_string().into());
    data
}

pub fn text(program: &Program, study: &Study, style: Style) -> String {
    let width = style.width.min(WIDTH);
    let lines = |text: &str| wrapped(text, width).join("\n");
    let fixed = if study.fixed.is_empty() { String::new() } else { format!(", with {}", study.fixed.join(", ")) };
    let grows = if study.names.len() == 1 { "grows" } else { "grow" };
    let condition = study.condition.as_ref().map(|text| format!(", where {}", printable(text))).unwrap_or_default();
    let title = format!("{}, as {} {grows}{fixed}{condition}", printable(program.title()), study.names.join(" and "));
    let mut parts = vec![style.paint(Ink::Bold, &title)];
    let (outcomes, numbers): (Vec<&Pattern>, Vec<&Pattern>) =
        study.patterns.iter().partition(|pattern| pattern.of == Series::Outcome);
    // Proofs about one game begin alike, and that part is given once.
    let mut arguments = Vec::new();
    for pattern in outcomes.into_iter().chain(numbers) {
        let standing = match &pattern.standing {
            Standing::Proved(proof) if arguments.contains(&proof.reason.split(". ").next()) => {
                style.paint(Ink::Green, "This is proved in the same way.")
            }
            Standing::Proved(proof) => {
                arguments.push(proof.reason.split(". ").next());
                lines(&format!("{PROVED} {}", proof.reason)).replacen(PROVED, &style.paint(Ink::Green, PROVED), 1)
            }
            Standing::Checked(bound) => {
                style.paint(Ink::Yellow, &format!("This is checked up to {}, and not proved.", grouped(bound)))
            }
        };
        parts.push(format!("{}\n{standing}", lines(&pattern.words)));
        parts.push(claim_text(&pattern.claim, width));
    }
    let mut unexplained = Vec::new();
    for searched in study.searched.iter().rev().filter(|searched| !searched.found) {
        match searched.automaton.as_ref().map(|automaton| &automaton.claim) {
            Some(Some(claim)) => {
                parts.push(format!("{}\n{}", lines(&nothing_found(searched)), lines(TO_DRAW)));
                parts.push(claim_text(claim, width));
            }
            Some(None) => parts.push(lines(&nothing_found(searched))),
            None => unexplained.push(searched),
        }
    }
    let mut remarks: Vec<String> = unexplained.iter().copied().map(nothing_found).chain(study.notes.clone()).collect();
    if unexplained.iter().any(|searched| searched.of == Series::Outcome)
        && study.stopped.is_none()
        && study.notes.is_empty()
    {
        remarks.push("A larger --effort, or --up-to, looks further.".into());
    }
    if !remarks.is_empty() {
        parts.push(remarks.iter().map(|remark| lines(remark)).collect::<Vec<String>>().join("\n"));
    }
    parts.join("\n\n") + "\n"
}

pub fn nothing_found(searched: &Searched) -> String {
    let (noun, over) = (searched.of.noun(), &searched.over);
    let only = searched.condition.as_ref().map(|condition| format!(", where {condition}")).unwrap_or_default();
    match (searched.up_to, &searched.automaton) {
        (Some(bound), Some(Reading { words, .. })) => {
            format!("No short formula was found in the {noun}s for {over} up to {}{only}. {words}", grouped(bound))
        }
        (Some(bound), None) => {
            format!("No pattern was found in the {noun}s for {over} up to {}{only}.", grouped(bound))
        }
        (None, _) => format!("No {noun} was worked out for {over}."),
    }
}

/// Indented, and broken where a line would be too long.
fn claim_text(claim: &ClaimText, width: usize) -> String {
    if claim.to_string().chars().count() + 4 <= width {
        return format!("    {claim}");
    }
    let body = wrapped(&claim.body, width.saturating_sub(8));
    format!("    {}\n        {}", claim.head, body.join("\n        "))
}
