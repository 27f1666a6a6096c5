//! The benchmark: times `whowins` as a whole process, checks its answers and prints Markdown tables.
//!
//! ```text
//! cargo bench                             every workload, beside its plain Rust program
//! cargo bench -- wythoff tangle           the workloads whose names contain one of these
//! cargo bench -- scale                    large sizes, start-up and threads; one of them: scale/siege
//! cargo bench -- audit                    the audit's share of the time; one of them: audit/tangle
//! cargo bench -- portable                 the VM beside machine code; one of them: portable/tangle
//! cargo bench -- peers                    other tools; one of them: peers/cgt
//! cargo bench --bench suite -- --plain squares 3000000      one plain program's answer
//! ```
//!
//! A wrong answer or a program that fails makes the exit status 1; a missed target does not.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod answer;
mod audit;
mod filter;
mod measure;
mod peers;
mod plain;
mod portable;
mod report;
mod scale;
mod workloads;

use std::process::ExitCode;

use filter::Filter;
use report::Report;

const BAD_CALL: u8 = 2;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = arguments.iter().map(String::as_str).filter(|&word| word != "--bench").collect();
    match words.as_slice() {
        ["--plain", program @ ..] => run_plain(program),
        // `cargo bench` passes `--bench`; `cargo test --all-targets` does not.
        _ if words.len() == arguments.len() => ExitCode::SUCCESS,
        names => run_sections(names),
    }
}

fn run_plain(program: &[&str]) -> ExitCode {
    let Some(answer) = plain::run(program) else {
        eprintln!("error: --plain takes one of these, where the size may differ:");
        workloads::plain_calls().for_each(|call| eprintln!("  {call}"));
        return ExitCode::from(BAD_CALL);
    };
    println!("{answer}");
    ExitCode::SUCCESS
}

fn run_sections(names: &[&str]) -> ExitCode {
    let mut filter = Filter::new(names);
    let mut report = Report::default();
    workloads::run(&mut filter, &mut report);
    scale::run(&mut filter, &mut report);
    audit::run(&mut filter, &mut report);
    portable::run(&mut filter, &mut report);
    peers::run(&mut filter, &mut report);
    let status = report.finish();
    match filter.complaint() {
        Some(complaint) => {
            eprintln!("error: {complaint}");
            ExitCode::from(BAD_CALL)
        }
        None => status,
    }
}
