//! Positions as JSON: an object on each line, or a list of objects.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::fields::Field;
use super::{Reader, Trouble, bad, quoted};
use crate::base::diagnostic::Diagnostic;

const USAGE: &str = "write one object a line, such as {\"pile\": 7}";

/// The entries of an object, with those whose key is repeated.
struct Entries(Vec<(String, Json)>);

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Entries, D::Error> {
        deserializer.deserialize_map(Entries(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Entries;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Entries, A::Error> {
        while let Some(entry) = map.next_entry()? {
            match entry {
                // As `table --format json` writes a row.
                (key, Json::Object(at)) if key == "at" => self.0.extend(at),
                entry => self.0.push(entry),
            }
        }
        Ok(self)
    }
}

/// A title line may begin with a bracket too.
pub fn is_meant(text: &str) -> bool {
    let is_list = |rest: &str| rest.trim_start().starts_with(['{', '[', ']']);
    text.trim_start().strip_prefix('[').is_some_and(is_list)
        || text.lines().filter(|line| !line.trim().is_empty()).take(3).any(|line| line.trim_start().starts_with('{'))
}

fn malformed(line: usize, error: &serde_json::Error) -> Trouble {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    bad(line, Diagnostic::error(format!("this is no position in JSON: {cause}")).help(USAGE))
}

impl Reader<'_> {
    pub(super) fn json(&mut self, text: &str) -> Result<(), Trouble> {
        // The keys that have been met, each with its column.
        let (mut keys, mut line, mut counted) = (Vec::new(), 1, 0);
        let mut line_at = |offset: usize| {
            line += text[std::mem::replace(&mut counted, offset)..offset].matches('\n').count();
            line
        };
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        loop {
            let start = text.len() - text[values.byte_offset()..].trim_start().len();
            let items = match values.next() {
                None => return Ok(()),
                Some(Ok(value)) => serde_json::from_str(value.get()).unwrap_or(vec![value]),
                // A row that lacks its end is noticed only on the next line.
                Some(Err(error)) if text[start..].starts_with('{') => return Err(malformed(line_at(start), &error)),
                Some(Err(error)) => return Err(malformed(error.line(), &error)),
            };
            for item in items {
                let line = line_at(item.get().as_ptr().addr() - text.as_ptr().addr());
                let Entries(entries) = serde_json::from_str(item.get()).map_err(|error| malformed(line, &error))?;
                let fields = self.fields(&entries, &mut keys).map_err(|problem| bad(line, problem))?;
                self.add_row(line, fields.into_iter())?;
            }
        }
    }

    /// One for each column. The first row says which columns there are.
    fn fields<'e>(
        &mut self,
        entries: &'e [(String, Json)],
        keys: &mut Vec<(String, Option<usize>)>,
    ) -> Result<Vec<Field<'e>>, Diagnostic> {
        let unlike = |problem: String| Diagnostic::error(problem).help("give every row the same names, once each");
        let mut fields = vec![None; self.columns.len()];
        for (key, json) in entries {
            if keys.iter().all(|(known, _)| known != key) {
                let target = self.target(key.trim());
                if !self.knows(key.trim()) {
                    if json.is_null() {
                        continue;
                    }
                    self.pass_over(key, Field::Json(json))?;
                }
                if target.is_some() && !self.lines.is_empty() {
                    return Err(unlike(format!("this row has {}, and the first has not", quoted(key))));
                }
                keys.push((key.clone(), target.map(|target| self.add_column(target)).transpose()?));
                fields.resize(self.columns.len(), None);
            }
            let column = keys.iter().find(|(known, _)| known == key).and_then(|(_, column)| *column);
            if column.and_then(|column| fields[column].replace(Field::Json(json))).is_some() {
                return Err(unlike(format!("{} is given twice", quoted(key))));
            }
        }
        if fields.is_empty() {
            return Err(Diagnostic::error("this row sets nothing").help(USAGE));
        }
        let filled = |(field, (name, _)): (Option<Field<'e>>, &(String, _))| {
            field.ok_or_else(|| unlike(format!("this row has no `{name}`")))
        };
        fields.into_iter().zip(&self.columns).map(filled).collect()
    }
}
