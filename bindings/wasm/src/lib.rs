//! The workbench's solver as a WebAssembly module. web/page/worker.js is the other side.
//!
//! All that crosses is one JSON text each way, so the module needs no generated glue.

#![cfg(target_family = "wasm")]

use std::cell::RefCell;
use std::ffi::c_void;
use std::time::Duration;

use whowins::{Context, Options, Workbench};

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Milliseconds since a fixed moment.
    safe fn now() -> f64;
    /// Writes the request, whose length `ask` was given.
    fn read_request(buffer: *mut u8);
    /// These two copy a text out of the module's memory, within whose bounds the browser keeps them.
    safe fn take_answer(text: *const u8, length: usize);
    safe fn take_panic(text: *const u8, length: usize);
    /// Calls `resume` with `work`, on a new stack if the browser can, and returns when that has.
    fn switch_stack(work: *mut c_void);
}

thread_local! {
    static WORKBENCH: RefCell<Workbench> = RefCell::new(start());
}

fn start() -> Workbench {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        take_panic(text.as_ptr(), text.len());
    }));
    // SAFETY: this is the pointer that `resume` expects, and `work` outlives the call.
    Workbench::borrow_stacks(|mut work| unsafe { switch_stack((&raw mut work).cast()) });
    Workbench::new(Context::single_threaded(Options::default(), || Duration::from_secs_f64(now() / 1000.0)))
}

/// Answers a request of `length` bytes within so many `seconds`, which may be infinite. After a trap the instance
/// must not be used again.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn ask(length: usize, seconds: f64) {
    let mut request = vec![0; length];
    // SAFETY: the worker writes `length` bytes, and the buffer has as many.
    unsafe { read_request(request.as_mut_ptr()) };
    let answer = WORKBENCH.with_borrow_mut(|bench| {
        bench.context.options_mut().timeout = Duration::try_from_secs_f64(seconds).ok();
        bench.reply(&request)
    });
    take_answer(answer.as_ptr(), answer.len());
}

/// Goes on with work that asked for a new stack.
///
/// # Safety
///
/// `work` is the argument of the latest call of `switch_stack`, which has not returned.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn resume(work: *mut c_void) {
    // SAFETY: it points to a `&mut dyn FnMut()`, whose owner waits for this call.
    unsafe { (*work.cast::<&mut dyn FnMut()>())() }
}
