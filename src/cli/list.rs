//! `whowins list`

use std::io::Write;

use serde_json::json;

use super::options::Options;
use super::{Ended, Exit};
use crate::lang::shipped::{self, Shipped};
use crate::lang::syntax::parse_file;
use crate::lang::syntax::tree::DeclarationKind;
use crate::render::data::List;
use crate::render::words::aligned;

/// Name the shipped games, by topic
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        let (notation, mut out, mut games) = (options.notation()?, options.open(&[])?, shipped::all());
        games.sort_by_cached_key(|game| game.topic().to_lowercase());
        if let Some(mut list) = notation.map(List::new) {
            for game in &games {
                list.push(
                    &mut out,
                    &json!({"name": game.name, "title": title(game), "folder": game.folder, "topic": game.topic()}),
                )?;
            }
            list.end(&mut out)?;
        } else {
            let cells = games.iter().map(|game| vec![game.name.into(), title(game).unwrap_or_default()]);
            let mut topic = "";
            for (game, line) in games.iter().zip(aligned(&cells.collect::<Vec<Vec<String>>>()).lines()) {
                if std::mem::replace(&mut topic, game.topic()) != game.topic() {
                    writeln!(out, "\n{topic}")?;
                }
                writeln!(out, "{line}")?;
            }
            writeln!(out, "\n`whowins show NAME` prints a game's rules, and `whowins solve NAME` says who wins.")?;
        }
        out.finish()?;
        Ok(Exit::Done)
    }
}

fn title(game: &Shipped) -> Option<String> {
    parse_file(game.text).ok()?.into_iter().find_map(|declaration| match declaration.kind {
        DeclarationKind::Game(title) => Some(title),
        _ => None,
    })
}
