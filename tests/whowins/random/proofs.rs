//! Endless claims about periods, true and false. Every proof and every counterexample is held
//! against the reference engine on a finite range.

use serde_json::Value;

use super::calls::words;
use super::compare::{FALSE_PROOF, audited, rows};
use super::generate::case::Case;
use super::generate::periods;
use super::generate::writer::Writer;
use super::seeds;
use super::trial::{ENGINES, Trial, brief};

/// The largest heap whose value the reference engine works out, from the definition.
const TOP: usize = 260;
const LONGEST_PERIOD: usize = 60;

/// Claims as their first case and their condition, in which `g` is the Grundy value.
fn claims(values: &[Value], w: &mut Writer) -> Vec<(usize, String)> {
    let repeats = |period: usize| format!("g(n + {period}) == g(n)");
    let start = |period: usize| (0..=TOP - period).rfind(|n| values[*n] != values[n + period]).map_or(0, |n| n + 1);
    let place = w.below(TOP / 2);
    let mut claims = vec![
        (0, format!("n == {place} => g(n) == {}", values[place])),
        (w.below(TOP / 2), repeats(w.pick(&[1, 2, 3, 4, 5, 6, 12, 34]))),
    ];
    // Without a period in sight, a claim that holds this far could send the prover on a long search.
    let Some(period) = (1..=LONGEST_PERIOD).find(|period| start(*period) < TOP / 3) else { return claims.split_off(1) };
    let from = start(period);
    let zeros: Vec<usize> = (from..from + period).filter(|n| values[*n] == 0).map(|n| n % period).collect();
    claims.extend([
        (from, repeats(period)),
        (from.saturating_sub(1), repeats(period)),
        (from, repeats(period + 1)),
        (from, format!("g(n) == 0 <=> n % {period} in {zeros:?}")),
        (from, format!("g(n) != {} or n < {place}", values[from])),
    ]);
    claims
}

/// Returns how many claims the engines proved, and how many they refuted.
fn verdicts_hold(seed: u64) -> Result<[usize; 2], String> {
    let w = &mut Writer::new(seed);
    let game = periods::game(w);
    let mut trial = Trial { case: &Case::default(), rules: format!("{game}def g(n) = defined(n)\n"), threads: "1" };
    let eval = |text: &str| trial.reference(&words(&["eval", "-", text])).exits(0).json();
    let values = eval(&format!("[g(n) for n in 0..{TOP}]"));
    assert_eq!(rows(&eval("[solved(n) for n in 0..12]")), &rows(&values)[..=12], "the definition misses\n{game}");

    let claims = claims(rows(&values), w);
    let last = TOP - LONGEST_PERIOD;
    let failing = claims.iter().map(|(from, holds)| format!("[n for n in {from}..{last} if not ({holds})]"));
    let failing = eval(&format!("[{}]", failing.collect::<Vec<String>>().join(", ")));
    let written = claims.iter().map(|(from, holds)| format!("claim \"{holds}\" for n in {from}..: {holds}\n"));
    trial.rules = format!("{game}def g(n) = solved(n)\n{}", written.collect::<String>());

    let mut counts = [0, 0];
    for engine in ENGINES {
        let run = trial.engine(engine, &words(&["check", "-", "--cases", &last.to_string()]));
        let reports: Value = serde_json::from_str(&run.stdout).unwrap_or_default();
        let judge = |report: &Value, first: &Value| match (report["status"].as_str(), &report["counterexample"]["n"]) {
            (Some("proved"), _) if !first.is_null() => Err(format!("{FALSE_PROOF} at n = {first}: {report}")),
            (Some("proved"), _) => Ok(()),
            (Some("refuted"), n) if n == first => Ok(()),
            (Some("refuted"), n) if first.is_null() && n.as_u64() > Some(last as u64) => Ok(()),
            (Some("undecided"), _) if first.is_null() => Ok(()),
            _ => Err(format!("the first false case is {first}, but the report is {report}")),
        };
        let wrong =
            rows(&failing).iter().enumerate().filter_map(|(place, cases)| judge(&reports[place], &cases[0]).err());
        let wrong: Vec<String> = wrong.collect();
        let verdict = if wrong.is_empty() { Ok(()) } else { Err(wrong.join("\n")) };
        audited(&run, verdict).map_err(|why| format!("{}\n{why}\n{}", trial.rules, brief(&run)))?;
        for (count, status) in counts.iter_mut().zip(["proved", "refuted"]) {
            *count += rows(&reports).iter().filter(|report| report["status"] == status).count();
        }
    }
    Ok(counts)
}

#[test]
fn endless_claims() {
    let (mut proved, mut refuted, mut failures) = (0, 0, Vec::new());
    for seed in seeds(28) {
        match verdicts_hold(seed) {
            Ok(counts) => (proved, refuted) = (proved + counts[0], refuted + counts[1]),
            Err(why) => failures.push(format!("=== WHOWINS_SEED={seed} WHOWINS_CASES=1\n{why}")),
        }
    }
    println!("{proved} proofs and {refuted} counterexamples");
    assert!(failures.is_empty(), "the engines disagree\n{}", failures.join("\n"));
    // A game gives each engine about three true claims and three false ones.
    let games = seeds(28).count();
    assert!(
        games < 10 || proved.min(refuted) >= 2 * ENGINES.len() * games,
        "only {proved} proofs and {refuted} counterexamples"
    );
}
