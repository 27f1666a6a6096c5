//! The answers of a heat map, each kept once however many cells have it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::interp::Outcome;
use crate::solve::Answer;

/// A map with more cells is sent packed, and drawn as pixels.
const MAX_LISTED: usize = 101 * 101;

/// The places in `Cells::answers` that every map has. The outcomes follow, and then the numbers.
const UNKNOWN: u32 = 0;
const UNDEFINED: u32 = 1;
const ABSENT: u32 = 2;
const OUTCOMES: u32 = 3;

/// A cell's code, its place in the lists of open cells, and its share of the text.
const BYTES_PER_CELL: usize = 48;
const BYTES_PER_ANSWER: usize = 200;

pub struct Cells {
    /// Each cell's place in `answers`.
    codes: Vec<u32>,
    answers: Vec<Json>,
    numbers: FxHashMap<i64, u32>,
    memory: MemoryClaim,
}

impl Cells {
    pub fn unknown(count: usize, budget: &Budget) -> Result<Cells, Limit> {
        let mut memory = budget.claim();
        memory.set(count.saturating_mul(BYTES_PER_CELL))?;
        let mut answers = vec!["?".into(), "".into(), Json::Null];
        answers.extend([Outcome::Win, Outcome::Lose, Outcome::Draw].map(|outcome| outcome.name().into()));
        Ok(Cells { codes: vec![UNKNOWN; count], answers, numbers: FxHashMap::default(), memory })
    }

    pub fn are_many(&self) -> bool {
        self.codes.len() > MAX_LISTED
    }

    /// The cells that are still unknown.
    pub fn open(&self) -> Vec<usize> {
        (0..self.codes.len()).filter(|cell| self.codes[*cell] == UNKNOWN).collect()
    }

    #[inline]
    pub fn set(&mut self, cell: usize, answer: Answer) -> Result<(), Limit> {
        self.codes[cell] = match answer {
            Answer::Outcome(outcome) => OUTCOMES + outcome as u32,
            Answer::Number(number) => self.number(number)?,
            Answer::Count(count) => match i64::try_from(&count) {
                Ok(number) => self.number(number)?,
                Err(_) => self.add(count.to_string())?,
            },
            Answer::Truth(_) => unreachable!("a map shows outcomes or numbers"),
        };
        Ok(())
    }

    pub fn set_undefined(&mut self, cell: usize) {
        self.codes[cell] = UNDEFINED;
    }

    /// There is no such position.
    pub fn set_absent(&mut self, cell: usize) {
        self.codes[cell] = ABSENT;
    }

    fn number(&mut self, number: i64) -> Result<u32, Limit> {
        if let Some(code) = self.numbers.get(&number) {
            return Ok(*code);
        }
        let code = self.add(number.to_string())?;
        self.numbers.insert(number, code);
        Ok(code)
    }

    fn add(&mut self, answer: String) -> Result<u32, Limit> {
        self.memory.add(BYTES_PER_ANSWER + 3 * answer.len())?;
        self.answers.push(answer.into());
        Ok(self.answers.len() as u32 - 1)
    }

    /// An answer is its text, "?" if unknown, "" if undefined, or null if there is no such position. A small map lists
    /// them as `cells`. A large one has `codes`: in base 64, each cell's place in `answers`, in `width` bytes.
    pub fn write(self, map: &mut Json) {
        if !self.are_many() {
            map["cells"] = self.codes.iter().map(|code| self.answers[*code as usize].clone()).collect();
            return;
        }
        let (width, bytes): (u8, Vec<u8>) = match self.answers.len() {
            ..=0x100 => (1, self.codes.iter().map(|code| *code as u8).collect()),
            0x101..=0x1_0000 => (2, self.codes.iter().flat_map(|code| (*code as u16).to_le_bytes()).collect()),
            _ => (4, self.codes.iter().flat_map(|code| code.to_le_bytes()).collect()),
        };
        map["codes"] = BASE64_STANDARD.encode(bytes).into();
        map["width"] = width.into();
        map["answers"] = self.answers.into();
    }
}
