//! Puts a law as a person would write it, and say it.

use super::term::{Condition, Relation, Term};
use crate::query::pattern::formula::{Formula, Operator};
use crate::query::pattern::guess::Phrase;
use crate::query::pattern::periodic::{Places, among};
use crate::query::pattern::words::{listed, tuple};

/// One of the clauses holds; `None` if there is none.
pub fn phrase(clauses: &[Vec<Condition>], names: &[Formula]) -> Option<Phrase> {
    let clause = |conditions: &Vec<Condition>| {
        let mut conditions = conditions.clone();
        // Remainders come last, since the rest says where they apply.
        conditions.sort_by_key(|condition| match condition {
            Condition::Compare(term, relation, _) => {
                let first = (0..names.len()).find(|axis| term.reads(*axis));
                (usize::from(term.has(&|term| matches!(term, Term::Remainder(_)))), *relation != Relation::Equal, first)
            }
            Condition::Among(..) => (2, false, None),
        });
        let parts: Vec<Phrase> = conditions.iter().flat_map(|condition| said(condition, names)).collect();
        let words = listed(&parts.iter().map(|part| &part.words).collect::<Vec<_>>(), "and");
        let is_grouped = parts.len() > 1 && clauses.len() > 1;
        let formula = Operator::And.chain(parts.into_iter().map(|part| part.formula))?;
        Some(Phrase { formula: if is_grouped { formula.grouped() } else { formula }, words })
    };
    Phrase::join(clauses.iter().filter_map(clause), Operator::Or, "; or when ")
}

/// The term, with a nim-sum in words.
pub fn spoken(term: &Term, names: &[Formula]) -> String {
    match term {
        Term::Xor(parts) => {
            format!("the nim-sum of {}", listed(&parts.iter().map(|it| it.formula(names)).collect::<Vec<_>>(), "and"))
        }
        _ => term.formula(names).to_string(),
    }
}

/// Phrases that must all hold.
fn said(condition: &Condition, names: &[Formula]) -> Vec<Phrase> {
    let (terms, rows) = match condition {
        Condition::Compare(term, relation, number) => return vec![compared(term, *relation, *number, names)],
        Condition::Among(terms, rows) => (terms, rows),
    };
    // A term that has the same value in every row needs no column.
    let (same, varying): (Vec<usize>, Vec<usize>) =
        (0..terms.len()).partition(|column| rows.iter().all(|row| row[*column] == rows[0][*column]));
    let mut phrases: Vec<Phrase> =
        same.iter().map(|column| compared(&terms[*column], Relation::Equal, rows[0][*column], names)).collect();
    let columns: Vec<Formula> = varying.iter().map(|column| terms[*column].formula(names)).collect();
    let rows: Vec<Vec<i64>> = rows.iter().map(|row| varying.iter().map(|column| row[*column]).collect()).collect();
    match varying[..] {
        [] => {}
        [only] => phrases.push(
            remainders(&terms[only], &rows.concat(), names)
                .unwrap_or_else(|| among(&columns[0], &rows.concat(), false)),
        ),
        _ => {
            let tuples: Vec<String> = rows.iter().map(|row| tuple(row)).collect();
            phrases.push(Phrase {
                formula: Operator::In.of(Formula::list(&columns), Formula::list(rows.iter().map(Formula::list))),
                words: format!("{} is {}", tuple(&columns), listed(&tuples, "or")),
            });
        }
    }
    phrases
}

/// That a remainder by a constant is one of these.
fn remainders(term: &Term, values: &[i64], names: &[Formula]) -> Option<Phrase> {
    let Term::Remainder(parts) = term else { return None };
    Places::of_remainders(parts[1].as_constant()?, values).phrase(&parts[0].formula(names)).ok()
}

fn compared(term: &Term, relation: Relation, number: i64, names: &[Formula]) -> Phrase {
    if let (Term::Remainder(parts), Relation::Equal | Relation::NotEqual) = (term, relation) {
        let (dividend, divisor) = (parts[0].formula(names), parts[1].formula(names));
        let (is_equal, formula) = (relation == Relation::Equal, term.formula(names));
        let (operator, not) = if is_equal { (Operator::Equal, "") } else { (Operator::NotEqual, "not ") };
        let words = match (parts[1].as_constant(), number) {
            (Some(2), _) => format!("{dividend} is {}", if (number == 0) == is_equal { "even" } else { "odd" }),
            (_, 0) => format!("{dividend} is {not}a multiple of {divisor}"),
            _ => {
                let rest = if is_equal { "remainder" } else { "anything but" };
                format!("{} divided by {} leaves {rest} {number}", dividend.operand(), divisor.operand())
            }
        };
        return Phrase { formula: operator.of(formula, number), words };
    }
    // What is subtracted goes to the other side, and the constant to the side where it is added.
    let (mut sides, mut relation, mut number) = ([term.clone(), Term::constant(0)], relation, number);
    if let Term::Sum(parts, constant) = term {
        let side = |sign: i64| Term::sum(parts.iter().map(|(factor, part)| ((sign * factor).max(0), part)), 0);
        (sides, number) = ([side(1), side(-1)], number - constant);
    }
    let is_pair = sides[1].as_constant().is_none();
    let is_strict = is_pair && matches!((relation, number), (Relation::AtMost, -1) | (Relation::AtLeast, 1));
    if is_pair && (if is_strict { number > 0 } else { number < 0 }) {
        sides.reverse();
        number = -number;
        relation = match relation {
            Relation::AtLeast => Relation::AtMost,
            Relation::AtMost => Relation::AtLeast,
            other => other,
        };
    }
    let (operator, is) = match relation {
        _ if is_strict => (Operator::Less, "is less than"),
        Relation::Equal => (Operator::Equal, if is_pair { "equals" } else { "is" }),
        Relation::NotEqual => (Operator::NotEqual, "is not"),
        Relation::AtLeast => (Operator::AtLeast, "is at least"),
        Relation::AtMost => (Operator::AtMost, "is at most"),
    };
    let right = sides[1].plus(if is_strict { 0 } else { number }).formula(names);
    let words = format!("{} {is} {right}", spoken(&sides[0], names));
    Phrase { formula: operator.of(sides[0].formula(names), right), words }
}
