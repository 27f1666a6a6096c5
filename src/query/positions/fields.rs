//! The value of one field.
//!
//! A field is data, and no expression: a spreadsheet's `3-4`, `1/2` or `1,000` must not be worked out to some number.

use serde_json::Value as Json;

use super::{Reader, quoted};
use crate::base::diagnostic::Diagnostic;
use crate::interp::Value;
use crate::lang::rules::{Target, Type};
use crate::lang::syntax;

#[derive(Clone, Copy)]
pub enum Field<'f> {
    Text(&'f str),
    Json(&'f Json),
}

/// From here on, a number with a point may have been rounded.
const INEXACT: f64 = 1e15;

impl Reader<'_> {
    pub(super) fn value(&self, column: usize, field: Field<'_>) -> Result<Value, Diagnostic> {
        let (name, ty) = (&self.columns[column].0, self.job.rules.target_type(self.row[column].0));
        let text = match field {
            Field::Text(text) => text,
            Field::Json(Json::String(text)) => text.trim(),
            Field::Json(Json::Null) => "",
            Field::Json(json) => return self.of_json(json, ty).ok_or_else(|| self.misfit(column, &json.to_string())),
        };
        if text.is_empty() {
            return Err(Diagnostic::error(format!("`{name}` has no value")).help("fill it in, or delete the row"));
        }
        if matches!(ty, Type::List(_)) && self.job.program.checked.is_board(name) && !text.starts_with(['[', '(']) {
            return self.typed(name, text);
        }
        let is_power = text.contains("**") && text.bytes().all(|byte| b"0123456789_*+- ".contains(&byte));
        if is_power && *ty == Type::Int {
            return self.typed(name, text);
        }
        self.of_text(text, ty).ok_or_else(|| self.misfit(column, text))
    }

    /// Whether some name could take it.
    pub(super) fn is_value(&self, field: Field<'_>) -> bool {
        match field {
            Field::Text(text) => {
                text.starts_with('[')
                    || text.contains("**")
                    || [Type::Int, Type::Bool, Type::List(Box::new(Type::Int))]
                        .iter()
                        .any(|ty| self.of_text(text, ty).is_some())
            }
            Field::Json(Json::String(text)) => !text.is_empty() && self.is_value(Field::Text(text)),
            Field::Json(json) => !json.is_null() && !json.is_object(),
        }
    }

    fn misfit(&self, column: usize, text: &str) -> Diagnostic {
        let (name, target) = (&self.columns[column].0, self.row[column].0);
        let (wanted, help) = match (target, self.job.rules.target_type(target)) {
            (Target::Turn | Target::Last, _) => ("a player", self.job.rules.players.join(" or ")),
            (_, Type::Int) => {
                ("an integer of 64 bits", "all its digits, with no separator, as in 1000000 or 10**6".into())
            }
            (_, Type::Bool) => ("a truth value", "true or false".into()),
            (_, Type::List(_)) => {
                ("a list of the kind that it holds", "a list as in JSON, such as \"[3, 4, 5]\"".into())
            }
        };
        Diagnostic::error(format!("`{name}` is given {}, which is not {wanted}", quoted(text)))
            .help(format!("write {help}"))
    }

    /// As `NAME=VALUE` reads it.
    fn typed(&self, name: &str, text: &str) -> Result<Value, Diagnostic> {
        let unplaced =
            |problem: Diagnostic| Diagnostic { labels: Vec::new(), ..problem }.note(format!("in {}", quoted(text)));
        let setting = self.job.program.checked.typed_setting(&format!("{name}={text}"), false);
        let setting = setting.map_err(|mut problems| unplaced(problems.swap_remove(0)))?;
        let is_set = |target| self.job.is_given(target) || self.row.iter().any(|(other, _)| *other == target);
        if let Some(problem) = setting.provisos.into_iter().find_map(|proviso| proviso.unmet(is_set)) {
            return Err(unplaced(problem));
        }
        self.job.evaluate(&setting.value).map_err(|mut halt| {
            unplaced(halt.problem_mut().map_or(Diagnostic::error("this value cannot be worked out"), |it| it.clone()))
        })
    }

    fn of_text(&self, text: &str, ty: &Type) -> Option<Value> {
        if let (Type::Int, Ok(number)) = (ty, text.parse()) {
            return Some(Value::Int(number));
        }
        if let Some(player) = self.job.rules.players.iter().position(|name| name == text && *ty == Type::Int) {
            return Some(Value::Int(player as i64));
        }
        let text = text.chars().map(syntax::plain).collect::<String>().to_lowercase();
        match ty {
            Type::Int => integer(&text).or_else(|| scientific(&text)).map(Value::Int),
            Type::Bool => match text.as_str() {
                "true" | "1" => Some(Value::Bool(true)),
                "false" | "0" => Some(Value::Bool(false)),
                _ => None,
            },
            Type::List(_) => self.of_json(&list(&text)?, ty),
        }
    }

    fn of_json(&self, json: &Json, ty: &Type) -> Option<Value> {
        match (json, ty) {
            (Json::Number(number), Type::Int) => number.as_i64().or_else(|| whole(number.as_f64()?)).map(Value::Int),
            (Json::Number(_) | Json::Bool(_), Type::Bool) => self.of_text(&json.to_string(), ty),
            (Json::String(text), _) => self.of_text(text, ty),
            (Json::Array(items), Type::List(item)) => {
                items.iter().map(|json| self.of_json(json, item)).collect::<Option<_>>().map(Value::list)
            }
            _ => None,
        }
    }
}

/// Also `1_000` and `7.0`. In `1.000` the point may part the thousands.
fn integer(text: &str) -> Option<i64> {
    let (digits, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let is_whole = decimals.len() != 3 && decimals.bytes().all(|digit| digit == b'0');
    digits.replace('_', "").parse().ok().filter(|_| is_whole)
}

/// `1.20e+02`, which shows every digit, or R's `1e+05`. From 10^11 on, a spreadsheet rounds to that form.
fn scientific(text: &str) -> Option<i64> {
    let (digits, exponent) = text.split_once('e')?;
    let (decimals, exponent) = (digits.split_once('.').map(|(_, decimals)| decimals.len()), exponent.parse().ok()?);
    let is_exact = decimals.map_or(exponent < 11, |decimals| decimals >= exponent);
    whole(text.parse().ok().filter(|_| is_exact)?)
}

fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < INEXACT).then_some(number as i64)
}

/// `[3, 4]`, `(3, 4)`, `3,4`, `3;4` or `3 4`. `1,000` and `1.000` are refused.
fn list(text: &str) -> Option<Json> {
    let spaced = text.replace(['(', '['], " [ ").replace([')', ']'], " ] ").replace([',', ';'], " , ");
    let (mut json, mut follows_item) = (String::new(), false);
    for token in spaced.split_whitespace() {
        json.extend((follows_item && !matches!(token, "," | "]")).then_some(','));
        json.push_str(token);
        follows_item = !matches!(token, "," | "[");
    }
    let bracketed = serde_json::from_str(&json).ok().filter(Json::is_array);
    bracketed.or_else(|| serde_json::from_str(&format!("[{json}]")).ok()).filter(|_| !json.contains(['.', '"']))
}
