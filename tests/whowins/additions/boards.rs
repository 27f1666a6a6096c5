//! Boards typed as text.

use whowins::{Game, Value};

use super::{agreed, refused, value};
use crate::support::run_with;

const BOARD: &str = "param width = 3  state board = cells(\"x.o/.xo\", \".xo\")
    move put(c in indices(board)) { require board[c] == 0; board[c] = 1 }\n";

#[test]
fn text_becomes_numbers() {
    for (expression, expected) in [
        ("board", "[1, 0, 2, 0, 1, 2]"),
        ("rows(\" x . / o x /\")", "[[1, 0], [2, 1]]"),
        ("cells(\"x o/ xo\", \" xo\")", "[1, 0, 2, 0, 1, 2]"),
        ("cells(\"x xo xox\")", "[1, 1, 2, 1, 2, 1]"),
        ("cells(\"黑\u{3000}・／白黑\", \"・黑白\")", "[1, 0, 2, 1]"),
        ("cells(\"⚫\u{FE0F}⚪👍🏽🇫🇷🇩🇪e\u{301}\", \"⚪⚫🇩🇪🇫🇷👍👍🏽é\")", "[1, 0, 5, 3, 2, 6]"),
        ("cells(\"#\\\"\\\\\", \"\\\\\\\"#\")", "[2, 1, 0]"),
        ("[options(board = \"x../...\"), options(board = \"..\")]", "[5, 2]"),
    ] {
        assert_eq!(value(BOARD, expression), expected, "{expression}");
    }
}

#[test]
fn the_command_line_takes_a_board_without_quotes() {
    for typed in ["ox./...", "\"ox./...\"", "o x . / . . .", "ox.\r\n...\r\n", "2,1,0,0,0,0", "cells(\"ox....\")"] {
        assert_eq!(agreed("eval", BOARD, &["board", &format!("board={typed}")]), "[2, 1, 0, 0, 0, 0]", "{typed}");
    }
    let walls = "param start = rows(\"0#\", \"0#\")  state board = start";
    assert_eq!(agreed("eval", walls, &["board", "board=0#/#0"]), "[[0, 1], [1, 0]]");
    refused(walls, &["eval", "-", "board", "start=0#q"], "`q` is not a symbol");
}

#[test]
fn another_size_needs_its_param() -> Result<(), whowins::Error> {
    refused(BOARD, &["solve", "-", "board=x./.o"], "set `width` too");
    refused(BOARD, &["eval", "-", "wins(board = \"x./.o\")"], "this board has 2 columns, but the file's has 3");
    assert_eq!(agreed("eval", BOARD, &["options()", "board=x./.o", "width=2"]), "2");
    assert_eq!(value(BOARD, "options(board = \"x./.o\", width = 2)"), "2");
    assert_eq!(Game::parse(BOARD)?.with("width", 2)?.with("board", "x./.o")?.eval("options()")?, Value::Int(2));
    Ok(())
}

#[test]
fn errors_point_at_the_symbol_or_the_row() {
    let column = |args: &[&str]| run_with(args, BOARD).exits(2).stderr;
    assert!(column(&["solve", "-", "board=x../.qo"]).contains(":1:12]"));
    assert!(column(&["eval", "-", "cells(\"\\\"q\", \"\\\"\")"]).contains(":1:10]"));
    for (expression, words) in [
        ("rows(\"x../.o\")", "row 2 has 2 cells, but row 1 has 3"),
        ("cells(\"x//x\")", "row 2 has 0 cells"),
        ("cells(\"x\", \"x.x\")", "`x` comes twice"),
        ("cells(board)", "written out in quotes"),
        ("board == \"x.o\"", "`cells(\"x.o\")`"),
    ] {
        refused(BOARD, &["eval", "-", expression], words);
    }
    refused("state b = [0]", &["eval", "-", "cells(\"x\")"], "needs to be told the symbols");
    refused("state b = [0]", &["eval", "-", "b", "b=x.o/.xo"], "declare `b` as one");
}
