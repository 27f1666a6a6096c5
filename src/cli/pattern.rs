//! `whowins pattern`

use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::options::{Options, count};
use super::{Ended, Exit, console, input};
use crate::base::error::Error;
use crate::query::pattern::{self, Look, Series};
use crate::render::patterns;

/// Far enough from the ends of 64 bits that sums of a few sizes fit.
const MAX_SIZE: u64 = 1_000_000_000_000_000;

/// Find the rule for who wins at every size, as a claim ready to paste
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins pattern coins bowl                 a threshold, with its proof
  whowins pattern multiplier steps m=7       a recurrence of the losing sizes
  whowins pattern one-stone x y              the golden ratio
  whowins pattern siege gaps reach=2         a nim-sum rule")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    /// The integers that grow, or one list; and NAME=VALUE for what stays fixed
    #[arg(value_name = "NAME[=VALUE]")]
    names: Vec<String>,
    /// Spend N times the usual second or two, on up to N times as many positions
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    effort: u32,
    /// The least value of the names [default: the least from 0 at which the game can start]
    #[arg(long, value_name = "N", value_parser = size, allow_negative_numbers = true)]
    from: Option<i64>,
    /// Solve every size up to N, however long that takes
    #[arg(long, value_name = "N", value_parser = size, allow_negative_numbers = true, conflicts_with = "effort")]
    up_to: Option<i64>,
    /// Study these answers alone [default: all that the game has]
    #[arg(long, value_name = "COLUMN", value_parser = series())]
    show: Option<Series>,
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        let (notation, program) = (options.notation()?, input::load_game(&self.file)?);
        options.run(&[&self.file], |out, setup| {
            let look = Look { effort: self.effort, from: self.from, up_to: self.up_to, only: self.show };
            let study = pattern::study(&program, &self.names, look, setup)?;
            match notation {
                Some(notation) => notation.write(out, &patterns::data(&study))?,
                None => {
                    let text = patterns::text(&program, &study, out.style);
                    out.write_all(text.as_bytes())?;
                }
            }
            out.finish_as(study.stopped.is_none())?;
            study.stopped.inspect(|limit| console::error(&Error::from(*limit)));
            let is_blank = study.searched.iter().all(|searched| searched.up_to.is_none());
            Ok(if study.stopped.is_some() || is_blank { Exit::Limit } else { Exit::Done })
        })
    }
}

fn series() -> impl TypedValueParser<Value = Series> {
    PossibleValuesParser::new(Series::ALL.map(Series::name))
        .try_map(|name| Series::ALL.into_iter().find(|series| series.name() == name).ok_or("no such column"))
}

fn size(text: &str) -> Result<i64, &'static str> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let size = if digits == "0" { Some(0) } else { count(digits).ok().filter(|size| *size <= MAX_SIZE) };
    size.map(|size| sign * size as i64).ok_or("give a whole number of at most 10**15, such as 5000 or 10**6")
}
