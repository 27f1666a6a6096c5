//! Puts the calls about one case to each engine.

use super::calls::{Call, words};
use super::compare::{self, AUDIT};
use super::generate::case::Case;
use crate::support::{Run, run_with};

/// In a build without machine code, `compiled` is the same as `portable`.
pub const ENGINES: &[&str] =
    if cfg!(feature = "jit") { &["auto", "compiled", "portable"] } else { &["auto", "portable"] };

/// The reference engine takes time quadratic in the rows on a few games. It may give up on those.
const TABLE_SECONDS: &str = "3";
/// Stops an engine that hangs.
const ENGINE_SECONDS: &str = "120";

/// The engines' view of one case.
pub struct Trial<'a> {
    pub case: &'a Case,
    pub rules: String,
    pub threads: &'static str,
}

/// One call on which all engines agree.
pub struct Agreement {
    pub expected: Run,
    /// One run for each of [`ENGINES`].
    pub actual: Vec<Run>,
}

impl Agreement {
    /// Whether the reference engine answered, if only some rows.
    pub fn is_answered(&self) -> bool {
        let has_cell = |cell: &&str| self.expected.stdout.contains(*cell);
        self.expected.status == 0 || ["\"outcome\": \"win", "\"outcome\": \"lose", "\"margin\": 1"].iter().any(has_cell)
    }
}

fn ask(rules: &str, args: &[String], options: &[&str]) -> Run {
    let common = ["--format", "json"];
    let args: Vec<&str> = args.iter().map(String::as_str).chain(common).chain(options.iter().copied()).collect();
    let run = run_with(&args, rules);
    // A refuted claim is an answer like any other.
    if args[0] == "check" && run.status == 1 { Run { status: 0, ..run } } else { run }
}

impl Trial<'_> {
    pub fn reference(&self, args: &[String]) -> Run {
        self.reference_on(&self.rules, args)
    }

    pub fn reference_on(&self, rules: &str, args: &[String]) -> Run {
        let seconds = if args[0] == "table" { TABLE_SECONDS } else { ENGINE_SECONDS };
        let positions = if self.case.endless { "1000" } else { "150000" };
        ask(rules, args, &["--engine", "reference", "--timeout", seconds, "--max-positions", positions])
    }

    pub fn engine(&self, engine: &str, args: &[String]) -> Run {
        let mut options = vec!["--engine", engine, "--threads", self.threads, "--timeout", ENGINE_SECONDS, "--verbose"];
        if self.case.endless {
            options.extend(["--max-positions", "3000"]);
        }
        ask(&self.rules, args, &options)
    }

    /// Whether the file passes the checker.
    pub fn is_valid(&self) -> Result<(), Run> {
        let run = ask(&self.rules, &words(&["eval", "-", "0"]), &[]);
        if run.status == 0 { Ok(()) } else { Err(run) }
    }

    pub fn compare(&self, call: &Call) -> Result<Agreement, String> {
        let expected = self.reference(&call.args);
        if !matches!(expected.status, 0 | 2 | 3) || expected.stderr.contains(AUDIT) {
            return Err(format!("the reference engine went wrong\n{expected}"));
        }
        let each = |engine: &str| {
            let actual = self.engine(engine, &call.args);
            match compare::audited(&actual, self.judge(call, &expected, &actual)) {
                Ok(()) => Ok(actual),
                Err(why) => Err(format!("{why}\n{}\n{}", brief(&expected), brief(&actual))),
            }
        };
        let actual = ENGINES.iter().copied().map(each).collect::<Result<_, _>>()?;
        Ok(Agreement { expected, actual })
    }

    /// Compares the Grundy values of large heaps with the file's own `value`.
    pub fn compare_values(&self, top: i64) -> Result<Vec<Run>, String> {
        let values = words(&["eval", "-", &format!("[value(i) for i in 0..{top}]")]);
        let expected = ask(&self.rules, &values, &["--engine", "reference"]).exits(0).json();
        let table = words(&["table", "-", &format!("n=0..{top}"), "--show", "grundy", "--max-positions", "50000"]);
        let each = |engine: &str| {
            let actual = self.engine(engine, &table);
            let verdict = match actual.status {
                0 => compare::same(
                    &expected,
                    &compare::rows(&actual.json()).iter().map(|row| row["grundy"].clone()).collect(),
                ),
                _ => Err("large heaps are left unanswered".into()),
            };
            match compare::audited(&actual, verdict) {
                Ok(()) => Ok(actual),
                Err(why) => Err(format!("{why}, against `value`\n{}", brief(&actual))),
            }
        };
        ENGINES.iter().copied().map(each).collect()
    }
}

/// The call and the start of what it printed.
pub fn brief(run: &Run) -> String {
    let args: Vec<String> = run
        .args
        .iter()
        .map(|arg| if arg.contains(['[', '(', '*']) { format!("'{arg}'") } else { arg.clone() })
        .collect();
    let stdout: String = run.stdout.split_whitespace().flat_map(str::chars).take(600).collect();
    format!("$ whowins {}\nexit status {}\n{stdout}\n{}", args.join(" "), run.status, run.stderr)
}
