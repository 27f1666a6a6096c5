// What to tell the user when the solver has broken down.

import { Breakdown } from "../bench/api.js";

/** @param {import("./worker.js").Trap} trap */
export function breakdown({ name, message, panic }) {
    // The module's own stack lies at the bottom of its memory, and safe code strays nowhere else.
    if (/call stack|too much recursion|out of bounds/i.test(message)) {
        return new Breakdown(
            "calls went deeper than this browser's stack allows",
            "Let the defs recurse less deeply, or use the whowins command, which goes 10,000 deep.",
        );
    }
    // Rust aborts without a panic when it is refused memory.
    const isAbort = name === "RuntimeError" && /unreachable/i.test(message);
    if (panic ? /capacity overflow/.test(panic) : isAbort || /memory|allocat/i.test(message)) {
        return new Breakdown(
            "the solver ran out of memory in this browser",
            "Try a smaller start or range, or use the whowins command, which can take more.",
        );
    }
    return new Breakdown(
        `the solver failed (${(panic || message).replaceAll("\n", " ")})`,
        "That is a fault in whowins: please report it with your rules. The whowins command may still answer.",
    );
}
