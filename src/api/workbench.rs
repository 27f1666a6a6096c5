//! What the workbench's pages ask for. The answers are JSON for the scripts in web/, and may change in any release.

use serde::Deserialize;
use serde_json::Value as Json;

use super::{Context, Error, Rules};
use crate::render::pages::{bench, page};

/// A question with the rules that it is about, as a page sends it.
#[derive(Deserialize)]
pub struct PageRequest {
    #[serde(default)]
    name: String,
    rules: String,
    /// Each is `NAME=VALUE`.
    #[serde(default)]
    overrides: Vec<String>,
    #[serde(flatten)]
    question: bench::PageQuestion,
}

/// A context, with the rules whose tables it keeps.
pub struct Workbench {
    pub context: Context,
    /// The text as it was sent, and the rules that it holds.
    loaded: Option<(String, Rules)>,
}

impl PageRequest {
    /// It needs no solver, and should not wait for one.
    pub fn is_quick(&self) -> bool {
        self.question.is_quick()
    }
}

impl Workbench {
    pub fn new(context: Context) -> Workbench {
        Workbench { context, loaded: None }
    }

    /// Whether its tables are of the file that `request` asks about.
    pub fn knows(&self, request: &PageRequest) -> bool {
        let is_same =
            |(text, rules): &(String, Rules)| *text == request.rules && rules.program.source.name == request.name;
        self.loaded.as_ref().is_some_and(is_same)
    }

    /// Where there is no answer, it is what [`failure`] gives.
    pub fn answer(&mut self, request: &PageRequest) -> Json {
        self.try_answer(request).unwrap_or_else(|error| failure(&error))
    }

    fn try_answer(&mut self, request: &PageRequest) -> Result<Json, Error> {
        let (_, rules) = match (self.knows(request), &mut self.loaded) {
            (true, Some(loaded)) => loaded,
            (_, other) => {
                self.context.clear();
                other.insert((request.rules.clone(), Rules::from_bytes(&request.name, request.rules.as_bytes())?))
            }
        };
        let rules = rules.clone().with_arguments(&request.overrides);
        self.context.call(&[&rules], |setup| request.question.answer(&rules.job(setup)?, &request.overrides))
    }
}

/// `{"error": text, "problems": […]}`
pub fn failure(error: &Error) -> Json {
    bench::failure(error)
}

/// The shipped games, each with its title and its opening comment.
pub fn gallery() -> Json {
    bench::gallery()
}

/// One of the pages' own files, by its path in a URL.
pub fn asset(path: &str) -> Option<&'static str> {
    page::file(path)
}
