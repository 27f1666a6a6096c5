//! `list` and `show`: the games that come with the library.

use std::io::{self, Write};

use serde_json::json;

use super::context::Sealed;
use super::{Diagnostic, Error, Format, Report, Style};
use crate::lang::shipped as inner;
use crate::lang::syntax::parse_file;
use crate::lang::syntax::tree::DeclarationKind;
use crate::render::words::aligned;

/// A rule file that comes with the library. As a [`Report`], one of them is what `whowins show` writes, and a
/// slice of them what `whowins list` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shipped {
    /// What [`Rules::shipped`](super::Rules::shipped) and the commands call it.
    pub name: &'static str,
    /// The heading that it is listed under.
    pub topic: &'static str,
    /// Its rules.
    pub text: &'static str,
    folder: &'static str,
}

impl Shipped {
    /// By topic.
    pub fn all() -> Vec<Shipped> {
        let mut games: Vec<Shipped> = inner::all().into_iter().map(Shipped::new).collect();
        games.sort_by_cached_key(|game| game.topic.to_lowercase());
        games
    }

    /// The game of this name. The error suggests a name that is spelt much like it.
    pub fn named(name: &str) -> Result<Shipped, Error> {
        Ok(inner::require(name).map(Shipped::new).map_err(|problem| Diagnostic::unplaced(&problem))?)
    }

    /// As [`Shipped::named`], where a file may be meant instead; so the name may not end in `.game`.
    pub(crate) fn find(name: &str) -> Option<Shipped> {
        inner::find(name).map(Shipped::new)
    }

    /// What to try, after a name that [`Shipped::find`] does not know.
    pub(crate) fn hint(name: &str) -> String {
        inner::hint(name)
    }

    fn new(game: inner::Shipped) -> Shipped {
        Shipped { name: game.name, topic: game.topic(), text: game.text, folder: game.folder }
    }

    /// What its `game` declaration says.
    pub fn title(&self) -> Option<String> {
        parse_file(self.text).ok()?.into_iter().find_map(|declaration| match declaration.kind {
            DeclarationKind::Game(title) => Some(title),
            _ => None,
        })
    }
}

impl Report for Shipped {
    fn write_styled(&self, format: Format, _: Style, out: &mut dyn Write, _: Sealed) -> io::Result<()> {
        format.write(out, || self.text.into(), || json!({"name": self.name, "rules": self.text}))
    }
}

impl Report for [Shipped] {
    fn write_styled(&self, format: Format, _: Style, out: &mut dyn Write, _: Sealed) -> io::Result<()> {
        if let Some(notation) = format.notation() {
            let entry = |game: &Shipped| json!({"name": game.name, "title": game.title(), "folder": game.folder, "topic": game.topic});
            return notation.write_list(out, self.iter().map(entry));
        } else if format != Format::Text {
            return Err(format.refusal());
        }
        let cells = self.iter().map(|game| vec![game.name.into(), game.title().unwrap_or_default()]);
        let mut topic = "";
        for (game, line) in self.iter().zip(aligned(&cells.collect::<Vec<Vec<String>>>()).lines()) {
            if std::mem::replace(&mut topic, game.topic) != game.topic {
                writeln!(out, "\n{topic}")?;
            }
            writeln!(out, "{line}")?;
        }
        writeln!(out, "\n`whowins show NAME` prints a game's rules, and `whowins solve NAME` says who wins.")
    }
}
