//! Each case is a pair: text that must pass in silence, and its nearest neighbour that must not.

use super::{NIM, errors, load, messages};

/// A case marks its two versions as `«valid¦faulty»`.
fn versions(case: &str) -> [String; 2] {
    let (before, rest) = case.split_once('«').unwrap();
    let (choice, after) = rest.split_once('»').unwrap();
    let (valid, faulty) = choice.split_once('¦').unwrap();
    [valid, faulty].map(|middle| format!("{NIM}{before}{middle}{after}"))
}

fn refused(cases: &[(&str, &str)]) {
    for (case, complaint) in cases {
        let [valid, faulty] = versions(case);
        assert_eq!(load(&valid).warnings, [], "{valid}");
        let errors = errors(&faulty);
        assert!(errors.len() == 1 && errors[0].contains(complaint), "{faulty}\n{errors:#?}");
    }
}

fn warned(cases: &[(&str, &str)]) {
    for (case, complaint) in cases {
        let [valid, faulty] = versions(case);
        assert_eq!(load(&valid).warnings, [], "{valid}");
        let warnings = messages(load(&faulty).warnings);
        assert!(warnings.len() == 1 && warnings[0].contains(complaint), "{faulty}\n{warnings:#?}");
    }
}

#[test]
fn a_binder_that_questions_ignore() {
    let ignored = "does not set the param `m`";
    refused(&[
        (r#"claim "" for m in 1..5: loses(«m, ¦»pile = 8)"#, ignored),
        (r#"claim "" for m in 1..5: loses(pile = «m¦8»)"#, ignored),
        (r#"claim "" for m in 1..5: loses(«m = 3¦pile = 3») or m > 1"#, ignored),
        (r#"claim "" for «i¦m» in 1..5: loses(pile = 8)"#, ignored),
        (r#"claim "" for m in 1..5: «m > 0¦m > 0 and wins()»"#, ignored),
        (r#"claim "" for m in 1..: let p = 2 * m; loses(pile = «p¦8»)"#, ignored),
        (r#"claim "" for [m, p] in [[1, 2]]: loses(«m, ¦»pile = p)"#, ignored),
        (r#"claim "": «wins() and all(m > 0¦all(wins()» for m in 1..3)"#, ignored),
        (r#"claim "": [m for m in «1..options()¦1..3 if wins()»] != []"#, ignored),
        ("def f(m) = loses(«m¦»)", ignored),
        (r#"def f(n) = loses(pile = n) claim "" for m in 1..5: f(«m¦8»)"#, ignored),
    ]);
    warned(&[
        (r#"def lost = «loses(m = 1)¦loses()» claim "" for m in 1..5: lost <=> m > 2"#, ignored),
        (r#"def g = [grundy(pile = i) for i in 0..5] claim "" for m in 0..5: g[«m¦0»] == m % 3"#, ignored),
        (r#"def g = [i for i in 0..5 if wins(pile = i)] claim "" for m in 0..5: m «in g¦> len(g)»"#, ignored),
        (r#"claim "": let m = 3; loses(«m¦»)"#, ignored),
    ]);
}

#[test]
fn a_def_that_cannot_see_a_binder() {
    let unseen = "reads the param `m`, not";
    refused(&[
        ("permutation p on m: i -> i def orders = [order(p) for «n¦m» in 2..8]", unseen),
        ("permutation p(«m¦n») on m: i -> i def orders = [order(p(m)) for m in 2..8]", unseen),
        ("def a = «1¦m» def b = a def f(m) = m + b", unseen),
        ("def a = m def xs = [«m for m in 1..a¦a for m in 1..3»]", unseen),
        (r#"def f(n) = loses(«m = n¦pile = m») claim "" for m in 1..3: f(m)"#, unseen),
        (r#"def a = «4¦m» claim "" for m in 1..3: loses(m, pile = a)"#, unseen),
    ]);
}

#[test]
fn short_overrides_out_of_order() {
    let swapped = "were swapped";
    refused(&[
        (r#"state y = 1 claim "": loses(«pile, y¦y, pile»)"#, swapped),
        (r#"state y = 1 claim "": loses(y« = y¦», pile)"#, swapped),
        (r#"state y = 1 claim "": loses(y, m«¦, pile»)"#, swapped),
    ]);
}

#[test]
fn a_nat_below_zero() {
    let never = "can never hold";
    refused(&[
        ("when pile «<=¦<» 0: draw", never),
        ("when pile < «1¦0»: draw", never),
        ("when 0 «>=¦>» pile: draw", never),
        ("when pile «!=¦==» -2: draw", never),
        ("when -2 «<¦>=» pile: draw", never),
        ("when pile« - 1¦» < 0: draw", never),
        ("state x«: int¦» = 0 when x < 0: draw", never),
        ("state x: «0..3¦nat» = 0 move down { x -= 1; if x < 0 { x = 3 } }", never),
        ("state xs«: list of int¦» = [0] when xs[0] == -1: draw", never),
        ("state xs = [0] when «0¦-1» in xs: draw", never),
        ("state xs: heaps = [1] move a(h from xs) { require h «>¦<» 0 }", never),
        ("«param¦def» none = -1 when pile == none: draw", never),
        (r#"claim ""« for pile in -1..-1¦»: pile < 0"#, never),
    ]);
    warned(&[("state x«: int¦» = 0 move a { x = -1 }", "always makes the move illegal")]);
}

#[test]
fn a_range_in_brackets() {
    let bracketed = "only one item";
    refused(&[
        ("move more(j in [1..3]) { pile -= «len(j)¦j» }", bracketed),
        ("param steps = «1..3¦[1..3]» move more(j in steps) { pile -= j; pile += j * j }", bracketed),
        (r#"state deck = 0..3 claim "" for deck in [0..5]: wins(«deck¦pile = deck»)"#, bracketed),
        ("def rows = [0..2] ++ [[5]] when pile in «1..2¦[1..2]»: draw", bracketed),
    ]);
}

#[test]
fn a_def_whose_value_has_changed() {
    let changed = "may have changed";
    warned(&[
        ("def half = pile // 2 move a { «let half = half;¦» pile -= half; require half > 0 }", changed),
        ("def half = «m¦pile» // 2 move a { pile -= half; require half > 0 }", changed),
        ("def half = pile // 2 move a { «¦require half > 0;» pile -= 1; require half > 0 }", changed),
        ("def half = pile // 2 move a { if half > 3 { pile = 1 } «else¦if true» { pile = half } }", changed),
        ("def half = pile // 2 move a { «if true¦for i in 1..2» { pile -= half } }", changed),
        ("state xs = [4] def all = sum(xs) move a(h from xs, j in 1..all) { h -= j; pile -= «j¦all» }", changed),
    ]);
}

#[test]
fn other_warnings() {
    warned(&[
        ("move a { let pile = pile - 1 «require pile > 0¦» }", "leaves the position unchanged"),
        ("when pile == 0: «Second¦1» wins", "players count from 0"),
    ]);
}

#[test]
fn held_elements() {
    let case = |body: &str| format!("state xs = [4] move a(h from xs, g from xs) {{ {body} }}");
    let cases = [
        ("«pile = h; split h into 1¦split h into 1; pile = h»", "is gone"),
        ("split h into 1; «g¦h» = 2", "is gone"),
        ("split h into 1; split «g¦h» into 2", "is gone"),
        ("if m > 1 { split h into 1 } «else¦if true» { h = 2 }", "may be gone"),
        ("if m > 1 { split h into 1 } else { split h into 2 } pile = «g¦h»", "is gone"),
        ("if m > 1 { if m > 2 { split h into 1 } } pile = «g¦h»", "may be gone"),
        ("«if true¦for i in 1..2» { split h into 1 }", "in a loop"),
        ("split h into 1; «let h = 2;¦» pile = h", "is gone"),
        ("«pile = xs[0]¦xs[0] = pile»", "cannot be assigned while `h`"),
        ("split h into 1; «split g into 1;¦» xs = []", "cannot be assigned while `g`"),
        ("split h into 1; if m > 1 { split g into 1 } «else { split g into 2 }¦» xs = []", "while `g`"),
    ];
    cases.iter().for_each(|(body, complaint)| refused(&[(&case(body), complaint)]));
}

#[test]
fn what_each_part_may_read() {
    refused(&[
        ("def over = stuck «when over: draw¦move a { require over }»", "only in a `when`"),
        (r#"def a = wins() def b = a «claim "": b¦when b: draw»"#, "cannot ask"),
        ("def twice = 2 * «m¦c» param b = twice param c = 1", "declared after it"),
        ("param b = «m¦pile»", "cannot read `pile`"),
        ("state a = «late¦b» state b = 1 param late = 1", "declared after it"),
        ("state a = «First¦turn»", "cannot read `turn`"),
        ("state a: 0..«m¦pile» = 0", "cannot read `pile`"),
        ("def f(i) = «i¦a» param a = f(1)", "depends on itself"),
        ("def t = [«f(0)¦u»] def u = len(t) def f(i) = if i < 5 then i else t[0]", "defined by each other"),
        ("strategy s for First { take: «after(pile)¦after(after(pile))» == k }", "further than one move"),
    ]);
}

#[test]
fn names() {
    refused(&[
        ("param max = 3 def a = max(max, «1¦true»)", "takes several numbers"),
        ("def pile«(x)¦» = 1", "declared twice"),
        ("def len(a, b) = a + b def c = len(«1, 2¦[1]»)", "takes 2 arguments"),
        ("def wins«()¦» = 3 def a = wins() + 1", "works on numbers"),
        ("def a() = 1 def b = 2 def c = a + a() + b + b(«¦1»)", "is a value, not a function"),
        ("def plies = «plies()¦plies»", "defined by itself"),
        ("«¦players First, B» param First = 3", "declared twice"),
        ("def a = [x for x in 1..2«, y in 1..x¦] ++ [x»]", "nothing here is named `x`"),
        ("move a { if true { let x = 1 «pile = x }¦} pile = x» }", "nothing here is named `x`"),
        ("move a { let [«_, _¦x, x»] = [1, 2] }", "named `x`"),
        (r#"claim "" for n in 0..«: n >= 0¦3: all(i > 0 for i in n..)»"#, "no upper end"),
    ]);
}

#[test]
fn types() {
    refused(&[
        ("def first(xs) = xs[0] def a = first([true]) and first([[1]]) == «[1]¦1»", "cannot compare"),
        ("def none = [] def a = none == [true] and none == [«[1]¦1, true»]", "mixes"),
        ("param none = [] def a = none == [«[2]¦true»] and none == [[1]]", "cannot compare"),
        ("param none = [] def get(i) = none[i] def a = get(0) + «get(1)¦len(get(1))»", "`len` needs a list"),
        ("state xs«: list of list of nat¦» = [] move a { xs = xs ++ [[1]] }", "cannot join"),
        ("def even(n) = n == 0 or odd(n - 1) def odd(n) = n > 0 and even(«n - 1¦[n]»)", "needs a number"),
        ("def f(x) = x == «x¦[x]»", "list of itself"),
        ("move a(k in [[1]]) { require «has(prev.k)¦prev.k > 0» }", "moves disagree"),
        (r#"move «a¦take»(k in [[1]]) {} claim "": best(take.k) == [1]"#, "moves disagree"),
    ]);
}

#[test]
fn one_cause_gives_one_error() {
    refused(&[
        ("state a = «0¦zero» when a < 1 and a == 0: draw def b = a + 1", "nothing here is named"),
        ("«state a = 0¦» move b { a += 1; require a < 3 } when a == 2: draw", "nothing here is named"),
        ("def f(x) = x + «1¦true» def a = f(1) + f(2)", "works on numbers"),
        ("def a = [1] «++¦+» [2] def b = len(a) + a[0]", "works on numbers"),
        ("def a = repeat(«[1], 2¦2, [1]») def b = a[0][0]", "needs a number"),
        ("state a = [1] when «a[0] < 1¦a < 0»: draw", "compares numbers"),
        (r#"claim "" for m in 1..3: «loses¦lose»(m, pile = 3)"#, "no function named"),
        (r#"claim "" for m in 1..3: loses(«m¦n» = m)"#, "no param or state variable"),
        ("«¦param n = [1]» state n = 1 move a { n -= 1 } def b = wins(n = n + 1)", "declared twice"),
        ("«¦def f(x) = x» def f(x, y) = x def a = f(1, 2)", "declared twice"),
        ("move a(j «in 1..pile¦from pile») { pile -= j }", "picks one element of a list"),
        ("players A, B«¦, C» move a for B {}", "one or two players"),
    ]);
}
