//! The reports of `stats` and `table --summary`.

use num_bigint::BigInt;
use serde_json::{Value as Json, json};

use super::words::{aligned, counted, gap, grouped, printable};
use crate::interp::Outcome;
use crate::query::Program;
use crate::query::table::{Column, Summary};
use crate::solve::Census;

const OUTCOMES: [Outcome; 3] = [Outcome::Win, Outcome::Lose, Outcome::Draw];
/// Text leaves out the middle of a longer list of depths.
const MAX_DEPTHS: usize = 60;

pub fn census_data(census: &Census) -> Json {
    let [win, lose, draw] = census.outcomes;
    json!({"positions": win + lose + draw, "win": win, "lose": lose, "draw": draw, "by_depth": census.by_depth})
}

pub fn census_text(program: &Program, census: &Census, up_to_symmetry: bool) -> String {
    let total = counted(census.outcomes.iter().sum(), "position") + if up_to_symmetry { " up to symmetry" } else { "" };
    let counts = OUTCOMES.map(|outcome| (outcome.name().to_string(), census.outcomes[outcome as usize]));
    let mut out =
        format!("{}: {total}\n\nFor the player to move:\n{}", printable(program.title()), counts_text(&counts));
    let mut depths: Vec<(String, u64)> = Vec::new();
    let (all, shown) = (census.by_depth.len(), MAX_DEPTHS / 2);
    let digits = all.saturating_sub(1).to_string().len();
    for depth in (0..all).filter(|depth| *depth < shown || depth + shown >= all) {
        depths.push((format!("{depth:digits$}"), census.by_depth[depth]));
    }
    out += "\nBy the fewest moves that reach them:\n";
    for (place, line) in counts_text(&depths).lines().enumerate() {
        if place == shown && all > MAX_DEPTHS {
            out += &format!("  … {} more; --format json lists them\n", grouped(all - MAX_DEPTHS));
        }
        out.extend([line, "\n"]);
    }
    out
}

/// Labels on the left, and counts aligned on the right.
fn counts_text(counts: &[(String, u64)]) -> String {
    let width = counts.iter().map(|(_, count)| grouped(count).len()).max().unwrap_or(0);
    let line = |(label, count): &(String, u64)| vec![label.clone(), gap(&grouped(count), width) + &grouped(count)];
    aligned(&counts.iter().map(line).collect::<Vec<Vec<String>>>())
}

fn summary_counts(summary: &Summary) -> Vec<(String, u64)> {
    let outcomes = OUTCOMES.map(|outcome| (outcome.name(), summary.outcomes[outcome as usize]));
    let unknown = Some(("unknown", summary.unknown)).filter(|_| summary.unknown > 0);
    [("rows", summary.rows())]
        .into_iter()
        .chain(outcomes)
        .chain(unknown)
        .map(|(name, count)| (name.into(), count))
        .collect()
}

/// For each numeric column: its least, its greatest and its sum, the first two only if it has a number.
fn ranges<'a>(columns: &'a [Column], summary: &'a Summary) -> impl Iterator<Item = (Column, [Option<BigInt>; 3])> + 'a {
    columns.iter().zip(&summary.totals).filter(|(column, _)| column.is_numeric()).map(|(column, totals)| {
        (*column, totals.get().map_or([None, None, Some(BigInt::ZERO)], |(min, max, sum)| [min, max, sum].map(Some)))
    })
}

pub fn summary_data(columns: &[Column], summary: &Summary) -> Json {
    let mut report: Json = summary_counts(summary).into_iter().collect();
    for (column, numbers) in ranges(columns, summary) {
        let number = |number: BigInt| match i64::try_from(&number) {
            Ok(number) if column != Column::Paths => Json::from(number),
            _ => Json::from(number.to_string()),
        };
        let [min, max, sum] = numbers.map(|value| value.map(number));
        report[column.name()] = json!({"min": min, "max": max, "sum": sum});
    }
    report
}

pub fn summary_text(columns: &[Column], summary: &Summary) -> String {
    let counts = counts_text(&summary_counts(summary));
    let mut out: String = counts.lines().map(|line| format!("{}\n", line.trim_start())).collect();
    for (column, numbers) in ranges(columns, summary) {
        out += &match numbers.map(|number| number.map(grouped)) {
            [Some(min), Some(max), Some(sum)] => format!("{}: min {min}, max {max}, sum {sum}\n", column.name()),
            _ => format!("{}: no values\n", column.name()),
        };
    }
    out
}

/// A summary as one row, with the name of each field. It always has `unknown`, so that shards' summaries line up.
pub fn summary_fields(columns: &[Column], summary: &Summary) -> Vec<(String, Option<BigInt>)> {
    let counts = summary_counts(summary).into_iter().take(4).chain([("unknown".into(), summary.unknown)]);
    let mut fields: Vec<_> = counts.map(|(name, count)| (name, Some(count.into()))).collect();
    for (column, numbers) in ranges(columns, summary) {
        fields.extend(["min", "max", "sum"].map(|part| format!("{}_{part}", column.name())).into_iter().zip(numbers));
    }
    fields
}

/// As [`summary_fields`], in text.
pub fn summary_record(columns: &[Column], summary: &Summary) -> Vec<(String, String)> {
    let text =
        |(name, number): (String, Option<BigInt>)| (name, number.map(|number| number.to_string()).unwrap_or_default());
    summary_fields(columns, summary).into_iter().map(text).collect()
}

pub fn summary_csv(columns: &[Column], summary: &Summary) -> String {
    let (names, values): (Vec<String>, Vec<String>) = summary_record(columns, summary).into_iter().unzip();
    format!("{}\n{}\n", names.join(","), values.join(","))
}
