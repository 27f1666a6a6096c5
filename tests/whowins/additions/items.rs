//! Overrides and sweeps of one item of a list.

use whowins::{Game, Value};

use super::{agreed, refused, value};
use crate::support::run_with;

const NIM: &str = "param n = 5  state piles: heaps = [n, 0, 2]  move take(h from piles, k in 1..h) { h -= k }\n";

#[test]
fn a_place_in_heaps_is_that_in_the_list_as_written() {
    let csv =
        agreed("table", NIM, &["piles[1]=0..3", "n=4..5", "piles[2]=0..3", "--show", "grundy", "--format", "csv"]);
    let mut lines = csv.lines();
    assert_eq!(lines.next(), Some("piles[1],n,piles[2],grundy"));
    let rows: Vec<Vec<u64>> = lines.map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect();
    assert!(rows.len() == 32 && rows.iter().all(|row| row[0] ^ row[1] ^ row[2] == row[3]), "{csv}");
    let json = agreed("table", NIM, &["piles[0]=2..2", "--format", "json"]);
    assert!(json.contains(r#"{"at": {"piles[0]": 2}, "outcome": "lose"}"#), "{json}");
}

#[test]
fn an_item_is_set_after_its_list() {
    for settings in [["piles=9,8,7,6", "piles[3]=1"], ["piles[3]=1", "piles=9,8,7,6"]] {
        assert_eq!(agreed("eval", NIM, &[&["piles"], &settings[..]].concat()), "[1, 7, 8, 9]");
    }
    let grid = "state grid = [[1, 2], [3, 4]]";
    assert_eq!(agreed("eval", grid, &["grid", "grid[1][2]=0", "grid[1]=7,8,9"]), "[[1, 2], [7, 8, 0]]");
    // A question's own list replaces the command line's item; its other overrides do not.
    let asked = "[grundy(), grundy(n = 0), grundy(piles = [1]), grundy(piles[1] = 0), grundy(piles[2] = 0)]";
    assert_eq!(agreed("eval", NIM, &[asked, "piles[1]=8"]), "[15, 10, 1, 7, 13]");
}

#[test]
fn each_item_of_a_param_makes_its_own_game() {
    let rules = "param steps = [1, 2]  param more = steps  state pile = 0  move take(k in more) { pile -= k }";
    let by_whole = value(rules, "[grundy(steps = [1, s], pile) for s in 2..5, pile in 0..20]");
    assert_eq!(value(rules, "[grundy(steps[1] = s, pile) for s in 2..5, pile in 0..20]"), by_whole);
    let table = agreed("table", rules, &["steps[1]=2..5", "pile=0..20", "--show", "grundy", "--format", "csv"]);
    let column: Vec<&str> = table.lines().skip(1).filter_map(|line| line.rsplit(',').next()).collect();
    assert_eq!(format!("[{}]", column.join(", ")), by_whole);
    agreed("table", rules, &["pile=0..200", "steps[1]=2..5", "--summary"]);
}

#[test]
fn proofs_and_patterns_see_items() {
    let claims =
        "claim \"a\" for a in 0..: loses(piles[1] = a) <=> a == 7  refute \"b\" for a in 0..: wins(piles[0] = a)";
    assert!(run_with(&["check", "-"], format!("{NIM}{claims}")).exits(0).stdout.contains("proved"));
    run_with(&["check", "-", "piles[2]=1"], format!("{NIM}{claims}")).exits(1);
    let found = run_with(&["pattern", "-", "piles[0]", "piles[2]"], NIM).exits(0).stdout;
    assert!(found.contains("loses(piles[0] = piles_0, piles[2] = piles_2)"), "{found}");
}

#[test]
fn in_the_library_a_later_list_replaces_its_items() -> Result<(), whowins::Error> {
    let game = Game::parse(NIM)?.with("piles[1]", 3)?;
    assert_eq!(game.eval("sum(piles)")?, Value::Int(10));
    assert_eq!(game.with("piles", "1, 1")?.eval("sum(piles)")?, Value::Int(2));
    Ok(())
}

#[test]
fn a_place_must_exist() {
    for (setting, words) in [
        ("piles[3]=0..1", "there is no `piles[3]`, because `piles` starts as [5, 0, 2]"),
        ("piles[-1]=0", "must be 0, 1, 2"),
        ("piles[99999999999]=0", "no list has a place"),
        ("piles[0][0]=0", "because `piles` is a list of numbers"),
        ("n[0]=0", "because `n` is a number"),
        ("turn[0]=0", "has no items"),
        ("piles[0]=-1", "cannot start as"),
        ("piles[0]=true", "`piles[0]` holds a number"),
    ] {
        refused(NIM, &["table", "-", setting], words);
    }
    refused(NIM, &["table", "-", "piles[0]=1", "piles[0]=0..1"], "given twice");
    refused(NIM, &["eval", "-", "[wins(piles[i] = 0) for i in 0..2]"], "with(xs, i, value)");
}
