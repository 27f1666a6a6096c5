//! The memory in which compiled code keeps lists whose length it does not know beforehand.
//!
//! Word 0 counts calls, and the program's constant lists follow. The rest is used like a stack, whose
//! top the specializer tracks as a term, so nothing is allocated or freed as the code runs. Work that
//! does not fit fails a `Check`.

use std::cell::RefCell;
use std::sync::Arc;

use super::{Buffer, Sort};
use crate::interp::Value;

/// Its number among the buffers. An engine's own buffers come before it.
pub const BUFFER: usize = 11;

pub const CALLS: i64 = 0;
pub const CONSTANTS: usize = 1;
pub const STACK: usize = 1 << 17;
/// The stack ends here. Code may read a little further, where it does not use what it reads.
pub const END: usize = WORDS - (1 << 10);
pub const WORDS: usize = 1 << 19;

/// How many memories a thread keeps, each with the constants of another program.
const KEPT: usize = 3;

struct Memory {
    constants: Arc<Vec<i64>>,
    words: Vec<i64>,
}

thread_local! {
    /// The one used last comes last. Pages that are never written cost nothing.
    static IDLE: RefCell<Vec<Memory>> = const { RefCell::new(Vec::new()) };
}

/// Lends `work` a memory that holds these constants. A question in the code may run other code meanwhile.
pub fn with<T>(constants: &Arc<Vec<i64>>, work: impl FnOnce(&mut [i64]) -> T) -> T {
    let mut memory = IDLE.with_borrow_mut(|idle| {
        if let Some(place) = idle.iter().rposition(|memory| Arc::ptr_eq(&memory.constants, constants)) {
            return idle.remove(place);
        }
        let mut words = if idle.len() < KEPT { vec![0; WORDS] } else { idle.remove(0).words };
        words[CONSTANTS..][..constants.len()].copy_from_slice(constants);
        Memory { constants: constants.clone(), words }
    });
    let result = work(&mut memory.words);
    IDLE.with_borrow_mut(|idle| idle.push(memory));
    result
}

/// Appends the items of a list to `out`, which starts at the place `start`, and gives the list's two words.
pub fn encode(list: &Value, start: usize, out: &mut Vec<i64>) -> Option<[i64; 2]> {
    let mut words = Vec::new();
    if list.len() > WORDS.saturating_sub(start + out.len()) as u64 {
        return None;
    }
    for item in list.iter() {
        match item.is_list() {
            true => words.extend(encode(&item, start, out)?),
            false => words.push(item.int()),
        }
    }
    let at = start + out.len();
    out.extend(words);
    Some([at as i64, list.len() as i64])
}

/// The value of this sort whose words come next.
pub fn decode(memory: &mut Buffer<'_>, sort: &Sort, words: &mut dyn Iterator<Item = i64>) -> Option<Value> {
    Some(match sort {
        Sort::Int(_) => Value::Int(words.next()?),
        Sort::Bool => Value::Bool(words.next()? != 0),
        Sort::List(_, items) => {
            let (at, length, width) = (words.next()?, words.next()?, items.width() as i64);
            let item = |place: i64| {
                let words = [0, width - 1].map(|word| memory.item(at + place * width + word).copied());
                decode(memory, items, &mut words.into_iter().map_while(|word| word.map(i64::from_ne_bytes)))
            };
            Value::list((0..length).map(item).collect::<Option<_>>()?)
        }
        Sort::Nothing | Sort::Row(_) => return None,
    })
}
