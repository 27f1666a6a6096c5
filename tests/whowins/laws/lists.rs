//! Any number of heaps.

use serde_json::json;

use super::{not_proved, proved, report};
use crate::support::run_with;

const CAPPED: &str = "param m = 3 state p: heaps = [1, 2] move take(h from p, k in 1..m) { h -= k }";
const NIM: &str = "state p = [1, 2] move take(i in indices(p), k in 1..p[i]) { p[i] -= k }";
const BOUTON: &str = "p in lists(0..): loses(p) <=> nim_sum(p) == 0";

#[test]
fn totals_over_the_heaps_are_followed() {
    assert_eq!(proved(NIM, BOUTON)["proof"]["method"], "sprague_grundy");
    proved(
        &format!("{NIM} when sum(p) == 0: last wins def total(xs) = nim_sum(xs)"),
        "p in lists(0..): wins(p) <=> total(p) > 0",
    );
    for claim in [
        "m in 1.., p in lists(1..): grundy(m, p) == nim_sum(h % (m + 1) for h in p)",
        "p in lists(0..), m in 1..: let rests = [h % (m + 1) for h in p]; all(r == 0 for r in rests) => loses(m, p)",
        "p in lists(0..): loses(m = 1, p) <=> sum(p) % 2 == 0",
        "p in lists(1..3) if len(p) > 1: grundy(m = 3, p = p ++ [h + 1 for h in p]) == nim_sum(h % 4 xor (h + 1) % 4 for h in p)",
        "p in lists([1, 2, 7]) if p != []: wins(m = 1, p) <=> count(p[i] % 2 == 1 for i in indices(p)) % 2 == 1",
    ] {
        proved(CAPPED, claim);
    }
    let spent =
        "param m = 3 state p = [1] move take(h from p, k in 1..m) { h -= k } when all(h == 0 for h in p): turn loses";
    proved(spent, "m in 1.., p in lists(0..): loses(m, p) <=> nim_sum(h % (m + 1) for h in p) == 0");
    let kayles =
        "state p: heaps = [3] move bowl(h from p, k in 1..2, a in 0..(h - k) // 2) { split h into a, h - k - a }";
    let claim = "p in lists(71..): grundy(p) == nim_sum([4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][h % 12] for h in p)";
    assert_eq!(report(kayles, claim, &[])["status"], "proved", "the period is that of Guy and Smith");
}

#[test]
fn small_lists_are_searched_first() {
    let found = not_proved(CAPPED, "p in lists(0..): loses(m = 2, p) <=> sum(p) % 3 == 0");
    assert_eq!(found["counterexample"], json!({"p": [1, 1]}));
    // There are 1 + 4 + 16 + 64 lists of up to three items from 0..3, and more than 400 at the next level.
    let open = not_proved(NIM, &format!("{BOUTON} and len(p) < 40"));
    assert_eq!((&open["status"], &open["checked_up_to"]), (&json!("undecided"), &json!(3)));
    let text = format!("{NIM} claim \"all\" for p in lists(0..): len(p) < 40");
    assert_eq!(
        run_with(&["check", "-", "--cases", "85", "--format", "json"], text).exits(3).json()[0]["checked_up_to"],
        3
    );
}

#[test]
fn what_is_spoiled_from_many_heaps_on_gets_no_proof() {
    for spoiler in [
        "when len(p) >= 40: turn wins",
        "move clear { require len(p) >= 40 and sum(p) > 0; p = [] }",
        "move shift(i in indices(p)) { require i >= 40 and p[i] == 0; p[i] = 1 }",
        "state first = if len(p) < 40 then 0 else p[99]",
        "move grow(i in indices(p)) { require p[i] == 1_000_003; p[i] = 1_000_003 }",
    ] {
        not_proved(&format!("{NIM} {spoiler}"), BOUTON);
    }
    for spoiler in [
        "sum(p) < 10**6",
        "count(h == 0 for h in p) < 40",
        "all(h != 1_000_003 for h in p)",
        "nim_sum(indices(p)) < 64",
    ] {
        not_proved(NIM, &format!("{BOUTON} and {spoiler}"));
    }
    not_proved(NIM, "p in lists(0..) if sum(p) < 0: wins(p)");
}

#[test]
fn a_fault_in_any_case_is_met() {
    let law = "loses(m = 1, p) <=> sum(p) % 2 == 0";
    for claim in [
        "p in lists(0..1 // 0): true".into(),
        format!("d in 0..3, p in lists(0..6 // d) if d > 0: {law}"),
        format!("d in 0..3, p in lists(0..) if len(p) >= [0, 0, 0][d], k in d..2: {law}"),
        format!("d in 0..3, p in lists(0..) if len(p) >= [0, 0, 0][d] if d < 3: {law}"),
        "d in 0..5, p in lists(1..d): loses(m = 6 // d, p) <=> nim_sum(h % (6 // d + 1) for h in p) == 0".into(),
    ] {
        run_with(&["check", "-"], format!("{CAPPED} claim \"faulty\" for {claim}")).exits(2);
    }
}

#[test]
fn a_heap_of_0_with_a_move_is_no_game_of_its_own() {
    let rules = "state p = [1] move fill(i in indices(p)) { require p[i] == 0; p[i] = 1 } when sum(p) == 0: last wins";
    not_proved(rules, "p in lists(0..): loses(p)");
}

#[test]
fn lists_is_for_binders_only() {
    let refused = run_with(&["check", "-"], format!("{NIM} claim \"few\": len(lists(0..3)) > 0")).exits(2);
    assert!(refused.stderr.contains("only a claim's own binder"), "{refused}");
    run_with(&["check", "-"], format!("{NIM} claim \"few\" for p in lists(3): wins(p)")).exits(2);
    let own = format!("{NIM} def lists(n) = [[n, n]] claim \"a def has the name\" for p in lists(3): loses(p)");
    assert_eq!(run_with(&["check", "-", "--format", "json"], own).exits(0).json()[0]["status"], "holds");
}
