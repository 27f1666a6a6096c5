//! Turns a list into a number that shows what the list holds, in every way that a list can be used.

use super::forms::Item::{self, Int, Pairs, Row, Truth};
use super::forms::Lists;
use super::forms::Size::{self, Exactly, Long, Short, Unbuilt};
use super::writer::Writer;

/// A piece of a move that works out one number.
#[derive(Default)]
pub struct Probe {
    /// With their parentheses.
    pub arguments: String,
    pub statements: String,
    pub value: String,
}

const PAIR: Item = Row(Exactly(2));

/// The consumers that need a move around them.
pub const IN_MOVES: [&str; 2] = ["move argument", "for statement"];

pub const IN_EXPRESSIONS: [&str; 15] = [
    "in", "==", "index", "unpack", "len", "sum", "product", "nim_sum", "min", "max", "mex", "index_of", "count", "all",
    "any",
];

/// The consumer that tells most: every item counts, and so does its place.
pub const DIGEST: &str = "digest";

/// The items and sizes that a consumer takes.
fn takes(consumer: &str, is_aimed: bool) -> (&'static [Item], &'static [Size]) {
    match consumer {
        "move argument" => (&[Int, Int, Int, Truth, PAIR], &[Unbuilt]),
        "in" => (&[Int, Int, Int, Truth, PAIR], &[Short]),
        "==" => (&[Int, Int, Truth, PAIR], &[Exactly(2), Exactly(3), Exactly(3), Long]),
        "unpack" | "index_of" => (&[Int, Int, Truth, PAIR], &[Exactly(3)]),
        "index" => (&[Int, Int, Int, Truth, PAIR, Row(Short), Row(Long)], &[Long]),
        "len" => (&[Int, Int, Truth, Row(Short)], &[Unbuilt]),
        "sum" | "nim_sum" | "min" | "max" => (&[Int], &[Unbuilt]),
        // The product of a long list often overflows.
        "product" if is_aimed => (&[Int], &[Short, Long]),
        "product" | "mex" => (&[Int], &[Short]),
        "count" | "all" | "any" => (&[Truth], &[Unbuilt]),
        _ => (&[Int, Int, Int, Int, Int, Truth, PAIR, Row(Short), Pairs], &[Short]),
    }
}

/// A template for a number that stands for one item.
fn weight(item: Item, text: &str) -> String {
    match item {
        Int => text.into(),
        Pairs => format!("sum(@_p - 2 * @_q for [@_p, @_q] in {text})"),
        Truth => format!("(if {text} then 2 else 1)"),
        Row(_) => format!("(let @_r = {text}; 2 * sum(@_r) + (if len(@_r) > 0 then @_r[0] + len(@_r) else 0))"),
    }
}

impl Lists<'_> {
    pub fn consume(&mut self, consumer: &str) -> Probe {
        let (items, sizes) = takes(consumer, self.aim.is_some());
        let (item, size) = (self.w.pick(items), self.w.pick(sizes));
        let depth = if self.aim.is_some_and(|aim| !aim.is_empty()) { 1 } else { self.w.pick(&[1, 1, 2]) };
        let list = self.list(item, size, depth);
        let mut probe = Probe::default();
        let value = match (consumer, size) {
            ("move argument", _) => {
                // The best score comes from another item at each start.
                probe.arguments = format!("(k in {list})");
                format!("(let @ = {}; (@ * @ + @ * (3 * $var + $var) + 5 * $var) % 23 + 1)", weight(item, "k"))
            }
            ("for statement", _) => {
                let body = format!("total = (total * 5 + {}) % 1009", weight(item, "@"));
                probe.statements = self.w.text(&format!("let total = 1; for @ in {list} {{ {body} }}"));
                "total".into()
            }
            ("in", _) => {
                let [one, other] = [(); 2].map(|()| self.item(item, 0));
                format!("((if {one} in {list} then 2 else 0) + (if {other} not in {list} then 1 else 0))")
            }
            ("==", Exactly(length)) => {
                let alike = format!("«reversed({list})|with({list}, $var % {length}, {})»", self.item(item, 0));
                format!("(if {list} «==|!=» {alike} then 1 else 0)")
            }
            ("==", _) => format!("(if {list} «==|!=» [] then 1 else 0)"),
            ("index", _) if item == Row(Long) => weight(item, &format!("{list}[0]")),
            ("index", _) => {
                format!("(if len({list}) > 0 then {} else 9)", weight(item, &format!("{list}[$int % len({list})]")))
            }
            ("unpack", _) => {
                let [a, b, c] = ["@", "@_b", "@_c"].map(|name| weight(item, name));
                format!("(let [@, @_b, @_c] = {list}; {a} + 5 * {b} - 11 * {c})")
            }
            ("index_of", _) => {
                format!("(let @ = {}; if @ in {list} then index_of({list}, @) else -1)", self.item(item, 0))
            }
            ("min" | "max", _) => format!("(if len({list}) > 0 then {consumer}({list}) else 9)"),
            ("all" | "any", _) => format!("(if {consumer}({list}) then 1 else 0)"),
            (DIGEST, _) => {
                format!("(let @ = {list}; sum(({} + 3) * (@_i + 2) for @_i in indices(@)))", weight(item, "@[@_i]"))
            }
            _ => format!("{consumer}({list})"),
        };
        probe.value = self.w.text(&value);
        probe
    }
}

/// Any list, under one of these consumers.
pub fn any_of(w: &mut Writer, consumers: &[&str]) -> Probe {
    let consumer = w.pick(consumers);
    Lists { w, aim: None }.consume(consumer)
}

/// A probe that has the form `inner` directly inside `holder`, which is a consumer or another form.
/// `None` if no attempt succeeds.
pub fn aimed(w: &mut Writer, holder: &str, inner: &str) -> Option<Probe> {
    let consumers = [&IN_MOVES[..], &IN_EXPRESSIONS, &[DIGEST; 12]].concat();
    (0..2000).find_map(|_| {
        let (defs, forms) = (w.defs.len(), [holder, inner]);
        let (consumer, aim) =
            if consumers.contains(&holder) { (holder, &forms[1..]) } else { (w.pick(&consumers), &forms[..]) };
        let mut lists = Lists { w, aim: Some(aim) };
        let probe = lists.consume(consumer);
        if lists.aim.is_some_and(|rest| rest.is_empty()) {
            return Some(probe);
        }
        w.defs.truncate(defs);
        None
    })
}
