//! Lean works out the exported moves from small positions, and the interpreter must have the same.

use std::collections::BTreeSet;

use whowins::request::{Opponent, Play};
use whowins::{Context, Rules, Value};

use super::{PUBLISHED, lean, published, read};

/// The arguments that Lean tries.
const ARGUMENTS: &str = "((List.range 12).map fun n => Int.ofNat n - 2)";

/// A field of the position: its name in Lean, its name as an override, and the values to try.
type Field = (&'static str, &'static str, std::ops::RangeInclusive<i64>);

fn numbers(value: &Value) -> Vec<i64> {
    value.as_list().map_or(value.as_int().into_iter().collect(), |items| items.iter().flat_map(numbers).collect())
}

/// The first `state` of the fields make up the state.
fn compare(place: usize, overrides: &[(&str, &str)], fields: &[Field], state: usize) {
    let ((file, claim), mut context) = (PUBLISHED[place], Context::default());
    let text = published(file, claim);
    let text = &text[..text.find("\n/-! ## The law").expect("a law")];
    let moves =
        text.lines().filter_map(|line| line.strip_prefix("def ")).filter(|line| line.starts_with("Moves.")).map(
            |line| {
                let (name, rest) = line.split_once(" (s : Position)").expect("a move");
                let args = rest.split_once(" : Int)").map_or("", |(args, _)| args.trim_start_matches(" ("));
                let loops: String =
                    args.split_whitespace().map(|arg| format!("{ARGUMENTS}.flatMap fun {arg} => ")).collect();
                format!("({loops}({name} s {args}).toList)")
            },
        );
    let shown: Vec<String> = fields[..state].iter().map(|(field, ..)| format!("t.{field}")).collect();
    let mut script = format!(
        "{text}\ndef next (s : Position) := ({}).map fun t => [{}]\n",
        moves.collect::<Vec<_>>().join(" ++ "),
        shown.join(", ")
    );
    let points = fields.iter().fold(vec![Vec::new()], |points: Vec<Vec<i64>>, (.., values)| {
        points.iter().flat_map(|point| values.clone().map(move |value| [&point[..], &[value]].concat())).collect()
    });
    let (source, mut expected) = (read(file), Vec::new());
    for point in &points {
        let rules =
            overrides.iter().fold(Rules::parse(&source).unwrap(), |rules, (name, value)| rules.with(name, value));
        let set = fields
            .iter()
            .zip(point)
            .filter(|((_, name, _), value)| !name.is_empty() && (!name.starts_with("prev.") || **value > 0));
        let mut request = Play::new(&set.fold(rules, |rules, ((_, name, _), value)| rules.with(name, value)));
        request.opponent = Opponent::Human;
        let menu = context.ask(&request).unwrap().menu(&mut context, 0, 1000).unwrap();
        // An end may cut the moves off, which Lean says apart from them.
        if !menu.moves.is_empty() || !source.contains("\nwhen ") {
            let to = menu.moves.iter().map(|it| it.to.iter().flat_map(|(_, value)| numbers(value)).collect());
            expected.push((point, to.collect::<BTreeSet<Vec<i64>>>()));
        }
    }
    let named: Vec<String> =
        fields.iter().enumerate().map(|(place, (field, ..))| format!("{field} := p[{place}]!")).collect();
    let tried: Vec<&Vec<i64>> = expected.iter().map(|(point, _)| *point).collect();
    script +=
        &format!("#eval ({tried:?} : List (List Int)).forM fun p => IO.println (next {{ {} }})\n", named.join(", "));
    let (is_accepted, printed) = lean(&script);
    assert!(is_accepted && printed.lines().count() == expected.len() && expected.len() > 30, "{file}: {printed}");
    for (line, (point, moves)) in printed.lines().zip(&expected) {
        assert_eq!(&serde_json::from_str::<BTreeSet<Vec<i64>>>(line).unwrap(), moves, "{file} at {point:?}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn the_exported_moves_are_the_interpreters() {
    let coins = [
        ("bowl", "bowl", 0..=5),
        ("total", "total", 0..=2),
        ("prev_k", "prev.k", 0..=3),
        ("turn", "turn", 0..=1),
        ("opening", "", 0..=0),
    ];
    compare(0, &[], &coins, 2);
    for place in [1, 2] {
        compare(place, &[], &[("x", "x", 0..=5), ("y", "y", 0..=5), ("reach", "reach", 1..=4)], 2);
    }
    compare(
        3,
        &[("lanes", "2")],
        &[("gaps_0", "gaps[0]", 0..=5), ("gaps_1", "gaps[1]", 0..=5), ("reach", "reach", 1..=4)],
        2,
    );
    compare(4, &[], &[("«左»", "左", 0..=6), ("«右»", "右", 0..=6)], 2);
    compare(5, &[("m", "5")], &[("«石子»", "石子", 0..=9), ("prev_k", "prev.k", 0..=5)], 1);
}
