//! `whowins pattern`

use std::path::PathBuf;

use super::flags::{Flags, count, one_of};
use super::{Ended, Exit, input};
use crate::api::request::{Column, Pattern};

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
    /// Spend N times the usual few seconds, on up to N times as many positions
    #[arg(long, value_name = "N", default_value = "1")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Pattern::MAX_EFFORT)))]
    effort: u32,
    /// The least value of the names [default: the least from 0 at which the game can start]
    #[arg(long, value_name = "N", value_parser = size, allow_negative_numbers = true)]
    from: Option<i64>,
    /// Solve every size up to N, however long that takes
    #[arg(long, value_name = "N", value_parser = size, allow_negative_numbers = true, conflicts_with = "effort")]
    up_to: Option<i64>,
    /// Study these answers alone [default: all that the game has]
    #[arg(long, value_name = "COLUMN", value_parser = one_of(&Pattern::COLUMNS, Column::name))]
    show: Option<Column>,
    /// Study only the positions at which COND is true, such as "x <= y"
    #[arg(long = "where", value_name = "COND", allow_hyphen_values = true)]
    condition: Option<String>,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let (format, rules) = (flags.text_or_data()?, input::load_game(&self.file, &[])?);
        let Args { file, names, effort, from, up_to, show, condition } = self;
        let request = Pattern { rules, names, effort, from, up_to, column: show, condition };
        let (patterns, mut out) = flags.ask(&[&file], &request)?;
        let exit = out.deliver(&patterns, format)?;
        Ok(if patterns.is_blank() { Exit::Limit } else { exit })
    }
}

fn size(text: &str) -> Result<i64, &'static str> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let size = if digits == "0" { Some(0) } else { count(digits).ok().filter(|size| *size <= Pattern::MAX_SIZE) };
    size.map(|size| sign * size as i64).ok_or("give a whole number of at most 10**15, such as 5000 or 10**6")
}
