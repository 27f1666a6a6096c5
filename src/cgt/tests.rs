use std::cmp::Ordering;

use super::*;
use crate::base::limits::{Budget, Limit};

fn games() -> Games {
    Games::new(&Budget::default())
}

fn read(games: &mut Games, text: &str) -> CanonicalForm {
    Written::parse(text).unwrap_or_else(|problem| panic!("{text}: {}", problem.message)).value(games).unwrap()
}

/// The options themselves, with only numbers abbreviated, as the oracle writes them.
fn braces(games: &mut Games, form: CanonicalForm) -> String {
    if let Some(number) = games.as_number(form) {
        return number.to_string();
    }
    let [left, right] = [LEFT, RIGHT].map(|side| {
        let mut texts: Vec<String> = games.options(form, side).unwrap().iter().map(|g| braces(games, *g)).collect();
        texts.sort();
        texts.join(",")
    });
    format!("{{{left}|{right}}}")
}

/// Read off the corners that are drawn.
fn wall_at(graph: &Thermograph, side: usize, tax: Dyadic) -> Dyadic {
    let corners = graph.corners(side);
    let Some([(from, a), (_, b)]) = corners.windows(2).find(|pair| tax < pair[1].0) else { return graph.mean };
    a.plus(tax.minus(*from).unwrap().times(b.cmp(a) as i8).unwrap()).unwrap()
}

#[test]
fn agrees_with_pycgt() {
    let kept = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/oracles/pycgt_values.tsv");
    let answers = std::fs::read_to_string(std::env::var("PYCGT_VALUES").unwrap_or(kept.into())).unwrap();
    let (games, mut before, mut count) = (&mut games(), CanonicalForm::ZERO, 0);
    for line in answers.lines().filter(|line| !line.starts_with('#')) {
        let text = line.split('\t').next().unwrap();
        let form = read(games, text);
        let relation = match games.compare(form, before).unwrap() {
            Some(Ordering::Less) => "<",
            Some(Ordering::Equal) => "=",
            Some(Ordering::Greater) => ">",
            None => "||",
        };
        let graph = games.thermograph(form).unwrap();
        let walls = [2, 0].map(|k| [LEFT, RIGHT].map(|side| wall_at(&graph, side, Dyadic::fraction(1, k).unwrap())));
        let numbers = [games.stops(form), [graph.mean, graph.temperature], walls[0], walls[1]];
        let numbers: Vec<String> = numbers.as_flattened().iter().map(Dyadic::to_string).collect();
        let (canonical, birthday) = (braces(games, form), games.birthday(form));
        assert_eq!(format!("{text}\t{canonical}\t{relation}\t{birthday} {}", numbers.join(" ")), line);

        let printed = games.text(form).unwrap().unwrap();
        assert_eq!([read(games, &printed), read(games, &canonical)], [form; 2], "{printed}");
        let mut fresh = self::games();
        let copy = fresh.import(games, form).unwrap();
        assert_eq!(fresh.text(copy).unwrap().unwrap(), printed);
        (before, count) = (form, count + 1);
    }
    assert!(count >= 300);
}

#[test]
fn writes_the_customary_notation() {
    let games = &mut games();
    for (written, shown) in [
        ("{|}", "0"),
        ("{1/4|1/2}", "3/8"),
        ("{|-2}", "-3"),
        ("0|0", "*"),
        ("{0,*,*2|0,*,*2}", "*3"),
        ("{2|2}", "2*"),
        ("{0|*}", "^"),
        ("{*|0}", "v"),
        ("{0,*|0}", "^*"),
        ("{0|^}", "^^*"),
        ("↑ + ↑ + ↑ + *2 - 1", "-1^3*2"),
        ("{2|-2}", "+-2"),
        ("1 +- 1/2", "{3/2|1/2}"),
        ("+-1 + *", "+-(1*)"),
        ("+-{*,^}", "+-(*,^)"),
        ("2|1||-1", "{{2|1}|-1}"),
        ("0||0|-2", "Tiny(2)"),
        ("{{3|1}|1}", "1+Miny(2)"),
        ("Tiny(0)", "^"),
        ("-Tiny(1/2)", "Miny(1/2)"),
        ("{1000000000000|}", "1000000000001"),
        ("{0|1/9223372036854775808}", "1/18446744073709551616"),
    ] {
        let form = read(games, written);
        assert_eq!(games.text(form).unwrap().unwrap(), shown, "{written}");
    }
}

#[test]
fn says_what_a_bad_value_needs() {
    for (text, needed) in [
        ("", "a value at its end"),
        ("1/3", "a power of two"),
        ("{1|0", "`}` at its end"),
        ("{1}", "`|` before `}`"),
        ("1|0|-1", "one run of bars longer"),
        ("1 2", "nothing more before `2`"),
        ("{1,|0}", "a value before `|0}`"),
        ("^v", "nothing more before `v`"),
        ("9223372036854775808", "a number below 2**63"),
        ("*99999999999999999999", "a smaller number"),
    ] {
        let message = Written::parse(text).unwrap_err().message;
        assert!(message.contains(needed), "{text}: {message}");
    }
}

#[test]
fn never_rounds() {
    for text in
        ["{0|1/18446744073709551616}", "{9223372036854775807|}", "9223372036854775807+1", "^9223372036854775807+^"]
    {
        assert_eq!(Written::parse(text).unwrap().value(&mut games()), Err(Limit::Overflow), "{text}");
    }
}

#[test]
fn deep_games_need_no_deep_stack() {
    let (games, depth) = (&mut games(), 20_000);
    let text = "{0|".repeat(depth) + "Tiny(5)" + &"}".repeat(depth);
    let form = read(games, &text);
    assert_eq!(games.text(form).unwrap().unwrap(), text);
    let negative = games.negate(form).unwrap();
    assert_eq!(games.compare(negative, CanonicalForm::ZERO), Ok(Some(Ordering::Less)));
    assert_eq!(games.thermograph(negative).unwrap().mean, Dyadic::ZERO);
}

#[test]
fn keeps_to_the_memory_limit() {
    let mut games = Games::new(&Budget::new(None, 1 << 20, None));
    assert_eq!(Written::parse("*1000000000000 + {1|0}").unwrap().value(&mut games), Err(Limit::Memory));
}
