//! The benchmark: times `whowins` as a whole process, checks its answers and prints Markdown tables.
//!
//! ```text
//! cargo bench                             the next five sections
//! cargo bench -- workloads                each beside its plain Rust program; two of them: wythoff tangle
//! cargo bench -- python                   ordinary rule files beside Python scripts; one of them: python/hex
//! cargo bench -- rivals                   ordinary rule files beside faster programs; one: rivals/pentagonal
//! cargo bench -- sums                     games that fall into parts; one of them: sums/cutcake
//! cargo bench -- planner                  the planner beside each engine alone; one of them: planner/nim
//! cargo bench -- reach                    the largest boards solved in 10 seconds; one of them: reach/cram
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
mod ordinary;
mod peers;
mod plain;
mod planner;
mod portable;
mod reach;
mod report;
mod scale;
mod sums;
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
        workloads::plain_calls().chain([ordinary::PLAIN_CALL.into()]).for_each(|call| eprintln!("  {call}"));
        return ExitCode::from(BAD_CALL);
    };
    println!("{answer}");
    ExitCode::SUCCESS
}

fn run_sections(names: &[&str]) -> ExitCode {
    let mut filter = Filter::new(names);
    let mut report = Report::default();
    workloads::run(&mut filter, &mut report);
    ordinary::run(&mut filter, &mut report);
    sums::run(&mut filter, &mut report);
    planner::run(&mut filter, &mut report);
    reach::run(&mut filter, &mut report);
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
