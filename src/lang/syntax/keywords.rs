//! Keywords that are misspelt, out of place, or used as names.

use super::explain::Failure;
use super::grammar::{Rule, is_reserved};
use super::tokens::{DECLARATION_WORDS, nearest, quoted};
use crate::base::diagnostic::Diagnostic;

const STATEMENT_WORDS: [&str; 8] = ["require", "let", "if", "else", "for", "split", "again", "score"];

const STATEMENTS: &str = "a move holds assignments such as `pile -= k`, and `require`, `let`, `if`, `for`, `split`, \
                          `score` and `again`";

const DECLARATIONS: &str = "a declaration starts with `game`, `players`, `param`, `state`, `def`, `permutation`, \
                            `symmetry`, `move`, `when`, `claim`, `refute`, `strategy` or `view`; a remark starts with `#`";

const NAMING: &str = "write `state` for a part of the position, `param` for a constant, or `def` for a formula";

impl Failure<'_> {
    pub fn reserved_name(&self) -> Option<Diagnostic> {
        let (word, next) = (self.found(), self.following());
        if self.tokens.rule(self.at) != Rule::word || !is_reserved(word) || self.tokens.starts_declaration(self.at) {
            return None;
        }
        let is_assigned = matches!(next, "=" | "+=" | "-=" | "*=" | "/=" | "//=" | "%=");
        if self.wants_statement() && is_assigned && matches!(word, "turn" | "last" | "opening" | "prev") {
            let help = "the game keeps it up to date; write `again` to give the same player another move";
            return Some(self.blame(self.at, "cannot be assigned", help));
        }
        if word == "prev" && self.wants_value() {
            return Some(self.blame(self.at, "needs the name of a move's argument", "write `prev.k`"));
        }
        let is_name = if self.wants_statement() {
            is_assigned
        } else if self.wants_value() {
            DECLARATION_WORDS.contains(&word) || matches!(word, "from" | "into" | "split" | "again")
        } else {
            self.wants(Rule::name) || self.wants(Rule::binder) || self.wants(Rule::move_arg)
        };
        // `for in xs` lacks its name, rather than having a bad one.
        (is_name && (word != "in" || is_assigned || next == "in")).then(|| {
            self.blame(
                self.at,
                "is a reserved word, and cannot be a name",
                format!("choose another, such as `{word}_`"),
            )
        })
    }

    pub fn misplaced_keyword(&self) -> Option<Diagnostic> {
        let word = self.found();
        if let Some(problem) = self.capitals(self.at).or_else(|| self.capitals(self.at.checked_sub(1)?)) {
            return Some(problem);
        }
        let (fault, help) = match word {
            "if" | "let" if self.wants(Rule::number) && !self.tokens.starts_line(self.at) => {
                ("needs parentheses after an operator", "write `1 + (if c then a else b)`, or `1 + (let x = 2; x)`")
            }
            "if" if self.keyword() == "move" && self.open.len() == 1 && self.inside() == "(" => {
                ("cannot filter a move's arguments", "write `require CONDITION` inside the move")
            }
            "else" if self.wants_statement() => {
                ("has no `if` before it", "put `else` straight after the `}` of an `if`")
            }
            "when" if self.wants_statement() => {
                ("cannot stand inside a move", "put it after the move's `}`, or write `if` or `require`")
            }
            _ if self.wants_statement() && DECLARATION_WORDS.contains(&word) => {
                ("cannot stand inside a move", "put it after the move's `}`; a name inside a move is made with `let`")
            }
            _ => return None,
        };
        Some(self.blame(self.at, fault, help))
    }

    /// A keyword with capitals. One that is being declared or used as a name is left alone.
    fn capitals(&self, index: usize) -> Option<Diagnostic> {
        let lower = self.tokens.text(index).to_ascii_lowercase();
        let is_keyword = if index == self.at {
            is_reserved(&lower) || matches!(lower.as_str(), "strategy" | "symmetry" | "wins" | "loses" | "on")
        } else {
            let starts_phrase = matches!(lower.as_str(), "not" | "if" | "let") && !self.tokens.starts_line(self.at);
            starts_phrase || self.wants(Rule::update) && (is_reserved(&lower) || lower == "score")
        };
        (is_keyword && lower != self.tokens.text(index))
            .then(|| self.blame(index, "is not a keyword", format!("keywords are in small letters: write `{lower}`")))
    }

    pub fn bad_statement(&self) -> Option<Diagnostic> {
        if self.wants(Rule::update) && self.tokens.is_name(self.at - 1) {
            let name = self.at - 1;
            if let Some(keyword) = nearest(self.previous(), &STATEMENT_WORDS).filter(|&word| word != self.previous()) {
                return Some(self.blame(name, "does not start a statement", format!("did you mean `{keyword}`?")));
            }
        }
        if self.wants(Rule::update) && !self.wants_value() {
            let help = match self.found() {
                "<" | "<=" | ">" | ">=" | "!=" | "in" => {
                    "to make this a condition of the move, put `require` before it"
                }
                "+" | "-" | "*" | "/" | "%" => "write an assignment, as in `pile -= k` or `pile = pile - k`",
                _ => STATEMENTS,
            };
            let target = if self.previous() == "]" { "this item".to_owned() } else { self.quote(self.at - 1) };
            return Some(self.error(self.at - 1, format!("nothing is assigned to {target}")).help(help));
        }
        if !self.wants_statement() || self.is_product() {
            return None;
        }
        let help = if self.found() == "," { "separate statements with `;` or a line break" } else { STATEMENTS };
        Some(self.blame(self.at, "does not start a statement", help))
    }

    pub fn bad_declaration(&self) -> Option<Diagnostic> {
        let word = self.found();
        if !self.wants_declaration() {
            return None;
        }
        if !self.tokens.starts_line(self.at) {
            let is_second = word == "," && matches!(self.keyword(), "state" | "param" | "def");
            let help =
                format!("start another `{}` for the next name; a list goes in brackets, `[1, 2]`", self.keyword());
            return is_second.then(|| self.blame(self.at, "cannot come after a declaration's value", help));
        }
        let help = match word {
            "let" | "var" | "const" | "int" | "val" => NAMING.to_owned(),
            "fn" | "fun" | "func" | "function" => "write `def double(n) = 2 * n`".to_owned(),
            "assert" | "check" | "prove" | "theorem" => "write `claim \"text\": CONDITION`".to_owned(),
            "title" => "write `game \"Title\"`".to_owned(),
            "import" | "include" | "use" => "a rule file stands alone; every function is there already".to_owned(),
            "if" => "put it inside a move's braces; an end of the game is `when CONDITION: RESULT`".to_owned(),
            _ if STATEMENT_WORDS.contains(&word) || matches!(self.following(), "+=" | "-=") => {
                "put it inside a move's braces".to_owned()
            }
            _ if self.tokens.is_name(self.at) && self.following() == "=" => {
                format!("{NAMING}, as in {}", quoted(&format!("state {word} = …")))
            }
            _ => nearest(word, &DECLARATION_WORDS)
                .map_or(DECLARATIONS.to_owned(), |keyword| format!("did you mean `{keyword}`?")),
        };
        Some(self.blame(self.at, "does not start a declaration", help))
    }
}
