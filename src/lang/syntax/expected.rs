//! What is missing where the parse stopped, when no known mistake explains it.

use super::explain::Failure;
use super::grammar::Rule;
use crate::base::diagnostic::Diagnostic;

const RESULTS: &str = "a result is `PLAYER wins`, `PLAYER loses`, `draw`, `solved` or `most points`; the player \
                       may be `turn` or `last`";

/// What to call each thing that may be missing, and its help if the declaration's form is not
/// enough. The first that the grammar wanted is the one to name.
const NEEDS: [(Rule, &str, Option<&str>); 22] = [
    (Rule::result, "the result", Some(RESULTS)),
    (Rule::outcome, "`wins` or `loses`", Some(RESULTS)),
    (
        Rule::domain,
        "a type",
        Some("a type is `nat`, `int`, `bool`, `heaps`, a range such as `0..9`, or `list of` a type"),
    ),
    (Rule::kw_then, "`then`", Some("an `if` that gives a value is written `if CONDITION then A else B`")),
    (Rule::kw_else, "`else`", Some("an `if` that gives a value needs both: `if CONDITION then A else B`")),
    (Rule::kw_into, "`into`", Some("write `split h into a, h - a`")),
    (Rule::kw_from, "`in` or `from`", Some("write `k in 1..3` to pick a value, or `h from piles` to pick a heap")),
    (Rule::kw_in, "`in`", Some("write `for i in 1..3`")),
    (Rule::binder, "a name", Some("write `for i in 1..3`")),
    (Rule::kw_on, "`on`", None),
    (Rule::arrow, "`->`", None),
    (Rule::open_brace, "`{`", None),
    (Rule::string, "a text in double quotes", None),
    (Rule::word, "the name of a move", None),
    (Rule::name, "a name", None),
    (Rule::move_arg, "a name", None),
    (Rule::close_paren, "`)`", None),
    (Rule::close_bracket, "`]`", None),
    (Rule::equals, "`=`", None),
    (Rule::colon, "`:`", None),
    (Rule::kw_for, "`for`", None),
    (Rule::open_paren, "`(`", None),
];

fn form_of(keyword: &str) -> Option<&'static str> {
    Some(match keyword {
        "game" => "write `game \"Title\"`",
        "players" => "write `players Albert, Zita`, with no quotes",
        "param" => "write `param n = 20`; a param has a one-word name and no type",
        "state" => "write `state pile = 20`, or with a type, `state pile: 0..20 = 20`",
        "def" => "write `def double(n) = 2 * n`, or `def limit = 10`",
        "permutation" => "write `permutation shift on 5: i -> (i + 1) % 5`",
        "move" => "write `move take(k in 1..3) { pile -= k }`",
        "when" => "write `when pile == 0: last wins`",
        "claim" | "refute" => "write `claim \"text\": CONDITION`, or `claim \"text\" for n in 1..9: CONDITION`",
        "view" => "write `view grid(x, y)`",
        "symmetry" => "write `symmetry board: rotate, mirror`, naming a list and permutations of its places",
        "strategy" => "write `strategy greedy for First { take: k == 3 }`",
        _ => return None,
    })
}

impl Failure<'_> {
    pub fn missing(&self) -> Diagnostic {
        if self.wants(Rule::outcome) && matches!(self.previous(), "wins" | "loses") {
            return self.blame(self.at - 1, "needs a player before it", RESULTS);
        }
        if self.wants(Rule::outcome) && self.tokens.starts_line(self.at) && self.tokens.text(self.at - 2) == ":" {
            return self.blame(self.at - 1, "is not a result", RESULTS);
        }
        if self.is_product() {
            let (left, right) = (self.quote(self.at - 1), self.quote(self.at));
            return self
                .error(self.at, format!("something is missing between {left} and {right}"))
                .help("put an operator between two values, such as `*` to multiply, or `,` between items");
        }
        let Some((need, help)) = self.need() else {
            let problem = self.error(self.at, format!("{} does not belong here", self.quote(self.at)));
            return Diagnostic { help: form_of(self.keyword()).map(str::to_owned), ..problem };
        };
        let problem = if self.tokens.len() == 0 {
            Diagnostic::error(format!("{need} is missing"))
        } else if self.at > self.first && self.tokens.starts_line(self.at) {
            self.error(self.at - 1, format!("{need} is missing after {}", self.quote(self.at - 1)))
        } else {
            self.error(self.at, format!("{need} should come here, not {}", self.quote(self.at)))
        };
        Diagnostic { help: help.map(str::to_owned), ..problem }
    }

    /// Whether one value follows another on a line, where no keyword was due.
    pub fn is_product(&self) -> bool {
        let starts_value =
            self.found() == "(" || self.tokens.rule(self.at) == Rule::number || self.tokens.is_name(self.at);
        let may_end = self.wants_declaration() || self.wants(Rule::EOI) || self.wants_statement();
        starts_value
            && self.follows_value()
            && !self.tokens.starts_line(self.at)
            && (may_end || self.wants(Rule::close_paren) || self.wants(Rule::close_bracket))
    }

    fn need(&self) -> Option<(&'static str, Option<&'static str>)> {
        if self.wants_value() {
            return Some(("a value", None));
        }
        if self.previous() == "from" {
            return Some(("the name of a state variable", Some("to pick from a range or a list, write `in`")));
        }
        if self.wants_declaration() || self.wants(Rule::EOI) {
            return None;
        }
        let in_statement = self.keyword() == "move" && self.open.iter().any(|&i| self.tokens.text(i) == "{");
        let &(rule, need, help) = match NEEDS.iter().find(|(rule, ..)| self.wants(*rule)) {
            Some(row) => row,
            None if self.wants(Rule::semicolon) => return Some(("`;`", Some("write `let x = 1; x + x`"))),
            None => return None,
        };
        Some(match rule {
            Rule::close_paren | Rule::close_bracket if self.wants(Rule::comma) => {
                (if rule == Rule::close_paren { "`,` or `)`" } else { "`,` or `]`" }, None)
            }
            Rule::open_brace if in_statement => (need, Some("a block goes in braces, even if it has one statement")),
            _ if in_statement => (need, help),
            _ => (need, help.or(form_of(self.keyword()))),
        })
    }
}
