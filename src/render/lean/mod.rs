//! Certificates as a file that Lean 4 can check.

use crate::lang::rules::Claim;
use crate::prove::certificate::Certificate;
use crate::query::Program;

pub fn file(_: &Program, _: &[(&Claim, &Certificate)]) -> String {
    String::new()
}
