//! What `whowins prove` writes round a certificate, or in its place: rules, theorems, arguments, pictures, strategies
//! and counterexamples.

use crate::support::{root, run_with};

const ONE_OR_FOUR_WITH_A_LOOP: &str = "players Ann, Ben
state pile = 20
state flag = false
move take(k in [1, 4]) { pile -= k }
move flip { require pile % 3 == 1; flag = not flag }
";

fn shipped(name: &str) -> String {
    std::fs::read_to_string(root().join(format!("rules/{name}.game"))).expect("the game is shipped")
}

#[track_caller]
fn paper(rules: &str, args: &[&str], status: i32) -> String {
    run_with(&[&["prove", "-"], args].concat(), rules).exits(status).stdout
}

/// The paper for one claim of a shipped game.
#[track_caller]
fn paper_of(name: &str, claim: &str) -> String {
    paper(&shipped(name), &["--claim", claim], 0)
}

fn flat(text: &str) -> String {
    text.split_whitespace().collect::<Vec<&str>>().join(" ")
}

#[track_caller]
fn says(paper: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(flat(paper).contains(phrase), "no {phrase:?} in:\n{paper}");
    }
}

/// The cells of the rows of tables that begin with `label`.
fn row<'p>(paper: &'p str, label: &str) -> Vec<&'p str> {
    let rows = paper.lines().filter_map(|line| line.strip_prefix("    ")?.strip_prefix(label)?.strip_prefix("  "));
    rows.flat_map(str::split_whitespace).collect()
}

/// The items of a list, by the reference engine.
#[track_caller]
fn reference(rules: &str, list: &str) -> Vec<String> {
    let text = run_with(&["eval", "-", list, "--engine", "reference"], rules).exits(0).stdout;
    text.trim().trim_matches(['[', ']']).split(',').map(|item| item.trim().to_string()).collect()
}

/// The lines to paste, if there are any.
fn block(paper: &str) -> Option<String> {
    let lines = paper.lines().skip_while(|line| !line.starts_with("To try the strategy"));
    let code = lines.skip_while(|line| !line.starts_with("    ")).map_while(|line| line.strip_prefix("    "));
    Some(code.map(|line| format!("{line}\n")).collect::<String>()).filter(|code| !code.is_empty())
}

#[test]
fn the_rules_hold_what_play_and_the_claim_need_and_no_more() {
    let rules = "param m = 3\nstate pile = 20  # coins\ndef most = m\ndef unused = 7\ndef step = most + 1\n\
        move take(k in 1..most) { pile -= k }\nstrategy greedy for First { take: k == m }\nview counters(pile)\n\
        claim \"multiples\" for pile in 0..: loses(pile) <=> pile % step == 0\n";
    let paper = paper(rules, &["m=4"], 0);
    says(
        &paper,
        &["state pile = 20 # coins", "def most = m", "def step = most + 1", "is played with m = 4", "have m = 4"],
    );
    assert!(
        ["unused", "greedy", "counters", "claim \"multiples\""].iter().all(|word| !paper.contains(word)),
        "{paper}"
    );
}

#[test]
fn being_stuck_is_said_to_lose_only_where_it_does() {
    let ends = [
        ("", "Whoever cannot move loses."),
        ("when stuck: last wins", "Whoever cannot move loses."),
        ("when stuck: turn wins", "Whoever cannot move wins."),
        ("when stuck: last loses", "Whoever cannot move wins."),
        ("when stuck: Second wins", "`stuck` means"),
        ("when pile == 2: turn wins", "if none is, whoever cannot move loses"),
    ];
    for (end, sentence) in ends {
        let rules =
            format!("state pile = 9\nmove take {{ pile -= 1 }}\n{end}\nclaim \"c\" for pile in 0..: not draws(pile)");
        let paper = paper(&rules, &[], 0);
        says(&paper, &[sentence]);
        assert_eq!(flat(&paper).contains("Whoever cannot move"), sentence.starts_with("Whoever"), "{paper}");
    }
}

#[test]
fn a_theorem_says_in_words_what_its_claim_says() {
    let rules = "param m = 3\nstate n = 20\nmove take(k in 1..m) { n -= k }\n";
    let theorems = [
        (
            "for m in 1.., n in 0..: loses(m, n) <=> n % (m + 1) == 0",
            "For every m ≥ 1 and n ≥ 0, the player to move loses exactly when n mod (m + 1) = 0.",
        ),
        ("for i in 0..: winner(n = 4 * i) == Second", "For every i ≥ 0, Second wins from n = 4·i."),
        (
            "for n in 0.. if n % 4 != 0: not loses(n)",
            "For every n ≥ 0 for which n mod 4 ≠ 0, the player to move does not lose.",
        ),
        (
            "for n in 0..: wins(n) => wins(n = n + 4)",
            "if the player to move wins, then the player to move wins with n + 4 in place of n.",
        ),
        ("for n in 0..: wins(n) <=> n % 4 in [1, 2, 3]", "wins exactly when n mod 4 is 1, 2 or 3."),
        (
            "for n in 0..: n < 0 or n % 4 == 0 and loses(n) or wins(n)",
            "or (n mod 4 = 0 and the player to move loses) or",
        ),
        ("for n in 0..: grundy(n) == n - 4 * (n // 4)", "the Grundy value is n − 4·⌊n / 4⌋."),
        ("for n in 0..: 2 * n % 4 + 1 < 5", "((2·n) mod 4) + 1 < 5."),
        (
            "for n in 0..: wins(n) <=> any((n - k) % 4 == 0 for k in 1..3)",
            "when (n − k) mod 4 = 0 for some k from 1 to 3.",
        ),
        // The formula's `m` is the file's, and the question's is not.
        ("for n in 0..: loses(m = 2, n) <=> n % m == 0", "this is true: `loses(m = 2, n) <=> n % m == 0`."),
        // The binder is no override.
        ("for m in 0..: loses(n = 4 * m)", "For every m ≥ 0, loses(n = 4·m) is true."),
    ];
    for (claim, theorem) in theorems {
        says(&paper(&format!("{rules}claim \"c\" {claim}"), &[], 0), &[theorem]);
    }
    says(&paper_of("coins", "exactly from 11"), &["Theorem. For every bowl ≥ 0, Zita wins exactly when bowl ≥ 11."]);
}

#[test]
fn a_refute_that_is_proved_is_a_theorem() {
    let rules = "state n = 5\nmove take { n -= 1 }\nrefute \"r\" for n in 0..: loses(n) <=> n % 2 == 0";
    says(
        &run_with(&["prove", "-"], rules).stdout,
        &["Theorem. For every n ≥ 0, the player to move loses exactly when"],
    );
}

/// The values are those of OEIS A002186 and A002187, which the two files cite.
#[test]
fn an_octal_game_shows_its_code_its_values_and_the_range_compared() {
    let kayles = paper_of("classics/kayles", "period 12");
    says(
        &kayles,
        &["Sprague and Grundy", "Guy and Smith", "octal game 0.77", "s = 71, p = 12 and t = 2", "up to G(167)"],
    );
    assert_eq!(row(&kayles, "0").join(" "), "0 1 2 3 1 4 3 2 1 4 2 6");
    assert_eq!(row(&kayles, "72").join(" "), "4 1 2 8 1 4 7 2 1 8 2 7");
    let dawson = paper_of("classics/dawson", "period 34");
    says(
        &dawson,
        &["octal game 0.137", "take 2 and leave the rest as one heap; or take 3", "s = 52, p = 34 and t = 3"],
    );
    assert_eq!(row(&dawson, "0").join(" "), "0 1 1 2 0 3 1 1 0 3 3 2 2 4 0 5 2 2 3 3 0 1 1 3 0 2 1 1 0 4 5 2 7 4");
    assert_eq!((block(&kayles), block(&dawson)), (None, None));
}

#[test]
fn a_table_that_two_theorems_rest_on_is_written_once() {
    let paper = run_with(&["prove", "-"], shipped("classics/kayles")).stdout;
    assert_eq!(flat(&paper).matches("octal game 0.77").count(), 1, "{paper}");
    says(&paper, &["An earlier proof above", "period 12 from size 71 on"]);
}

/// The sizes and lags are those of the paper that the file checks.
#[test]
fn schwenks_theorem_shows_each_games_cap_and_lag() {
    let paper = paper_of("multiplier", "for ever");
    says(
        &paper,
        &["Schwenk's theorem", "with m = 3. Here f(k) = 3·k, so the sequence begins 1, 2, 3, 4, 6, 8, 11, 15, 21, 29,"],
    );
    assert_eq!(row(&paper, "a(i)").join(" "), "6 8 11 15 21");
    assert_eq!(row(&paper, "3·a(i − 3) − a(i)").join(" "), "0 1 1 3 3");
    for (m, lag) in [(2, 2), (3, 4), (4, 6), (5, 8), (6, 11), (7, 14), (8, 17), (9, 20)] {
        says(&paper, &[&format!("m = {m} f(k) = {m}·k a(i − {})", lag - 1)]);
    }
}

#[test]
fn any_number_of_heaps_comes_down_to_a_lemma_about_one() {
    let nim = paper_of("classics/nim", "any number");
    says(
        &nim,
        &[
            "Lemma. For every size n that the theorem allows, a single heap of n has the Grundy value n.",
            "Sprague and Grundy",
            "How to win.",
        ],
    );
    says(&paper_of("siege", "any lanes"), &["a single heap of gap has the Grundy value gap mod (reach + 1)."]);
    let rules = "state piles: heaps = [1]\nmove take(h from piles) { h -= 1 }\n\
        claim \"c\" for piles in lists(0..): loses(piles) <=> sum(piles) % 2 == 0";
    says(&paper(rules, &[], 0), &["the Grundy value of the position is the remainder of sum(piles) modulo 2."]);
}

#[test]
fn a_window_shows_the_answers_of_the_reference_engine_and_two_runs_that_are_equal() {
    let paper = paper(&format!("{ONE_OR_FOUR_WITH_A_LOOP}claim \"c\" for pile in 10..: draws(pile)"), &[], 0);
    let shown = row(&paper, "flag = false");
    let list = format!("[if wins(pile) then 0 else if loses(pile) then 1 else 2 for pile in 0..{}]", shown.len() - 1);
    let letter = |number: &String| ["W", "L", "D"][number.parse::<usize>().expect("a number")];
    assert_eq!(shown, reference(ONE_OR_FOUR_WITH_A_LOOP, &list).iter().map(letter).collect::<Vec<&str>>());
    says(
        &paper,
        &["at sizes 13 to 16 are the same as those at sizes 10 to 13", "14 and 17 have the same remainder modulo 3"],
    );
    assert_eq!(shown[13..=16], shown[10..=13]);
}

/// (5, 3) is one of the losses that the file's paper lists.
#[test]
fn a_proof_by_automaton_says_so_and_works_an_example() {
    let paper = paper_of("one-stone", "every board");
    says(&paper, &["proof by computer", "Fibonacci digits of x, y", "x = 5 is written 1000 and y = 3 is written 0100"]);
}

#[test]
fn a_picture_marks_the_losses_of_the_reference_engine() {
    for (name, claim, at) in [("one-stone", "every board", ""), ("nim-stone", "multiples", "for reach = 5")] {
        let paper = paper_of(name, claim);
        let rows =
            paper.lines().filter_map(|line| line.split_once(" |")).filter(|(y, _)| y.trim().parse::<u8>().is_ok());
        let shown: Vec<String> =
            rows.rev().flat_map(|(_, row)| row.split_whitespace()).map(|cell| (cell == "L").to_string()).collect();
        let rows = (0..14).flat_map(|y| reference(&shipped(name), &format!("[loses(x, y = {y}) for x in 0..13]")));
        assert_eq!(shown, rows.collect::<Vec<String>>(), "{paper}");
        says(&paper, &[at]);
    }
}

#[test]
fn each_strategy_block_passes_check_once_it_is_pasted() {
    let taken = "players Ann, ann\nstate x = 4\nstate y = 4\ndef losing = 1\ndef ann_plan = 2\n\
        move go(k in 1..x) { x -= k }\nmove go(k in 1..y) { y -= k }\n\
        claim \"c\" for a in 0.., b in 0..: loses(x = a, y = b) <=> a == b # the mirror";
    let sides = "state pile = 9\nmove one for First { pile -= 1 }\nmove two for Second { pile -= 1 }\n\
        claim \"c\" for pile in 0..: wins(pile) <=> pile % 2 == 1";
    let again = "state pile = 9\nmove take(k in 1..2) { pile -= k; if pile == 6 { again } }\n\
        claim \"c\" for pile in 0..: loses(pile) <=> pile in [0, 3, 6] or pile >= 7 and pile % 3 == 1";
    let puzzle = "players Solo\nstate pile = 9\nmove take(k in [3, 5]) { pile -= k }\nwhen pile == 0: solved\n\
        claim \"c\" for pile in 0..: loses(pile) <=> pile in [1, 2, 4, 7]";
    let files = [("one-stone", "every board"), ("classics/nim", "three piles"), ("classics/nim", "any number")];
    let more = [("classics/misere-nim", "any size"), ("nim-stone", "multiples"), ("siege", "two lanes")];
    let files = files.into_iter().chain(more).map(|(name, claim)| (shipped(name), claim));
    for (rules, claim) in files.chain([taken, sides, again, puzzle].map(|rules| (rules.to_string(), "c"))) {
        let paper = paper(&rules, &["--claim", claim], 0);
        let block = block(&paper).unwrap_or_else(|| panic!("no strategy in:\n{paper}"));
        let added = block.matches("\nclaim ").count();
        assert_eq!(added, block.matches("\nstrategy ").count(), "{paper}");
        let report = run_with(&["check", "-", "--format", "json"], format!("{rules}\n{block}")).exits(0).json();
        let claims = report.as_array().expect("a list of claims");
        assert!(
            added > 0 && claims[claims.len() - added..].iter().all(|claim| claim["status"] == "proved"),
            "{report}"
        );
    }
}

/// Moving to a Fibonacci number can let the opponent take all the rest.
#[test]
fn a_law_of_openings_alone_gives_no_strategy() {
    let paper = paper_of("classics/fibonacci-nim", "however large");
    assert!(block(&paper).is_none() && !paper.contains("How to win"), "{paper}");
    assert_eq!(block(&paper_of("coins", "strategy wins")), None);
}

#[test]
fn a_refuted_claim_gets_its_counterexample_and_the_play_but_no_theorem() {
    let rules = "players Ann, Ben\nstate pile = 20\nmove take(k in [1, 4]) { pile -= k }\n\
        strategy slow for Ann { take: k == 1 }\n";
    let refuted = |claim: &str| {
        let paper = paper(&format!("{rules}claim \"c\" {claim}"), &[], 1);
        assert!(!paper.contains("Theorem") && !paper.contains("Proof") && block(&paper).is_none(), "{paper}");
        paper
    };
    says(
        &refuted("for pile in 0..: loses(pile) <=> pile % 2 == 0"),
        &[
            "It is false for pile = 4. There the player to move does not lose",
            "1 Ann `take(4)` pile = 0",
            "Ann has won.",
        ],
    );
    says(
        &refuted("for pile in 0.. if pile % 2 == 1: wins_with(slow, pile)"),
        &["false for pile = 5", "1 Ann `take(1)` pile = 4 2 Ben `take(4)` pile = 0", "Ben has won."],
    );
    says(&refuted("for pile in 0..: grundy(pile) < 2"), &["false for pile = 4", "Grundy values 0, 1 and no others"]);
}

const ONE_TO_THREE: &str = "state n = 20\nmove take(k in 1..3) { n -= k }\n";

#[test]
fn a_table_of_cases_has_a_row_for_each_remainder() {
    let paper = paper(&format!("{ONE_TO_THREE}claim \"c\" for n in 0..: loses(n) <=> n % 4 == 0"), &[], 0);
    says(&paper, &["Every move lowers n,", "L n mod 4 = 0 take(1) turns n mod 4 into 3, so it leads to W3;"]);
    for rest in 1..=3 {
        says(&paper, &[&format!("W{rest} n mod 4 = {rest} take({rest}) turns n mod 4 into 0, so it leads to L")]);
    }
    assert!(!paper.contains("W4"), "{paper}");
}

#[test]
fn a_table_of_values_is_whole_whatever_the_claim_asks() {
    let paper = paper(&format!("{ONE_TO_THREE}claim \"c\" for n in 0.. if grundy(n) <= 1: n % 4 <= 1"), &[], 0);
    says(&paper, &["n mod 4 = 0 0 3 2 1 n mod 4 = 1 1 0 3 2 n mod 4 = 2 2 1 0 3 n mod 4 = 3 3 2 1 0"]);
}

#[test]
fn part_of_a_law_vouches_for_no_strategy() {
    let rules = "param m = 3  state n = 20  move take(k in 1..m) { n -= k }
        def lost(reach, size) = loses(m = reach, n = size)  claim \"c\" for m in 1.., n in 0..: n == 0 => lost(m, n)";
    assert_eq!(block(&paper(rules, &[], 0)), None);
}

#[test]
fn a_condition_before_exactly_when_is_bracketed() {
    let claim = "claim \"c\" for n in 0..: n >= 5 and loses(n) <=> n % 4 == 0 and n >= 8";
    says(&paper(&format!("{ONE_TO_THREE}{claim}"), &[], 0), &["(n ≥ 5 and the player to move loses) exactly when"]);
}
