//! The public API.

mod context;
mod requests;

use whowins::{Game, Limit, Options, Outcome, Status, Value};

use crate::outputs::PILE;

#[test]
fn overrides_add_up_and_the_last_counts() -> Result<(), whowins::Error> {
    let game = Game::parse(PILE)?.with("pile", 4)?.with("most", 5)?.with("pile", "2 * 7")?.with("turn", "Ben")?;
    let solution = game.solve()?;
    assert_eq!((solution.outcome, solution.winner.as_deref()), (Outcome::Win, Some("Ben")));
    assert_eq!(solution.best_moves[0].to, [("pile".to_string(), Value::Int(12))]);
    assert_eq!(game.with("pile", game.eval("most + 1")?)?.outcome()?, Outcome::Lose);
    assert_eq!((game.title(), game.players().len()), (Some("One pile"), 2));
    Ok(())
}

#[test]
fn claims_come_with_their_counterexamples() -> Result<(), whowins::Error> {
    let claims = "claim \"a\": wins()  claim \"b\" for n in 1..9: wins(pile = n)";
    let reports = Game::parse(&format!("{PILE}{claims}"))?.check()?;
    let ways: Vec<_> = reports.iter().map(|report| (report.status, report.as_expected)).collect();
    assert_eq!(ways, [(Status::Holds, true), (Status::Refuted, false)]);
    assert_eq!(reports[1].counterexample, Some(vec![("n".to_string(), Value::Int(4))]));
    Ok(())
}

#[test]
fn errors_tell_limits_from_bad_input() -> Result<(), whowins::Error> {
    let error = Game::parse(PILE)?.with("pilee", 3).expect_err("there is no such name");
    assert!(error.limit().is_none() && error.to_string().contains("`pile`"), "{error}");
    let mut options = Options::default();
    options.max_positions = Some(100);
    let endless = Game::parse("state n = 0  move up { n += 1 }")?.with_options(options);
    assert_eq!(endless.outcome().expect_err("play never ends").limit(), Some(Limit::Positions));
    Ok(())
}

#[test]
fn games_go_to_other_threads() -> Result<(), whowins::Error> {
    let game = Game::shipped("one-stone")?.with("x", 5)?.with("y", 3)?;
    assert_eq!(std::thread::spawn(move || game.outcome()).join().expect("no panic")?, Outcome::Lose);
    Ok(())
}

#[test]
fn the_public_types_go_to_other_threads() {
    use whowins::answer::{Claims, Document, Match, Rows, Solved};
    use whowins::{CancelHandle, ClaimReport, Context, Diagnostic, Error, Progress, Rules, Solution};

    fn is_shared<T: Send + Sync + 'static>() {}
    fn is_cloned<T: Clone + Send + Sync + 'static>() {}
    is_cloned::<(Game, Options, Solution, ClaimReport, Value, Error)>();
    is_cloned::<(Rules, Diagnostic, Match, CancelHandle, Progress)>();
    is_shared::<(Context, Solved, Rows, Claims, Document)>();

    fn survives_a_panic<T: std::panic::UnwindSafe + std::panic::RefUnwindSafe + Unpin>() {}
    survives_a_panic::<(Game, Options, Solution, ClaimReport, Value, Error)>();
}
