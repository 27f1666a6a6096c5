// Runs the solver, one question at a time. bindings/wasm is the other side.

/**
 * @typedef {{module: WebAssembly.Module, request: string, seconds: number}} Job
 * @typedef {{name: string, message: string, panic: string}} Trap
 * @typedef {{answer: string, bytes: number} | {trap: Trap}} Reply `bytes` is the size of the solver's memory.
 * @typedef {(...numbers: number[]) => unknown} Entry
 * @typedef {{memory: WebAssembly.Memory, ask: Entry, resume: Entry}} Solver
 */

/**
 * A worker's stack holds less than 1,000 calls of a def. With promise integration, each call into the module gets a
 * stack of its own, so the solver calls out and in again as it goes deeper. Without it, all calls share the one.
 * @type {{promising?: (entry: Entry) => Entry, Suspending?: new (exit: Entry) => Entry}}
 */
const { promising = (entry) => entry, Suspending } = Object(WebAssembly);

/** @type {Solver} */
let solver;
let request = new Uint8Array();
let [answer, panic] = ["", ""];

/** @type {(start: number, length: number) => Uint8Array} The two arrive as signed integers. */
const bytesAt = (start, length) => new Uint8Array(solver.memory.buffer, start >>> 0, length >>> 0);

/** @type {Record<string, (start: number, length: number) => unknown>} */
const worker = {
    switch_stack: Suspending
        ? new Suspending((work) => Promise.resolve(work).then(solver.resume))
        : (work) => solver.resume(work),
    now: () => performance.now(),
    read_request: (start) => bytesAt(start, request.length).set(request),
    take_answer: (start, length) => (answer = new TextDecoder().decode(bytesAt(start, length))),
    take_panic: (start, length) => (panic = new TextDecoder().decode(bytesAt(start, length))),
};

/** @param {WebAssembly.Module} module */
async function instantiate(module) {
    const { memory, ask, resume } = /** @type {Solver} */ ((await WebAssembly.instantiate(module, { worker })).exports);
    return { memory, ask: promising(ask), resume: promising(resume) };
}

/**
 * @param {Job} job
 * @returns {Promise<Reply>}
 */
async function run(job) {
    try {
        solver ??= await instantiate(job.module);
        request = new TextEncoder().encode(job.request);
        await solver.ask(request.length, job.seconds);
        return { answer, bytes: solver.memory.buffer.byteLength };
    } catch (error) {
        const { name, message } = error instanceof Error ? error : new Error(String(error));
        return { trap: { name, message, panic } };
    }
}

onmessage = async ({ data }) => postMessage(await run(data));
