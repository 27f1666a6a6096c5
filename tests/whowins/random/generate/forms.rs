//! Writes lists in every form, nested in any way.

use super::writer::Writer;

/// The forms that may have a list directly inside them.
pub const OUTER: [&str; 18] = [
    "written list",
    "comprehension",
    "filtered comprehension",
    "several binders",
    "several filtered binders",
    "++",
    "slice",
    "if",
    "let",
    "def",
    "index",
    "sorted",
    "reversed",
    "indices",
    "repeat",
    "with",
    "permute",
    "subsets",
];

/// The forms that are made from numbers alone.
pub const PLAIN: [&str; 5] = ["range", "state", "param", "divisors", "digits"];

/// What the place of a list allows. Each allows the sizes before it too.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Size {
    Exactly(usize),
    /// Any of a few items may be there or not.
    Short,
    /// The list is only looped over, measured or indexed.
    Long,
    /// As `Long`, and a comprehension there is run as a loop, so that its binders may be long too.
    Unbuilt,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Int,
    Truth,
    /// A list of integers.
    Row(Size),
    /// Three pairs of integers.
    Pairs,
}

use Item::{Int, Pairs, Row, Truth};
use Size::{Exactly, Long, Short, Unbuilt};

/// Writes one list, of the forms that it is aimed at.
pub struct Lists<'w> {
    pub w: &'w mut Writer,
    /// The forms of the next lists, each directly inside the one before. `None` once one did not fit.
    pub aim: Option<&'w [&'w str]>,
}

impl Lists<'_> {
    /// Forms that it is not aimed at nest at most `depth` deep.
    pub fn list(&mut self, item: Item, size: Size, depth: u32) -> String {
        if size == Exactly(0) {
            return "[]".into();
        }
        let form = self.choose(item, size, depth);
        let template = self.template(form, item, size, depth.saturating_sub(1));
        self.w.text(&template)
    }

    fn choose<'f>(&mut self, item: Item, size: Size, depth: u32) -> &'f str {
        let forms = || OUTER.into_iter().chain(PLAIN);
        if let Some([next, rest @ ..]) = self.aim {
            let form = forms().find(|form| form == next && self.fits(form, item, size));
            self.aim = form.map(|_| rest);
            if let Some(form) = form {
                return form;
            }
        }
        let leaves = ["written list", "written list", "range", "range"].into_iter().chain(PLAIN);
        let forms: Vec<&str> = if depth == 0 { leaves.collect() } else { forms().collect() };
        let fitting: Vec<&str> = forms.into_iter().filter(|form| self.fits(form, item, size)).collect();
        self.w.pick(&fitting)
    }

    fn fits(&self, form: &str, item: Item, size: Size) -> bool {
        let allows = |size: Size, length: usize| size == Exactly(length) || size >= Short;
        match (form, item) {
            ("written list" | "repeat", _) => true,
            ("subsets", Pairs) => allows(size, 1),
            (_, Pairs | Row(Long | Unbuilt)) => false,
            ("range" | "indices" | "divisors" | "digits", _) => item == Int,
            ("state", _) if !self.w.has("row") => false,
            ("state" | "param" | "subsets", Row(each)) => allows(size, 3) && allows(each, 2),
            ("state" | "param", _) | ("permute", _) => allows(size, 3),
            ("subsets", _) => false,
            _ => true,
        }
    }

    /// Each arm writes a list directly inside this one before anything else, as the aim requires.
    fn template(&mut self, form: &str, item: Item, size: Size, depth: u32) -> String {
        let length = if let Exactly(length) = size { length } else { self.w.pick(&[1, 2, 3, 3]) };
        let (short, long) = (at_most(size, Short), at_most(size, Long));
        match form {
            "written list" => {
                let items: Vec<String> = (0..length).map(|_| self.item(item, depth)).collect();
                format!("[{}]", items.join(", "))
            }
            "range" => self.range(size),
            "state" | "param" => named(form, item, size).into(),
            "divisors" if size < Short => format!("divisors([2, 3, 5][$var % 3] ** {})", length - 1),
            "digits" if size < Short => format!("digits(($var % 2 + 1) * 3 ** {0} + $var % 3 ** {0}, 3)", length - 1),
            "divisors" => "divisors(($var * «1~5» + «0~9») % 31)".into(),
            "digits" => "digits(($var * «3~9» + «0~40») % 101, «2|3|10»)".into(),
            "++" if size >= Short => format!("({} ++ {})", self.list(item, Short, depth), self.list(item, Short, 0)),
            "++" => {
                let own = 1 + self.w.below(length);
                let (one, other) = (self.list(item, Exactly(own), depth), self.list(item, Exactly(length - own), 0));
                format!("(«{one} ++ {other}|{other} ++ {one}»)")
            }
            "slice" if size >= Short => {
                format!("{}[«0|1|$var % 3|$int % 4»..«2|$var % 3|$int % 4 - 1»]", self.list(item, Exactly(3), depth))
            }
            "slice" => format!("{}[«0..{}|1..{length}»]", self.list(item, Exactly(length + 1), depth), length - 1),
            "if" => {
                // Two long lists cannot be merged, so the choice between them is made beforehand.
                let (condition, size) =
                    if size >= Long && self.w.chance(30) { ("p > 0", long) } else { ("$truth", short) };
                let (one, other) = (self.list(item, size, depth), self.list(item, size, 0));
                format!("(if {condition} then «{one} else {other}|{other} else {one}»)")
            }
            "let" if self.w.chance(50) => format!("(let @ = {}; @)", self.list(item, long, depth)),
            "let" => {
                let name = self.w.fresh();
                let body = self.within(|w| w.leaves("int", &[&name, &name]), |this| this.list(item, long, depth));
                format!("(let {name} = $int; {body})")
            }
            "def" => self.call(item, long, depth),
            "index" if item == Int => format!("{}[$int % 3]", self.list(Row(short), Exactly(3), depth)),
            "index" => format!("[{}, {}][$int % 2]", self.inside(item, short), self.inside(item, short)),
            "sorted" => format!("sorted({})", self.list(item, Exactly(length), depth)),
            "reversed" => format!("reversed({})", self.list(item, short, depth)),
            "indices" => {
                let item = self.w.pick(&[Int, Int, Truth, Row(Exactly(2))]);
                format!("indices({})", self.list(item, long, depth))
            }
            "repeat" => format!("repeat({}, {length})", self.item(item, depth)),
            "with" => {
                format!("with({}, $int % {length}, {})", self.list(item, Exactly(length), depth), self.item(item, 0))
            }
            "permute" => format!("permute({}, $shuffle)", self.list(item, Exactly(3), depth)),
            "subsets" if item == Pairs => format!("subsets({}, 3)", self.list(Row(Exactly(2)), Exactly(3), depth)),
            "subsets" if size >= Short && item == Row(Short) => {
                format!("subsets({})", self.list(Int, Exactly(2), depth))
            }
            "subsets" => format!("subsets({}, 2)", self.list(Int, Exactly(3), depth)),
            _ => self.comprehension(form, item, size, depth),
        }
    }

    /// A list that is not directly inside the one being written.
    fn inside(&mut self, item: Item, size: Size) -> String {
        self.aim = self.aim.filter(|rest| rest.is_empty());
        self.list(item, size, 0)
    }

    pub fn item(&mut self, item: Item, depth: u32) -> String {
        match item {
            Int => self.w.text("«$var|$var|«0~4»|($int % 7 - 2)»"),
            Truth => self.w.text("«$truth|($var $compare «0~3» + 1)»"),
            Row(size) => self.list(Int, size, depth),
            Pairs => self.list(Row(Exactly(2)), Exactly(3), depth),
        }
    }

    fn range(&mut self, size: Size) -> String {
        let first = self.w.text("$var");
        match size {
            Exactly(length) => format!("({first}..{first} + {})", length - 1),
            Long | Unbuilt if self.w.chance(60) => {
                format!(
                    "(««-2~2»..$int % «66~80»|{first}..{first} + $int % 70|-($int % 70)..«0~3»|{first} % 9..«66~70»»)"
                )
            }
            _ => format!(
                "(««-1~1»..$int % «3~5»|{first} % 4..«2~3»|{first}..{first} + $int % 4 - 1|1..min({first}, «2~4»)\
                 |max({first}, -1)..«1~3»|{first} % 3..$var % 4»)"
            ),
        }
    }

    fn comprehension(&mut self, form: &str, item: Item, size: Size, depth: u32) -> String {
        let (several, filtered) = (form.contains("several"), form.contains("filtered"));
        let (name, source) = (self.w.fresh(), if size == Long { Short } else { at_most(size, Long) });
        let each = self.w.pick(&[Int, Int, Int, Int, Int, Truth, Row(Exactly(2))]);
        let list = self.list(each, source, depth);
        let (pattern, mut read) = match each {
            Int => (name.clone(), name.clone()),
            Truth => (name.clone(), format!("(if {name} then 2 else 1)")),
            _ => (format!("[{name}, {name}_b]"), format!("({name} - {name}_b)")),
        };
        // Only a filter that is decided beforehand leaves the length known.
        let filter = |read: &str| match size {
            Exactly(_) => " if p > 0".to_string(),
            _ => format!(" if «{read} % «2~3» != «0|1»|{read} != $var|{read} $compare $var + 1|$truth»"),
        };
        let mut clauses = format!("for {pattern} in {list}");
        let early = filtered && (!several || self.w.chance(60));
        clauses.extend(early.then(|| filter(&read)));
        if several {
            let second = match size {
                Exactly(_) => "[$var]".to_string(),
                _ => format!("«0..{read} % 3|{read} % 2..1|[1, $var]|{read}..{read} + $var % 2|1..min($var, 2)»"),
            };
            clauses += &format!(", {name}_c in {second}");
            read = format!("({read} {} {name}_c)", self.w.pick(&["+", "-", "+ 2 *"]));
        }
        clauses.extend((filtered && (!early || self.w.chance(40))).then(|| filter(&read)));
        let value = match item {
            Int => format!("«{read}|{read}|{read} + $var|({read} * 2 - $int) % 7»"),
            Truth => format!("«{read} $compare $var + 1|{read} % «2~4» != 0»"),
            Row(Exactly(length)) => format!("[{read}{}]", ", $var".repeat(length - 1)),
            _ => format!("«{read}..{read} + $var % 3 - 1|[{read}, $var]»"),
        };
        format!("[{value} {clauses}]")
    }

    /// A call of a new def, which either makes the list or is given it.
    fn call(&mut self, item: Item, size: Size, depth: u32) -> String {
        let name = self.w.fresh();
        let [first, second] = ["a", "b"].map(|letter| format!("{name}_{letter}"));
        let (body, argument) = if self.w.chance(30) {
            let body = match size {
                Short => format!("[@ for @ in {first} if {second} != 1]"),
                _ => first.clone(),
            };
            (self.w.text(&body), self.list(item, size, depth))
        } else {
            let own_names = |w: &mut Writer| {
                w.only("var", &[&first, &second]);
                w.only("int", &["$var", "$var", "«0~5»"]);
            };
            (self.within(own_names, |this| this.list(item, size, depth)), "$var".into())
        };
        self.w.defs.push(format!("def {name}({first}, {second}) = {body}"));
        format!("{name}({argument}, $var)")
    }

    /// Runs `write` with the symbols as `change` leaves them.
    fn within(&mut self, change: impl FnOnce(&mut Writer), write: impl FnOnce(&mut Lists<'_>) -> String) -> String {
        let aim = self.aim;
        let (text, left) = self.w.scoped(|w| {
            change(w);
            let mut inner = Lists { w, aim };
            (write(&mut inner), inner.aim.map(<[_]>::len))
        });
        self.aim = aim.zip(left).map(|(aim, left)| &aim[aim.len() - left..]);
        text
    }
}

fn at_most(size: Size, most: Size) -> Size {
    if size > most { most } else { size }
}

/// The state variables and params that hold three items; and one param that holds many.
fn named(form: &str, item: Item, size: Size) -> &'static str {
    match (form, item) {
        ("state", Int) => "$row",
        ("state", Truth) => "lamps",
        ("state", _) => "grid",
        (_, Int) if size >= Long => "«steps|many»",
        (_, Int) => "steps",
        (_, Truth) => "flags",
        _ => "pairs",
    }
}
