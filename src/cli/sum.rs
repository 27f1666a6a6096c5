//! `whowins sum`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::options::Options;
use super::value::Shown;
use super::{Ended, Exit, Failure, input};
use crate::base::diagnostic::Diagnostic;
use crate::cgt::GameExpr;
use crate::query::sums::{self, Part, Summand};
use crate::query::{Job, Program};
use crate::render::{thermograph, values};

/// Add, subtract and compare games, and find the winning moves in the sum
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins sum domineering rows=2 cols=3 + nim piles=2 - '{1|0}'
  whowins sum domineering rows=2 cols=2 vs 1/2
  whowins sum '{3|1}' + '{2|-2}' - 3/2 --format json")]
pub struct Args {
    /// Arena with `+` or `-` between them, and at most one `vs`, which compares two sums. A game is
    /// a value, or a rule file followed by its NAME=VALUE
    #[arg(value_name = "GAME", required = true, allow_negative_numbers = true)]
    words: Vec<String>,
}

/// One game as it was typed.
struct Term<'w> {
    game: &'w str,
    overrides: Vec<&'w str>,
    negated: bool,
}

enum Source {
    File(Box<Program>),
    Value(GameExpr),
}

const USAGE: &str = "write the games with `+`, `-` or `vs` between them, each as a word of its own, and put a value \
                     in quotes: `whowins sum nim piles=2 + '*2' vs 0`";

/// The terms, and whether they are those of a comparison's difference.
fn terms(words: &[String]) -> Result<(Vec<Term<'_>>, bool), Diagnostic> {
    let (mut terms, mut compared, mut minus, mut wants_game) = (Vec::<Term<'_>>::new(), false, false, true);
    for word in words.iter().map(String::as_str) {
        match (word, terms.last_mut()) {
            ("-", _) => (minus, wants_game) = (!minus, true),
            ("+", _) => wants_game = true,
            ("vs", _) if compared => return Err(Diagnostic::error("`vs` compares two sums, not more").help(USAGE)),
            ("vs", _) if wants_game => return Err(Diagnostic::error("a game is missing before `vs`").help(USAGE)),
            ("vs", _) => (compared, wants_game) = (true, true),
            _ if wants_game => {
                terms.push(Term { game: word, overrides: Vec::new(), negated: minus != compared });
                (minus, wants_game) = (false, false);
            }
            (_, Some(term)) if word.contains('=') => term.overrides.push(word),
            _ => {
                let message = format!("`+`, `-` or `vs` is missing before `{}`", word.escape_debug());
                return Err(Diagnostic::error(message).help(USAGE));
            }
        }
    }
    if wants_game { Err(Diagnostic::error("a game is missing at the end").help(USAGE)) } else { Ok((terms, compared)) }
}

/// What reads as a value is one, even if a file has that name.
fn source(term: &Term<'_>) -> Result<Source, Failure> {
    match (GameExpr::parse(term.game), term.overrides.first()) {
        (Ok(written), None) => Ok(Source::Value(written)),
        (Ok(_), Some(word)) => {
            let problem =
                Diagnostic::error(format!("`{}` follows a value, which has nothing to set", word.escape_debug()));
            Err(problem.help("put each NAME=VALUE after its rule file").into())
        }
        (Err(problem), None) if GameExpr::is_meant(term.game) && !Path::new(term.game).exists() => Err(problem.into()),
        (Err(_), _) => Ok(Source::File(Box::new(input::load_game(Path::new(term.game))?))),
    }
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        let (shown, (terms, compared)) = (Shown::of(options)?, terms(&self.words)?);
        let sources = terms.iter().map(source).collect::<Result<Vec<Source>, Failure>>()?;
        let files: Vec<PathBuf> = terms.iter().map(|term| term.game.into()).collect();
        options.run(&files.iter().collect::<Vec<&PathBuf>>(), |out, setup| {
            let mut parts = Vec::new();
            for (term, source) in terms.iter().zip(&sources) {
                let summand = match source {
                    Source::Value(written) => Summand::Value(written.clone()),
                    Source::File(program) => {
                        Summand::Position(Job::new(program, program.given(&term.overrides, false, setup)?.fixed, setup))
                    }
                };
                parts.push(Part {
                    name: [&[term.game], &term.overrides[..]].concat().join(" "),
                    summand,
                    negated: term.negated,
                });
            }
            let summed = sums::sum(&parts, &setup.budget)?;
            match shown {
                Shown::Text => out.write_all(values::sum_text(&parts, &summed, compared).as_bytes())?,
                Shown::Data(notation) => notation.write(out, &values::sum_data(&parts, &summed, compared))?,
                Shown::Thermograph => {
                    let title = if compared { "Difference" } else { "Sum" };
                    out.write_all(thermograph::svg(title, &summed.total).as_bytes())?;
                }
            }
            out.finish()?;
            Ok(Exit::Done)
        })
    }
}
