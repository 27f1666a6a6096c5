//! What comes of trying to prove a claim.

use super::Obstacle;
use crate::interp::Value;
use crate::prove::automata::Drawing;

#[derive(Clone, Debug, PartialEq)]
pub enum Attempt {
    Proved(Proof),
    /// The first counterexample in search order: a value for each of `Claim::binders`.
    Refuted(Vec<Value>),
    /// The claim may be true or false, or may fault; searching it case by case is still worthwhile.
    NoProof(Obstacle),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub method: Method,
    /// The answers that the claim asks for repeat with this period, from `start` on. Where it asks
    /// about several games, this is a period and a start for them all; the period is 0 if that is too large.
    pub period: i64,
    pub start: i64,
    /// How many cases the binders' values were divided into, each checked as a whole.
    pub cases: u64,
    /// The argument, in two or three sentences.
    pub reason: String,
    /// For `Method::Automaton`.
    pub automata: Vec<Drawing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    /// No question is asked about a position that grows. The period is 1 and the start 0.
    Arithmetic,
    RepeatedWindow,
    GuySmith,
    /// There is no period; it and the start are 0.
    Automaton,
}

impl Method {
    /// As JSON and RON give it.
    pub fn name(self) -> &'static str {
        match self {
            Method::Arithmetic => "arithmetic",
            Method::RepeatedWindow => "repeated_window",
            Method::GuySmith => "guy_smith",
            Method::Automaton => "automaton",
        }
    }
}
