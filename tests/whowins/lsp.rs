//! Drives `lsp` over pipes, as an editor does.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::support::run_with;

const URI: &str = "file:///pile.game";

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Editor {
    fn start() -> Editor {
        let mut command = Command::new(env!("CARGO_BIN_EXE_whowins"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("it starts");
        let mut editor = Editor { replies: BufReader::new(server.stdout.take().expect("a pipe")), server };
        let reply = editor.ask("initialize", json!({"capabilities": {}}));
        assert_eq!(reply["result"]["capabilities"]["positionEncoding"], "utf-16");
        editor.tell("initialized", json!({}));
        editor
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().expect("a pipe")).expect("the server reads");
    }

    fn send_bytes(&mut self, body: &[u8]) {
        let framed = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
        self.server.stdin.as_mut().expect("a pipe").write_all(&framed).expect("the server reads");
    }

    /// Reads the frame itself, since `Message` has no room for an error whose id is null.
    fn receive(&mut self) -> Value {
        let header = (&mut self.replies).lines().next().expect("the server replies").expect("text");
        let length: usize = header.strip_prefix("Content-Length: ").and_then(|n| n.parse().ok()).expect("a length");
        let mut bytes = vec![0; "\r\n".len() + length];
        self.replies.read_exact(&mut bytes).expect("a whole message");
        let mut message: Value = serde_json::from_slice(&bytes).expect("JSON");
        assert_eq!(message.as_object_mut().and_then(|keys| keys.remove("jsonrpc")), Some(json!("2.0")));
        message
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(7.into(), method.into(), params).into());
        self.receive()
    }

    fn ask_at(&mut self, method: &str, line: u32, character: u32) -> Value {
        let params = json!({"textDocument": {"uri": URI}, "position": {"line": line, "character": character}});
        self.ask(&format!("textDocument/{method}"), params)["result"].clone()
    }

    /// These two return the diagnostics.
    fn open(&mut self, text: &str) -> Value {
        self.tell("textDocument/didOpen", json!({"textDocument": {"uri": URI, "version": 1, "text": text}}));
        self.receive()["params"]["diagnostics"].clone()
    }

    fn change(&mut self, text: &str) -> Value {
        let params = json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": [{"text": text}]});
        self.tell("textDocument/didChange", params);
        self.receive()["params"]["diagnostics"].clone()
    }

    fn quit(mut self) {
        assert_eq!(self.ask("shutdown", Value::Null), json!({"id": 7, "result": null}));
        self.tell("exit", Value::Null);
        assert_eq!(self.server.wait().expect("it ends").code(), Some(0));
    }
}

fn range([line, character]: [u32; 2], end: [u32; 2]) -> Value {
    json!({"start": {"line": line, "character": character}, "end": {"line": end[0], "character": end[1]}})
}

fn labels(items: &Value) -> Vec<&str> {
    items.as_array().expect("a list").iter().filter_map(|item| item["label"].as_str()).collect()
}

#[test]
fn errors_follow_the_typing_in_utf16_columns() {
    let mut editor = Editor::start();
    // The die takes two units, and each Chinese character one.
    let found = editor.open("state 剩餘 = 9\r\ngame \"🎲\" move take { 剩餘 -= pyle }\r\nstate pile = 1\r\n");
    assert_eq!((&found[0]["range"], &found[0]["severity"]), (&range([1, 28], [1, 32]), &json!(1)), "{found}");
    assert!(found[0]["message"].as_str().expect("text").contains("`pile`"), "{found}");
    assert_eq!(editor.change("state pile = 9\nmove take { pile -= 1 }"), json!([]));
    assert_eq!(editor.change("state pile = 9\nmove take { let pile = 1 }")[0]["severity"], 2);
    assert_eq!(editor.change("state pile = 2 ^ 3")[0]["range"], range([0, 15], [0, 16]));
    editor.tell("textDocument/didClose", json!({"textDocument": {"uri": URI}}));
    assert_eq!(editor.receive()["params"], json!({"uri": URI, "diagnostics": []}));
    editor.quit();
}

#[test]
fn words_are_explained_and_completed() {
    let mut editor = Editor::start();
    let rules = "state pile = 9  # stones\nparam max = 3\nmove take(k in 1..max(max, 1)) { pile -= k }\n";
    editor.open(rules);
    let hover = editor.ask_at("hover", 2, 35);
    assert_eq!(hover["contents"]["value"], "    state pile = 9  # stones\n");
    assert_eq!(hover["range"], range([2, 33], [2, 37]));
    assert!(editor.ask_at("hover", 2, 19).to_string().contains("`max("));
    assert!(editor.ask_at("hover", 2, 23).to_string().contains("param max = 3"));
    assert_eq!(editor.ask_at("hover", 0, 20), Value::Null);
    assert_eq!(editor.ask_at("hover", 99, 99), Value::Null);

    editor.change(&format!("{rules}when prev."));
    assert_eq!(labels(&editor.ask_at("completion", 3, 10)), ["k"]);
    let items = editor.ask_at("completion", 3, 5);
    assert!(["pile", "nim_sum", "grundy", "stuck"].iter().all(|word| labels(&items).contains(word)), "{items}");
    editor.quit();
}

#[test]
fn patterns_and_boards_are_explained() {
    let mut editor = Editor::start();
    editor.open("state b = cells(\"x.\", \".x\")\nmove go([i, j] in [b]) { let rows = j; b = remove(b, rows) }\n");
    assert!(editor.ask_at("hover", 0, 11).to_string().contains("`cells(board, symbols)`"));
    assert!(editor.ask_at("hover", 1, 36).to_string().contains("move go([i, j]"));
    assert!(editor.ask_at("hover", 1, 44).to_string().contains("`remove(xs, value)`"));
    assert_eq!(editor.ask_at("hover", 1, 54), Value::Null);
    let items = editor.ask_at("completion", 1, 43);
    assert!(["j", "rows", "reachable", "cartesian"].iter().all(|word| labels(&items).contains(word)), "{items}");
    editor.quit();
}

#[test]
fn formatting_keeps_the_line_ends_and_leaves_a_broken_file_alone() {
    let mut editor = Editor::start();
    editor.open("state pile=9\r\nmove take{pile-=1}");
    let tidy = "state pile = 9\r\nmove take { pile -= 1 }\r\n";
    assert_eq!(editor.ask_at("formatting", 0, 0), json!([{"range": range([0, 0], [1, 18]), "newText": tidy}]));
    for text in [tidy, "state pile=("] {
        editor.change(text);
        assert_eq!(editor.ask_at("formatting", 0, 0), json!([]));
    }
    editor.quit();
}

#[test]
fn bad_messages_get_errors() {
    let mut editor = Editor::start();
    assert_eq!(editor.ask("textDocument/rename", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.ask("textDocument/hover", json!([1]))["error"]["code"], -32602);
    editor.tell("textDocument/didChange", json!({"textDocument": 3}));
    editor.quit();
    assert!(run_with(&["lsp"], "state pile = 3\n").exits(2).stderr.contains("for an editor to start"));
}

#[test]
fn a_message_that_does_not_parse_is_answered_and_the_next_is_served() {
    let mut editor = Editor::start();
    editor.open("state pile=9");
    let deep = "[".repeat(100_000);
    for (body, id, code) in [
        (&br#"{"id": 1, "method": "\ud800"}"#[..], json!(null), -32700),
        (b"{\"id\": 1, \"method\": \"\xff\"}", json!(null), -32700),
        (b"{\"id\": 1,", json!(null), -32700),
        (b"", json!(null), -32700),
        (deep.as_bytes(), json!(null), -32700),
        (b"[]", json!(null), -32600),
        (br#"{"id": 2, "method": 3}"#, json!(2), -32600),
        (br#"{"id": 9999999999, "method": "shutdown"}"#, json!(9999999999u64), -32600),
    ] {
        editor.send_bytes(body);
        let reply = editor.receive();
        assert_eq!((reply.get("id"), &reply["error"]["code"]), (Some(&id), &json!(code)), "{reply}");
    }
    assert_eq!(editor.ask_at("formatting", 0, 0)[0]["newText"], "state pile = 9\n");
    editor.quit();
    assert!(run_with(&["lsp"], "Content-Length: 99999999999999\r\n\r\n{").exits(2).stderr.contains("input ends"));
}

#[test]
fn formatting_does_not_undo_a_change_that_could_not_be_read() {
    let mut editor = Editor::start();
    editor.open("state pile=9");
    editor.send_bytes(br#"{"method": "textDocument/didChange", "params": {"contentChanges": [{"text": "\ud800"}]}}"#);
    assert_eq!(editor.receive()["error"]["code"], -32700);
    assert_eq!(editor.ask("textDocument/formatting", json!({"textDocument": {"uri": URI}}))["error"]["code"], -32803);
    editor.change("state pile=8");
    assert_eq!(editor.ask_at("formatting", 0, 0)[0]["newText"], "state pile = 8\n");
    editor.quit();
}

#[test]
fn words_are_read_as_the_language_reads_them() {
    let mut editor = Editor::start();
    // The cursor is at the bar.
    for (line, meaning) in [
        ("claim \"he said “hi\": wi|ns()", Some("`wins")),
        ("claim „a”: |wins()", Some("`wins")),
        ("claim “a \" # b”: wins|（）", Some("`wins")),
        ("claim \"a\": ｐｉ|ｌｅ > 0", Some("＃ stones\n    state pile")),
        ("# a comment\u{2028}claim \"a\": pi|le > 0", Some("state pile")),
        ("claim \"a ” pi|le\": wins()", None),
        ("claim „pi|le”: wins()", None),
        ("claim \"a\": wins() ＃ pi|le", None),
    ] {
        let text =
            format!("＃ stones\nstate pile = 1\nmove take(k in 1..2) {{ pile -= k }}\n{}", line.replace('|', ""));
        assert_eq!(editor.open(&text), json!([]), "{line}");
        let column = line.chars().position(|c| c == '|').expect("a cursor") as u32;
        let (hover, items) = (editor.ask_at("hover", 3, column), editor.ask_at("completion", 3, column));
        let shown = hover["contents"]["value"].as_str();
        assert!(
            meaning.map_or(hover.is_null(), |meaning| shown.is_some_and(|shown| shown.contains(meaning))),
            "{line}: {hover}"
        );
        assert_eq!(labels(&items).contains(&"pile"), meaning.is_some(), "{line}");
    }
    editor.change("when prev 。");
    assert_eq!(labels(&editor.ask_at("completion", 0, 11)), ["k"]);
    editor.quit();
}
