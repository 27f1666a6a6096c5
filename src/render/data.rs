//! JSON and RON, which hold the same data.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use crate::interp::{Position, Value};
use crate::lang::rules::Rules;

/// Rises only if the meaning of existing data changes.
const RON_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Json,
    Ron,
}

impl Notation {
    /// A whole report.
    pub fn write(self, out: &mut dyn Write, data: &impl Serialize) -> io::Result<()> {
        self.open(out)?;
        self.part(out, data)?;
        self.close(out)
    }

    /// A whole report that is a list, with one item to a line.
    pub fn write_list(self, out: &mut dyn Write, items: impl IntoIterator<Item: Serialize>) -> io::Result<()> {
        let mut list = List::new(self);
        items.into_iter().try_for_each(|item| list.push(out, &item))?;
        list.end(out)
    }

    fn open(self, out: &mut dyn Write) -> io::Result<()> {
        if self == Notation::Ron { write!(out, "(version: {RON_VERSION}, data: ") } else { Ok(()) }
    }

    fn close(self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(if self == Notation::Ron { b")\n" } else { b"\n" })
    }

    /// On one line, with a space after each `,` and `:`.
    fn part(self, out: &mut dyn Write, data: &impl Serialize) -> io::Result<()> {
        match self {
            Notation::Json => Ok(data.serialize(&mut serde_json::Serializer::with_formatter(out, Spaced))?),
            Notation::Ron => {
                let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
                let text = ron::Options::default().without_recursion_limit().to_string_pretty(data, one_line);
                out.write_all(text.map_err(io::Error::other)?.as_bytes())
            }
        }
    }
}

/// A report that is a list, written an item at a time, one to a line.
#[derive(Clone)]
pub struct List {
    notation: Notation,
    begun: bool,
}

impl List {
    pub fn new(notation: Notation) -> List {
        List { notation, begun: false }
    }

    pub fn push(&mut self, out: &mut dyn Write, item: &impl Serialize) -> io::Result<()> {
        if std::mem::replace(&mut self.begun, true) {
            out.write_all(b",\n  ")?;
        } else {
            self.notation.open(out)?;
            out.write_all(b"[\n  ")?;
        }
        self.notation.part(out, item)
    }

    pub fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if !self.begun {
            return self.notation.write(out, &Json::Array(Vec::new()));
        }
        out.write_all(b"\n]")?;
        self.notation.close(out)
    }
}

struct Spaced;

impl serde_json::ser::Formatter for Spaced {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { out.write_all(b", ") }
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Int(number) => serializer.serialize_i64(*number),
            Value::Game(game) => serializer.collect_str(game),
            Value::Bool(truth) => serializer.serialize_bool(*truth),
            _ => crate::base::deep(|| serializer.collect_seq(self.iter())),
        }
    }
}

/// The most items of a list that a report quotes as a list; a longer one is quoted as text, shortened.
const MAX_QUOTED_ITEMS: u64 = 1 << 17;

pub fn value(value: &Value) -> Json {
    match value {
        Value::Int(number) => Json::from(*number),
        Value::Game(game) => Json::from(game.to_string()),
        Value::Bool(truth) => Json::from(*truth),
        _ if value.len() > MAX_QUOTED_ITEMS => Json::from(value.brief()),
        _ => value.iter().map(|item| crate::base::deep(|| self::value(&item))).collect(),
    }
}

/// The state variables, by name.
pub fn state(rules: &Rules, position: &Position) -> Json {
    rules.state.iter().zip(&position.state).map(|(variable, item)| (variable.name.clone(), value(item))).collect()
}
