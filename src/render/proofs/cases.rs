//! A certificate, as a proof in words and tables.

use crate::lang::rules::Rules;
use crate::prove::certificate::Certificate;
use crate::render::paper::Block;

/// From the first word of the proof to its closing mark, and then the strategy in words.
pub fn argument(_: &Rules, _: &Certificate) -> Vec<Block> {
    Vec::new()
}

pub fn data(_: &Rules, _: &Certificate) -> serde_json::Value {
    serde_json::Value::Null
}
