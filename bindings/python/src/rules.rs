//! A checked rule file.

use pyo3::prelude::*;

use crate::errors::{Told, raised, told};

/// Each name with the text of its value.
pub type Settings = Vec<(String, String)>;

#[pyclass(frozen, module = "whowins._native")]
pub struct Rules(whowins::Rules);

impl Rules {
    pub fn with(&self, settings: &Settings) -> whowins::Rules {
        settings.iter().fold(self.0.clone(), |rules, (name, value)| rules.with(name, value))
    }
}

#[pymethods]
impl Rules {
    #[new]
    fn new(py: Python<'_>, name: &str, bytes: &[u8]) -> PyResult<Rules> {
        py.detach(|| whowins::Rules::from_bytes(name, bytes)).map(Rules).map_err(|error| raised(py, &error))
    }

    fn can_set(&self, name: &str) -> bool {
        whowins::embedded::can_set(&self.0, name)
    }

    fn text(&self) -> &str {
        self.0.text()
    }

    fn title(&self) -> Option<&str> {
        self.0.title()
    }

    fn players(&self) -> Vec<String> {
        self.0.players().to_vec()
    }

    fn warnings(&self) -> Vec<Told> {
        self.0.warnings().iter().map(told).collect()
    }
}
