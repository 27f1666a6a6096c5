//! The flags that every command takes.

use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::Output;
use super::{Ended, Failure, console, memory, monitor};
use crate::base::audit::Trust;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::Budget;
use crate::query::Setup;
use crate::render::data::Notation;
use crate::render::words::counted;
use crate::solve::Engine;

const MAX_THREADS: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Ron,
    Csv,
    Xlsx,
}

#[derive(clap::Args)]
pub struct Options {
    /// How results are written; csv and xlsx are for `table` [default: by the ending of --output, or text]
    #[arg(long, global = true, help_heading = "Output")]
    pub format: Option<Format>,
    /// Write the results to this file, which is replaced only once they are complete
    #[arg(long, short, global = true, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Say which engines run, and why
    #[arg(long, short, global = true, help_heading = "Output")]
    verbose: bool,
    /// Stop after this many seconds
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    #[arg(allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Stop at this much memory, such as 500M or 2GiB [default: 4GiB, or half the machine's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = memory::size, help_heading = "Limits")]
    max_memory: Option<usize>,
    /// Stop a solve that meets more positions than this
    #[arg(long, global = true, value_name = "N", value_parser = count, help_heading = "Limits")]
    max_positions: Option<u64>,
    /// `reference` is the plain interpreter, with no shortcut; `compiled` compiles even small jobs; `portable` does so without machine code
    #[arg(long, global = true, default_value = "auto", value_parser = engine(), help_heading = "Engines")]
    engine: Engine,
    /// Have the interpreter check every result of compiled code, not only a sample; far slower
    #[arg(long, global = true, help_heading = "Engines")]
    verify: bool,
    /// The number of threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "Engines")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_THREADS))]
    threads: Option<u64>,
}

impl Options {
    /// Starts the clock and the watch on memory, and makes Ctrl-C stop the work.
    pub fn setup(&self) -> Result<Setup, Failure> {
        let default_memory = self.start_threads()?;
        let max_memory = self.max_memory.unwrap_or(default_memory);
        let setup = Setup {
            budget: Budget::new(self.timeout, max_memory, self.max_positions)
                .trusting(Trust::verifying(self.verify))
                .running_on(self.engine.backend()),
            engine: self.engine,
            on_note: self.verbose.then_some(console::note_once),
            progress: Default::default(),
            ends_on_stop: true,
            tables: None,
        };
        monitor::watch(&setup);
        Ok(setup)
    }

    /// Opens the output, and runs a command's one job; see [`Output::audited`].
    pub fn run(&self, inputs: &[&PathBuf], job: impl FnMut(&mut Output, &Setup) -> Ended) -> Ended {
        self.open(inputs)?.audited(&self.setup()?, job)
    }

    /// For `--verbose`: how much of the compiled code's work the interpreter has repeated.
    pub fn tell_audits(&self) {
        let Some(budget) = monitor::budget().filter(|budget| self.verbose && budget.audit().programs() > 0) else {
            return;
        };
        let (programs, (checks, time)) = (counted(budget.audit().programs(), "program"), budget.audit().checks());
        let (checks, milliseconds) = (counted(checks, "check"), time.as_secs_f64() * 1e3);
        console::note_once(&format!("audit of {programs}: {checks} by the interpreter, in {milliseconds:.3} ms"));
    }

    /// Returns the default limit on memory, which under `ulimit -v` depends on the threads.
    fn start_threads(&self) -> Result<usize, Diagnostic> {
        let Some(most) = memory::most_threads() else {
            self.threads.map(|threads| monitor::start_threads(threads as usize)).transpose()?;
            return Ok(memory::default_limit(0));
        };
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or_else(cores, |threads| threads as usize).min(most);
        monitor::start_threads(threads).map(|()| memory::default_limit(threads))
    }

    /// The limits on each request to the workbench, which runs several at once.
    #[cfg(feature = "serve")]
    pub fn for_requests(&self) -> Result<super::serve::Allowance, Diagnostic> {
        let default_memory = self.start_threads()?;
        Ok(super::serve::Allowance {
            timeout: self.timeout.unwrap_or(Duration::from_secs(20)),
            max_memory: self.max_memory.unwrap_or(default_memory / 4),
            max_positions: self.max_positions,
            engine: self.engine,
            trust: Trust::verifying(self.verify),
        })
    }

    pub fn format(&self) -> Format {
        let ending = self.output.as_ref().and_then(|path| path.extension()?.to_str());
        self.format.or_else(|| Format::from_str(ending?, true).ok()).unwrap_or(Format::Text)
    }

    /// For a command without CSV or XLSX: `None` for text.
    pub fn notation(&self) -> Result<Option<Notation>, Diagnostic> {
        match self.format() {
            Format::Csv => Err(Diagnostic::error("only `table` writes CSV").help("use --format text, json or ron")),
            Format::Xlsx if self.format.is_some() => {
                Err(Diagnostic::error("only `table` writes XLSX").help("use --format text, json or ron"))
            }
            format => Ok(format.notation()),
        }
    }

    /// Where the results go. `inputs` are the rule files, which it refuses to replace.
    pub fn open(&self, inputs: &[&PathBuf]) -> Result<Output, Diagnostic> {
        Output::open(self.output.as_deref(), inputs)
    }
}

impl Format {
    pub fn notation(self) -> Option<Notation> {
        match self {
            Format::Json => Some(Notation::Json),
            Format::Ron => Some(Notation::Ron),
            Format::Text | Format::Csv | Format::Xlsx => None,
        }
    }
}

fn engine() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(["auto", "compiled", "portable", "reference"]).map(|name| match name.as_str() {
        "compiled" => Engine::Compiled,
        "portable" => Engine::Portable,
        "reference" => Engine::Reference,
        _ => Engine::Auto,
    })
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok().filter(|seconds| *seconds > 0.0);
    let time = seconds.map(|seconds| Duration::from_secs_f64(seconds.min(1e9)));
    time.ok_or("give a number of seconds above 0, such as 30 or 0.5")
}

/// A positive number as the rule language writes it: `1_000_000` or `10**6`.
pub fn count(text: &str) -> Result<u64, &'static str> {
    let digits = text.replace('_', "");
    let number = match digits.split_once("**") {
        Some((base, power)) => base.parse::<u64>().ok().and_then(|base| base.checked_pow(power.parse().ok()?)),
        None => digits.parse().ok(),
    };
    number.filter(|number| *number > 0).ok_or("give a whole number above 0, such as 5000 or 10**6")
}
