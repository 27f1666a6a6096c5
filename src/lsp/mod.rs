//! A language server: messages in, messages out. It checks rule files, and never runs them.

mod document;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use document::OpenFile;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Starting,
    Serving,
    ShutDown,
}

#[derive(Default)]
pub struct Server {
    pub phase: Phase,
    /// The open files, by URI.
    documents: FxHashMap<String, OpenFile>,
}

impl Server {
    /// The message in `body`, or else the error to send back.
    pub fn parse(&mut self, body: &[u8]) -> Result<Message, Json> {
        let refusal = |id: &Json, code: ErrorCode, text: String| json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": text}});
        let json: Json = serde_json::from_slice(body).map_err(|error| {
            let text = String::from_utf8_lossy(body);
            if text.contains("didChange") || text.contains("didOpen") {
                self.documents.values_mut().for_each(|document| document.is_stale = true);
            }
            refusal(&Json::Null, ErrorCode::ParseError, format!("this message is not JSON in UTF-8: {error}"))
        })?;
        let id = Some(&json["id"]).filter(|id| id.is_number() || id.is_string()).cloned().unwrap_or_default();
        match serde_json::from_value(json) {
            // A request whose id cannot be read would pass for a notification, and get no answer.
            Ok(message) if id.is_null() || !matches!(message, Message::Notification(_)) => Ok(message),
            _ => {
                let text = "a request needs a `method`, and an `id` that is a string or a 32-bit integer";
                Err(refusal(&id, ErrorCode::InvalidRequest, text.into()))
            }
        }
    }

    /// What to send back, if anything.
    pub fn handle(&mut self, message: Message) -> Option<Message> {
        match message {
            Message::Request(request) => Some(Message::Response(match self.answer(&request) {
                Ok(result) => Response::new_ok(request.id, result),
                Err((code, text)) => Response::new_err(request.id, code as i32, text.into()),
            })),
            Message::Notification(told) if self.phase == Phase::Serving => {
                self.notice(&told).map(Message::Notification)
            }
            _ => None,
        }
    }

    fn answer(&mut self, Request { method, params, .. }: &Request) -> Result<Json, (ErrorCode, &'static str)> {
        let document = || {
            let found = params["textDocument"]["uri"].as_str().and_then(|uri| self.documents.get(uri));
            found.ok_or((ErrorCode::InvalidParams, "that file is not open"))
        };
        let offset = |document: &OpenFile| {
            document
                .offset(&params["position"])
                .ok_or((ErrorCode::InvalidParams, "a position needs a line and a character"))
        };
        match (self.phase, method.as_str()) {
            (Phase::Starting, "initialize") => {
                self.phase = Phase::Serving;
                Ok(capabilities())
            }
            (Phase::Starting, _) => Err((ErrorCode::ServerNotInitialized, "send `initialize` first")),
            (Phase::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server has shut down")),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Json::Null)
            }
            (_, "textDocument/hover") => Ok(document()?.hover(offset(document()?)?)),
            (_, "textDocument/completion") => Ok(document()?.completions(offset(document()?)?)),
            // The edit would put the old text in place of the new.
            (_, "textDocument/formatting") if document()?.is_stale => {
                Err((ErrorCode::RequestFailed, "the last change could not be read; change the file and try again"))
            }
            (_, "textDocument/formatting") => Ok(document()?.formatting()),
            _ => Err((ErrorCode::MethodNotFound, "this server has no such method")),
        }
    }

    fn notice(&mut self, Notification { method, params }: &Notification) -> Option<Notification> {
        let file = &params["textDocument"];
        let uri = file["uri"].as_str()?;
        let text = match method.as_str() {
            "textDocument/didOpen" => Some(file["text"].as_str()?),
            "textDocument/didChange" => Some(params["contentChanges"].as_array()?.last()?["text"].as_str()?),
            "textDocument/didClose" => None,
            _ => return None,
        };
        let mut report = json!({"uri": uri, "diagnostics": []});
        let earlier = self.documents.remove(uri);
        if let Some(text) = text {
            let document = OpenFile::new(text, earlier);
            report["diagnostics"] = document.diagnostics(uri);
            if file["version"].is_number() {
                report["version"] = file["version"].clone();
            }
            self.documents.insert(uri.into(), document);
        }
        Some(Notification::new("textDocument/publishDiagnostics".into(), report))
    }
}

fn capabilities() -> Json {
    json!({
        "serverInfo": {"name": "whowins", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": "utf-16",
            // Each change brings the whole text.
            "textDocumentSync": {"openClose": true, "change": 1},
            "hoverProvider": true,
            "completionProvider": {"triggerCharacters": ["."]},
            "documentFormattingProvider": true,
        },
    })
}
