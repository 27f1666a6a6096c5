//! Random rules with a free param, and random laws for them, true and false, against the reference engine.

use fastrand::Rng;

use super::judged;

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// Rules, and a claim that is often a law for them.
fn case(random: &mut Rng) -> (String, String) {
    let (amounts, period, losing) = *random
        .choice(&[
            ("1..m", "m + 1", "R == 0"),
            ("1..2 * m", "2 * m + 1", "R == 0"),
            ("2..m + 1", "m + 3", "R < 2"),
            ("m..2 * m", "3 * m", "R < m"),
            ("[m, 2 * m]", "3 * m", "R < m"),
            ("[1, 2 * m]", "2 * m + 1", "R % 2 == 0 and R != 2 * m"),
            ("[m]", "2 * m", "R < m"),
        ])
        .unwrap();
    let usually =
        |random: &mut Rng, others: &[&'static str]| if random.u8(..4) == 0 { pick(random, others) } else { "" };
    let condition = usually(
        random,
        &["require k != prev.k;", "require k != 7;", "require m != 9 or k > 1;", "if k == 11 { again }"],
    );
    let end = usually(
        random,
        &[
            "when stuck: turn wins",
            "when LEFT == 13: turn wins",
            "when LEFT == m: last wins",
            "when LEFT < 2: turn loses",
        ],
    );
    let (declared, left, effect, asked, size) = *random
        .choice(&[
            ("state n = 1", "n", "n -= k", "n", "n"),
            ("param n = 1 state at = 0", "n - at", "require at + k <= n; at += k", "n", "n"),
            ("state p: heaps = [1]", "sum(p)", "require p != []; p[0] -= k", "p = [n]", "n"),
            ("state n = 1", "n", "n -= k", "n = n + m", "(n + m)"),
        ])
        .unwrap();
    let rules = format!(
        "param m = 1 {declared} move take(k in {amounts}) {{ {condition} {effect} }} {}",
        end.replace("LEFT", left)
    );
    let shift = usually(random, &[" - 1", " + 1", " - m"]);
    let losing = losing.replace('R', &format!("({size}{shift}) % ({period})"));
    let spoiler = usually(random, &[" and m != 8", " or n == 17", " and n // m != 6", " or (m == 1 and n == 1)"]);
    let claim = match random.u8(..4) {
        0 => format!("{losing} => loses(m, {asked})"),
        1 => format!("wins(m, {asked}) <=> not ({losing}{spoiler})"),
        _ => format!("loses(m, {asked}) <=> ({losing}){spoiler}"),
    };
    (
        rules,
        format!(
            "{}: {claim}",
            pick(random, &["m in 1.., n in 0..", "n in 1.., m in 2..", "m in 1.., n in m.. if m % 2 == 0"])
        ),
    )
}

/// `WHOWINS_GAMES` sets how many are made.
#[test]
fn proofs_and_counterexamples_agree_with_the_reference_engine() {
    let games: usize = std::env::var("WHOWINS_GAMES").map_or(40, |games| games.parse().expect("a number of games"));
    let status = |seed: usize| {
        let (rules, claim) = case(&mut Rng::with_seed(seed as u64));
        judged(&rules, &claim)["status"].as_str().unwrap().to_string()
    };
    let statuses: Vec<String> = (0..games).map(status).collect();
    let [proved, refuted] =
        ["proved", "refuted"].map(|wanted| statuses.iter().filter(|status| *status == wanted).count());
    println!("{proved} proved and {refuted} refuted of {games}");
    assert!(4 * proved >= games && 4 * refuted >= games && 10 * (proved + refuted) >= 9 * games, "{statuses:?}");
}
