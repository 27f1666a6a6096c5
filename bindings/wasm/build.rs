//! Lays out the module's memory.

/// Holds what the browser's own stack does not: the variables whose address is taken.
const STACK_BYTES: u64 = 64 << 20;
/// Twice the solver's limit, for the tables that it copies as they grow.
const MEMORY_BYTES: u64 = 2 << 30;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // The stack grows down to address 0, and then wraps to addresses that the memory never reaches. So an
        // overflow traps, and overwrites nothing.
        println!("cargo::rustc-link-arg=--stack-first");
        println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
        println!("cargo::rustc-link-arg=--max-memory={MEMORY_BYTES}");
    }
}
