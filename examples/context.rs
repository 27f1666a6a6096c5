//! One context for many requests: a table, and then single positions that the table has already solved.
//!
//! `cargo run --example context`

use whowins::request::{Solve, Table};
use whowins::{Context, Format, Report, Rules};

fn main() -> Result<(), whowins::Error> {
    let (rules, mut context) = (Rules::shipped("one-stone")?, Context::default());
    let table = context.ask(&Table::new(&rules.with("x", "0..12").with("y", "0..12")))?;
    println!("{}", table.render(Format::Text)?);

    for (x, y) in [(5, 3), (12, 9)] {
        let solved = context.ask(&Solve::new(&rules.with("x", x).with("y", y)))?;
        let moves: Vec<String> = solved.best_moves().map(|best| best.text).collect();
        println!("({x}, {y}): {} {moves:?}", solved.outcome().name());
    }
    Ok(())
}
