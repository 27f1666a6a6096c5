//! Files at the limits of size and depth, which must neither overflow the stack nor run for ever.

use super::{NIM, errors, load};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|index| line(index) + "\n").collect()
}

#[test]
fn long_chains_and_circles_of_defs() {
    let chain = lines(5000, |i| format!("def f{i}(x) = f{}(f{}(x))", i - 1, i - 1));
    let rules = load(&format!("{NIM}{chain}def f0(x) = x + pile")).rules;
    assert!(rules.defs.iter().all(|def| def.reads.state.len() == 1 && !def.recursive));
    let rules = load(&format!("{chain}def f0(x) = f5000(x)")).rules;
    assert!(rules.defs.iter().all(|def| def.recursive));
    assert_eq!(errors(&format!("{chain}def f0(x) = stuck move a {{ require f5000(true) }}")).len(), 1);
}

#[test]
fn types_that_double_with_each_def() {
    let doubling = lines(200, |i| format!("def f{i}(x) = f{}(f{}(x))", i - 1, i - 1));
    assert_eq!(errors(&format!("{doubling}def f0(x) = [x]")), ["lists are nested more than 100 deep here"]);
}

#[test]
fn lists_that_deepen_inside_defs() {
    let chain =
        |argument: &str| lines(1000, |i| format!("def f{i}(x) = f{}({argument})", i - 1)) + "def f0(x) = x == x";
    load(&chain("x ++ x"));
    assert_eq!(errors(&chain("[[x]]")), ["lists are nested more than 100 deep here"]);
}

#[test]
fn defs_that_each_read_all_earlier_params() {
    let text = lines(7000, |i| format!("param p{i} = 1 def d{i} = d{} + p{i}", i - 1)) + "def d0 = 0";
    assert!(errors(&text)[0].contains("too tangled"));
}

#[test]
fn each_call_counts_once_against_the_limit_on_reads() {
    let params = lines(4000, |i| format!("param p{i} = 1")) + "def whole = [" + &lines(3999, |i| format!("p{i},"));
    let file = |calls: usize| format!("{params}p4000]\n{}", lines(calls, |i| format!("def d{i} = whole")));
    // 5,000 calls of 4,000 names each are exactly the limit.
    assert_eq!(load(&file(5000)).rules.defs.len(), 5001);
    assert!(errors(&file(5001))[0].contains("more than 20,000,000"));
}

#[test]
fn strategies_for_thousands_of_namesakes() {
    let text = lines(1500, |i| format!("move a {{}} strategy s{i} for First {{ a: true }}"));
    assert_eq!(errors(&text), ["the strategies of this file are too large to check"]);
}

#[test]
fn deep_loops_and_long_sums() {
    let (open, close) = ("for i in 1..2 { ".repeat(90), "}".repeat(90));
    let sum = vec!["half"; 1000].join(" + ");
    assert_eq!(load(&format!("{NIM}def half = pile // 2 move a {{ {open} pile = {sum} {close} }}")).warnings.len(), 1);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let errors = errors(&lines(3000, |i| format!("def d{i} = e{i} + true")));
    assert_eq!((errors.len(), errors[100].as_str()), (101, "there are more errors than these"));
}
