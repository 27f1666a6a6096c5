//! Random games whose law `pattern` finds. `WHOWINS_GAMES` sets how many are made, and `WHOWINS_SEED` the first.

use std::time::Instant;

use fastrand::Rng;

use super::{acceptance, export};
use crate::laws_found::game;
use crate::support::run_with;

const GAMES: u64 = 24;

/// One of the random linear games; every fourth is one pile with a memory, or with moves for each player.
fn rules(seed: u64) -> (&'static [&'static str], String) {
    let random = &mut Rng::with_seed(seed);
    if seed % 4 < 3 {
        return game(random);
    }
    let (most, other) = (random.u8(2..=5), random.u8(1..=3));
    let moves = match random.u8(..4) {
        0 => format!("move take(k in 1..{most}) {{ require k != prev.k; x -= k }}"),
        1 => format!("move take(k in 1..{most}) {{ require k <= prev.k + {other}; x -= k }}"),
        2 => format!("move take(k in 1..{most}) {{ require k + prev.k != {}; x -= k }}", most + other),
        _ => {
            format!("move a(k in [1, {most}]) for First {{ x -= k }}  move b(k in {other}..3) for Second {{ x -= k }}")
        }
    };
    let end = ["", "when stuck: turn wins", "when x <= 1: last wins"][random.usize(..3)];
    (&["x"], format!("state x = 9\n{moves}\n{end}\n"))
}

#[test]
#[ignore = "needs Lean"]
fn nine_in_ten_laws_are_accepted() {
    let number = |name: &str, usual: u64| std::env::var(name).map_or(usual, |text| text.parse().expect("a number"));
    let (first, mut found, mut seconds) = (number("WHOWINS_SEED", 0), 0, Vec::new());
    for seed in first..first + number("WHOWINS_GAMES", GAMES) {
        let (names, rules) = rules(seed);
        let report = run_with(&[&["pattern", "-", "--show", "outcome", "--format", "json"], names].concat(), &rules)
            .exits(0)
            .json();
        let laws = report["patterns"].as_array().expect("a list");
        let Some(claim) = laws.iter().find(|law| law["status"] == "proved").and_then(|law| law["claim"].as_str())
        else {
            continue;
        };
        found += 1;
        let (exported, began) = (export(&format!("{rules}{claim}"), &[]), Instant::now());
        if exported.status == 0 {
            assert_eq!(acceptance(&exported.stdout), Ok(()), "{seed}: {rules}{claim}");
            seconds.push(began.elapsed().as_secs_f64());
        } else {
            println!("{seed}: {rules}{claim}\n{}", exported.exits(3).stderr);
        }
    }
    seconds.sort_by(f64::total_cmp);
    let (accepted, quick) = (seconds.len(), seconds.partition_point(|seconds| *seconds <= 30.0));
    assert!(found > 0 && 10 * accepted >= 9 * found, "{accepted} of {found} laws are accepted");
    let (median, longest) = (seconds[accepted / 2], seconds[accepted - 1]);
    println!(
        "{accepted} of {found} laws are accepted, {quick} within 30 s; the median is {median:.1} s and the longest {longest:.1} s"
    );
}
