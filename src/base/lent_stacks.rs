//! Room on the stack in WebAssembly, where code can neither measure its stack nor make another. It counts levels of
//! recursion instead, and asks the embedder for a new stack after every so many.

use std::cell::Cell;

/// A browser's stack has about 1 MiB, and a level takes a few hundred bytes of it.
const LEVELS_PER_STACK: u32 = 512;

/// Runs the work that it is given once, on a new stack.
type Lender = fn(&mut dyn FnMut());

thread_local! {
    static LEVEL: Cell<u32> = const { Cell::new(0) };
    static LENDER: Cell<Lender> = const { Cell::new(|work| work()) };
}

pub fn set_lender(lender: Lender) {
    LENDER.set(lender);
}

/// Runs `work` one level deeper.
#[inline]
pub fn nested<T>(work: impl FnOnce() -> T) -> T {
    let outer = LEVEL.get();
    LEVEL.set(outer + 1);
    let result = if (outer + 1).is_multiple_of(LEVELS_PER_STACK) { on_new_stack(work) } else { work() };
    LEVEL.set(outer);
    result
}

#[cold]
#[inline(never)]
fn on_new_stack<T>(work: impl FnOnce() -> T) -> T {
    let (mut work, mut result) = (Some(work), None);
    LENDER.get()(&mut || result = work.take().map(|work| work()));
    result.expect("a lender runs its work once")
}
