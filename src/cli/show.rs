//! `whowins show`

use std::io::Write;

use serde_json::json;

use super::options::Options;
use super::{Ended, Exit};
use crate::lang::shipped;

/// Print the rules of a shipped game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  whowins show siege")]
pub struct Args {
    /// A name from `whowins list`
    name: String,
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        let (notation, game) = (options.notation()?, shipped::require(&self.name)?);
        let mut out = options.open(&[])?;
        match notation {
            Some(notation) => notation.write(&mut out, &json!({"name": game.name, "rules": game.text}))?,
            None => out.write_all(game.text.as_bytes())?,
        }
        out.finish()?;
        Ok(Exit::Done)
    }
}
